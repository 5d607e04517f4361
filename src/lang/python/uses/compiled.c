/* Pins the fields of an object that is handed to compiled code, as in `csv.writer(file, Piped)`.
 * What such code reads can't be seen, so it may be any name that the code has. */
#include "lang/python/uses/flow.h"
#include "lang/python/uses/outside.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/reach.h"

static void pin_field(NlPyResolver *resolver, NlId field, const NlPyModule *taker,
                      const NlPyNode *argument)
{
    const NlPyName *name = nl_py_name_of(resolver, field);

    NL_EACH_POINTER (char, new_name, name->new_names) {
        bool is_read = nl_py_is_compiled_in(resolver, taker, name->spelling);
        if (!is_read && !nl_py_is_compiled_in(resolver, taker, new_name))
            continue;
        const char *why =
            NL_PY_WHY(resolver, "its object is handed to '%s', whose compiled code may read '%s'",
                      nl_py_top_package(taker)->name, is_read ? name->spelling : new_name);
        nl_py_pin(
            resolver, field,
            (NlPyObjection){is_read ? NL_PIN_OUTSIDE : NL_PIN_TAKEN, argument, why, new_name});
    }
}

static bool is_renamed_field(NlPyResolver *resolver, NlId id)
{
    NlSymbol symbol = *nl_index_symbol(resolver->index, id);

    return (nl_py_holds_value(&symbol) || (symbol.flags & NL_SYMBOL_PROPERTY)) &&
           symbol.kind != NL_KIND_ENUMERATOR && nl_py_is_member(resolver, id) &&
           nl_py_is_own(resolver, id) && nl_py_name_of(resolver, id)->new_names;
}

static void pin_class(NlPyResolver *resolver, const NlPyClass *class, const NlPyModule *taker,
                      const NlPyNode *argument)
{
    NL_EACH_CLASS (ancestor, class->ancestors) {
        NL_EACH_MEMBER (member, resolver->index, ancestor->is_outside ? NL_NONE : ancestor->scope) {
            if (is_renamed_field(resolver, member))
                pin_field(resolver, member, taker, argument);
        }
    }
}

static void pin_arguments(NlPyResolver *resolver, const NlPyNode *call, const NlPyModule *taker,
                          NlWanted *senders)
{
    NL_EACH_CHILD (argument, call) {
        if (argument->role != NL_PY_ROLE_ARGUMENT)
            continue;
        g_auto(NlPyFlow) flow = nl_py_flow_to(resolver, argument, NL_PY_FLOW_ITSELF);
        nl_py_want_senders(&flow, senders);
        NL_EACH_ARRIVAL (object, flow) {
            const NlPyClass *class = nl_py_class_of_value(resolver, object);
            if (class)
                pin_class(resolver, class, taker, argument);
        }
    }
}

/* Adds the old and new names of the fields that some compiled code has, and the packages of that
 * code. */
static void list_names(NlPyResolver *resolver, const NlPyName *name, GPtrArray *names,
                       NlWanted *packages)
{
    if (!nl_py_names_any(resolver, name, is_renamed_field))
        return;
    if (nl_py_want_compiled_with(resolver, name->spelling, packages))
        g_ptr_array_add(names, (gpointer)name->spelling);
    NL_EACH_POINTER (char, new_name, name->new_names) {
        if (nl_py_want_compiled_with(resolver, new_name, packages))
            g_ptr_array_add(names, new_name);
    }
}

/* The outside module that is called, if it has compiled code with one of the names. */
static const NlPyModule *find_taker(NlPyResolver *resolver, const NlPyNode *call,
                                    const GPtrArray *names)
{
    NlPyValues callees = nl_py_evaluate(resolver, call + 1);
    const NlPyModule *taker = nl_py_maker(resolver, callees.items);
    if (!taker || nl_py_is_carrier(taker))
        return NULL;

    NL_EACH_POINTER (char, name, names) {
        if (nl_py_is_compiled_in(resolver, taker, name))
            return taker;
    }
    return NULL;
}

static void pin_calls(NlPyResolver *resolver, const void *names, NlWanted *senders)
{
    NL_EACH_PROJECT_NODE (node, resolver) {
        const NlPyModule *taker =
            node->kind == NL_PY_CALL ? find_taker(resolver, node, names) : NULL;
        if (taker)
            pin_arguments(resolver, node, taker, senders);
    }
}

void nl_py_pin_read_by_compiled(NlPyResolver *resolver)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(NlWanted) packages = nl_wanted_new();

    NL_EACH_POINTER (NlPyName, name, resolver->old_names)
        list_names(resolver, name, names, packages);
    if (!names->len)
        return;
    nl_py_examine_spellers(resolver, packages);
    nl_py_look_in_rounds(resolver, pin_calls, names);
}
