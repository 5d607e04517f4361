/* Finds attributes by their receivers, or else by group. */
#include "lang/python/uses/attributes.h"

#include "lang/python/scopes.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/loose.h"
#include "lang/python/uses/mangling.h"
#include "lang/python/uses/outside.h"
#include "lang/python/uses/provenance.h"
#include "lang/python/uses/records.h"

#include <string.h>

static void find_in_classes(const NlPyResolver *resolver, const GPtrArray *classes,
                            const NlPyName *name, NlPyMeaning *meaning)
{
    NL_EACH_CLASS (class, classes) {
        NlId member = nl_py_own_member(resolver->project, class, name->text);
        if (member)
            nl_ids_add(meaning->symbols, member);
    }
}

/* `super()` reaches the next ancestor, and whatever a subclass may put before that. */
static void find_in_super(const NlPyResolver *resolver, NlPyClass *class, const NlPyName *name,
                          NlPyMeaning *meaning)
{
    NlId next = nl_py_inherited_member(resolver->project, class, name->text, 1);

    if (next)
        nl_ids_add(meaning->symbols, next);
    NL_EACH_CLASS (relative, nl_py_relatives(class)) {
        NlId member = nl_py_own_member(resolver->project, relative, name->text);
        if (member && !g_ptr_array_find(relative->ancestors, class, NULL) &&
            !g_ptr_array_find(class->ancestors, relative, NULL))
            nl_ids_add(meaning->symbols, member);
    }
}

static void find_in_class(const NlPyResolver *resolver, const NlPyValue *receiver,
                          const NlPyName *name, NlPyMeaning *meaning)
{
    NlPyClass *class = nl_py_class_of_value(resolver, receiver);
    g_auto(NlPyMeaning) found = nl_py_meaning_new();
    bool is_constructor = nl_is_among(name->spelling, "__init__ __new__");
    NlId nearest = nl_py_inherited_member(resolver->project, class, name->text, 0);

    if (receiver->kind == NL_PY_VALUE_SUPER)
        find_in_super(resolver, class, name, &found);
    else if (nearest && is_constructor)
        nl_ids_add(found.symbols, nearest);
    else
        find_in_classes(resolver, class->ancestors, name, &found);
    if (receiver->may_be_subclass)
        find_in_classes(resolver, is_constructor ? class->descendants : nl_py_relatives(class),
                        name, &found);

    NL_EACH_ID (symbol, found.symbols)
        nl_ids_add(meaning->symbols, symbol);
    if (!found.symbols->len && (class->is_outside || nl_py_is_dunder(name->spelling)))
        meaning->is_outside = true;
    else if (!found.symbols->len || (class->flags & (NL_PY_CLASS_OPEN | NL_PY_CLASS_PROTOCOL)))
        meaning->is_guessed = true;
}

void nl_py_find_members(NlPyResolver *resolver, const NlPyValue *receiver, const NlPyName *name,
                        const NlPyNode *site, NlPyMeaning *meaning)
{
    const NlPyNode *class = nl_py_enclosing(site, NL_PY_CLASS);

    if (class && nl_py_is_mangled(name->spelling) && site->kind != NL_PY_STRING) {
        NlId own =
            nl_index_find_member(resolver->index, nl_py_scope_id(class, class->inner), name->text);
        if (own)
            nl_ids_add(meaning->symbols, own);
    } else if (receiver->kind == NL_PY_VALUE_MODULE) {
        NlPyModule *module = nl_py_module_of_scope(resolver->project, receiver->id);
        if (nl_py_find_in_module(resolver->project, module, name->text, meaning->symbols))
            return;
        /* A module of ours may have put any object in its place in `sys.modules`. */
        if (module->flags & NL_PY_MODULE_OUTSIDE)
            meaning->is_outside = true;
        else
            meaning->is_guessed = true;
    } else if (nl_py_class_of_value(resolver, receiver)) {
        find_in_class(resolver, receiver, name, meaning);
    } else if (receiver->kind >= NL_PY_VALUE_OUTSIDE) {
        meaning->is_outside = true;
    } else {
        meaning->is_guessed = true;
    }
}

void nl_py_add_declared(const NlPyResolver *resolver, const NlPyName *name, NlScopeKind home,
                        GArray *symbols)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        if (nl_py_is_own(resolver, symbol) && nl_py_home_kind(resolver, symbol) == home &&
            (home == NL_SCOPE_CLASS ||
             nl_index_symbol(resolver->index, symbol)->kind < NL_KIND_MODULE))
            nl_ids_add(symbols, symbol);
    }
}

const GArray *nl_py_any_attributes(NlPyResolver *resolver, NlPyName *name)
{
    if (name->attributes)
        return name->attributes;

    name->attributes = nl_ids_new();
    nl_py_add_declared(resolver, name, NL_SCOPE_CLASS, name->attributes);
    if (!name->attributes->len && resolver->dynamic_import)
        nl_py_add_declared(resolver, name, NL_SCOPE_MODULE, name->attributes);
    NL_EACH_POINTER (NlPyModule, module, resolver->loose_modules)
        nl_py_find_in_module(resolver->project, module, name->text, name->attributes);
    return name->attributes;
}

static NlPyMeaning find_known(NlPyResolver *resolver, const NlPyValues *receivers,
                              const NlPyName *name, const NlPyNode *site)
{
    NlPyMeaning meaning = nl_py_meaning_new();

    meaning.is_guessed = !receivers->count;
    NL_EACH_VALUE (receiver, *receivers)
        nl_py_find_members(resolver, receiver, name, site, &meaning);
    if (nl_py_has_value(receivers, NL_PY_VALUE_ANY_MODULE))
        nl_py_add_declared(resolver, name, NL_SCOPE_MODULE, meaning.symbols);
    return meaning;
}

NlPyMeaning nl_py_find_attribute(NlPyResolver *resolver, const NlPyValues *receivers,
                                 NlPyName *name, const NlPyNode *site)
{
    NlPyMeaning meaning = find_known(resolver, receivers, name, site);

    /* A module's `__getattr__` may hand out any other module's global. */
    if (!meaning.symbols->len && !meaning.is_outside &&
        nl_py_has_value(receivers, NL_PY_VALUE_MODULE))
        nl_py_add_declared(resolver, name, NL_SCOPE_MODULE, meaning.symbols);
    if (meaning.is_guessed) {
        const GArray *any = nl_py_any_attributes(resolver, name);
        NL_EACH_ID (symbol, any)
            nl_ids_add(meaning.symbols, symbol);
    }
    return meaning;
}

NlPyMeaning nl_py_meaning_of(NlPyResolver *resolver, const NlPyNode *node)
{
    if (node->kind == NL_PY_NAME) {
        NlPyMeaning meaning = nl_py_meaning_new();
        nl_ids_add(meaning.symbols, nl_py_symbol_of_name(resolver, node));
        return meaning;
    }
    NlPyValues receivers = nl_py_evaluate(resolver, nl_py_first(node));
    return nl_py_find_attribute(resolver, &receivers, nl_py_name(resolver, node->text), node);
}

/* The package, imported by the site's own file, that cannot be asked whether it has a name. */
static const char *unreadable_import(NlPyResolver *resolver, const NlPyNode *site)
{
    NlPyProject *project = resolver->project;
    const NlPyModule *module = nl_py_module_of(site);

    NL_EACH_MARK (number, module, NL_PY_MARK_IMPORT) {
        NlMark import = nl_py_mark(project, number);
        const char *path = nl_index_text(resolver->index, import.text);
        const NlPyNode *binding = nl_py_first_binding(resolver, import.symbol);
        const NlPyNode *statement = binding;
        while (statement->flags & NL_PY_IN_IMPORT)
            statement = nl_py_parent(statement);
        /* An import that is not at the top of its file may be meant for another platform. */
        if (*path == '.' || statement->parent)
            continue;
        g_autofree char *top = g_strndup(path, strcspn(path, "."));
        g_autoptr(GPtrArray) found = nl_py_find_modules(project, module, top);
        if (!found->len)
            return path;
    }
    return NULL;
}

/* Why an unknown receiver may be an object of outside code's, or NULL. */
static const char *find_rival(NlPyResolver *resolver, const NlPyName *name, const NlPyNode *site)
{
    const char *owner = nl_py_outside_user(resolver, name->spelling, NL_PY_OUTSIDE_DEFINES);
    if (owner)
        return NL_PY_WHY(resolver, "'%s' has an attribute of that name too", owner);
    const NlPyModule *library = nl_py_loose_library_with(resolver, name);
    if (library)
        return NL_PY_WHY(resolver, "it may be the module '%s', which has that name too",
                         library->name);
    if (name->option)
        return "a command-line option makes an attribute of that name too";
    if (name->column)
        return "a record has a field of that name too";

    /* What a test imports are mostly tools for testing, whose objects stay out of the way. */
    bool is_compound = strpbrk(name->spelling, "_ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    bool is_likely_ours =
        *name->spelling == '_' || (is_compound && nl_py_is_test_module(nl_py_module_of(site)));
    const char *missing = is_likely_ours ? NULL : unreadable_import(resolver, site);
    return missing ? NL_PY_WHY(resolver, "'%s' is not installed, so its attributes are not known",
                               missing)
                   : NULL;
}

static void guess(NlPyResolver *resolver, NlPyName *name, const NlPyNode *site,
                  NlPyMeaning *meaning)
{
    const GArray *any = nl_py_any_attributes(resolver, name);

    if (!name->is_guessed)
        nl_py_tie(resolver, any);
    name->is_guessed = true;
    if (!any->len)
        return;
    nl_ids_add(meaning->symbols, g_array_index(any, NlId, 0));

    const char *rival =
        name->new_names && !name->is_contested ? find_rival(resolver, name, site) : NULL;
    if (!rival || (site->kind == NL_PY_ATTRIBUTE && nl_py_is_made_by_project(resolver, site + 1)))
        return;
    name->is_contested = true;
    nl_py_pin_all(
        resolver, any,
        (NlPyObjection){NL_PIN_UNRESOLVED, site,
                        NL_PY_WHY(resolver, "a use has a receiver of unknown type, and %s", rival),
                        NULL});
}

/* A class in a test that is no test case itself may take the place of any object. */
static bool is_stand_in(const NlPyResolver *resolver, NlId member)
{
    const NlIndex *index = resolver->index;
    const char *class =
        nl_index_name(index, nl_index_scope(index, nl_index_symbol(index, member)->scope)->owner);

    return nl_py_is_own(resolver, member) && nl_py_home_kind(resolver, member) == NL_SCOPE_CLASS &&
           nl_py_is_test_module(nl_py_module_of_symbol(resolver->project, member)) &&
           !strstr(class, "Test");
}

static void meet_stand_ins(NlPyResolver *resolver, NlPyName *name, const NlPyNode *site,
                           const NlPyMeaning *meaning)
{
    const NlPyNode *receiver = site->kind == NL_PY_ATTRIBUTE ? site + 1 : NULL;
    if (nl_is_among(nl_py_last_name(receiver), "self cls super") ||
        nl_py_is_test_module(nl_py_module_of(site)))
        return;

    NlId real = nl_py_first_meant(meaning);
    const GArray *any = nl_py_any_attributes(resolver, name);
    NL_EACH_ID (symbol, any) {
        if (!is_stand_in(resolver, symbol))
            continue;
        if (nl_py_is_own(resolver, real))
            nl_index_add_link(resolver->index, NL_LINK_SAME, symbol, real);
        else
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_OUTSIDE, site,
                                      "its class may stand in for an outside object in a test",
                                      NULL});
    }
}

/* An outside object may carry attributes of ours, or pass them on to an object of ours. */
static bool is_surely_outside(NlPyResolver *resolver, const NlPyValue *receiver,
                              const NlPyName *name)
{
    const NlPyModule *maker = nl_py_maker(resolver, receiver);

    return receiver->kind == NL_PY_VALUE_MODULE ||
           (name->option && nl_is_among(maker->name, "argparse optparse")) ||
           nl_py_outside_user(resolver, name->spelling, NL_PY_OUTSIDE_DEFINES);
}

/* `globals().get("debug")` must not come to find a global that takes that name. */
static void keep_absent(NlPyResolver *resolver, const NlPyValue *module, const NlPyName *name,
                        const NlPyNode *site)
{
    NL_EACH_POINTER (NlPyName, partner, name->partners)
        nl_py_pin(resolver, nl_index_find_member(resolver->index, module->id, partner->text),
                  (NlPyObjection){NL_PIN_TAKEN, site, "its module is asked for that name already",
                                  name->spelling});
}

static void check_receiver(NlPyResolver *resolver, const NlPyValue *receiver, NlPyName *name,
                           const NlPyNode *site, NlPyMeaning *meaning)
{
    const NlPyClass *class = nl_py_class_of_value(resolver, receiver);
    const NlPyModule *maker = nl_py_maker(resolver, receiver);
    NlPyObjection objection = {NL_PIN_UNRESOLVED, site, NULL, NULL};

    if (receiver->kind == NL_PY_VALUE_MODULE && !maker && !meaning->symbols->len) {
        objection.why = "it may be what this module is given at run time";
        nl_py_pin_named(resolver, name, NL_SCOPE_MODULE, objection);
    } else if (class && (class->flags & NL_PY_CLASS_UNREADABLE) && meaning->is_guessed) {
        objection.why = "a use may mean an attribute of a base class that could not be read";
    } else if (class && meaning->is_guessed && !(site->flags & NL_PY_STORED) &&
               nl_py_computes_attributes(resolver, class)) {
        objection.why = NL_PY_ANSWERED_BY_HOOK;
    } else if (maker && meaning->is_outside && nl_py_any_attributes(resolver, name)->len &&
               !is_surely_outside(resolver, receiver, name)) {
        /* A placeholder such as "" or [], or one of several values, which never has it taken. */
        if (g_str_equal(maker->name, "builtins") || meaning->symbols->len || meaning->is_guessed)
            *meaning = (NlPyMeaning){meaning->symbols, .is_guessed = true};
        else
            objection.why = "an outside object is given or asked for an attribute of that name";
    }
    if (objection.why && receiver->kind != NL_PY_VALUE_MODULE)
        nl_py_pin_all(resolver, nl_py_any_attributes(resolver, name), objection);
}

/* A change to `sys.path` may make an import that seems to fail find a module of the project. */
static void doubt_missing_module(NlPyResolver *resolver, const NlPyName *name, const NlPyNode *site)
{
    const NlPyNode *binding = site[1].kind == NL_PY_NAME
                                  ? nl_py_first_binding(resolver, nl_py_symbol_id(site + 1))
                                  : NULL;
    const NlPyNode *alias = nl_py_parent(binding);
    const char *module =
        nl_py_is(alias, NL_PY_IMPORT_AS) ? alias[1].text : nl_py_last_name(site + 1);
    NlPyValues values = nl_py_evaluate(resolver, site + 1);

    /* A test may also write a module of its own, and import that. */
    bool may_be_made = binding && (binding->flags & NL_PY_IN_IMPORT) &&
                       binding->scope != NL_PY_OWN && nl_py_is_test_module(nl_py_module_of(site));
    if (values.items->kind != NL_PY_VALUE_OUTSIDE || values.items->id ||
        !(may_be_made || g_hash_table_contains(resolver->project->namesakes, module)))
        return;
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        if (nl_py_is_own(resolver, symbol) &&
            nl_py_home_kind(resolver, symbol) == NL_SCOPE_MODULE &&
            (may_be_made ||
             g_str_equal(nl_py_module_of_symbol(resolver->project, symbol)->name, module)))
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_UNRESOLVED, site,
                                      "an import of its module could not be followed", NULL});
    }
}

/* Whether an object of another class than the receiver seems to have may get to the site. */
static bool is_doubtful(const NlPyValues *receivers, const NlPyNode *site)
{
    if (site->kind != NL_PY_ATTRIBUTE ||
        nl_py_receiver_class(nl_py_module_of(site)->unit, nl_py_first(site)))
        return false;
    NL_EACH_VALUE (receiver, *receivers) {
        if (receiver->kind == NL_PY_VALUE_UNKNOWN || receiver->may_be_subclass)
            return true;
    }
    return false;
}

void nl_py_use_attribute(NlPyResolver *resolver, const NlPyValues *receivers, const char *spelling,
                         const NlPyNode *site, uint32_t offset, uint32_t flags)
{
    NlPyName *name = nl_py_wanted_name(resolver, spelling, strlen(spelling));

    if (nl_py_is_spelled_mangled(spelling))
        nl_py_use_mangled(resolver, spelling, site, offset);
    if (!name || nl_py_has_value(receivers, NL_PY_VALUE_LIBRARY))
        return;
    if (site->kind == NL_PY_ATTRIBUTE && nl_py_is_record_with(resolver, site + 1, name)) {
        nl_py_add_use(resolver, site, offset, name, NL_NONE, flags & ~NL_USE_PROBES);
        return;
    }

    g_auto(NlPyMeaning) meaning = find_known(resolver, receivers, name, site);
    name->is_read |= !(site->flags & NL_PY_STORED);
    NL_EACH_VALUE (receiver, *receivers) {
        if (receiver->kind == NL_PY_VALUE_MODULE && !meaning.symbols->len)
            keep_absent(resolver, receiver, name, site);
        if (name->new_names)
            check_receiver(resolver, receiver, name, site, &meaning);
    }
    if (name->new_names && is_doubtful(receivers, site))
        g_ptr_array_add(resolver->doubtful_sites, (gpointer)site);
    if (meaning.is_outside && name->new_names && site->kind == NL_PY_ATTRIBUTE)
        doubt_missing_module(resolver, name, site);
    if (meaning.is_guessed)
        guess(resolver, name, site, &meaning);
    else if (name->new_names && !nl_py_is_mangled(spelling))
        meet_stand_ins(resolver, name, site, &meaning);
    nl_py_add_uses(resolver, site, offset, name, &meaning, flags);
}
