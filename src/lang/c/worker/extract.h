/* The passes that turn a parsed unit into facts. */
#pragma once

#include "lang/c/worker/unit.h"

/* Adds the declarations of the project's files, and at the depth of a rename the uses of wanted
 * names and the outside declarations of them. */
void nl_c_walk(NlCUnit *unit);

/* For the walk: the uses that a reference or an expression makes. `initialised` is the local whose
 * initialiser holds it, if any. */
void nl_c_add_references(NlCUnit *unit, CXCursor cursor, NlId initialised);
/* For the walk: the links from a method to what it overrides, and from a class to one base. */
void nl_c_add_overrides(NlCUnit *unit, CXCursor method, NlId symbol);
void nl_c_add_base(NlCUnit *unit, CXCursor specifier, NlId derived);
/* For the walk: marks a class if an error stands among its bases, as the parser drops that one. */
void nl_c_mark_lost_base(NlCUnit *unit, CXCursor definition, NlId symbol);
/* For the walk: a macro's definition or expansion. */
void nl_c_add_preprocessing(NlCUnit *unit, CXCursor cursor);

void nl_c_add_skipped_branches(NlCUnit *unit);

/* Adds warnings and errors, and to `missing` the name of each header that was not found. Returns
 * whether the unit is free of errors. Call it before the walk. `is_explained` says that the user is
 * told of their likely cause elsewhere. */
bool nl_c_add_diagnostics(NlCUnit *unit, bool is_explained, GPtrArray *missing);
