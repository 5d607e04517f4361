/* Pins the members of enums that are looked up or stored by name. */
#include "lang/python/uses/flow.h"
#include "lang/python/uses/passes.h"

static void pin_members(NlPyResolver *resolver, const NlPyValue *value, const NlPyNode *cause)
{
    const NlPyClass *class = nl_py_class_of_value(resolver, value);
    if (!class || !(class->flags & NL_PY_CLASS_ENUM))
        return;

    NL_EACH_CLASS (descendant, class->descendants) {
        NL_EACH_MEMBER (member, resolver->index, descendant->scope) {
            if (nl_py_holds_value(nl_index_symbol(resolver->index, member)))
                nl_py_pin_data(resolver, member, cause,
                               "its enum's members are looked up or stored by name");
        }
    }
}

/* The expression is an enum, or one of its members. */
static void pin_evaluated(NlPyResolver *resolver, const NlPyNode *expression, const NlPyNode *cause)
{
    NlPyValues values = nl_py_evaluate_with_callers(resolver, expression);

    NL_EACH_VALUE (value, values)
        pin_members(resolver, value, cause);
}

/* `Colour.RED` evaluates to the member's value, so its enum is looked for as well. */
static void pin_member(NlPyResolver *resolver, const NlPyNode *member, const NlPyNode *cause)
{
    pin_evaluated(resolver, member, cause);
    if (member->kind == NL_PY_ATTRIBUTE && !g_str_equal(member->text, "value"))
        pin_evaluated(resolver, member + 1, cause);
}

/* `x.name` on an unknown object may be any enum that gets there, or that its file mentions. */
static void pin_name_read(NlPyResolver *resolver, const NlPyNode *node, GHashTable *searched_files)
{
    NlPyValues objects = nl_py_evaluate(resolver, node + 1);

    pin_member(resolver, node + 1, node);
    if (!nl_py_has_value(&objects, NL_PY_VALUE_UNKNOWN))
        return;

    g_auto(NlPyFlow) flow = nl_py_flow_to(resolver, node + 1, NL_PY_FLOW_ITSELF);
    NL_EACH_ARRIVAL (value, flow)
        pin_members(resolver, value, node);
    if (!g_hash_table_add(searched_files, nl_py_module_of(node)))
        return;
    NL_EACH_NODE (other, node - node->index) {
        if (other->kind == NL_PY_NAME && !(other->flags & NL_PY_IN_IMPORT) &&
            nl_py_name(resolver, other->text)->is_enumeration)
            pin_evaluated(resolver, other, node);
    }
}

/* `auto()` asks this hook, which is given the member's name. That of a plain `Enum` only counts. */
static bool makes_values_from_names(const NlPyResolver *resolver, const NlPyNode *statement)
{
    NlId hook =
        nl_py_class_member(resolver, nl_py_class_at(resolver, statement), "_generate_next_value_");
    NlId maker =
        nl_index_scope(resolver->index, nl_index_symbol(resolver->index, hook)->scope)->owner;
    bool asks = false;

    NL_EACH_NODE (node, statement)
        asks |= nl_py_calls(node, "auto");
    return asks && hook &&
           (nl_py_is_own(resolver, hook) ||
            g_str_equal(nl_index_name(resolver->index, maker), "StrEnum"));
}

static bool is_in_enumeration(NlPyResolver *resolver, NlId symbol)
{
    const NlPyClass *class =
        nl_py_class(resolver->project, nl_index_symbol(resolver->index, symbol)->scope);
    return class && !class->is_outside && (class->flags & NL_PY_CLASS_ENUM);
}

void nl_py_pin_enumerations(NlPyResolver *resolver)
{
    if (!nl_py_renames_any(resolver, is_in_enumeration))
        return;

    g_autoptr(GHashTable) searched_files = g_hash_table_new(NULL, NULL);
    NL_EACH_PROJECT_NODE (node, resolver) {
        bool is_read =
            node->kind == NL_PY_ATTRIBUTE && !(node->flags & (NL_PY_STORED | NL_PY_IN_IMPORT));
        if (is_read && nl_is_among(node->text, "name _name_"))
            pin_name_read(resolver, node, searched_files);
        else if (is_read ? g_str_equal(node->text, "__members__") : node->kind == NL_PY_SUBSCRIPT)
            pin_evaluated(resolver, nl_py_first(node), node);
        else if (nl_py_calls_builtin(node, "str") && nl_py_argument(node, 0))
            pin_member(resolver, nl_py_argument(node, 0), node); /* "Colour.RED" */
        else if (node->kind == NL_PY_CLASS && makes_values_from_names(resolver, node))
            pin_members(
                resolver,
                &(NlPyValue){.kind = NL_PY_VALUE_CLASS, .id = nl_py_scope_id(node, node->inner)},
                node + 1);
    }
}
