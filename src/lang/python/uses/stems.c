/* Lists the stems when they are first asked for. */
#include "lang/python/uses/stems.h"

#include <string.h>

char *nl_py_stem(const char *name)
{
    GString *stem = g_string_new(name);

    g_string_replace(stem, "_", "", 0);
    return g_string_free(g_string_ascii_down(stem), false);
}

static bool starts_word(const char *at)
{
    return *at != '_' && (at[-1] == '_' || (g_ascii_isupper(*at) &&
                                            (!g_ascii_isupper(at[-1]) || g_ascii_islower(at[1]))));
}

GStrv nl_py_cut_stems(const char *name)
{
    const char *start = name + strspn(name, "_");
    const char *second = NULL;
    const char *last = NULL;
    GStrv stems = g_new0(char *, 4);

    for (const char *at = start; *at; at++) {
        if (at > start && starts_word(at)) {
            second = second ? second : at;
            last = at;
        }
    }
    stems[0] = nl_py_stem(name);
    if (second) {
        g_autofree char *head = g_strndup(name, last - name);
        stems[1] = nl_py_stem(second);
        stems[2] = nl_py_stem(head);
    }
    return stems;
}

static void add_word(GHashTable *stems, const char *word, unsigned sort)
{
    g_autofree char *name = g_strndup(word, nl_word_end(word) - word);
    g_auto(GStrv) forms = nl_py_cut_stems(name);

    for (char **form = forms; *form && (form == forms || sort == NL_PY_STEM_OF_CLASS); form++) {
        unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(stems, *form));
        g_hash_table_insert(
            stems, g_strdup(*form),
            GUINT_TO_POINTER(known | (form == forms ? sort : NL_PY_STEM_OF_CUT_CLASS)));
    }
}

static void add_text(GHashTable *stems, const char *text)
{
    for (const char *line = text; *line; line = strchrnul(line, '\n')) {
        line += strspn(line, " \t\r\n");
        line += g_str_has_prefix(line, "async ") ? strlen("async ") : 0;
        if (g_str_has_prefix(line, "class "))
            add_word(stems, line + strlen("class "), NL_PY_STEM_OF_CLASS);
        else if (g_str_has_prefix(line, "def "))
            add_word(stems, line + strlen("def "), NL_PY_STEM_OF_FUNCTION);
    }
    for (const char *quote = text; (quote = strpbrk(quote, "\"'")); quote++) {
        bool has_capital = quote[1 + strspn(quote + 1, G_CSET_a_2_z G_CSET_DIGITS "_")] != *quote;
        if (nl_is_word_byte(quote[1]) && *nl_word_end(quote + 1) == *quote)
            add_word(stems, quote + 1,
                     NL_PY_STEM_OF_STRING | (has_capital ? NL_PY_STEM_OF_CAPITALS : 0));
    }
}

static GHashTable *list_stems(const NlPyProject *project)
{
    GHashTable *stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (unsigned i = 0; i < project->own_count; i++) {
        const NlPyModule *module = project->modules->pdata[i];
        g_autoptr(NlSource) source = module->path && !(module->flags & NL_PY_MODULE_TEXT)
                                         ? nl_sources_read(project->sources, module->path, NULL)
                                         : NULL;
        if (source)
            add_text(stems, source->text);
    }
    return stems;
}

bool nl_py_has_stem(NlPyResolver *resolver, const char *stem, unsigned sorts)
{
    if (!resolver->stems)
        resolver->stems = list_stems(resolver->project);
    return GPOINTER_TO_UINT(g_hash_table_lookup(resolver->stems, stem)) & sorts;
}
