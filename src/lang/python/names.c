/* Resolves names with the marks that each file's unit left in the index. */
#include "lang/python/names.h"

#include <string.h>

/* The symbols that are being followed, innermost first: imports and aliases may form cycles. */
typedef struct Trail {
    NlId symbol;
    const struct Trail *outer;
    unsigned *steps_left;
} Trail;

NlPyModule *nl_py_module_of_symbol(const NlPyProject *project, NlId symbol)
{
    return nl_py_module_of_scope(project, nl_index_symbol(project->index, symbol)->scope);
}

bool nl_py_is_outside(const NlPyProject *project, NlId symbol)
{
    return !symbol || nl_index_symbol(project->index, symbol)->flags & NL_SYMBOL_OUTSIDE;
}

static GHashTable *known_sources(NlPyProject *project)
{
    if (!project->sources_of_symbol)
        project->sources_of_symbol =
            g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    return project->sources_of_symbol;
}

/* A package's scope also holds its submodules, which what its own code binds overrides. */
static NlId find_declared(const NlIndex *index, NlId scope, NlText name)
{
    NL_EACH_MEMBER (member, index, scope) {
        const NlSymbol *symbol = nl_index_symbol(index, member);
        if (symbol->name == name && symbol->kind != NL_KIND_MODULE)
            return member;
    }
    return NL_NONE;
}

bool nl_py_is_offered_by_star(const NlPyProject *project, const NlPyModule *module, NlText name)
{
    bool has_list = false;
    bool is_list_computed = false;

    NL_EACH_MARK (number, module, NL_PY_MARK_EXPORT) {
        NlText listed = nl_py_mark(project, number).text;
        if (listed == name)
            return true;
        has_list = true;
        is_list_computed |= !listed;
    }
    return (!has_list || is_list_computed) && *nl_index_text(project->index, name) != '_';
}

void nl_py_find_starred(NlPyProject *project, NlPyModule *module, NlText name, GArray *symbols)
{
    if (module->flags & NL_PY_MODULE_SEARCHING)
        return;
    module->flags |= NL_PY_MODULE_SEARCHING;
    NL_EACH_MARK (number, module, NL_PY_MARK_STAR) {
        const char *path = nl_index_text(project->index, nl_py_mark(project, number).text);
        g_autoptr(GPtrArray) sources = nl_py_find_modules(project, module, path);
        for (unsigned i = 0; i < sources->len; i++) {
            nl_py_load(project, sources->pdata[i]);
            if (nl_py_is_offered_by_star(project, sources->pdata[i], name))
                nl_py_find_in_module(project, sources->pdata[i], name, symbols);
        }
    }
    module->flags &= ~NL_PY_MODULE_SEARCHING;
}

static NlId declare_starred(NlPyProject *project, const NlPyModule *module, NlText name,
                            GArray *sources)
{
    NlIndex *index = project->index;
    NlSymbol symbol = {.name = name,
                       .scope = module->scope,
                       .flags = module->flags & NL_PY_MODULE_OUTSIDE ? NL_SYMBOL_OUTSIDE : 0,
                       .kind = NL_KIND_IMPORT,
                       .language = NL_LANGUAGE_PYTHON};

    NL_EACH_MARK (number, module, NL_PY_MARK_STAR)
        symbol.place = nl_py_mark(project, number).start;
    NlId id = nl_index_add_symbol(index, symbol);
    g_hash_table_insert(known_sources(project), GUINT_TO_POINTER(id), g_array_ref(sources));
    NL_EACH_ID (source, sources) {
        if (project->wanted && !symbol.flags)
            nl_index_add_link(index, NL_LINK_SAME, id, source);
    }
    return id;
}

NlId nl_py_find_global(NlPyProject *project, NlPyModule *module, NlText name)
{
    gpointer key = GSIZE_TO_POINTER((uint64_t)name << 32 | (module->scope ^ name * 0x9E3779B1U));
    gpointer known = NULL;

    nl_py_load(project, module);
    if (!project->globals)
        project->globals = g_hash_table_new(NULL, NULL);
    if (g_hash_table_lookup_extended(project->globals, key, NULL, &known))
        return GPOINTER_TO_UINT(known);
    NlId symbol = find_declared(project->index, module->scope, name);
    if (!symbol && (module->flags & NL_PY_MODULE_SEARCHING))
        return NL_NONE;

    g_autoptr(GArray) sources = symbol ? NULL : nl_ids_new();
    if (sources)
        nl_py_find_starred(project, module, name, sources);
    if (sources && sources->len)
        symbol = declare_starred(project, module, name, sources);
    g_hash_table_insert(project->globals, key, GUINT_TO_POINTER(symbol));
    return symbol;
}

static bool find_submodule(NlPyProject *project, NlPyModule *package, NlText name, GArray *symbols)
{
    const NlPyModule *child =
        nl_py_submodule(project, package, nl_index_text(project->index, name));

    if (child)
        nl_ids_add(symbols, child->symbol);
    return child;
}

bool nl_py_find_in_module(NlPyProject *project, NlPyModule *module, NlText name, GArray *symbols)
{
    bool is_found = false;

    for (NlPyModule *file = module; file; file = file->twin) {
        NlId symbol = nl_py_find_global(project, file, name);
        if (symbol)
            nl_ids_add(symbols, symbol);
        is_found |= symbol != NL_NONE;
    }
    return is_found || find_submodule(project, module, name, symbols);
}

NlId nl_py_find_builtin(NlPyProject *project, NlText name)
{
    return nl_py_find_global(project, nl_py_submodule(project, project->outside, "builtins"), name);
}

/* Adds the symbol, and all that it is imported from, however indirectly. */
static void add_origins(NlPyProject *project, NlId symbol, GArray *origins)
{
    if (nl_ids_have(origins, symbol))
        return;
    nl_ids_add(origins, symbol);
    if (!symbol || nl_index_symbol(project->index, symbol)->kind != NL_KIND_IMPORT)
        return;

    const GArray *sources = nl_py_import_sources(project, symbol);
    NL_EACH_ID (source, sources)
        add_origins(project, source, origins);
}

/* A package may get a name back from the very file that imports it. That file gets the submodule:
 *
 *     from shop.api import *      # in shop/__init__.py
 *     from shop import prices     # in shop/api.py */
static bool find_in_package(NlPyProject *project, NlPyModule *package, NlMark import,
                            GArray *symbols)
{
    const NlPyModule *child =
        nl_py_submodule(project, package, nl_index_text(project->index, import.detail));
    if (!child)
        return nl_py_find_in_module(project, package, import.detail, symbols);

    g_autoptr(GArray) origins = nl_ids_new();
    bool has_rival = false;
    add_origins(project, nl_py_find_global(project, package, import.detail), origins);
    NL_EACH_ID (origin, origins)
        has_rival |= origin != child->symbol &&
                     nl_index_symbol(project->index, origin)->kind != NL_KIND_IMPORT;
    if (nl_ids_have(origins, import.symbol)) {
        nl_ids_add(symbols, child->symbol);
        if (!has_rival)
            return true;
    }
    return nl_py_find_in_module(project, package, import.detail, symbols);
}

void nl_py_find_imported(NlPyProject *project, NlPyModule *importer, NlMark import, GArray *symbols)
{
    g_autoptr(GPtrArray) modules =
        nl_py_find_modules(project, importer, nl_index_text(project->index, import.text));
    bool is_found = false;

    for (unsigned i = 0; i < modules->len; i++) {
        NlPyModule *module = modules->pdata[i];
        if (!import.detail) {
            nl_ids_add(symbols, module->symbol);
            is_found = true;
        } else if (module->scope == importer->scope || module->twin == importer) {
            /* `from . import sub` in a package's own file */
            is_found |= find_submodule(project, module, import.detail, symbols) ||
                        nl_py_find_in_module(project, module, import.detail, symbols);
        } else {
            is_found |= find_in_package(project, module, import, symbols);
        }
    }
    if (!is_found)
        nl_ids_add(symbols, NL_NONE);
}

bool nl_py_imports_own(NlPyProject *project, const NlPyModule *importer, NlMark import)
{
    g_autoptr(GPtrArray) modules =
        nl_py_find_modules(project, importer, nl_index_text(project->index, import.text));
    return modules->len && !(((NlPyModule *)modules->pdata[0])->flags & NL_PY_MODULE_OUTSIDE);
}

const GArray *nl_py_import_sources(NlPyProject *project, NlId symbol)
{
    GArray *sources = g_hash_table_lookup(known_sources(project), GUINT_TO_POINTER(symbol));
    if (sources)
        return sources;

    NlPyModule *module = nl_py_module_of_symbol(project, symbol);
    sources = nl_ids_new();
    g_hash_table_insert(known_sources(project), GUINT_TO_POINTER(symbol), sources);
    if (!module)
        return sources;
    NL_EACH_MARK (number, module, NL_PY_MARK_IMPORT) {
        if (nl_py_mark(project, number).symbol == symbol)
            nl_py_find_imported(project, module, nl_py_mark(project, number), sources);
    }
    return sources;
}

static void resolve(NlPyProject *project, NlId scope, const char *dotted, GArray *definitions,
                    const Trail *trail);

static void follow(NlPyProject *project, NlId symbol, GArray *definitions, const Trail *trail)
{
    const NlPyModule *module = nl_py_module_of_symbol(project, symbol);
    NlSymbol record = *nl_index_symbol(project->index, symbol);
    bool is_only_a_name = record.kind == NL_KIND_IMPORT;

    Trail inner = {symbol, trail, trail->steps_left};

    for (const Trail *step = trail; step->outer; step = step->outer)
        if (step->symbol == symbol)
            return;
    if (!*trail->steps_left)
        return;
    --*trail->steps_left;
    if (module && record.kind != NL_KIND_MODULE) {
        const GArray *sources = nl_py_import_sources(project, symbol);
        NL_EACH_ID (source, sources) {
            follow(project, source, definitions, &inner);
        }
        NL_EACH_MARK (number, module, NL_PY_MARK_ALIAS) {
            NlMark alias = nl_py_mark(project, number);
            const char *target = nl_index_text(project->index, alias.text);
            if (alias.symbol != symbol || alias.text == record.name)
                continue;
            resolve(project, alias.scope, target, definitions, &inner);
            is_only_a_name = true;
        }
    }
    if (!is_only_a_name || record.body)
        nl_ids_add(definitions, symbol);
}

static NlId look_up(NlPyProject *project, NlId start, NlText name)
{
    const NlIndex *index = project->index;
    NlId scope = start;

    for (; nl_index_scope(index, scope)->parent; scope = nl_index_scope(index, scope)->parent) {
        bool is_seen = scope == start || !(nl_index_scope(index, scope)->flags & NL_SCOPE_UNSEEN);
        NlId symbol = is_seen ? nl_index_find_member(index, scope, name) : NL_NONE;
        if (symbol)
            return symbol;
    }
    NlId global = nl_py_find_global(project, nl_py_module_of_scope(project, scope), name);
    return global ? global : nl_py_find_builtin(project, name);
}

static void find_attribute(NlPyProject *project, NlId owner, NlText name, GArray *symbols)
{
    NlSymbol record = *nl_index_symbol(project->index, owner);

    if (record.kind != NL_KIND_MODULE) {
        NlId member = record.body ? nl_index_find_member(project->index, record.body, name) : 0;
        /* `self.base` is most likely a class of ours, and `database.Model` someone else's. */
        nl_ids_add(symbols, !member && record.kind == NL_KIND_PARAMETER ? owner : member);
    } else if (!nl_py_find_in_module(project, nl_py_module_of_scope(project, record.body), name,
                                     symbols)) {
        nl_ids_add(symbols, NL_NONE);
    }
}

static void resolve(NlPyProject *project, NlId scope, const char *dotted, GArray *definitions,
                    const Trail *trail)
{
    const char *dot = strrchr(dotted, '.');
    NlText name = nl_index_intern(project->index, dot ? dot + 1 : dotted);
    g_autoptr(GArray) symbols = nl_ids_new();

    if (dot) {
        g_autofree char *head = g_strndup(dotted, dot - dotted);
        g_autoptr(GArray) owners = nl_ids_new();
        resolve(project, scope, head, owners, trail);
        NL_EACH_ID (owner, owners)
            find_attribute(project, owner, name, symbols);
    } else {
        nl_ids_add(symbols, look_up(project, scope, name));
    }
    NL_EACH_ID (symbol, symbols)
        follow(project, symbol, definitions, trail);
}

void nl_py_resolve(NlPyProject *project, NlId scope, const char *dotted, GArray *definitions)
{
    unsigned steps_left = 500;
    resolve(project, scope, dotted, definitions, &(Trail){.steps_left = &steps_left});
}

void nl_py_find_bodies(const NlPyProject *project, NlId symbol, GArray *scopes)
{
    const NlPyModule *module = nl_py_module_of_symbol(project, symbol);
    const NlSymbol *record = nl_index_symbol(project->index, symbol);

    if (!record->body || record->kind == NL_KIND_MODULE)
        return;
    for (NlId id = record->body; id < module->end_scope; id++)
        if (nl_index_scope(project->index, id)->owner == symbol)
            nl_ids_add(scopes, id);
}
