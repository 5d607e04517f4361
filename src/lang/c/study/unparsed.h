/* Symbols for what only skipped code declares.
 *
 * They tie that code's tokens to each other, so that either all of them follow a rename or none
 * does, and they take part in the checks for conflicts. */
#pragma once

#include "lang/c/study/study.h"

/* The scope that a lookup from this token starts in. */
NlId nl_c_scope_at(const NlCStudy *study, const NlCText *text, const NlCToken *site);

/* The symbol for a local whose declarator the parser did not show. */
NlId nl_c_unparsed_local(const NlCStudy *study, const NlCText *text, const NlCToken *name);
