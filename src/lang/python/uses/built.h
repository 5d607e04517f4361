/* Which names the project may put together at run time, to look them up. */
#pragma once

#include "lang/python/uses/resolver.h"

/* Takes note of the node, if it is the text of a lookup and no literal. */
void nl_py_note_built_name(NlPyResolver *resolver, const NlPyNode *node);
/* Whether one of the lookups that were noted may find the name. */
bool nl_py_may_be_built(NlPyResolver *resolver, const char *name);
/* Whether `action + "_" + language` may give the name: its first half is a string of the project's
 * or the name of one of its functions, and its second is a string, unless `has_free_tail`. */
bool nl_py_may_be_joined(NlPyResolver *resolver, const char *name, bool has_free_tail);
