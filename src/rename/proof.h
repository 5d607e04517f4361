/* The last step: drops renames until the rest pass the proof. */
#pragma once

#include "rename/edits.h"

/* Returns edits that were checked for conflicts and then proved, exactly as they are. */
NlEdits *nl_prove(NlBatch *batch);
