/* What can be said only once the facts of all units are merged. */
#pragma once

#include "index/index.h"
#include "index/wanted.h"

/* Settles each symbol's body, and which symbols follow others or have names imposed on them. For a
 * rename it also links those that must keep one spelling. Leaves the index sealed. */
void nl_c_link(NlIndex *index, const NlWanted *wanted);

/* Adds the class and all that it derives from to `classes`, an array of NlId, each once. */
void nl_c_list_ancestors(const NlIndex *index, NlId class_symbol, GArray *classes);
