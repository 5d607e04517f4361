/* The project's classes, functions and strings by their stems: their names in lower case, without
 * underscores. Most files are not parsed for a rename, so these come from the text of all. */
#pragma once

#include "lang/python/uses/resolver.h"

enum {
    NL_PY_STEM_OF_CLASS = 1 << 0,
    NL_PY_STEM_OF_CUT_CLASS = 1 << 1, /* of its name without the first or the last word */
    NL_PY_STEM_OF_FUNCTION = 1 << 2,
    NL_PY_STEM_OF_STRING = 1 << 3,   /* one that is a single word */
    NL_PY_STEM_OF_CAPITALS = 1 << 4, /* likewise, and it has a capital letter */
};

/* Free it. */
char *nl_py_stem(const char *name);
/* The stem of the name, and then those without its first and without its last word. Free it. */
GStrv nl_py_cut_stems(const char *name);
/* Whether the project has something of one of these sorts with the stem. */
bool nl_py_has_stem(NlPyResolver *resolver, const char *stem, unsigned sorts);
