/* Takes over the settings of pylint's invalid-name check. */
#include "cli/takeover/takeover.h"

#include <string.h>

/* In the order in which pylint looks for them. */
static const char *const file_names[] = {
    "pylintrc",       "pylintrc.toml", ".pylintrc", ".pylintrc.toml",
    "pyproject.toml", "setup.cfg",     "tox.ini",
};

static const char *const kind_names[NL_STYLED_KIND_COUNT] = {
    [NL_KIND_FUNCTION] = "function", [NL_KIND_METHOD] = "method",
    [NL_KIND_VARIABLE] = "variable", [NL_KIND_PARAMETER] = "argument",
    [NL_KIND_CONSTANT] = "const",    [NL_KIND_FIELD] = "attr",
    [NL_KIND_TYPE] = "class",        [NL_KIND_ENUMERATOR] = "class-const",
    [NL_KIND_MODULE] = "module",
};

/* Options are a tree from each key to a GString, in which commas separate a list's items. */
static GString *add_option(GTree *options, const char *key, size_t length)
{
    GString *value = g_string_new(NULL);

    g_tree_replace(options, g_strdelimit(g_strstrip(g_strndup(key, length)), "_", '-'), value);
    return value;
}

/* Sections have no meaning to pylint, so options are gathered from any depth. */
static void read_toml(GTree *options, const NlToml *table)
{
    for (unsigned i = 0; table && table->type == NL_TOML_TABLE && i < table->children->len; i++) {
        const NlToml *entry = nl_toml_child(table, i);
        GString *value = add_option(options, entry->key, strlen(entry->key));

        read_toml(options, entry);
        g_string_append(value, entry->string ? entry->string : "");
        for (unsigned at = 0; at < entry->children->len; at++) {
            if (nl_toml_child(entry, at)->string)
                g_string_append_printf(value, "%s,", nl_toml_child(entry, at)->string);
        }
    }
}

/* GKeyFile would reject the indented lines that continue a value in Python's INI files. */
static void read_ini(GTree *options, const char *text, bool is_shared)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    bool is_ours = false;
    GString *value = NULL;

    for (char **each = lines; *each; each++) {
        bool continues = value && g_ascii_isspace(**each);
        char *line = g_strstrip(g_strdelimit(*each, "#;", '\0'));
        char *separator = strpbrk(line, "=:");

        if (continues) {
            g_string_append_printf(value, ",%s", line);
        } else if (*line == '[') {
            is_ours = !is_shared || g_str_has_prefix(line, "[pylint");
            value = NULL;
        } else if (is_ours && separator) {
            value = add_option(options, line, separator - line);
            g_string_append(value, g_strchug(separator + 1));
        }
    }
}

static void read_options(NlTakeover *takeover, const char *name, GTree *options)
{
    if (g_str_has_suffix(name, ".toml")) {
        g_autoptr(NlToml) document = nl_takeover_read_toml(takeover, name);

        read_toml(options, nl_toml_find(document, "tool.pylint"));
        return;
    }
    g_autofree char *text = nl_takeover_read(takeover, name, NULL);
    if (text)
        read_ini(options, text, !g_str_has_suffix(name, "pylintrc"));
}

static char **split_list(const GString *value)
{
    char **items = g_strsplit(value ? value->str : "", ",", -1);

    for (char **item = items; *item; item++)
        g_strstrip(*item);
    return items;
}

static bool lists_check(GTree *options, const char *key, bool counts_all)
{
    g_auto(GStrv) list = split_list(g_tree_lookup(options, key));
    const char *const *items = (const char *const *)list;

    return g_strv_contains(items, "invalid-name") || g_strv_contains(items, "C0103") ||
           g_strv_contains(items, "C") || (counts_all && g_strv_contains(items, "all"));
}

/* Removes the options that it carries over. A regular expression overrides the style beside it. */
static void take_style(NlTakeover *takeover, GTree *options, NlKind kind)
{
    g_autofree char *key = g_strconcat(kind_names[kind], "-naming-style", NULL);
    g_autofree char *regex_key = g_strconcat(kind_names[kind], "-rgx", NULL);
    const GString *regex = g_tree_lookup(options, regex_key);
    g_auto(GStrv) value = split_list(g_tree_lookup(options, key));
    NlStyle style = {.letter_case = *value ? nl_case_from_name(*value) : NL_CASE_UNSET};

    if (style.letter_case && !(regex && regex->len))
        nl_takeover_set_style(takeover, NL_LANGUAGE_PYTHON, kind, style);
    if (style.letter_case)
        g_tree_remove(options, key);
}

static gboolean take_option(void *key, void *value, void *context)
{
    NlTakeover *takeover = context;
    g_auto(GStrv) items = split_list(value);

    for (char **item = items; *item; item++) {
        if (!**item)
            continue;
        if (g_str_equal(key, "good-names"))
            nl_takeover_add(takeover, takeover->ignore_names, *item);
        else if (g_str_equal(key, "good-names-rgxs"))
            nl_takeover_ignore_regex(takeover, key, *item);
        else if (g_str_has_suffix(key, "-rgx") && !g_str_equal(key, "no-docstring-rgx") &&
                 !g_str_equal(key, "dummy-variables-rgx"))
            nl_takeover_note(takeover, key, "namelint has styles, not regular expressions");
        else if (g_str_has_suffix(key, "-naming-style") || g_str_has_prefix(key, "bad-names"))
            nl_takeover_note(takeover, key, "namelint has no such setting");
    }
    return false;
}

static void free_value(void *value)
{
    g_string_free(value, true);
}

static int compare_keys(const void *one, const void *other, void *context G_GNUC_UNUSED)
{
    return strcmp(one, other);
}

void nl_take_pylint(NlTakeover *takeover)
{
    g_autoptr(GTree) options = g_tree_new_full(compare_keys, NULL, g_free, free_value);

    for (size_t i = 0; i < G_N_ELEMENTS(file_names) && !g_tree_nnodes(options); i++)
        read_options(takeover, file_names[i], options);
    if (lists_check(options, "disable", true) && !lists_check(options, "enable", false)) {
        nl_takeover_note(takeover, "naming options",
                         "invalid-name is disabled, so none is in force");
        return;
    }
    for (int kind = 0; kind < NL_STYLED_KIND_COUNT; kind++) {
        if (kind_names[kind])
            take_style(takeover, options, kind);
    }
    g_tree_foreach(options, take_option, takeover);
}
