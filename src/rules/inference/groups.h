/* The groups of names that each have a convention of their own.
 *
 * A group is a kind, or a part of one that projects tend to write differently: private fields,
 * typedefs. A group with few names borrows its case from a pool of related groups. */
#pragma once

#include "index/index.h"
#include "words/case.h"

typedef enum {
    NL_GROUP_NONE,
    NL_GROUP_FUNCTIONS,
    NL_GROUP_INTERNAL_FUNCTIONS,
    NL_GROUP_TEST_FUNCTIONS,
    NL_GROUP_METHODS,
    NL_GROUP_TEST_METHODS,
    NL_GROUP_VARIABLES,
    NL_GROUP_PARAMETERS,
    NL_GROUP_GLOBALS,
    NL_GROUP_CONSTANTS,
    NL_GROUP_CONSTANT_OBJECTS,
    NL_GROUP_LOCAL_CONSTANTS,
    NL_GROUP_FIELDS,
    NL_GROUP_PRIVATE_FIELDS,
    NL_GROUP_STATIC_FIELDS,
    NL_GROUP_TYPES,
    NL_GROUP_TYPEDEFS,
    NL_GROUP_MEMBER_TYPEDEFS,
    NL_GROUP_TYPE_PARAMETERS,
    NL_GROUP_ENUMERATORS,
    NL_GROUP_MACROS,
    NL_GROUP_FUNCTION_MACROS,
    NL_GROUP_NAMESPACES,
    NL_GROUP_MODULES,
    /* The rest are pools: no name belongs to one directly. */
    NL_POOL_FUNCTIONS,
    NL_POOL_LOCALS,
    NL_POOL_TYPES,
    NL_POOL_MACROS,
    NL_POOL_VALUES,
    NL_GROUP_COUNT,
} NlGroup;

static inline bool nl_group_is_pool(NlGroup group)
{
    return group >= NL_POOL_FUNCTIONS;
}

typedef struct {
    const char *name; /* in the plural */
    NlKind kind;
    NlGroup pools[NL_LANGUAGE_COUNT];
    NlCase pep8;
    bool takes_prefix; /* in C and C++, by custom */
    bool takes_suffix;
} NlGroupTraits;

const NlGroupTraits *nl_group_traits(NlGroup group);
/* `fits` are the styles that the symbol's name fits. */
NlGroup nl_group_of(const NlIndex *index, const NlSymbol *symbol, unsigned fits);
