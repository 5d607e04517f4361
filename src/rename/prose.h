/* Decides which mentions in comments and docstrings follow a rename. */
#pragma once

#include "rename/batch.h"

/* The active rename that the mention can only mean, or NULL. */
NlRename *nl_prose_rename(NlBatch *batch, const NlProseMention *mention);
