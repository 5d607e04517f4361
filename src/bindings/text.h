/* Small questions about names and strings. */
#pragma once

#include "words/list.h"

/* What follows the last dot. */
const char *nl_last_part(const char *dotted);
/* The glob for the names that "on_%s", "on_{}" or "on_" may be built into. NULL for a string that
 * looks like no part of a name. Free it. */
char *nl_glob_of_template(const char *text);
