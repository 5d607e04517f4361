/* Gives each wanted name in code its uses: plain names, imports, attributes and keywords. */
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/keywords.h"
#include "lang/python/uses/mangling.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/stems.h"

#include <string.h>

static NlPyName *wanted_name(NlPyResolver *resolver, const NlPyNode *node)
{
    return nl_py_wanted_name(resolver, node->text, strlen(node->text));
}

/* Without its underscore, a global would be part of what a star import brings in. */
static void keep_hidden(NlPyResolver *resolver, NlPyModule *importer, const NlPyName *hidden,
                        const NlPyName *shown)
{
    NlPyProject *project = resolver->project;
    if (importer->flags & NL_PY_MODULE_SEARCHING)
        return;

    importer->flags |= NL_PY_MODULE_SEARCHING;
    NL_EACH_MARK (number, importer, NL_PY_MARK_STAR) {
        g_autoptr(GPtrArray) sources = nl_py_find_modules(
            project, importer, nl_index_text(resolver->index, nl_py_mark(project, number).text));
        NL_EACH_POINTER (NlPyModule, source, sources) {
            if (!nl_py_is_offered_by_star(project, source, shown->text))
                continue;
            nl_py_pin(
                resolver, nl_index_find_member(resolver->index, source->scope, hidden->text),
                (NlPyObjection){NL_PIN_TAKEN, nl_py_opener(resolver, importer->scope),
                                "a star import would bring it into a module that has that name",
                                shown->spelling});
            keep_hidden(resolver, source, hidden, shown);
        }
    }
    importer->flags &= ~NL_PY_MODULE_SEARCHING;
}

/* Two star imports, or one and a definition, must not come to offer the same name. Looking a name
 * up declares it, which lets the search for duplicates see it. */
static void meet_star_imports(NlPyResolver *resolver, NlPyModule *module, const NlPyName *name)
{
    NL_EACH_POINTER (NlPyName, partner, name->partners) {
        nl_py_find_global(resolver->project, module, partner->text);
        if (*partner->spelling == '_' && *name->spelling != '_')
            keep_hidden(resolver, module, partner, name);
    }
}

/*     try: unicode
 *     except NameError: unicode = str */
static void check_builtin_fallback(NlPyResolver *resolver, const NlPyNode *node, NlId symbol)
{
    const NlPyNode *binding = nl_py_first_binding(resolver, symbol);
    const NlPyNode *statement = binding;
    if (!binding)
        return;

    while (statement->parent)
        statement = nl_py_parent(statement);
    bool is_early = node->scope == NL_PY_OWN && !(node->flags & (NL_PY_BINDS | NL_PY_IN_TYPE)) &&
                    (node < binding ||
                     (statement->kind == NL_PY_ASSIGNMENT && node < statement + statement->size));
    bool is_conditional = (statement->kind == NL_PY_OTHER && node == binding) ||
                          nl_py_parent(node)->kind == NL_PY_DELETE;
    if ((is_early && statement->kind != NL_PY_FOR && !nl_py_enclosing(node, NL_PY_FOR) &&
         nl_py_enclosing(binding, NL_PY_EXCEPT)) ||
        ((is_early || is_conditional) &&
         nl_py_find_builtin(resolver->project, nl_index_symbol(resolver->index, symbol)->name)))
        nl_py_pin(
            resolver, symbol,
            (NlPyObjection){NL_PIN_OUTSIDE, node, "it stands in for a builtin of that name", NULL});
}

/* Where a class binds a name in a branch or a loop, or deletes it, a use may mean the global. */
static void tie_to_hidden_global(NlPyResolver *resolver, const NlPyNode *node, const NlPyName *name)
{
    NlId scope = nl_py_scope_id(node, node->scope);
    if ((node->flags & NL_PY_BINDS) || !nl_py_class(resolver->project, scope))
        return;

    NlId member = nl_index_find_member(resolver->index, scope, name->text);
    NL_EACH_BINDING (binding, nl_py_first_binding(resolver, member)) {
        const NlPyNode *statement = nl_py_parent(binding);
        const NlPyNode *block = nl_py_parent(statement);
        if (binding->kind == NL_PY_NAME &&
            (statement->kind == NL_PY_DELETE || nl_py_is(block, NL_PY_OTHER) ||
             nl_py_is(block, NL_PY_FOR) || nl_py_is(block, NL_PY_EXCEPT)))
            nl_index_add_link(
                resolver->index, NL_LINK_SAME, member,
                nl_py_find_global(resolver->project, nl_py_module_of(node), name->text));
    }
}

/* A star import passes over a name with a leading underscore, unless `__all__` lists it. */
static void keep_offered(NlPyResolver *resolver, const NlPyNode *node, const NlPyName *name,
                         NlId symbol)
{
    NlPyProject *project = resolver->project;
    const GArray *sources = nl_py_import_sources(project, symbol);

    NL_EACH_ID (source, sources) {
        const NlPyModule *module = nl_py_module_of_symbol(project, source);
        bool is_listed = !nl_py_is_own(resolver, source);
        NL_EACH_MARK (number, module, NL_PY_MARK_EXPORT)
            is_listed |= nl_py_mark(project, number).text == name->text;
        NL_EACH_POINTER (char, new_name, name->new_names) {
            if (*new_name == '_' && !is_listed)
                nl_py_pin(resolver, symbol,
                          (NlPyObjection){NL_PIN_TAKEN, node,
                                          "a use gets it from a star import, which passes over "
                                          "names that start with an underscore",
                                          new_name});
        }
    }
}

/* `scripted_load = script(load)` */
static void link_derived(NlPyResolver *resolver, const NlPyNode *node, NlId symbol)
{
    const NlPyNode *target = nl_py_first(nl_py_enclosing(node, NL_PY_ASSIGNMENT));
    if (!nl_py_is(target, NL_PY_NAME) || target == node ||
        strlen(target->text) <= strlen(node->text) ||
        nl_index_symbol(resolver->index, nl_py_symbol_id(target))->kind != NL_KIND_VARIABLE)
        return;

    g_autofree char *whole = nl_py_stem(target->text);
    g_autofree char *part = nl_py_stem(node->text);
    if (strstr(whole, part))
        nl_index_add_link(resolver->index, NL_LINK_DERIVED, nl_py_symbol_id(target), symbol);
}

static void use_unbound_name(NlPyResolver *resolver, const NlPyNode *node, const NlPyName *name)
{
    g_auto(NlPyMeaning) meaning = nl_py_meaning_new();

    /* Doctests are often run with a package's names at hand. */
    if (node->flags & NL_PY_IN_DOCTEST) {
        nl_py_add_declared(resolver, name, NL_SCOPE_MODULE, meaning.symbols);
        meaning.is_guessed = true;
        nl_py_add_uses(resolver, node, node->start, name, &meaning, 0);
        return;
    }
    nl_py_add_use(resolver, node, node->start, name, NL_NONE, NL_USE_LEXICAL);
    nl_py_pin_named(resolver, name, NL_SCOPE_MODULE,
                    (NlPyObjection){NL_PIN_UNRESOLVED, node,
                                    "a file uses the name without importing it in a way that can "
                                    "be followed",
                                    NULL});
}

static void use_name(NlPyResolver *resolver, const NlPyNode *node, const NlPyName *name)
{
    NlId symbol = nl_py_symbol_of_name(resolver, node);
    if (!symbol) {
        use_unbound_name(resolver, node, name);
        return;
    }

    bool is_builtin = nl_py_is_outside(resolver->project, symbol);
    nl_py_add_use(resolver, node, node->start, name, is_builtin ? NL_NONE : symbol,
                  NL_USE_LEXICAL | (node->flags & NL_PY_BINDS ? NL_USE_DECLARES : 0));
    if (nl_py_home_kind(resolver, symbol) == NL_SCOPE_MODULE)
        meet_star_imports(resolver, nl_py_module_of(node), name);
    if (!name->new_names || is_builtin)
        return;
    link_derived(resolver, node, symbol);
    tie_to_hidden_global(resolver, node, name);
    if (node->flags & NL_PY_IN_PATTERN)
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){NL_PIN_TAKEN, node, "in a pattern, '_' is a wildcard", "_"});
    if (nl_py_home_kind(resolver, symbol) == NL_SCOPE_MODULE)
        check_builtin_fallback(resolver, node, symbol);
    if (!node->symbol && nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_IMPORT)
        keep_offered(resolver, node, name, symbol);
}

static void doubt_module(NlPyResolver *resolver, const NlPyNode *node, const NlPyName *name)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        if (nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_MODULE)
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_UNRESOLVED, node,
                                      "an import of that name could not be followed", NULL});
    }
}

/* Each part of `a.b.c` in an import is a module. */
static void use_module_path(NlPyResolver *resolver, const NlPyNode *path, const char *dots)
{
    for (const NlPyNode *part = path; part; part = nl_py_first(part)) {
        const NlPyName *name = wanted_name(resolver, part);
        if (!name || (part->flags & NL_PY_BINDS))
            continue;
        g_autofree char *dotted = nl_py_dotted(part);
        g_autofree char *whole = g_strconcat(dots, dotted, NULL);
        g_autoptr(GPtrArray) modules =
            nl_py_find_modules(resolver->project, nl_py_module_of(part), whole);
        g_auto(NlPyMeaning) meaning = nl_py_meaning_new();
        NL_EACH_POINTER (NlPyModule, module, modules)
            nl_ids_add(meaning.symbols, module->symbol);
        if (!modules->len && part->kind == NL_PY_NAME)
            doubt_module(resolver, part, name);
        nl_py_add_uses(resolver, part, nl_py_name_offset(part), name, &meaning, 0);
    }
}

/* Where an import cannot be followed, a project's module of that name may still be its source. */
static void doubt_import(NlPyResolver *resolver, const NlPyNode *node, const NlPyName *name,
                         const char *source)
{
    g_autoptr(GPtrArray) modules =
        nl_py_find_modules(resolver->project, nl_py_module_of(node), source);
    const NlPyModule *found = modules->len ? modules->pdata[0] : NULL;
    const char *last = strrchr(source, '.') ? strrchr(source, '.') + 1 : source;

    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        const NlPyModule *home = nl_py_module_of_symbol(resolver->project, symbol);
        if (!nl_py_is_own(resolver, symbol) || nl_py_home_kind(resolver, symbol) != NL_SCOPE_MODULE)
            continue;
        if (found ? !(found->flags & NL_PY_MODULE_OUTSIDE) : g_str_equal(home->name, last))
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_UNRESOLVED, node,
                                      "an import of that name could not be followed", NULL});
    }
}

static void join_import(NlPyResolver *resolver, const NlPyNode *bound, const GArray *sources)
{
    NlId symbol = nl_py_symbol_id(bound);
    const NlPyModule *module = nl_py_module_of(bound);

    NL_EACH_ID (source, sources) {
        if (nl_py_is_outside(resolver->project, source))
            nl_py_pin(
                resolver, symbol,
                (NlPyObjection){NL_PIN_OUTSIDE, bound, "it is imported from outside code", NULL});
        else
            nl_index_add_link(resolver->index, NL_LINK_SAME, symbol, source);
    }
    /* Two ways to say that an import is meant for the module's users. */
    if (bound->scope == NL_PY_OWN && *bound->text != '_' &&
        (bound->role == NL_PY_ROLE_ALIAS || module->folder))
        nl_index_symbol(resolver->index, symbol)->flags |= NL_SYMBOL_EXPORTED;
}

static void use_import_item(NlPyResolver *resolver, const NlPyNode *item, const char *source)
{
    const NlPyNode *alias = nl_py_child(item, NL_PY_ROLE_ALIAS);
    const NlPyNode *path = alias ? item + 1 : item;
    const NlPyNode *bound = alias ? alias : nl_py_leftmost(item);
    const NlPyNode *imported = source || alias ? path : bound;
    const NlPyName *name = wanted_name(resolver, imported);

    if (!source)
        use_module_path(resolver, path, "");
    if (!name || (!source && !g_str_equal(imported->text, bound->text)))
        return;

    g_autofree char *dotted = nl_py_dotted(imported);
    g_auto(NlPyMeaning) meaning = nl_py_meaning_new();
    NlMark import = {.text = nl_index_intern(resolver->index, source ? source : dotted),
                     .detail = source ? name->text : NL_NONE,
                     .symbol = nl_py_symbol_id(bound)};
    nl_py_find_imported(resolver->project, nl_py_module_of(item), import, meaning.symbols);
    if (source && !g_array_index(meaning.symbols, NlId, 0))
        doubt_import(resolver, imported, name, source);
    else if (!g_array_index(meaning.symbols, NlId, 0))
        doubt_module(resolver, imported, name);
    if (g_str_equal(imported->text, bound->text))
        join_import(resolver, bound, meaning.symbols);
    if (source && alias)
        nl_py_add_uses(resolver, imported, imported->start, name, &meaning, 0);
    else if (source && nl_py_is_own(resolver, g_array_index(meaning.symbols, NlId, 0)))
        nl_py_add_use(resolver, imported, imported->start, name,
                      g_array_index(meaning.symbols, NlId, 0), 0);
}

static void use_import(NlPyResolver *resolver, const NlPyNode *statement)
{
    const NlPyNode *from = nl_py_child(statement, NL_PY_ROLE_SOURCE);
    g_autofree char *source =
        statement->kind == NL_PY_IMPORT_FROM ? nl_py_import_source(statement) : NULL;

    if (from && source) {
        g_autofree char *dots = g_strndup(source, strspn(source, "."));
        use_module_path(resolver, from->kind == NL_PY_RELATIVE ? nl_py_first(from) : from, dots);
    }
    NL_EACH_CHILD (item, statement) {
        if (item->role == NL_PY_ROLE_NAME)
            use_import_item(resolver, item, source);
    }
}

/* Whether the attribute stands directly in a `try` that catches AttributeError. */
static bool may_be_absent(const NlPyNode *attribute)
{
    const NlPyNode *statement = attribute;

    while (statement->parent && statement->role != NL_PY_ROLE_BODY)
        statement = nl_py_parent(statement);
    const NlPyNode *block = nl_py_parent(statement);
    NL_EACH_CHILD (clause, block->kind == NL_PY_OTHER ? block : NULL) {
        NL_EACH_NODE (caught, clause->kind == NL_PY_EXCEPT ? nl_py_first(clause) : NULL) {
            if (g_str_equal(caught->text, "AttributeError"))
                return true;
        }
    }
    return false;
}

static void use_attribute(NlPyResolver *resolver, const NlPyNode *node)
{
    const NlPyName *name = wanted_name(resolver, node);
    if (!name && !nl_py_is_spelled_mangled(node->text))
        return;

    if (name && (node->flags & NL_PY_BINDS)) {
        nl_py_add_use(resolver, node, nl_py_name_offset(node), name, nl_py_symbol_id(node),
                      NL_USE_DECLARES);
        return;
    }
    NlPyValues receivers = nl_py_evaluate(resolver, nl_py_first(node));
    unsigned first_use = resolver->index->uses->len;
    nl_py_use_attribute(resolver, &receivers, node->text, node, nl_py_name_offset(node),
                        (node->flags & NL_PY_STORED) || may_be_absent(node) ? NL_USE_PROBES : 0);
    if (name && name->new_names && resolver->index->uses->len > first_use)
        link_derived(resolver, node, g_array_index(resolver->index->uses, NlUse, first_use).symbol);
}

static void use_node(NlPyResolver *resolver, const NlPyNode *node)
{
    if (node->kind == NL_PY_IMPORT || node->kind == NL_PY_IMPORT_FROM) {
        use_import(resolver, node);
    } else if ((node->flags & (NL_PY_IN_IMPORT | NL_PY_BINDS)) == NL_PY_IN_IMPORT) {
        return;
    } else if (node->kind == NL_PY_ATTRIBUTE) {
        use_attribute(resolver, node);
    } else if (node->kind == NL_PY_NAME || node->kind == NL_PY_KEYWORD) {
        NlPyName *name = wanted_name(resolver, node);
        if (name && node->kind == NL_PY_NAME)
            use_name(resolver, node, name);
        else if (name)
            nl_py_use_keyword(resolver, node, name);
    }
}

/* A global that a star import offers too is one name with it. A package passes on what it gets. */
static void meet_stars_in(NlPyResolver *resolver, NlPyModule *module)
{
    NlPyProject *project = resolver->project;
    bool has_stars = false;

    NL_EACH_MARK (number, module, NL_PY_MARK_STAR)
        has_stars = true;
    for (NlId id = module->first_symbol; has_stars && id < module->end_symbol; id++) {
        NlSymbol symbol = *nl_index_symbol(resolver->index, id);
        if (symbol.scope != module->scope || !nl_py_name_of(resolver, id)->is_wanted)
            continue;
        g_autoptr(GArray) offered = nl_ids_new();
        nl_py_find_starred(project, module, symbol.name, offered);
        NL_EACH_ID (other, offered)
            nl_index_add_link(resolver->index, NL_LINK_SAME, id, other);
    }
    if (!has_stars || !module->folder || !resolver->project->is_partly_public)
        return;
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        NlId symbol = nl_py_find_global(project, module, name->text);
        if (symbol && *name->spelling != '_')
            nl_index_symbol(resolver->index, symbol)->flags |= NL_SYMBOL_EXPORTED;
    }
}

/* Whether nothing but the project's own code has a say in the attributes of its instances. */
static bool is_plain(const NlPyResolver *resolver, const NlPyClass *class)
{
    NL_EACH_CLASS (ancestor, class->ancestors) {
        if (ancestor->is_outside)
            return false;
    }
    return !class->flags && !nl_py_class_member(resolver, class, "__setattr__");
}

/* `box.label = "a"` declares a field, where no class has one of that name. */
static void declare_stored(NlPyResolver *resolver, const NlPyName *name)
{
    g_autoptr(GArray) declared = nl_ids_new();

    nl_py_add_declared(resolver, name, NL_SCOPE_CLASS, declared);
    if (name->new_names && declared->len)
        return;
    NL_EACH_POINTER (NlPyNode, store, name->stores) {
        NlPyValues owners = nl_py_evaluate(resolver, store + 1);
        NlPyClass *class = owners.count == 1 ? nl_py_class_of_value(resolver, owners.items) : NULL;
        if (!class || !is_plain(resolver, class) || nl_py_is_mangled(name->spelling) ||
            nl_py_class_member(resolver, class, name->spelling))
            continue;
        nl_index_add_symbol(
            resolver->index,
            (NlSymbol){.name = name->text,
                       .scope = class->scope,
                       .place = nl_py_place(nl_py_module_of(store), nl_py_name_offset(store)),
                       .flags = NL_SYMBOL_DEFINED |
                                (*name->spelling == '_' ? NL_SYMBOL_PRIVATE : NL_SYMBOL_EXPORTED),
                       .kind = NL_KIND_FIELD,
                       .language = NL_LANGUAGE_PYTHON});
        g_clear_pointer(&class->members, g_hash_table_unref);
    }
}

void nl_py_resolve_references(NlPyResolver *resolver)
{
    NL_EACH_POINTER (char, spelling, nl_wanted_names(resolver->project->wanted))
        declare_stored(resolver, nl_py_name(resolver, spelling));
    NL_EACH_PROJECT_NODE (node, resolver)
        use_node(resolver, node);
    NL_EACH_POINTER (NlPyModule, module, resolver->modules)
        meet_stars_in(resolver, module);
}
