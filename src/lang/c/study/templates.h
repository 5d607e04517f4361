/* What a word in a template may mean in instantiations that the parser did not show. */
#pragma once

#include "lang/c/study/lookup.h"

/* Whether a word has these uses only in instantiations, and none in the template itself. */
bool nl_c_is_only_instantiated(const NlUse *uses, size_t count);

/* Adds to `found` what else a word that has these parsed uses may reach. */
void nl_c_look_up_dependent(const NlCStudy *study, const NlCMention *mention, const NlUse *uses,
                            size_t count, GArray *found);

/* If the word asks whether some type has such a member, keeps members from taking that name. */
void nl_c_guard_probe(const NlCStudy *study, const NlCMention *mention);
