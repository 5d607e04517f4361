/* Lays out edited C lines with the project's own .clang-format. */
#pragma once

#include "rename/edits.h"

/* Changes the `after` of each edited C or C++ file. Fails if clang-format is missing or fails. */
bool nl_format_edits(NlEdits *edits, NlBatch *batch, GError **error);
