/* Pins what a base class, a metaclass or a descriptor may read out of a class's body. */
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/passes.h"

#include <string.h>

static bool learns_its_name(NlPyResolver *resolver, const NlPyNode *value)
{
    NlPyValues values = nl_py_evaluate(resolver, value);

    NL_EACH_VALUE (each, values) {
        const NlPyClass *class = nl_py_class_of_value(resolver, each);
        if (class && !class->is_outside &&
            nl_py_inherited_member(resolver->project, class,
                                   nl_py_name(resolver, "__set_name__")->text, 0))
            return true;
    }
    return false;
}

/* The fields of a model are the columns of a table, or the keys of a message. */
static void pin_declared_field(NlPyResolver *resolver, NlId symbol, const NlPyNode *binding)
{
    NlSymbol record = *nl_index_symbol(resolver->index, symbol);
    const NlPyClass *class = nl_py_class(resolver->project, record.scope);
    const NlPyNode *value = nl_py_assigned(binding);
    if (!class || binding->kind != NL_PY_NAME || !nl_py_holds_value(&record))
        return;

    if (class->flags & NL_PY_CLASS_TYPED_DICT)
        nl_py_pin_data(resolver, symbol, NULL, "it is the key of a TypedDict");
    else if ((class->flags & NL_PY_CLASS_ENUM) && nl_py_calls(value, "auto") &&
             nl_py_inherited_member(resolver->project, class,
                                    nl_py_name(resolver, "casefold")->text, 0))
        nl_py_pin_data(resolver, symbol, NULL, "its value is made from its name");
    else if (((class->flags & NL_PY_CLASS_FRAMEWORK) && !(record.flags & NL_SYMBOL_PRIVATE)) ||
             (nl_py_is(value, NL_PY_CALL) &&
              ((class->flags & NL_PY_CLASS_OPEN) || nl_py_has_metaclass(resolver, class) ||
               learns_its_name(resolver, value))))
        nl_py_pin_data(resolver, symbol, NULL, "its class may treat it as a field of a model");

    /* The constructor of an attrs class takes `_size` as `size`. */
    const NlPyName *public = nl_py_name(resolver, binding->text + strspn(binding->text, "_"));
    if ((record.flags & NL_SYMBOL_PRIVATE) &&
        nl_py_is_decorated_with(nl_py_opener(resolver, record.scope),
                                "s attrs define frozen mutable"))
        NL_EACH_POINTER (
            NlPyNode, call,
            nl_py_name_of(resolver, nl_index_scope(resolver->index, record.scope)->owner)->calls)
            if (nl_py_keyword(call, public->spelling))
                nl_py_pin(resolver, symbol,
                          (NlPyObjection){NL_PIN_STRING, call,
                                          "its constructor takes it without the underscore", NULL});
}

/* A model's base keeps a register of its subclasses, so that `relation("User")` finds one. */
static void pin_registered_class(NlPyResolver *resolver, NlId symbol, const NlPyNode *string)
{
    const NlPyClass *class =
        nl_py_class(resolver->project, nl_index_symbol(resolver->index, symbol)->body);
    NlText hook = nl_py_name(resolver, "__init_subclass__")->text;

    if (class && ((class->flags & (NL_PY_CLASS_FRAMEWORK | NL_PY_CLASS_OPEN)) ||
                  nl_py_has_metaclass(resolver, class) ||
                  nl_py_inherited_member(resolver->project, class, hook, 1)))
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){NL_PIN_STRING, string,
                                  "a string spells it, and its base may find classes by name",
                                  NULL});
}

/* A descriptor that learns its name often keeps its value under that name with an underscore. */
static void pin_backing_field(NlPyResolver *resolver, NlId symbol, const NlPyName *name)
{
    const NlPyClass *class =
        nl_py_class(resolver->project, nl_index_symbol(resolver->index, symbol)->scope);
    if (!class || *name->spelling != '_')
        return;

    NlId shown = nl_py_inherited_member(resolver->project, class,
                                        nl_index_find_text(resolver->index, name->spelling + 1), 0);
    const NlPyNode *descriptor = nl_py_assigned(nl_py_first_binding(resolver, shown));
    if (nl_py_is(descriptor, NL_PY_CALL) && learns_its_name(resolver, descriptor))
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){NL_PIN_BUILT, descriptor,
                                  "a descriptor may build its name from its own", NULL});
}

/* `parse_args(namespace=settings)` sets the options on an object of ours. */
static void pin_option(NlPyResolver *resolver, NlId symbol, const NlPyName *name)
{
    static const char *const parsers[] = {"parse_args", "parse_known_args"};

    for (size_t i = 0; i < G_N_ELEMENTS(parsers); i++)
        NL_EACH_POINTER (NlPyNode, call, nl_py_name(resolver, parsers[i])->calls)
            if (nl_py_keyword(call, "namespace") || nl_py_argument(call, 1))
                nl_py_pin(resolver, symbol,
                          (NlPyObjection){NL_PIN_STRING, name->option,
                                          "a command-line option may set it", NULL});
}

/* A `__setattr__` may keep each value under the name that it is given. */
static void pin_intercepted(NlPyResolver *resolver, NlId symbol)
{
    NlSymbol record = *nl_index_symbol(resolver->index, symbol);
    const NlPyClass *class = nl_py_class(resolver->project, record.scope);
    const NlPyNode *hook =
        class ? nl_py_first_binding(resolver, nl_py_class_member(resolver, class, "__setattr__"))
              : NULL;

    if (hook && record.kind == NL_KIND_FIELD && !(record.flags & NL_SYMBOL_PRIVATE) &&
        nl_py_reads_spelling(hook))
        nl_py_pin_data(resolver, symbol, hook, "its class's __setattr__ goes by its spelling");
}

/* Any string may get into a ctypes class's `_fields_` that is not one plain list. */
static void pin_computed_field(NlPyResolver *resolver, NlId symbol, const NlPyName *name)
{
    const NlPyClass *class =
        nl_py_class(resolver->project, nl_index_symbol(resolver->index, symbol)->scope);
    const NlPyNode *list = nl_py_first(nl_py_enclosing(name->loose, NL_PY_ASSIGNMENT));

    if (class && !nl_py_is(nl_py_first_binding(resolver, symbol), NL_PY_STRING) &&
        (nl_py_class_member(resolver, class, "_fields_") ||
         (name->is_guessed && g_str_equal(nl_py_last_name(list), "_fields_"))))
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){NL_PIN_STRING, name->loose,
                                  "a string may make it one of a structure's _fields_", NULL});
}

static void pin_table_name(NlPyResolver *resolver, NlId symbol)
{
    const NlPyNode *statement = nl_py_headed_by(nl_py_first_binding(resolver, symbol), NL_PY_CLASS);
    if (!statement || !(nl_py_class_at(resolver, statement)->flags & NL_PY_CLASS_FRAMEWORK))
        return;

    NL_EACH_CLASS (ancestor, nl_py_class_at(resolver, statement)->ancestors) {
        NL_EACH_CHILD (base, nl_py_opener(resolver, ancestor->scope)) {
            if (base->role == NL_PY_ROLE_ARGUMENT &&
                nl_is_among(nl_py_last_name(base), "Model SQLModel Document"))
                nl_py_pin_data(resolver, symbol, base, "its table may be named after it");
        }
    }
}

/* `Case("check_total")` runs any method. */
static bool may_be_run_by_name(NlPyResolver *resolver, NlId symbol, const NlPyName *name)
{
    NlSymbol method = *nl_index_symbol(resolver->index, symbol);
    const NlPyClass *class = nl_py_class(resolver->project, method.scope);

    return method.kind == NL_KIND_METHOD &&
           (g_str_has_prefix(name->spelling, "test") ||
            (class && !name->calls->len &&
             nl_py_class_member(resolver, class, "defaultTestResult")));
}

static void pin_symbol(NlPyResolver *resolver, NlId symbol, const NlPyName *name)
{
    const NlPyNode *first = nl_py_first_binding(resolver, symbol);

    NL_EACH_BINDING (binding, first)
        pin_declared_field(resolver, symbol, binding);
    pin_intercepted(resolver, symbol);
    pin_table_name(resolver, symbol);
    pin_backing_field(resolver, symbol, name);
    if (name->option && nl_py_home_kind(resolver, symbol) == NL_SCOPE_CLASS)
        pin_option(resolver, symbol, name);
    if (name->loose)
        pin_computed_field(resolver, symbol, name);
    if (name->key)
        pin_registered_class(resolver, symbol, name->key);
    if (name->loose && nl_py_is_decorated_with(nl_py_definition(first), "fixture"))
        nl_py_pin(
            resolver, symbol,
            (NlPyObjection){NL_PIN_STRING, name->loose, "a string may name this fixture", NULL});
    if (name->loose && may_be_run_by_name(resolver, symbol, name))
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){NL_PIN_STRING, name->loose, "a string may name this test", NULL});
    if (name->loose && resolver->dynamic_import &&
        nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_MODULE)
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){NL_PIN_STRING, name->loose,
                                  "a string spells it, and the project imports modules by name",
                                  NULL});
}

void nl_py_pin_models(NlPyResolver *resolver)
{
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
            if (nl_py_is_own(resolver, symbol))
                pin_symbol(resolver, symbol, name);
        }
    }
}
