/* What a node is by where it stands: a target, a type, or prose. */
#pragma once

#include "lang/python/tree.h"

/* For a node that is about to become the last child of `parent`. Types matter only to a rename. */
uint16_t nl_py_context_flags(const NlPyNode *parent, const NlPyNode *node, bool is_for_rename);
