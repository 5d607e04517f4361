/* Marks the names that Python takes from a library that ctypes or cffi loaded: see frontend.h. */
#include "lang/python/uses/passes.h"
#include "lang/python/uses/reflection.h"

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

static bool mentions_library(const NlPyProject *project, const NlPyModule *module)
{
    NL_EACH_MARK (number, project, module, NL_MARK_FOREIGN_FILE)
        return !(module->flags & NL_PY_MODULE_OUTSIDE);
    return false;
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

void nl_py_mark_foreign_uses(NlPyResolver *resolver)
{
    bool is_needed = false;

    NL_EACH_POINTER (NlPyModule, module, resolver->project->loaded)
        is_needed = is_needed || mentions_library(resolver->project, module);
    if (!is_needed)
        return;
    NL_EACH_PROJECT_NODE (node, resolver)
        mark_node(resolver, node);
}

static bool imports_any(const NlPyProject *project, const NlPyModule *module, GHashTable *names)
{
    for (uint32_t number = module->first_mark; number < module->end_mark; number++) {
        NlMark mark = nl_py_mark(project, number);
        if (mark.kind != NL_PY_MARK_IMPORT && mark.kind != NL_PY_MARK_STAR)
            continue;
        const char *path = nl_index_text(project->index, mark.text);
        if (g_hash_table_contains(names, strrchr(path, '.') ? strrchr(path, '.') + 1 : path) ||
            g_hash_table_contains(names, nl_index_text(project->index, mark.detail)))
            return true;
    }
    return false;
}

/* The files that mention ctypes or cffi, those that import them, and those that import these. */
static GArray *find_library_users(const NlPyProject *project)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    GArray *users = nl_py_ids_new();

    for (unsigned round = 0; round < 3 && (!round || users->len); round++) {
        unsigned known = users->len;
        for (unsigned i = 0; i < project->own_count; i++) {
            const NlPyModule *module = project->modules->pdata[i];
            if (!module->shadow &&
                (round ? imports_any(project, module, names) : mentions_library(project, module)))
                nl_py_ids_add(users, i);
        }
        /* A handle is passed on by the module that loads it, or by that module's package. */
        for (; known < users->len; known++) {
            const NlPyModule *module = project->modules->pdata[g_array_index(users, NlId, known)];
            if (!round || module->folder)
                g_hash_table_add(names, (gpointer)module->name);
        }
    }
    return users;
}

static bool has_c_files(const NlIndex *index)
{
    for (NlId file = 1; file < index->files->len; file++)
        if (nl_index_file(index, file)->type == NL_FILE_C ||
            nl_index_file(index, file)->type == NL_FILE_CPP)
            return true;
    return false;
}

static void copy_marks(const NlIndex *from, NlIndex *to)
{
    for (unsigned i = 0; i < from->marks->len; i++) {
        NlMark mark = g_array_index(from->marks, NlMark, i);
        if (mark.kind != NL_MARK_FOREIGN_USE)
            continue;
        mark.scope = NL_NONE;
        mark.text = nl_index_intern(to, nl_index_text(from, mark.text));
        mark.detail = nl_index_intern(to, nl_index_text(from, mark.detail));
        mark.number = nl_index_intern(to, nl_index_text(from, mark.number));
        nl_index_add_mark(to, mark);
    }
}

/* The few files in question are read deeply, into an index of their own with the same files. */
void nl_py_mark_foreign_uses_for_check(NlPyProject *project)
{
    g_autoptr(GArray) users = has_c_files(project->index) ? find_library_users(project) : NULL;
    if (!users || !users->len)
        return;

    g_autoptr(NlIndex) index = nl_index_new();
    g_autoptr(NlWanted) nothing = nl_wanted_new();
    for (NlId id = 1; id < project->own_file_count; id++)
        nl_index_add_file(index, nl_index_path(project->index, id),
                          nl_index_file(project->index, id)->type, 0);
    g_autoptr(NlPyProject) deep = nl_py_project_new(
        project->session, &(NlQuery){.sources = project->sources, .wanted = nothing}, NULL, 0,
        index);
    g_autoptr(GPtrArray) modules = g_ptr_array_new();
    NL_EACH_ID (user, users)
        g_ptr_array_add(modules, deep->modules->pdata[user]);
    nl_py_load_all(deep, (NlPyModule **)modules->pdata, modules->len, NULL, NULL);

    g_autoptr(NlPyResolver) resolver = nl_py_resolver_new(deep);
    nl_py_survey(resolver);
    nl_py_mark_foreign_uses(resolver);
    copy_marks(index, project->index);
}
