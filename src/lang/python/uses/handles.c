/* For `check`, finds the few files that a library's handle can reach, and reads only those deeply,
 * into an index of their own with the same files. */
#include "lang/python/uses/passes.h"
#include "lang/python/uses/values.h"
#include "words/identifier.h"

#include <string.h>

/* How many modules in a row may pass a handle on. */
#define MAX_ROUNDS 3

static bool imports(const NlIndex *index, NlMark mark, GHashTable *names)
{
    const char *path = nl_index_text(index, mark.text);

    return g_hash_table_contains(names, strrchr(path, '.') ? strrchr(path, '.') + 1 : path) ||
           g_hash_table_contains(names, nl_index_text(index, mark.detail));
}

static bool imports_any(const NlPyProject *project, const NlPyModule *module, GHashTable *names)
{
    bool is_found = false;

    NL_EACH_MARK (number, module, NL_PY_MARK_IMPORT)
        is_found = is_found || imports(project->index, nl_py_mark(project, number), names);
    NL_EACH_MARK (number, module, NL_PY_MARK_STAR)
        is_found = is_found || imports(project->index, nl_py_mark(project, number), names);
    return is_found;
}

/* The files that mention ctypes or cffi, those that import them, and those that import these. */
static GArray *find_library_users(const NlPyProject *project)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    GArray *users = nl_ids_new();

    for (unsigned round = 0; round < MAX_ROUNDS && (!round || users->len); round++) {
        unsigned known = users->len;
        for (unsigned i = 0; i < project->own_count; i++) {
            const NlPyModule *module = project->modules->pdata[i];
            if (!module->shadow && (round ? imports_any(project, module, names)
                                          : module->flags & NL_PY_MODULE_FOREIGN))
                nl_ids_add(users, i);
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

static bool may_use_handle(const NlSource *source, const void *holders)
{
    static const char *const signs[] = {"DLL", "dll", "FFI", "argtypes", "restype", NULL};
    uint32_t offset = 0;

    return nl_text_has_any(source->text, signs) ||
           nl_wanted_find(holders, source->text, source->length, &offset);
}

/* The name under which other modules may get a handle or an FFI from this node; else "". */
static const char *holder_name(NlPyResolver *resolver, const NlPyNode *node)
{
    if (node->kind == NL_PY_FUNCTION) {
        NlPyValues results = nl_py_evaluate_result(resolver, node);
        return nl_py_has_value(&results, NL_PY_VALUE_LIBRARY) ? nl_py_defined_name(node) : "";
    }
    bool is_shared = node->kind == NL_PY_ATTRIBUTE
                         ? node->flags & NL_PY_STORED
                         : node->kind == NL_PY_NAME && node->flags & NL_PY_BINDS;
    if (!is_shared)
        return "";

    NlId scope = nl_index_symbol(resolver->index, nl_py_symbol_id(node))->scope;
    if (node->kind == NL_PY_NAME &&
        nl_index_scope(resolver->index, scope)->kind >= NL_SCOPE_FUNCTION)
        return "";
    NlPyValues values = nl_py_evaluate(resolver, node);
    return nl_py_has_value(&values, NL_PY_VALUE_LIBRARY) ||
                   (nl_py_has_value(&values, NL_PY_VALUE_FOREIGN) && nl_py_assigned(node))
               ? node->text
               : "";
}

/* Returns whether there are new ones. */
static bool add_holders(NlPyResolver *resolver, NlWanted *holders)
{
    unsigned known = nl_wanted_names(holders)->len;

    NL_EACH_PROJECT_NODE (node, resolver) {
        const char *name = holder_name(resolver, node);
        if (*name)
            nl_wanted_add(holders, name, name);
    }
    return nl_wanted_names(holders)->len > known;
}

/* Reads the users that spell a holder. Unless more holders turn up, marks them and returns true. */
static bool try_marking(NlPyProject *project, const GArray *users, NlWanted *holders, bool is_last)
{
    g_autoptr(NlIndex) index = nl_index_new();
    g_autoptr(NlWanted) nothing = nl_wanted_new();
    g_autoptr(GPtrArray) modules = g_ptr_array_new();

    for (NlId id = 1; id < project->own_file_count; id++)
        nl_index_add_file(index, nl_index_path(project->index, id),
                          nl_index_file(project->index, id)->type, 0);
    g_autoptr(NlPyProject) deep = nl_py_project_new(
        project->session, &(NlQuery){.sources = project->sources, .wanted = nothing}, NULL, 0,
        index);
    NL_EACH_ID (user, users)
        g_ptr_array_add(modules, deep->modules->pdata[user]);
    nl_py_load_all(deep, (NlPyModule **)modules->pdata, modules->len, may_use_handle, holders);
    deep->is_shallow = true;

    g_autoptr(NlPyResolver) resolver = nl_py_resolver_new(deep);
    nl_py_survey(resolver);
    if (!is_last && add_holders(resolver, holders))
        return false;
    nl_py_mark_foreign_uses(resolver);
    copy_marks(index, project->index);
    return true;
}

void nl_py_mark_foreign_uses_for_check(NlPyProject *project)
{
    g_autoptr(GArray) users = has_c_files(project->index) ? find_library_users(project) : NULL;
    g_autoptr(NlWanted) holders = nl_wanted_new();

    for (unsigned round = 0; users && users->len; round++) {
        if (try_marking(project, users, holders, round == MAX_ROUNDS))
            return;
    }
}
