/* Finds the places where a program looks up, lists or makes attributes by a computed name. */
#include "lang/python/scopes.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/listings.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/matches.h"
#include "lang/python/uses/passes.h"

#include <string.h>

/* `SimpleNamespace(**table)`, `Mock(**table)` and `Mock(spec=[...])` */
static bool makes_attributes(const NlPyNode *argument)
{
    /* The keys of `extra` become attributes of a log record. */
    if (argument->kind == NL_PY_KEYWORD && g_str_equal(argument->text, "extra"))
        return nl_py_calls(nl_py_parent(argument),
                           "debug info warning error exception critical log");

    bool is_list = argument->kind == NL_PY_KEYWORD &&
                   nl_is_among(argument->text, "spec spec_set") &&
                   nl_py_is(nl_py_first(argument), NL_PY_SEQUENCE);
    return (is_list || argument->kind == NL_PY_DOUBLE_SPLAT) &&
           nl_py_calls(
               nl_py_parent(argument),
               "SimpleNamespace Namespace Mock MagicMock AsyncMock configure_mock patch object");
}

/* The `FIELDS` of `namedtuple("Row", FIELDS)` */
static bool lists_computed_fields(const NlPyNode *node)
{
    return node->role == NL_PY_ROLE_ARGUMENT && !nl_py_is_literal(node) &&
           node->kind != NL_PY_STRINGS && node->kind != NL_PY_SEQUENCE &&
           nl_py_calls(nl_py_call_taking(node, 1), "namedtuple NamedTuple");
}

/* The columns of a query are words in its text, and an unknown receiver may be such a row. */
static void pin_computed_fields(NlPyResolver *resolver, const NlPyNode *fields)
{
    bool has_columns = false;

    nl_py_pin_lookup(resolver, nl_py_unknown(), fields);
    NL_EACH_NODE (node, nl_py_unit_opener(nl_py_module_of(fields)->unit, fields->scope))
        has_columns |= node->kind == NL_PY_ATTRIBUTE && g_str_equal(node->text, "description");
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        if (has_columns && name->is_guessed && name->word)
            nl_py_pin_all(resolver, nl_py_any_attributes(resolver, name),
                          (NlPyObjection){NL_PIN_STRING, name->word,
                                          "a use may mean a query's column of that name", NULL});
    }
}

/* `types.SimpleNamespace` is computed, so it is no ancestor, and only its name tells. */
static bool is_namespace_base(const NlPyResolver *resolver, const NlPyNode *node)
{
    if (node->role != NL_PY_ROLE_ARGUMENT || nl_py_parent(node)->kind != NL_PY_CLASS)
        return false;

    const NlPyNode *import =
        node->kind == NL_PY_NAME
            ? nl_py_parent(nl_py_first_binding(resolver, nl_py_symbol_id(node)))
            : NULL;
    return nl_is_among(nl_py_last_name(nl_py_is(import, NL_PY_IMPORT_AS) ? import + 1 : node),
                       "SimpleNamespace Namespace");
}

static const NlPyNode *find_keyword(NlPyResolver *resolver, const NlPyClass *class,
                                    const char *name)
{
    NL_EACH_CLASS (heir, class->descendants) {
        NL_EACH_POINTER (NlPyNode, call, nl_py_name_of_scope(resolver, heir->scope)->calls) {
            if (nl_py_keyword(call, name))
                return nl_py_parent(nl_py_keyword(call, name));
        }
    }
    return NULL;
}

/* Its constructor makes an attribute of any keyword, and an unknown receiver may be an instance. */
static void pin_for_namespace(NlPyResolver *resolver, const NlPyClass *class)
{
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        if (!name->is_guessed)
            continue;
        const NlPyNode *cause =
            name->loose ? name->loose : find_keyword(resolver, class, name->spelling);
        if (cause)
            nl_py_pin_all(
                resolver, nl_py_any_attributes(resolver, name),
                (NlPyObjection){NL_PIN_STRING, cause,
                                "a key or a keyword may give a namespace an attribute of that name",
                                NULL});
    }
}

/* `reduce(getattr, path, root)` */
static bool is_lookup_passed_on(const NlPyNode *node)
{
    return (node->role == NL_PY_ROLE_ARGUMENT || node->role == NL_PY_ROLE_VALUE) &&
           (node->kind == NL_PY_NAME || node->kind == NL_PY_ATTRIBUTE) &&
           nl_is_among(node->text, "getattr setattr hasattr attrgetter __getattribute__");
}

/* `vars().update(...)` among the statements of a class */
static bool opens_class_body(const NlPyResolver *resolver, const NlPyNode *node)
{
    return nl_py_calls_builtin(node, "vars locals") && !nl_py_argument(node, 0) &&
           nl_index_scope(resolver->index, nl_py_scope_id(node, node->scope))->kind ==
               NL_SCOPE_CLASS;
}

/* An item of `__all__` that is a variable, or text that is put together. */
static bool is_computed_export(const NlPyNode *node)
{
    if (!(node->flags & NL_PY_EXPORTS))
        return false;
    if (node->kind == NL_PY_BINARY)
        return node[1].kind == NL_PY_STRING || nl_py_is(nl_py_next(node + 1), NL_PY_STRING);
    return node->kind == NL_PY_NAME || (node->flags & NL_PY_FORMATTED) ||
           nl_py_calls(node, "format");
}

static bool is_in_capitals(const char *name)
{
    return strpbrk(name, G_CSET_A_2_Z) && !strpbrk(name, G_CSET_a_2_z);
}

/* `if name.isupper()` must pick the same names as before. */
static void pin_capitals(NlPyResolver *resolver, const NlPyValues *receivers,
                         const NlPyNode *listing)
{
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        NL_EACH_POINTER (char, new_name, name->new_names) {
            if (is_in_capitals(name->spelling) != is_in_capitals(new_name))
                nl_py_pin_attribute(resolver, receivers, name, listing,
                                    (NlPyObjection){NL_PIN_BUILT, listing,
                                                    "a loop picks the names that are in capitals",
                                                    new_name});
        }
    }
}

static void pin_filtered(NlPyResolver *resolver, NlPyValues receivers, const NlPyNode *listing)
{
    g_auto(NlPyFilters) filters = nl_py_listing_filters(resolver, listing);

    NL_EACH_POINTER (char, glob, filters.globs)
        nl_py_pin_pattern(resolver, &receivers, glob, listing);
    if (filters.picks_capitals)
        pin_capitals(resolver, &receivers, listing);
}

static void pin_listing(NlPyResolver *resolver, NlPyValues receivers, const NlPyNode *listing)
{
    nl_py_pin_lookup(resolver, receivers, listing);
    pin_filtered(resolver, receivers, listing);
}

/* The last parameter of a metaclass's constructor holds the body of each class that it makes. */
static bool is_class_body(const NlPyResolver *resolver, const NlPyNode *node)
{
    if (node->kind != NL_PY_NAME || !node->symbol || !nl_py_enclosing(node, NL_PY_FOR))
        return false;
    const NlSymbol *symbol = nl_index_symbol(resolver->index, nl_py_symbol_id(node));
    const NlPyNode *method = nl_py_opener(resolver, symbol->scope);

    return symbol->kind == NL_KIND_PARAMETER && symbol->position == 2 && nl_py_class_of(method) &&
           nl_is_among(nl_py_defined_name(method), "__new__ __init__") &&
           (nl_py_class_at(resolver, nl_py_class_of(method))->flags & NL_PY_CLASS_META);
}

/* PLY builds its lexer and its parser from the names of a module or an object. */
static void pin_grammar(NlPyResolver *resolver, const NlPyNode *call)
{
    static const char *const globs[] = {"t_*",    "p_*",        "tokens", "literals",
                                        "states", "precedence", "start"};
    const NlPyNode *given = nl_py_keyword(call, "module") ? nl_py_keyword(call, "module")
                                                          : nl_py_keyword(call, "object");
    NlPyValues owners = given ? nl_py_evaluate(resolver, given)
                              : nl_py_one_value(NL_PY_VALUE_MODULE, nl_py_module_of(call)->scope);

    for (size_t i = 0; i < G_N_ELEMENTS(globs); i++)
        nl_py_pin_pattern(resolver, &owners, globs[i], call);
}

static void pin_node(NlPyResolver *resolver, const NlPyNode *node)
{
    NlPyLookup lookup;
    const NlPyNode *listed = nl_py_listed_object(node);

    if (nl_py_is_looked_up(node, &lookup) && !nl_py_is_literal(node))
        nl_py_pin_lookup(resolver, nl_py_lookup_receivers(resolver, node, lookup), node);
    else if (makes_attributes(node))
        nl_py_pin_lookup(resolver, nl_py_unknown(), nl_py_first(node));
    else if (is_namespace_base(resolver, node))
        pin_for_namespace(resolver, nl_py_class_at(resolver, nl_py_parent(node)));
    else if (lists_computed_fields(node))
        pin_computed_fields(resolver, node);
    else if (is_lookup_passed_on(node) || opens_class_body(resolver, node) ||
             (listed && (node->flags & NL_PY_STORED)))
        nl_py_pin_open_lookup(resolver, (NlPyValues[]){nl_py_unknown()}, node);
    else if (listed)
        pin_listing(resolver, nl_py_evaluate(resolver, listed), node);
    else if (is_class_body(resolver, node))
        pin_filtered(resolver, nl_py_unknown(), node);
    else if (nl_py_calls(node, "lex yacc") &&
             g_str_equal(nl_py_last_name(nl_py_first(node + 1)), nl_py_last_name(node)))
        pin_grammar(resolver, node);
    else if (nl_py_calls(node, "globals") || is_computed_export(node))
        pin_listing(resolver, nl_py_one_value(NL_PY_VALUE_MODULE, nl_py_module_of(node)->scope),
                    node);
}

void nl_py_pin_reflection(NlPyResolver *resolver)
{
    NL_EACH_PROJECT_NODE (node, resolver)
        pin_node(resolver, node);
    if (resolver->has_private_lookup)
        nl_py_pin_backing_fields(resolver);
}
