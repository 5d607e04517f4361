/* Evaluates names, attributes and annotations. What each symbol holds is worked out once. */
#include "lang/python/uses/values.h"

#include "lang/python/scopes.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/reflection.h"

#include <string.h>

enum {
    MAX_DEPTH = 40,
    MAX_CALLERS = 50,
};

NlPyValues nl_py_one_value(NlPyValueKind kind, NlId id)
{
    return (NlPyValues){1, {{.kind = kind, .id = id}}};
}

static NlPyValues unknown(void)
{
    return nl_py_one_value(NL_PY_VALUE_UNKNOWN, NL_NONE);
}

/* A string, a number or a collection. */
static NlPyValues builtin_value(const NlPyResolver *resolver)
{
    NlPyProject *project = resolver->project;
    return nl_py_one_value(NL_PY_VALUE_OUTSIDE,
                           nl_py_submodule(project, project->outside, "builtins")->scope);
}

void nl_py_add_value(NlPyValues *values, NlPyValue value)
{
    for (NlPyValue *known = values->items; known < values->items + values->count; known++) {
        if (known->kind == value.kind && known->id == value.id && known->call == value.call) {
            known->may_be_subclass |= value.may_be_subclass;
            return;
        }
    }
    if (values->count < NL_PY_MAX_VALUES)
        values->items[values->count++] = value;
    else
        values->items[NL_PY_MAX_VALUES - 1] = (NlPyValue){NL_PY_VALUE_UNKNOWN};
}

void nl_py_add_values(NlPyValues *values, NlPyValues more)
{
    NL_EACH_VALUE (value, more)
        nl_py_add_value(values, *value);
}

bool nl_py_has_value(const NlPyValues *values, NlPyValueKind kind)
{
    NL_EACH_VALUE (value, *values) {
        if (value->kind == kind)
            return true;
    }
    return false;
}

NlPyClass *nl_py_class_of_value(const NlPyResolver *resolver, const NlPyValue *value)
{
    bool has_class = value->kind >= NL_PY_VALUE_CLASS && value->kind <= NL_PY_VALUE_SUPER;
    return has_class ? nl_py_class(resolver->project, value->id) : NULL;
}

const NlPyModule *nl_py_maker(const NlPyResolver *resolver, const NlPyValue *value)
{
    if (value->kind < NL_PY_VALUE_MODULE || value->kind > NL_PY_VALUE_OUTSIDE)
        return NULL;
    const NlPyModule *module = nl_py_module_of_scope(resolver->project, value->id);
    return module && (module->flags & NL_PY_MODULE_OUTSIDE) ? module : NULL;
}

bool nl_py_is_outside_value(const NlPyResolver *resolver, const NlPyValue *value)
{
    return value->kind >= NL_PY_VALUE_OUTSIDE || nl_py_maker(resolver, value);
}

/* Whether the module's objects hold nothing but its own objects, text and numbers. */
static bool makes_plain_values(const NlPyModule *maker)
{
    return maker && (maker->flags & NL_PY_MODULE_STANDARD) &&
           nl_py_among(
               nl_py_top_package(maker)->name,
               "pathlib datetime _datetime decimal _decimal fractions re os posix uuid ipaddress");
}

static NlPyValues instances_of(NlPyResolver *resolver, NlPyValues classes)
{
    NlPyValues instances = {0};

    NL_EACH_VALUE (value, classes) {
        const NlPyClass *class = nl_py_class_of_value(resolver, value);
        const NlPyModule *maker = nl_py_maker(resolver, value);
        /* Abstract types describe a shape, which anything may have. */
        if (value->kind != NL_PY_VALUE_CLASS || (class->flags & NL_PY_CLASS_PROTOCOL) ||
            (maker && nl_py_among(maker->name, "typing* _collections_abc abc numbers")))
            nl_py_add_values(&instances, unknown());
        else
            nl_py_add_value(&instances, (NlPyValue){NL_PY_VALUE_INSTANCE, true, value->id, NULL});
    }
    return instances;
}

static NlPyValues evaluate_generic(NlPyResolver *resolver, const NlPyNode *subscript)
{
    const char *name = nl_py_last_name(subscript);
    const NlPyNode *first = nl_py_next(subscript + 1);
    NlPyValues values = {0};

    if (nl_py_is(first, NL_PY_BRACKETS))
        first = nl_py_first(first);
    if (nl_py_among(name, "Final ClassVar Annotated"))
        return nl_py_evaluate_annotation(resolver, first);
    if (!nl_py_among(name, "Optional Union Type type"))
        return nl_py_evaluate_annotation(resolver, subscript + 1);
    for (const NlPyNode *item = first; item; item = nl_py_next(item))
        nl_py_add_values(&values, nl_py_evaluate_annotation(resolver, item));
    for (unsigned i = 0; i < values.count && nl_py_among(name, "Type type"); i++)
        if (values.items[i].kind == NL_PY_VALUE_INSTANCE)
            values.items[i].kind = NL_PY_VALUE_CLASS;
    return values;
}

NlPyValues nl_py_evaluate_annotation(NlPyResolver *resolver, const NlPyNode *annotation)
{
    NlPyValues values = {0};

    switch (annotation ? annotation->kind : NL_PY_OTHER) {
    case NL_PY_NONE:
        return values;
    case NL_PY_STRING:
        return nl_py_evaluate_annotation(resolver, nl_py_first(nl_py_first(annotation)));
    case NL_PY_SUBSCRIPT:
        return evaluate_generic(resolver, annotation);
    case NL_PY_BINARY:
    case NL_PY_SEQUENCE:
        NL_EACH_CHILD (child, annotation)
            nl_py_add_values(&values, nl_py_evaluate_annotation(resolver, child));
        return values;
    case NL_PY_NAME:
    case NL_PY_ATTRIBUTE:
        if (nl_py_among(annotation->text, "object type Any"))
            return unknown();
        return instances_of(resolver, nl_py_evaluate(resolver, annotation));
    default:
        return unknown();
    }
}

static NlPyValues evaluate_receiver(NlPyResolver *resolver, const NlPyNode *function)
{
    const NlPyNode *class = nl_py_class_of(function);
    NlPyValue value = {NL_PY_VALUE_INSTANCE, true, nl_py_scope_id(class, class->inner), NULL};

    if (nl_py_is_decorated_with(function, "classmethod") ||
        nl_py_among(nl_py_defined_name(function), "__new__ __init_subclass__ __class_getitem__"))
        value.kind = NL_PY_VALUE_CLASS;
    /* The instances of a metaclass are classes, of which we know nothing. */
    if (nl_py_class(resolver->project, value.id)->flags & NL_PY_CLASS_META)
        return (NlPyValues){2, {value, {NL_PY_VALUE_UNKNOWN}}};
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
    NlSymbol parameter = *nl_index_symbol(resolver->index, nl_py_symbol_id(name));
    NlPyValues values = {0};

    for (unsigned i = 0; function->kind == NL_PY_FUNCTION && i < MIN(calls->len, MAX_CALLERS);
         i++) {
        const NlPyNode *argument = nl_py_keyword(calls->pdata[i], name->text);
        if (!argument && !(parameter.flags & NL_SYMBOL_KEYWORD_ONLY))
            argument = nl_py_argument(calls->pdata[i], parameter.position);
        NlPyValues passed = nl_py_evaluate(resolver, argument);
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
        return builtin_value(resolver);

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
    return values;
}

/* The target of `with value as name` or `except Error as name`. */
static NlPyValues evaluate_alias(NlPyResolver *resolver, const NlPyNode *clause)
{
    if (clause->kind == NL_PY_EXCEPT || nl_py_parent(clause)->kind == NL_PY_EXCEPT)
        return nl_py_evaluate_annotation(resolver, clause + 1);

    NlPyValues managers = nl_py_evaluate(resolver, clause + 1);
    NlPyValues values = {0};
    NL_EACH_VALUE (manager, managers)
        nl_py_add_values(&values, manager->kind == NL_PY_VALUE_OUTSIDE ? (NlPyValues){1, {*manager}}
                                                                       : unknown());
    return values;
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
    if (parent->kind == NL_PY_FOR && nl_py_is(items, NL_PY_SEQUENCE)) {
        NL_EACH_CHILD (item, items)
            nl_py_add_values(&values, nl_py_evaluate(resolver, item));
        return values;
    }
    if (parent->kind != NL_PY_ASSIGNMENT && parent->kind != NL_PY_WALRUS)
        return unknown();

    const NlPyNode *annotation = nl_py_child(parent, NL_PY_ROLE_ANNOTATION);
    if (annotation && !nl_py_among(nl_py_last_name(annotation), "TypeAlias Final"))
        values = nl_py_evaluate_annotation(resolver, annotation);
    bool is_declared = values.count && !nl_py_has_value(&values, NL_PY_VALUE_UNKNOWN);
    NlPyValues assigned = items ? nl_py_evaluate(resolver, nl_py_assigned(target)) : values;
    NL_EACH_VALUE (value, assigned) {
        if (!is_declared || value->kind != NL_PY_VALUE_UNKNOWN)
            nl_py_add_value(&values, *value);
    }
    return values;
}

static NlPyValues evaluate_definition(NlPyResolver *resolver, const NlPyNode *definition)
{
    NlId scope = nl_py_scope_id(definition, definition->inner);

    if (definition->kind == NL_PY_CLASS)
        return nl_py_one_value(NL_PY_VALUE_CLASS, scope);
    if (nl_py_is_decorated_with(definition, "setter deleter"))
        return (NlPyValues){0};
    if (nl_py_is_decorated_with(definition, "property cached_property"))
        return nl_py_evaluate_result(resolver, definition);
    return nl_py_one_value(NL_PY_VALUE_FUNCTION, scope);
}

static NlPyValues evaluate_binding(NlPyResolver *resolver, const NlPyNode *binding)
{
    if (nl_py_definition(binding))
        return evaluate_definition(resolver, nl_py_definition(binding));
    if (nl_py_parameter_of(binding))
        return evaluate_parameter(resolver, binding);
    if (!(binding->flags & NL_PY_STORED))
        return unknown();

    /* What a call puts in a class's body may be a descriptor, which yields something else. */
    NlPyValues values = evaluate_target(resolver, binding);
    if (binding->kind == NL_PY_NAME && nl_py_is(nl_py_assigned(binding), NL_PY_CALL) &&
        nl_py_home_kind(resolver, nl_py_symbol_id(binding)) == NL_SCOPE_CLASS &&
        !nl_py_has_value(&values, NL_PY_VALUE_LIBRARY) &&
        !nl_py_child(nl_py_parent(binding), NL_PY_ROLE_ANNOTATION))
        nl_py_add_values(&values, unknown());
    return values;
}

/* The dotted name of what an import takes from ctypes or cffi, or NL_NONE. */
static NlText foreign_import(const NlPyResolver *resolver, NlId symbol)
{
    const NlPyProject *project = resolver->project;
    const NlPyModule *module = nl_py_module_of_symbol(project, symbol);

    NL_EACH_MARK (number, project, module, NL_PY_MARK_IMPORT) {
        NlMark import = nl_py_mark(project, number);
        const char *source = nl_index_text(resolver->index, import.text);
        if (import.symbol == symbol && nl_py_among(source, "ctypes cffi"))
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

    NL_EACH_MARK (number, project, module, NL_PY_MARK_IMPORT) {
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

    if (foreign)
        return nl_py_one_value(NL_PY_VALUE_FOREIGN, foreign);
    const GArray *sources = nl_py_import_sources(resolver->project, symbol);
    NL_EACH_ID (source, sources)
        nl_py_add_values(&values, !source && is_imported_from_project(resolver, symbol)
                                      ? unknown()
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
        !makes_plain_values(module))
        return unknown();
    return nl_py_one_value(NL_PY_VALUE_OUTSIDE, module->scope);
}

static NlPyValues evaluate_own_symbol(NlPyResolver *resolver, NlId symbol)
{
    NlPyValues values = {0};
    const NlPyNode *first = nl_py_first_binding(resolver, symbol);
    NlKind kind = nl_index_symbol(resolver->index, symbol)->kind;
    NlScopeKind home = nl_py_home_kind(resolver, symbol);

    if (!first)
        return evaluate_imports(resolver, symbol);
    NL_EACH_BINDING (binding, first)
        nl_py_add_values(&values, binding->flags & NL_PY_IN_IMPORT
                                      ? evaluate_imports(resolver, symbol)
                                      : evaluate_binding(resolver, binding));
    if (kind == NL_KIND_IMPORT || (home != NL_SCOPE_CLASS && home != NL_SCOPE_MODULE))
        return values;
    /* Any `x.name = value` may be meant. A function is only taken to be replaced by another. */
    NL_EACH_POINTER (NlPyNode, store, nl_py_name_of(resolver, symbol)->stores) {
        NlPyValues stored = evaluate_target(resolver, store);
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
    /* A symbol whose value depends on itself finds this. */
    known = g_new(NlPyValues, 1);
    *known = unknown();
    g_hash_table_insert(resolver->values, GUINT_TO_POINTER(symbol), known);
    NlPyValues values = record->flags & NL_SYMBOL_OUTSIDE
                            ? evaluate_outside_symbol(resolver, symbol)
                            : evaluate_own_symbol(resolver, symbol);
    *known = values;
    return values;
}

NlId nl_py_symbol_of_name(NlPyResolver *resolver, const NlPyNode *name)
{
    if (name->symbol)
        return nl_py_symbol_id(name);

    NlPyModule *module = nl_py_module_of(name);
    NlText text = nl_index_intern(resolver->index, name->text);
    NlId symbol = nl_py_find_global(resolver->project, module, text);
    if (!symbol)
        symbol = nl_py_find_builtin(resolver->project, text);
    /* In a package's own file, a submodule that has been imported is a global. */
    const NlPyModule *child =
        !symbol && module->folder ? nl_py_submodule(resolver->project, module, name->text) : NULL;
    return child ? child->symbol : symbol;
}

/* A test runner may give doctests a name such as `np`. It means what the project imports as that.
 */
static NlPyValues evaluate_doctest_global(NlPyResolver *resolver, const NlPyNode *name)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, nl_index_find_text(resolver->index, name->text)) {
        if (!nl_py_is_own(resolver, symbol) ||
            nl_index_symbol(resolver->index, symbol)->kind != NL_KIND_IMPORT)
            continue;
        NlPyValues values = nl_py_evaluate_symbol(resolver, symbol);
        if (nl_py_has_value(&values, NL_PY_VALUE_MODULE))
            return values;
    }
    return (NlPyValues){2, {{.kind = NL_PY_VALUE_UNKNOWN}, {.kind = NL_PY_VALUE_ANY_MODULE}}};
}

static NlPyValues evaluate_name(NlPyResolver *resolver, const NlPyNode *name)
{
    NlId symbol = nl_py_symbol_of_name(resolver, name);

    if (symbol)
        return nl_py_evaluate_symbol(resolver, symbol);
    return name->flags & NL_PY_IN_DOCTEST ? evaluate_doctest_global(resolver, name) : unknown();
}

static NlPyValues evaluate_foreign_attribute(NlPyResolver *resolver, const NlPyValue *receiver,
                                             const char *name, const NlPyNode *site)
{
    const char *path = nl_index_text(resolver->index, receiver->id);
    NlText dotted = nl_index_intern_printf(resolver->index, "%s.%s", path, name);

    if (g_str_has_suffix(path, "dll") && !g_str_equal(name, "LoadLibrary"))
        return (NlPyValues){1, {{NL_PY_VALUE_LIBRARY, false, dotted, site}}};
    return nl_py_one_value(NL_PY_VALUE_FOREIGN, dotted);
}

static NlPyValues evaluate_member(NlPyResolver *resolver, const NlPyValue *receiver,
                                  const char *name, const NlPyNode *site)
{
    g_auto(NlPyMeaning) meaning = nl_py_meaning_new();
    NlPyValues values = {0};

    if (receiver->kind == NL_PY_VALUE_FOREIGN)
        return evaluate_foreign_attribute(resolver, receiver, name, site);
    if (receiver->kind == NL_PY_VALUE_LIBRARY)
        return nl_py_one_value(NL_PY_VALUE_OUTSIDE, NL_NONE);
    if (receiver->kind == NL_PY_VALUE_INSTANCE && g_str_equal(name, "__class__"))
        return (NlPyValues){1,
                            {{NL_PY_VALUE_CLASS, receiver->may_be_subclass, receiver->id, NULL}}};

    nl_py_find_members(resolver, receiver, nl_py_name(resolver, name), site, &meaning);
    NL_EACH_ID (symbol, meaning.symbols)
        nl_py_add_values(&values, nl_py_evaluate_symbol(resolver, symbol));
    const NlPyModule *maker = nl_py_maker(resolver, receiver);
    if (meaning.is_outside &&
        (receiver->kind == NL_PY_VALUE_MODULE || nl_py_headed_by(site, NL_PY_CALL) || !maker ||
         makes_plain_values(maker)))
        nl_py_add_values(&values, nl_py_one_value(NL_PY_VALUE_OUTSIDE, maker ? maker->scope : 0));
    else if (meaning.is_guessed || !values.count)
        nl_py_add_values(&values, unknown());
    return values;
}

NlPyValues nl_py_evaluate_attribute(NlPyResolver *resolver, const NlPyValues *receivers,
                                    const char *name, const NlPyNode *site)
{
    NlPyValues values = {0};

    NL_EACH_VALUE (receiver, *receivers)
        nl_py_add_values(&values, evaluate_member(resolver, receiver, name, site));
    return values.count ? values : unknown();
}

static NlPyValues evaluate(NlPyResolver *resolver, const NlPyNode *node)
{
    NlPyValues values = {0};

    switch (node->kind) {
    case NL_PY_NONE:
        return values;
    case NL_PY_NAME:
        return evaluate_name(resolver, node);
    case NL_PY_ATTRIBUTE:
        values = nl_py_evaluate(resolver, nl_py_first(node));
        return nl_py_evaluate_attribute(resolver, &values, node->text, node);
    case NL_PY_CALL:
        return nl_py_evaluate_call(resolver, node);
    case NL_PY_SUBSCRIPT:
        if (nl_py_imported_by_name(node))
            return nl_py_evaluate_import(resolver, nl_py_imported_by_name(node));
        /* `Stack[int]` is still the class. */
        values = nl_py_evaluate(resolver, nl_py_first(node));
        return nl_py_headed_by(node, NL_PY_CALL) && values.count == 1 &&
                       values.items->kind == NL_PY_VALUE_CLASS
                   ? values
                   : unknown();
    case NL_PY_BINARY:
        /* path / name */
        values = nl_py_evaluate(resolver, nl_py_first(node));
        return values.count == 1 && makes_plain_values(nl_py_maker(resolver, values.items))
                   ? values
                   : unknown();
    case NL_PY_LAMBDA:
        return nl_py_one_value(NL_PY_VALUE_FUNCTION, nl_py_scope_id(node, node->inner));
    case NL_PY_WALRUS:
        return nl_py_evaluate(resolver, nl_py_child(node, NL_PY_ROLE_VALUE));
    case NL_PY_EITHER:
    case NL_PY_CONDITIONAL:
        values = nl_py_evaluate(resolver, nl_py_first(node));
        node = nl_py_next(nl_py_first(node));
        nl_py_add_values(&values,
                         nl_py_evaluate(resolver, nl_py_next(node) ? nl_py_next(node) : node));
        return values;
    case NL_PY_STRING:
    case NL_PY_STRINGS:
    case NL_PY_INTEGER:
    case NL_PY_REAL:
    case NL_PY_BOOLEAN:
    case NL_PY_SEQUENCE:
    case NL_PY_DICTIONARY:
    case NL_PY_COMPREHENSION:
        return builtin_value(resolver);
    default:
        return unknown();
    }
}

NlPyValues nl_py_evaluate(NlPyResolver *resolver, const NlPyNode *expression)
{
    if (!expression || resolver->depth > MAX_DEPTH)
        return unknown();
    resolver->depth++;
    NlPyValues values = evaluate(resolver, expression);
    resolver->depth--;
    return values;
}
