/* Goes through callees, `**kwargs`, decorators and functions that are passed as arguments. */
#include "lang/python/uses/trace.h"

#include "lang/python/uses/attributes.h"
#include "lang/python/uses/built.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/outside.h"

/* Outside functions that call their argument with the keywords they are given. */
#define FORWARDERS                                                                          \
    "partial partialmethod submit to_thread apply assertRaises* assertWarns* raises warns " \
    "addCleanup callback deprecated_call run"

NlPyTrace nl_py_trace_new(NlPyResolver *resolver, NlPyName *name)
{
    return (NlPyTrace){resolver, name, nl_py_meaning_new(), g_hash_table_new(NULL, NULL),
                       .keys = g_ptr_array_new()};
}

void nl_py_trace_clear(NlPyTrace *trace)
{
    nl_py_meaning_clear(&trace->meaning);
    g_hash_table_unref(trace->visited);
    g_ptr_array_unref(trace->keys);
}

static bool takes_keyword(const NlPyResolver *resolver, NlId symbol)
{
    const NlSymbol *record = nl_index_symbol(resolver->index, symbol);
    if (record->kind != NL_KIND_PARAMETER || (record->flags & NL_SYMBOL_VARIADIC))
        return false;

    const NlPyNode *later = nl_py_parameter_of(nl_py_first_binding(resolver, symbol));
    while (later && later->kind != NL_PY_SLASH)
        later = nl_py_next(later);
    return !later;
}

const NlPyNode *nl_py_kwargs_owner(const NlPyResolver *resolver, const NlPyNode *node)
{
    const NlPyNode *binding =
        nl_py_is(node, NL_PY_NAME) ? nl_py_first_binding(resolver, nl_py_symbol_id(node)) : NULL;
    return nl_py_headed_by(binding, NL_PY_DOUBLE_SPLAT) ? nl_py_parent(nl_py_parameter_of(binding))
                                                        : NULL;
}

/* The `key` of `kwargs[key]`, `kwargs.get(key)` or `key in kwargs`. */
static const NlPyNode *key_of(const NlPyNode *kwargs)
{
    const NlPyNode *parent = nl_py_parent(kwargs);
    const NlPyNode *key = parent->kind == NL_PY_SUBSCRIPT ? nl_py_next(kwargs)
                          : parent->kind == NL_PY_COMPARISON
                              ? parent + 1
                              : nl_py_argument(nl_py_parent(parent), 0);
    return key && nl_py_keyed_by(key) == kwargs ? key : NULL;
}

bool nl_py_is_only_inspected(const NlPyNode *kwargs)
{
    const NlPyNode *parent = nl_py_parent(kwargs);

    return nl_py_is_literal(key_of(kwargs)) || parent->kind == NL_PY_NOT ||
           (parent->kind == NL_PY_OTHER && parent + 1 == kwargs) || nl_py_calls(parent, "len") ||
           nl_py_enclosing(kwargs, NL_PY_RAISE);
}

void nl_py_trace_kwargs(NlPyTrace *trace, const NlPyNode *function)
{
    NL_EACH_NODE (node, function) {
        if (node->kind != NL_PY_NAME || nl_py_kwargs_owner(trace->resolver, node) != function ||
            (node->flags & NL_PY_BINDS))
            continue;
        const NlPyNode *splat = nl_py_headed_by(node, NL_PY_DOUBLE_SPLAT);
        if (nl_py_is(nl_py_parent(splat), NL_PY_CALL))
            nl_py_trace_call(trace, nl_py_parent(splat));
        else if (!nl_py_is_only_inspected(node))
            trace->is_kept = trace->is_stored = true;

        const NlPyNode *key = key_of(node);
        if (key && !nl_py_is_literal(key))
            trace->free_key = key;
        else if (key && g_str_equal(key->text, trace->name->spelling))
            g_ptr_array_add(trace->keys, (gpointer)key);
    }
}

/* A decorator may put a function of its own, with parameters of its own, in front. That one may
 * look up another function, and call that instead. */
static void trace_decorators(NlPyTrace *trace, const NlPyNode *function)
{
    NL_EACH_DECORATOR (decorator, function) {
        NlPyValues values = nl_py_evaluate(
            trace->resolver, decorator->kind == NL_PY_CALL ? decorator + 1 : decorator);
        NL_EACH_VALUE (value, values) {
            const NlPyNode *maker = nl_py_opener(trace->resolver, value->id);
            NL_EACH_NODE (node, value->kind == NL_PY_VALUE_FUNCTION ? maker : NULL) {
                if (node->kind == NL_PY_NAME && node->scope != maker->inner &&
                    g_str_equal(node->text, trace->name->spelling) && nl_py_parameter_of(node))
                    nl_ids_add(trace->meaning.symbols, nl_py_symbol_id(node));
                trace->is_open |=
                    nl_py_calls(node, "getattr") && !nl_py_is_literal(nl_py_argument(node, 1));
            }
        }
    }
}

/* Returns whether the function has a parameter of that name. */
static bool trace_function(NlPyTrace *trace, NlId scope)
{
    NlPyResolver *resolver = trace->resolver;
    const NlPyNode *function = nl_py_opener(resolver, scope);
    NlId parameter = nl_index_find_member(resolver->index, scope, trace->name->text);
    bool is_named = takes_keyword(resolver, parameter);

    if (is_named)
        nl_ids_add(trace->meaning.symbols, parameter);
    if (!function) {
        trace->is_kept |= !is_named;
    } else if (g_hash_table_add(trace->visited, (gpointer)function)) {
        trace_decorators(trace, function);
        if (!is_named)
            nl_py_trace_kwargs(trace, function);
    }
    return is_named;
}

bool nl_py_trace_method(NlPyTrace *trace, const NlPyValue *receiver, const char *method,
                        const NlPyNode *call)
{
    g_auto(NlPyMeaning) methods = nl_py_meaning_new();
    bool is_named = false;

    nl_py_find_members(trace->resolver, receiver, nl_py_name(trace->resolver, method), call,
                       &methods);
    NL_EACH_ID (symbol, methods.symbols) {
        NlPyValues values = nl_py_evaluate_symbol(trace->resolver, symbol);
        NL_EACH_VALUE (value, values) {
            if (value->kind == NL_PY_VALUE_FUNCTION)
                is_named |= trace_function(trace, value->id);
        }
    }
    return is_named;
}

/* Without a parameter of that name, a dataclass and its kin take the keyword as a field. */
static void trace_class(NlPyTrace *trace, const NlPyValue *value, const NlPyNode *call)
{
    NlPyResolver *resolver = trace->resolver;
    const NlPyClass *class = nl_py_class_of_value(resolver, value);
    unsigned known = trace->meaning.symbols->len;
    unsigned known_keys = trace->keys->len;
    bool is_named = nl_py_trace_method(trace, value, "__init__", call);

    is_named |= nl_py_trace_method(trace, value, "__new__", call);
    if (is_named || trace->meaning.symbols->len > known || trace->keys->len > known_keys)
        return;

    g_auto(NlPyMeaning) fields = nl_py_meaning_new();
    nl_py_find_members(resolver, value, trace->name, call, &fields);
    NL_EACH_ID (field, fields.symbols) {
        if (nl_py_is_own(resolver, field) &&
            nl_index_symbol(resolver->index, field)->kind != NL_KIND_METHOD)
            nl_ids_add(trace->meaning.symbols, field);
    }
    trace->is_open |= (class->flags & NL_PY_CLASS_OPEN) != 0;
    trace->is_kept |= trace->meaning.symbols->len == known;
}

static void trace_value(NlPyTrace *trace, const NlPyValue *callee, const NlPyNode *call)
{
    if (callee->kind == NL_PY_VALUE_FUNCTION)
        trace_function(trace, callee->id);
    else if (callee->kind == NL_PY_VALUE_CLASS)
        trace_class(trace, callee, call);
    else if (nl_py_is_outside_value(trace->resolver, callee))
        trace->is_kept = true;
    else if (callee->kind == NL_PY_VALUE_INSTANCE)
        nl_py_trace_method(trace, callee, "__call__", call);
    else
        trace->is_open = true;
}

static void trace_values(NlPyTrace *trace, NlPyValues callees, const NlPyNode *call)
{
    trace->is_open |= !callees.count;
    NL_EACH_VALUE (callee, callees)
        trace_value(trace, callee, call);
}

/* A method of an unknown receiver is still one of the methods with its name. */
static void trace_callee(NlPyTrace *trace, const NlPyNode *callee, const NlPyNode *call)
{
    NlPyResolver *resolver = trace->resolver;
    if (callee->kind != NL_PY_ATTRIBUTE || g_str_equal(callee->text, "__class__")) {
        trace_values(trace, nl_py_evaluate(resolver, callee), call);
        return;
    }

    NlPyValues receivers = nl_py_evaluate(resolver, nl_py_first(callee));
    g_auto(NlPyMeaning) methods =
        nl_py_find_attribute(resolver, &receivers, nl_py_name(resolver, callee->text), callee);
    NL_EACH_ID (method, methods.symbols)
        trace_values(trace, nl_py_evaluate_symbol(resolver, method), call);
    trace->is_kept |= methods.is_outside;
    if (!methods.is_guessed)
        return;

    trace->meaning.is_guessed = true;
    const char *owner = nl_py_outside_user(resolver, callee->text, NL_PY_OUTSIDE_DEFINES);
    if (owner && (nl_py_outside_user(resolver, trace->name->spelling, NL_PY_OUTSIDE_TAKES) ||
                  nl_py_may_take_natively(resolver, callee->text, trace->name->spelling)))
        trace->outside_taker = owner;
    trace->is_kept |= owner != NULL;
    /* Where none of the methods takes it, the one that is meant is made at run time. */
    trace->is_open |= methods.symbols->len
                          ? !trace->is_kept && !trace->keys->len && !trace->meaning.symbols->len
                          : !owner;
}

/* `call(connection.backup, pages=2)`, where `call` hands its keywords to an unknown callee. */
static void note_outside_method(NlPyTrace *trace, const NlPyNode *argument)
{
    if (!nl_py_is(argument, NL_PY_ATTRIBUTE) || !trace->is_open || trace->outside_taker)
        return;

    g_auto(NlPyMeaning) methods = nl_py_meaning_of(trace->resolver, argument);
    if ((methods.is_guessed || !nl_py_is_own(trace->resolver, nl_py_first_meant(&methods))) &&
        nl_py_may_take_natively(trace->resolver, argument->text, trace->name->spelling))
        trace->outside_taker =
            nl_py_outside_user(trace->resolver, argument->text, NL_PY_OUTSIDE_DEFINES);
}

/* `partial(load, depth=2)`: the keyword goes on to a function that is among the arguments. */
static void trace_arguments(NlPyTrace *trace, const NlPyNode *call)
{
    note_outside_method(trace, nl_py_argument(call, 0));
    for (unsigned i = 0; i < 3 && nl_py_argument(call, i); i++) {
        const NlPyNode *argument = nl_py_argument(call, i);
        if (argument->kind != NL_PY_NAME && argument->kind != NL_PY_ATTRIBUTE)
            continue;
        NlPyValues values = nl_py_evaluate(trace->resolver, argument);
        bool is_forwarded = nl_py_calls(call, FORWARDERS);
        if (!is_forwarded && !nl_py_has_value(&values, NL_PY_VALUE_FUNCTION))
            continue;

        g_auto(NlPyTrace) inner = nl_py_trace_new(trace->resolver, trace->name);
        g_hash_table_unref(inner.visited);
        inner.visited = g_hash_table_ref(trace->visited);
        trace_callee(&inner, argument, call);
        NL_EACH_ID (symbol, inner.meaning.symbols) {
            if (nl_index_symbol(trace->resolver->index, symbol)->kind == NL_KIND_PARAMETER ||
                is_forwarded)
                nl_ids_add(trace->meaning.symbols, symbol);
        }
        trace->meaning.is_guessed |= inner.meaning.is_guessed;
        if (is_forwarded && inner.meaning.symbols->len) {
            trace->is_kept = inner.is_kept;
            return;
        }
        trace->is_open |= is_forwarded && inner.is_open &&
                          i + 1 == 1U + nl_py_calls(call, "assert* raises warns");
    }
}

void nl_py_trace_call(NlPyTrace *trace, const NlPyNode *call)
{
    if (!g_hash_table_add(trace->visited, (gpointer)call))
        return;

    bool was_kept = trace->is_kept;
    trace->is_kept = false;
    trace_callee(trace, call + 1, call);
    /* A mock compares these keywords with those of the calls that it stood in for. */
    trace->is_recorded |= nl_py_calls(call, "assert_called* assert_any_call assert_awaited*") ||
                          (nl_py_calls(call, "call") && trace->is_kept);
    trace->is_open |= trace->is_recorded;
    if (trace->is_kept || trace->is_open)
        trace_arguments(trace, call);
    trace->is_kept |= was_kept;
}

static bool is_class_passed_around(NlPyResolver *resolver, NlId scope)
{
    const NlPyClass *class = nl_py_class(resolver->project, scope);
    if (!class)
        return true;

    NL_EACH_CLASS (descendant, class->descendants) {
        const NlPyNode *node = nl_py_opener(resolver, descendant->scope);
        const NlPyName *name =
            nl_py_name_of(resolver, nl_index_scope(resolver->index, descendant->scope)->owner);
        if (name->passes->len || !name->calls->len ||
            (nl_py_first_decorator(node) &&
             !nl_py_is_decorated_with(node, "dataclass implementer s define")))
            return true;
    }
    return nl_py_name(resolver, "__class__")->calls->len ||
           nl_py_name(resolver, "type")->calls->len;
}

static bool may_be_called_unseen(NlPyResolver *resolver, NlId symbol)
{
    const NlIndex *index = resolver->index;
    NlSymbol record = *nl_index_symbol(index, symbol);
    NlScope home = *nl_index_scope(index, record.scope);

    if (home.kind == NL_SCOPE_CLASS) {
        const NlPyNode *class = nl_py_opener(resolver, record.scope);
        bool is_record =
            class->kind == NL_PY_CALL ||
            nl_py_is_decorated_with(class, "dataclass s attrs define frozen mutable") ||
            nl_py_class(resolver->project, record.scope)->flags &
                (NL_PY_CLASS_TUPLE | NL_PY_CLASS_TYPED_DICT);
        return is_record && record.kind == NL_KIND_FIELD &&
               is_class_passed_around(resolver, record.scope);
    }
    if (!takes_keyword(resolver, symbol))
        return false;
    if (nl_index_symbol(index, home.owner)->flags & NL_SYMBOL_CONSTRUCTOR)
        return is_class_passed_around(resolver, home.parent);
    const NlPyName *function = nl_py_name_of(resolver, home.owner);
    return !home.owner || function->passes->len || function->loose ||
           g_str_equal(function->spelling, "__call__") ||
           (nl_index_symbol(index, home.owner)->flags & NL_SYMBOL_DECORATED) ||
           (!function->calls->len && !g_str_has_prefix(function->spelling, "test")) ||
           nl_py_may_be_built(resolver, function->spelling);
}

void nl_py_trace_unknown_callees(NlPyTrace *trace)
{
    NlPyResolver *resolver = trace->resolver;
    if (!trace->is_open)
        return;

    trace->meaning.is_guessed = true;
    NL_EACH_NAMESAKE (symbol, resolver->index, trace->name->text) {
        if (nl_py_is_own(resolver, symbol) &&
            ((trace->is_recorded && takes_keyword(resolver, symbol)) ||
             may_be_called_unseen(resolver, symbol)))
            nl_ids_add(trace->meaning.symbols, symbol);
    }
    if (trace->meaning.symbols->len && trace->name->new_names && !trace->outside_taker)
        trace->outside_taker =
            nl_py_outside_user(resolver, trace->name->spelling, NL_PY_OUTSIDE_TAKES);
}
