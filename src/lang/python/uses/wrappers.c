/* Rules out a new name that a wrapper passes on today, as its own member would then answer:
 *
 *     def __getattr__(self, name): return getattr(self.file, name) */
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/flow.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/outside.h"
#include "lang/python/uses/passes.h"

/* An object that is not known may have whatever outside code defines, but that only matters if
 * someone asks for it. */
static bool may_outsider_have(NlPyResolver *resolver, const NlPyName *name)
{
    return nl_py_outside_user(resolver, name->spelling, NL_PY_OUTSIDE_DEFINES) &&
           (name->is_read || nl_py_outside_user(resolver, name->spelling, NL_PY_OUTSIDE_READS));
}

static bool has(NlPyResolver *resolver, const NlPyValue *object, const NlPyName *name,
                const NlPyNode *site)
{
    g_auto(NlPyMeaning) meaning = nl_py_meaning_new();

    nl_py_find_members(resolver, object, name, site, &meaning);
    return meaning.symbols->len;
}

static bool may_have(NlPyResolver *resolver, const NlPyNode *wrapped, const NlPyName *name)
{
    NlPyValues values = nl_py_evaluate(resolver, wrapped);
    g_auto(NlPyFlow) flow = nl_py_flow_to(resolver, wrapped, NL_PY_FLOW_ITSELF);

    NL_EACH_VALUE (value, values) {
        bool is_unread = value->kind == NL_PY_VALUE_UNKNOWN || value->kind == NL_PY_VALUE_OUTSIDE;
        if (is_unread ? may_outsider_have(resolver, name) : has(resolver, value, name, wrapped))
            return true;
    }
    NL_EACH_ARRIVAL (value, flow) {
        if (has(resolver, value, name, wrapped))
            return true;
    }
    return false;
}

/* The object that the hook asks for its own argument, if it does so at `node`; else NULL. */
static const NlPyNode *wrapped_at(const NlPyNode *hook, const NlPyNode *node)
{
    const NlPyNode *name =
        nl_py_parameter_name(nl_py_next(nl_py_child(hook, NL_PY_ROLE_PARAMETER)));
    NlPyLookup lookup;

    return name && node->kind == NL_PY_NAME && node->symbol == name->symbol &&
                   nl_py_is_looked_up(node, &lookup)
               ? lookup.receiver
               : NULL;
}

static void pin_captures(NlPyResolver *resolver, NlId member, const NlPyNode *hook)
{
    NL_EACH_NODE (node, hook) {
        const NlPyNode *wrapped = wrapped_at(hook, node);
        if (!wrapped)
            continue;
        NL_EACH_POINTER (char, new_name, nl_py_name_of(resolver, member)->new_names) {
            if (may_have(resolver, wrapped, nl_py_name(resolver, new_name)))
                nl_py_pin(resolver, member,
                          (NlPyObjection){
                              NL_PIN_TAKEN, node,
                              NL_PY_WHY(resolver,
                                        "its class's __getattr__ passes '%s' on to another object",
                                        new_name),
                              new_name});
        }
    }
}

static void pin_member(NlPyResolver *resolver, NlId member, NlPyClass *class)
{
    NlText hook = nl_py_name(resolver, "__getattr__")->text;

    NL_EACH_CLASS (relative, nl_py_relatives(class)) {
        NlId own = nl_py_own_member(resolver->project, relative, hook);
        pin_captures(resolver, member, nl_py_definition(nl_py_first_binding(resolver, own)));
    }
}

void nl_py_pin_wrappers(NlPyResolver *resolver)
{
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
            NlPyClass *class =
                nl_py_class(resolver->project, nl_index_symbol(resolver->index, symbol)->scope);
            if (class && !class->is_outside)
                pin_member(resolver, symbol, class);
        }
    }
}
