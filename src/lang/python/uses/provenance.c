/* This never narrows which of the project's attributes a use may mean. It only shows that it does
 * not mean outside code's, as in:
 *
 *     def show(row): return row.index          # lists have an `index` too
 *     for row in [Row(1), Row(2)]: show(row) */
#include "lang/python/uses/provenance.h"

#include "lang/python/scopes.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/reach.h"

/* Which objects of an expression are asked about. */
typedef enum {
    ITSELF,
    ITERATED,
    INDEXED,
} Part;

typedef struct {
    NlPyResolver *resolver;
    GHashTable *visited; /* symbols and functions, each with a part */
    unsigned steps_left;
    bool has_seen_one;
} Tracer;

static bool is_ours(Tracer *tracer, const NlPyNode *node, Part part);

static bool is_first_visit(const Tracer *tracer, const NlPyNode *node, Part part)
{
    return g_hash_table_add(tracer->visited, (char *)node + part);
}

static bool are_own_objects(Tracer *tracer, NlPyValues values)
{
    NL_EACH_VALUE (value, values) {
        const NlPyClass *class = nl_py_class_of_value(tracer->resolver, value);
        if (!class || class->is_outside)
            return false;
        tracer->has_seen_one = true;
    }
    return true;
}

static bool is_declared_ours(Tracer *tracer, const NlPyNode *annotation, Part part)
{
    const NlPyNode *item =
        part == ITSELF ? NULL : nl_py_item_annotation(annotation, part == INDEXED);
    return item && are_own_objects(tracer, nl_py_evaluate_annotation(tracer->resolver, item));
}

static bool are_arguments_ours(Tracer *tracer, const NlPyNode *name, Part part)
{
    NlPyResolver *resolver = tracer->resolver;
    const NlPyNode *parameter = nl_py_parameter_of(name);
    const NlPyNode *function = nl_py_parent(parameter);
    const NlPyNode *class = nl_py_class_of(function);
    bool is_constructor = class && g_str_equal(nl_py_defined_name(function), "__init__");
    NlPyName *callee = nl_py_name(resolver, nl_py_defined_name(is_constructor ? class : function));
    NlSymbol symbol = *nl_index_symbol(resolver->index, nl_py_symbol_id(name));
    const NlPyNode *fallback = nl_py_child(parameter, NL_PY_ROLE_VALUE);

    if (function->kind == NL_PY_LAMBDA) {
        /* sorted(rows, key=lambda row: ...) */
        const NlPyNode *call = nl_py_parent(nl_py_headed_by(function, NL_PY_KEYWORD));
        return part == ITSELF && nl_py_calls(call, "sorted min max sort") &&
               is_ours(tracer,
                       nl_py_calls(call, "sort") ? nl_py_first(call + 1) : nl_py_argument(call, 0),
                       ITERATED);
    }
    if (callee->passes->len || !callee->calls->len || (symbol.flags & NL_SYMBOL_VARIADIC) ||
        nl_py_first_decorator(function) || (fallback && !is_ours(tracer, fallback, part)) ||
        (is_constructor &&
         nl_py_class(resolver->project, nl_py_scope_id(class, class->inner))->descendants->len >
             1) ||
        nl_py_is_spelled_elsewhere(resolver, callee))
        return false;
    NL_EACH_POINTER (NlPyNode, call, callee->calls) {
        const NlPyNode *given = nl_py_argument_for(resolver, call, name);
        if (given ? !is_ours(tracer, given, part) : !fallback)
            return false;
    }
    return true;
}

static bool is_binding_ours(Tracer *tracer, const NlPyNode *binding, Part part)
{
    const NlPyNode *parent = nl_py_parent(binding);
    const NlPyNode *loop =
        nl_py_headed_by(nl_py_is(parent, NL_PY_SEQUENCE) ? parent : binding, NL_PY_FOR);
    const NlPyNode *items = nl_py_child(loop, NL_PY_ROLE_VALUE);

    if (is_declared_ours(tracer, nl_py_child(parent, NL_PY_ROLE_ANNOTATION), part))
        return true;
    if (nl_py_parameter_of(binding))
        return are_arguments_ours(tracer, binding, part);
    if (!loop)
        return is_ours(tracer, nl_py_assigned(binding), part);
    if (part != ITSELF || loop == parent)
        return part == ITSELF && is_ours(tracer, items, ITERATED);
    /* for key, value in table.items(), and for number, value in enumerate(values) */
    if (nl_py_next(parent + 1) != binding)
        return false;
    return nl_py_calls(items, "items") ? is_ours(tracer, nl_py_first(items + 1), INDEXED)
                                       : nl_py_calls(items, "enumerate") &&
                                             is_ours(tracer, nl_py_argument(items, 0), ITERATED);
}

/* Whether a mention of a container adds only objects of ours to it. */
static bool is_addition_ours(Tracer *tracer, const NlPyNode *container, Part part)
{
    const NlPyNode *slot = nl_py_headed_by(container, NL_PY_SUBSCRIPT);
    const NlPyNode *call = nl_py_headed_by(nl_py_headed_by(container, NL_PY_ATTRIBUTE), NL_PY_CALL);

    if (slot && nl_py_assigned(slot))
        return part == INDEXED && is_ours(tracer, nl_py_assigned(slot), ITSELF);
    if (nl_py_calls(call, "append appendleft add"))
        return is_ours(tracer, nl_py_argument(call, 0), ITSELF);
    if (nl_py_calls(call, "insert"))
        return is_ours(tracer, nl_py_argument(call, 1), ITSELF);
    if (nl_py_calls(call, "extend update"))
        return is_ours(tracer, nl_py_argument(call, 0), part);
    return !nl_py_calls(call, "setdefault put*");
}

static bool is_symbol_ours(Tracer *tracer, NlId symbol, Part part)
{
    NlPyResolver *resolver = tracer->resolver;
    const NlPyNode *first = nl_py_first_binding(resolver, symbol);
    if (!first || !is_first_visit(tracer, first, part))
        return first;

    bool is_local = nl_py_home_kind(resolver, symbol) >= NL_SCOPE_FUNCTION;
    if (!is_local && nl_py_is_spelled_elsewhere(resolver, nl_py_name_of(resolver, symbol)))
        return false;
    NL_EACH_BINDING (binding, first) {
        if (!is_binding_ours(tracer, binding, part))
            return false;
    }
    NL_EACH_POINTER (NlPyNode, store, nl_py_name_of(resolver, symbol)->stores) {
        if (!is_local && !is_binding_ours(tracer, store, part))
            return false;
    }
    NL_EACH_POINTER (NlPyNode, mention, nl_py_name_of(resolver, symbol)->containers) {
        bool is_same =
            is_local ? mention->kind == NL_PY_NAME && nl_py_symbol_id(mention) == symbol
                     : mention->kind == NL_PY_ATTRIBUTE ||
                           nl_py_home_kind(resolver, nl_py_symbol_id(mention)) < NL_SCOPE_FUNCTION;
        if (part != ITSELF && is_same && !is_addition_ours(tracer, mention, part))
            return false;
    }
    return true;
}

static bool is_attribute_ours(Tracer *tracer, const NlPyNode *attribute, Part part)
{
    g_auto(NlPyMeaning) meaning = nl_py_meaning_of(tracer->resolver, attribute);

    if (meaning.is_outside || !meaning.symbols->len ||
        (meaning.is_guessed && !is_ours(tracer, attribute + 1, ITSELF)))
        return false;
    NL_EACH_ID (symbol, meaning.symbols) {
        if (!is_symbol_ours(tracer, symbol, part))
            return false;
    }
    return true;
}

static bool are_results_ours(Tracer *tracer, const NlPyNode *function, Part part)
{
    if (!nl_py_is(function, NL_PY_FUNCTION) || nl_py_first_decorator(function))
        return false;
    if (!is_first_visit(tracer, function, part) ||
        is_declared_ours(tracer, nl_py_child(function, NL_PY_ROLE_ANNOTATION), part))
        return true;
    NL_EACH_NODE (node, function) {
        if (node->scope != function->inner || !nl_py_first(node))
            continue;
        if (node->kind == NL_PY_RETURN && !is_ours(tracer, node + 1, part))
            return false;
        if (node->kind == NL_PY_YIELD && (part != ITERATED || !is_ours(tracer, node + 1, ITSELF)))
            return false;
    }
    return true;
}

static bool is_call_ours(Tracer *tracer, const NlPyNode *call, Part part)
{
    const NlPyNode *first = nl_py_argument(call, 0);
    const NlPyNode *receiver = nl_py_is(call + 1, NL_PY_ATTRIBUTE) ? call + 2 : NULL;
    NlPyValues callees = nl_py_evaluate(tracer->resolver, call + 1);

    if (callees.count == 1 && callees.items->kind == NL_PY_VALUE_FUNCTION)
        return are_results_ours(tracer, nl_py_opener(tracer->resolver, callees.items->id), part);
    if (part != ITSELF && !receiver &&
        nl_py_calls(call, "list set tuple sorted reversed iter deque dict"))
        return !first ? call->size == 2
                      : !nl_py_calls(call, "dict") && is_ours(tracer, first, ITERATED);
    if (part != ITSELF)
        return receiver && nl_py_calls(call, "values") && is_ours(tracer, receiver, INDEXED);
    if (nl_py_argument(call, 1))
        return false;
    return receiver ? nl_py_calls(call, "get pop popleft") && is_ours(tracer, receiver, INDEXED)
                    : nl_py_calls(call, "next min max") && is_ours(tracer, first, ITERATED);
}

static bool are_items_ours(Tracer *tracer, const NlPyNode *collection, Part part)
{
    NL_EACH_CHILD (item, collection) {
        const NlPyNode *object = item;
        if (item->kind == NL_PY_PAIR)
            object = part == INDEXED ? nl_py_next(item + 1) : item + 1;
        if (!is_ours(tracer, object, ITSELF))
            return false;
        if (collection->kind == NL_PY_COMPREHENSION)
            break;
    }
    return true;
}

static bool is_ours(Tracer *tracer, const NlPyNode *node, Part part)
{
    if (!node || !tracer->steps_left)
        return false;
    tracer->steps_left--;
    if (node->kind == NL_PY_NONE ||
        (part == ITSELF && are_own_objects(tracer, nl_py_evaluate(tracer->resolver, node))))
        return true;

    switch (node->kind) {
    case NL_PY_NAME:
        return is_symbol_ours(tracer, nl_py_symbol_id(node), part);
    case NL_PY_ATTRIBUTE:
        return is_attribute_ours(tracer, node, part);
    case NL_PY_CALL:
        return is_call_ours(tracer, node, part);
    case NL_PY_SUBSCRIPT:
        return part == ITSELF && is_ours(tracer, node + 1, INDEXED);
    case NL_PY_SEQUENCE:
    case NL_PY_DICTIONARY:
    case NL_PY_COMPREHENSION:
        return part != ITSELF && are_items_ours(tracer, node, part);
    case NL_PY_EITHER:
        return is_ours(tracer, node + 1, part) && is_ours(tracer, nl_py_next(node + 1), part);
    default:
        return false;
    }
}

bool nl_py_is_made_by_project(NlPyResolver *resolver, const NlPyNode *expression)
{
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    Tracer tracer = {resolver, visited, .steps_left = 300};

    return is_ours(&tracer, expression, ITSELF) && tracer.has_seen_one;
}
