/* Evaluates expressions and annotations. */
#include "lang/python/uses/values.h"

#include "lang/python/uses/attributes.h"
#include "lang/python/uses/lookups.h"

#include <string.h>

enum {
    MAX_DEPTH = 40
};

NlPyValues nl_py_one_value(NlPyValueKind kind, NlId id)
{
    return (NlPyValues){1, {{.kind = kind, .id = id}}};
}

NlPyValues nl_py_unknown(void)
{
    return nl_py_one_value(NL_PY_VALUE_UNKNOWN, NL_NONE);
}

NlPyValues *nl_py_start_evaluating(NlPyResolver *resolver, gconstpointer key)
{
    NlPyValues *result = g_new(NlPyValues, 1);

    *result = nl_py_unknown();
    g_hash_table_insert(resolver->values, (gpointer)key, result);
    return result;
}

NlPyValues nl_py_builtin_value(const NlPyResolver *resolver)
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
        values->items[NL_PY_MAX_VALUES - 1] = (NlPyValue){.kind = NL_PY_VALUE_UNKNOWN};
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

NlPyValues nl_py_narrow(NlPyValues declared, NlPyValues found)
{
    bool is_declared = declared.count && !nl_py_has_value(&declared, NL_PY_VALUE_UNKNOWN);

    NL_EACH_VALUE (value, found) {
        if (!is_declared || value->kind != NL_PY_VALUE_UNKNOWN)
            nl_py_add_value(&declared, *value);
    }
    return declared;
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

bool nl_py_makes_plain_values(const NlPyModule *maker)
{
    return maker && (maker->flags & NL_PY_MODULE_STANDARD) &&
           nl_is_among(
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
            (maker && nl_is_among(maker->name, "typing* _collections_abc abc numbers")))
            nl_py_add_values(&instances, nl_py_unknown());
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
    if (nl_is_among(name, "Final ClassVar Annotated"))
        return nl_py_evaluate_annotation(resolver, first);
    if (!nl_is_among(name, "Optional Union Type type"))
        return nl_py_evaluate_annotation(resolver, subscript + 1);
    for (const NlPyNode *item = first; item; item = nl_py_next(item))
        nl_py_add_values(&values, nl_py_evaluate_annotation(resolver, item));
    for (unsigned i = 0; i < values.count && nl_is_among(name, "Type type"); i++)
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
        if (nl_is_among(annotation->text, "object type Any"))
            return nl_py_unknown();
        values = nl_py_evaluate(resolver, annotation);
        if (nl_is_among(annotation->text, "Dict List Set FrozenSet") &&
            nl_py_maker(resolver, values.items))
            return nl_py_builtin_value(resolver);
        return instances_of(resolver, values);
    default:
        return nl_py_unknown();
    }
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

static NlPyValues evaluate_variable(NlPyResolver *resolver, const NlPyNode *name, NlId symbol)
{
    NlPyValues values = nl_py_evaluate_symbol(resolver, symbol);
    if (values.count == 1 && values.items->kind != NL_PY_VALUE_UNKNOWN)
        return values;

    const NlPyNode *binding = nl_py_deciding_binding(resolver, name);
    NlPyValues here =
        binding ? nl_py_evaluate_binding(resolver, binding)
                : nl_py_evaluate_annotation(resolver, nl_py_tested_classes(resolver, name));
    return here.count && !nl_py_has_value(&here, NL_PY_VALUE_UNKNOWN) ? here : values;
}

static NlPyValues evaluate_name(NlPyResolver *resolver, const NlPyNode *name)
{
    NlId symbol = nl_py_symbol_of_name(resolver, name);

    if (symbol)
        return evaluate_variable(resolver, name, symbol);
    return name->flags & NL_PY_IN_DOCTEST ? evaluate_doctest_global(resolver, name)
                                          : nl_py_unknown();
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
         nl_py_makes_plain_values(maker)))
        nl_py_add_values(&values, nl_py_one_value(NL_PY_VALUE_OUTSIDE, maker ? maker->scope : 0));
    else if (meaning.is_guessed || !values.count)
        nl_py_add_values(&values, nl_py_unknown());
    return values;
}

NlPyValues nl_py_evaluate_attribute(NlPyResolver *resolver, const NlPyValues *receivers,
                                    const char *name, const NlPyNode *site)
{
    NlPyValues values = {0};

    NL_EACH_VALUE (receiver, *receivers)
        nl_py_add_values(&values, evaluate_member(resolver, receiver, name, site));
    return values.count ? values : nl_py_unknown();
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
                   : nl_py_evaluate_element(resolver, node, &values);
    case NL_PY_AWAIT:
        return nl_py_evaluate_awaited(resolver, nl_py_first(node));
    case NL_PY_BINARY:
        return nl_py_evaluate_operation(resolver, node);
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
        return nl_py_builtin_value(resolver);
    default:
        return nl_py_unknown();
    }
}

NlPyValues nl_py_evaluate(NlPyResolver *resolver, const NlPyNode *expression)
{
    if (!expression || resolver->depth > MAX_DEPTH)
        return nl_py_unknown();
    resolver->depth++;
    NlPyValues values = evaluate(resolver, expression);
    resolver->depth--;
    return values;
}
