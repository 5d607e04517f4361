/* Sorts symbols into the groups whose conventions are inferred apart. */
#include "rules/inference/groups.h"

#include <string.h>

static const NlGroupTraits traits[NL_GROUP_COUNT] = {
    [NL_GROUP_FUNCTIONS] = {"functions", NL_KIND_FUNCTION,
                            .pools = {NL_POOL_FUNCTIONS, NL_POOL_VALUES}},
    [NL_GROUP_INTERNAL_FUNCTIONS] = {"internal functions", NL_KIND_FUNCTION,
                                     .pools = {NL_POOL_FUNCTIONS}},
    [NL_GROUP_TEST_FUNCTIONS] = {"test functions", NL_KIND_FUNCTION,
                                 .pools = {NL_GROUP_NONE, NL_POOL_VALUES}},
    [NL_GROUP_METHODS] = {"methods", NL_KIND_METHOD, .pools = {NL_GROUP_NONE, NL_POOL_VALUES}},
    [NL_GROUP_TEST_METHODS] = {"test methods", NL_KIND_METHOD,
                               .pools = {NL_GROUP_NONE, NL_POOL_VALUES}},
    [NL_GROUP_VARIABLES] = {"variables", NL_KIND_VARIABLE,
                            .pools = {NL_POOL_LOCALS, NL_POOL_VALUES}},
    [NL_GROUP_PARAMETERS] = {"parameters", NL_KIND_PARAMETER,
                             .pools = {NL_POOL_LOCALS, NL_POOL_VALUES}},
    [NL_GROUP_GLOBALS] = {"globals", NL_KIND_GLOBAL, .pools = {NL_GROUP_NONE, NL_POOL_VALUES},
                          .takes_prefix = true},
    [NL_GROUP_CONSTANTS] = {"constants", NL_KIND_CONSTANT, .pep8 = NL_CASE_UPPER,
                            .takes_prefix = true},
    [NL_GROUP_CONSTANT_OBJECTS] = {"constant objects", NL_KIND_CONSTANT, .takes_prefix = true},
    [NL_GROUP_LOCAL_CONSTANTS] = {"local constants", NL_KIND_CONSTANT, .takes_prefix = true},
    [NL_GROUP_FIELDS] = {"public fields", NL_KIND_FIELD, .pools = {NL_GROUP_NONE, NL_POOL_VALUES},
                         .takes_prefix = true, .takes_suffix = true},
    [NL_GROUP_PRIVATE_FIELDS] = {"private fields", NL_KIND_FIELD,
                                 .pools = {NL_GROUP_NONE, NL_POOL_VALUES}, .takes_prefix = true,
                                 .takes_suffix = true},
    [NL_GROUP_STATIC_FIELDS] = {"static fields", NL_KIND_FIELD, .takes_prefix = true,
                                .takes_suffix = true},
    [NL_GROUP_TYPES] = {"types", NL_KIND_TYPE, .pools = {NL_POOL_TYPES}, .pep8 = NL_CASE_PASCAL,
                        .takes_suffix = true},
    [NL_GROUP_TYPEDEFS] = {"typedefs", NL_KIND_TYPE, .pools = {NL_POOL_TYPES},
                           .takes_suffix = true},
    [NL_GROUP_MEMBER_TYPEDEFS] = {"nested typedefs", NL_KIND_TYPE, .pools = {NL_POOL_TYPES},
                                  .takes_suffix = true},
    [NL_GROUP_TYPE_PARAMETERS] = {"type parameters", NL_KIND_TYPE, .pep8 = NL_CASE_PASCAL},
    [NL_GROUP_ENUMERATORS] = {"enumerators", NL_KIND_ENUMERATOR, .pep8 = NL_CASE_UPPER,
                              .takes_prefix = true},
    [NL_GROUP_MACROS] = {"macros", NL_KIND_MACRO, .pools = {NL_POOL_MACROS}},
    [NL_GROUP_FUNCTION_MACROS] = {"function-like macros", NL_KIND_MACRO, .pools = {NL_POOL_MACROS}},
    [NL_GROUP_NAMESPACES] = {"namespaces", .kind = NL_KIND_NAMESPACE},
    [NL_GROUP_MODULES] = {"modules", NL_KIND_MODULE, .pep8 = NL_CASE_SNAKE},
    [NL_POOL_FUNCTIONS] = {"functions", .kind = NL_KIND_UNSTYLED},
    [NL_POOL_LOCALS] = {"variables and parameters", .kind = NL_KIND_UNSTYLED},
    [NL_POOL_TYPES] = {"types", .kind = NL_KIND_UNSTYLED},
    [NL_POOL_MACROS] = {"macros", .kind = NL_KIND_UNSTYLED},
    [NL_POOL_VALUES] = {"functions and variables", NL_KIND_UNSTYLED, .pep8 = NL_CASE_SNAKE},
};

static const NlGroup groups_by_kind[NL_STYLED_KIND_COUNT] = {
    [NL_KIND_FUNCTION] = NL_GROUP_FUNCTIONS,     [NL_KIND_METHOD] = NL_GROUP_METHODS,
    [NL_KIND_VARIABLE] = NL_GROUP_VARIABLES,     [NL_KIND_PARAMETER] = NL_GROUP_PARAMETERS,
    [NL_KIND_GLOBAL] = NL_GROUP_GLOBALS,         [NL_KIND_CONSTANT] = NL_GROUP_CONSTANTS,
    [NL_KIND_FIELD] = NL_GROUP_FIELDS,           [NL_KIND_TYPE] = NL_GROUP_TYPES,
    [NL_KIND_ENUMERATOR] = NL_GROUP_ENUMERATORS, [NL_KIND_MACRO] = NL_GROUP_MACROS,
    [NL_KIND_NAMESPACE] = NL_GROUP_NAMESPACES,   [NL_KIND_MODULE] = NL_GROUP_MODULES,
};

const NlGroupTraits *nl_group_traits(NlGroup group)
{
    return &traits[group];
}

static NlGroup c_constant_group(const NlSymbol *symbol, NlScopeKind scope)
{
    if (scope == NL_SCOPE_FUNCTION || scope == NL_SCOPE_BLOCK)
        return NL_GROUP_LOCAL_CONSTANTS;
    /* A table of functions is `const` too, and is mostly named like a variable. */
    bool is_object = symbol->value == NL_VALUE_OBJECT || symbol->value == NL_VALUE_COLLECTION;
    return is_object ? NL_GROUP_CONSTANT_OBJECTS : NL_GROUP_CONSTANTS;
}

static NlGroup c_group(const NlIndex *index, const NlSymbol *symbol)
{
    NlScopeKind scope = nl_index_scope(index, symbol->scope)->kind;

    if (symbol->kind == NL_KIND_FUNCTION && !(symbol->flags & NL_SYMBOL_EXPORTED))
        return NL_GROUP_INTERNAL_FUNCTIONS;
    if (symbol->kind == NL_KIND_CONSTANT)
        return c_constant_group(symbol, scope);
    if (symbol->kind == NL_KIND_FIELD && symbol->flags & NL_SYMBOL_STATIC)
        return NL_GROUP_STATIC_FIELDS;
    if (symbol->kind == NL_KIND_TYPE && symbol->flags & NL_SYMBOL_ALIAS) {
        bool is_nested = scope != NL_SCOPE_GLOBAL && scope != NL_SCOPE_NAMESPACE;
        return is_nested ? NL_GROUP_MEMBER_TYPEDEFS : NL_GROUP_TYPEDEFS;
    }
    if (symbol->kind == NL_KIND_MACRO && symbol->flags & NL_SYMBOL_CALLABLE)
        return NL_GROUP_FUNCTION_MACROS;
    return NL_GROUP_NONE;
}

static NlGroup python_group(const NlIndex *index, const NlSymbol *symbol, unsigned fits)
{
    if ((symbol->kind == NL_KIND_FUNCTION || symbol->kind == NL_KIND_METHOD) &&
        strncmp(nl_index_text(index, symbol->name), "test", strlen("test")) == 0)
        return symbol->kind == NL_KIND_METHOD ? NL_GROUP_TEST_METHODS : NL_GROUP_TEST_FUNCTIONS;
    /* Python has no constants but those that are written as such. */
    bool is_shared = symbol->kind == NL_KIND_GLOBAL ||
                     (symbol->kind == NL_KIND_FIELD && symbol->flags & NL_SYMBOL_STATIC);
    return is_shared && fits & 1U << NL_CASE_UPPER ? NL_GROUP_CONSTANTS : NL_GROUP_NONE;
}

NlGroup nl_group_of(const NlIndex *index, const NlSymbol *symbol, unsigned fits)
{
    if (symbol->kind == NL_KIND_TYPE && symbol->flags & NL_SYMBOL_TYPE_PARAMETER)
        return NL_GROUP_TYPE_PARAMETERS;
    NlGroup group = symbol->language == NL_LANGUAGE_C ? c_group(index, symbol)
                                                      : python_group(index, symbol, fits);
    if (group)
        return group;
    if (symbol->kind == NL_KIND_FIELD && symbol->flags & NL_SYMBOL_PRIVATE)
        return NL_GROUP_PRIVATE_FIELDS;
    return groups_by_kind[symbol->kind];
}
