/* A table of variables, with a log of what assignments have overwritten. */
#include "bindings/trace/locals.h"

typedef struct {
    const uint64_t *key;
    NlThings *things;
} Overwritten;

struct NlLocals {
    GHashTable *values; /* NlThings, by key */
    GArray *log;        /* Overwritten */
};

static void clear_overwritten(void *overwritten)
{
    g_ptr_array_unref(((Overwritten *)overwritten)->things);
}

NlLocals *nl_locals_new(void)
{
    NlLocals *locals = g_new(NlLocals, 1);

    locals->values =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    locals->log = g_array_new(false, false, sizeof(Overwritten));
    g_array_set_clear_func(locals->log, clear_overwritten);
    return locals;
}

void nl_locals_free(NlLocals *locals)
{
    if (!locals)
        return;
    g_hash_table_unref(locals->values);
    g_array_unref(locals->log);
    g_free(locals);
}

void nl_locals_read(const NlLocals *locals, const uint64_t *key, NlThings *value)
{
    const NlThings *things = g_hash_table_lookup(locals->values, key);

    if (things)
        nl_things_add_all(value, things);
}

void nl_locals_set(NlLocals *locals, const uint64_t *key, const NlThings *value)
{
    Overwritten before = {key, NULL};

    if (g_hash_table_steal_extended(locals->values, key, NULL, (void **)&before.things))
        g_array_append_val(locals->log, before);
    nl_locals_widen(locals, key, value);
}

void nl_locals_widen(NlLocals *locals, const uint64_t *key, const NlThings *value)
{
    NlThings *things = g_hash_table_lookup(locals->values, key);

    if (!things) {
        things = g_ptr_array_new();
        g_hash_table_insert(locals->values, (void *)key, things);
    }
    nl_things_add_all(things, value);
    nl_things_settle(things);
}

guint nl_locals_begin_branch(const NlLocals *locals)
{
    return locals->log->len;
}

void nl_locals_end_branch(NlLocals *locals, guint start)
{
    for (guint i = start; i < locals->log->len; i++) {
        const Overwritten *before = &g_array_index(locals->log, Overwritten, i);
        nl_locals_widen(locals, before->key, before->things);
    }
}
