/* Marks the names that Python takes from a library that ctypes or cffi loaded: see frontend.h. */
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/passes.h"

#include <string.h>

static void collect_literals(const NlPyNode *expression, unsigned depth, GString *literals)
{
    enum {
        MAX_DEPTH = 3
    };

    NL_EACH_NODE (node, expression) {
        if (node->kind == NL_PY_STRING)
            g_string_append_printf(literals, "%s%s", literals->len ? "\n" : "", node->text);
        if (node->kind != NL_PY_NAME || depth == MAX_DEPTH)
            continue;
        NL_EACH_BINDING (binding, nl_py_unit_binding(nl_py_module_of(node)->unit, node->symbol))
            collect_literals(nl_py_assigned(binding), depth + 1, literals);
    }
}

static void mark_use(NlPyResolver *resolver, const NlPyNode *name, const NlPyNode *receiver)
{
    NlPyValues values = nl_py_evaluate_with_callers(resolver, receiver);
    NlPlace place = nl_py_place(nl_py_module_of(name), nl_py_name_offset(name));

    NL_EACH_VALUE (value, values) {
        if (value->kind != NL_PY_VALUE_LIBRARY || !place.file)
            continue;
        g_autoptr(GString) literals = g_string_new(NULL);
        NL_EACH_CHILD (argument, value->call) {
            if (argument->role == NL_PY_ROLE_ARGUMENT)
                collect_literals(argument, 0, literals);
        }
        nl_index_add_mark(resolver->index,
                          (NlMark){.kind = NL_MARK_FOREIGN_USE,
                                   .start = place,
                                   .end = place.offset + strlen(name->text),
                                   .scope = nl_py_scope_id(name, name->scope),
                                   .text = nl_index_intern(resolver->index, name->text),
                                   .detail = value->id,
                                   .number = nl_index_intern(resolver->index, literals->str)});
    }
}

static void mark_node(NlPyResolver *resolver, const NlPyNode *node)
{
    const NlPyNode *call = nl_py_call_taking(node, 1);
    const NlPyNode *parent = nl_py_parent(node);

    if (node->kind == NL_PY_ATTRIBUTE && !(node->flags & NL_PY_IN_IMPORT))
        mark_use(resolver, node, nl_py_first(node));
    else if (nl_py_is_literal(node) && nl_py_calls(call, "getattr hasattr in_dll addressof"))
        mark_use(resolver, node, nl_py_argument(call, 0));
    else if (nl_py_is_literal(node) && parent->kind == NL_PY_SUBSCRIPT && parent + 1 != node)
        mark_use(resolver, node, parent + 1);
    else if (nl_py_is_literal(node) && nl_py_headed_by(node, NL_PY_SEQUENCE) && nl_py_next(node) &&
             nl_py_call_taking(parent, 0))
        mark_use(resolver, node, nl_py_next(node)); /* prototype(("name", library)) */
}

/* The other names that a handle is asked for only help to tell whether its library is ours. */
static bool wants_only_python(const NlPyResolver *resolver)
{
    const GPtrArray *names = nl_wanted_names(resolver->project->wanted);

    NL_EACH_POINTER (char, name, names) {
        NL_EACH_NAMESAKE (id, resolver->index, nl_index_find_text(resolver->index, name)) {
            if (nl_index_symbol(resolver->index, id)->language == NL_LANGUAGE_C)
                return false;
        }
    }
    return names->len;
}

void nl_py_mark_foreign_uses(NlPyResolver *resolver)
{
    bool is_needed = false;

    NL_EACH_POINTER (NlPyModule, module, resolver->project->loaded)
        is_needed = is_needed || module->flags & NL_PY_MODULE_FOREIGN;
    if (!is_needed)
        return;
    bool is_narrow = wants_only_python(resolver);
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (!is_narrow || nl_py_wanted_name(resolver, node->text, strlen(node->text)))
            mark_node(resolver, node);
    }
}
