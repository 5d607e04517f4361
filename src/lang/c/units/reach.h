/* For a rename: which units must be parsed, and which files each unit brings together. */
#pragma once

#include "lang/c/units/results.h"

/* Those of the commands that may read a file which spells a wanted name. Free the array only. All
 * that they lead to is marked as involved. */
GPtrArray *nl_c_commands_in_reach(NlCIncludes *includes, const GPtrArray *commands,
                                  const NlQuery *query);
/* The commands that are not `selected` and whose units use Python's API. Free the array only. */
GPtrArray *nl_c_other_extensions(NlCIncludes *includes, const GPtrArray *commands,
                                 GPtrArray *selected);

/* Adds which files each unit reads: in fact, for the `selected` commands whose `results` are given,
 * and in any branch, for all `commands`. Returns the NlCReading of each file, by NlId.
 *
 * A header that no file names may be included from anywhere, by a macro or a flag. If it does not
 * parse alone, or the project does include by macro, it is left in no unit, and so meets every
 * file. */
GHashTable *nl_c_add_inclusions(NlIndex *index, NlCIncludes *includes, const GPtrArray *commands,
                                const GPtrArray *selected, const GPtrArray *results);

/* The NlId of each file whose text may matter to the wanted names, headers first. */
GArray *nl_c_files_to_study(const NlIndex *index, const NlCIncludes *includes,
                            const NlWanted *wanted, GHashTable *readings);
