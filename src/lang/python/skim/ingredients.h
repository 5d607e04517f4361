/* Finds the lines that go into a name that is built at run time, which the skim keeps whole:
 *
 *     prefix = "on_"
 *     getattr(self, prefix + event) */
#pragma once

#include "lang/python/skim/lines.h"

/* Sets `is_ingredient` on those lines. */
void nl_py_find_ingredients(NlPyLines *lines, const char *text);
