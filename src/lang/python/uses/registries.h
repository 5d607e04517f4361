/* Whose name a `__name__` is. */
#pragma once

#include "lang/python/uses/resolver.h"

/* Adds the scopes of the modules, classes and functions that the `x` of `x.__name__` may be. With
 * `follows_flow`, it also looks for those that get there through containers and callers. */
void nl_py_find_named(NlPyResolver *resolver, const NlPyNode *named, bool follows_flow,
                      GArray *scopes);
/* Whether some function takes the `__name__` of an argument, to do more than show it. */
bool nl_py_reads_names_of_arguments(const NlPyResolver *resolver);
