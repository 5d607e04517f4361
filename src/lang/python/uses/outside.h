/* What the outside code that a project imports does with a name. */
#pragma once

#include "lang/python/uses/resolver.h"

enum {
    NL_PY_OUTSIDE_DEFINES = 1 << 0,    /* its objects have such an attribute */
    NL_PY_OUTSIDE_READS = 1 << 1,      /* it takes such an attribute from some object */
    NL_PY_OUTSIDE_READS_SELF = 1 << 2, /* from `self`, or by a string */
    NL_PY_OUTSIDE_TAKES = 1 << 3,      /* it has such a parameter */
    NL_PY_OUTSIDE_PASSES = 1 << 4,     /* it gives some call such a keyword */
    NL_PY_OUTSIDE_COMPILED = 1 << 5,   /* its compiled code has the name, for whatever purpose */
};

/* The name of an imported package that does any of `uses` with the name, or NULL. */
const char *nl_py_outside_user(NlPyResolver *resolver, const char *name, unsigned uses);
/* The same question, of the package that one outside module is part of. */
bool nl_py_package_uses(NlPyResolver *resolver, const NlPyModule *module, const char *name,
                        unsigned uses);
/* Whether that package has compiled code, or a C module behind it, that has the name. */
bool nl_py_is_compiled_in(NlPyResolver *resolver, const NlPyModule *module, const char *name);
/* Adds to `packages` the names under which all such packages are imported. Returns whether there
 * are any. */
bool nl_py_want_compiled_with(NlPyResolver *resolver, const char *name, NlWanted *packages);
/* Whether a C module of the standard library has such a method, which may take the keyword. */
bool nl_py_may_take_natively(NlPyResolver *resolver, const char *method, const char *keyword);
void nl_py_outside_free(NlPyOutside *outside);
