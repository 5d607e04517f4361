/* The records of outside code: NumPy's, data frames, and the like. */
#pragma once

#include "lang/python/uses/resolver.h"

/* Whether the expression can only be such a record, or a table of them, which has the field. */
bool nl_py_is_record_with(NlPyResolver *resolver, const NlPyNode *expression,
                          const NlPyName *field);
