/* Pins the parameters and fields that `f(**table)` may fill by name. */
#include "lang/python/spelling.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/trace.h"

static bool takes_any_keyword(const NlPyResolver *resolver, NlId parameter)
{
    NL_EACH_CHILD (other,
                   nl_py_opener(resolver, nl_index_symbol(resolver->index, parameter)->scope)) {
        if (other->role == NL_PY_ROLE_PARAMETER &&
            nl_py_headed_by(nl_py_parameter_name(other), NL_PY_DOUBLE_SPLAT))
            return true;
    }
    return false;
}

static void pin_filled(NlPyResolver *resolver, const NlPyNode *call, NlPyName *name,
                       NlPyObjection objection)
{
    g_auto(NlPyTrace) trace = nl_py_trace_new(resolver, name);

    if (call)
        nl_py_trace_call(&trace, call);
    trace.is_open = objection.reason != NL_PIN_DATA && (!call || trace.is_open);
    nl_py_trace_unknown_callees(&trace);
    NL_EACH_ID (symbol, trace.meaning.symbols) {
        const NlSymbol *record = nl_index_symbol(resolver->index, symbol);
        const NlPyNode *given =
            record->kind == NL_KIND_PARAMETER && !(record->flags & NL_SYMBOL_KEYWORD_ONLY)
                ? nl_py_argument(call, record->position)
                : NULL;
        if (objection.new_name
                ? !takes_any_keyword(resolver, symbol)
                : (given && given->kind != NL_PY_SPLAT) || nl_py_keyword(call, name->spelling))
            continue;
        /* A stored keyword that moves with this parameter still fits it. */
        if (objection.cause == name->stored_keyword && !name->loose && name->kept_for &&
            nl_ids_have(name->kept_for, symbol))
            continue;
        nl_py_pin(resolver, symbol, objection);
        if (objection.reason == NL_PIN_DATA && name->word)
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_STRING, name->word,
                                      "a dictionary's keys fill it by name, and a string spells it",
                                      NULL});
    }
}

/* Adds the old names of the parameters and fields of a known callee. */
static void list_fillable(NlPyResolver *resolver, const NlPyValue *callee, GPtrArray *names)
{
    const NlPyClass *class = nl_py_class_of_value(resolver, callee);
    g_autoptr(GArray) scopes = nl_ids_new();

    if (callee->kind == NL_PY_VALUE_FUNCTION)
        nl_ids_add(scopes, callee->id);
    for (unsigned i = 0; class && i < class->ancestors->len; i++) {
        NlPyClass *ancestor = class->ancestors->pdata[i];
        NlId constructor =
            nl_py_own_member(resolver->project, ancestor, nl_py_name(resolver, "__init__")->text);
        nl_ids_add(scopes, ancestor->scope);
        nl_ids_add(scopes, nl_index_symbol(resolver->index, constructor)->body);
    }
    NL_EACH_ID (scope, scopes) {
        NL_EACH_MEMBER (member, resolver->index, scope) {
            if (nl_py_name_of(resolver, member)->new_names)
                g_ptr_array_add(names, nl_py_name_of(resolver, member));
        }
    }
}

/* The `x` of `vars(x)`, `asdict(x)` or `x._asdict()`, or of a copy of one; else NULL. */
static const NlPyNode *spread_object(const NlPyNode *copy)
{
    const NlPyNode *table = nl_py_original_table(copy);

    if (nl_py_calls(table, "asdict"))
        return nl_py_argument(table, 0);
    return nl_py_calls(table, "_asdict") ? nl_py_first(table + 1) : nl_py_namespace_owner(table);
}

/* In `f(**locals())` and `f(**vars(box))`, a parameter keeps the name of what fills it. */
static void tie_to_source(NlPyResolver *resolver, const NlPyNode *splat, NlPyName *name)
{
    const NlPyNode *object = spread_object(splat + 1);
    NlPyValues objects = nl_py_evaluate(resolver, object);
    g_auto(NlPyMeaning) sources =
        object ? nl_py_find_attribute(resolver, &objects, name, splat) : nl_py_meaning_new();
    g_auto(NlPyTrace) trace = nl_py_trace_new(resolver, name);

    if (!object && nl_py_calls(splat + 1, "vars locals"))
        nl_ids_add(
            sources.symbols,
            nl_index_find_member(resolver->index, nl_py_scope_id(splat, splat->scope), name->text));
    nl_py_trace_call(&trace, nl_py_parent(splat));
    NL_EACH_ID (source, sources.symbols) {
        NL_EACH_ID (filled, trace.meaning.symbols)
            nl_index_add_link(resolver->index, NL_LINK_SAME, source, filled);
    }
}

static void pin_data_splat(NlPyResolver *resolver, const NlPyNode *splat)
{
    g_auto(NlPySpellings) spellings = nl_py_spell(nl_py_module_of(splat)->unit, nl_py_first(splat));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const NlPyNode *call = nl_py_parent(splat);

    if (!(spellings.origins & NL_PY_FROM_INPUT) && !nl_py_calls(splat + 1, "vars locals") &&
        !spread_object(splat + 1))
        return;
    NlPyValues callees = nl_py_evaluate(resolver, call + 1);
    NL_EACH_VALUE (callee, callees)
        list_fillable(resolver, callee, names);
    NL_EACH_POINTER (NlPyName, name, names) {
        pin_filled(
            resolver, call, name,
            (NlPyObjection){NL_PIN_DATA, splat, "a dictionary's keys fill it by name", NULL});
        tie_to_source(resolver, splat, name);
    }
}

/* Lists the calls that spread a dictionary, with NULL for any that outside code makes for us. */
static void find_splats(NlPyResolver *resolver, GPtrArray *calls)
{
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (!nl_py_is(nl_py_parent(node), NL_PY_CALL))
            continue;
        if (node->kind == NL_PY_KEYWORD && nl_is_among(node->text, "kwargs kwds") &&
            !g_ptr_array_find(calls, NULL, NULL))
            g_ptr_array_add(calls, NULL);
        if (node->kind != NL_PY_DOUBLE_SPLAT)
            continue;

        const NlPyNode *function = nl_py_kwargs_owner(resolver, nl_py_first(node));
        bool is_changed = false;
        NL_EACH_NODE (other, function) {
            is_changed |= other->kind == NL_PY_NAME && other->symbol == node[1].symbol &&
                          !nl_py_headed_by(other, NL_PY_DOUBLE_SPLAT) &&
                          !nl_py_is_only_inspected(other);
        }
        if (!function || is_changed)
            g_ptr_array_add(calls, (gpointer)nl_py_parent(node));
        if (!function)
            pin_data_splat(resolver, node);
    }
}

static bool is_fillable(NlPyResolver *resolver, NlId symbol)
{
    NlKind kind = nl_index_symbol(resolver->index, symbol)->kind;
    return nl_py_is_own(resolver, symbol) && (kind == NL_KIND_PARAMETER || kind == NL_KIND_FIELD);
}

static void pin_spread(NlPyResolver *resolver, const GPtrArray *calls, NlPyName *name,
                       NlPyObjection objection)
{
    if (!objection.cause || !nl_py_names_any(resolver, name, is_fillable))
        return;
    for (unsigned i = 0; i < calls->len; i++)
        pin_filled(resolver, calls->pdata[i], name, objection);
}

void nl_py_pin_splats(NlPyResolver *resolver)
{
    g_autoptr(GPtrArray) calls = g_ptr_array_new();

    if (nl_py_renames_any(resolver, is_fillable))
        find_splats(resolver, calls);
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        NlPyObjection objection = {NL_PIN_STRING, name->loose ? name->loose : name->stored_keyword,
                                   "a dictionary with that key may be passed to it with **", NULL};
        pin_spread(resolver, calls, name, objection);
        NL_EACH_POINTER (char, new_name, name->new_names)
            pin_spread(resolver, calls, name,
                       (NlPyObjection){NL_PIN_TAKEN, nl_py_name(resolver, new_name)->loose,
                                       "a dictionary's key could then fill it through **",
                                       new_name});
        objection.cause = name->key;
        objection.why = "it is passed as a keyword that is also read as a dictionary's key";
        if (name->key && name->kept_for)
            nl_py_pin_all(resolver, name->kept_for, objection);
    }
}
