/* Errors whose message is all there is to know: the run ends with it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets `error` and returns false. */
bool nl_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
