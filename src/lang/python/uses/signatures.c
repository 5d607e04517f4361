/* Whoever reads a function's signature may pick each argument by its parameter's name:
 *
 *     handler(*[getattr(services, name) for name in signature(handler).parameters]) */
#include "lang/python/spelling.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/derived.h"
#include "lang/python/uses/flow.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/trace.h"

#include <string.h>

#define LOOKED_UP "its name is looked up by code that reads its function's signature"

/* The function whose parameters' names the node yields; else NULL. */
static const NlPyNode *inspected_function(const NlPyNode *node)
{
    if (nl_py_calls(node, "signature getfullargspec getargspec"))
        return nl_py_argument(node, 0);
    return node->kind == NL_PY_ATTRIBUTE && g_str_equal(node->text, "co_varnames")
               ? nl_py_first(node + 1)
               : NULL;
}

/* Lists those that are to be renamed. A class stands for its constructor. */
static void list_parameters(NlPyResolver *resolver, const NlPyNode *function, GArray *parameters)
{
    g_auto(NlPyFlow) flow = nl_py_flow_to(resolver, function, NL_PY_FLOW_ITSELF);

    NL_EACH_ARRIVAL (value, flow) {
        NlId constructor =
            value->kind == NL_PY_VALUE_CLASS
                ? nl_py_class_member(resolver, nl_py_class_of_value(resolver, value), "__init__")
                : NL_NONE;
        NL_EACH_MEMBER (member, resolver->index,
                        value->kind == NL_PY_VALUE_FUNCTION
                            ? value->id
                            : nl_index_symbol(resolver->index, constructor)->body) {
            if (nl_index_symbol(resolver->index, member)->kind == NL_KIND_PARAMETER &&
                nl_py_name_of(resolver, member)->new_names)
                nl_ids_add(parameters, member);
        }
    }
}

/* A parameter moves with the attribute that it picks, if their names are just the same. */
static void follow_to_attribute(NlPyResolver *resolver, NlId parameter, const NlPyDerived *text,
                                NlPyLookup lookup)
{
    NlPyValues owners = nl_py_lookup_receivers(resolver, text->node, lookup);
    NlPyName *name = nl_py_name_of(resolver, parameter);
    g_auto(NlPyMeaning) picked = nl_py_find_attribute(resolver, &owners, name, text->node);
    g_auto(NlPySpellings) spellings = nl_py_spell(nl_py_module_of(text->node)->unit, text->node);
    bool is_respelled = spellings.globs->len || (text->changes & NL_PY_TEXT_RECASED);

    if (is_respelled || !picked.symbols->len)
        nl_py_pin(resolver, parameter,
                  (NlPyObjection){is_respelled ? NL_PIN_BUILT : NL_PIN_DATA, text->node, LOOKED_UP,
                                  NULL});
    NL_EACH_ID (attribute, picked.symbols) {
        if (!is_respelled)
            nl_index_add_link(resolver->index, NL_LINK_SAME, parameter, attribute);
    }
}

/* The table may file a function or a class under that same name. */
static void pin_key(NlPyResolver *resolver, NlId parameter, const NlPyNode *key)
{
    const NlPyName *name = nl_py_name_of(resolver, parameter);
    NlPyObjection objection = {NL_PIN_DATA, key, LOOKED_UP, NULL};

    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        NlKind kind = nl_index_symbol(resolver->index, symbol)->kind;
        if (nl_py_is_own(resolver, symbol) && (kind == NL_KIND_FUNCTION || kind == NL_KIND_TYPE)) {
            objection.reason = NL_PIN_BUILT;
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_BUILT, key, "a parameter of the same name may pick it",
                                      NULL});
        }
    }
    nl_py_pin(resolver, parameter, objection);
}

/* Whether the table's keys are the parameters' names themselves, and so change with them. */
static bool has_parameters_as_keys(NlPyResolver *resolver, const NlPyNode *table,
                                   const GPtrArray *texts)
{
    static const char tables[] = "arguments kwargs kwonlydefaults annotations __annotations__ "
                                 "__kwdefaults__ get_type_hints get_annotations getcallargs";
    const NlPyNode *value =
        table->kind == NL_PY_NAME
            ? nl_py_assigned(nl_py_first_binding(resolver, nl_py_symbol_id(table)))
            : NULL;

    NL_EACH_POINTER (NlPyDerived, text, texts) {
        if (text->node == table)
            return true;
    }
    return nl_py_kwargs_owner(resolver, table) || nl_is_among(nl_py_last_name(table), tables) ||
           nl_is_among(nl_py_last_name(value), tables);
}

static bool is_key_that_is_read(NlPyResolver *resolver, const NlPyNode *key, const GPtrArray *texts)
{
    const NlPyNode *table = nl_py_keyed_by(key);
    const NlPyNode *user = nl_py_parent(key);

    return table && user->kind != NL_PY_COMPARISON && !(user->flags & NL_PY_STORED) &&
           !has_parameters_as_keys(resolver, table, texts);
}

static void pin_parameter(NlPyResolver *resolver, NlId parameter, const GPtrArray *texts)
{
    const NlPyNode *string = nl_py_name_of(resolver, parameter)->key;
    NlPyLookup lookup;

    if (string)
        nl_py_pin(resolver, parameter,
                  (NlPyObjection){
                      NL_PIN_STRING, string,
                      "a string spells it, and the program reads its function's signature", NULL});
    if (nl_index_symbol(resolver->index, parameter)->flags &
        (NL_SYMBOL_RECEIVER | NL_SYMBOL_VARIADIC))
        return;
    NL_EACH_POINTER (NlPyDerived, text, texts) {
        if (nl_py_is_looked_up(text->node, &lookup))
            follow_to_attribute(resolver, parameter, text, lookup);
        else if (is_key_that_is_read(resolver, text->node, texts))
            pin_key(resolver, parameter, text->node);
    }
}

static bool may_be_inspected(NlPyResolver *resolver, NlId symbol)
{
    NlSymbol parameter = *nl_index_symbol(resolver->index, symbol);
    const NlPyNode *function = nl_py_opener(resolver, parameter.scope);
    const NlPyName *name = nl_py_name(resolver, nl_py_defined_name(function));

    return parameter.kind == NL_KIND_PARAMETER && function &&
           (nl_py_first_decorator(function) || name->passes->len || !name->calls->len);
}

/* `name == "context"` and `name in skipped` may be asked of any function that is passed around, or
 * that nothing calls by its name. */
static void pin_compared(NlPyResolver *resolver, const NlPyNode *text)
{
    const NlPyNode *comparison = nl_py_parent(text);
    if (!nl_py_is(comparison, NL_PY_COMPARISON))
        return;

    g_auto(NlPyFlow) others = nl_py_flow_to(
        resolver, text == comparison + 1 ? nl_py_next(text) : comparison + 1, NL_PY_FLOW_BOTH);
    NL_EACH_NODE (node, comparison)
        g_ptr_array_add(others.strings, (gpointer)node);
    NL_EACH_POINTER (NlPyNode, string, others.strings) {
        const NlPyName *name = nl_py_is_literal(string)
                                   ? nl_py_wanted_name(resolver, string->text, strlen(string->text))
                                   : NULL;
        NL_EACH_NAMESAKE (symbol, resolver->index, name ? name->text : NL_NONE) {
            if (may_be_inspected(resolver, symbol))
                nl_py_pin(
                    resolver, symbol,
                    (NlPyObjection){NL_PIN_STRING, string,
                                    "code that reads signatures looks for a parameter of that name",
                                    NULL});
        }
    }
}

void nl_py_pin_signatures(NlPyResolver *resolver)
{
    NL_EACH_PROJECT_NODE (node, resolver) {
        const NlPyNode *function = inspected_function(node);
        if (!function)
            continue;
        g_autoptr(GArray) parameters = nl_ids_new();
        g_autoptr(GPtrArray) texts = nl_py_find_derived(resolver, node);
        list_parameters(resolver, function, parameters);
        NL_EACH_ID (parameter, parameters)
            pin_parameter(resolver, parameter, texts);
        if (nl_py_evaluate(resolver, function).items->kind != NL_PY_VALUE_UNKNOWN)
            continue;
        NL_EACH_POINTER (NlPyDerived, text, texts)
            pin_compared(resolver, text->node);
    }
}
