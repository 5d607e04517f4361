/* Python's search for the module that an import names.
 *
 * The search path is not known, so it is guessed: the folders around the importer, then outside
 * code, then any folder of the project. */
#include "lang/python/modules.h"
#include "lang/python/native.h"

#include <string.h>

static const char *existing_path(const NlPyProject *project, const char *stem, const char *ending)
{
    g_autofree char *path = g_strconcat(stem, ending, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_string_chunk_insert(project->strings, path)
                                                 : NULL;
}

/* Where a module's source and its stub are both there, the source tells more. */
static bool locate_in(const NlPyProject *project, NlPyModule *module, const char *folder)
{
    static const char *const endings[] = {"/__init__.py", ".py", "/__init__.pyi", ".pyi"};
    g_autofree char *stem = g_build_filename(folder, module->name, NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(endings) && !module->path; i++)
        module->path = existing_path(project, stem, endings[i]);
    module->folder =
        existing_path(project, stem, "/.") ? g_string_chunk_insert(project->strings, stem) : NULL;
    return module->path || module->folder;
}

static bool locate_at_top(const NlPyProject *project, NlPyModule *module)
{
    NlPySession *session = project->session;

    if (nl_py_is_native(module->name)) {
        module->flags |= NL_PY_MODULE_NATIVE | NL_PY_MODULE_STANDARD;
        return true;
    }
    if (!session->environment)
        session->environment = nl_py_environment_new(session->workspace->environments);
    for (unsigned i = 0; i < session->environment->folders->len; i++) {
        if (locate_in(project, module, session->environment->folders->pdata[i])) {
            if (i == 0 && session->environment->standard_library)
                module->flags |= NL_PY_MODULE_STANDARD;
            return true;
        }
    }
    return false;
}

static NlPyModule *find_outside(NlPyProject *project, NlPyModule *package, const char *name)
{
    gpointer known = NULL;
    if (package->children && g_hash_table_lookup_extended(package->children, name, NULL, &known))
        return known;

    NlPyModule *module = nl_py_module_new(project, package, name);
    module->flags = package->flags & (NL_PY_MODULE_OUTSIDE | NL_PY_MODULE_STANDARD);
    bool exists = package == project->outside
                      ? locate_at_top(project, module)
                      : package->folder && locate_in(project, module, package->folder);
    nl_py_module_set_child(package, module->name, exists ? module : NULL);
    if (!exists)
        return NULL;
    if (module->path)
        module->file = nl_index_add_file(project->index, module->path, NL_FILE_PYTHON, 0);
    nl_py_module_declare(project, module);
    return module;
}

/* Of extensions with one name, the one that says it is in the package; else the first. */
static NlPyModule *find_extension(const NlPyProject *project, const NlPyModule *package,
                                  const char *name)
{
    const GPtrArray *namesakes = g_hash_table_lookup(project->namesakes, name);
    NlPyModule inside = {.name = name, .parent = (NlPyModule *)package};
    NlPyModule *found = NULL;

    for (unsigned i = 0; namesakes && i < namesakes->len; i++) {
        NlPyModule *module = namesakes->pdata[i];
        if (module->shadow && (!found || (strchr(module->shadow->module, '.') &&
                                          nl_py_module_is_called(&inside, module->shadow->module))))
            found = module;
    }
    return found;
}

NlPyModule *nl_py_submodule(NlPyProject *project, NlPyModule *package, const char *name)
{
    if (package->flags & NL_PY_MODULE_OUTSIDE)
        return find_outside(project, package, name);

    NlPyModule *child = nl_py_module_child(package, name);
    NlPyModule *extension =
        package->folder || package->shadow ? find_extension(project, package, name) : NULL;
    return extension && !(child && child->path) ? extension : child;
}

const NlPyModule *nl_py_top_package(const NlPyModule *module)
{
    while (module->parent && module->parent->parent)
        module = module->parent;
    return module;
}

static NlPyModule *package_of(const NlPyModule *module)
{
    if (!module->folder || !module->path)
        return module->parent;
    return module->parent ? nl_py_module_child(module->parent, module->name) : (NlPyModule *)module;
}

/* A module or regular package in a plain folder around the importer, or in its `src`. */
static NlPyModule *find_nearby(const NlPyModule *importer, const char *name)
{
    for (const NlPyModule *folder = package_of(importer); folder; folder = folder->parent) {
        NlPyModule *child = folder->path ? NULL : nl_py_module_child(folder, name);
        if (!child || !child->path)
            child = nl_py_module_child(nl_py_module_child(folder, "src"), name);
        if (child && child->path)
            return child;
    }
    return NULL;
}

static void find_anywhere(const NlPyProject *project, const char *name, bool in_packages,
                          GPtrArray *found)
{
    const GPtrArray *namesakes = g_hash_table_lookup(project->namesakes, name);

    for (unsigned i = 0; namesakes && i < namesakes->len; i++) {
        NlPyModule *module = namesakes->pdata[i];
        if (in_packages || !module->parent || !module->parent->path)
            g_ptr_array_add(found, module);
    }
}

static void find_top_level(NlPyProject *project, const NlPyModule *importer, const char *name,
                           GPtrArray *found)
{
    bool is_own = !(importer->flags & NL_PY_MODULE_OUTSIDE) && !nl_py_is_native(name);
    NlPyModule *nearby = is_own ? find_nearby(importer, name) : NULL;
    if (nearby) {
        g_ptr_array_add(found, nearby);
        return;
    }

    /* An installed copy of the project does not count, but the standard library does. */
    NlPyModule *outside = find_outside(project, project->outside, name);
    if (is_own && !(outside && (outside->flags & NL_PY_MODULE_STANDARD)))
        find_anywhere(project, name, false, found);
    if (outside && !(found->len && ((NlPyModule *)found->pdata[0])->path))
        g_ptr_array_add(found, outside);
    if (found->len || !is_own)
        return;
    /* A script in a package imports what lies beside it. */
    NlPyModule *sibling = nl_py_module_child(package_of(importer), name);
    if (sibling && sibling != importer)
        g_ptr_array_add(found, sibling);
}

static void find_relative(const NlPyModule *importer, size_t level, GPtrArray *found)
{
    NlPyModule *package = package_of(importer);

    while (package && --level)
        package = package->parent;
    if (package)
        g_ptr_array_add(found, package);
}

GPtrArray *nl_py_find_modules(NlPyProject *project, const NlPyModule *importer, const char *name)
{
    GPtrArray *found = g_ptr_array_new();
    size_t level = strspn(name, ".");
    g_auto(GStrv) parts = g_strsplit(name + level, ".", -1);
    char **part = parts;

    if (level)
        find_relative(importer, level, found);
    else if (*part)
        find_top_level(project, importer, *part++, found);
    for (; *part; part++) {
        for (unsigned i = found->len; i-- > 0;) {
            found->pdata[i] = nl_py_submodule(project, found->pdata[i], *part);
            if (!found->pdata[i])
                g_ptr_array_remove_index(found, i);
        }
    }
    return found;
}
