/* What a symbol holds: all that its bindings give it. Each symbol is worked out once. */
#include "lang/python/scopes.h"
#include "lang/python/uses/attributes.h"

enum {
    MAX_CALLERS = 50
};

static NlPyValues evaluate_receiver(NlPyResolver *resolver, const NlPyNode *function)
{
    const NlPyNode *class = nl_py_class_of(function);
    NlPyValue value = {NL_PY_VALUE_INSTANCE, true, nl_py_scope_id(class, class->inner), NULL};

    if (nl_py_is_decorated_with(function, "classmethod") ||
        nl_is_among(nl_py_defined_name(function), "__new__ __init_subclass__ __class_getitem__"))
        value.kind = NL_PY_VALUE_CLASS;
    /* The instances of a metaclass are classes, of which we know nothing. */
    if (nl_py_class(resolver->project, value.id)->flags & NL_PY_CLASS_META)
        return (NlPyValues){2, {value, {.kind = NL_PY_VALUE_UNKNOWN}}};
    return (NlPyValues){1, {value}};
}

/* The values, as far as they are known, that calls of the function's name pass to a parameter. */
static NlPyValues evaluate_arguments(NlPyResolver *resolver, const NlPyNode *name)
{
    const NlPyNode *function = nl_py_parent(nl_py_parameter_of(name));
    const NlPyNode *class = nl_py_class_of(function);
    bool is_constructor = class && g_str_equal(nl_py_defined_name(function), "__init__");
    const GPtrArray *calls =
        nl_py_name(resolver, nl_py_defined_name(is_constructor ? class : function))->calls;
    NlPyValues values = {0};

    for (unsigned i = 0; nl_py_is(function, NL_PY_FUNCTION) && i < MIN(calls->len, MAX_CALLERS);
         i++) {
        NlPyValues passed =
            nl_py_evaluate(resolver, nl_py_argument_for(resolver, calls->pdata[i], name));
        NL_EACH_VALUE (value, passed) {
            if (value->kind != NL_PY_VALUE_UNKNOWN)
                nl_py_add_value(&values, *value);
        }
    }
    return values;
}

static NlPyValues evaluate_parameter(NlPyResolver *resolver, const NlPyNode *name)
{
    const NlPyNode *parameter = nl_py_parameter_of(name);
    const NlPyNode *annotation = nl_py_child(parameter, NL_PY_ROLE_ANNOTATION);
    NlPyKind wrapper = nl_py_parent(name)->kind;

    if (nl_py_is_receiver(parameter))
        return evaluate_receiver(resolver, nl_py_parent(parameter));
    if (wrapper == NL_PY_SPLAT || wrapper == NL_PY_DOUBLE_SPLAT)
        return nl_py_builtin_value(resolver);

    /* Nothing enforces an annotation, so what callers are seen to pass counts too. */
    NlPyValues values = nl_py_evaluate_annotation(resolver, annotation);
    if (!nl_py_has_value(&values, NL_PY_VALUE_UNKNOWN))
        nl_py_add_values(&values, evaluate_arguments(resolver, name));
    return values;
}

NlPyValues nl_py_evaluate_with_callers(NlPyResolver *resolver, const NlPyNode *expression)
{
    NlPyValues values = nl_py_evaluate(resolver, expression);
    const NlPyNode *binding = nl_py_is(expression, NL_PY_NAME)
                                  ? nl_py_first_binding(resolver, nl_py_symbol_id(expression))
                                  : NULL;

    if (nl_py_parameter_of(binding) && nl_py_has_value(&values, NL_PY_VALUE_UNKNOWN))
        nl_py_add_values(&values, evaluate_arguments(resolver, binding));
    if (!nl_py_is(expression, NL_PY_ATTRIBUTE) || !nl_py_has_value(&values, NL_PY_VALUE_UNKNOWN))
        return values;

    /* self.library = library */
    const NlPyNode *class = nl_py_receiver_class(nl_py_module_of(expression)->unit, expression + 1);
    NlId field =
        class ? nl_py_class_member(resolver, nl_py_class_at(resolver, class), expression->text)
              : NL_NONE;
    const NlPyNode *given = nl_py_assigned(nl_py_first_binding(resolver, field));
    if (nl_py_is(given, NL_PY_NAME))
        nl_py_add_values(&values, nl_py_evaluate_with_callers(resolver, given));
    return values;
}

/* The target of `with value as name` or `except Error as name`. */
static NlPyValues evaluate_alias(NlPyResolver *resolver, const NlPyNode *clause)
{
    if (clause->kind == NL_PY_EXCEPT || nl_py_parent(clause)->kind == NL_PY_EXCEPT)
        return nl_py_evaluate_annotation(resolver, clause + 1);
    return nl_py_evaluate_entered(resolver, clause + 1);
}

static NlPyValues evaluate_target(NlPyResolver *resolver, const NlPyNode *target)
{
    const NlPyNode *parent = nl_py_parent(target);
    const NlPyNode *items = nl_py_child(parent, NL_PY_ROLE_VALUE);
    NlPyValues values = {0};

    if (parent->kind == NL_PY_DELETE)
        return values;
    if (target->role == NL_PY_ROLE_ALIAS)
        return evaluate_alias(resolver, parent);
    if (parent->kind == NL_PY_FOR)
        return nl_py_evaluate_items(resolver, items);
    if (parent->kind == NL_PY_SEQUENCE)
        return nl_py_evaluate_unpacked(resolver, target);
    if (parent->kind != NL_PY_ASSIGNMENT && parent->kind != NL_PY_WALRUS)
        return nl_py_unknown();

    const NlPyNode *annotation = nl_py_child(parent, NL_PY_ROLE_ANNOTATION);
    if (annotation && !nl_is_among(nl_py_last_name(annotation), "TypeAlias Final"))
        values = nl_py_evaluate_annotation(resolver, annotation);
    return items ? nl_py_narrow(values, nl_py_evaluate(resolver, nl_py_assigned(target))) : values;
}

/* A decorator may put something else in the place of a class. */
static NlPyValues evaluate_class(NlPyResolver *resolver, const NlPyNode *class)
{
    NlPyValues values = nl_py_one_value(NL_PY_VALUE_CLASS, nl_py_scope_id(class, class->inner));

    NL_EACH_DECORATOR (decorator, class) {
        NlPyValues callees = nl_py_evaluate(resolver, decorator);
        const NlPyNode *function = callees.items->kind == NL_PY_VALUE_FUNCTION
                                       ? nl_py_opener(resolver, callees.items->id)
                                       : NULL;
        NlPyValues results = function ? nl_py_evaluate_result(resolver, function) : (NlPyValues){0};
        NL_EACH_VALUE (result, results) {
            if (nl_py_class_of_value(resolver, result))
                nl_py_add_value(&values, *result);
        }
    }
    return values;
}

static NlPyValues evaluate_definition(NlPyResolver *resolver, const NlPyNode *definition)
{
    NlId scope = nl_py_scope_id(definition, definition->inner);

    if (definition->kind == NL_PY_CLASS)
        return evaluate_class(resolver, definition);
    if (nl_py_is_decorated_with(definition, "setter deleter"))
        return (NlPyValues){0};
    if (nl_py_is_decorated_with(definition, "property cached_property"))
        return nl_py_evaluate_result(resolver, definition);
    return nl_py_one_value(NL_PY_VALUE_FUNCTION, scope);
}

/* `case Point() as point`, and `case str(text)` */
static NlPyValues evaluate_capture(NlPyResolver *resolver, const NlPyNode *capture)
{
    const NlPyNode *parent = nl_py_parent(capture);

    if (parent->kind == NL_PY_AS && parent[1].kind == NL_PY_CLASS_PATTERN)
        return nl_py_evaluate_annotation(resolver, parent + 2);
    return parent->kind == NL_PY_CLASS_PATTERN &&
                   nl_is_among(parent[1].text, "str bytes int float bool list tuple dict set")
               ? nl_py_evaluate_annotation(resolver, parent + 1)
               : nl_py_unknown();
}

static NlPyValues evaluate_binding(NlPyResolver *resolver, const NlPyNode *binding)
{
    if (nl_py_definition(binding))
        return evaluate_definition(resolver, nl_py_definition(binding));
    if (nl_py_parameter_of(binding))
        return evaluate_parameter(resolver, binding);
    if (binding->flags & NL_PY_IN_PATTERN)
        return evaluate_capture(resolver, binding);
    if (!(binding->flags & NL_PY_STORED))
        return nl_py_unknown();

    /* What a call puts in a class's body may be a descriptor, which yields something else. */
    NlPyValues values = evaluate_target(resolver, binding);
    if (binding->kind == NL_PY_NAME && nl_py_is(nl_py_assigned(binding), NL_PY_CALL) &&
        nl_py_home_kind(resolver, nl_py_symbol_id(binding)) == NL_SCOPE_CLASS &&
        !nl_py_has_value(&values, NL_PY_VALUE_LIBRARY) &&
        !nl_py_child(nl_py_parent(binding), NL_PY_ROLE_ANNOTATION))
        nl_py_add_values(&values, nl_py_unknown());
    return values;
}

NlPyValues nl_py_evaluate_binding(NlPyResolver *resolver, const NlPyNode *binding)
{
    NlPyValues *known = g_hash_table_lookup(resolver->values, binding);

    if (!known) {
        known = nl_py_start_evaluating(resolver, binding);
        *known = evaluate_binding(resolver, binding);
    }
    return *known;
}

/* The dotted name of what an import takes from ctypes or cffi, or NL_NONE. */
static NlText foreign_import(const NlPyResolver *resolver, NlId symbol)
{
    const NlPyProject *project = resolver->project;
    const NlPyModule *module = nl_py_module_of_symbol(project, symbol);

    NL_EACH_MARK (number, module, NL_PY_MARK_IMPORT) {
        NlMark import = nl_py_mark(project, number);
        const char *source = nl_index_text(resolver->index, import.text);
        if (import.symbol == symbol && nl_is_among(source, "ctypes cffi"))
            return nl_index_intern_printf(resolver->index, "%s%s%s", source,
                                          import.detail ? "." : "",
                                          nl_index_text(resolver->index, import.detail));
    }
    return NL_NONE;
}

static bool is_imported_from_project(const NlPyResolver *resolver, NlId symbol)
{
    NlPyProject *project = resolver->project;
    const NlPyModule *module = nl_py_module_of_symbol(project, symbol);

    NL_EACH_MARK (number, module, NL_PY_MARK_IMPORT) {
        NlMark import = nl_py_mark(project, number);
        if (import.symbol == symbol && nl_py_imports_own(project, module, import))
            return true;
    }
    return false;
}

static NlPyValues evaluate_imports(NlPyResolver *resolver, NlId symbol)
{
    NlText foreign = foreign_import(resolver, symbol);
    NlPyValues values = {0};

    if (g_str_equal(nl_index_name(resolver->index, symbol), "__main__"))
        return nl_py_one_value(NL_PY_VALUE_ANY_MODULE, NL_NONE);
    if (foreign)
        return nl_py_one_value(NL_PY_VALUE_FOREIGN, foreign);
    const GArray *sources = nl_py_import_sources(resolver->project, symbol);
    NL_EACH_ID (source, sources)
        nl_py_add_values(&values, !source && is_imported_from_project(resolver, symbol)
                                      ? nl_py_unknown()
                                      : nl_py_evaluate_symbol(resolver, source));
    return values;
}

static NlPyValues evaluate_outside_symbol(NlPyResolver *resolver, NlId symbol)
{
    NlSymbol record = *nl_index_symbol(resolver->index, symbol);
    const NlPyModule *module = nl_py_module_of_symbol(resolver->project, symbol);

    if (g_str_equal(nl_py_top_package(module)->name, "ctypes") && record.scope == module->scope)
        return nl_py_one_value(NL_PY_VALUE_FOREIGN,
                               nl_index_intern_printf(resolver->index, "ctypes.%s",
                                                      nl_index_name(resolver->index, symbol)));
    if (record.kind == NL_KIND_IMPORT)
        return evaluate_imports(resolver, symbol);
    if (record.body && !(record.flags & NL_SYMBOL_PROPERTY))
        return nl_py_one_value(
            record.kind == NL_KIND_TYPE ? NL_PY_VALUE_CLASS : NL_PY_VALUE_FUNCTION, record.body);
    /* An outside object may hold one of ours. */
    if (record.scope != module->scope && !(module->flags & NL_PY_MODULE_NATIVE) &&
        !nl_py_makes_plain_values(module))
        return nl_py_unknown();
    return nl_py_one_value(NL_PY_VALUE_OUTSIDE, module->scope);
}

/* The functions that a patch puts in the place of a function. `text` names it. */
static NlPyValues evaluate_replacement(NlPyResolver *resolver, NlId symbol, const NlPyNode *text)
{
    const NlPyNode *call = nl_py_parent(text);
    const NlPyNode *owner = nl_py_call_taking(text, 1) ? nl_py_argument(call, 0) : NULL;
    const NlPyNode *given = nl_py_next(text);
    NlPyValues functions = {0};

    NL_EACH_CHILD (keyword, call) {
        if (keyword->kind == NL_PY_KEYWORD && nl_is_among(keyword->text, "new side_effect wraps"))
            given = nl_py_first(keyword);
    }
    if (owner) {
        NlPyValues owners = nl_py_evaluate(resolver, owner);
        g_auto(NlPyMeaning) meaning =
            nl_py_find_attribute(resolver, &owners, nl_py_name_of(resolver, symbol), text);
        if (!nl_ids_have(meaning.symbols, symbol))
            return functions;
    }
    NlPyValues values = nl_py_evaluate(resolver, given);
    NL_EACH_VALUE (value, values) {
        if (value->kind == NL_PY_VALUE_FUNCTION)
            nl_py_add_value(&functions, *value);
    }
    return functions;
}

static NlPyValues evaluate_own_symbol(NlPyResolver *resolver, NlId symbol)
{
    NlPyValues values = {0};
    const NlPyNode *first = nl_py_first_binding(resolver, symbol);
    NlKind kind = nl_index_symbol(resolver->index, symbol)->kind;
    NlScopeKind home = nl_py_home_kind(resolver, symbol);

    if (!first)
        return kind == NL_KIND_IMPORT ? evaluate_imports(resolver, symbol) : nl_py_unknown();
    NL_EACH_BINDING (binding, first)
        nl_py_add_values(&values, binding->flags & NL_PY_IN_IMPORT
                                      ? evaluate_imports(resolver, symbol)
                                      : evaluate_binding(resolver, binding));
    if (home != NL_SCOPE_CLASS && home != NL_SCOPE_MODULE)
        return values;
    NL_EACH_POINTER (NlPyNode, text, nl_py_name_of(resolver, symbol)->replacements)
        nl_py_add_values(&values, evaluate_replacement(resolver, symbol, text));
    if (kind == NL_KIND_IMPORT)
        return values;
    /* Any `x.name = value` may be meant. A function is only taken to be replaced by another. */
    NL_EACH_POINTER (NlPyNode, store, nl_py_name_of(resolver, symbol)->stores) {
        NlPyValues stored = nl_py_evaluate_binding(resolver, store);
        NL_EACH_VALUE (value, stored) {
            if (!nl_py_definition(first) || value->kind == NL_PY_VALUE_FUNCTION)
                nl_py_add_value(&values, *value);
        }
    }
    return values;
}

NlPyValues nl_py_evaluate_symbol(NlPyResolver *resolver, NlId symbol)
{
    const NlSymbol *record = nl_index_symbol(resolver->index, symbol);
    if (!symbol)
        return nl_py_one_value(NL_PY_VALUE_OUTSIDE, NL_NONE);
    if (record->kind == NL_KIND_MODULE)
        return nl_py_one_value(NL_PY_VALUE_MODULE, record->body);

    NlPyValues *known = g_hash_table_lookup(resolver->values, GUINT_TO_POINTER(symbol));
    if (known)
        return *known;
    known = nl_py_start_evaluating(resolver, GUINT_TO_POINTER(symbol));
    NlPyValues values = record->flags & NL_SYMBOL_OUTSIDE
                            ? evaluate_outside_symbol(resolver, symbol)
                            : evaluate_own_symbol(resolver, symbol);
    *known = values;
    return values;
}
