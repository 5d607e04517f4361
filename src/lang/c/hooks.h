/* Names that the language, its library or the platform chooses. */
#pragma once

#include "index/index.h"
#include "index/wanted.h"

/* Flags the hooks among the linked facts as NL_SYMBOL_IMPOSED, and for a rename rules out the new
 * names that would be hooks. `wanted` may be NULL. */
void nl_c_flag_hooks(NlIndex *index, const NlWanted *wanted);
