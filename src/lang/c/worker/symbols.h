/* From declarations to the symbols and scopes of a unit's current part. */
#pragma once

#include "lang/c/worker/unit.h"

bool nl_c_is_function(enum CXCursorKind kind);
/* Structs, unions and classes, with their templates. */
bool nl_c_is_record(enum CXCursorKind kind);

/* The symbol that a declaration declares, or NL_NONE. An instantiation or a specialisation has its
 * template's. For a wanted name this adds the use at the declaration too. */
NlId nl_c_symbol(NlCUnit *unit, CXCursor declaration);

/* The scope that holds the members of a namespace, class or enum. */
NlId nl_c_inner_scope(NlCUnit *unit, CXCursor container);
/* The scope of which a declaration is a member, wherever it is written. */
NlId nl_c_home_scope(NlCUnit *unit, CXCursor declaration);
/* A scope over the cursor's extent. `scope` gives its kind, flags, parent and owner. */
NlId nl_c_new_scope(NlCUnit *unit, CXCursor cursor, NlScope scope);

/* Records that the token at `location` means `symbol`; pins the symbol if macros paste the token.
 */
void nl_c_add_use(NlCUnit *unit, CXSourceLocation location, NlId symbol, uint32_t flags);
