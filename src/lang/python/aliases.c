/* Finds the calls of `Bag` after `from types import SimpleNamespace as Bag`, and after
 * `Bag = types.SimpleNamespace`. */
#include "lang/python/aliases.h"

static const NlPyNode *binding_of(const NlPyUnit *unit, const NlPyNode *name)
{
    return nl_py_is(name, NL_PY_NAME) ? nl_py_unit_binding(unit, name->symbol) : NULL;
}

/* The imported name or attribute that the binding gives another name; else NULL. */
static const NlPyNode *find_origin(const NlPyUnit *unit, const NlPyNode *binding)
{
    if (nl_py_is(nl_py_parent(binding), NL_PY_IMPORT_AS))
        return nl_py_first(nl_py_parent(binding));

    const NlPyNode *value = nl_py_assigned(binding);
    const NlPyNode *source = binding_of(unit, nl_py_leftmost(value));
    return source && (source->flags & NL_PY_IN_IMPORT) && !binding->next_binding ? value : NULL;
}

void nl_py_trace_aliases(NlPyUnit *unit)
{
    NL_EACH_NODE (call, nl_py_node(unit->tree, 0)) {
        const NlPyNode *binding = call->kind == NL_PY_CALL ? binding_of(unit, call + 1) : NULL;
        const NlPyNode *origin = binding ? find_origin(unit, binding) : NULL;
        if (origin)
            nl_py_node(unit->tree, call->index)->origin = origin->index;
    }
}
