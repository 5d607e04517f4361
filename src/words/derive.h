/* Changes the words of a name and keeps its way of writing them. */
#pragma once

#include "words/words.h"

/* The name that `words` came from, with `removed` words from `position` on replaced by `added`,
 * which take the style of their place. Words can be added without removing any only at the end.
 * NULL if no word would be left. Free it. */
char *nl_name_replace_words(const NlWords *words, unsigned position, unsigned removed,
                            const NlWord *added, unsigned added_count);

/* What `derived` becomes when the name that it was made from changes: `scripted_enum_comp` becomes
 * `scripted_enum_name` when `enum_comp` becomes `enum_name`. NULL if `derived` does not hold the
 * old name's words, or if the words did not change. Free it. */
char *nl_name_derive(const char *derived, const char *old_name, const char *new_name);
