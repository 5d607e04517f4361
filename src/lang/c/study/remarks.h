/* Overwrites the comments of files that are only searched for names. Offsets stay as they are. */
#pragma once

#include "index/sources.h"

void nl_c_blank_c_comments(NlSource *source);
/* For make, CMake, the shell and their kin. What may be quoted, or C that they print, stays. */
void nl_c_blank_script_comments(NlSource *source);
