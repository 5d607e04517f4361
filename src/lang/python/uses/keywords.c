/* Gives keywords their uses. One that ends up in a dictionary is text from then on: it stays, and
 * holds back the parameters that `**` may give it to. */
#include "lang/python/uses/keywords.h"

#include "lang/python/uses/attributes.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/matches.h"
#include "lang/python/uses/trace.h"

/* Callables whose keywords name attributes. */
#define ATTRIBUTE_SETTERS                                                            \
    "replace _replace evolve SimpleNamespace Mock MagicMock NonCallable* AsyncMock " \
    "configure_mock multiple"

/* Whether two parameters have the same place in methods of one name. */
static bool correspond(const NlIndex *index, NlId one, NlId other)
{
    const NlSymbol *first = nl_index_symbol(index, one);
    const NlSymbol *second = nl_index_symbol(index, other);
    const NlSymbol *method = nl_index_symbol(index, nl_index_scope(index, first->scope)->owner);
    const NlSymbol *namesake = nl_index_symbol(index, nl_index_scope(index, second->scope)->owner);

    return first->kind == NL_KIND_PARAMETER && second->kind == NL_KIND_PARAMETER &&
           first->position == second->position && method->kind == NL_KIND_METHOD &&
           method->name == namesake->name && !((first->flags | second->flags) & NL_SYMBOL_OUTSIDE);
}

/* To the proof, a keyword means the same when an override's parameter takes its base's name. */
static void fold_overrides(const NlPyTrace *trace)
{
    GArray *symbols = trace->meaning.symbols;
    NlId first = nl_py_first_meant(&trace->meaning);

    for (unsigned i = symbols->len; i-- > 1;) {
        NlId other = g_array_index(symbols, NlId, i);
        if (correspond(trace->resolver->index, first, other)) {
            nl_index_add_link(trace->resolver->index, NL_LINK_SAME, first, other);
            g_array_remove_index(symbols, i);
        }
    }
}

static void finish_trace(NlPyTrace *trace, const NlPyNode *site)
{
    NlPyResolver *resolver = trace->resolver;
    NlPyName *name = trace->name;

    nl_py_trace_unknown_callees(trace);
    if (trace->outside_taker)
        nl_py_pin_all(resolver, trace->meaning.symbols,
                      (NlPyObjection){NL_PIN_UNRESOLVED, site,
                                      NL_PY_WHY(resolver,
                                                "a keyword goes to an unknown callee, and '%s' has "
                                                "a parameter of that name too",
                                                trace->outside_taker),
                                      NULL});
    if (trace->is_kept && !trace->meaning.symbols->len) {
        nl_py_note_text(name, site, true);
    } else if (trace->is_kept) {
        name->kept_for = name->kept_for ? name->kept_for : nl_ids_new();
        NL_EACH_ID (symbol, trace->meaning.symbols)
            nl_ids_add(name->kept_for, symbol);
    }
    if (trace->is_stored && !name->stored_keyword)
        name->stored_keyword = site;
    if (trace->free_key)
        nl_py_pin_all(resolver, trace->meaning.symbols,
                      (NlPyObjection){NL_PIN_STRING, trace->free_key,
                                      "its keyword may be looked up by a key that is computed",
                                      NULL});
    fold_overrides(trace);
    nl_py_add_uses(resolver, site, site->start, name, &trace->meaning, 0);
    NL_EACH_POINTER (NlPyNode, key, trace->keys)
        nl_py_add_uses(resolver, key, key->start, name, &trace->meaning, 0);
}

/* The receivers whose attribute the keyword names, if it does. */
static bool names_attribute(NlPyResolver *resolver, const NlPyNode *call, NlPyValues *receivers)
{
    if (call->kind == NL_PY_CLASS_PATTERN) {
        *receivers = nl_py_evaluate_annotation(resolver, call + 1);
        return true;
    }
    if (nl_py_calls(call, "update") && nl_py_namespace_owner(nl_py_first(call + 1))) {
        *receivers = nl_py_evaluate(resolver, nl_py_namespace_owner(call + 2));
        return true;
    }
    if (!nl_py_calls(call, ATTRIBUTE_SETTERS))
        return false;

    NlPyValues callees = nl_py_evaluate(resolver, call + 1);
    const NlPyModule *maker = nl_py_maker(resolver, callees.items);
    if (nl_py_calls(call, "_replace"))
        *receivers = nl_py_evaluate(resolver, nl_py_first(call + 1));
    else if (nl_py_calls(call, "multiple") && nl_py_is_literal(nl_py_argument(call, 0)))
        *receivers =
            (NlPyValues){2, {{.kind = NL_PY_VALUE_UNKNOWN}, {.kind = NL_PY_VALUE_ANY_MODULE}}};
    else if (nl_py_calls(call, "replace evolve multiple"))
        *receivers = nl_py_evaluate(resolver, nl_py_argument(call, 0));
    else
        *receivers = nl_py_unknown();
    if (nl_py_calls(call, "replace"))
        return maker && nl_is_among(maker->name, "dataclasses copy");
    return maker || callees.items->kind != NL_PY_VALUE_FUNCTION;
}

/* `type("Box", (), dict(size=1))` and `@cython.locals(size=cython.int)` */
static void pin_declared_by_keyword(NlPyResolver *resolver, const NlPyNode *keyword,
                                    const NlPyName *name)
{
    const NlPyNode *call = nl_py_parent(keyword);

    if (nl_py_calls(call, "dict") && nl_py_calls(nl_py_call_taking(call, 2), "type"))
        nl_py_pin_named(
            resolver, name, NL_SCOPE_CLASS,
            (NlPyObjection){NL_PIN_STRING, keyword, "a class is made with that key", NULL});
    if (nl_py_calls(call, "locals declare") &&
        g_str_equal(nl_py_text(nl_py_first(call + 1)), "cython")) {
        NlPyObjection objection = {NL_PIN_STRING, keyword, "Cython gives it a type by name", NULL};
        NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
            if (nl_index_symbol(resolver->index, symbol)->place.file == nl_py_module_of(call)->file)
                nl_py_pin(resolver, symbol, objection);
        }
    }
}

void nl_py_use_keyword(NlPyResolver *resolver, const NlPyNode *keyword, NlPyName *name)
{
    const NlPyNode *call = nl_py_parent(keyword);
    g_auto(NlPyTrace) trace = nl_py_trace_new(resolver, name);
    NlPyValues receivers = {0};

    if (names_attribute(resolver, call, &receivers) &&
        !nl_is_among(name->spelling, "spec spec_set return_value side_effect wraps autospec")) {
        nl_py_use_attribute(resolver, &receivers, keyword->text, keyword, keyword->start, 0);
        if (nl_py_calls(call, "multiple") && g_str_equal(nl_py_last_name(keyword + 1), "DEFAULT"))
            nl_py_pin_attribute(resolver, &receivers, name, keyword,
                                (NlPyObjection){NL_PIN_STRING, keyword,
                                                "its mock is handed over under its name", NULL});
        return;
    }
    pin_declared_by_keyword(resolver, keyword, name);
    if (call->kind == NL_PY_CALL)
        nl_py_trace_call(&trace, call);
    else if (call->kind == NL_PY_CLASS && !g_str_equal(name->spelling, "metaclass"))
        trace.is_open = !nl_py_trace_method(
            &trace,
            &(NlPyValue){.kind = NL_PY_VALUE_SUPER, .id = nl_py_scope_id(call, call->inner)},
            "__init_subclass__", call);
    finish_trace(&trace, keyword);
}

bool nl_py_use_keyword_key(NlPyResolver *resolver, const NlPyNode *string, NlPyName *name)
{
    const NlPyNode *function = nl_py_kwargs_owner(resolver, nl_py_keyed_by(string));
    if (!function)
        return false;

    g_auto(NlPyTrace) trace = nl_py_trace_new(resolver, name);
    nl_py_trace_kwargs(&trace, function);
    finish_trace(&trace, string);
    return true;
}
