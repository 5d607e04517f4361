/* Values that go where they are not followed, so that an unknown receiver may be one of them. */
#pragma once

#include "lang/python/uses/resolver.h"

/* Whether that holds for the value of a name or attribute. */
bool nl_py_is_passed_around(const NlPyNode *node);
/* Adds to `loose_modules` if the node is such a value, and a module of the project's; or if it is
 * a patch that puts a mock in the place of one. */
void nl_py_note_loose_module(NlPyResolver *resolver, const NlPyNode *node);
/* An outside module that is such a value and has a global of that name; else NULL. */
const NlPyModule *nl_py_loose_library_with(NlPyResolver *resolver, const NlPyName *name);
