/* The folder that holds the cache and the undo journal, at the top of the work tree. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define NL_STATE_FOLDER ".namelint"

/* Fails, with the reason, if what stands there may have come with the checkout. */
bool nl_state_verify(bool is_tracked, GError **error);

/* Makes the folder if need be, and has git ignore it. Verify it first. */
bool nl_state_create(GError **error);
