/* Goes forward through expressions, variables, arguments and results, for a limited number of
 * steps. */
#include "lang/python/uses/derived.h"

#include "lang/python/spelling.h"
#include "lang/python/uses/lookups.h"

#define PARTS "parameters args kwonlyargs name"
#define KEEPERS "items keys values copy"
#define RECASERS "lower upper title capitalize casefold"
#define CUTTERS \
    "replace removeprefix removesuffix strip lstrip rstrip split rsplit partition rpartition"

enum {
    MAX_STEPS = 200,
    /* Beside the changes: the text came in as an argument, so only that call gets the result. */
    IS_ARGUMENT = 1 << 7,
};

typedef struct {
    NlPyResolver *resolver;
    const NlPyNode *source;
    GPtrArray *found;
} Walk;

static void visit(const Walk *walk, const NlPyNode *node, unsigned changes);

/* A variable is read in its scope, and an attribute anywhere in its file. */
static void visit_readings(const Walk *walk, const NlPyNode *binding, NlPyKind kind,
                           unsigned changes)
{
    NlId scope = nl_index_symbol(walk->resolver->index, nl_py_symbol_id(binding))->scope;
    const NlPyNode *home =
        kind == NL_PY_NAME ? nl_py_opener(walk->resolver, scope) : binding - binding->index;

    NL_EACH_NODE (node, home) {
        if (node->kind == kind && !(node->flags & (NL_PY_BINDS | NL_PY_STORED)) &&
            (kind == NL_PY_NAME ? node->symbol == binding->symbol
                                : g_str_equal(node->text, binding->text)))
            visit(walk, node, changes);
    }
}

/* Of several targets, the first takes the key of a pair, except in `enumerate`. */
static void visit_target(const Walk *walk, const NlPyNode *target, const NlPyNode *value,
                         unsigned changes)
{
    if (target->kind == NL_PY_SEQUENCE && target->size > 1)
        target = nl_py_calls(value, "enumerate") ? nl_py_next(target + 1) : target + 1;
    if (nl_py_is(target, NL_PY_NAME) || nl_py_is(target, NL_PY_ATTRIBUTE))
        visit_readings(walk, target, target->kind, changes);
}

static void visit_callers(const Walk *walk, const NlPyNode *function, unsigned changes)
{
    const NlPyNode *name = nl_py_child(function, NL_PY_ROLE_NAME);
    if (!name || (changes & IS_ARGUMENT) || nl_is_among(name->text, "get __*"))
        return;

    if (nl_py_is_decorated_with(function, "property cached_property"))
        visit_readings(walk, name, NL_PY_ATTRIBUTE, changes);
    NL_EACH_POINTER (NlPyNode, call, nl_py_name(walk->resolver, name->text)->calls)
        visit(walk, call, changes);
}

static void visit_parameters(const Walk *walk, const NlPyNode *call, const NlPyNode *argument,
                             unsigned changes)
{
    NlPyValues callees = nl_py_evaluate(walk->resolver, call + 1);

    NL_EACH_VALUE (callee, callees) {
        NL_EACH_CHILD (parameter, callee->kind == NL_PY_VALUE_FUNCTION
                                      ? nl_py_opener(walk->resolver, callee->id)
                                      : NULL) {
            const NlPyNode *name = nl_py_parameter_name(parameter);
            if (parameter->role == NL_PY_ROLE_PARAMETER && name &&
                nl_py_argument_for(walk->resolver, call, name) == argument)
                visit_readings(walk, name, NL_PY_NAME, changes | IS_ARGUMENT);
        }
    }
}

/* A function of the project shows whether it respells its argument, and another's name may tell. */
bool nl_py_recases(NlPyResolver *resolver, const NlPyNode *call)
{
    static const char *const signs[] = {"case", "Case", "snake", "camel", "underscore", NULL};
    NlPyValues callees = nl_py_evaluate(resolver, call + 1);

    NL_EACH_NODE (node, callees.items->kind == NL_PY_VALUE_FUNCTION
                            ? nl_py_opener(resolver, callees.items->id)
                            : NULL) {
        if (nl_py_calls(node, RECASERS))
            return true;
    }
    return nl_py_calls(call, RECASERS) || nl_text_has_any(nl_py_last_name(call), signs);
}

static void visit_call(const Walk *walk, const NlPyNode *call, const NlPyNode *argument,
                       unsigned changes)
{
    visit_parameters(walk, call, argument, changes);
    if (nl_py_calls(call, NL_PY_SPELLED_ARGUMENTS " zip iter next dict"))
        visit(walk, call, changes);
    else if (nl_py_calls(call, "sub findall split"))
        visit(walk, call, changes | NL_PY_TEXT_CUT);
    else if (nl_py_recases(walk->resolver, call))
        visit(walk, call, changes | NL_PY_TEXT_RECASED);
}

static void visit_member(const Walk *walk, const NlPyNode *member, unsigned changes)
{
    const NlPyNode *call = nl_py_headed_by(member, NL_PY_CALL);

    if (nl_is_among(member->text, PARTS))
        visit(walk, member, changes);
    else if (nl_py_calls(call, KEEPERS))
        visit(walk, call, changes);
    else if (nl_py_calls(call, RECASERS))
        visit(walk, call, changes | NL_PY_TEXT_RECASED);
    else if (nl_py_calls(call, CUTTERS))
        visit(walk, call, changes | NL_PY_TEXT_CUT);
}

static void visit_user(const Walk *walk, const NlPyNode *node, unsigned changes)
{
    const NlPyNode *parent = nl_py_parent(node);

    switch (parent->kind) {
    case NL_PY_ATTRIBUTE:
        visit_member(walk, parent, changes);
        break;
    case NL_PY_SUBSCRIPT:
        visit(walk, parent,
              changes | (nl_py_is(nl_py_next(node), NL_PY_SLICE) ? NL_PY_TEXT_CUT : 0));
        break;
    case NL_PY_KEYWORD:
        if (nl_py_parent(parent)->kind == NL_PY_CALL)
            visit_call(walk, nl_py_parent(parent), node, changes);
        break;
    case NL_PY_CALL:
        if (node->role == NL_PY_ROLE_ARGUMENT)
            visit_call(walk, parent, node, changes);
        break;
    case NL_PY_ASSIGNMENT:
    case NL_PY_WALRUS:
    case NL_PY_FOR:
        if (node->role == NL_PY_ROLE_VALUE)
            visit_target(walk, parent + 1, node, changes);
        break;
    case NL_PY_RETURN:
        visit_callers(walk, nl_py_enclosing(node, NL_PY_FUNCTION), changes);
        break;
    case NL_PY_FIELD:
    case NL_PY_STRING:
    case NL_PY_BINARY:
    case NL_PY_EITHER:
    case NL_PY_CONDITIONAL:
    case NL_PY_SEQUENCE:
    case NL_PY_SPLAT:
    case NL_PY_COMPREHENSION:
        visit(walk, parent, changes);
        break;
    default:
        break;
    }
}

static void visit(const Walk *walk, const NlPyNode *node, unsigned changes)
{
    NlPyDerived derived = {walk->source, node, changes & ~IS_ARGUMENT};
    NlPyLookup lookup;

    if (walk->found->len == MAX_STEPS)
        return;
    NL_EACH_POINTER (NlPyDerived, known, walk->found) {
        if (known->node == node && known->changes == derived.changes)
            return;
    }
    g_ptr_array_add(walk->found, g_memdup2(&derived, sizeof derived));
    if (!nl_py_keyed_by(node) && !nl_py_is_looked_up(node, &lookup))
        visit_user(walk, node, changes);
}

GPtrArray *nl_py_find_derived(NlPyResolver *resolver, const NlPyNode *source)
{
    Walk walk = {resolver, source, g_ptr_array_new_with_free_func(g_free)};

    visit(&walk, source, 0);
    return walk.found;
}

const GPtrArray *nl_py_name_texts(NlPyResolver *resolver)
{
    if (resolver->name_texts)
        return resolver->name_texts;

    resolver->name_texts = g_ptr_array_new_with_free_func(g_free);
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (node->kind == NL_PY_ATTRIBUTE && nl_is_among(node->text, "__name__ __qualname__"))
            g_ptr_array_extend_and_steal(resolver->name_texts, nl_py_find_derived(resolver, node));
    }
    return resolver->name_texts;
}
