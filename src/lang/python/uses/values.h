/* Infers what an expression may evaluate to, without regard to the order of statements.
 *
 * The answer is complete or it holds NL_PY_VALUE_UNKNOWN. `None` is left out. */
#pragma once

#include "lang/python/uses/resolver.h"

typedef enum {
    NL_PY_VALUE_UNKNOWN,
    NL_PY_VALUE_ANY_MODULE, /* one that is imported by a computed name */
    /* For these, `id` is the scope of the module, class or function. */
    NL_PY_VALUE_MODULE,
    NL_PY_VALUE_CLASS,
    NL_PY_VALUE_INSTANCE,
    NL_PY_VALUE_SUPER,
    NL_PY_VALUE_FUNCTION,
    NL_PY_VALUE_OUTSIDE, /* made by the outside module `id`, or by one that is not installed */
    /* For these, `id` is a dotted name. */
    NL_PY_VALUE_FOREIGN, /* a part of ctypes or cffi */
    NL_PY_VALUE_LIBRARY, /* what `call`, a call of such a part, loaded */
} NlPyValueKind;

typedef struct {
    uint8_t kind; /* NlPyValueKind */
    bool may_be_subclass;
    NlId id;
    const NlPyNode *call;
} NlPyValue;

#define NL_PY_MAX_VALUES 6

typedef struct {
    unsigned count;
    NlPyValue items[NL_PY_MAX_VALUES];
} NlPyValues;

#define NL_EACH_VALUE(each, values)                                                          \
    for (const NlPyValue *(each) = (values).items; (each) < (values).items + (values).count; \
         (each)++)

NlPyValues nl_py_evaluate(NlPyResolver *resolver, const NlPyNode *expression);
/* What has the annotation as its type. */
NlPyValues nl_py_evaluate_annotation(NlPyResolver *resolver, const NlPyNode *annotation);
/* What an attribute of any of `receivers` holds. */
NlPyValues nl_py_evaluate_attribute(NlPyResolver *resolver, const NlPyValues *receivers,
                                    const char *name, const NlPyNode *site);

/* contents.c */
NlPyValues nl_py_evaluate_symbol(NlPyResolver *resolver, NlId symbol);
/* What one binding, or one store to an attribute, gives it. */
NlPyValues nl_py_evaluate_binding(NlPyResolver *resolver, const NlPyNode *binding);
/* Like nl_py_evaluate, but a parameter, and a field that keeps one, also has the values that the
 * project's calls pass to it. */
NlPyValues nl_py_evaluate_with_callers(NlPyResolver *resolver, const NlPyNode *expression);

/* results.c */
NlPyValues nl_py_evaluate_call(NlPyResolver *resolver, const NlPyNode *call);
NlPyValues nl_py_evaluate_result(NlPyResolver *resolver, const NlPyNode *function);
NlPyValues nl_py_evaluate_import(NlPyResolver *resolver, const NlPyNode *name);
/* Whether a decorator may change what the function returns. */
bool nl_py_is_wrapped(const NlPyNode *function);

/* library.c */
NlPyValues nl_py_evaluate_outside_call(NlPyResolver *resolver, const NlPyValue *callee,
                                       const NlPyNode *call);
/* Whether the module is a part of the standard library that stores, copies or wraps objects. */
bool nl_py_is_carrier(const NlPyModule *module);

/* narrowing.c: of a variable's several bindings, the only one that can reach this mention of it. */
const NlPyNode *nl_py_deciding_binding(NlPyResolver *resolver, const NlPyNode *name);
/* narrowing.c: the classes in an `isinstance` that the variable must have passed; else NULL. */
const NlPyNode *nl_py_tested_classes(const NlPyResolver *resolver, const NlPyNode *name);

/* unpacking.c: what one of several targets gets. */
NlPyValues nl_py_evaluate_unpacked(NlPyResolver *resolver, const NlPyNode *target);

/* items.c: what `for`, a subscript, `with`, `await` and operators yield. */
NlPyValues nl_py_evaluate_items(NlPyResolver *resolver, const NlPyNode *iterable);
NlPyValues nl_py_evaluate_element(NlPyResolver *resolver, const NlPyNode *subscript,
                                  const NlPyValues *containers);
NlPyValues nl_py_evaluate_entered(NlPyResolver *resolver, const NlPyNode *manager);
NlPyValues nl_py_evaluate_awaited(NlPyResolver *resolver, const NlPyNode *awaitable);
NlPyValues nl_py_evaluate_operation(NlPyResolver *resolver, const NlPyNode *binary);
/* What the object's special method returns, if the project defines it. */
NlPyValues nl_py_evaluate_special(NlPyResolver *resolver, const NlPyValue *object,
                                  const char *method);
/* What the annotation of a variable or an attribute says of its items. */
NlPyValues nl_py_evaluate_declared_items(NlPyResolver *resolver, const NlPyNode *container,
                                         bool is_indexed);
/* The `T` of `list[T]`, and the `K` or `V` of `dict[K, V]`; else NULL. */
const NlPyNode *nl_py_item_annotation(const NlPyNode *annotation, bool is_indexed);

/* The symbol that a name means, be it the file's own, star-imported or a builtin. */
NlId nl_py_symbol_of_name(NlPyResolver *resolver, const NlPyNode *name);

/* Makes room for a result in `resolver->values`. What depends on itself finds it unknown. */
NlPyValues *nl_py_start_evaluating(NlPyResolver *resolver, gconstpointer key);

NlPyValues nl_py_unknown(void);
/* A string, a number or a collection. */
NlPyValues nl_py_builtin_value(const NlPyResolver *resolver);
NlPyValues nl_py_one_value(NlPyValueKind kind, NlId id);
void nl_py_add_value(NlPyValues *values, NlPyValue value);
void nl_py_add_values(NlPyValues *values, NlPyValues more);
/* Both, except that what is declared takes the place of what is unknown. */
NlPyValues nl_py_narrow(NlPyValues declared, NlPyValues found);
bool nl_py_has_value(const NlPyValues *values, NlPyValueKind kind);
/* The class of a class, an instance or `super()`; else NULL. */
NlPyClass *nl_py_class_of_value(const NlPyResolver *resolver, const NlPyValue *value);
/* The outside module that a value comes from, if it is installed; else NULL. */
const NlPyModule *nl_py_maker(const NlPyResolver *resolver, const NlPyValue *value);
/* Whether the module's objects hold nothing but its own objects, text and numbers. */
bool nl_py_makes_plain_values(const NlPyModule *maker);
bool nl_py_is_outside_value(const NlPyResolver *resolver, const NlPyValue *value);
