/* Walks the INHERITS links, once for each class that is asked about. */
#include "rename/hierarchy.h"

/* Each table maps a class to a GArray of ids. */
struct NlHierarchy {
    const NlIndex *index;
    GHashTable *direct_bases;
    GHashTable *direct_subclasses;
    GHashTable *base_scopes;
    GHashTable *relative_scopes;
};

static GHashTable *new_table(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
}

static GArray *list_of(GHashTable *table, NlId class_symbol)
{
    GArray *list = g_hash_table_lookup(table, GUINT_TO_POINTER(class_symbol));

    if (!list) {
        list = g_array_new(false, false, sizeof(NlId));
        g_hash_table_insert(table, GUINT_TO_POINTER(class_symbol), list);
    }
    return list;
}

NlHierarchy *nl_hierarchy_new(const NlIndex *index)
{
    NlHierarchy *hierarchy = g_new(NlHierarchy, 1);
    size_t count = 0;
    const NlLink *links = nl_index_links(index, NL_LINK_INHERITS, &count);

    *hierarchy = (NlHierarchy){index, new_table(), new_table(), new_table(), new_table()};
    for (size_t i = 0; i < count; i++) {
        g_array_append_val(list_of(hierarchy->direct_bases, links[i].from), links[i].to);
        g_array_append_val(list_of(hierarchy->direct_subclasses, links[i].to), links[i].from);
    }
    return hierarchy;
}

void nl_hierarchy_free(NlHierarchy *hierarchy)
{
    if (!hierarchy)
        return;
    g_hash_table_unref(hierarchy->direct_bases);
    g_hash_table_unref(hierarchy->direct_subclasses);
    g_hash_table_unref(hierarchy->base_scopes);
    g_hash_table_unref(hierarchy->relative_scopes);
    g_free(hierarchy);
}

/* Adds to `classes` all that `edges` lead to from them. */
static void add_reachable(GArray *classes, GHashTable *seen, GHashTable *edges)
{
    for (guint i = 0; i < classes->len; i++) {
        const GArray *targets =
            g_hash_table_lookup(edges, GUINT_TO_POINTER(g_array_index(classes, NlId, i)));
        for (guint j = 0; targets && j < targets->len; j++) {
            NlId target = g_array_index(targets, NlId, j);
            if (g_hash_table_add(seen, GUINT_TO_POINTER(target)))
                g_array_append_val(classes, target);
        }
    }
}

static const GArray *find_scopes(NlHierarchy *hierarchy, GHashTable *known, NlId class_symbol)
{
    GArray *scopes = g_hash_table_lookup(known, GUINT_TO_POINTER(class_symbol));
    if (scopes)
        return scopes;

    g_autoptr(GArray) classes = g_array_new(false, false, sizeof(NlId));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_array_append_val(classes, class_symbol);
    g_hash_table_add(seen, GUINT_TO_POINTER(class_symbol));
    if (known == hierarchy->relative_scopes)
        add_reachable(classes, seen, hierarchy->direct_subclasses);
    add_reachable(classes, seen, hierarchy->direct_bases);

    scopes = list_of(known, class_symbol);
    for (guint i = 1; i < classes->len; i++) {
        NlId body = nl_index_symbol(hierarchy->index, g_array_index(classes, NlId, i))->body;
        if (body)
            g_array_append_val(scopes, body);
    }
    return scopes;
}

const GArray *nl_hierarchy_bases(NlHierarchy *hierarchy, NlId class_symbol)
{
    return find_scopes(hierarchy, hierarchy->base_scopes, class_symbol);
}

const GArray *nl_hierarchy_relatives(NlHierarchy *hierarchy, NlId class_symbol)
{
    return find_scopes(hierarchy, hierarchy->relative_scopes, class_symbol);
}
