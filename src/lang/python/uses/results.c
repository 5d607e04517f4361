/* What calls return. */
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/values.h"

#include <string.h>

/* Classes whose instances have whatever attributes they are given. */
#define SHAPELESS \
    "Mock MagicMock NonCallable* AsyncMock SimpleNamespace ModuleType local _local object partial"

static NlPyValues evaluate_returns(NlPyResolver *resolver, const NlPyNode *function)
{
    NlPyValues values = {0};

    if (function->kind == NL_PY_LAMBDA)
        return nl_py_evaluate(resolver, nl_py_child(function, NL_PY_ROLE_BODY));
    if (nl_py_child(function, NL_PY_ROLE_ANNOTATION)) {
        values = nl_py_evaluate_annotation(resolver, nl_py_child(function, NL_PY_ROLE_ANNOTATION));
        if (!nl_py_has_value(&values, NL_PY_VALUE_UNKNOWN))
            return values;
        values.count = 0;
    }
    NL_EACH_NODE (node, function) {
        if (node->scope != function->inner)
            continue;
        if (node->kind == NL_PY_YIELD)
            return nl_py_unknown();
        if (node->kind == NL_PY_RETURN && nl_py_first(node))
            nl_py_add_values(&values, nl_py_evaluate(resolver, nl_py_first(node)));
    }
    return values.count ? values : nl_py_unknown();
}

bool nl_py_is_wrapped(const NlPyNode *function)
{
    NL_EACH_DECORATOR (decorator, function) {
        if (!nl_is_among(nl_py_last_name(decorator),
                         "staticmethod classmethod property cached_property cache lru_cache"))
            return true;
    }
    return false;
}

NlPyValues nl_py_evaluate_result(NlPyResolver *resolver, const NlPyNode *function)
{
    NlPyValues *known = g_hash_table_lookup(resolver->values, function);
    if (known)
        return *known;

    known = nl_py_start_evaluating(resolver, function);
    if (!nl_py_is_wrapped(function))
        *known = evaluate_returns(resolver, function);
    return *known;
}

NlPyValues nl_py_evaluate_import(NlPyResolver *resolver, const NlPyNode *name)
{
    NlPyModule stand_in;
    const NlPyModule *importer = nl_py_importer_of(resolver, name, &stand_in);
    NlPyValues values = {0};

    if (name->kind == NL_PY_NAME && g_str_equal(name->text, "__name__"))
        return nl_py_one_value(NL_PY_VALUE_MODULE, nl_py_module_of(name)->scope);
    if (!nl_py_is_literal(name))
        return nl_py_one_value(NL_PY_VALUE_ANY_MODULE, NL_NONE);

    /* Like the statement, `__import__("a.b")` yields `a`, unless it is told what to take. */
    const NlPyNode *call = nl_py_parent(name);
    bool yields_top = nl_py_calls(call, "__import__") && !nl_py_given(call, 3, "fromlist");
    g_autofree char *path = g_strndup(name->text, strcspn(name->text, yields_top ? "." : ""));
    g_autoptr(GPtrArray) modules = nl_py_find_modules(resolver->project, importer, path);
    NL_EACH_POINTER (NlPyModule, module, modules)
        nl_py_add_values(&values, nl_py_one_value(NL_PY_VALUE_MODULE, module->scope));
    return values.count ? values : nl_py_one_value(NL_PY_VALUE_ANY_MODULE, NL_NONE);
}

static NlPyValues call_foreign(const NlPyResolver *resolver, const NlPyValue *callee,
                               const NlPyNode *call)
{
    const char *path = nl_index_text(resolver->index, callee->id);

    if (g_str_equal(path, "cffi.FFI"))
        return (NlPyValues){1, {*callee}};
    if (g_str_has_prefix(path, "cffi.FFI.") || g_str_has_suffix(path, "DLL") ||
        g_str_has_suffix(path, ".LoadLibrary"))
        return (NlPyValues){1, {{NL_PY_VALUE_LIBRARY, false, callee->id, call}}};
    return nl_py_unknown();
}

static NlPyValues call_class(NlPyResolver *resolver, const NlPyValue *callee)
{
    const NlPyClass *class = nl_py_class_of_value(resolver, callee);
    const NlIndex *index = resolver->index;
    NlPyValues values = {1, {{NL_PY_VALUE_INSTANCE, callee->may_be_subclass, callee->id, NULL}}};

    if (class->is_outside &&
        nl_is_among(nl_index_name(index, nl_index_scope(index, class->scope)->owner), SHAPELESS))
        return nl_py_unknown();
    NlId maker = nl_py_class_member(resolver, class, "__new__");
    if (nl_py_is_own(resolver, maker) || (class->flags & NL_PY_CLASS_PROTOCOL))
        nl_py_add_values(&values, nl_py_unknown());
    return values;
}

static NlPyValues call_value(NlPyResolver *resolver, const NlPyValue *callee, const NlPyNode *call)
{
    if (callee->kind == NL_PY_VALUE_CLASS)
        return call_class(resolver, callee);
    if (callee->kind == NL_PY_VALUE_FOREIGN)
        return call_foreign(resolver, callee, call);
    if (nl_py_is_outside_value(resolver, callee))
        return nl_py_evaluate_outside_call(resolver, callee, call);
    if (callee->kind != NL_PY_VALUE_FUNCTION)
        return nl_py_evaluate_special(resolver, callee, "__call__");

    /* What an `async def` returns has to be awaited. */
    const NlPyNode *function = nl_py_opener(resolver, callee->id);
    return *nl_py_text(function) ? nl_py_unknown() : nl_py_evaluate_result(resolver, function);
}

static NlPyValues evaluate_type_of(NlPyResolver *resolver, const NlPyNode *object)
{
    NlPyValues objects = nl_py_evaluate(resolver, object);
    return nl_py_evaluate_attribute(resolver, &objects, "__class__", object);
}

static NlPyValues evaluate_getattr(NlPyResolver *resolver, const NlPyNode *call)
{
    const NlPyNode *name = nl_py_argument(call, 1);
    if (!nl_py_is_literal(name))
        return nl_py_unknown();

    NlPyValues receivers = nl_py_evaluate(resolver, nl_py_argument(call, 0));
    NlPyValues values = nl_py_evaluate_attribute(resolver, &receivers, name->text, name);
    if (nl_py_argument(call, 2))
        nl_py_add_values(&values, nl_py_evaluate(resolver, nl_py_argument(call, 2)));
    return values;
}

NlPyValues nl_py_evaluate_call(NlPyResolver *resolver, const NlPyNode *call)
{
    const NlPyNode *class = nl_py_enclosing(call, NL_PY_CLASS);

    if (call->inner)
        return nl_py_one_value(NL_PY_VALUE_CLASS, nl_py_scope_id(call, call->inner));
    if (nl_py_imported_by_name(call))
        return nl_py_evaluate_import(resolver, nl_py_imported_by_name(call));
    if (nl_py_calls_builtin(call, "super"))
        return class ? nl_py_one_value(NL_PY_VALUE_SUPER, nl_py_scope_id(class, class->inner))
                     : nl_py_unknown();
    if (nl_py_calls_builtin(call, "type"))
        return nl_py_argument(call, 1) ? nl_py_unknown()
                                       : evaluate_type_of(resolver, nl_py_argument(call, 0));
    if (nl_py_calls_builtin(call, "getattr"))
        return evaluate_getattr(resolver, call);

    NlPyValues callees = nl_py_evaluate(resolver, call + 1);
    NlPyValues values = {0};
    NL_EACH_VALUE (callee, callees)
        nl_py_add_values(&values, call_value(resolver, callee, call));
    return values.count ? values : nl_py_unknown();
}
