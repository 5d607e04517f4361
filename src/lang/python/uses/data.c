/* Pins the names that code reads as data: fields, and what a listing or an f-string shows. */
#include "lang/python/uses/flow.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/passes.h"

#include <string.h>

static void pin_fields(NlPyResolver *resolver, const NlPyValue *object, const NlPyNode *cause,
                       GArray *done);

static bool is_record_class(const NlPyNode *class)
{
    return nl_py_is_decorated_with(class, "dataclass s attrs define frozen");
}

/* `asdict` goes on into the dataclasses that the fields hold, whatever their annotations say. */
static void pin_nested_fields(NlPyResolver *resolver, NlId field, const NlPyNode *cause,
                              GArray *done)
{
    g_auto(NlPyFlow) flow = nl_py_flow_to_symbol(resolver, field, NL_PY_FLOW_BOTH);

    NL_EACH_ARRIVAL (held, flow) {
        if (is_record_class(nl_py_opener(resolver, held->id)))
            pin_fields(resolver, held, cause, done);
    }
}

static void pin_fields(NlPyResolver *resolver, const NlPyValue *object, const NlPyNode *cause,
                       GArray *done)
{
    NlPyClass *class = nl_py_class_of_value(resolver, object);
    if (!class || class->is_outside || !nl_ids_add(done, class->scope))
        return;

    NL_EACH_CLASS (relative, object->may_be_subclass ? nl_py_relatives(class) : class->ancestors) {
        NL_EACH_MEMBER (member, resolver->index, relative->scope) {
            if (!nl_py_holds_value(nl_index_symbol(resolver->index, member)))
                continue;
            nl_py_pin_data(resolver, member, cause, "its object is turned into a dictionary");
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
           nl_is_among(function, "default to_json to_dict as_dict serialize serialise encode");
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
                        : nl_py_calls(cause, "asdict fields") ? is_record_class(node)
                                                              : true;
            if (fits)
                nl_py_pin_data(resolver, symbol, cause,
                               "its object may be turned into a dictionary");
        }
    }
}

/* The `x` of `x._fields`, `x.__slots__` and their kin, unless they only serve a special method. */
static const NlPyNode *listed_object(const NlPyNode *node)
{
    const NlPyNode *assignment = nl_py_enclosing(node, NL_PY_ASSIGNMENT);
    const char *function = nl_py_defined_name(nl_py_enclosing(node, NL_PY_FUNCTION));
    const NlPyNode *object = nl_py_calls(node, "get_type_hints get_annotations")
                                 ? nl_py_argument(node, 0)
                                 : nl_py_first(node);

    if (!nl_is_among(nl_py_last_name(node),
                     "_fields __slots__ __match_args__ __annotations__ "
                     "__dataclass_fields__ get_type_hints get_annotations") ||
        nl_py_headed_by(node, NL_PY_CALL) || (node->flags & NL_PY_STORED))
        return NULL;
    return nl_py_is_dunder(function) || nl_py_is_dunder(nl_py_last_name(nl_py_first(assignment))) ||
                   nl_py_calls(nl_py_parent(node), "len")
               ? NULL
               : object;
}

static void pin_serialised(NlPyResolver *resolver, const NlPyNode *node)
{
    const NlPyNode *object = nl_py_namespace_owner(node);
    bool is_record = !object;

    if (nl_py_calls(node, "asdict fields"))
        object = nl_py_argument(node, 0);
    else if (nl_py_calls(node, "_asdict"))
        object = nl_py_first(node + 1);
    else if (!object)
        object = listed_object(node);
    bool is_listed = is_record && !nl_py_calls(node, "asdict fields _asdict");
    if (!object || ((!is_record || is_listed) && hides_keys(node)))
        return;

    NlPyValues objects = nl_py_evaluate(resolver, object);
    g_auto(NlPyFlow) flow = nl_py_flow_to(resolver, object, NL_PY_FLOW_ITSELF);
    g_autoptr(GArray) done = nl_ids_new();
    NL_EACH_VALUE (value, objects)
        pin_fields(resolver, value, node, done);
    NL_EACH_ARRIVAL (value, flow)
        pin_fields(resolver, value, node, done);
    if (nl_py_has_value(&objects, NL_PY_VALUE_UNKNOWN) && !is_listed &&
        (is_record || is_written_out(node)))
        pin_any_fields(resolver, node);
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

/* `for name in dir(Settings):` with `name.upper()`, or with `os.environ[name]`. */
static bool looks_items_up(const NlPyNode *loop)
{
    NL_EACH_NODE (node, loop) {
        const NlPyNode *key = nl_py_calls(node, "upper lower") ? nl_py_first(node + 1) : node;
        const NlPyNode *table = node->index ? nl_py_keyed_by(node) : NULL;
        if (nl_py_is(key, NL_PY_NAME) && key->symbol == loop[1].symbol &&
            (key != node || g_str_equal(nl_py_last_name(table), "environ")))
            return true;
    }
    return false;
}

static void pin_listed_members(NlPyResolver *resolver, const NlPyNode *listing,
                               const NlPyValue *value)
{
    bool makes_keys =
        nl_py_is(nl_py_first(nl_py_enclosing(listing, NL_PY_COMPREHENSION)), NL_PY_PAIR) ||
        looks_items_up(nl_py_enclosing(listing, NL_PY_FOR));

    NL_EACH_MEMBER (member, resolver->index,
                    value->kind == NL_PY_VALUE_FUNCTION ? NL_NONE : value->id) {
        const NlSymbol *symbol = nl_index_symbol(resolver->index, member);
        bool is_setting =
            !symbol->body && symbol->kind != NL_KIND_IMPORT && !(symbol->flags & NL_SYMBOL_PRIVATE);
        if ((makes_keys && is_setting) ||
            (value->kind != NL_PY_VALUE_MODULE && nl_py_name_of(resolver, member)->key))
            nl_py_pin_data(resolver, member, listing, "the attributes of its object are listed");
    }
}

/* `dir(thing)` makes names data where they become keys, or where a string spells one. */
static void pin_listed(NlPyResolver *resolver, const NlPyNode *listing, const NlPyNode *object)
{
    g_auto(NlPyFlow) flow = nl_py_flow_to(resolver, object, NL_PY_FLOW_ITSELF);

    NL_EACH_ARRIVAL (value, flow)
        pin_listed_members(resolver, listing, value);
}

static void pin_node(NlPyResolver *resolver, const NlPyNode *node)
{
    if (nl_py_calls(node, "dir getmembers"))
        pin_listed(resolver, node, nl_py_argument(node, 0));
    else if (nl_py_namespace_owner(node) && nl_py_enclosing(node, NL_PY_COMPREHENSION))
        pin_listed(resolver, node, nl_py_namespace_owner(node));
    else if (node->kind == NL_PY_ATTRIBUTE && g_str_equal(node->text, "__annotations__") &&
             nl_py_enclosing(node, NL_PY_FOR))
        pin_listed(resolver, node, nl_py_first(node));
    else if (nl_py_calls(node, "globals") && nl_py_enclosing(node, NL_PY_FOR))
        pin_listed_members(
            resolver, node,
            &(NlPyValue){.kind = NL_PY_VALUE_MODULE, .id = nl_py_module_of(node)->scope});
    if (node->kind == NL_PY_CALL || node->kind == NL_PY_ATTRIBUTE)
        pin_serialised(resolver, node);
    /* json.dumps(value, default=vars) */
    if (nl_py_headed_by(node, NL_PY_KEYWORD) && node->kind != NL_PY_CALL &&
        g_str_equal(node[-1].text, "default") && nl_is_among(nl_py_last_name(node), "vars asdict"))
        pin_any_fields(resolver, node);
}

/* No listing makes data of a module's function or class that no string spells. */
static bool is_listable(NlPyResolver *resolver, NlId symbol)
{
    NlSymbol record = *nl_index_symbol(resolver->index, symbol);

    return nl_py_name_of(resolver, symbol)->key ||
           !(record.kind == NL_KIND_FUNCTION || record.kind == NL_KIND_IMPORT ||
             (record.kind == NL_KIND_TYPE && record.body &&
              nl_py_home_kind(resolver, symbol) == NL_SCOPE_MODULE));
}

void nl_py_pin_what_is_read(NlPyResolver *resolver)
{
    bool may_be_listed = nl_py_renames_any(resolver, is_listable);

    NL_EACH_PROJECT_NODE (node, resolver) {
        if (node->flags & NL_PY_ECHOED)
            pin_echoed(resolver, node);
        if (may_be_listed)
            pin_node(resolver, node);
    }
}
