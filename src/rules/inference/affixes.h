/* The prefixes and suffixes that C and C++ projects put on names by custom. */
#pragma once

#include "rules/inference/poll.h"

/* The number of the customary affix that a name of this kind has, or 0. */
unsigned nl_affix_find(const char *name, NlKind kind, NlAspect aspect);
/* "" for 0. */
const char *nl_affix_text(NlAspect aspect, unsigned number);
/* Whether it can be nothing but an affix on such a name: the `f` of `fValue` may be a word. */
bool nl_affix_is_certain(NlAspect aspect, unsigned number, NlGroup group);

/* Whether a name has more to it than an affix, and has that affix: `kMax` has "k", `key` does not.
 */
bool nl_affix_is_on(const char *name, NlAspect aspect, const char *affix);
/* Whether a prefix runs into the next word, which must then start with a capital. */
bool nl_affix_is_attached(const char *prefix);
