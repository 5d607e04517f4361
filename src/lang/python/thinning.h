/* Finds the locals that `check` has no use for, which are a third of all symbols. */
#pragma once

#include "index/index.h"

/* By symbol of one file's facts: whether it is `self`, or a local of one small word, that nothing
 * refers to. Such a word shows no convention, and breaks no default rule unless a style is
 * configured. Free it. */
bool *nl_py_find_plain_locals(const NlIndex *facts);
