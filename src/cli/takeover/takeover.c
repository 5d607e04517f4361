/* Gathers what the readers of other tools' settings find. */
#include "cli/takeover/takeover.h"

#include "project/paths.h"

#include <string.h>

NlTakeover *nl_takeover_new(const char *root)
{
    NlTakeover *takeover = g_new0(NlTakeover, 1);

    takeover->root = root;
    takeover->ignore_names = g_ptr_array_new();
    takeover->unstyled_paths = g_ptr_array_new();
    takeover->notes = g_ptr_array_new();
    takeover->strings = g_string_chunk_new(1024);
    nl_take_clang_tidy(takeover);
    /* pylint's styles are chosen one by one, so they win over the PEP 8 that ruff implies. */
    nl_take_ruff(takeover);
    nl_take_pylint(takeover);
    return takeover;
}

void nl_takeover_free(NlTakeover *takeover)
{
    if (!takeover)
        return;
    g_ptr_array_unref(takeover->ignore_names);
    g_ptr_array_unref(takeover->unstyled_paths);
    g_ptr_array_unref(takeover->notes);
    g_string_chunk_free(takeover->strings);
    g_free(takeover);
}

char *nl_takeover_read(NlTakeover *takeover, const char *name, size_t *length)
{
    g_autofree char *path = g_build_filename(takeover->root, name, NULL);
    g_autoptr(GError) error = NULL;

    takeover->source = name;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return NULL;
    char *text = nl_path_read(path, length, &error);
    if (!text)
        nl_takeover_add(takeover, takeover->notes, error->message);
    return text;
}

NlToml *nl_takeover_read_toml(NlTakeover *takeover, const char *name)
{
    size_t length;
    g_autofree char *text = nl_takeover_read(takeover, name, &length);
    g_autoptr(GError) error = NULL;
    NlToml *document = text ? nl_toml_parse(name, text, length, &error) : NULL;

    if (error)
        nl_takeover_add(takeover, takeover->notes, error->message);
    return document;
}

static const char *keep(NlTakeover *takeover, const char *text)
{
    return text ? g_string_chunk_insert_const(takeover->strings, text) : NULL;
}

void nl_takeover_set_style(NlTakeover *takeover, NlLanguage language, int kind, NlStyle style)
{
    takeover->styles[language][kind] =
        (NlStyle){style.letter_case, keep(takeover, style.prefix), keep(takeover, style.suffix)};
    takeover->style_sources[language][kind] = takeover->source;
}

void nl_takeover_add(NlTakeover *takeover, GPtrArray *list, const char *text)
{
    const char *kept = keep(takeover, text);

    if (*text && !g_ptr_array_find(list, kept, NULL))
        g_ptr_array_add(list, (char *)kept);
}

void nl_takeover_note(NlTakeover *takeover, const char *setting, const char *reason)
{
    g_autofree char *note = g_strdup_printf("%s: %s: %s", takeover->source, setting, reason);

    nl_takeover_add(takeover, takeover->notes, note);
}

/* NULL unless the expression is made of a name's characters, anchors, `.`, `.*` and `.+`. */
static char *regex_to_pattern(const char *regex)
{
    g_autoptr(GString) pattern = g_string_new(NULL);

    for (const char *at = regex + (*regex == '^'); *at && !g_str_equal(at, "$"); at++) {
        if (g_ascii_isalnum(*at) || *at == '_')
            g_string_append_c(pattern, *at);
        else if (*at != '.')
            return NULL;
        else if (at[1] == '*' || at[1] == '+')
            g_string_append(pattern, *++at == '*' ? "*" : "?*");
        else
            g_string_append_c(pattern, '?');
    }
    return g_strdup(pattern->str);
}

/* "^(one|other)$" lists the same names as "one|other". */
static char **split_alternatives(const char *regex)
{
    const char *start = regex + (*regex == '^');
    size_t length = strlen(start) - g_str_has_suffix(start, "$");
    bool is_group = length >= 2 && *start == '(' && start[length - 1] == ')';
    g_autofree char *inner = is_group ? g_strndup(start + 1, length - 2) : g_strdup(regex);

    return g_strsplit(inner, "|", -1);
}

void nl_takeover_ignore_regex(NlTakeover *takeover, const char *setting, const char *regex)
{
    g_auto(GStrv) alternatives = split_alternatives(regex);
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func(g_free);

    for (char **alternative = alternatives; *alternative; alternative++) {
        char *pattern = regex_to_pattern(*alternative);

        g_ptr_array_add(patterns, pattern);
        /* The setting may be for one kind of name, but ignore-names is for all. */
        if (!pattern || !pattern[strspn(pattern, "*?")]) {
            nl_takeover_note(takeover, setting, "ignore-names can't say this with * and ?");
            return;
        }
    }
    for (unsigned i = 0; i < patterns->len; i++)
        nl_takeover_add(takeover, takeover->ignore_names, patterns->pdata[i]);
}
