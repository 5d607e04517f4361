/* Follows a keyword from a call to each parameter or field that it may fill.
 *
 * An unknown callee may be any function that the project passes around. A keyword that ends up in
 * a dictionary is text from then on: it stays, and holds back the parameters that `**` may give
 * it to. */
#include "lang/python/uses/keywords.h"

#include "lang/python/spelling.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/outside.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/reflection.h"

#include <string.h>

/* Outside functions that call their argument with the keywords they are given. */
#define FORWARDERS                                                                          \
    "partial partialmethod submit to_thread apply assertRaises* assertWarns* raises warns " \
    "addCleanup callback deprecated_call run"
/* Callables whose keywords name attributes. */
#define ATTRIBUTE_SETTERS                                                            \
    "replace _replace evolve SimpleNamespace Mock MagicMock NonCallable* AsyncMock " \
    "configure_mock multiple"

typedef struct {
    NlPyResolver *resolver;
    NlPyName *name;
    NlPyMeaning meaning;
    GHashTable *visited;       /* functions and calls */
    bool is_open;              /* it reaches a callee that is not known */
    bool is_kept;              /* it ends up in a dictionary, or with outside code */
    GPtrArray *keys;           /* strings that take it from some `**kwargs` on its way */
    const NlPyNode *free_key;  /* a key that is no literal, and may do so */
    const char *outside_taker; /* an outside package that may take it as a parameter */
} Trace;

static void trace_call(Trace *trace, const NlPyNode *call);

static Trace start_trace(NlPyResolver *resolver, NlPyName *name)
{
    return (Trace){resolver, name, nl_py_meaning_new(), g_hash_table_new(NULL, NULL),
                   .keys = g_ptr_array_new()};
}

static void clear_trace(Trace *trace)
{
    nl_py_meaning_clear(&trace->meaning);
    g_hash_table_unref(trace->visited);
    g_ptr_array_unref(trace->keys);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trace, clear_trace)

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

/* The function whose `**kwargs` the node is, or NULL. */
static const NlPyNode *kwargs_owner(const NlPyResolver *resolver, const NlPyNode *node)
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

static bool is_only_inspected(const NlPyNode *kwargs)
{
    const NlPyNode *parent = nl_py_parent(kwargs);

    return nl_py_is_literal(key_of(kwargs)) || parent->kind == NL_PY_NOT ||
           (parent->kind == NL_PY_OTHER && parent + 1 == kwargs) || nl_py_calls(parent, "len") ||
           nl_py_enclosing(kwargs, NL_PY_RAISE);
}

static void trace_kwargs(Trace *trace, const NlPyNode *function)
{
    NL_EACH_NODE (node, function) {
        if (node->kind != NL_PY_NAME || kwargs_owner(trace->resolver, node) != function ||
            (node->flags & NL_PY_BINDS))
            continue;
        const NlPyNode *splat = nl_py_headed_by(node, NL_PY_DOUBLE_SPLAT);
        if (nl_py_is(nl_py_parent(splat), NL_PY_CALL))
            trace_call(trace, nl_py_parent(splat));
        else if (!is_only_inspected(node))
            trace->is_kept = true;

        const NlPyNode *key = key_of(node);
        if (key && !nl_py_is_literal(key))
            trace->free_key = key;
        else if (key && g_str_equal(key->text, trace->name->spelling))
            g_ptr_array_add(trace->keys, (gpointer)key);
    }
}

/* A decorator may put a function of its own, with parameters of its own, in front. */
static void trace_decorators(Trace *trace, const NlPyNode *function)
{
    NL_EACH_DECORATOR (decorator, function) {
        NlPyValues values = nl_py_evaluate(
            trace->resolver, decorator->kind == NL_PY_CALL ? decorator + 1 : decorator);
        NL_EACH_VALUE (value, values) {
            const NlPyNode *maker = nl_py_opener(trace->resolver, value->id);
            NL_EACH_NODE (node, value->kind == NL_PY_VALUE_FUNCTION ? maker : NULL) {
                if (node->kind == NL_PY_NAME && node->scope != maker->inner &&
                    g_str_equal(node->text, trace->name->spelling) && nl_py_parameter_of(node))
                    nl_py_ids_add(trace->meaning.symbols, nl_py_symbol_id(node));
            }
        }
    }
}

/* Returns whether the function has a parameter of that name. */
static bool trace_function(Trace *trace, NlId scope)
{
    NlPyResolver *resolver = trace->resolver;
    const NlPyNode *function = nl_py_opener(resolver, scope);
    NlId parameter = nl_index_find_member(resolver->index, scope, trace->name->text);
    bool is_named = takes_keyword(resolver, parameter);

    if (is_named)
        nl_py_ids_add(trace->meaning.symbols, parameter);
    if (!function) {
        trace->is_kept |= !is_named;
    } else if (g_hash_table_add(trace->visited, (gpointer)function)) {
        trace_decorators(trace, function);
        if (!is_named)
            trace_kwargs(trace, function);
    }
    return is_named;
}

static bool trace_method(Trace *trace, const NlPyValue *receiver, const char *method,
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
static void trace_class(Trace *trace, const NlPyValue *value, const NlPyNode *call)
{
    NlPyResolver *resolver = trace->resolver;
    const NlPyClass *class = nl_py_class_of_value(resolver, value);
    unsigned known = trace->meaning.symbols->len;
    unsigned known_keys = trace->keys->len;
    bool is_named = trace_method(trace, value, "__init__", call);

    is_named |= trace_method(trace, value, "__new__", call);
    if (is_named || trace->meaning.symbols->len > known || trace->keys->len > known_keys)
        return;

    g_auto(NlPyMeaning) fields = nl_py_meaning_new();
    nl_py_find_members(resolver, value, trace->name, call, &fields);
    NL_EACH_ID (field, fields.symbols) {
        if (nl_py_is_own(resolver, field) &&
            nl_index_symbol(resolver->index, field)->kind != NL_KIND_METHOD)
            nl_py_ids_add(trace->meaning.symbols, field);
    }
    trace->is_open |= (class->flags & NL_PY_CLASS_OPEN) != 0;
    trace->is_kept |= trace->meaning.symbols->len == known;
}

static void trace_value(Trace *trace, const NlPyValue *callee, const NlPyNode *call)
{
    if (callee->kind == NL_PY_VALUE_FUNCTION)
        trace_function(trace, callee->id);
    else if (callee->kind == NL_PY_VALUE_CLASS)
        trace_class(trace, callee, call);
    else if (nl_py_is_outside_value(trace->resolver, callee))
        trace->is_kept = true;
    else if (callee->kind == NL_PY_VALUE_INSTANCE)
        trace_method(trace, callee, "__call__", call);
    else
        trace->is_open = true;
}

static void trace_values(Trace *trace, NlPyValues callees, const NlPyNode *call)
{
    trace->is_open |= !callees.count;
    NL_EACH_VALUE (callee, callees)
        trace_value(trace, callee, call);
}

/* A method of an unknown receiver is still one of the methods with its name. */
static void trace_callee(Trace *trace, const NlPyNode *callee, const NlPyNode *call)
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
    if (owner && nl_py_outside_user(resolver, trace->name->spelling, NL_PY_OUTSIDE_TAKES))
        trace->outside_taker = owner;
    trace->is_kept |= owner != NULL;
    trace->is_open |= !owner && !methods.symbols->len;
}

/* `partial(load, depth=2)`: the keyword goes on to a function that is among the arguments. */
static void trace_arguments(Trace *trace, const NlPyNode *call)
{
    for (unsigned i = 0; i < 3 && nl_py_argument(call, i); i++) {
        const NlPyNode *argument = nl_py_argument(call, i);
        if (argument->kind != NL_PY_NAME && argument->kind != NL_PY_ATTRIBUTE)
            continue;
        NlPyValues values = nl_py_evaluate(trace->resolver, argument);
        bool is_forwarded = nl_py_calls(call, FORWARDERS);
        if (!is_forwarded && !nl_py_has_value(&values, NL_PY_VALUE_FUNCTION))
            continue;

        g_auto(Trace) inner = start_trace(trace->resolver, trace->name);
        g_hash_table_unref(inner.visited);
        inner.visited = g_hash_table_ref(trace->visited);
        trace_callee(&inner, argument, call);
        NL_EACH_ID (symbol, inner.meaning.symbols) {
            if (nl_index_symbol(trace->resolver->index, symbol)->kind == NL_KIND_PARAMETER ||
                is_forwarded)
                nl_py_ids_add(trace->meaning.symbols, symbol);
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

static void trace_call(Trace *trace, const NlPyNode *call)
{
    if (!g_hash_table_add(trace->visited, (gpointer)call))
        return;

    bool was_kept = trace->is_kept;
    trace->is_kept = false;
    trace_callee(trace, call + 1, call);
    /* A mock compares these keywords with those of the calls that it stood in for. */
    trace->is_open |= nl_py_calls(call, "assert_called* assert_any_call assert_awaited* call");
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
        if (name->is_passed_around || !name->calls->len ||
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
    return !home.owner || function->is_passed_around || function->loose ||
           (nl_index_symbol(index, home.owner)->flags & NL_SYMBOL_DECORATED) ||
           (!function->calls->len && !g_str_has_prefix(function->spelling, "test"));
}

static void add_open_callees(Trace *trace)
{
    NlPyResolver *resolver = trace->resolver;
    if (!trace->is_open)
        return;

    trace->meaning.is_guessed = true;
    NL_EACH_NAMESAKE (symbol, resolver->index, trace->name->text) {
        if (nl_py_is_own(resolver, symbol) && may_be_called_unseen(resolver, symbol))
            nl_py_ids_add(trace->meaning.symbols, symbol);
    }
    if (trace->meaning.symbols->len && trace->name->new_names && !trace->outside_taker)
        trace->outside_taker =
            nl_py_outside_user(resolver, trace->name->spelling, NL_PY_OUTSIDE_TAKES);
}

static void finish_trace(Trace *trace, const NlPyNode *site)
{
    NlPyResolver *resolver = trace->resolver;
    NlPyName *name = trace->name;

    add_open_callees(trace);
    if (trace->outside_taker)
        nl_py_pin_all(resolver, trace->meaning.symbols,
                      (NlPyObjection){NL_PIN_UNRESOLVED, site,
                                      NL_PY_WHY(resolver,
                                                "a keyword goes to an unknown callee, and '%s' has "
                                                "a parameter of that name too",
                                                trace->outside_taker),
                                      NULL});
    if (trace->is_kept && !trace->meaning.symbols->len) {
        name->loose = name->loose ? name->loose : site;
        name->key = name->key ? name->key : site;
    } else if (trace->is_kept) {
        name->kept_for = name->kept_for ? name->kept_for : nl_py_ids_new();
        NL_EACH_ID (symbol, trace->meaning.symbols)
            nl_py_ids_add(name->kept_for, symbol);
    }
    if (trace->free_key)
        nl_py_pin_all(resolver, trace->meaning.symbols,
                      (NlPyObjection){NL_PIN_STRING, trace->free_key,
                                      "its keyword may be looked up by a key that is computed",
                                      NULL});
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
    if (!nl_py_calls(call, ATTRIBUTE_SETTERS))
        return false;

    NlPyValues callees = nl_py_evaluate(resolver, call + 1);
    const NlPyModule *maker = nl_py_maker(resolver, callees.items);
    if (nl_py_calls(call, "_replace"))
        *receivers = nl_py_evaluate(resolver, nl_py_first(call + 1));
    else if (nl_py_calls(call, "replace evolve multiple"))
        *receivers = nl_py_evaluate(resolver, nl_py_argument(call, 0));
    else
        *receivers = nl_py_one_value(NL_PY_VALUE_UNKNOWN, NL_NONE);
    if (nl_py_calls(call, "replace"))
        return maker && nl_py_among(maker->name, "dataclasses copy");
    return maker || callees.items->kind != NL_PY_VALUE_FUNCTION;
}

void nl_py_use_keyword(NlPyResolver *resolver, const NlPyNode *keyword, NlPyName *name)
{
    const NlPyNode *call = nl_py_parent(keyword);
    g_auto(Trace) trace = start_trace(resolver, name);
    NlPyValues receivers = {0};

    if (names_attribute(resolver, call, &receivers) &&
        !nl_py_among(name->spelling, "spec spec_set return_value side_effect wraps autospec")) {
        nl_py_use_attribute(resolver, &receivers, keyword->text, keyword, keyword->start, 0);
        return;
    }
    if (call->kind == NL_PY_CALL)
        trace_call(&trace, call);
    else if (call->kind == NL_PY_CLASS && !g_str_equal(name->spelling, "metaclass"))
        trace.is_open = !trace_method(
            &trace,
            &(NlPyValue){.kind = NL_PY_VALUE_SUPER, .id = nl_py_scope_id(call, call->inner)},
            "__init_subclass__", call);
    finish_trace(&trace, keyword);
}

bool nl_py_use_keyword_key(NlPyResolver *resolver, const NlPyNode *string, NlPyName *name)
{
    const NlPyNode *function = kwargs_owner(resolver, nl_py_keyed_by(string));
    if (!function)
        return false;

    g_auto(Trace) trace = start_trace(resolver, name);
    trace_kwargs(&trace, function);
    finish_trace(&trace, string);
    return true;
}

static void pin_filled(NlPyResolver *resolver, const NlPyNode *call, NlPyName *name,
                       NlPyObjection objection)
{
    g_auto(Trace) trace = start_trace(resolver, name);

    if (call)
        trace_call(&trace, call);
    trace.is_open = objection.reason != NL_PIN_DATA && (!call || trace.is_open);
    add_open_callees(&trace);
    NL_EACH_ID (symbol, trace.meaning.symbols) {
        const NlSymbol *record = nl_index_symbol(resolver->index, symbol);
        const NlPyNode *given =
            record->kind == NL_KIND_PARAMETER && !(record->flags & NL_SYMBOL_KEYWORD_ONLY)
                ? nl_py_argument(call, record->position)
                : NULL;
        if ((!given || given->kind == NL_PY_SPLAT) && !nl_py_keyword(call, name->spelling))
            nl_py_pin(resolver, symbol, objection);
    }
}

/* Adds the old names of the parameters and fields of a known callee. */
static void list_fillable(NlPyResolver *resolver, const NlPyValue *callee, GPtrArray *names)
{
    const NlPyClass *class = nl_py_class_of_value(resolver, callee);
    g_autoptr(GArray) scopes = nl_py_ids_new();

    if (callee->kind == NL_PY_VALUE_FUNCTION)
        nl_py_ids_add(scopes, callee->id);
    for (unsigned i = 0; class && i < class->ancestors->len; i++) {
        NlPyClass *ancestor = class->ancestors->pdata[i];
        NlId constructor =
            nl_py_own_member(resolver->project, ancestor, nl_py_name(resolver, "__init__")->text);
        nl_py_ids_add(scopes, ancestor->scope);
        nl_py_ids_add(scopes, nl_index_symbol(resolver->index, constructor)->body);
    }
    NL_EACH_ID (scope, scopes) {
        NL_EACH_MEMBER (member, resolver->index, scope) {
            if (nl_py_name_of(resolver, member)->new_names)
                g_ptr_array_add(names, nl_py_name_of(resolver, member));
        }
    }
}

static void pin_data_splat(NlPyResolver *resolver, const NlPyNode *splat)
{
    g_auto(NlPySpellings) spellings = nl_py_spell(nl_py_module_of(splat)->unit, nl_py_first(splat));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const NlPyNode *call = nl_py_parent(splat);

    if (!(spellings.origins & NL_PY_FROM_INPUT) && !nl_py_calls(nl_py_first(splat), "vars locals"))
        return;
    NlPyValues callees = nl_py_evaluate(resolver, call + 1);
    NL_EACH_VALUE (callee, callees)
        list_fillable(resolver, callee, names);
    NL_EACH_POINTER (NlPyName, name, names)
        pin_filled(
            resolver, call, name,
            (NlPyObjection){NL_PIN_DATA, splat, "a dictionary's keys fill it by name", NULL});
}

/* Lists the calls that spread a dictionary, with NULL for any that outside code makes for us. */
static void find_splats(NlPyResolver *resolver, GPtrArray *calls)
{
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (!nl_py_is(nl_py_parent(node), NL_PY_CALL))
            continue;
        if (node->kind == NL_PY_KEYWORD && nl_py_among(node->text, "kwargs kwds") &&
            !g_ptr_array_find(calls, NULL, NULL))
            g_ptr_array_add(calls, NULL);
        if (node->kind != NL_PY_DOUBLE_SPLAT)
            continue;

        const NlPyNode *function = kwargs_owner(resolver, nl_py_first(node));
        bool is_changed = false;
        NL_EACH_NODE (other, function) {
            is_changed |= other->kind == NL_PY_NAME && other->symbol == node[1].symbol &&
                          !nl_py_headed_by(other, NL_PY_DOUBLE_SPLAT) && !is_only_inspected(other);
        }
        if (!function || is_changed)
            g_ptr_array_add(calls, (gpointer)nl_py_parent(node));
        if (!function)
            pin_data_splat(resolver, node);
    }
}

static bool is_fillable(const NlPyResolver *resolver, const NlPyName *name)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        NlKind kind = nl_index_symbol(resolver->index, symbol)->kind;
        if (nl_py_is_own(resolver, symbol) && (kind == NL_KIND_PARAMETER || kind == NL_KIND_FIELD))
            return true;
    }
    return false;
}

void nl_py_pin_splats(NlPyResolver *resolver)
{
    g_autoptr(GPtrArray) calls = g_ptr_array_new();

    find_splats(resolver, calls);
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        NlPyObjection objection = {NL_PIN_STRING, name->loose,
                                   "a dictionary with that key may be passed to it with **", NULL};
        bool may_be_filled = name->loose && is_fillable(resolver, name);
        for (unsigned i = 0; may_be_filled && i < calls->len; i++)
            pin_filled(resolver, calls->pdata[i], name, objection);
        objection.cause = name->key;
        objection.why = "it is passed as a keyword that is also read as a dictionary's key";
        if (name->key && name->kept_for)
            nl_py_pin_all(resolver, name->kept_for, objection);
    }
}
