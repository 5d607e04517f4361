/* Gets a result for each unit: a known one where it still holds, else a new one from a worker. */
#pragma once

#include "lang/c/units/results.h"

/* Returns the borrowed NlCResult of each command, in their order, and then those of the prefixes
 * that stand in for some of their headers. */
GPtrArray *nl_c_parse_units(const NlCProject *project, const NlQuery *query,
                            const GPtrArray *commands, NlCResults *results);
