/* Makes the things that stand for imports, lookups, calls and declarations. */
#include "bindings/trace/effects.h"

#include <string.h>

/* Beyond these limits an object counts as unknown, which is safe. Without them, a loop or a field
 * that many objects pass through would multiply chains such as `a.b().c()` without end. */
enum {
    MAX_CHAIN = 4,
    MAX_CHAINS_PER_VALUE = 4,
};

/* Python's callables that take names, or lists of names, from the strings that they are given. */
#define READERS_OF_NAMES                                                                      \
    "namedtuple NamedTuple make_dataclass Enum IntEnum Flag IntFlag attrgetter methodcaller " \
    "getattr setattr hasattr import_module eval exec"

NlThing *nl_call_yield(const NlCall *call, NlThing pattern)
{
    NlThing *thing = nl_thing(call->trace->pool, pattern);

    g_ptr_array_add(call->result, thing);
    return thing;
}

void nl_call_flag_arguments(const NlCall *call, int first, unsigned flags)
{
    for (int i = first; i < nl_call_argument_count(call); i++)
        nl_things_flag_strings(nl_call_argument(call, i), flags);
}

bool nl_thing_is_owner(const NlThing *thing)
{
    return thing->kind == NL_THING_HOME || thing->kind == NL_THING_MODULE ||
           thing->kind == NL_THING_CLASS || thing->kind == NL_THING_ENUM ||
           nl_thing_is_record(thing, "PyModuleDef") || nl_thing_is_record(thing, "_typeobject") ||
           nl_thing_is_record(thing, "PyType_Spec");
}

static bool is_short_chain(const NlThing *thing)
{
    unsigned length = 0;

    for (; thing->kind == NL_THING_ATTRIBUTE || thing->kind == NL_THING_RESULT;
         thing = thing->parent)
        length++;
    return length && length <= (thing->kind == NL_THING_UNKNOWN ? 1 : MAX_CHAIN);
}

/* The things as Python objects: each is an expression that a shadow can spell, or unknown. */
static NlThings *as_objects(const NlCall *call, const NlThings *things)
{
    NlThings *objects = g_ptr_array_new();
    unsigned chain_count = 0;

    NL_EACH_THING (thing, things)
        chain_count += is_short_chain(thing);
    NL_EACH_THING (thing, things) {
        bool is_known = thing->kind == NL_THING_IMPORT || nl_thing_is_owner(thing) ||
                        (is_short_chain(thing) && chain_count <= MAX_CHAINS_PER_VALUE);
        g_ptr_array_add(objects, is_known ? thing : call->trace->pool->unknown);
    }
    if (!things->len && call->trace->is_closing)
        g_ptr_array_add(objects, call->trace->pool->unknown);
    nl_things_settle(objects);
    return objects;
}

/* The strings among `names`. If there is anything else, `*is_untraced` is set. */
static NlThings *as_names(const NlCall *call, const NlThings *names, bool *is_untraced)
{
    NlThings *strings = g_ptr_array_new();

    NL_EACH_THING (name, names) {
        if (name->kind == NL_THING_STRING)
            g_ptr_array_add(strings, name);
    }
    if (call->trace->is_closing && (!strings->len || strings->len < names->len))
        *is_untraced = true;
    if (strings->len < names->len)
        g_ptr_array_add(call->result, call->trace->pool->unknown);
    return strings;
}

void nl_call_import(const NlCall *call, const NlThings *names)
{
    g_autoptr(NlThings) strings = as_names(call, names, &call->trace->has_untraced_lookup);

    NL_EACH_THING (name, strings) {
        if (g_str_equal(name->term->text, "__main__"))
            g_ptr_array_add(call->result, call->trace->pool->unknown);
        else
            nl_call_yield(call, (NlThing){NL_THING_IMPORT, .name = name});
    }
}

void nl_call_open_namespace(const NlCall *call, const NlThings *objects)
{
    g_autoptr(NlThings) owners = as_objects(call, objects);

    NL_EACH_THING (owner, owners)
        nl_call_yield(call, (NlThing){NL_THING_NAMESPACE, .parent = owner});
}

void nl_call_look_up(const NlCall *call, const NlThings *objects, const NlThings *names,
                     unsigned flags)
{
    g_autoptr(NlThings) receivers = as_objects(call, objects);
    g_autoptr(NlThings) strings = as_names(call, names, &call->trace->has_untraced_lookup);

    NL_EACH_THING (name, strings) {
        if (g_str_equal(name->term->text, "__dict__")) {
            nl_call_open_namespace(call, objects);
            continue;
        }
        NL_EACH_THING (receiver, receivers)
            nl_call_yield(call, (NlThing){NL_THING_ATTRIBUTE, .parent = receiver, .name = name,
                                          .flags = flags});
    }
}

void nl_call_declare(const NlCall *call, NlThingKind kind, const NlThings *owners,
                     const NlThings *names, bool expects_module)
{
    NlThingPool *pool = call->trace->pool;
    g_autoptr(NlThings) strings = as_names(call, names, &call->trace->has_untraced_export);

    NL_EACH_THING (name, strings) {
        NlThing declared = {kind, call->term, .name = name};
        call->trace->has_untraced_lookup |= g_str_equal(name->term->text, "__all__");
        NL_EACH_THING (owner, owners) {
            /* A string beside it shows that this is only what some class was made from. */
            if (nl_thing_is_owner(owner) && !nl_things_find(owners, NL_THING_STRING)) {
                declared.parent = owner;
                nl_call_yield(call, declared);
            }
        }
        if (declared.parent || (!owners->len && !call->trace->is_closing))
            continue;
        declared.parent = expects_module
                              ? nl_thing(pool, (NlThing){NL_THING_HOME, .term = name->term})
                              : pool->unknown;
        nl_call_yield(call, declared);
    }
}

void nl_call_set(const NlCall *call, const NlThings *objects, const NlThings *names,
                 const NlThings *values)
{
    g_autoptr(NlThings) owners = g_ptr_array_new();
    g_autoptr(NlThings) others = g_ptr_array_new();
    g_autoptr(NlThings) declared = g_ptr_array_new();
    NlCall inner = *call;

    inner.result = declared;
    NL_EACH_THING (object, objects)
        g_ptr_array_add(nl_thing_is_owner(object) ? owners : others, object);
    if (owners->len)
        nl_call_declare(&inner, NL_THING_OBJECT, owners, names, true);
    NL_EACH_THING (object, declared)
        nl_thing_keep_all(object, "values", values);
    if (others->len || !owners->len)
        nl_call_look_up(&inner, others, names, NL_THING_WRITTEN);
}

static void keep_for_function(const NlCall *call, const NlThing *parameter, const char *cell,
                              const NlThings *things)
{
    NlThing function = {NL_THING_SYMBOL, .symbol = parameter->symbol};
    nl_thing_keep_all(nl_thing(call->trace->pool, function), cell, things);
}

static void pass_keywords(const NlCall *call, const NlThings *callees, const NlThing *keywords)
{
    NL_EACH_THING (callee, callees) {
        NlThing passed = {NL_THING_KEYWORD, .parent = callee, .name = keywords->name};
        if (keywords->kind == NL_THING_KEYWORD)
            nl_thing(call->trace->pool, passed);
        NL_EACH_THING (key, nl_thing_cell(keywords, "keys")) {
            passed.name = key;
            nl_thing(call->trace->pool, passed);
        }
    }
}

void nl_call_invoke(const NlCall *call, const NlThings *callees, const NlThings *keywords)
{
    g_autoptr(NlThings) objects = as_objects(call, callees);

    NL_EACH_THING (callee, objects) {
        nl_call_yield(call, (NlThing){NL_THING_RESULT, .parent = callee});
        if (nl_is_among(nl_thing_name(callee), READERS_OF_NAMES))
            nl_call_flag_arguments(call, 0, NL_THING_CODE);
    }
    NL_EACH_THING (given, keywords) {
        if (given->kind == NL_THING_PARAMETER)
            keep_for_function(call, given, "callees", objects);
        else if (given->kind == NL_THING_KEYWORD || given->kind == NL_THING_DICTIONARY)
            pass_keywords(call, objects, given);
        else
            call->trace->has_untraced_lookup = true;
    }
}

static void use_item_of(const NlCall *call, NlThing *dictionary, const NlThings *strings,
                        const NlThings *values)
{
    g_autoptr(NlThings) owner = g_ptr_array_new();

    g_ptr_array_add(owner, dictionary->parent);
    if (dictionary->kind == NL_THING_DICTIONARY)
        nl_thing_keep_all(dictionary, "keys", strings);
    else if (dictionary->kind == NL_THING_NAMESPACE && values)
        nl_call_set(call, owner, strings, values);
    else if (dictionary->kind == NL_THING_NAMESPACE)
        nl_call_look_up(call, owner, strings, NL_THING_PROBED);
    else if (dictionary->kind == NL_THING_PARAMETER && dictionary->symbol)
        keep_for_function(call, dictionary, "items", strings);
    else if (dictionary->kind == NL_THING_PARAMETER && strstr(dictionary->term->type, "kwargs"))
        nl_things_flag_strings(strings, NL_THING_DOUBTED);
    else
        nl_things_flag_strings(strings, NL_THING_LOST);
}

void nl_call_use_item(const NlCall *call, const NlThings *dictionaries, const NlThings *keys,
                      const NlThings *values)
{
    g_autoptr(NlThings) strings = g_ptr_array_new();

    NL_EACH_THING (key, keys) {
        if (key->kind == NL_THING_STRING)
            g_ptr_array_add(strings, key);
    }
    NL_EACH_THING (dictionary, dictionaries) {
        bool is_namespace = dictionary->kind == NL_THING_NAMESPACE;
        use_item_of(call, dictionary, is_namespace ? keys : strings, values);
        if (!is_namespace)
            g_ptr_array_add(call->result, call->trace->pool->unknown);
    }
    if (!dictionaries->len)
        nl_things_flag_strings(strings, NL_THING_LOST);
}
