/* The pool that makes each thing once, and things' cells. */
#include "bindings/trace/things.h"

static guint hash_thing(const void *key)
{
    const NlThing *thing = key;
    size_t mixed = GPOINTER_TO_SIZE(thing->term) + (GPOINTER_TO_SIZE(thing->parent) * 31) +
                   (GPOINTER_TO_SIZE(thing->name) * 131);
    return (mixed >> 4U) + (thing->symbol * 7919) + thing->kind;
}

static gboolean things_equal(const void *one_key, const void *other_key)
{
    const NlThing *one = one_key;
    const NlThing *other = other_key;
    return one->kind == other->kind && one->term == other->term && one->symbol == other->symbol &&
           one->parent == other->parent && one->name == other->name;
}

static void free_thing(void *data)
{
    NlThing *thing = data;

    g_clear_pointer(&thing->cells, g_hash_table_unref);
    g_free(thing);
}

NlThingPool *nl_thing_pool_new(void)
{
    NlThingPool *pool = g_new(NlThingPool, 1);

    pool->all = g_ptr_array_new_with_free_func(free_thing);
    pool->known = g_hash_table_new(hash_thing, things_equal);
    pool->unknown = nl_thing(pool, (NlThing){.kind = NL_THING_UNKNOWN});
    return pool;
}

void nl_thing_pool_free(NlThingPool *pool)
{
    if (!pool)
        return;
    g_hash_table_unref(pool->known);
    g_ptr_array_unref(pool->all);
    g_free(pool);
}

NlThing *nl_thing(NlThingPool *pool, NlThing pattern)
{
    NlThing *thing = g_hash_table_lookup(pool->known, &pattern);

    if (!thing) {
        thing = g_memdup2(&pattern, sizeof pattern);
        thing->number = pool->all->len;
        g_ptr_array_add(pool->all, thing);
        g_hash_table_add(pool->known, thing);
    }
    thing->flags |= pattern.flags;
    return thing;
}

const NlThings *nl_thing_cell(const NlThing *thing, const char *name)
{
    static const NlThings nothing = {0};
    NlThings *cell = thing->cells ? g_hash_table_lookup(thing->cells, name) : NULL;

    if (!cell)
        return &nothing;
    nl_things_settle(cell);
    return cell;
}

void nl_thing_keep(NlThing *thing, const char *cell, NlThing *kept)
{
    if (!thing->cells)
        thing->cells =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    NlThings *things = g_hash_table_lookup(thing->cells, cell);
    if (!things) {
        things = g_ptr_array_new();
        g_hash_table_insert(thing->cells, (char *)cell, things);
    }
    g_ptr_array_add(things, kept);
}

void nl_thing_keep_all(NlThing *thing, const char *cell, const NlThings *kept)
{
    for (guint i = 0, count = kept->len; i < count; i++)
        nl_thing_keep(thing, cell, g_ptr_array_index(kept, i));
}

static void measure_cell(void *name, void *cell, void *total)
{
    (void)name;
    nl_things_settle(cell);
    *(size_t *)total += ((NlThings *)cell)->len;
}

size_t nl_thing_pool_measure(const NlThingPool *pool)
{
    size_t total = pool->all->len;

    NL_EACH_THING (thing, pool->all) {
        if (thing->cells)
            g_hash_table_foreach(thing->cells, measure_cell, &total);
    }
    return total;
}

void nl_things_add_all(NlThings *things, const NlThings *added)
{
    for (guint i = 0, count = added->len; i < count; i++)
        g_ptr_array_add(things, g_ptr_array_index(added, i));
}

static int compare_things(const void *one, const void *other)
{
    return (int)(*(NlThing *const *)one)->number - (int)(*(NlThing *const *)other)->number;
}

void nl_things_settle(NlThings *things)
{
    guint kept = 1;

    while (kept < things->len && compare_things(&things->pdata[kept - 1], &things->pdata[kept]) < 0)
        kept++;
    if (kept >= things->len)
        return;
    g_ptr_array_sort(things, compare_things);
    kept = 1;
    for (guint i = 1; i < things->len; i++) {
        if (things->pdata[i] != things->pdata[kept - 1])
            things->pdata[kept++] = things->pdata[i];
    }
    g_ptr_array_set_size(things, (gint)kept);
}

NlThing *nl_things_find(const NlThings *things, NlThingKind kind)
{
    NL_EACH_THING (thing, things) {
        if (thing->kind == kind)
            return thing;
    }
    return NULL;
}

void nl_things_flag_strings(const NlThings *things, unsigned flags)
{
    NL_EACH_THING (thing, things) {
        if (thing->kind == NL_THING_STRING)
            thing->flags |= flags;
        else if (thing->kind == NL_THING_KEYWORD)
            thing->name->flags |= flags;
        else if (thing->kind == NL_THING_DICTIONARY)
            nl_things_flag_strings(nl_thing_cell(thing, "keys"), flags);
    }
}
