/* Python code that reads one of the project's C headers as text, and takes names out of it. */
#pragma once

#include "bindings/join.h"

/* Whether there is anything to look at. The index need not be sealed. */
bool nl_headers_may_be_read(const NlIndex *index);
/* For a rename: pins the names at both ends, as what the code makes of the text can't be followed.
 */
void nl_pin_read_headers(NlJoin *join);
