/* Keeps the table of names, and writes uses and pins into the index. */
#include "lang/python/uses/resolver.h"

#include "lang/python/uses/outside.h"

#include <string.h>

static void free_name(void *data)
{
    NlPyName *name = data;

    g_ptr_array_unref(name->partners);
    g_ptr_array_unref(name->calls);
    g_ptr_array_unref(name->passes);
    g_ptr_array_unref(name->stores);
    g_ptr_array_unref(name->replacements);
    g_ptr_array_unref(name->containers);
    g_ptr_array_unref(name->decorated);
    g_clear_pointer(&name->attributes, g_array_unref);
    g_clear_pointer(&name->kept_for, g_array_unref);
    g_free(name);
}

NlPyName *nl_py_name(NlPyResolver *resolver, const char *spelling)
{
    NlPyName *name = g_hash_table_lookup(resolver->names, spelling);
    if (name)
        return name;

    name = g_new(NlPyName, 1);
    *name = (NlPyName){.text = nl_index_intern(resolver->index, spelling),
                       .partners = g_ptr_array_new(),
                       .calls = g_ptr_array_new(),
                       .passes = g_ptr_array_new(),
                       .stores = g_ptr_array_new(),
                       .replacements = g_ptr_array_new(),
                       .containers = g_ptr_array_new(),
                       .decorated = g_ptr_array_new()};
    name->spelling = nl_index_text(resolver->index, name->text);
    g_hash_table_insert(resolver->names, (gpointer)name->spelling, name);
    return name;
}

NlPyName *nl_py_last_part(NlPyResolver *resolver, const NlPyNode *string)
{
    const char *dot = strrchr(nl_py_text(string), '.');

    return nl_py_name(resolver, dot ? dot + 1 : nl_py_text(string));
}

NlPyName *nl_py_wanted_name(NlPyResolver *resolver, const char *spelling, size_t length)
{
    if (!nl_wanted_has(resolver->project->wanted, spelling, length))
        return NULL;
    g_autofree char *word = g_strndup(spelling, length);
    return nl_py_name(resolver, word);
}

NlPyName *nl_py_next_name(NlPyResolver *resolver, const char *text, size_t length, uint32_t *offset)
{
    const char *word = nl_wanted_find(resolver->project->wanted, text, length, offset);
    return word ? nl_py_name(resolver, word) : NULL;
}

static void enter_wanted(NlPyResolver *resolver, const char *spelling)
{
    NlPyName *name = nl_py_name(resolver, spelling);

    name->is_wanted = true;
    name->new_names = nl_wanted_new_names(resolver->project->wanted, spelling);
    if (!name->new_names)
        return;
    g_ptr_array_add(resolver->old_names, name);
    NL_EACH_POINTER (char, new_name, name->new_names) {
        g_ptr_array_add(name->partners, nl_py_name(resolver, new_name));
        g_ptr_array_add(nl_py_name(resolver, new_name)->partners, name);
    }
}

NlPyResolver *nl_py_resolver_new(NlPyProject *project)
{
    NlPyResolver *resolver = g_new(NlPyResolver, 1);

    *resolver = (NlPyResolver){
        .project = project,
        .index = project->index,
        .modules = g_ptr_array_new(),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_name),
        .old_names = g_ptr_array_new(),
        .values = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .meant = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
        .tested = g_hash_table_new(NULL, NULL),
        .loose_modules = g_ptr_array_new(),
        .patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_pattern_spec_free),
        .halves = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .explained = g_hash_table_new(NULL, NULL),
        .doubtful_sites = g_ptr_array_new(),
        .test_functions = g_ptr_array_new_with_free_func(g_free),
        .test_files = g_ptr_array_new_with_free_func(g_free),
        .causes = g_ptr_array_new_with_free_func(g_free),
    };
    NL_EACH_POINTER (char, spelling, nl_wanted_names(project->wanted))
        enter_wanted(resolver, spelling);
    return resolver;
}

void nl_py_resolver_free(NlPyResolver *resolver)
{
    if (!resolver)
        return;
    g_ptr_array_unref(resolver->modules);
    g_hash_table_unref(resolver->names);
    g_ptr_array_unref(resolver->old_names);
    g_hash_table_unref(resolver->values);
    g_hash_table_unref(resolver->meant);
    g_hash_table_unref(resolver->tested);
    g_ptr_array_unref(resolver->loose_modules);
    g_clear_pointer(&resolver->loose_libraries, g_ptr_array_unref);
    g_ptr_array_unref(resolver->patterns);
    g_hash_table_unref(resolver->halves);
    g_clear_pointer(&resolver->stems, g_hash_table_unref);
    g_hash_table_unref(resolver->explained);
    g_ptr_array_unref(resolver->doubtful_sites);
    g_ptr_array_unref(resolver->test_functions);
    g_ptr_array_unref(resolver->test_files);
    g_ptr_array_unref(resolver->causes);
    g_clear_pointer(&resolver->name_texts, g_ptr_array_unref);
    g_clear_pointer(&resolver->assets, g_ptr_array_unref);
    nl_py_outside_free(resolver->outside);
    g_free(resolver);
}

NlPyMeaning nl_py_meaning_new(void)
{
    return (NlPyMeaning){.symbols = nl_ids_new()};
}

void nl_py_meaning_clear(NlPyMeaning *meaning)
{
    g_clear_pointer(&meaning->symbols, g_array_unref);
}

NlId nl_py_scope_id(const NlPyNode *node, NlId scope)
{
    const NlPyModule *module = nl_py_module_of(node);
    return scope == NL_PY_OWN ? module->scope : module->first_scope + scope - NL_PY_OWN - 1;
}

NlId nl_py_symbol_id(const NlPyNode *node)
{
    return node->symbol ? nl_py_module_of(node)->first_symbol + node->symbol - 1 : NL_NONE;
}

const NlPyNode *nl_py_opener(const NlPyResolver *resolver, NlId scope)
{
    const NlPyModule *module = nl_py_module_of_scope(resolver->project, scope);
    if (!module || !module->unit)
        return NULL;
    return nl_py_unit_opener(module->unit, scope == module->scope
                                               ? NL_PY_OWN
                                               : scope - module->first_scope + NL_PY_OWN + 1);
}

const NlPyNode *nl_py_first_binding(const NlPyResolver *resolver, NlId symbol)
{
    const NlPyModule *module = nl_py_module_of_symbol(resolver->project, symbol);
    if (!module || !module->unit || symbol < module->first_symbol || symbol >= module->end_symbol)
        return NULL;
    return nl_py_unit_binding(module->unit, symbol - module->first_symbol + 1);
}

const NlPyNode *nl_py_definition(const NlPyNode *binding)
{
    const NlPyNode *function = nl_py_headed_by(binding, NL_PY_FUNCTION);
    return function ? function : nl_py_headed_by(binding, NL_PY_CLASS);
}

const NlPyNode *nl_py_argument_for(const NlPyResolver *resolver, const NlPyNode *call,
                                   const NlPyNode *name)
{
    const NlSymbol *parameter = nl_index_symbol(resolver->index, nl_py_symbol_id(name));
    const NlPyNode *given = nl_py_keyword(call, name->text);
    if (given || (parameter->flags & NL_SYMBOL_KEYWORD_ONLY))
        return given;

    /* `Base.__init__(self, size)` */
    bool passes_receiver = nl_py_calls(call, "__init__") && call[2].kind != NL_PY_CALL;
    return nl_py_argument(call, parameter->position + passes_receiver);
}

NlPyClass *nl_py_class_at(const NlPyResolver *resolver, const NlPyNode *statement)
{
    return nl_py_class(resolver->project, nl_py_scope_id(statement, statement->inner));
}

NlId nl_py_class_member(const NlPyResolver *resolver, const NlPyClass *class, const char *name)
{
    NlText text = nl_index_find_text(resolver->index, name);
    return text ? nl_py_inherited_member(resolver->project, class, text, 0) : NL_NONE;
}

bool nl_py_names_any(NlPyResolver *resolver, const NlPyName *name, NlPySymbolTest test)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        if (test(resolver, symbol))
            return true;
    }
    return false;
}

bool nl_py_renames_any(NlPyResolver *resolver, NlPySymbolTest test)
{
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        if (nl_py_names_any(resolver, name, test))
            return true;
    }
    return false;
}

bool nl_py_is_member(NlPyResolver *resolver, NlId symbol)
{
    return nl_py_home_kind(resolver, symbol) == NL_SCOPE_CLASS;
}

bool nl_py_imports(const NlPyResolver *resolver, const NlPyModule *module, const char *modules)
{
    NL_EACH_MARK (number, module, NL_PY_MARK_IMPORT) {
        if (nl_is_among(nl_index_text(resolver->index, nl_py_mark(resolver->project, number).text),
                        modules))
            return true;
    }
    return false;
}

bool nl_py_is_own(const NlPyResolver *resolver, NlId symbol)
{
    return !nl_py_is_outside(resolver->project, symbol) &&
           nl_index_symbol(resolver->index, symbol)->language == NL_LANGUAGE_PYTHON;
}

NlScopeKind nl_py_home_kind(const NlPyResolver *resolver, NlId symbol)
{
    return nl_index_scope(resolver->index, nl_index_symbol(resolver->index, symbol)->scope)->kind;
}

bool nl_py_has_metaclass(const NlPyResolver *resolver, const NlPyClass *class)
{
    NL_EACH_CLASS (ancestor, class->ancestors) {
        const NlPyNode *node = nl_py_opener(resolver, ancestor->scope);
        const NlPyNode *metaclass = nl_py_keyword(node, "metaclass");
        if ((metaclass && !g_str_equal(nl_py_last_name(metaclass), "ABCMeta")) ||
            nl_py_calls(nl_py_child(node, NL_PY_ROLE_ARGUMENT), "with_metaclass") ||
            nl_py_is_decorated_with(node, "add_metaclass"))
            return true;
    }
    return false;
}

bool nl_py_is_test_module(const NlPyModule *module)
{
    if (g_str_has_suffix(module->name, "_test"))
        return true;
    for (; module && module->parent; module = module->parent)
        if (nl_is_among(module->name, "test tests test_* testing conftest"))
            return true;
    return false;
}

bool nl_py_is_expected_text(const NlPyNode *string)
{
    if (!nl_py_is_test_module(nl_py_module_of(string)))
        return false;
    for (const NlPyNode *node = string; node; node = nl_py_parent(node)) {
        bool is_expectation = node->kind == NL_PY_ASSIGNMENT &&
                              nl_is_among(nl_py_last_name(node + 1), "expected* message msg");
        if (is_expectation || node->kind == NL_PY_ASSERT ||
            nl_py_calls(node, "assert* raises warns"))
            return true;
    }
    return false;
}

void nl_py_note_text(NlPyName *name, const NlPyNode *node, bool travels)
{
    if (!name->key)
        name->key = node;
    if (travels && !name->loose)
        name->loose = node;
}

/* Inside a class, `__name` is short for `_Class__name`, so it would not mean the same elsewhere. */
static void forbid_mangling(NlPyResolver *resolver, const NlPyNode *site, const NlPyName *name,
                            NlId symbol)
{
    const NlPyNode *class = nl_py_enclosing(site, NL_PY_CLASS);
    const NlPyNode *binding = nl_py_first_binding(resolver, symbol);

    if (class == nl_py_enclosing(binding, NL_PY_CLASS) &&
        (!class || site->kind == NL_PY_NAME || site->kind == NL_PY_ATTRIBUTE ||
         (site->flags & NL_PY_MEMBERS)) &&
        !(class && site->flags & NL_PY_IN_DOCTEST))
        return;
    NL_EACH_POINTER (char, new_name, name->new_names) {
        if (nl_py_is_mangled(new_name))
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_TAKEN, site,
                                      "a name with two leading underscores is private to one class",
                                      new_name});
    }
}

void nl_py_add_use(NlPyResolver *resolver, const NlPyNode *site, uint32_t offset,
                   const NlPyName *name, NlId symbol, uint32_t flags)
{
    const NlPyModule *module = nl_py_module_of(site);
    NlPlace place = nl_py_place(module, offset);

    /* A syntax error may have moved any name of its file into another scope. */
    if (!place.file || module->unit->tree->has_error)
        return;
    if (module->shadow || site->kind == NL_PY_STRING)
        flags |= NL_USE_IN_STRING;
    nl_index_add_use(resolver->index,
                     (NlUse){place, name->text, symbol, nl_py_scope_id(site, site->scope), flags});
    if (symbol && name->new_names && !nl_py_is_mangled(name->spelling))
        forbid_mangling(resolver, site, name, symbol);
}

void nl_py_tie(NlPyResolver *resolver, const GArray *symbols)
{
    NL_EACH_ID (symbol, symbols)
        nl_index_add_link(resolver->index, NL_LINK_SAME, symbol, g_array_index(symbols, NlId, 0));
}

void nl_py_add_uses(NlPyResolver *resolver, const NlPyNode *site, uint32_t offset,
                    const NlPyName *name, const NlPyMeaning *meaning, uint32_t flags)
{
    enum {
        MAX_USES = 4 /* of one token: links tie a longer list as well */
    };

    if (meaning->is_guessed)
        flags |= NL_USE_GUESSED;
    else
        flags &= ~NL_USE_PROBES;
    if (meaning->is_outside || !meaning->symbols->len)
        nl_py_add_use(resolver, site, offset, name, NL_NONE, flags);
    for (unsigned i = 0; i < MIN(meaning->symbols->len, MAX_USES); i++)
        nl_py_add_use(resolver, site, offset, name, g_array_index(meaning->symbols, NlId, i),
                      flags);
    if (meaning->symbols->len > MAX_USES)
        nl_py_tie(resolver, meaning->symbols);
}

const NlPyNode *nl_py_cause_at(NlPyResolver *resolver, NlPlace place)
{
    struct {
        NlPyNode nodes[2];
        NlPyModule module;
    } *cause = g_malloc0(sizeof *cause);

    cause->module.file = place.file;
    cause->nodes[0].module = &cause->module;
    cause->nodes[1] = (NlPyNode){.text = "", .start = place.offset, .index = 1, .size = 1};
    g_ptr_array_add(resolver->causes, cause);
    return &cause->nodes[1];
}

void nl_py_pin(NlPyResolver *resolver, NlId symbol, NlPyObjection objection)
{
    NlIndex *index = resolver->index;
    if (!nl_py_is_own(resolver, symbol) ||
        !nl_wanted_new_names(resolver->project->wanted, nl_index_name(index, symbol)))
        return;

    const NlPyNode *cause = objection.cause;
    nl_index_add_pin(index, (NlPin){.symbol = symbol,
                                    .reason = objection.reason,
                                    .place = cause ? nl_py_place(nl_py_module_of(cause),
                                                                 nl_py_name_offset(cause))
                                                   : nl_index_symbol(index, symbol)->place,
                                    .new_name = nl_index_intern(index, objection.new_name),
                                    .why = nl_index_intern(index, objection.why)});
}

void nl_py_pin_all(NlPyResolver *resolver, const GArray *symbols, NlPyObjection objection)
{
    NL_EACH_ID (symbol, symbols)
        nl_py_pin(resolver, symbol, objection);
}

void nl_py_pin_named(NlPyResolver *resolver, const NlPyName *name, NlScopeKind home,
                     NlPyObjection objection)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        if (nl_py_home_kind(resolver, symbol) == home)
            nl_py_pin(resolver, symbol, objection);
    }
}

void nl_py_pin_data(NlPyResolver *resolver, NlId symbol, const NlPyNode *cause, const char *why)
{
    const NlPyName *name = nl_py_name_of(resolver, symbol);

    nl_py_pin(resolver, symbol, (NlPyObjection){NL_PIN_DATA, cause, why, NULL});
    if (name->new_names && name->key)
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){NL_PIN_STRING, name->key,
                                  NL_PY_WHY(resolver, "%s, and a string spells it", why), NULL});
}

bool nl_py_holds_value(const NlSymbol *symbol)
{
    return symbol->kind == NL_KIND_FIELD || symbol->kind == NL_KIND_CONSTANT ||
           symbol->kind == NL_KIND_ENUMERATOR || symbol->kind == NL_KIND_UNSTYLED;
}
