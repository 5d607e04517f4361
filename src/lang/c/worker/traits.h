/* What a declaration is, in the terms that rules ask about. */
#pragma once

#include "lang/c/worker/unit.h"

bool nl_c_is_template_parameter(enum CXCursorKind kind);

/* Sets the kind, space, type, value and detail of a symbol whose name, scope and reach are set, and
 * adds to its flags. Returns false for a declaration of nothing that could be renamed. */
bool nl_c_describe(NlCUnit *unit, CXCursor declaration, NlSymbol *symbol);
