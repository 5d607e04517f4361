/* Guesses where to search for headers, for files that no compile command covers. */
#pragma once

#include "lang/c/units/includes.h"

/* Appends flags that find the headers which `files` include, directly or not: the project's own,
 * and Python's with those of its binding libraries. The strings belong to `flags`. */
void nl_c_add_search_flags(GPtrArray *flags, NlCIncludes *includes, const GPtrArray *files,
                           const NlWorkspace *workspace);
