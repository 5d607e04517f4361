/* Headers that the build copies into a folder which git ignores, such as build/include.
 *
 * Some builds copy them only when they are configured, so a rename edits the copy too. */
#pragma once

#include "lang/frontend.h"

/* Finds the copies among the files from `first_unlisted` on, and ties their names to the
 * originals'. A current copy becomes editable. Leaves the index sealed. */
void nl_c_tie_copies(NlIndex *index, const NlWorkspace *workspace, const NlSources *sources,
                     NlId first_unlisted);
