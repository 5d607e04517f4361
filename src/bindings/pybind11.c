/* One table row for each family of calls, and what such a call does to a trace. */
#include "bindings/pybind11.h"

#include "bindings/trace/effects.h"
#include "index/wanted.h"

#include <string.h>

typedef void Effect(const NlCall *call, NlThingKind kind);

static void keep_receiver(const NlCall *call, NlThingKind kind)
{
    (void)kind;
    nl_things_add_all(call->result, nl_call_argument(call, -1));
}

/* Casts and handles stand for what they are given. */
static void pass_on(const NlCall *call, NlThingKind kind)
{
    keep_receiver(call, kind);
    nl_things_add_all(call->result, nl_call_argument(call, 0));
}

static void make_thing(const NlCall *call, NlThingKind kind)
{
    NlThing *thing = nl_call_yield(call, (NlThing){kind, .term = call->term});

    for (int i = 0; i < nl_call_argument_count(call); i++) {
        NL_EACH_THING (keyword, nl_call_argument(call, i)) {
            if (keyword->kind == NL_THING_KEYWORD)
                nl_thing_keep(thing, "keys", keyword->name);
            else if (keyword->kind == kind)
                g_ptr_array_add(call->result, keyword);
        }
    }
}

static void make_keyword(const NlCall *call, NlThingKind kind)
{
    NL_EACH_THING (name, nl_call_argument(call, 0)) {
        if (name->kind == NL_THING_STRING)
            nl_call_yield(call, (NlThing){kind, .name = name});
        else
            g_ptr_array_add(call->result, name);
    }
}

static void describe(const NlCall *call, int first, NlThing *declared)
{
    for (int i = first; i < nl_call_argument_count(call); i++) {
        NL_EACH_THING (extra, nl_call_argument(call, i)) {
            if (extra->kind == NL_THING_KEYWORD)
                nl_thing_keep(declared, "keywords", extra->name);
            else if (extra->kind == NL_THING_STRING)
                nl_thing_keep(declared, "docs", extra);
            else if (declared->kind == NL_THING_CLASS)
                nl_thing_keep(declared, "bases", extra);
            else
                nl_thing_keep(declared, "values", extra);
        }
    }
}

/* A module that an unseen caller passes is the one that is being initialised. So is the plain
 * object that Python passes to a function of the module's macro. */
static bool may_be_module(const NlCall *call, int at)
{
    const NlThing *parameter = nl_things_find(nl_call_argument(call, at), NL_THING_PARAMETER);

    return parameter && (strstr(parameter->term->type, "module") ||
                         nl_is_among(nl_index_name(call->trace->index, parameter->symbol),
                                     "pybind11_* nanobind_*"));
}

/* The owner is at `at`, and the name follows it. */
static NlThings *declare(const NlCall *call, NlThingKind kind, int at)
{
    NlCall declaration = *call;

    declaration.result = g_ptr_array_new();
    nl_call_declare(&declaration, kind, nl_call_argument(call, at), nl_call_argument(call, at + 1),
                    at == 0 || may_be_module(call, at));
    NL_EACH_THING (declared, declaration.result) {
        describe(call, at + 2, declared);
        if (g_str_equal(call->term->text, "def_static"))
            declared->flags |= NL_THING_STATIC;
    }
    return declaration.result;
}

static void make_owner(const NlCall *call, NlThingKind kind)
{
    if (kind != NL_THING_MODULE && nl_call_argument_count(call) < 2) {
        pass_on(call, kind);
        return;
    }
    g_autoptr(NlThings) declared = declare(call, kind, kind == NL_THING_MODULE ? -1 : 0);
    nl_things_add_all(call->result, declared);
}

static void define_constructor(const NlCall *call, NlThingKind kind)
{
    NL_EACH_THING (class, nl_call_argument(call, -1)) {
        NlThing *owner = class->kind == NL_THING_CLASS ? class : call->trace->pool->unknown;
        describe(call, 1,
                 nl_thing(call->trace->pool, (NlThing){kind, call->term, .parent = owner}));
    }
}

static void define(const NlCall *call, NlThingKind kind)
{
    if (nl_things_find(nl_call_argument(call, 0), NL_THING_SPECIAL))
        define_constructor(call, kind);
    else
        g_ptr_array_unref(declare(call, kind, -1));
    keep_receiver(call, kind);
}

static void export_values(const NlCall *call, NlThingKind kind)
{
    NL_EACH_THING (thing, nl_call_argument(call, -1))
        thing->flags |= NL_THING_UNSCOPED;
    keep_receiver(call, kind);
}

static void import(const NlCall *call, NlThingKind kind)
{
    (void)kind;
    nl_call_import(call, nl_call_argument(call, 0));
}

/* The object and the name are the receiver and an argument, or else two arguments. */
static void look_up(const NlCall *call, NlThingKind kind)
{
    int at = g_str_equal(call->term->text, "attr") ? -1 : 0;
    bool may_lack = g_str_equal(call->term->text, "hasattr") || nl_call_argument_count(call) > 2;
    g_autoptr(NlThings) objects = g_ptr_array_new();

    if (may_be_module(call, at))
        g_ptr_array_add(objects,
                        nl_thing(call->trace->pool, (NlThing){NL_THING_HOME, .term = call->term}));
    else
        nl_things_add_all(objects, nl_call_argument(call, at));
    if (kind == NL_THING_OBJECT)
        nl_call_set(call, objects, nl_call_argument(call, 1), nl_call_argument(call, 2));
    else
        nl_call_look_up(call, objects, nl_call_argument(call, at + 1),
                        may_lack ? NL_THING_PROBED : 0);
}

static void assign(const NlCall *call, NlThingKind kind)
{
    NL_EACH_THING (target, nl_call_argument(call, -1)) {
        if (target->kind == NL_THING_ATTRIBUTE)
            nl_call_set(call, &(NlThings){(void **)&target->parent, 1},
                        &(NlThings){(void **)&target->name, 1}, nl_call_argument(call, 0));
    }
    keep_receiver(call, kind);
}

static void invoke(const NlCall *call, NlThingKind kind)
{
    g_autoptr(NlThings) keywords = g_ptr_array_new();

    for (int i = 0; i < nl_call_argument_count(call); i++) {
        NL_EACH_THING (thing, nl_call_argument(call, i)) {
            if (thing->kind == kind)
                g_ptr_array_add(keywords, thing);
            else if (thing->kind == NL_THING_SPECIAL && thing->parent)
                g_ptr_array_add(keywords, thing->parent);
        }
    }
    nl_call_invoke(call, nl_call_argument(call, -1), keywords);
}

/* `*args` and `**kwargs`, or an operator of py::self. */
static void unpack(const NlCall *call, NlThingKind kind)
{
    NL_EACH_THING (thing, nl_call_argument(call, -1)) {
        bool is_keywords =
            thing->kind == NL_THING_DICTIONARY ||
            (thing->kind == NL_THING_PARAMETER && strstr(thing->term->type, "kwargs"));
        if (is_keywords)
            nl_call_yield(call, (NlThing){kind, .parent = thing});
        else
            g_ptr_array_add(call->result, thing);
    }
}

static void use_item(const NlCall *call, NlThingKind kind)
{
    (void)kind;
    nl_call_use_item(call, nl_call_argument(call, -1), nl_call_argument(call, 0), NULL);
}

static void open_globals(const NlCall *call, NlThingKind kind)
{
    nl_call_yield(call, (NlThing){kind, .parent = call->trace->pool->unknown});
}

static void run_code(const NlCall *call, NlThingKind kind)
{
    nl_call_flag_arguments(call, 0, NL_THING_CODE);
    nl_call_yield(call, (NlThing){.kind = kind});
}

/* The class is found afterwards, from the method in which the call stands. */
static void find_override(const NlCall *call, NlThingKind kind)
{
    NL_EACH_THING (name, nl_call_argument(call, 1)) {
        if (name->kind == NL_THING_STRING)
            nl_thing(call->trace->pool, (NlThing){kind, call->term, .name = name});
    }
    g_ptr_array_add(call->result, call->trace->pool->unknown);
}

static void ignore(const NlCall *call, NlThingKind kind)
{
    nl_call_yield(call, (NlThing){.kind = kind});
}

static const struct {
    const char *names;
    Effect *effect;
    NlThingKind kind;
} families[] = {
    {"create_extension_module", make_thing, NL_THING_HOME},
    {"def_submodule", make_owner, NL_THING_MODULE},
    {"class_ exception register_exception register_local_exception bind_vector bind_map",
     make_owner, NL_THING_CLASS},
    {"enum_ native_enum", make_owner, NL_THING_ENUM},
    {"def def_static", define, NL_THING_FUNCTION},
    {"def_read* def_prop* def_rw* def_ro*", define, NL_THING_PROPERTY},
    {"value add_object", define, NL_THING_OBJECT},
    {"export_values", export_values, NL_THING_UNKNOWN},
    {"init init_alias init_implicit new_ pickle constructor alias_constructor", ignore,
     NL_THING_SPECIAL},
    {"arg arg_v operator\"\"_a", make_keyword, NL_THING_KEYWORD},
    {"def_buffer noconvert none sig ptr release inc_ref", keep_receiver, NL_THING_UNKNOWN},
    {"cast reinterpret_borrow reinterpret_steal borrow steal cpp_function overload_cast*", pass_on,
     NL_THING_UNKNOWN},
    {"import import_", import, NL_THING_UNKNOWN},
    {"attr getattr hasattr delattr", look_up, NL_THING_ATTRIBUTE},
    {"setattr", look_up, NL_THING_OBJECT},
    {"operator()", invoke, NL_THING_KEYWORD},
    {"dict", make_thing, NL_THING_DICTIONARY},
    {"operator[] contains", use_item, NL_THING_UNKNOWN},
    {"globals", open_globals, NL_THING_NAMESPACE},
    {"exec eval", run_code, NL_THING_UNKNOWN},
    {"get_override get_overload ticket", find_override, NL_THING_OVERRIDE},
    {"print pybind11_fail doc value_error type_error key_error index_error", ignore,
     NL_THING_UNKNOWN},
};

/* In a template, the parser may not know whose method is called. */
static bool is_library_call(const NlCall *call)
{
    const NlTerm *term = call->term;
    const char *type = term->type + (g_str_has_prefix(term->type, "const ") ? strlen("const ") : 0);

    if (nl_is_among(type, "pybind11* nanobind* class_<* enum_<*"))
        return true;
    return !term->symbol && !*type &&
           nl_is_among(term->text, "def def_* attr value export_values init");
}

static bool follow_operator(const NlCall *call)
{
    const NlTerm *target = call->term->children[0];
    bool is_accessor = target->kind == NL_TERM_CALL && !g_str_equal(target->text, "operator*");

    if (g_str_equal(call->term->text, "operator=")) {
        if (!is_accessor && !nl_things_find(nl_call_argument(call, -1), NL_THING_KEYWORD))
            return false;
        assign(call, NL_THING_UNKNOWN);
    } else if (g_str_equal(call->term->text, "operator*") && !nl_call_argument_count(call)) {
        unpack(call, NL_THING_SPECIAL);
    } else if (g_str_has_prefix(call->term->text, "operator ")) {
        keep_receiver(call, NL_THING_UNKNOWN);
    } else {
        ignore(call, NL_THING_SPECIAL);
    }
    return true;
}

bool nl_pybind11_follow(const NlCall *call)
{
    if (!is_library_call(call))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++) {
        if (nl_is_among(call->term->text, families[i].names)) {
            families[i].effect(call, families[i].kind);
            return true;
        }
    }
    return g_str_has_prefix(call->term->text, "operator") && follow_operator(call);
}

/* The unqualified names of the template arguments in `pybind11::class_<zoo::Dog, Base<int>>`. */
static GStrv bound_types(const NlThing *class)
{
    const char *bracket = strchr(class->term->type, '<');
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    int depth = 0;

    for (const char *at = bracket; at && *at; at++) {
        depth += (*at == '<') - (*at == '>');
        const char *start = at;
        while (depth == 1 && nl_is_word_byte(at[1]))
            at++;
        if (at > start && strchr("<>,", at[1])) {
            g_autofree char *name = g_strndup(start + 1, at - start);
            g_strv_builder_add(names, name);
        }
    }
    return g_strv_builder_end(names);
}

/* The classes whose first template argument is `type`, or with `is_anywhere` any of them. */
static NlThings *classes_of(GHashTable *classes, const char *type, bool is_anywhere)
{
    g_autofree char *key = g_strconcat(is_anywhere ? "," : "<", type, NULL);
    NlThings *found = g_hash_table_lookup(classes, key);

    if (!found) {
        found = g_ptr_array_new();
        g_hash_table_insert(classes, g_steal_pointer(&key), found);
    }
    return found;
}

static void declare_override(NlTrace *trace, GHashTable *classes, const NlThing *override)
{
    const NlIndex *index = trace->index;
    NlId method = nl_outline_root(override->term->outline)->symbol;
    NlId trampoline = nl_index_scope(index, nl_index_symbol(index, method)->scope)->owner;
    const NlThings *owners = classes_of(classes, nl_index_name(index, trampoline), true);

    NL_EACH_THING (class, owners) {
        NlThing declared = {NL_THING_FUNCTION, override->term, .parent = class,
                            .name = override->name};
        nl_thing_keep(nl_thing(trace->pool, declared), "values",
                      nl_thing(trace->pool, (NlThing){NL_THING_SYMBOL, .symbol = method}));
    }
    if (!owners->len)
        nl_thing(trace->pool, (NlThing){NL_THING_ATTRIBUTE, .parent = trace->pool->unknown,
                                        .name = override->name});
}

void nl_pybind11_relate_classes(NlTrace *trace)
{
    g_autoptr(GHashTable) classes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);

    NL_EACH_THING (class, trace->pool->all) {
        g_auto(GStrv) types = class->kind == NL_THING_CLASS ? bound_types(class) : NULL;
        for (size_t i = 0; types && types[i]; i++) {
            g_ptr_array_add(classes_of(classes, types[i], true), class);
            if (!i)
                g_ptr_array_add(classes_of(classes, types[i], false), class);
        }
    }
    NL_EACH_THING (thing, trace->pool->all) {
        g_auto(GStrv) types = thing->kind == NL_THING_CLASS ? bound_types(thing) : NULL;
        for (size_t i = 1; types && types[0] && types[i]; i++)
            nl_thing_keep_all(thing, "bases", classes_of(classes, types[i], false));
        if (thing->kind == NL_THING_OVERRIDE)
            declare_override(trace, classes, thing);
    }
}
