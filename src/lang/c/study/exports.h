/* Version scripts, .def files and other lists of what a library exports. */
#pragma once

#include "lang/c/study/study.h"

/* Adds uses for the names in the list, and pins where a rename would change what a pattern fits. */
void nl_c_follow_export_list(const NlCStudy *study, NlId file, const NlSource *source);
