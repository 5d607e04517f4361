/* Errors whose message is all there is to know: the run ends with it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets `error` and returns false. */
bool nl_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Ends the message about an unknown word: "; did you mean 'x'?" if one of the NULL-terminated
 * `choices` is close to it, and otherwise a list of them. Free it. */
char *nl_error_hint(const char *word, const char *const *choices);
