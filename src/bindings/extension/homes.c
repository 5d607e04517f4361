/* Searches the graph of references from each init function. */
#include "bindings/extension/homes.h"

#include <string.h>

struct NlHomes {
    GPtrArray *initialisers; /* outlines */
    GHashTable *homes;       /* an outline to a GPtrArray of those */
};

static GHashTable *new_lists(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
}

static GPtrArray *list_of(GHashTable *lists, const void *key)
{
    GPtrArray *list = g_hash_table_lookup(lists, key);

    if (!list) {
        list = g_ptr_array_new();
        g_hash_table_insert(lists, (void *)key, list);
    }
    return list;
}

static NlId declared_symbol(const NlOutline *outline)
{
    const NlTerm *root = nl_outline_root(outline);
    return root->kind == NL_TERM_ASSIGN ? root->children[0]->symbol : root->symbol;
}

const char *nl_homes_module_of(const NlIndex *index, const NlOutline *outline)
{
    static const char *const prefixes[] = {"PyInit_", "pybind11_init_impl_"};
    const char *name = nl_index_name(index, nl_outline_root(outline)->symbol);

    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        if (g_str_has_prefix(name, prefixes[i]))
            return name + strlen(prefixes[i]);
    }
    return NULL;
}

static void reach(NlHomes *homes, GPtrArray *reached, const GPtrArray *outlines)
{
    const NlOutline *initialiser = g_ptr_array_index(reached, 0);

    for (guint i = 0; outlines && i < outlines->len; i++) {
        GPtrArray *known = list_of(homes->homes, outlines->pdata[i]);
        if (known->len && known->pdata[known->len - 1] == initialiser)
            continue;
        g_ptr_array_add(known, (void *)initialiser);
        g_ptr_array_add(reached, outlines->pdata[i]);
    }
}

static void search_from(NlHomes *homes, GHashTable *outlines_by_symbol, NlOutline *initialiser)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();

    g_ptr_array_add(reached, initialiser);
    g_ptr_array_add(list_of(homes->homes, initialiser), initialiser);
    for (guint i = 0; i < reached->len; i++) {
        const NlOutline *outline = g_ptr_array_index(reached, i);
        for (unsigned j = 0; j < outline->term_count; j++)
            reach(homes, reached,
                  g_hash_table_lookup(outlines_by_symbol,
                                      GUINT_TO_POINTER(outline->terms[j].symbol)));
    }
}

NlHomes *nl_homes_new(const NlIndex *index, const GPtrArray *outlines)
{
    NlHomes *homes = g_new(NlHomes, 1);
    g_autoptr(GHashTable) outlines_by_symbol = new_lists();

    *homes = (NlHomes){g_ptr_array_new(), new_lists()};
    for (guint i = 0; i < outlines->len; i++) {
        NlOutline *outline = g_ptr_array_index(outlines, i);
        if (nl_homes_module_of(index, outline))
            g_ptr_array_add(homes->initialisers, outline);
        else if (declared_symbol(outline))
            g_ptr_array_add(list_of(outlines_by_symbol, GUINT_TO_POINTER(declared_symbol(outline))),
                            outline);
    }
    for (guint i = 0; i < homes->initialisers->len; i++)
        search_from(homes, outlines_by_symbol, g_ptr_array_index(homes->initialisers, i));
    return homes;
}

void nl_homes_free(NlHomes *homes)
{
    if (!homes)
        return;
    g_hash_table_unref(homes->homes);
    g_ptr_array_unref(homes->initialisers);
    g_free(homes);
}

const GPtrArray *nl_homes_of(NlHomes *homes, const NlOutline *outline)
{
    GPtrArray *found = list_of(homes->homes, outline);
    if (found->len)
        return found;

    for (guint i = 0; i < homes->initialisers->len; i++) {
        NlOutline *initialiser = g_ptr_array_index(homes->initialisers, i);
        if (homes->initialisers->len == 1 || initialiser->place.file == outline->place.file)
            g_ptr_array_add(found, initialiser);
    }
    return found;
}
