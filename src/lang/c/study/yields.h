/* What a macro declares where the parser did not see it expanded.
 *
 *     #define EACH(n) for (int at = 0; at < n; at++)
 *     #ifdef _WIN32
 *     EACH(4) total += at;       // the macro's `at`, which no argument may become
 *     #endif */
#pragma once

#include "lang/c/study/lookup.h"

/* Takes note if the mention, a word of an expansion, seems to declare a local or a field. `uses`
 * are those that the parser gave the token that it comes from. */
void nl_c_note_yield(const NlCStudy *study, const NlCMention *mention, const NlUse *uses,
                     size_t count);

/* Gives a symbol to the local that the piece seems to declare, for want of any other meaning, and
 * adds it to `found`. */
void nl_c_declare_yield(const NlCStudy *study, const NlCMention *mention, const NlCPiece *piece,
                        GArray *found);

/* Adds to `found` the symbols whose tokens yield a declaration that the mention may mean. */
void nl_c_look_up_yielded(const NlCStudy *study, const NlCMention *mention, GArray *found);
