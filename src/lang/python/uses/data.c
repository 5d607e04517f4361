/* Pins the names that a program reads as data: `fix` leaves them, and so does `rename` where the
 * project has a string that would no longer match. */
#include "lang/python/scopes.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/reflection.h"

#include <string.h>

static void pin_data(NlPyResolver *resolver, NlId symbol, const NlPyNode *cause, const char *why)
{
    const NlPyName *name = nl_py_name_of(resolver, symbol);

    nl_py_pin(resolver, symbol, (NlPyObjection){NL_PIN_DATA, cause, why, NULL});
    if (name->new_names && name->key)
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){NL_PIN_STRING, name->key,
                                  NL_PY_WHY(resolver, "%s, and a string spells it", why), NULL});
}

static bool holds_value(const NlSymbol *symbol)
{
    return symbol->kind == NL_KIND_FIELD || symbol->kind == NL_KIND_CONSTANT ||
           symbol->kind == NL_KIND_ENUMERATOR || symbol->kind == NL_KIND_UNSTYLED;
}

static void pin_fields(NlPyResolver *resolver, const NlPyValue *object, const NlPyNode *cause,
                       GArray *done);

/* `asdict` goes on into the dataclasses that the fields hold. */
static void pin_nested_fields(NlPyResolver *resolver, NlId field, const NlPyNode *cause,
                              GArray *done)
{
    const NlPyNode *statement = nl_py_parent(nl_py_first_binding(resolver, field));

    NL_EACH_NODE (node, nl_py_child(statement, NL_PY_ROLE_ANNOTATION)) {
        if (node->kind != NL_PY_NAME && node->kind != NL_PY_ATTRIBUTE)
            continue;
        NlPyValues types = nl_py_evaluate_annotation(resolver, node);
        NL_EACH_VALUE (type, types)
            pin_fields(resolver, type, cause, done);
    }
}

static void pin_fields(NlPyResolver *resolver, const NlPyValue *object, const NlPyNode *cause,
                       GArray *done)
{
    NlPyClass *class = nl_py_class_of_value(resolver, object);
    if (!class || class->is_outside || !nl_py_ids_add(done, class->scope))
        return;

    NL_EACH_CLASS (relative, object->may_be_subclass ? nl_py_relatives(class) : class->ancestors) {
        NL_EACH_MEMBER (member, resolver->index, relative->scope) {
            if (!holds_value(nl_index_symbol(resolver->index, member)))
                continue;
            pin_data(resolver, member, cause, "its object is turned into a dictionary");
            if (nl_py_calls(cause, "asdict"))
                pin_nested_fields(resolver, member, cause, done);
        }
    }
}

/* Whether the dictionary's keys cannot matter: it is copied to another object, or compared. */
static bool hides_keys(const NlPyNode *table)
{
    const NlPyNode *parent = nl_py_parent(table);
    const NlPyNode *call = nl_py_headed_by(nl_py_headed_by(table, NL_PY_ATTRIBUTE), NL_PY_CALL);

    if (parent->kind == NL_PY_COMPARISON || parent->kind == NL_PY_SUBSCRIPT ||
        nl_py_calls(call, "get pop setdefault values clear"))
        return true;
    if (nl_py_calls(call, "update"))
        return nl_py_namespace_owner(nl_py_argument(call, 0));
    return nl_py_calls(parent, "update") && nl_py_namespace_owner(nl_py_first(parent + 1));
}

static bool is_written_out(const NlPyNode *table)
{
    const char *function = nl_py_defined_name(nl_py_enclosing(table, NL_PY_FUNCTION));

    for (const NlPyNode *call = table; (call = nl_py_enclosing(call, NL_PY_CALL));)
        if (nl_py_calls(call, "dump dumps safe_dump jsonify writerow* print pprint"))
            return true;
    return nl_py_is(nl_py_parent(table), NL_PY_LAMBDA) ||
           nl_py_among(function, "default to_json to_dict as_dict serialize serialise encode");
}

/* With no idea of the object, any that can be serialised this way may be. */
static void pin_any_fields(NlPyResolver *resolver, const NlPyNode *cause)
{
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
            NlSymbol record = *nl_index_symbol(resolver->index, symbol);
            const NlPyClass *class = nl_py_class(resolver->project, record.scope);
            if (!class || class->is_outside || record.kind != NL_KIND_FIELD)
                continue;
            const NlPyNode *node = nl_py_opener(resolver, record.scope);
            bool fits = nl_py_calls(cause, "_asdict")
                            ? node->kind == NL_PY_CALL || (class->flags & NL_PY_CLASS_TUPLE)
                        : nl_py_calls(cause, "asdict fields")
                            ? nl_py_is_decorated_with(node, "dataclass s attrs define frozen")
                            : true;
            if (fits)
                pin_data(resolver, symbol, cause, "its object may be turned into a dictionary");
        }
    }
}

static void pin_serialised(NlPyResolver *resolver, const NlPyNode *node)
{
    const NlPyNode *object = nl_py_namespace_owner(node);
    bool is_record = !object;

    if (nl_py_calls(node, "asdict fields"))
        object = nl_py_argument(node, 0);
    else if (nl_py_calls(node, "_asdict"))
        object = nl_py_first(node + 1);
    if (!object || (!is_record && hides_keys(node)))
        return;

    NlPyValues objects = nl_py_evaluate_with_callers(resolver, object);
    g_autoptr(GArray) done = nl_py_ids_new();
    NL_EACH_VALUE (value, objects)
        pin_fields(resolver, value, node, done);
    if (nl_py_has_value(&objects, NL_PY_VALUE_UNKNOWN) && (is_record || is_written_out(node)))
        pin_any_fields(resolver, node);
}

static void pin_members(NlPyResolver *resolver, const NlPyNode *enumeration, const NlPyNode *cause)
{
    NlPyValues values = nl_py_evaluate_with_callers(resolver, enumeration);

    NL_EACH_VALUE (value, values) {
        const NlPyClass *class = nl_py_class_of_value(resolver, value);
        if (!class || !(class->flags & NL_PY_CLASS_ENUM))
            continue;
        NL_EACH_CLASS (descendant, class->descendants) {
            NL_EACH_MEMBER (member, resolver->index, descendant->scope) {
                if (holds_value(nl_index_symbol(resolver->index, member)))
                    pin_data(resolver, member, cause,
                             "its enum's members are looked up or stored by name");
            }
        }
    }
}

static bool is_enumeration(NlPyResolver *resolver, const NlPyNode *name)
{
    return nl_py_name(resolver, name->text)->is_enumeration;
}

/* `member.name` on an unknown object may be any enum that its function or class mentions. */
static void pin_enumerations(NlPyResolver *resolver, const NlPyNode *node)
{
    const NlPyNode *object = nl_py_first(node);

    if (node->kind == NL_PY_SUBSCRIPT || g_str_equal(node->text, "__members__")) {
        if (object->kind == NL_PY_NAME || object->kind == NL_PY_ATTRIBUTE)
            if (g_str_equal(object->text, "cls") || is_enumeration(resolver, object))
                pin_members(resolver, object, node);
        return;
    }
    NlPyValues objects = nl_py_evaluate(resolver, object);
    pin_members(resolver, object->kind == NL_PY_ATTRIBUTE ? object + 1 : object, node);
    pin_members(resolver, object, node);
    if (!nl_py_has_value(&objects, NL_PY_VALUE_UNKNOWN) ||
        !g_hash_table_add(resolver->explained, (gpointer)(node - node->index)))
        return;
    NL_EACH_NODE (other, node - node->index) {
        if (other->kind == NL_PY_NAME && !(other->flags & NL_PY_IN_IMPORT) &&
            is_enumeration(resolver, other))
            pin_members(resolver, other, node);
    }
}

static void pin_locals(NlPyResolver *resolver, const NlPyNode *call)
{
    const NlPyNode *function = nl_py_enclosing(call, NL_PY_FUNCTION);
    const char *why = nl_py_calls(call, "eval exec") ? "code in a string can read it"
                                                     : "it is read by name through locals()";

    NL_EACH_NODE (node, function ? function : call - call->index) {
        if (node->kind == NL_PY_NAME && node->symbol && node->scope == call->scope &&
            (!function || nl_py_home_kind(resolver, nl_py_symbol_id(node)) != NL_SCOPE_MODULE) &&
            !(node->flags & NL_PY_IN_IMPORT))
            pin_data(resolver, nl_py_symbol_id(node), call, why);
    }
}

/* The frame is most likely the function's own, or its caller's. */
static void pin_frames(NlPyResolver *resolver, const NlPyNode *locals)
{
    const NlPyNode *function = nl_py_enclosing(locals, NL_PY_FUNCTION);
    bool is_found_here = false;

    NL_EACH_NODE (node, function)
        is_found_here |= nl_py_calls(node, "currentframe _getframe stack");
    if (!is_found_here)
        return;
    pin_locals(resolver, locals);
    NL_EACH_POINTER (NlPyNode, call, nl_py_name(resolver, nl_py_defined_name(function))->calls)
        if (call->scope != NL_PY_OWN)
            pin_locals(resolver, call);
}

static void pin_echoed(NlPyResolver *resolver, const NlPyNode *field)
{
    NlPyObjection objection = {NL_PIN_DATA, field, "an f-string prints its name", NULL};

    NL_EACH_NODE (node, nl_py_first(field)) {
        if (node->kind == NL_PY_NAME)
            nl_py_pin(resolver, nl_py_symbol_of_name(resolver, node), objection);
        else if (node->kind == NL_PY_ATTRIBUTE)
            nl_py_pin_named(resolver, nl_py_name(resolver, node->text), NL_SCOPE_CLASS, objection);
    }
}

/* Whether `x.__name__` is only shown to someone, or handed on to a wrapper. */
static bool is_only_shown(const NlPyNode *name)
{
    const NlPyNode *assignment = nl_py_enclosing(name, NL_PY_ASSIGNMENT);
    const NlPyNode *parent = nl_py_parent(name);

    return (name->flags & NL_PY_STORED) || nl_py_enclosing(name, NL_PY_RAISE) ||
           nl_py_among(nl_py_last_name(nl_py_first(assignment)), "__name__ __qualname__ __doc__") ||
           parent->kind == NL_PY_FIELD || parent->kind == NL_PY_BINARY ||
           nl_py_is(nl_py_parent(parent), NL_PY_BINARY) ||
           nl_py_calls(parent, "format print warn* debug info error");
}

static const NlPyNode *find_name_as_key(const NlPyNode *function)
{
    NL_EACH_NODE (node, function) {
        if (node->kind == NL_PY_ATTRIBUTE && nl_py_among(node->text, "__name__ __qualname__") &&
            !is_only_shown(node))
            return node;
    }
    return NULL;
}

/* `registry[handler.__name__] = handler` */
static void pin_registered(NlPyResolver *resolver, const NlPyNode *name)
{
    const NlPyNode *named = nl_py_first(name);
    bool is_key = nl_py_keyed_by(name) || nl_py_is(nl_py_parent(name), NL_PY_PAIR);
    /* What a method does with its own class's name, other than show it, may end up anywhere. */
    if (!is_key &&
        (is_only_shown(name) || !nl_py_among(nl_py_last_name(named), "cls type __class__") ||
         nl_py_is_dunder(nl_py_defined_name(nl_py_enclosing(name, NL_PY_FUNCTION)))))
        return;

    g_autoptr(GArray) scopes = nl_py_ids_new();
    NlPyValues values = nl_py_evaluate_with_callers(resolver, named);
    const NlPyNode *loop = nl_py_headed_by(
        named->kind == NL_PY_NAME ? nl_py_first_binding(resolver, nl_py_symbol_id(named)) : NULL,
        NL_PY_FOR);
    const NlPyNode *items = nl_py_child(loop, NL_PY_ROLE_VALUE);
    if (nl_py_is(items, NL_PY_NAME))
        items = nl_py_assigned(nl_py_first_binding(resolver, nl_py_symbol_id(items)));
    if (nl_py_calls(items, "__subclasses__")) {
        values = nl_py_evaluate(resolver, nl_py_first(nl_py_first(items)));
        values.items->may_be_subclass = true;
    }
    NL_EACH_CHILD (item, nl_py_is(items, NL_PY_SEQUENCE) ? items : NULL) {
        NlPyValues listed = nl_py_evaluate(resolver, item);
        NL_EACH_VALUE (value, listed)
            nl_py_ids_add(scopes, value->kind < NL_PY_VALUE_OUTSIDE ? value->id : NL_NONE);
    }
    NL_EACH_VALUE (value, values) {
        const NlPyClass *class = nl_py_class_of_value(resolver, value);
        nl_py_ids_add(scopes, value->kind < NL_PY_VALUE_OUTSIDE ? value->id : NL_NONE);
        for (unsigned i = 0; class && value->may_be_subclass && i < class->descendants->len; i++)
            nl_py_ids_add(scopes, ((NlPyClass *)class->descendants->pdata[i])->scope);
    }
    NL_EACH_ID (scope, scopes)
        pin_data(resolver, nl_index_scope(resolver->index, scope)->owner, name,
                 "the program reads its __name__");
}

static void pin_node(NlPyResolver *resolver, const NlPyNode *node)
{
    if (node->kind == NL_PY_CALL || node->kind == NL_PY_ATTRIBUTE)
        pin_serialised(resolver, node);
    if (node->kind == NL_PY_SUBSCRIPT ||
        (node->kind == NL_PY_ATTRIBUTE && !(node->flags & (NL_PY_STORED | NL_PY_IN_IMPORT)) &&
         nl_py_among(node->text, "name _name_ __members__")))
        pin_enumerations(resolver, node);
    if (node->kind == NL_PY_ATTRIBUTE && g_str_equal(node->text, "__name__"))
        pin_registered(resolver, node);
    if (node->flags & NL_PY_ECHOED)
        pin_echoed(resolver, node);
    if (node->kind == NL_PY_ATTRIBUTE && g_str_equal(node->text, "f_locals"))
        pin_frames(resolver, node);
    /* json.dumps(value, default=vars) */
    if (nl_py_headed_by(node, NL_PY_KEYWORD) && node->kind != NL_PY_CALL &&
        g_str_equal(node[-1].text, "default") && nl_py_among(nl_py_last_name(node), "vars asdict"))
        pin_any_fields(resolver, node);
    if (node->kind != NL_PY_CALL || node[1].kind != NL_PY_NAME)
        return;
    if ((nl_py_calls(node, "locals vars") && !nl_py_argument(node, 0)) ||
        (nl_py_calls(node, "eval exec") && !nl_py_argument(node, 1) &&
         !nl_py_is_literal(nl_py_argument(node, 0)) && node->scope != NL_PY_OWN))
        pin_locals(resolver, node);
}

/* Whether a decorator may file what it decorates under its name, as commands and routes are. */
static bool may_register(NlPyResolver *resolver, const NlPyNode *decorator)
{
    const NlPyNode *callee = decorator->kind == NL_PY_CALL ? decorator + 1 : decorator;
    if (nl_py_among(nl_py_last_name(callee),
                    "setter getter deleter fixture patch object implementer provider s attrs "
                    "define frozen default validator wraps override final") ||
        g_str_equal(nl_py_last_name(nl_py_first(callee)), "mark"))
        return false;

    NlPyValues values = nl_py_evaluate(resolver, callee);
    NL_EACH_VALUE (value, values) {
        const NlPyModule *maker = nl_py_maker(resolver, value);
        if ((value->kind == NL_PY_VALUE_UNKNOWN &&
             !g_str_equal(nl_py_last_name(callee), "register")) ||
            (nl_py_is_outside_value(resolver, value) &&
             !(maker && (maker->flags & NL_PY_MODULE_STANDARD))))
            return true;
        if (value->kind == NL_PY_VALUE_FUNCTION &&
            find_name_as_key(nl_py_opener(resolver, value->id)))
            return true;
    }
    return false;
}

/* `@option("--dry-run")`, `@route("/<user_id>")` and `@given(size=...)` name a parameter. */
static const NlPyNode *find_mention(const NlPyResolver *resolver, const NlPyNode *decorator,
                                    const char *name)
{
    NL_EACH_NODE (node, decorator) {
        if (node->kind == NL_PY_KEYWORD && g_str_equal(node->text, name) &&
            nl_py_parent(node) == decorator)
            return node;
        if (node->kind != NL_PY_STRING || g_hash_table_contains(resolver->explained, node))
            continue;
        g_auto(GStrv) words = g_strsplit_set(node->text, " ,/<>{}:", -1);
        for (char **word = words; *word; word++)
            if (g_str_equal(g_strdelimit(*word + strspn(*word, "-"), "-", '_'), name))
                return node;
    }
    return NULL;
}

static void pin_decorated(NlPyResolver *resolver, NlId symbol, const NlPyNode *binding)
{
    const NlPyNode *parameter = nl_py_parameter_of(binding);
    const NlPyNode *definition = parameter ? nl_py_parent(parameter) : nl_py_definition(binding);

    NL_EACH_DECORATOR (decorator, definition) {
        const NlPyNode *mention =
            parameter ? find_mention(resolver, decorator, binding->text) : NULL;
        if (mention && !nl_py_calls(decorator, "parametrize"))
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_STRING, mention, "a decorator names it", NULL});
        if (!may_register(resolver, decorator))
            continue;
        if (!parameter)
            pin_data(resolver, symbol, decorator, "a decorator may register it under its name");
        else if (!nl_py_is_receiver(parameter))
            nl_py_pin(
                resolver, symbol,
                (NlPyObjection){NL_PIN_DATA, decorator, "a decorator may pass it by name", NULL});
    }
}

static bool learns_its_name(NlPyResolver *resolver, const NlPyNode *value)
{
    NlPyValues values = nl_py_evaluate(resolver, value);

    NL_EACH_VALUE (each, values) {
        const NlPyClass *class = nl_py_class_of_value(resolver, each);
        if (class && !class->is_outside &&
            nl_py_inherited_member(resolver->project, class,
                                   nl_py_name(resolver, "__set_name__")->text, 0))
            return true;
    }
    return false;
}

/* The fields of a model are the columns of a table, or the keys of a message. */
static void pin_declared_field(NlPyResolver *resolver, NlId symbol, const NlPyNode *binding)
{
    NlSymbol record = *nl_index_symbol(resolver->index, symbol);
    const NlPyClass *class = nl_py_class(resolver->project, record.scope);
    const NlPyNode *value = nl_py_assigned(binding);
    if (!class || binding->kind != NL_PY_NAME || !holds_value(&record))
        return;

    if (class->flags & NL_PY_CLASS_TYPED_DICT)
        pin_data(resolver, symbol, NULL, "it is the key of a TypedDict");
    else if ((class->flags & NL_PY_CLASS_ENUM) && nl_py_calls(value, "auto") &&
             nl_py_inherited_member(resolver->project, class,
                                    nl_py_name(resolver, "casefold")->text, 0))
        pin_data(resolver, symbol, NULL, "its value is made from its name");
    else if (((class->flags & NL_PY_CLASS_FRAMEWORK) && !(record.flags & NL_SYMBOL_PRIVATE)) ||
             (nl_py_is(value, NL_PY_CALL) &&
              ((class->flags & NL_PY_CLASS_OPEN) || nl_py_has_metaclass(resolver, class) ||
               learns_its_name(resolver, value))))
        pin_data(resolver, symbol, NULL, "its class may treat it as a field of a model");

    /* The constructor of an attrs class takes `_size` as `size`. */
    const NlPyName *public = nl_py_name(resolver, binding->text + strspn(binding->text, "_"));
    if ((record.flags & NL_SYMBOL_PRIVATE) &&
        nl_py_is_decorated_with(nl_py_opener(resolver, record.scope),
                                "s attrs define frozen mutable"))
        NL_EACH_POINTER (
            NlPyNode, call,
            nl_py_name_of(resolver, nl_index_scope(resolver->index, record.scope)->owner)->calls)
            if (nl_py_keyword(call, public->spelling))
                nl_py_pin(resolver, symbol,
                          (NlPyObjection){NL_PIN_STRING, call,
                                          "its constructor takes it without the underscore", NULL});
}

/* A model's base keeps a register of its subclasses, so that `relation("User")` finds one. */
static void pin_registered_class(NlPyResolver *resolver, NlId symbol, const NlPyNode *string)
{
    const NlPyClass *class =
        nl_py_class(resolver->project, nl_index_symbol(resolver->index, symbol)->body);
    NlText hook = nl_py_name(resolver, "__init_subclass__")->text;

    if (class && ((class->flags & (NL_PY_CLASS_FRAMEWORK | NL_PY_CLASS_OPEN)) ||
                  nl_py_has_metaclass(resolver, class) ||
                  nl_py_inherited_member(resolver->project, class, hook, 1)))
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){NL_PIN_STRING, string,
                                  "a string spells it, and its base may find classes by name",
                                  NULL});
}

/* A descriptor that learns its name often keeps its value under that name with an underscore. */
static void pin_backing_field(NlPyResolver *resolver, NlId symbol, const NlPyName *name)
{
    const NlPyClass *class =
        nl_py_class(resolver->project, nl_index_symbol(resolver->index, symbol)->scope);
    if (!class || *name->spelling != '_')
        return;

    NlId shown = nl_py_inherited_member(resolver->project, class,
                                        nl_index_find_text(resolver->index, name->spelling + 1), 0);
    const NlPyNode *descriptor = nl_py_assigned(nl_py_first_binding(resolver, shown));
    if (nl_py_is(descriptor, NL_PY_CALL) && learns_its_name(resolver, descriptor))
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){NL_PIN_BUILT, descriptor,
                                  "a descriptor may build its name from its own", NULL});
}

/* `parse_args(namespace=settings)` sets the options on an object of ours. */
static void pin_option(NlPyResolver *resolver, NlId symbol, const NlPyName *name)
{
    static const char *const parsers[] = {"parse_args", "parse_known_args"};

    for (size_t i = 0; i < G_N_ELEMENTS(parsers); i++)
        NL_EACH_POINTER (NlPyNode, call, nl_py_name(resolver, parsers[i])->calls)
            if (nl_py_keyword(call, "namespace") || nl_py_argument(call, 1))
                nl_py_pin(resolver, symbol,
                          (NlPyObjection){NL_PIN_STRING, name->option,
                                          "a command-line option may set it", NULL});
}

static void pin_symbol(NlPyResolver *resolver, NlId symbol, const NlPyName *name)
{
    const NlPyNode *first = nl_py_first_binding(resolver, symbol);

    NL_EACH_BINDING (binding, first) {
        pin_decorated(resolver, symbol, binding);
        pin_declared_field(resolver, symbol, binding);
    }
    pin_backing_field(resolver, symbol, name);
    if (name->option && nl_py_home_kind(resolver, symbol) == NL_SCOPE_CLASS)
        pin_option(resolver, symbol, name);
    if (name->key)
        pin_registered_class(resolver, symbol, name->key);
    if (name->loose && nl_py_is_decorated_with(nl_py_definition(first), "fixture"))
        nl_py_pin(
            resolver, symbol,
            (NlPyObjection){NL_PIN_STRING, name->loose, "a string may name this fixture", NULL});
    if (name->loose && resolver->dynamic_import &&
        nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_MODULE)
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){NL_PIN_STRING, name->loose,
                                  "a string spells it, and the project imports modules by name",
                                  NULL});
}

void nl_py_pin_data(NlPyResolver *resolver)
{
    NL_EACH_PROJECT_NODE (node, resolver)
        pin_node(resolver, node);
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
            if (nl_py_is_own(resolver, symbol))
                pin_symbol(resolver, symbol, name);
        }
    }
}
