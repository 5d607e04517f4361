/* Finds the lines that go into a name that is built at run time, which the skim keeps whole:
 *
 *     prefix = "on_"
 *     getattr(self, prefix + event) */
#pragma once

#include "index/sources.h"

/* One answer for each logical line, or NULL if no name is built. Free it. */
bool *nl_py_find_ingredients(const NlSource *source);
