/* Tells the rules which names are not their author's choice. */
#pragma once

#include "lang/python/classes.h"

/* Flags the project's symbols as IMPOSED or FOLLOWER, and links overrides to what they override. */
void nl_py_flag_chosen_names(NlPyProject *project);

/* Whether a base that could not be read may define or call this member of the class. */
bool nl_py_may_be_hook(const NlPyProject *project, const NlPyClass *class, NlId member);
