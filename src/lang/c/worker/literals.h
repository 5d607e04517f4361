/* String literals for outlines, with the places where their bytes are written. */
#pragma once

#include "lang/c/worker/unit.h"

/* Appends an NL_TERM_STRING and its pieces: its start, as far as that is written without escapes,
 * and its last word. Those two hold the name in `"name(a, b)\n" ...` and in `MODULE ".Name"`. */
void nl_c_outline_literal(NlCUnit *unit, CXCursor cursor, GString *outline);
