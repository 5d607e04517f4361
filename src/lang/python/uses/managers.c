/* Pins the methods that a multiprocessing manager and its proxies call by name. */
#include "lang/python/uses/matches.h"
#include "lang/python/uses/passes.h"

static bool is_manager(NlPyResolver *resolver, const NlPyNode *expression)
{
    NlPyValues values = nl_py_evaluate(resolver, expression);
    const NlPyClass *class = nl_py_class_of_value(resolver, values.items);

    return class && nl_py_class_member(resolver, class, "get_server");
}

/* `register(typeid, callable, proxytype, exposed, method_to_typeid)` */
static bool is_registered(NlPyResolver *resolver, const NlPyNode *argument)
{
    const NlPyNode *call = nl_py_parent(argument);

    return (nl_py_call_taking(argument, 0) || nl_py_call_taking(argument, 3) ||
            nl_py_call_taking(argument, 4)) &&
           is_manager(resolver, nl_py_first(call + 1));
}

static bool names_methods(NlPyResolver *resolver, const NlPyNode *node)
{
    const NlPyNode *parent = nl_py_parent(node);

    if (nl_py_is(parent, NL_PY_KEYWORD))
        return nl_is_among(parent->text, "exposed method_to_typeid") &&
               nl_py_calls(nl_py_parent(parent), "register MakeProxyType");
    if (nl_py_is(parent, NL_PY_ASSIGNMENT))
        return node->role == NL_PY_ROLE_VALUE &&
               nl_is_among(nl_py_last_name(parent + 1), "_exposed_ _method_to_typeid_");
    if (node->role != NL_PY_ROLE_ARGUMENT)
        return false;
    if (nl_py_calls(parent, "register"))
        return is_registered(resolver, node);
    return (nl_py_calls(parent, "_callmethod") && nl_py_call_taking(node, 0)) ||
           (nl_py_calls(parent, "MakeProxyType") && nl_py_call_taking(node, 1));
}

void nl_py_pin_exposed(NlPyResolver *resolver)
{
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (names_methods(resolver, node))
            nl_py_pin_lookup(resolver, nl_py_unknown(), node);
    }
}
