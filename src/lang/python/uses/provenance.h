/* Traces an object of unknown class back through callers and containers, to see who made it. */
#pragma once

#include "lang/python/uses/resolver.h"

/* Whether all that the project gives the expression are instances of its own classes. */
bool nl_py_is_made_by_project(NlPyResolver *resolver, const NlPyNode *expression);
