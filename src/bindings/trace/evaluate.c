/* Each `evaluate` function adds a term's things to `value`. */
#include "bindings/trace/evaluate.h"

#include "bindings/trace/effects.h"
#include "bindings/trace/locals.h"

enum {
    MAX_NESTING = 4000, /* of terms, across calls */
    MAX_CALL_DEPTH = 32,
};

static const uint64_t this_key = NL_THIS_KEY;

/* The structs whose instances are told apart. */
static const char *const record_types[] = {
    "PyModuleDef", "PyMethodDef",           "PyMemberDef",
    "PyGetSetDef", "_typeobject",           "PyType_Spec",
    "PyType_Slot", "PyStructSequence_Desc", "PyStructSequence_Field",
    NULL};

typedef struct {
    NlTracer *tracer;
    NlLocals *locals;
    NlThings *result;
} Frame;

static void evaluate(Frame *frame, const NlTerm *term, NlThings *value);

static NlThing *thing_for(const Frame *frame, NlThingKind kind, const NlTerm *term)
{
    return nl_thing(frame->tracer->trace->pool, (NlThing){.kind = kind, .term = term});
}

static NlThing *symbol_thing(const Frame *frame, NlId symbol)
{
    return nl_thing(frame->tracer->trace->pool, (NlThing){NL_THING_SYMBOL, .symbol = symbol});
}

static void evaluate_children(Frame *frame, const NlTerm *term, NlThings *value)
{
    for (unsigned i = 0; i < term->child_count; i++)
        evaluate(frame, term->children[i], value);
}

static NlThings *value_of_children(Frame *frame, const NlTerm *term)
{
    NlThings *value = g_ptr_array_new();

    evaluate_children(frame, term, value);
    nl_things_settle(value);
    return value;
}

static NlThings *value_of(Frame *frame, const NlTerm *term)
{
    NlThings *value = g_ptr_array_new();

    evaluate(frame, term, value);
    nl_things_settle(value);
    return value;
}

static void evaluate_branch(Frame *frame, const NlTerm *branch)
{
    guint start = nl_locals_begin_branch(frame->locals);

    g_ptr_array_unref(value_of_children(frame, branch));
    nl_locals_end_branch(frame->locals, start);
}

/* A struct with just one field, such as a smart pointer, stands for what that field holds. */
static bool is_only_field(const Frame *frame, NlId field)
{
    const NlIndex *index = frame->tracer->trace->index;
    const NlSymbol *symbol = nl_index_symbol(index, field);

    if (symbol->kind != NL_KIND_FIELD || symbol->flags & NL_SYMBOL_STATIC)
        return false;
    NL_EACH_MEMBER (id, index, symbol->scope) {
        const NlSymbol *other = nl_index_symbol(index, id);
        if (id != field && other->kind == NL_KIND_FIELD && !(other->flags & NL_SYMBOL_STATIC))
            return false;
    }
    return true;
}

static void store_member(Frame *frame, const NlTerm *member, const NlThings *value)
{
    g_autoptr(NlThings) objects = value_of_children(frame, member);

    if (member->symbol)
        nl_thing_keep_all(symbol_thing(frame, member->symbol), "", value);
    else if (!nl_things_find(objects, NL_THING_RECORD))
        nl_things_flag_strings(value, NL_THING_LOST);
    NL_EACH_THING (object, objects) {
        if (object->kind == NL_THING_RECORD)
            nl_thing_keep_all(object, member->text, value);
    }
}

static void store(Frame *frame, const NlTerm *target, const NlThings *value, bool is_partial)
{
    if (target->child_count &&
        (target->kind == NL_TERM_INDIRECT || is_only_field(frame, target->symbol))) {
        /* Someone else may read it through another pointer. */
        nl_things_flag_strings(value, NL_THING_LOST);
        store(frame, target->children[0], value, true);
        if (target->symbol)
            nl_thing_keep_all(symbol_thing(frame, target->symbol), "", value);
    } else if (target->kind == NL_TERM_LOCAL) {
        (is_partial ? nl_locals_widen : nl_locals_set)(frame->locals, &target->key, value);
    } else if (target->kind == NL_TERM_GLOBAL || target->kind == NL_TERM_MEMBER) {
        store_member(frame, target, value);
    } else {
        g_ptr_array_unref(value_of(frame, target));
        nl_things_flag_strings(value, NL_THING_LOST);
    }
}

static void evaluate_assignment(Frame *frame, const NlTerm *assignment, NlThings *value)
{
    g_autoptr(NlThings) assigned = value_of(frame, assignment->children[1]);

    store(frame, assignment->children[0], assigned, false);
    nl_things_add_all(value, assigned);
}

static void evaluate_symbol(Frame *frame, const NlTerm *name, NlThings *value)
{
    NlThing *symbol = symbol_thing(frame, name->symbol);
    NlKind kind = nl_index_symbol(frame->tracer->trace->index, name->symbol)->kind;

    if (kind == NL_KIND_FUNCTION || kind == NL_KIND_METHOD)
        g_ptr_array_add(value, symbol);
    else
        nl_things_add_all(value, nl_thing_cell(symbol, ""));
}

static void evaluate_member(Frame *frame, const NlTerm *member, NlThings *value)
{
    NlThingPool *pool = frame->tracer->trace->pool;
    g_autoptr(NlThings) objects = value_of_children(frame, member);

    if (member->child_count && is_only_field(frame, member->symbol)) {
        nl_things_add_all(value, objects);
        return;
    }
    if (member->symbol) {
        evaluate_symbol(frame, member, value);
        if (!member->child_count)
            g_ptr_array_add(value, symbol_thing(frame, member->symbol));
        return;
    }
    /* Any class's name may come from there, as from a caller. */
    if (g_str_equal(member->text, "tp_name"))
        g_ptr_array_add(value, thing_for(frame, NL_THING_PARAMETER, member));
    NL_EACH_THING (object, objects) {
        if (g_str_equal(member->text, "tp_dict"))
            g_ptr_array_add(value, nl_thing(pool, (NlThing){NL_THING_NAMESPACE, .parent = object}));
        else if (object->kind == NL_THING_RECORD)
            nl_things_add_all(value, nl_thing_cell(object, member->text));
        else
            g_ptr_array_add(value, object->kind == NL_THING_STRING ? object : pool->unknown);
    }
}

/* The fields of the project's own structs hold their values, and other structs stand for theirs. */
static void evaluate_record(Frame *frame, const NlTerm *term, NlThings *value)
{
    NlThing *record =
        g_strv_contains(record_types, term->type) ? thing_for(frame, NL_THING_RECORD, term) : NULL;

    for (unsigned i = 0; i < term->child_count; i++) {
        const NlTerm *field = term->children[i];
        g_autoptr(NlThings) things = value_of_children(frame, field);
        if (record)
            nl_thing_keep_all(record, field->text, things);
        else if (field->symbol && !is_only_field(frame, field->symbol))
            nl_thing_keep_all(symbol_thing(frame, field->symbol), "", things);
        else
            nl_things_add_all(value, things);
    }
    if (record)
        g_ptr_array_add(value, record);
}

/* Without `arguments`, the caller is unseen. */
static void run_function(Frame *frame, const NlTerm *function, const GPtrArray *arguments)
{
    guint position = 1;

    for (unsigned i = 0; i < function->child_count; i++) {
        const NlTerm *child = function->children[i];
        g_autoptr(NlThings) things = value_of(frame, child);
        if (child->kind != NL_TERM_PARAMETER)
            continue;
        if (arguments && position < arguments->len)
            nl_things_add_all(things, g_ptr_array_index(arguments, position++));
        else if (function->symbol &&
                 symbol_thing(frame, function->symbol)->flags & NL_THING_EXECUTED)
            g_ptr_array_add(things, thing_for(frame, NL_THING_HOME, function));
        else
            g_ptr_array_add(
                things, nl_thing(frame->tracer->trace->pool,
                                 (NlThing){NL_THING_PARAMETER, child, .symbol = function->symbol}));
        nl_locals_set(frame->locals, &child->key, things);
    }
    for (; arguments && position < arguments->len; position++)
        nl_things_flag_strings(g_ptr_array_index(arguments, position), NL_THING_LOST);
}

void nl_evaluate_root(NlTracer *tracer, const NlTerm *root, const GPtrArray *operands,
                      NlThings *result)
{
    g_autoptr(NlLocals) locals = nl_locals_new();
    Frame frame = {tracer, locals, result};
    const NlSymbol *function = nl_index_symbol(tracer->trace->index, root->symbol);

    nl_locals_set(locals, &this_key,
                  operands ? g_ptr_array_index(operands, 0)
                           : &(NlThings){(void **)&tracer->trace->pool->unknown, 1});
    g_hash_table_add(tracer->entered, (void *)root);
    tracer->call_depth++;
    if (root->kind == NL_TERM_FUNCTION)
        run_function(&frame, root, operands);
    else
        evaluate(&frame, root, result);
    tracer->call_depth--;
    if (function->flags & NL_SYMBOL_CONSTRUCTOR)
        nl_locals_read(locals, &this_key, result);
    nl_things_settle(result);
}

/* A lambda sees the locals around it, and its callers are taken to be unseen. */
static void evaluate_lambda(Frame *frame, const NlTerm *lambda)
{
    g_autoptr(NlThings) result = g_ptr_array_new();
    Frame inner = {frame->tracer, frame->locals, result};

    run_function(&inner, lambda, NULL);
    nl_things_flag_strings(result, NL_THING_LOST);
}

static char *describe_call(NlId function, const GPtrArray *operands)
{
    GString *key = g_string_new(NULL);

    g_string_printf(key, "%u", function);
    for (guint i = 0; i < operands->len; i++) {
        g_string_append_c(key, ';');
        NL_EACH_THING (thing, g_ptr_array_index(operands, i))
            g_string_append_printf(key, "%u,", thing->number);
    }
    return g_string_free(key, false);
}

/* Returns false if the call could not be evaluated in full. A recursive call finds the result that
 * is being gathered. */
static bool call_function(NlTracer *tracer, NlId function, const GPtrArray *operands,
                          NlThings *value)
{
    const GSList *definition = g_ptr_array_index(tracer->definitions, function);
    if (!definition || !tracer->steps_left || tracer->call_depth > MAX_CALL_DEPTH)
        return false;

    g_autofree char *key = describe_call(function, operands);
    NlThings *result = g_hash_table_lookup(tracer->results, key);
    if (!result) {
        result = g_ptr_array_new();
        g_hash_table_insert(tracer->results, g_steal_pointer(&key), result);
        for (; definition; definition = definition->next)
            nl_evaluate_root(tracer, definition->data, operands, result);
    }
    nl_things_add_all(value, result);
    return !tracer->is_overridden[function];
}

static bool is_handled(const NlTracer *tracer, const NlCall *call)
{
    for (NlCallHandler *const *handler = tracer->handlers; *handler; handler++) {
        if ((*handler)(call))
            return true;
    }
    return false;
}

static void lose_operands(const NlCall *call)
{
    for (int i = -1; i < nl_call_argument_count(call); i++)
        nl_things_flag_strings(nl_call_argument(call, i), NL_THING_LOST);
    g_ptr_array_add(call->result, call->trace->pool->unknown);
}

static void update_receiver(Frame *frame, const NlCall *call)
{
    if (call->term->kind == NL_TERM_CALL && nl_is_among(call->term->text, "operator= reset assign"))
        store(frame, call->term->children[0], nl_call_argument(call, 0), true);
}

static void evaluate_call(Frame *frame, const NlTerm *term, NlThings *value)
{
    NlTracer *tracer = frame->tracer;
    g_autoptr(GPtrArray) operands =
        g_ptr_array_new_full(term->child_count, (GDestroyNotify)g_ptr_array_unref);

    for (unsigned i = 0; i < term->child_count; i++)
        g_ptr_array_add(operands, value_of(frame, term->children[i]));
    NlCall call = {tracer->trace, term, (NlThings *const *)operands->pdata, value};
    /* A project may carry its own copy of a function of the API. */
    if (is_handled(tracer, &call))
        return;
    update_receiver(frame, &call);
    if (call_function(tracer, term->symbol, operands, value))
        return;
    /* A copy, or an outside class around a string or an object. */
    if (term->kind == NL_TERM_CONSTRUCT && nl_call_argument_count(&call) <= 1)
        nl_things_add_all(value, nl_call_argument(&call, 0));
    else
        lose_operands(&call);
}

static void dispatch(Frame *frame, const NlTerm *term, NlThings *value)
{
    switch (term->kind) {
    case NL_TERM_BRANCH:
        evaluate_branch(frame, term);
        break;
    case NL_TERM_FUNCTION:
        evaluate_lambda(frame, term);
        break;
    case NL_TERM_LOCAL:
        nl_locals_read(frame->locals, &term->key, value);
        break;
    case NL_TERM_GLOBAL:
        if (term->symbol)
            evaluate_symbol(frame, term, value);
        else
            g_ptr_array_add(value, thing_for(frame, NL_THING_OUTSIDE, term));
        break;
    case NL_TERM_MEMBER:
        evaluate_member(frame, term, value);
        break;
    case NL_TERM_ASSIGN:
        evaluate_assignment(frame, term, value);
        break;
    case NL_TERM_RETURN:
        evaluate_children(frame, term, frame->result);
        break;
    case NL_TERM_CALL:
    case NL_TERM_CONSTRUCT:
        evaluate_call(frame, term, value);
        break;
    case NL_TERM_RECORD:
        evaluate_record(frame, term, value);
        break;
    case NL_TERM_NUMBER:
        g_ptr_array_add(value, thing_for(frame, NL_THING_NUMBER, term));
        break;
    case NL_TERM_STRING:
        g_ptr_array_add(value, thing_for(frame, NL_THING_STRING, term));
        break;
    default:
        evaluate_children(frame, term, value);
    }
}

static void evaluate(Frame *frame, const NlTerm *term, NlThings *value)
{
    NlTracer *tracer = frame->tracer;

    if (tracer->nesting == MAX_NESTING)
        return;
    guint known = value->len;
    tracer->nesting++;
    dispatch(frame, term, value);
    tracer->steps_left -= MIN(tracer->steps_left, 1 + (value->len - known) / 8);
    tracer->nesting--;
}
