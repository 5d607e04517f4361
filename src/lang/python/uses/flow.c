/* Goes back through assignments, containers, results and callers, for a limited number of steps. */
#include "lang/python/uses/flow.h"

#include "lang/python/scopes.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/reach.h"

enum {
    MAX_STEPS = 400,
    MAX_CALLERS = 200,
    MAX_GUESSES = 6, /* more namesakes say nothing about an unknown receiver */
};

typedef struct {
    NlPyResolver *resolver;
    NlPyFlow flow;
    GHashTable *visited; /* a node or a symbol, to the parts that were asked about */
    unsigned *steps_left;
} Tracer;

static void visit(Tracer *tracer, const NlPyNode *node, unsigned parts);
static void visit_symbol(Tracer *tracer, NlId symbol, unsigned parts);

static Tracer start_tracing(NlPyResolver *resolver, unsigned *steps_left)
{
    return (Tracer){resolver,
                    {g_array_new(false, false, sizeof(NlPyValue)), g_ptr_array_new(),
                     g_ptr_array_new(), g_ptr_array_new(), false},
                    g_hash_table_new(NULL, NULL),
                    steps_left};
}

static NlPyFlow finish_tracing(const Tracer *tracer)
{
    g_hash_table_unref(tracer->visited);
    return tracer->flow;
}

void nl_py_flow_clear(NlPyFlow *flow)
{
    g_clear_pointer(&flow->values, g_array_unref);
    g_clear_pointer(&flow->strings, g_ptr_array_unref);
    g_clear_pointer(&flow->holders, g_ptr_array_unref);
    g_clear_pointer(&flow->callees, g_ptr_array_unref);
}

static bool take_step(const Tracer *tracer, gconstpointer key, unsigned parts)
{
    unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(tracer->visited, key));
    if (!key || !*tracer->steps_left || !(parts & ~known))
        return false;

    --*tracer->steps_left;
    g_hash_table_insert(tracer->visited, (gpointer)key, GUINT_TO_POINTER(known | parts));
    return true;
}

static bool is_enumeration(const Tracer *tracer, NlId scope)
{
    const NlPyClass *class = nl_py_class(tracer->resolver->project, scope);
    return class && (class->flags & NL_PY_CLASS_ENUM);
}

static void arrive(const Tracer *tracer, NlPyValues values, unsigned parts)
{
    NL_EACH_VALUE (value, values) {
        bool is_wanted = (parts & NL_PY_FLOW_ITSELF) && value->kind >= NL_PY_VALUE_ANY_MODULE &&
                         value->kind <= NL_PY_VALUE_FUNCTION;
        NL_EACH_ARRIVAL (known, tracer->flow)
            is_wanted &= known->kind != value->kind || known->id != value->id;
        if (is_wanted)
            g_array_append_val(tracer->flow.values, *value);
        if ((parts & NL_PY_FLOW_INSIDE) && value->kind == NL_PY_VALUE_CLASS &&
            is_enumeration(tracer, value->id))
            arrive(tracer, nl_py_one_value(NL_PY_VALUE_INSTANCE, value->id), NL_PY_FLOW_ITSELF);
    }
}

/* Asks about something that a container is given, for one who asks about the container. */
static void visit_item(Tracer *tracer, const NlPyNode *item, unsigned parts)
{
    if (parts & NL_PY_FLOW_INSIDE)
        visit(tracer, item, NL_PY_FLOW_BOTH);
}

static void visit_annotation(const Tracer *tracer, const NlPyNode *annotation, unsigned parts)
{
    arrive(tracer, nl_py_evaluate_annotation(tracer->resolver, annotation), parts);
    NL_EACH_NODE (node, parts & NL_PY_FLOW_INSIDE ? annotation : NULL) {
        if (node > annotation + 1 && (node->kind == NL_PY_NAME || node->kind == NL_PY_ATTRIBUTE))
            arrive(tracer, nl_py_evaluate_annotation(tracer->resolver, node), NL_PY_FLOW_ITSELF);
    }
}

static void visit_results(Tracer *tracer, const NlPyNode *function, unsigned parts)
{
    if (nl_py_is(function, NL_PY_LAMBDA))
        visit(tracer, nl_py_child(function, NL_PY_ROLE_BODY), parts);
    NL_EACH_NODE (node, function) {
        if (node->scope == function->inner && node->kind == NL_PY_RETURN)
            visit(tracer, nl_py_first(node), parts);
        else if (node->scope == function->inner && node->kind == NL_PY_YIELD)
            visit_item(tracer, nl_py_first(node), parts);
    }
}

/* The symbols that an attribute may mean; none where that is a guess among many. Borrowed. */
static const GArray *find_meant(NlPyResolver *resolver, const NlPyNode *attribute)
{
    GArray *symbols = g_hash_table_lookup(resolver->meant, attribute);
    if (symbols)
        return symbols;

    g_auto(NlPyMeaning) meaning = nl_py_meaning_of(resolver, attribute);
    if (meaning.is_guessed && meaning.symbols->len > MAX_GUESSES)
        g_array_set_size(meaning.symbols, 0);
    g_hash_table_insert(resolver->meant, (gpointer)attribute, g_array_ref(meaning.symbols));
    return meaning.symbols;
}

/* Whether what is called may be the function, or a class that has it as its constructor. */
static bool may_call(const Tracer *tracer, const NlPyNode *callee, const NlPyNode *function)
{
    if (callee->kind == NL_PY_ATTRIBUTE && nl_py_class_of(function) &&
        g_str_equal(callee->text, nl_py_defined_name(function)))
        return nl_ids_have(find_meant(tracer->resolver, callee), nl_py_symbol_id(function + 1));

    NlPyValues values = nl_py_evaluate(tracer->resolver, callee);

    NL_EACH_VALUE (value, values) {
        if (value->kind == NL_PY_VALUE_FUNCTION
                ? value->id == nl_py_scope_id(function, function->inner)
                : !nl_py_is_outside_value(tracer->resolver, value))
            return true;
    }
    return false;
}

static void visit_callers(Tracer *tracer, NlPyName *callee, const NlPyNode *name, unsigned parts)
{
    const NlPyNode *function = nl_py_parent(nl_py_parameter_of(name));

    g_ptr_array_add(tracer->flow.callees, callee);
    for (unsigned i = 0; i < MIN(callee->calls->len, MAX_CALLERS) && *tracer->steps_left; i++) {
        const NlPyNode *call = callee->calls->pdata[i];
        if (may_call(tracer, call + 1, function))
            visit(tracer, nl_py_argument_for(tracer->resolver, call, name), parts);
    }
    /* `map(measure, shapes)` and `submit(measure, shape)` */
    for (unsigned i = 0; i < MIN(callee->passes->len, MAX_CALLERS) && *tracer->steps_left; i++) {
        const NlPyNode *mention = callee->passes->pdata[i];
        if (!may_call(tracer, mention, function) ||
            (mention->kind == NL_PY_NAME && nl_py_class_of(function) &&
             g_str_equal(mention->text, nl_py_defined_name(function))))
            continue;
        const NlPyNode *keyword = nl_py_headed_by(mention, NL_PY_KEYWORD);
        const NlPyNode *call = nl_py_parent(keyword ? keyword : mention);
        tracer->flow.has_unseen_callers = true;
        NL_EACH_CHILD (argument, call->kind == NL_PY_CALL ? call : NULL) {
            if (argument->role == NL_PY_ROLE_ARGUMENT && argument != mention && argument != keyword)
                visit(tracer, argument, NL_PY_FLOW_BOTH);
        }
    }
}

/* A decorator is given what it stands on, and so is the function that `@route("/")` returns. */
static void visit_decorated(const Tracer *tracer, const NlPyNode *function, unsigned parts)
{
    const NlPyNode *factory = nl_py_enclosing(function, NL_PY_FUNCTION);
    const NlPyNode *class = nl_py_class_of(function);
    bool is_special = class && nl_is_among(nl_py_defined_name(function), "__init__ __call__");
    const NlPyNode *const named[] = {is_special ? class : function, class ? NULL : factory};

    for (size_t i = 0; i < G_N_ELEMENTS(named) && named[i]; i++) {
        NL_EACH_POINTER (NlPyNode, definition,
                         nl_py_name(tracer->resolver, nl_py_defined_name(named[i]))->decorated)
            arrive(tracer,
                   nl_py_one_value(definition->kind == NL_PY_CLASS ? NL_PY_VALUE_CLASS
                                                                   : NL_PY_VALUE_FUNCTION,
                                   nl_py_scope_id(definition, definition->inner)),
                   parts);
    }
}

static void visit_parameter(Tracer *tracer, const NlPyNode *name, unsigned parts)
{
    NlPyResolver *resolver = tracer->resolver;
    const NlPyNode *parameter = nl_py_parameter_of(name);
    const NlPyNode *function = nl_py_parent(parameter);

    if (nl_py_is_receiver(parameter)) {
        arrive(tracer, nl_py_evaluate_symbol(resolver, nl_py_symbol_id(name)), parts);
        return;
    }
    visit_annotation(tracer, nl_py_child(parameter, NL_PY_ROLE_ANNOTATION), parts);
    visit(tracer, nl_py_child(parameter, NL_PY_ROLE_VALUE), parts);
    if (function->kind == NL_PY_LAMBDA)
        return;

    if (!nl_index_symbol(resolver->index, nl_py_symbol_id(name))->position &&
        !nl_py_headed_by(name, NL_PY_SPLAT))
        visit_decorated(tracer, function, parts);
    const NlPyNode *class = nl_py_class_of(function);
    if (class && g_str_equal(nl_py_defined_name(function), "__init__")) {
        NlId scope = nl_py_scope_id(class, class->inner);
        NL_EACH_CLASS (heir, nl_py_class(resolver->project, scope)->descendants) {
            NlId constructor = nl_py_class_member(resolver, heir, "__init__");
            if (nl_index_symbol(resolver->index, constructor)->scope == scope)
                visit_callers(tracer, nl_py_name_of_scope(resolver, heir->scope), name, parts);
        }
    }
    visit_callers(tracer, nl_py_name(resolver, nl_py_defined_name(function)), name, parts);
}

/* The constructor of a dataclass or a named tuple takes the fields that its body annotates. */
static void visit_constructions(Tracer *tracer, const NlPyNode *field, unsigned parts)
{
    const NlPyNode *statement = nl_py_parent(field);
    const NlPyNode *class = nl_py_parent(statement);
    unsigned position = 0;
    if (class->kind != NL_PY_CLASS ||
        nl_py_class_member(tracer->resolver, nl_py_class_at(tracer->resolver, class), "__init__"))
        return;

    for (const NlPyNode *earlier = class + 1; earlier != statement; earlier = nl_py_next(earlier))
        position +=
            earlier->kind == NL_PY_ASSIGNMENT && nl_py_child(earlier, NL_PY_ROLE_ANNOTATION);
    const GPtrArray *calls = nl_py_name(tracer->resolver, nl_py_defined_name(class))->calls;
    for (unsigned i = 0; i < MIN(calls->len, MAX_CALLERS); i++) {
        const NlPyNode *given = nl_py_keyword(calls->pdata[i], field->text);
        visit(tracer, given ? given : nl_py_argument(calls->pdata[i], position), parts);
    }
}

static void visit_target(Tracer *tracer, const NlPyNode *target, unsigned parts)
{
    const NlPyNode *statement = nl_py_parent(target);

    visit_annotation(tracer, nl_py_child(statement, NL_PY_ROLE_ANNOTATION), parts);
    if (target->kind == NL_PY_NAME && nl_py_child(statement, NL_PY_ROLE_ANNOTATION))
        visit_constructions(tracer, target, parts);
    if (nl_py_assigned(target)) {
        visit(tracer, nl_py_assigned(target), parts);
        return;
    }
    while (statement->flags & NL_PY_STORED)
        statement = nl_py_parent(statement);
    if (statement->kind == NL_PY_AS)
        visit(tracer, statement + 1, NL_PY_FLOW_BOTH);
    else
        visit(tracer, nl_py_child(statement, NL_PY_ROLE_VALUE), NL_PY_FLOW_INSIDE);
}

static void visit_binding(Tracer *tracer, const NlPyNode *binding, unsigned parts)
{
    const NlPyNode *definition = nl_py_definition(binding);

    if (nl_py_is_decorated_with(definition, "property cached_property"))
        visit_results(tracer, definition, parts);
    else if (definition)
        arrive(tracer, nl_py_evaluate_symbol(tracer->resolver, nl_py_symbol_id(binding)), parts);
    else if (nl_py_parameter_of(binding))
        visit_parameter(tracer, binding, parts);
    else if (binding->flags & NL_PY_STORED)
        visit_target(tracer, binding, parts);
}

/* Whether a name or attribute may mean the symbol. */
static bool may_mean(NlPyResolver *resolver, const NlPyNode *mention, NlId symbol)
{
    if (mention->kind == NL_PY_NAME)
        return nl_py_symbol_id(mention) == symbol;
    return nl_py_home_kind(resolver, symbol) < NL_SCOPE_FUNCTION &&
           nl_ids_have(find_meant(resolver, mention), symbol);
}

static void visit_additions(Tracer *tracer, const NlPyNode *container)
{
    const NlPyNode *parent = nl_py_parent(container);

    if (parent->kind == NL_PY_SUBSCRIPT)
        visit(tracer, nl_py_assigned(parent), NL_PY_FLOW_BOTH);
    NL_EACH_CHILD (argument, nl_py_headed_by(parent, NL_PY_CALL)) {
        if (argument != parent)
            visit(tracer, argument, NL_PY_FLOW_BOTH);
    }
}

static void visit_symbol(Tracer *tracer, NlId symbol, unsigned parts)
{
    NlPyResolver *resolver = tracer->resolver;
    if (!take_step(tracer, GUINT_TO_POINTER(symbol), parts))
        return;

    NlKind kind = nl_index_symbol(resolver->index, symbol)->kind;
    if (kind == NL_KIND_MODULE || !nl_py_is_own(resolver, symbol)) {
        arrive(tracer, nl_py_evaluate_symbol(resolver, symbol), parts);
        return;
    }
    if (kind == NL_KIND_ENUMERATOR)
        arrive(
            tracer,
            nl_py_one_value(NL_PY_VALUE_INSTANCE, nl_index_symbol(resolver->index, symbol)->scope),
            parts);
    if (kind == NL_KIND_IMPORT) {
        const GArray *sources = nl_py_import_sources(resolver->project, symbol);
        NL_EACH_ID (source, sources)
            visit_symbol(tracer, source, parts);
    }
    NL_EACH_BINDING (binding, nl_py_first_binding(resolver, symbol))
        visit_binding(tracer, binding, parts);

    NlPyName *name = nl_py_name_of(resolver, symbol);
    if (nl_py_home_kind(resolver, symbol) < NL_SCOPE_FUNCTION && kind != NL_KIND_IMPORT &&
        !nl_index_symbol(resolver->index, symbol)->body)
        g_ptr_array_add(tracer->flow.holders, name);
    for (unsigned i = 0; i < MIN(name->stores->len, MAX_CALLERS); i++)
        if (may_mean(resolver, name->stores->pdata[i], symbol))
            visit_target(tracer, name->stores->pdata[i], parts);
    for (unsigned i = 0; (parts & NL_PY_FLOW_INSIDE) && i < name->containers->len; i++)
        if (may_mean(resolver, name->containers->pdata[i], symbol))
            visit_additions(tracer, name->containers->pdata[i]);
}

/* The standard library hands back what it was given: `sorted(rows)`, `table.get(key)`. */
static void visit_carried(Tracer *tracer, const NlPyNode *call, unsigned parts)
{
    if (nl_py_calls(call, "get get_nowait pop* values items keys copy setdefault"))
        visit(tracer, nl_py_first(call + 1), NL_PY_FLOW_INSIDE);

    bool is_passed_on = nl_py_calls(call, "cast copy deepcopy get closing proxy");
    bool is_picked = nl_py_calls(call, "next min max choice heappop");
    bool is_repacked = (parts & NL_PY_FLOW_INSIDE) &&
                       nl_py_calls(call, "list tuple set frozenset dict sorted reversed iter zip "
                                         "enumerate filter deque chain islice sample OrderedDict");
    NL_EACH_CHILD (argument, call) {
        if (argument->role == NL_PY_ROLE_ARGUMENT && (is_passed_on || is_picked || is_repacked))
            visit(tracer, argument, is_passed_on ? parts : NL_PY_FLOW_INSIDE);
    }
}

static void visit_call(Tracer *tracer, const NlPyNode *call, unsigned parts)
{
    Tracer inner = start_tracing(tracer->resolver, tracer->steps_left);

    visit(&inner, call + 1, NL_PY_FLOW_ITSELF);
    g_auto(NlPyFlow) callees = finish_tracing(&inner);
    NL_EACH_ARRIVAL (callee, callees) {
        if (callee->kind == NL_PY_VALUE_CLASS)
            arrive(tracer, nl_py_one_value(NL_PY_VALUE_INSTANCE, callee->id), parts);
        else if (callee->kind == NL_PY_VALUE_FUNCTION)
            visit_results(tracer, nl_py_opener(tracer->resolver, callee->id), parts);
    }
    visit_carried(tracer, call, parts);
}

static void visit_name(Tracer *tracer, const NlPyNode *name, unsigned parts)
{
    const NlPyNode *binding =
        parts == NL_PY_FLOW_ITSELF ? nl_py_deciding_binding(tracer->resolver, name) : NULL;

    if (!binding)
        visit_symbol(tracer, nl_py_symbol_of_name(tracer->resolver, name), parts);
    else if (take_step(tracer, binding, parts))
        visit_binding(tracer, binding, parts);
}

static void visit_attribute(Tracer *tracer, const NlPyNode *attribute, unsigned parts)
{
    const GArray *symbols = find_meant(tracer->resolver, attribute);

    NL_EACH_ID (symbol, symbols)
        visit_symbol(tracer, symbol, parts);
}

static void visit(Tracer *tracer, const NlPyNode *node, unsigned parts)
{
    if (!take_step(tracer, node, parts))
        return;

    if (nl_py_imported_by_name(node))
        arrive(tracer, nl_py_evaluate(tracer->resolver, node), parts);
    switch (node->kind) {
    case NL_PY_STRING:
        g_ptr_array_add(tracer->flow.strings, (gpointer)node);
        break;
    case NL_PY_NAME:
        visit_name(tracer, node, parts);
        break;
    case NL_PY_ATTRIBUTE:
        visit_attribute(tracer, node, parts);
        break;
    case NL_PY_CALL:
        visit_call(tracer, node, parts);
        break;
    case NL_PY_SUBSCRIPT:
    case NL_PY_SPLAT:
    case NL_PY_DOUBLE_SPLAT:
        visit(tracer, nl_py_first(node), NL_PY_FLOW_INSIDE);
        break;
    case NL_PY_COMPREHENSION:
        visit_item(tracer, nl_py_first(node), parts);
        break;
    case NL_PY_SEQUENCE:
    case NL_PY_DICTIONARY:
        NL_EACH_CHILD (item, node)
            visit_item(tracer, item, parts);
        break;
    case NL_PY_BINARY:
        NL_EACH_CHILD (operand, node)
            visit(tracer, operand, parts & NL_PY_FLOW_INSIDE);
        break;
    case NL_PY_CONDITIONAL:
        visit(tracer, nl_py_first(node), parts);
        visit(tracer, nl_py_next(nl_py_next(nl_py_first(node))), parts);
        break;
    case NL_PY_PAIR:
    case NL_PY_KEYWORD:
    case NL_PY_EITHER:
    case NL_PY_AWAIT:
    case NL_PY_WALRUS:
        NL_EACH_CHILD (operand, node)
            visit(tracer, operand, parts);
        break;
    default:
        break;
    }
}

NlPyFlow nl_py_flow_to(NlPyResolver *resolver, const NlPyNode *expression, unsigned parts)
{
    Tracer tracer = start_tracing(resolver, &(unsigned){MAX_STEPS});

    visit(&tracer, expression, parts);
    return finish_tracing(&tracer);
}

NlPyFlow nl_py_flow_to_symbol(NlPyResolver *resolver, NlId symbol, unsigned parts)
{
    Tracer tracer = start_tracing(resolver, &(unsigned){MAX_STEPS});

    visit_symbol(&tracer, symbol, parts);
    return finish_tracing(&tracer);
}

void nl_py_want_senders(const NlPyFlow *flow, NlWanted *words)
{
    NL_EACH_POINTER (NlPyName, callee, flow->callees)
        nl_py_want(words, callee->spelling);
    NL_EACH_POINTER (NlPyName, holder, flow->holders)
        nl_py_want(words, holder->spelling);
}
