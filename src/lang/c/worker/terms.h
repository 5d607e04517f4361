/* Turns cursors into the terms of an outline. */
#pragma once

#include "lang/c/worker/unit.h"

/* Appends the terms for a declaration of the current part. Returns false if it has none. */
bool nl_c_write_terms(NlCUnit *unit, CXCursor declaration, GString *outline);
