/* Makes each list when its key is first asked for. */
#include "index/lists.h"

#include <sys/mman.h>

enum {
    HUGE_PAGE_BYTES = 2 << 20
};

GArray *nl_ids_new(void)
{
    return g_array_new(false, false, sizeof(NlId));
}

bool nl_ids_have(const GArray *ids, NlId id)
{
    for (guint i = 0; i < ids->len; i++) {
        if (g_array_index(ids, NlId, i) == id)
            return true;
    }
    return false;
}

bool nl_ids_add(GArray *ids, NlId id)
{
    if (nl_ids_have(ids, id))
        return false;
    g_array_append_val(ids, id);
    return true;
}

/* One huge page costs far less than a fault for each of its parts. */
GArray *nl_roomy_array_new(size_t element_size, unsigned length)
{
    GArray *array = g_array_sized_new(false, true, element_size, length);
    size_t skipped = -(uintptr_t)array->data % HUGE_PAGE_BYTES;

    if (length * element_size > skipped)
        madvise(array->data + skipped, (length * element_size) - skipped, MADV_HUGEPAGE);
    return array;
}

GHashTable *nl_id_lists_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
}

GArray *nl_id_list(GHashTable *lists, const void *key)
{
    GArray *ids = g_hash_table_lookup(lists, key);

    if (!ids) {
        ids = nl_ids_new();
        g_hash_table_insert(lists, (void *)key, ids);
    }
    return ids;
}

GHashTable *nl_pointer_lists_new(GHashFunc hash, GEqualFunc equal)
{
    return g_hash_table_new_full(hash, equal, NULL, (GDestroyNotify)g_ptr_array_unref);
}

GPtrArray *nl_pointer_list(GHashTable *lists, const void *key)
{
    GPtrArray *pointers = g_hash_table_lookup(lists, key);

    if (!pointers) {
        pointers = g_ptr_array_new();
        g_hash_table_insert(lists, (void *)key, pointers);
    }
    return pointers;
}
