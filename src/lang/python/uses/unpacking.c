/* What each target of `a, b = ...` and `for a, b in ...` gets. */
#include "lang/python/uses/values.h"

/* NULL where a `*` makes positions uncertain. */
static const NlPyNode *item_at(const NlPyNode *sequence, unsigned position)
{
    NL_EACH_CHILD (item, nl_py_is(sequence, NL_PY_SEQUENCE) ? sequence : NULL) {
        if (item->kind == NL_PY_SPLAT)
            break;
        if (position-- == 0)
            return item;
    }
    return NULL;
}

static NlPyValues evaluate_returned_part(NlPyResolver *resolver, const NlPyNode *function,
                                         unsigned position)
{
    NlPyValues values = {0};
    if (!nl_py_is(function, NL_PY_FUNCTION) || nl_py_is_wrapped(function))
        return nl_py_unknown();

    NL_EACH_NODE (node, function) {
        if (node->scope != function->inner)
            continue;
        if (node->kind == NL_PY_YIELD)
            return nl_py_unknown();
        if (node->kind == NL_PY_RETURN)
            nl_py_add_values(&values,
                             nl_py_evaluate(resolver, item_at(nl_py_first(node), position)));
    }
    return values.count ? values : nl_py_unknown();
}

static NlPyValues evaluate_part(NlPyResolver *resolver, const NlPyNode *whole, unsigned position)
{
    if (!nl_py_is(whole, NL_PY_CALL))
        return nl_py_evaluate(resolver, item_at(whole, position));

    NlPyValues callees = nl_py_evaluate(resolver, whole + 1);
    NlPyValues values = {0};
    NL_EACH_VALUE (callee, callees) {
        const NlPyNode *function =
            callee->kind == NL_PY_VALUE_FUNCTION ? nl_py_opener(resolver, callee->id) : NULL;
        nl_py_add_values(&values, evaluate_returned_part(resolver, function, position));
    }
    return values.count ? values : nl_py_unknown();
}

static NlPyValues evaluate_part_of_items(NlPyResolver *resolver, const NlPyNode *items,
                                         unsigned position)
{
    NlPyValues values = {0};

    if (nl_py_calls_builtin(items, "enumerate"))
        return position ? nl_py_evaluate_items(resolver, nl_py_argument(items, 0))
                        : nl_py_builtin_value(resolver);
    if (nl_py_calls_builtin(items, "zip") && !nl_py_is(nl_py_argument(items, 0), NL_PY_SPLAT))
        return nl_py_evaluate_items(resolver, nl_py_argument(items, position));
    if (nl_py_calls(items, "items"))
        return nl_py_evaluate_declared_items(resolver, nl_py_first(items + 1), position);
    NL_EACH_CHILD (item, nl_py_is(items, NL_PY_SEQUENCE) ? items : NULL)
        nl_py_add_values(&values, evaluate_part(resolver, item, position));
    return values.count ? values : nl_py_unknown();
}

NlPyValues nl_py_evaluate_unpacked(NlPyResolver *resolver, const NlPyNode *target)
{
    const NlPyNode *targets = nl_py_parent(target);
    const NlPyNode *loop = nl_py_headed_by(targets, NL_PY_FOR);
    unsigned position = 0;

    for (const NlPyNode *earlier = targets + 1; earlier != target; earlier = nl_py_next(earlier)) {
        if (earlier->kind == NL_PY_SPLAT)
            return nl_py_unknown();
        position++;
    }
    return loop ? evaluate_part_of_items(resolver, nl_py_child(loop, NL_PY_ROLE_VALUE), position)
                : evaluate_part(resolver, nl_py_assigned(targets), position);
}
