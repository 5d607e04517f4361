/* Finds the modules that are passed around, or imported by a name that is computed. */
#include "lang/python/uses/loose.h"

#include "lang/python/uses/lookups.h"
#include "lang/python/uses/signs.h"
#include "lang/python/uses/values.h"

#include <string.h>

bool nl_py_is_passed_around(const NlPyNode *node)
{
    const NlPyNode *parent = nl_py_parent(node);

    if (node->flags & (NL_PY_BINDS | NL_PY_STORED | NL_PY_IN_IMPORT | NL_PY_IN_TYPE))
        return false;
    if (parent->kind == NL_PY_CALL)
        return parent + 1 != node &&
               !nl_py_calls(parent, "isinstance issubclass super getattr hasattr setattr object");
    return parent->kind != NL_PY_ATTRIBUTE && parent->kind != NL_PY_CLASS &&
           parent->kind != NL_PY_COMPARISON && parent->kind != NL_PY_DECORATOR;
}

static bool is_import(const NlPyResolver *resolver, const NlPyNode *name)
{
    return nl_index_symbol(resolver->index, nl_py_symbol_id(name))->kind == NL_KIND_IMPORT;
}

static bool has_telling_child(const NlPyProject *project, const NlPyModule *package)
{
    g_autoptr(GList) names = package->children ? g_hash_table_get_keys(package->children) : NULL;

    for (const GList *name = names; name; name = name->next) {
        const NlPyModule *child = g_hash_table_lookup(package->children, name->data);
        if (nl_wanted_has(project->wanted, name->data, strlen(name->data)) ||
            (child && ((child->flags & NL_PY_MODULE_LOADED) || has_telling_child(project, child))))
            return true;
    }
    return false;
}

/* Whatever spells a wanted name has been loaded, so any other module can only pass one on. */
static bool may_offer_wanted(const NlPyProject *project, const NlPyModule *module)
{
    if (module->flags & NL_PY_MODULE_LOADED || module->twin || has_telling_child(project, module))
        return true;
    if (!module->path)
        return false;
    g_autoptr(NlSource) source = nl_sources_read(project->sources, module->path, NULL);
    return !source || nl_py_may_import_all(source->text);
}

static bool names_telling_module(NlPyResolver *resolver, const char *spelling)
{
    const GPtrArray *modules = g_hash_table_lookup(resolver->project->namesakes, spelling);
    NlPyName *name = modules ? nl_py_name(resolver, spelling) : NULL;

    for (unsigned i = 0; name && !name->has_idle_modules && i < modules->len; i++) {
        if (may_offer_wanted(resolver->project, modules->pdata[i]))
            return true;
    }
    if (name)
        name->has_idle_modules = true;
    return false;
}

/* A package that any other name holds was passed around to get there, with its submodules. */
static bool starts_at_import(const NlPyResolver *resolver, const NlPyNode *dotted)
{
    const NlPyNode *root = nl_py_leftmost(dotted);

    if (root->kind != NL_PY_NAME)
        return nl_py_imported_by_name(root);
    return !root->symbol || is_import(resolver, root);
}

/* Only an import, a dotted name or a lookup by name can yield a module in the first place. */
static bool may_be_telling_module(NlPyResolver *resolver, const NlPyNode *node)
{
    if (node->kind != NL_PY_NAME && node->kind != NL_PY_ATTRIBUTE)
        return nl_py_imported_by_name(node);
    if (node->kind == NL_PY_ATTRIBUTE || !node->symbol)
        return starts_at_import(resolver, node) && names_telling_module(resolver, node->text);
    if (!is_import(resolver, node))
        return false;

    const NlPyNode *binding = nl_py_first_binding(resolver, nl_py_symbol_id(node));
    const NlPyNode *alias = nl_py_parent(binding);
    const NlPyNode *imported = nl_py_is(alias, NL_PY_IMPORT_AS) ? alias + 1 : binding;
    return !imported || names_telling_module(resolver, imported->text);
}

/* Of a package's submodules, only those that were loaded can spell a wanted name. */
static void add_module(NlPyResolver *resolver, NlPyModule *module, bool is_passed)
{
    g_autoptr(GList) children = module->children ? g_hash_table_get_values(module->children) : NULL;

    if ((is_passed || (module->flags & NL_PY_MODULE_LOADED)) &&
        !g_ptr_array_find(resolver->loose_modules, module, NULL))
        g_ptr_array_add(resolver->loose_modules, module);
    for (const GList *child = children; child; child = child->next) {
        if (child->data)
            add_module(resolver, child->data, false);
    }
}

static void add_modules(NlPyResolver *resolver, NlPyValues values)
{
    NL_EACH_VALUE (value, values) {
        NlPyModule *module = nl_py_module_of_scope(resolver->project, value->id);
        if (value->kind == NL_PY_VALUE_MODULE && !(module->flags & NL_PY_MODULE_OUTSIDE) &&
            !g_ptr_array_find(resolver->loose_modules, module, NULL))
            add_module(resolver, module, true);
    }
}

/* What stands in for a module, as after `patch("shop.cart.prices")`, is asked for its globals. */
static void add_replaced(NlPyResolver *resolver, const NlPyNode *target)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, nl_py_last_part(resolver, target)->text) {
        NlKind kind = nl_index_symbol(resolver->index, symbol)->kind;
        if (nl_py_is_own(resolver, symbol) && (kind == NL_KIND_MODULE || kind == NL_KIND_IMPORT))
            add_modules(resolver, nl_py_evaluate_symbol(resolver, symbol));
    }
}

/* pytest hands its fixtures and hooks the module of each test. */
static void add_test_modules(NlPyResolver *resolver)
{
    NL_EACH_POINTER (NlPyModule, module, resolver->modules) {
        if (nl_py_is_test_module(module))
            add_modules(resolver, nl_py_one_value(NL_PY_VALUE_MODULE, module->scope));
    }
}

void nl_py_note_loose_module(NlPyResolver *resolver, const NlPyNode *node)
{
    if (nl_py_calls(node, "patch object setattr"))
        add_replaced(resolver, nl_py_patched(node));
    if ((node->kind == NL_PY_ATTRIBUTE && (node->flags & NL_PY_STORED) && !node->symbol &&
         g_hash_table_contains(resolver->project->namesakes, node->text)) ||
        (nl_py_is_literal(node) && nl_py_is_key_of_modules(node)))
        add_replaced(resolver, node);
    if (node->kind == NL_PY_ATTRIBUTE && g_str_equal(node->text, "module") &&
        nl_is_among(nl_py_last_name(nl_py_first(node)), "request metafunc item"))
        add_test_modules(resolver);
    if (node->index && nl_py_is_passed_around(node) && may_be_telling_module(resolver, node))
        add_modules(resolver, nl_py_evaluate(resolver, node));
}

static void add_library(GPtrArray *libraries, NlPyModule *module)
{
    if (module && (module->flags & NL_PY_MODULE_OUTSIDE) &&
        !g_ptr_array_find(libraries, module, NULL))
        g_ptr_array_add(libraries, module);
}

/* The library of `import threading` in `Pool(backend=threading)`. */
static void add_passed_library(NlPyResolver *resolver, const NlPyNode *node)
{
    if (node->kind != NL_PY_NAME || !node->symbol || !is_import(resolver, node) ||
        !nl_py_is_passed_around(node) ||
        !nl_py_enclosing(nl_py_first_binding(resolver, nl_py_symbol_id(node)), NL_PY_IMPORT))
        return;

    NlPyValues values = nl_py_evaluate(resolver, node);
    NL_EACH_VALUE (value, values) {
        if (value->kind == NL_PY_VALUE_MODULE)
            add_library(resolver->loose_libraries,
                        nl_py_module_of_scope(resolver->project, value->id));
    }
}

/* A file that imports by a computed name may have that name in any of its strings. */
static void add_named_libraries(NlPyResolver *resolver, const NlPyNode *root)
{
    NL_EACH_NODE (string, root) {
        if (nl_py_is_literal(string) && *string->text && !*nl_word_end(string->text))
            add_library(
                resolver->loose_libraries,
                nl_py_submodule(resolver->project, resolver->project->outside, string->text));
    }
}

static void list_libraries(NlPyResolver *resolver)
{
    resolver->loose_libraries = g_ptr_array_new();
    NL_EACH_POINTER (NlPyModule, module, resolver->modules) {
        bool imports_by_name = false;
        NL_EACH_NODE (node, nl_py_root(module)) {
            const NlPyNode *imported = nl_py_imported_by_name(node);
            imports_by_name |= imported && node->kind == NL_PY_CALL && !nl_py_is_literal(imported);
            add_passed_library(resolver, node);
        }
        if (imports_by_name && !nl_py_is_test_module(module))
            add_named_libraries(resolver, nl_py_root(module));
    }
}

const NlPyModule *nl_py_loose_library_with(NlPyResolver *resolver, const NlPyName *name)
{
    g_autoptr(GArray) found = nl_ids_new();

    if (!resolver->loose_libraries)
        list_libraries(resolver);
    NL_EACH_POINTER (NlPyModule, library, resolver->loose_libraries) {
        if (nl_py_find_in_module(resolver->project, library, name->text, found))
            return library;
    }
    return NULL;
}
