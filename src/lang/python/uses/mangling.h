/* Inside a class, `__name` is short for `_Class__name`. */
#pragma once

#include "lang/python/uses/resolver.h"

/* Whether the spelling has the form `_Class__name`. */
bool nl_py_is_spelled_mangled(const char *spelling);
/* Adds the uses of both its parts. */
void nl_py_use_mangled(NlPyResolver *resolver, const char *spelling, const NlPyNode *site,
                       uint32_t offset);
/* Pins what meets only through its mangled form: a global, or classes that have one name. */
void nl_py_pin_mangled(NlPyResolver *resolver);
