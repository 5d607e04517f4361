/* Ties together what must keep one name without any token saying so: overrides, their parameters,
 * and stubs. Pins what outside code expects a class to have. */
#include "lang/python/authors.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/outside.h"
#include "lang/python/uses/passes.h"

#include <string.h>

/* Adds the parameters of that name in all the definitions of a function. */
static void add_parameters(NlPyResolver *resolver, NlId function, NlText name, GArray *parameters)
{
    g_autoptr(GArray) bodies = nl_ids_new();

    nl_py_find_bodies(resolver->project, function, bodies);
    NL_EACH_ID (body, bodies) {
        NlId parameter = nl_index_find_member(resolver->index, body, name);
        if (nl_index_symbol(resolver->index, parameter)->kind == NL_KIND_PARAMETER)
            nl_ids_add(parameters, parameter);
    }
}

/* `signal.connect(on_save)`: the package may call the function with the keywords that it knows. */
static void pin_for_caller(NlPyResolver *resolver, NlId parameter, NlId function)
{
    const char *name = nl_index_name(resolver->index, parameter);

    NL_EACH_POINTER (NlPyNode, mention, nl_py_name_of(resolver, function)->passes) {
        const NlPyNode *keyword = nl_py_headed_by(mention, NL_PY_KEYWORD);
        const NlPyNode *call = nl_py_parent(keyword ? keyword : mention);
        NlPyValues callees = nl_py_evaluate(
            resolver, call->kind == NL_PY_CALL && !nl_py_keyword(call, name) ? call + 1 : NULL);
        const NlPyModule *maker = nl_py_maker(resolver, callees.items);
        /* The standard library passes most plain words somewhere, and hardly any to a callback. */
        if (maker && (strchr(name + 1, '_') || !(maker->flags & NL_PY_MODULE_STANDARD)) &&
            nl_py_package_uses(resolver, maker, name, NL_PY_OUTSIDE_PASSES))
            nl_py_pin(
                resolver, parameter,
                (NlPyObjection){
                    NL_PIN_OUTSIDE, mention,
                    NL_PY_WHY(resolver, "its function is handed to '%s', which passes that keyword",
                              nl_py_top_package(maker)->name),
                    NULL});
    }
}

static void link_parameter(NlPyResolver *resolver, NlId symbol)
{
    const NlIndex *index = resolver->index;
    NlSymbol parameter = *nl_index_symbol(index, symbol);
    NlId owner = nl_index_scope(index, parameter.scope)->owner;
    NlSymbol function = *nl_index_symbol(index, owner);
    NlPyClass *class = nl_py_class(resolver->project, function.scope);
    g_autoptr(GArray) parameters = nl_ids_new();

    if (nl_py_is_decorated_with(nl_py_opener(resolver, parameter.scope), "overload"))
        add_parameters(resolver, owner, parameter.name, parameters);
    if (class && !(parameter.flags & (NL_SYMBOL_RECEIVER | NL_SYMBOL_VARIADIC))) {
        /* Outside code may make a subclass with the keywords of its own, as argparse does. */
        bool follows_bases = !(function.flags & NL_SYMBOL_CONSTRUCTOR);
        nl_ids_add(parameters, symbol);
        NL_EACH_CLASS (relative, nl_py_relatives(class)) {
            NlId method = nl_py_own_member(resolver->project, relative, function.name);
            if (method && (relative->is_outside ||
                           (follows_bases && g_ptr_array_find(class->ancestors, relative, NULL))))
                add_parameters(resolver, method, parameter.name, parameters);
        }
        if (nl_py_may_be_hook(resolver->project, class, owner) &&
            !nl_py_is_dunder(nl_index_name(index, owner)))
            nl_py_pin(
                resolver, symbol,
                (NlPyObjection){.reason = NL_PIN_OUTSIDE,
                                .why = "a base class that could not be read may pass it by name"});
    }
    nl_py_tie(resolver, parameters);
    if (owner && !(parameter.flags & (NL_SYMBOL_RECEIVER | NL_SYMBOL_VARIADIC)))
        pin_for_caller(resolver, symbol, owner);
}

/* Whether the class, or its package, may look a member of this name up in its subclasses. */
static bool is_expected_by(NlPyResolver *resolver, const NlPyClass *base, const char *name)
{
    const NlPyProject *project = resolver->project;
    const NlPyModule *module = nl_py_module_of_scope(project, base->scope);

    NL_EACH_MARK (number, module, NL_PY_MARK_DISPATCH) {
        NlMark dispatch = nl_py_mark(project, number);
        if (dispatch.scope == base->scope &&
            g_pattern_match_simple(nl_index_text(resolver->index, dispatch.text), name))
            return true;
    }
    if (module->flags & NL_PY_MODULE_NATIVE)
        return false;
    /* An opener finds a handler's methods by a protocol and what follows its underscore. */
    if (g_str_equal(
            nl_index_name(resolver->index, nl_index_scope(resolver->index, base->scope)->owner),
            "BaseHandler") &&
        g_regex_match_simple("_(open|request|response|error(_[0-9a-z]+)?)$", name, G_REGEX_RAW, 0))
        return true;
    return nl_py_package_uses(resolver, module, name,
                              module->flags & NL_PY_MODULE_STANDARD ? NL_PY_OUTSIDE_READS_SELF
                                                                    : NL_PY_OUTSIDE_READS);
}

static void pin_for_base(NlPyResolver *resolver, NlId member, const NlPyName *name, NlPyClass *base)
{
    const NlIndex *index = resolver->index;
    const char *base_name = nl_index_name(index, nl_index_scope(index, base->scope)->owner);
    /* What a subclass only sets on its instances is no hook, whatever other classes there have. */
    const NlSymbol *symbol = nl_index_symbol(index, member);
    bool may_be_hook = symbol->kind != NL_KIND_FIELD || (symbol->flags & NL_SYMBOL_STATIC);

    if (nl_py_own_member(resolver->project, base, name->text) ||
        (may_be_hook && is_expected_by(resolver, base, name->spelling)))
        nl_py_pin(resolver, member,
                  (NlPyObjection){
                      NL_PIN_OUTSIDE, NULL,
                      NL_PY_WHY(resolver, "its outside base class '%s' uses that name", base_name),
                      NULL});
    NL_EACH_POINTER (char, new_name, name->new_names) {
        if (nl_py_own_member(resolver->project, base, nl_py_name(resolver, new_name)->text) ||
            (may_be_hook && is_expected_by(resolver, base, new_name)))
            nl_py_pin(resolver, member,
                      (NlPyObjection){NL_PIN_TAKEN, NULL,
                                      NL_PY_WHY(resolver,
                                                "its outside base class '%s' uses the name '%s'",
                                                base_name, new_name),
                                      new_name});
    }
}

/* With a leading underscore, a member of an enum or a named tuple is an error or no member. */
static void keep_member_public(NlPyResolver *resolver, NlId member, const NlPyName *name,
                               const NlPyClass *class)
{
    bool is_listed = (class->flags & (NL_PY_CLASS_TUPLE | NL_PY_CLASS_ENUM)) ||
                     nl_py_calls(nl_py_opener(resolver, class->scope), "namedtuple NamedTuple");

    NL_EACH_POINTER (char, new_name, name->new_names) {
        if (is_listed && !(class->flags & NL_PY_CLASS_ENUM) && nl_is_among(new_name, "count index"))
            nl_py_pin(
                resolver, member,
                (NlPyObjection){NL_PIN_TAKEN, NULL, "tuples have a method of that name", new_name});
        if (is_listed && *new_name == '_' && *name->spelling != '_' &&
            nl_index_symbol(resolver->index, member)->kind != NL_KIND_METHOD)
            nl_py_pin(resolver, member,
                      (NlPyObjection){NL_PIN_TAKEN, NULL,
                                      "its class reserves names that start with an underscore",
                                      new_name});
    }
}

/* `dict()` and `**` take whatever has a `keys` for a mapping. */
static void pin_keys(NlPyResolver *resolver, NlId member, const NlPyName *name,
                     const NlPyClass *class)
{
    bool is_indexed = nl_py_class_member(resolver, class, "__getitem__");
    NlPyObjection objection = {NL_PIN_OUTSIDE, NULL, "dict() and ** call a method 'keys'", NULL};

    if (is_indexed && g_str_equal(name->spelling, "keys"))
        nl_py_pin(resolver, member, objection);
    objection.new_name = "keys";
    if ((is_indexed || nl_py_class_member(resolver, class, "__iter__")) &&
        g_ptr_array_find_with_equal_func((GPtrArray *)name->new_names, "keys", g_str_equal, NULL))
        nl_py_pin(resolver, member, objection);
}

static void link_member(NlPyResolver *resolver, NlId member, NlPyName *name, NlPyClass *class)
{
    NlIndex *index = resolver->index;
    if (nl_py_is_mangled(name->spelling))
        return;

    keep_member_public(resolver, member, name, class);

    NL_EACH_CLASS (relative, nl_py_relatives(class)) {
        if (relative->is_outside)
            pin_for_base(resolver, member, name, relative);
        else
            nl_index_add_link(index, NL_LINK_SAME, member,
                              nl_py_own_member(resolver->project, relative, name->text));
    }
    if ((class->flags & NL_PY_CLASS_OPEN) &&
        nl_py_outside_user(resolver, name->spelling, NL_PY_OUTSIDE_DEFINES))
        nl_py_pin(resolver, member,
                  (NlPyObjection){
                      .reason = NL_PIN_OUTSIDE,
                      .why = "its base class is computed, and outside code has that name too"});
    if (class->flags & (NL_PY_CLASS_OPEN | NL_PY_CLASS_PROTOCOL))
        nl_py_tie(resolver, nl_py_any_attributes(resolver, name));
    bool is_unused = !name->is_read && nl_index_symbol(index, member)->kind == NL_KIND_METHOD;
    if (nl_py_may_be_hook(resolver->project, class, member) ||
        (is_unused && (class->flags & NL_PY_CLASS_UNREADABLE)))
        nl_py_pin(
            resolver, member,
            (NlPyObjection){
                NL_PIN_OUTSIDE, NULL,
                NL_PY_WHY(resolver, "its base class '%s' could not be read, and may use that name",
                          nl_index_text(index, class->unreadable_base.text)),
                NULL});

    pin_keys(resolver, member, name, class);

    const char *caller =
        is_unused ? nl_py_outside_user(resolver, name->spelling, NL_PY_OUTSIDE_READS) : NULL;
    if (caller)
        nl_py_pin(resolver, member,
                  (NlPyObjection){
                      NL_PIN_OUTSIDE, NULL,
                      NL_PY_WHY(resolver,
                                "the project never calls it, but '%s' calls a method of that name",
                                caller),
                      NULL});
}

static NlId find_handler(NlPyResolver *resolver, NlMark dispatch, const char *key)
{
    const char *glob = nl_index_text(resolver->index, dispatch.text);
    g_autofree char *handler =
        g_strdup_printf("%.*s%s%s", (int)strcspn(glob, "*"), glob, key, strrchr(glob, '*') + 1);
    return nl_index_first_named(resolver->index, nl_index_find_text(resolver->index, handler));
}

/* `visit_Name`, or `visit_name`, is found through the name of the class `Name`. */
static void pin_dispatched_class(NlPyResolver *resolver, NlId class, const NlPyName *name,
                                 const GArray *dispatches)
{
    g_autofree char *lower = g_ascii_strdown(name->spelling, -1);

    NL_EACH_ID (number, dispatches) {
        NlMark dispatch = nl_py_mark(resolver->project, number);
        NlId handler = dispatch.number || !g_str_equal(lower, name->spelling)
                           ? find_handler(resolver, dispatch, name->spelling)
                           : NL_NONE;
        if (!handler && dispatch.number)
            handler = find_handler(resolver, dispatch, lower);
        if (handler)
            nl_py_pin(resolver, class,
                      (NlPyObjection){NL_PIN_BUILT, nl_py_first_binding(resolver, handler),
                                      NL_PY_WHY(resolver, "'%s' is found by this class's name",
                                                nl_index_name(resolver->index, handler)),
                                      NULL});
    }
}

static void pin_handed_class(NlPyResolver *resolver, const NlPyClass *class,
                             const NlPyModule *taker, const NlPyNode *site)
{
    NL_EACH_CLASS (ancestor, class->ancestors) {
        NL_EACH_MEMBER (member, resolver->index, ancestor->is_outside ? NL_NONE : ancestor->scope) {
            const NlPyName *name = nl_py_name_of(resolver, member);
            if (name->new_names && *name->spelling != '_' &&
                nl_py_package_uses(resolver, taker, name->spelling, NL_PY_OUTSIDE_READS))
                nl_py_pin(
                    resolver, member,
                    (NlPyObjection){NL_PIN_OUTSIDE, site,
                                    NL_PY_WHY(resolver,
                                              "its object is handed to '%s', which uses that name",
                                              nl_py_top_package(taker)->name),
                                    NULL});
        }
    }
}

/* An object that is passed on and looks like a file may end up anywhere that a file does. */
static void pin_stream(NlPyResolver *resolver, const NlPyClass *class, const NlPyNode *site)
{
    static const char *const methods[] = {"read",  "readline", "readinto",
                                          "write", "flush",    "fileno"};

    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        NlId member = nl_py_inherited_member(resolver->project, class,
                                             nl_py_name(resolver, methods[i])->text, 0);
        if (nl_index_symbol(resolver->index, member)->kind == NL_KIND_METHOD)
            nl_py_pin(resolver, member,
                      (NlPyObjection){NL_PIN_OUTSIDE, site,
                                      "its object is passed on, and may be used as a file", NULL});
    }
}

/* `json.dump(data, Sink())` needs `Sink.write`, and so does `sys.stdout = Sink()`. */
static void pin_handed_out(NlPyResolver *resolver, const NlPyNode *node)
{
    const NlPyNode *parent = nl_py_parent(node);
    const NlPyNode *user = nl_py_is(parent, NL_PY_KEYWORD) ? nl_py_parent(parent) : parent;
    const NlPyNode *taker = nl_py_first(user);

    if (nl_py_is(user, NL_PY_ASSIGNMENT) && nl_py_is(taker, NL_PY_ATTRIBUTE) && taker != node)
        taker++;
    else if (!nl_py_is(user, NL_PY_CALL) || taker == node ||
             nl_py_calls(
                 user,
                 "assert* isinstance issubclass getattr setattr hasattr super len repr str id type "
                 "append add object patch cast copy deepcopy raises addCleanup") ||
             (nl_py_calls(user, "print") && parent == user))
        return;

    NlPyValues objects = nl_py_evaluate(resolver, node);
    NL_EACH_VALUE (object, objects) {
        const NlPyClass *class = nl_py_class_of_value(resolver, object);
        if (!class || class->is_outside)
            continue;
        if (user->kind == NL_PY_CALL)
            pin_stream(resolver, class, node);
        const NlPyModule *database =
            nl_py_calls(user, "create_aggregate create_window_function")
                ? nl_py_submodule(resolver->project, resolver->project->outside, "sqlite3")
                : NULL;
        if (database)
            pin_handed_class(resolver, class, database, node);
        NlPyValues takers = nl_py_evaluate(resolver, taker);
        NL_EACH_VALUE (value, takers) {
            if (nl_py_maker(resolver, value))
                pin_handed_class(resolver, class, nl_py_maker(resolver, value), node);
        }
    }
}

static void link_twins(NlPyResolver *resolver, NlId scope, NlId other)
{
    NL_EACH_MEMBER (member, resolver->index, scope) {
        NlSymbol symbol = *nl_index_symbol(resolver->index, member);
        NlId twin = nl_index_find_member(resolver->index, other, symbol.name);
        if (!twin || symbol.kind == NL_KIND_VARIABLE || symbol.kind == NL_KIND_MODULE)
            continue;
        nl_index_add_link(resolver->index, NL_LINK_SAME, member, twin);

        g_autoptr(GArray) bodies = nl_ids_new();
        g_autoptr(GArray) twin_bodies = nl_ids_new();
        nl_py_find_bodies(resolver->project, member, bodies);
        nl_py_find_bodies(resolver->project, twin, twin_bodies);
        NL_EACH_ID (body, bodies) {
            NL_EACH_ID (twin_body, twin_bodies)
                link_twins(resolver, body, twin_body);
        }
    }
}

/* A module outside any package comes before the library of its name on the search path. */
static void keep_library_visible(NlPyResolver *resolver, NlId symbol, const NlPyName *name)
{
    NlPyProject *project = resolver->project;
    const NlPyModule *folder = nl_py_module_of_symbol(project, symbol);

    NL_EACH_POINTER (char, new_name, name->new_names) {
        if (folder && !folder->path && nl_py_submodule(project, project->outside, new_name))
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_TAKEN, NULL, "it would hide the library of that name",
                                      new_name});
    }
}

static bool link_symbols(NlPyResolver *resolver, NlPyName *name, const GArray *dispatches)
{
    bool has_members = false;

    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        if (!nl_py_is_own(resolver, symbol))
            continue;
        NlPyClass *class =
            nl_py_class(resolver->project, nl_index_symbol(resolver->index, symbol)->scope);
        if (class)
            link_member(resolver, symbol, name, class);
        else if (nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_PARAMETER)
            link_parameter(resolver, symbol);
        else if (nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_MODULE)
            keep_library_visible(resolver, symbol, name);
        if (nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_TYPE)
            pin_dispatched_class(resolver, symbol, name, dispatches);
        has_members |= class != NULL;
    }
    return has_members;
}

void nl_py_link_families(NlPyResolver *resolver)
{
    NlPyProject *project = resolver->project;
    g_autoptr(GArray) dispatches = nl_ids_new();
    bool has_members = false;

    nl_py_classify(project);
    NL_EACH_POINTER (NlPyModule, module, project->loaded)
        NL_EACH_MARK (number, module, NL_PY_MARK_DISPATCH)
            g_array_append_val(dispatches, number);
    NL_EACH_POINTER (NlPyName, name, resolver->old_names)
        has_members |= link_symbols(resolver, name, dispatches);
    for (unsigned i = 0; i < project->own_count; i++) {
        const NlPyModule *module = project->modules->pdata[i];
        for (const NlPyModule *twin = module->twin; twin; twin = twin->twin) {
            nl_index_add_link(resolver->index, NL_LINK_SAME, module->symbol, twin->symbol);
            link_twins(resolver, module->scope, twin->scope);
        }
    }
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (has_members &&
            (node->kind == NL_PY_NAME || node->kind == NL_PY_CALL || node->kind == NL_PY_ATTRIBUTE))
            pin_handed_out(resolver, node);
    }
}
