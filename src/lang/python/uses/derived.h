/* Where a name that the program has read as text goes, and what is made of it on the way.
 *
 * A collection of such names counts as one of them. Like flow.h, the answer is evidence. */
#pragma once

#include "lang/python/uses/values.h"

/* What may have been done to the text. */
enum {
    NL_PY_TEXT_RECASED = 1 << 0,
    NL_PY_TEXT_CUT = 1 << 1,
};

typedef struct {
    const NlPyNode *source;
    const NlPyNode *node;
    unsigned changes;
} NlPyDerived;

/* The expressions that hold the text of `source`, or one made from it. Free the array. */
GPtrArray *nl_py_find_derived(NlPyResolver *resolver, const NlPyNode *source);
/* Those of every `__name__` and `__qualname__` that the project reads. Borrowed. */
const GPtrArray *nl_py_name_texts(NlPyResolver *resolver);
/* Whether the call may give back its text in another case. */
bool nl_py_recases(NlPyResolver *resolver, const NlPyNode *call);
