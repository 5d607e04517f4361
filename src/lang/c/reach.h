/* For a rename: which units must be parsed, and which files each unit brings together. */
#pragma once

#include "lang/c/results.h"

/* Those of the commands that may read a file which spells a wanted name. Free the array only. */
GPtrArray *nl_c_commands_in_reach(NlCIncludes *includes, const GPtrArray *commands,
                                  const NlQuery *query);
/* The commands that are not `selected` and whose units use Python's API. Free the array only. */
GPtrArray *nl_c_other_extensions(NlCIncludes *includes, const GPtrArray *commands,
                                 GPtrArray *selected);

/* Adds that the unit reads its inputs, and notes them in the set `parsed` by NlId. */
void nl_c_add_inputs(NlIndex *index, const NlCCommand *command, const NlCResult *result,
                     GHashTable *parsed);
/* Adds that the unit reads whatever it includes in any branch. */
void nl_c_add_possible_inputs(NlIndex *index, NlCIncludes *includes, const NlCCommand *command);

/* The NlId of each file whose text may matter to the wanted names. */
GArray *nl_c_files_to_study(const NlIndex *index, const NlCIncludes *includes, GHashTable *parsed);
