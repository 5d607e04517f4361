/* What loops, subscripts, `with`, `await` and operators get from a value. */
#include "lang/python/uses/attributes.h"

#define MAPPINGS "dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict"
#define COLLECTIONS                                                                          \
    "list List set Set frozenset FrozenSet deque Deque Sequence MutableSequence Collection " \
    "Iterable Iterator Generator AsyncIterable AsyncIterator AsyncGenerator"

const NlPyNode *nl_py_item_annotation(const NlPyNode *annotation, bool is_indexed)
{
    if (nl_py_is(annotation, NL_PY_STRING))
        annotation = nl_py_first(nl_py_first(annotation));
    if (!nl_py_is(annotation, NL_PY_SUBSCRIPT))
        return NULL;

    const char *container = nl_py_last_name(annotation);
    const NlPyNode *item = nl_py_next(annotation + 1);
    if (nl_py_is(item, NL_PY_BRACKETS))
        item = nl_py_first(item);
    if (nl_is_among(container, MAPPINGS))
        return is_indexed ? nl_py_next(item) : item;
    if (nl_is_among(container, "tuple Tuple"))
        return nl_py_is(nl_py_next(item), NL_PY_ELLIPSIS) ? item : NULL;
    return nl_is_among(container, COLLECTIONS) ? item : NULL;
}

/* The annotation of a variable, or that of the parameter that is assigned to it. */
static const NlPyNode *annotation_of(const NlPyResolver *resolver, NlId symbol)
{
    const NlPyNode *first = nl_py_first_binding(resolver, symbol);

    NL_EACH_BINDING (binding, first) {
        const NlPyNode *annotation = nl_py_child(nl_py_parent(binding), NL_PY_ROLE_ANNOTATION);
        if (annotation && !nl_py_definition(binding))
            return annotation;
    }
    const NlPyNode *value = first && !first->next_binding ? nl_py_assigned(first) : NULL;
    const NlPyNode *source =
        nl_py_is(value, NL_PY_NAME) ? nl_py_first_binding(resolver, nl_py_symbol_id(value)) : NULL;
    return nl_py_child(nl_py_headed_by(source, NL_PY_PARAMETER), NL_PY_ROLE_ANNOTATION);
}

NlPyValues nl_py_evaluate_declared_items(NlPyResolver *resolver, const NlPyNode *container,
                                         bool is_indexed)
{
    if (!nl_py_is(container, NL_PY_NAME) && !nl_py_is(container, NL_PY_ATTRIBUTE))
        return nl_py_unknown();

    g_auto(NlPyMeaning) meaning = nl_py_meaning_of(resolver, container);
    NlPyValues values = {0};
    if (meaning.is_guessed || meaning.is_outside)
        return nl_py_unknown();
    NL_EACH_ID (symbol, meaning.symbols) {
        const NlPyNode *item = nl_py_item_annotation(annotation_of(resolver, symbol), is_indexed);
        nl_py_add_values(&values, nl_py_evaluate_annotation(resolver, item));
    }
    return values.count ? values : nl_py_unknown();
}

static NlPyValues evaluate_yields(NlPyResolver *resolver, const NlPyNode *function)
{
    const NlPyNode *item =
        nl_py_item_annotation(nl_py_child(function, NL_PY_ROLE_ANNOTATION), false);
    NlPyValues values = {0};

    if (item)
        return nl_py_evaluate_annotation(resolver, item);
    NL_EACH_NODE (node, function) {
        if (node->kind != NL_PY_YIELD || node->scope != function->inner || !nl_py_first(node))
            continue;
        /* What is delegated to may be this very function. */
        nl_py_add_values(&values,
                         *node->text ? nl_py_unknown() : nl_py_evaluate(resolver, node + 1));
    }
    return values.count ? values : nl_py_unknown();
}

typedef NlPyValues (*Outcome)(NlPyResolver *resolver, const NlPyNode *function);

/* Unknown unless all the callees are functions of the project. */
static NlPyValues evaluate_outcomes(NlPyResolver *resolver, NlPyValues callees, Outcome outcome)
{
    NlPyValues values = {0};

    NL_EACH_VALUE (callee, callees) {
        const NlPyNode *function =
            callee->kind == NL_PY_VALUE_FUNCTION ? nl_py_opener(resolver, callee->id) : NULL;
        nl_py_add_values(&values, function ? outcome(resolver, function) : nl_py_unknown());
    }
    return values.count ? values : nl_py_unknown();
}

/* Likewise for one of two special methods, whichever each object has. */
static NlPyValues evaluate_protocol(NlPyResolver *resolver, const NlPyValue *object,
                                    const char *const methods[2], Outcome outcome)
{
    NlPyValues values = {0};

    for (size_t i = 0; i < 2 && methods[i] && object->kind == NL_PY_VALUE_INSTANCE; i++) {
        if (!nl_py_class_member(resolver, nl_py_class_of_value(resolver, object), methods[i]))
            continue;
        NlPyValues callees =
            nl_py_evaluate_attribute(resolver, &(NlPyValues){1, {*object}}, methods[i], NULL);
        nl_py_add_values(&values, evaluate_outcomes(resolver, callees, outcome));
    }
    return values.count ? values : nl_py_unknown();
}

NlPyValues nl_py_evaluate_special(NlPyResolver *resolver, const NlPyValue *object,
                                  const char *method)
{
    return evaluate_protocol(resolver, object, (const char *const[]){method, NULL},
                             nl_py_evaluate_result);
}

static bool are_builtin(const NlPyResolver *resolver, const NlPyValues *values)
{
    NL_EACH_VALUE (value, *values) {
        const NlPyModule *maker = nl_py_maker(resolver, value);
        if (!maker || !g_str_equal(maker->name, "builtins"))
            return false;
    }
    return values->count;
}

static NlPyValues iterate(NlPyResolver *resolver, const NlPyNode *function)
{
    return nl_py_is_wrapped(function) ? nl_py_unknown() : evaluate_yields(resolver, function);
}

static NlPyValues enter(NlPyResolver *resolver, const NlPyNode *function)
{
    return nl_py_is_decorated_with(function, "contextmanager asynccontextmanager")
               ? evaluate_yields(resolver, function)
               : nl_py_unknown();
}

static NlPyValues await(NlPyResolver *resolver, const NlPyNode *function)
{
    return *function->text ? nl_py_evaluate_result(resolver, function) : nl_py_unknown();
}

NlPyValues nl_py_evaluate_items(NlPyResolver *resolver, const NlPyNode *iterable)
{
    static const char *const methods[] = {"__iter__", "__aiter__"};
    NlPyValues values = {0};

    while (nl_py_calls_builtin(iterable, "list tuple sorted reversed iter"))
        iterable = nl_py_argument(iterable, 0);
    if (nl_py_is(iterable, NL_PY_SEQUENCE)) {
        NL_EACH_CHILD (item, iterable)
            nl_py_add_values(&values, nl_py_evaluate(resolver, item));
        return values;
    }
    if (nl_py_is(iterable, NL_PY_COMPREHENSION) && iterable[1].kind != NL_PY_PAIR)
        return nl_py_evaluate(resolver, iterable + 1);
    if (nl_py_calls(iterable, "values"))
        values = nl_py_evaluate_declared_items(resolver, nl_py_first(iterable + 1), true);
    else if (nl_py_is(iterable, NL_PY_CALL))
        values = evaluate_outcomes(resolver, nl_py_evaluate(resolver, iterable + 1), iterate);
    else
        values = nl_py_evaluate_declared_items(resolver, iterable, false);
    if (!nl_py_has_value(&values, NL_PY_VALUE_UNKNOWN))
        return values;

    NlPyValues objects = nl_py_evaluate(resolver, iterable);
    if (objects.count != 1)
        return nl_py_unknown();
    if (nl_py_makes_plain_values(nl_py_maker(resolver, objects.items)) ||
        (are_builtin(resolver, &objects) && nl_py_calls(iterable, "split rsplit splitlines")))
        return objects;
    return evaluate_protocol(resolver, objects.items, methods, iterate);
}

NlPyValues nl_py_evaluate_element(NlPyResolver *resolver, const NlPyNode *subscript,
                                  const NlPyValues *containers)
{
    bool is_slice = nl_py_is(nl_py_next(nl_py_first(subscript)), NL_PY_SLICE);

    if (are_builtin(resolver, containers) &&
        (is_slice || nl_py_calls(subscript + 1, "split rsplit splitlines partition rpartition")))
        return nl_py_builtin_value(resolver);
    NlPyValues values =
        is_slice ? nl_py_unknown() : nl_py_evaluate_declared_items(resolver, subscript + 1, true);
    return nl_py_has_value(&values, NL_PY_VALUE_UNKNOWN) && containers->count == 1
               ? nl_py_evaluate_special(resolver, containers->items, "__getitem__")
               : values;
}

NlPyValues nl_py_evaluate_operation(NlPyResolver *resolver, const NlPyNode *binary)
{
    static const char *const methods[][2] = {
        {"+", "__add__"}, {"-", "__sub__"}, {"*", "__mul__"},    {"/", "__truediv__"},
        {"|", "__or__"},  {"&", "__and__"}, {"@", "__matmul__"},
    };
    NlPyValues left = nl_py_evaluate(resolver, nl_py_first(binary));

    if (are_builtin(resolver, &left)) {
        NlPyValues right = g_str_equal(binary->text, "%") && binary[1].kind == NL_PY_STRING
                               ? left
                               : nl_py_evaluate(resolver, nl_py_next(binary + 1));
        return are_builtin(resolver, &right) ? nl_py_builtin_value(resolver) : nl_py_unknown();
    }
    if (left.count != 1)
        return nl_py_unknown();
    /* path / name */
    if (nl_py_makes_plain_values(nl_py_maker(resolver, left.items)))
        return left;
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++)
        if (g_str_equal(binary->text, methods[i][0]))
            return nl_py_evaluate_special(resolver, left.items, methods[i][1]);
    return nl_py_unknown();
}

NlPyValues nl_py_evaluate_entered(NlPyResolver *resolver, const NlPyNode *manager)
{
    static const char *const methods[] = {"__enter__", "__aenter__"};
    NlPyValues values = {0};

    if (manager->kind == NL_PY_CALL) {
        NlPyValues yielded =
            evaluate_outcomes(resolver, nl_py_evaluate(resolver, manager + 1), enter);
        if (!nl_py_has_value(&yielded, NL_PY_VALUE_UNKNOWN))
            return yielded;
    }
    NlPyValues objects = nl_py_evaluate(resolver, manager);
    NL_EACH_VALUE (object, objects)
        nl_py_add_values(&values,
                         object->kind == NL_PY_VALUE_OUTSIDE
                             ? (NlPyValues){1, {*object}}
                             : evaluate_protocol(resolver, object, methods, nl_py_evaluate_result));
    return values;
}

NlPyValues nl_py_evaluate_awaited(NlPyResolver *resolver, const NlPyNode *awaitable)
{
    return nl_py_is(awaitable, NL_PY_CALL)
               ? evaluate_outcomes(resolver, nl_py_evaluate(resolver, awaitable + 1), await)
               : nl_py_unknown();
}
