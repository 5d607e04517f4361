/* How a loop over `dir()`, `vars()` or `globals()` picks its names. */
#pragma once

#include "lang/python/uses/resolver.h"

typedef struct {
    GPtrArray *globs;
    bool picks_capitals;
} NlPyFilters;

/* The tests that the loop over the listing makes of each name. */
NlPyFilters nl_py_listing_filters(const NlPyResolver *resolver, const NlPyNode *listing);
void nl_py_filters_clear(NlPyFilters *filters);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NlPyFilters, nl_py_filters_clear)
