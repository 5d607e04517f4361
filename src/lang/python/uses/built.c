/* Keeps the patterns of lookups, and the words that could fill one which has no text of its own. */
#include "lang/python/uses/built.h"

#include "lang/python/spelling.h"
#include "lang/python/uses/lookups.h"

#include <string.h>

void nl_py_note_built_name(NlPyResolver *resolver, const NlPyNode *node)
{
    NlPyLookup lookup;
    if (!nl_py_is_looked_up(node, &lookup) || nl_py_is_literal(node))
        return;

    g_auto(NlPySpellings) spellings = nl_py_spell(nl_py_module_of(node)->unit, node);
    resolver->has_joined_lookup |= spellings.is_joined;
    NL_EACH_POINTER (char, glob, spellings.globs)
        g_ptr_array_add(resolver->patterns, g_pattern_spec_new(glob));
}

/* Those that are quoted have a value other than NULL. */
static void add_halves(GHashTable *halves, const char *text)
{
    for (const char *quote = text; (quote = strpbrk(quote, "\"'")); quote++) {
        const char *end = nl_word_end(quote + 1);
        const char *start = quote + 1 + strspn(quote + 1, "_");
        if (*end == *quote && end > start)
            g_hash_table_insert(halves, g_strndup(start, end - start), halves);
    }
    for (const char *name = text; (name = strstr(name, "def "));) {
        name += strlen("def ");
        name += strspn(name, "_");
        g_autofree char *word = g_strndup(name, nl_word_end(name) - name);
        if (!g_hash_table_contains(halves, word))
            g_hash_table_insert(halves, g_steal_pointer(&word), NULL);
    }
}

/* Most of the files that hold them are not parsed, so their text is searched. Returns false if none
 * is left. */
static bool add_more_halves(NlPyResolver *resolver)
{
    const NlPyProject *project = resolver->project;
    if (resolver->halved_count == project->own_count)
        return false;

    const NlPyModule *module = project->modules->pdata[resolver->halved_count++];
    g_autoptr(NlSource) source =
        module->path ? nl_sources_read(project->sources, module->path, NULL) : NULL;
    if (source)
        add_halves(resolver->halves, source->text);
    return true;
}

static bool has_halves(GHashTable *halves, const char *name, bool has_free_tail)
{
    for (const char *gap = name; *gap && (gap = strchr(gap + 1, '_'));) {
        g_autofree char *head = g_strndup(name, gap - name);
        if (g_hash_table_contains(halves, head) &&
            (has_free_tail || g_hash_table_lookup(halves, gap + 1)))
            return true;
    }
    return false;
}

bool nl_py_may_be_joined(NlPyResolver *resolver, const char *name, bool has_free_tail)
{
    const char *stem = name + strspn(name, "_");

    if (g_str_has_prefix(name, "test_") || !strchr(stem, '_'))
        return false;
    while (!has_halves(resolver->halves, stem, has_free_tail)) {
        if (!add_more_halves(resolver))
            return false;
    }
    return true;
}

bool nl_py_may_be_built(NlPyResolver *resolver, const char *name)
{
    NL_EACH_POINTER (GPatternSpec, pattern, resolver->patterns) {
        if (g_pattern_spec_match_string(pattern, name))
            return true;
    }
    return resolver->has_joined_lookup && nl_py_may_be_joined(resolver, name, false);
}
