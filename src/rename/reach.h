/* How far a symbol can be named. */
#pragma once

#include "rename/batch.h"

/* The function that the symbol is local to, or NULL. */
const NlScope *nl_reach_function(const NlIndex *index, NlId symbol);

/* Whether code at `place` could name a symbol of the group. True where that is not known. */
bool nl_reach_covers(const NlBatch *batch, NlId group, NlPlace place);
