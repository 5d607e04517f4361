/* Builds the tree of the project's modules from its files. */
#include "lang/python/modules.h"

#include "lang/python/doctest.h"
#include "words/identifier.h"

#include <string.h>
#include <xxhash.h>

static const char *keep(const NlPyProject *project, const char *text)
{
    return g_string_chunk_insert(project->strings, text);
}

NlPyModule *nl_py_module_child(const NlPyModule *parent, const char *name)
{
    return parent && parent->children ? g_hash_table_lookup(parent->children, name) : NULL;
}

void nl_py_module_set_child(NlPyModule *parent, const char *name, NlPyModule *child)
{
    if (!parent->children)
        parent->children = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(parent->children, (gpointer)name, child);
}

NlPyModule *nl_py_module_new(const NlPyProject *project, NlPyModule *parent, const char *name)
{
    NlPyModule *module = g_new0(NlPyModule, 1);

    module->name = keep(project, name);
    module->parent = parent;
    g_ptr_array_add(project->modules, module);
    return module;
}

static void free_module(void *data)
{
    NlPyModule *module = data;

    g_clear_pointer(&module->children, g_hash_table_unref);
    g_free(module);
}

static void add_namesake(const NlPyProject *project, NlPyModule *module)
{
    GPtrArray *namesakes = g_hash_table_lookup(project->namesakes, module->name);

    if (!namesakes) {
        namesakes = g_ptr_array_new();
        g_hash_table_insert(project->namesakes, (gpointer)module->name, namesakes);
    }
    g_ptr_array_add(namesakes, module);
}

static NlPyModule *make_child(const NlPyProject *project, NlPyModule *parent, const char *name)
{
    NlPyModule *child = nl_py_module_child(parent, name);

    if (!child) {
        child = nl_py_module_new(project, parent, name);
        nl_py_module_set_child(parent, child->name, child);
        add_namesake(project, child);
    }
    return child;
}

static NlPyModule *add_twin(const NlPyProject *project, NlPyModule *module)
{
    NlPyModule *twin = nl_py_module_new(project, module->parent, module->name);

    twin->folder = module->folder;
    twin->twin = module->twin;
    module->twin = twin;
    return twin;
}

static NlPyModule *add_file(const NlPyProject *project, NlId file)
{
    const char *path = nl_index_path(project->index, file);
    g_autofree char *copy = g_strdup(path);
    NlPyModule *module = project->top;
    char *name = copy;

    for (char *slash; (slash = strchr(name, '/')); name = slash + 1) {
        *slash = '\0';
        module = make_child(project, module, name);
        if (!module->folder)
            module->folder = keep(project, copy);
        *slash = '/';
    }
    char *dot = strrchr(name, '.');
    if (dot && dot > name)
        *dot = '\0';
    if (!g_str_equal(name, "__init__"))
        module = make_child(project, module, name);
    if (module->path)
        module = add_twin(project, module);
    module->path = path;
    module->file = file;
    module->flags = g_str_has_suffix(path, ".pyi") ? NL_PY_MODULE_STUB : 0;
    return module;
}

bool nl_py_module_is_called(const NlPyModule *module, const char *dotted)
{
    size_t rest = strlen(dotted);

    for (; module; module = module->parent) {
        size_t length = strlen(module->name);
        if (length > rest || strncmp(dotted + rest - length, module->name, length) != 0)
            return false;
        if (length == rest)
            return true;
        rest -= length + 1;
    }
    return false;
}

/* A Cython module is where its file is. Any other extension joins its stub if it has one, and is
 * otherwise found by its name alone. */
static void add_shadow(const NlPyProject *project, const NlShadow *shadow)
{
    const char *dotted = shadow->module ? shadow->module : "";
    const char *dot = strrchr(dotted, '.');
    const GPtrArray *namesakes = g_hash_table_lookup(project->namesakes, dot ? dot + 1 : dotted);
    bool is_cython = nl_index_file(project->index, shadow->file)->type == NL_FILE_CYTHON;
    NlPyModule *module = is_cython ? add_file(project, shadow->file) : NULL;

    for (unsigned i = 0; namesakes && i < namesakes->len && !module; i++) {
        NlPyModule *other = namesakes->pdata[i];
        if (other->path && !other->shadow && nl_py_module_is_called(other, dotted) &&
            (dot || (other->flags & NL_PY_MODULE_STUB)))
            module = add_twin(project, other);
    }
    if (!module) {
        module = nl_py_module_new(project, NULL, dot ? dot + 1 : dotted);
        if (*dotted)
            add_namesake(project, module);
    }
    module->shadow = shadow;
    module->file = shadow->file;
    module->path = nl_index_path(project->index, shadow->file);
}

/* `stubs/a/b.pyi`, `typings/a/b.pyi` and `a-stubs/b.pyi` all describe `a.b`. */
static void join_distant_stub(const NlPyProject *project, NlPyModule *stub)
{
    g_autoptr(GString) dotted = g_string_new(NULL);
    const NlPyModule *part = stub;

    for (; part && !nl_is_among(part->name, "stubs typings"); part = part->parent) {
        g_string_prepend(g_string_prepend(dotted, dotted->len ? "." : ""), part->name);
        if (g_string_replace(dotted, "-stubs", "", 1))
            break;
    }
    const char *dot = strrchr(dotted->str, '.');
    const GPtrArray *namesakes =
        g_hash_table_lookup(project->namesakes, dot ? dot + 1 : dotted->str);
    for (unsigned i = 0; part && namesakes && i < namesakes->len && !stub->twin; i++) {
        NlPyModule *module = namesakes->pdata[i];
        if (module->path && !(module->flags & NL_PY_MODULE_STUB) &&
            nl_py_module_is_called(module, dotted->str)) {
            stub->twin = module->twin;
            module->twin = stub;
            return;
        }
    }
}

/* A text file's doctests are a module that nothing imports. */
static void add_text_file(const NlPyProject *project, NlId file)
{
    const char *path = nl_index_path(project->index, file);
    if (!nl_py_is_text_file(path) ||
        !(nl_index_file(project->index, file)->flags & NL_FILE_EDITABLE))
        return;

    NlPyModule *module = nl_py_module_new(project, project->top, "");
    module->path = path;
    module->file = file;
    module->flags = NL_PY_MODULE_TEXT;
}

static uint32_t flags_of_module(const NlPyModule *module)
{
    uint32_t flags = NL_SYMBOL_DEFINED;

    if (module->flags & NL_PY_MODULE_OUTSIDE)
        return flags | NL_SYMBOL_OUTSIDE;
    flags |= *module->name == '_' ? NL_SYMBOL_PRIVATE : NL_SYMBOL_EXPORTED;
    if (!module->parent || !module->path || module->shadow || !strstr(module->path, ".py") ||
        !nl_name_is_identifier(module->name) || nl_py_is_dunder(module->name) ||
        nl_is_among(module->name, "conftest setup sitecustomize noxfile"))
        flags |= NL_SYMBOL_IMPOSED;
    if (module->parent && nl_py_module_child(module->parent, module->name) != module)
        flags |= NL_SYMBOL_FOLLOWER;
    return flags;
}

/* The scope has a key, so that the file's own merges with it when the file is read. */
void nl_py_module_declare(const NlPyProject *project, NlPyModule *module)
{
    NlIndex *index = project->index;
    NlScope scope = {.start.file = module->file, .kind = NL_SCOPE_MODULE};

    if (module->path)
        scope.key = XXH3_64bits_withSeed(module->path, strlen(module->path),
                                         module->shadow ? index->scopes->len : 0);
    module->scope = nl_index_add_scope(index, scope);
    g_ptr_array_set_size(project->module_of_scope, index->scopes->len);
    project->module_of_scope->pdata[module->scope] = module;
    if (!*module->name || (module == project->top && !module->path))
        return;

    module->symbol =
        nl_index_add_symbol(index, (NlSymbol){.name = nl_index_intern(index, module->name),
                                              .scope = module->parent ? module->parent->scope : 0,
                                              .body = module->scope,
                                              .place.file = module->file,
                                              .flags = flags_of_module(module),
                                              .kind = NL_KIND_MODULE,
                                              .language = NL_LANGUAGE_PYTHON});
    nl_index_scope(index, module->scope)->owner = module->symbol;
}

NlPyProject *nl_py_project_new(NlPySession *session, const NlQuery *query, const NlShadow *shadows,
                               size_t shadow_count, NlIndex *index)
{
    NlPyProject *project = g_new(NlPyProject, 1);
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *name = g_path_get_basename(folder);

    *project = (NlPyProject){
        .session = session,
        .sources = query->sources,
        .wanted = query->wanted,
        .index = index,
        .modules = g_ptr_array_new_with_free_func(free_module),
        .loaded = g_ptr_array_new(),
        .module_of_scope = g_ptr_array_new(),
        .namesakes =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        .strings = g_string_chunk_new(4096),
    };
    project->top = nl_py_module_new(project, NULL, name);
    project->top->folder = ".";
    for (NlId file = 1; file < index->files->len; file++)
        if (nl_index_file(index, file)->type == NL_FILE_PYTHON)
            add_file(project, file);
    if (project->top->path)
        add_namesake(project, project->top);
    for (size_t i = 0; i < shadow_count; i++)
        add_shadow(project, &shadows[i]);
    NL_EACH_POINTER (NlPyModule, module, project->modules) {
        if ((module->flags & NL_PY_MODULE_STUB) &&
            nl_py_module_child(module->parent, module->name) == module)
            join_distant_stub(project, module);
    }
    for (NlId file = 1; query->wanted && file < index->files->len; file++)
        if (nl_index_file(index, file)->type == NL_FILE_OTHER)
            add_text_file(project, file);
    project->own_count = project->modules->len;
    project->own_file_count = index->files->len;
    for (unsigned i = 0; i < project->own_count; i++)
        nl_py_module_declare(project, project->modules->pdata[i]);
    project->outside = nl_py_module_new(project, NULL, "");
    project->outside->flags = NL_PY_MODULE_OUTSIDE;
    return project;
}

void nl_py_project_free(NlPyProject *project)
{
    if (!project)
        return;
    g_ptr_array_unref(project->modules);
    g_ptr_array_unref(project->loaded);
    g_ptr_array_unref(project->module_of_scope);
    g_hash_table_unref(project->namesakes);
    g_string_chunk_free(project->strings);
    g_clear_pointer(&project->sources_of_symbol, g_hash_table_unref);
    g_clear_pointer(&project->globals, g_hash_table_unref);
    g_clear_pointer(&project->classes, g_ptr_array_unref);
    g_free(project);
}

NlPlace nl_py_place(const NlPyModule *module, uint32_t offset)
{
    return module->shadow ? nl_py_place_in_spans(module->shadow->spans, offset)
                          : (NlPlace){module->file, offset};
}
