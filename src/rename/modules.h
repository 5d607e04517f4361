/* A module is renamed by moving its file, or its package's folder. */
#pragma once

#include "rename/batch.h"

/* Refuses the rename if the module's file or folder can't be moved. */
void nl_module_check(NlBatch *batch, NlRename *rename, NlId module);

/* The moves of the active renames, inner ones first. Their paths are the index's texts. */
GArray *nl_module_moves(NlBatch *batch);
