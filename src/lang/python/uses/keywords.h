/* Which parameters a keyword argument reaches, also through `**kwargs`. */
#pragma once

#include "lang/python/uses/values.h"

/* Adds the uses of a keyword in a call, a class's header or a class pattern. */
void nl_py_use_keyword(NlPyResolver *resolver, const NlPyNode *keyword, NlPyName *name);
/* Does the same for a string that is a key of `**kwargs`. Returns false for any other string. */
bool nl_py_use_keyword_key(NlPyResolver *resolver, const NlPyNode *string, NlPyName *name);
