/* Pins the fields of a class that is mapped to a table by hand, as they are the table's columns:
 *
 *     registry.map_imperatively(User, users) */
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/flow.h"
#include "lang/python/uses/passes.h"

static void pin_fields(NlPyResolver *resolver, const NlPyClass *class, const NlPyNode *call)
{
    NL_EACH_CLASS (ancestor, class->ancestors) {
        NL_EACH_MEMBER (member, resolver->index, ancestor->is_outside ? NL_NONE : ancestor->scope) {
            NlSymbol symbol = *nl_index_symbol(resolver->index, member);
            if (symbol.kind == NL_KIND_FIELD &&
                (!(symbol.flags & NL_SYMBOL_PRIVATE) || nl_py_name_of(resolver, member)->key))
                nl_py_pin_data(resolver, member, call, "its class is mapped to a table");
        }
    }
}

/* The class also gets the columns that it does not declare, whose uses are taken for guesses. */
static void pin_undeclared(NlPyResolver *resolver)
{
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        if (name->is_guessed && name->column)
            nl_py_pin_all(resolver, nl_py_any_attributes(resolver, name),
                          (NlPyObjection){NL_PIN_STRING, name->column,
                                          "a use may mean a column of a mapped class", NULL});
    }
}

/* Returns whether the call maps a class of the project. */
static bool pin_mapping(NlPyResolver *resolver, const NlPyNode *call)
{
    NlPyValues callees = nl_py_evaluate(resolver, call + 1);
    if (!nl_py_calls(call, "map_imperatively") && !nl_py_is_outside_value(resolver, callees.items))
        return false;

    g_auto(NlPyFlow) flow =
        nl_py_flow_to(resolver, nl_py_given(call, 0, "class_"), NL_PY_FLOW_ITSELF);
    bool is_mapping = false;
    NL_EACH_ARRIVAL (value, flow) {
        if (value->kind != NL_PY_VALUE_CLASS)
            continue;
        pin_fields(resolver, nl_py_class_of_value(resolver, value), call);
        is_mapping = true;
    }
    return is_mapping;
}

void nl_py_pin_mapped(NlPyResolver *resolver)
{
    bool has_mappings = false;

    NL_EACH_PROJECT_NODE (node, resolver) {
        if (nl_py_calls(node, "map_imperatively mapper Mapper"))
            has_mappings |= pin_mapping(resolver, node);
    }
    if (has_mappings)
        pin_undeclared(resolver);
}
