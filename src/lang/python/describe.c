/* Reads a symbol's facts off the statements that bind it. */
#include "lang/python/describe.h"

#include "lang/python/scopes.h"
#include "words/identifier.h"

#include <string.h>

#define LANGUAGE_DECORATORS                                                                       \
    "staticmethod classmethod property cached_property setter getter deleter abstract* overload " \
    "override final dataclass"

/* Names that test runners and other tools look for in a module or class. */
#define HOOKS                                                                                   \
    "setUpModule tearDownModule setup_module teardown_module setup_function teardown_function " \
    "setup_class teardown_class setup_method teardown_method load_tests pytest_* pytestmark "   \
    "collect_ignore collect_ignore_glob _repr_* _ipython_* _fields_ _pack_ _anonymous_ "        \
    "_as_parameter_ _missing_ _generate_next_value_ _ignore_ _order_ _type_ _length_"

/* Those that unittest looks for, in a class that is or may be mixed into one of its own. */
#define UNITTEST_HOOKS                                                                  \
    "setUp tearDown setUpClass tearDownClass asyncSetUp asyncTearDown runTest maxDiff " \
    "longMessage failureException shouldStop testsRun"

static const struct {
    NlValue value;
    const char *names; /* of types, and of calls that are sure to return one */
} VALUES[] = {
    {NL_VALUE_BOOLEAN, "bool TypeGuard TypeIs isinstance issubclass hasattr callable any all"},
    {NL_VALUE_INTEGER, "int len ord"},
    {NL_VALUE_REAL, "float"},
    {NL_VALUE_STRING, "str bytes repr chr"},
    {NL_VALUE_COLLECTION, "list dict set frozenset tuple sorted List Dict Set FrozenSet Tuple "
                          "Sequence Mapping Iterable Iterator Generator"},
};

static bool is_capitalised(const char *name)
{
    return g_unichar_isupper(g_utf8_get_char_validated(name + strspn(name, "_"), -1));
}

static NlValue value_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(VALUES); i++)
        if (nl_is_among(name, VALUES[i].names))
            return VALUES[i].value;
    return NL_VALUE_UNKNOWN;
}

static NlValue value_of(const NlPyNode *node)
{
    /* `"%d" % n`, `"a" + b` and `"-".join(parts)` are strings. */
    if (nl_py_is(node, NL_PY_BINARY) || nl_py_calls(node, "join format")) {
        const NlPyNode *head =
            node->kind == NL_PY_BINARY ? nl_py_first(node) : nl_py_first(node + 1);
        return nl_py_is(head, NL_PY_STRING) ? NL_VALUE_STRING : NL_VALUE_UNKNOWN;
    }
    switch (node ? node->kind : NL_PY_OTHER) {
    case NL_PY_NONE:
        return NL_VALUE_NOTHING;
    case NL_PY_BOOLEAN:
    case NL_PY_NOT:
    case NL_PY_COMPARISON:
        return NL_VALUE_BOOLEAN;
    case NL_PY_INTEGER:
        return NL_VALUE_INTEGER;
    case NL_PY_REAL:
        return NL_VALUE_REAL;
    case NL_PY_STRING:
    case NL_PY_STRINGS:
        return NL_VALUE_STRING;
    case NL_PY_SEQUENCE:
    case NL_PY_DICTIONARY:
    case NL_PY_COMPREHENSION:
        return NL_VALUE_COLLECTION;
    case NL_PY_CALL:
        return node[1].kind == NL_PY_NAME ? value_named(node[1].text) : NL_VALUE_UNKNOWN;
    case NL_PY_CONDITIONAL:
        if (value_of(node + 1) != NL_VALUE_STRING)
            return NL_VALUE_UNKNOWN;
        return nl_py_is(nl_py_next(nl_py_next(node + 1)), NL_PY_STRING) ? NL_VALUE_STRING
                                                                        : NL_VALUE_UNKNOWN;
    default:
        return NL_VALUE_UNKNOWN;
    }
}

static void describe_annotation(NlIndex *facts, NlSymbol *symbol, const NlPyNode *annotation)
{
    const char *name = nl_py_last_name(annotation);

    if (nl_py_is(annotation, NL_PY_STRING) && nl_name_is_identifier(annotation->text))
        name = annotation->text;
    symbol->value = nl_py_is(annotation, NL_PY_NONE) ? NL_VALUE_NOTHING : value_named(name);
    if (!symbol->value && !nl_py_is(annotation, NL_PY_SUBSCRIPT))
        symbol->type = nl_index_intern(facts, name);
}

/* What all of a function's `return` statements agree on. */
static NlValue returned_value(const NlPyNode *function)
{
    NlValue value = NL_VALUE_NOTHING;
    bool has_returned = false;

    for (const NlPyNode *node = function + 1; node < function + function->size; node++) {
        if (node->kind == NL_PY_FUNCTION || node->kind == NL_PY_LAMBDA) {
            node += node->size - 1;
        } else if (node->kind == NL_PY_YIELD) {
            return NL_VALUE_COLLECTION;
        } else if (node->kind == NL_PY_RETURN) {
            NlValue returned = node->size > 1 ? value_of(node + 1) : NL_VALUE_NOTHING;
            value = has_returned && returned != value ? NL_VALUE_UNKNOWN : returned;
            has_returned = true;
        }
    }
    return value;
}

/* The class that a function's last statement makes and returns, going by its capital. */
static NlText returned_class(NlIndex *facts, const NlPyNode *last)
{
    const NlPyNode *result = nl_py_is(last, NL_PY_RETURN) ? nl_py_first(last) : NULL;
    const char *name = nl_py_is(result, NL_PY_CALL) ? nl_py_last_name(result) : "";

    return is_capitalised(name) ? nl_index_intern(facts, name) : NL_NONE;
}

/* The attribute that is all of a function's result. A method counts if it is called on the first
 * parameter, or on what that leads to. */
static NlText sole_attribute(NlIndex *facts, const NlPyNode *function, const NlPyNode *result)
{
    if (nl_py_is(result, NL_PY_ATTRIBUTE))
        return nl_index_intern(facts, result->text);
    const NlPyNode *parameter = nl_py_child(function, NL_PY_ROLE_PARAMETER);
    if (!parameter || !nl_py_is(result, NL_PY_CALL) || result[1].kind != NL_PY_ATTRIBUTE ||
        nl_py_is_receiver(parameter))
        return NL_NONE;

    const NlPyNode *head = result;
    while (head->kind == NL_PY_ATTRIBUTE || head->kind == NL_PY_CALL ||
           head->kind == NL_PY_SUBSCRIPT)
        head++;
    const NlPyNode *name = nl_py_parameter_name(parameter);
    return name && head->kind == NL_PY_NAME && g_str_equal(head->text, name->text)
               ? nl_index_intern(facts, result[1].text)
               : NL_NONE;
}

static void describe_body(NlIndex *facts, NlSymbol *symbol, const NlPyNode *function)
{
    const NlPyNode *first = nl_py_child(function, NL_PY_ROLE_BODY);

    while (first && (first->flags & NL_PY_PROSE))
        first = nl_py_next(first);
    const NlPyNode *last = first;
    while (nl_py_next(last))
        last = nl_py_next(last);

    NlValue value = returned_value(function);
    if (!first || (value == NL_VALUE_NOTHING && last->kind == NL_PY_RAISE) ||
        (first == last && value == NL_VALUE_NOTHING &&
         (first->kind == NL_PY_PASS || first->kind == NL_PY_ELLIPSIS ||
          first->kind == NL_PY_RETURN)) ||
        nl_py_is_decorated_with(function, "abstract* overload"))
        symbol->flags |= NL_SYMBOL_STUB;
    if (first == last && nl_py_is(first, NL_PY_RETURN))
        symbol->detail = sole_attribute(facts, function, nl_py_first(first));
    symbol->type = returned_class(facts, last);
    if (nl_py_child(function, NL_PY_ROLE_ANNOTATION))
        describe_annotation(facts, symbol, nl_py_child(function, NL_PY_ROLE_ANNOTATION));
    else if (!(symbol->flags & NL_SYMBOL_STUB))
        symbol->value = value;
}

static void describe_definition(NlIndex *facts, NlSymbol *symbol, const NlPyNode *definition)
{
    bool is_member = nl_index_scope(facts, symbol->scope)->kind == NL_SCOPE_CLASS;

    symbol->body = definition->inner;
    NL_EACH_DECORATOR (decorator, definition) {
        if (!nl_is_among(nl_py_last_name(decorator), LANGUAGE_DECORATORS))
            symbol->flags |= NL_SYMBOL_DECORATED;
        if (g_str_has_suffix(nl_py_last_name(decorator), "property"))
            symbol->flags |= NL_SYMBOL_PROPERTY;
    }
    if (definition->kind == NL_PY_CLASS) {
        symbol->kind = NL_KIND_TYPE;
        return;
    }
    symbol->kind = is_member ? NL_KIND_METHOD : NL_KIND_FUNCTION;
    if (is_member && nl_is_among(nl_py_defined_name(definition), "__init__ __new__"))
        symbol->flags |= NL_SYMBOL_CONSTRUCTOR;
    describe_body(facts, symbol, definition);
}

static void describe_parameter(NlIndex *facts, NlSymbol *symbol, const NlPyNode *parameter)
{
    const NlPyNode *name = nl_py_parameter_name(parameter);
    NlPyKind wrapper = nl_py_parent(name)->kind;

    symbol->kind = NL_KIND_PARAMETER;
    if (wrapper == NL_PY_SPLAT || wrapper == NL_PY_DOUBLE_SPLAT)
        symbol->flags |= NL_SYMBOL_VARIADIC;
    if (nl_py_is_receiver(parameter))
        symbol->flags |= NL_SYMBOL_RECEIVER;
    describe_annotation(facts, symbol, nl_py_child(parameter, NL_PY_ROLE_ANNOTATION));

    for (const NlPyNode *before = nl_py_child(nl_py_parent(parameter), NL_PY_ROLE_PARAMETER);
         before != parameter; before = nl_py_next(before)) {
        const NlPyNode *other = nl_py_parameter_name(before);
        if (before->kind == NL_PY_STAR || nl_py_is(nl_py_parent(other), NL_PY_SPLAT))
            symbol->flags |= NL_SYMBOL_KEYWORD_ONLY;
        if (other && !(nl_index_symbol(facts, other->symbol)->flags & NL_SYMBOL_RECEIVER))
            symbol->position++;
    }
}

bool nl_py_makes_named_type(const NlPyNode *value)
{
    return nl_py_calls(value, "TypeVar TypeVarTuple ParamSpec NewType namedtuple NamedTuple "
                              "TypedDict TypeAliasType make_dataclass new_class Enum IntEnum "
                              "StrEnum Flag IntFlag") ||
           (nl_py_calls(value, "type") && nl_py_argument(value, 2));
}

static bool is_all_capitals(const char *name)
{
    return is_capitalised(name) && !name[strcspn(name, "abcdefghijklmnopqrstuvwxyz")];
}

/* Whether `Name = value` may well make a type, going by how both are spelled. */
static bool may_name_type(const char *name, const NlPyNode *value)
{
    if (!value || !is_capitalised(name) || is_all_capitals(name) || value_of(value))
        return false;
    if (value->kind == NL_PY_BINARY)
        return g_str_equal(value->text, "|");
    return value->kind != NL_PY_OTHER && value->kind != NL_PY_LAMBDA;
}

static bool is_enumeration(const NlPyNode *class)
{
    NL_EACH_CHILD (base, class) {
        const char *name = base->role == NL_PY_ROLE_ARGUMENT ? nl_py_last_name(base) : "";
        if (g_str_has_suffix(name, "Enum") || nl_is_among(name, "Flag IntFlag") ||
            g_str_has_suffix(name, "Choices"))
            return true;
    }
    return false;
}

static NlKind kind_of_variable(const NlPyUnit *unit, const NlSymbol *symbol,
                               const NlPyNode *binding)
{
    const NlPyNode *opener = nl_py_unit_opener(unit, symbol->scope);
    const NlPyNode *value = nl_py_assigned(binding);
    const char *name = nl_index_text(unit->facts, symbol->name);
    bool is_member = nl_index_scope(unit->facts, symbol->scope)->kind == NL_SCOPE_CLASS;

    if (binding->kind != NL_PY_NAME)
        return is_all_capitals(name) ? NL_KIND_CONSTANT : NL_KIND_FIELD;
    if (nl_py_makes_named_type(value))
        return NL_KIND_TYPE;
    if (is_member && value && *name != '_' && is_enumeration(opener))
        return NL_KIND_ENUMERATOR;
    if (may_name_type(name, value))
        return value->kind == NL_PY_CALL || symbol->scope != NL_PY_OWN ? NL_KIND_UNSTYLED
                                                                       : NL_KIND_TYPE;
    if (symbol->scope == NL_PY_OWN)
        return is_all_capitals(name) || (is_capitalised(name) && value) ? NL_KIND_CONSTANT
                                                                        : NL_KIND_GLOBAL;
    if (is_member)
        return is_all_capitals(name) ? NL_KIND_CONSTANT : NL_KIND_FIELD;
    bool is_fixed = value_of(value) && value->kind != NL_PY_CALL && !binding->next_binding;
    return is_fixed && is_all_capitals(name) && strlen(name) > 2 ? NL_KIND_CONSTANT
                                                                 : NL_KIND_VARIABLE;
}

static void describe_variable(const NlPyUnit *unit, NlSymbol *symbol, const NlPyNode *binding)
{
    const NlPyNode *value = nl_py_assigned(binding);
    const NlPyNode *annotation =
        nl_py_child(nl_py_headed_by(binding, NL_PY_ASSIGNMENT), NL_PY_ROLE_ANNOTATION);

    symbol->kind = g_str_equal(nl_py_last_name(annotation), "TypeAlias")
                       ? NL_KIND_TYPE
                       : kind_of_variable(unit, symbol, binding);
    if (symbol->kind == NL_KIND_GLOBAL && g_str_equal(nl_py_last_name(annotation), "Final"))
        symbol->kind = NL_KIND_CONSTANT;
    if (annotation)
        describe_annotation(unit->facts, symbol, annotation);
    else if (value_of(value) != NL_VALUE_NOTHING)
        symbol->value = value_of(value);
    if (!annotation && nl_py_is(value, NL_PY_CALL))
        symbol->type = nl_index_intern(unit->facts, nl_py_last_name(value));
    if (nl_py_is(value, NL_PY_NAME) || nl_py_is(value, NL_PY_ATTRIBUTE)) {
        symbol->flags |= NL_SYMBOL_ALIAS;
        symbol->detail = nl_index_intern(unit->facts, value->text);
    }
    if (nl_py_is(value, NL_PY_LAMBDA)) {
        symbol->flags |= NL_SYMBOL_CALLABLE;
        symbol->detail = sole_attribute(unit->facts, value, nl_py_child(value, NL_PY_ROLE_BODY));
    }
    if (nl_py_calls(value, "TypeVar TypeVarTuple ParamSpec"))
        symbol->flags |= NL_SYMBOL_TYPE_PARAMETER;
    if (nl_py_is(value, NL_PY_CALL))
        symbol->body = value->inner;
}

static bool is_definition(const NlPyNode *binding)
{
    const NlPyNode *parent = nl_py_parent(binding);
    return binding->role == NL_PY_ROLE_NAME &&
           (parent->kind == NL_PY_FUNCTION || parent->kind == NL_PY_CLASS);
}

/* Whether running `first` may be followed by running `second`, which gives the name a new value. */
static bool reassigns(const NlPyNode *first, const NlPyNode *second)
{
    const NlPyNode *block = nl_py_parent(nl_py_parent(first));

    if (nl_py_headed_by(second, NL_PY_AUGMENTED) || nl_py_parameter_of(first))
        return true;
    /* Otherwise the two may be the branches of one `if`. */
    return nl_py_assigned(first) && nl_py_assigned(second) &&
           nl_py_parent(nl_py_parent(second)) >= block &&
           (block->kind != NL_PY_OTHER || nl_py_parent(nl_py_parent(second)) == block);
}

/* Returns the binding that says most about the symbol. */
static const NlPyNode *survey_bindings(const NlPyUnit *unit, NlId id)
{
    NlSymbol *symbol = nl_index_symbol(unit->facts, id);
    const NlPyNode *first = nl_py_unit_binding(unit, id);
    const NlPyNode *best = first;

    NL_EACH_BINDING (binding, first) {
        const NlPyNode *value = nl_py_assigned(binding);
        if (is_definition(binding)) {
            nl_index_scope(unit->facts, nl_py_parent(binding)->inner)->owner = id;
            best = is_definition(best) || nl_py_parameter_of(best) ? best : binding;
        } else if (nl_py_is(value, NL_PY_CALL) && value->inner) {
            nl_index_scope(unit->facts, value->inner)->owner = id;
        }
        if (binding != first && reassigns(first, binding))
            symbol->flags |= NL_SYMBOL_REASSIGNED;
        if (binding->kind == NL_PY_NAME &&
            nl_index_scope(unit->facts, symbol->scope)->kind == NL_SCOPE_CLASS &&
            !is_definition(binding))
            symbol->flags |= NL_SYMBOL_STATIC;
    }
    return best;
}

static void describe_kind(const NlPyUnit *unit, NlSymbol *symbol, const NlPyNode *binding)
{
    const NlPyNode *parameter = nl_py_parameter_of(binding);

    if (binding->kind == NL_PY_STRING) {
        symbol->kind = NL_KIND_FIELD;
    } else if (binding->flags & NL_PY_IN_IMPORT) {
        symbol->kind = NL_KIND_IMPORT;
    } else if (is_definition(binding)) {
        symbol->place.offset = binding->start;
        describe_definition(unit->facts, symbol, nl_py_parent(binding));
    } else if (parameter) {
        describe_parameter(unit->facts, symbol, parameter);
    } else if (binding->flags & (NL_PY_STORED | NL_PY_IN_PATTERN)) {
        describe_variable(unit, symbol, binding);
    } else {
        symbol->kind = NL_KIND_TYPE;
        if (nl_index_scope(unit->facts, symbol->scope)->kind == NL_SCOPE_BLOCK)
            symbol->flags |= NL_SYMBOL_TYPE_PARAMETER;
    }
}

static bool is_exported(const NlIndex *facts, const NlSymbol *symbol, const char *name)
{
    const NlScope *scope = nl_index_scope(facts, symbol->scope);

    if (symbol->kind == NL_KIND_PARAMETER)
        return nl_index_symbol(facts, scope->owner)->flags & NL_SYMBOL_EXPORTED;
    return symbol->kind != NL_KIND_IMPORT && (*name != '_' || nl_py_is_dunder(name)) &&
           (scope->kind == NL_SCOPE_MODULE || scope->kind == NL_SCOPE_CLASS);
}

static bool may_serve_unittest(const NlPyNode *class)
{
    static const char *const signs[] = {"Base",  "Case",   "Fixture", "Helper", "Mixin",
                                        "MixIn", "Result", "Test",    NULL};

    return !nl_py_is(class, NL_PY_CLASS) || nl_py_child(class, NL_PY_ROLE_ARGUMENT) ||
           nl_text_has_any(nl_py_defined_name(class), signs);
}

static bool is_hook(const NlPyUnit *unit, NlId scope, const char *name)
{
    NlScopeKind kind = nl_index_scope(unit->facts, scope)->kind;

    if (kind == NL_SCOPE_CLASS && nl_is_among(name, UNITTEST_HOOKS))
        return may_serve_unittest(nl_py_unit_opener(unit, scope));
    /* nose calls a module's `setUp` too. */
    return (kind == NL_SCOPE_CLASS || kind == NL_SCOPE_MODULE) &&
           (nl_is_among(name, HOOKS) || nl_is_among(name, "setUp tearDown"));
}

static void describe_symbol(const NlPyUnit *unit, NlId id)
{
    NlSymbol *symbol = nl_index_symbol(unit->facts, id);
    const NlPyNode *binding = survey_bindings(unit, id);
    const char *name = nl_index_name(unit->facts, id);

    symbol->flags |= NL_SYMBOL_DEFINED;
    describe_kind(unit, symbol, binding);
    if (is_exported(unit->facts, symbol, name) && !(binding->flags & NL_PY_IN_DOCTEST))
        symbol->flags |= NL_SYMBOL_EXPORTED;
    if (*name == '_' && !nl_py_is_dunder(name))
        symbol->flags |= NL_SYMBOL_PRIVATE;
    if (binding->flags & NL_PY_IN_DOCTEST)
        symbol->flags |= NL_SYMBOL_FOLLOWER;
    if (nl_py_is_dunder(name) || is_hook(unit, symbol->scope, name))
        symbol->flags |= NL_SYMBOL_IMPOSED;
}

void nl_py_describe_symbols(NlPyUnit *unit)
{
    for (NlId id = 1; id < unit->facts->symbols->len; id++)
        describe_symbol(unit, id);
}
