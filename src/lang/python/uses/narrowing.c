/* What the statements around a mention of a variable tell about its value there. */
#include "lang/python/uses/values.h"

enum {
    MAX_BINDINGS = 200
};

static bool holds(const NlPyNode *outer, const NlPyNode *inner)
{
    return outer <= inner && inner < outer + outer->size;
}

static bool is_statement(const NlPyNode *node)
{
    return node->role == NL_PY_ROLE_BODY || !node->parent;
}

/* The statement or clause that makes a binding. */
static const NlPyNode *binder_of(const NlPyNode *binding)
{
    while (!is_statement(binding) && binding->kind != NL_PY_EXCEPT)
        binding = nl_py_parent(binding);
    return binding;
}

/* The statement that holds `name` and only runs after `binder` has bound, or NULL. */
static const NlPyNode *find_dependent(const NlPyNode *binder, const NlPyNode *name)
{
    const NlPyNode *block = binder->kind == NL_PY_ASSIGNMENT ? nl_py_parent(binder) : binder;

    while (name && nl_py_parent(name) != block)
        name = nl_py_parent(name);
    return name && is_statement(name) ? name : NULL;
}

/* Whether nothing but the plain statements of the name's own scope gives it values. */
static bool is_bound_in_order(NlPyResolver *resolver, const NlPyNode *name, const NlPyNode *first)
{
    NlScopeKind home = nl_py_home_kind(resolver, nl_py_symbol_id(name));
    unsigned count = 0;

    NL_EACH_BINDING (binding, first) {
        if (binding->scope != name->scope || nl_py_headed_by(binding, NL_PY_WALRUS) ||
            ++count > MAX_BINDINGS)
            return false;
    }
    if (home == NL_SCOPE_MODULE)
        return name->scope == NL_PY_OWN && !nl_py_name(resolver, name->text)->stores->len;
    return home == NL_SCOPE_FUNCTION;
}

const NlPyNode *nl_py_deciding_binding(NlPyResolver *resolver, const NlPyNode *name)
{
    const NlPyNode *first =
        name->kind == NL_PY_NAME ? nl_py_first_binding(resolver, nl_py_symbol_id(name)) : NULL;
    const NlPyNode *last = NULL;
    if (!first || !first->next_binding || (name->flags & (NL_PY_BINDS | NL_PY_STORED)) ||
        !is_bound_in_order(resolver, name, first))
        return NULL;

    NL_EACH_BINDING (binding, first) {
        const NlPyNode *binder = binder_of(binding);
        bool is_pending = binder->kind == NL_PY_ASSIGNMENT && holds(binder, name);
        if (binding < name && (!last || binding > last) && !is_pending)
            last = binding;
    }
    if (!last || !(last->flags & NL_PY_STORED) ||
        (nl_py_headed_by(last, NL_PY_ASSIGNMENT) && !nl_py_assigned(last)))
        return NULL;

    const NlPyNode *dependent = find_dependent(binder_of(last), name);
    /* In a loop, a binding that stands later may run earlier. */
    NL_EACH_BINDING (binding, dependent && dependent->kind != NL_PY_ASSIGNMENT ? first : NULL) {
        if (holds(dependent, binding))
            return NULL;
    }
    return dependent ? last : NULL;
}

/* The classes that the variable belongs to if the condition has the outcome, or NULL. */
static const NlPyNode *find_tested(const NlPyNode *condition, const NlPyNode *name, bool outcome)
{
    if (nl_py_is(condition, NL_PY_NOT))
        return find_tested(nl_py_first(condition), name, !outcome);
    if (nl_py_is(condition, NL_PY_EITHER) && g_str_equal(condition->text, outcome ? "and" : "or")) {
        const NlPyNode *classes = find_tested(nl_py_next(condition + 1), name, outcome);
        return classes ? classes : find_tested(condition + 1, name, outcome);
    }

    const NlPyNode *object =
        outcome && nl_py_calls(condition, "isinstance") ? nl_py_argument(condition, 0) : NULL;
    return object && object->kind == NL_PY_NAME && object->symbol == name->symbol
               ? nl_py_argument(condition, 1)
               : NULL;
}

/* `assert isinstance(x, A)`, and `if not isinstance(x, A): return` */
static const NlPyNode *find_ensured(const NlPyNode *statement, const NlPyNode *name)
{
    if (statement->kind == NL_PY_ASSERT)
        return find_tested(nl_py_first(statement), name, true);

    const NlPyNode *body =
        statement->kind == NL_PY_OTHER ? nl_py_child(statement, NL_PY_ROLE_BODY) : NULL;
    return nl_py_is(body, NL_PY_RETURN) || nl_py_is(body, NL_PY_RAISE)
               ? find_tested(statement + 1, name, false)
               : NULL;
}

/* What must have been tested for `node` to run, once its parent does. */
static const NlPyNode *find_guard(const NlPyNode *node, const NlPyNode *name)
{
    const NlPyNode *parent = nl_py_parent(node);
    const NlPyNode *first = parent + 1;

    if (parent->kind == NL_PY_EITHER && node != first)
        return find_tested(first, name, g_str_equal(parent->text, "and"));
    if (parent->kind == NL_PY_CONDITIONAL && node != nl_py_next(first))
        return find_tested(nl_py_next(first), name, node == first);
    if (node->role != NL_PY_ROLE_BODY)
        return NULL;

    const NlPyNode *classes = parent->kind == NL_PY_OTHER ? find_tested(first, name, true) : NULL;
    for (const NlPyNode *earlier = first; !classes && earlier != node;
         earlier = nl_py_next(earlier))
        classes = find_ensured(earlier, name);
    return classes;
}

const NlPyNode *nl_py_tested_classes(const NlPyResolver *resolver, const NlPyNode *name)
{
    const NlPyNode *binding = nl_py_first_binding(resolver, nl_py_symbol_id(name));
    if (!binding || binding->next_binding || name->scope == NL_PY_OWN ||
        !g_hash_table_contains(resolver->tested, GUINT_TO_POINTER(nl_py_symbol_id(name))))
        return NULL;

    for (const NlPyNode *node = name; node->parent && node->scope == name->scope;
         node = nl_py_parent(node)) {
        const NlPyNode *classes = find_guard(node, name);
        if (classes && classes > binding)
            return classes;
    }
    return NULL;
}
