/* Adds the outlines (index/outline.h) from which names are followed into Python. */
#pragma once

#include "lang/c/worker/unit.h"

/* Call it after the walk. `missing` holds the headers that were not found. A unit that does not use
 * Python's API gets outlines only in a rename, and only if it spells a wanted name in quotes. */
void nl_c_add_outlines(NlCUnit *unit, const GPtrArray *missing);
