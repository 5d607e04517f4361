/* Short lists of ids, and hash tables that hold a list under each key. */
#pragma once

#include "index/model.h"

#include <glib.h>

/* An empty array of NlId. */
GArray *nl_ids_new(void);
bool nl_ids_have(const GArray *ids, NlId id);
/* Adds the id, unless it is there already. Returns whether it was added. */
bool nl_ids_add(GArray *ids, NlId id);

/* An empty array that clears its elements, and fills fast up to `length` of them. */
GArray *nl_roomy_array_new(size_t element_size, unsigned length);

/* A table of arrays of NlId, whose keys are numbers or addresses. */
GHashTable *nl_id_lists_new(void);
/* The key's list, which starts out empty. */
GArray *nl_id_list(GHashTable *lists, const void *key);

/* Likewise for GPtrArray. Keys are borrowed, and NULL for both functions compares them as such. */
GHashTable *nl_pointer_lists_new(GHashFunc hash, GEqualFunc equal);
GPtrArray *nl_pointer_list(GHashTable *lists, const void *key);
