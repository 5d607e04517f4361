/* Finds a counter that is passed as a name, as in `value.setDebugName(std::to_string(i))`. */
#pragma once

#include "index/index.h"
#include "lang/c/lexer.h"

/* Adds an NL_MARK_COUNTER_NAME for each. */
void nl_c_mark_counter_names(NlIndex *facts, NlId file, const NlSource *source,
                             const NlCTokens *tokens);
