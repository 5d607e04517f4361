/* Tells the user what could not be examined, or not well. */
#pragma once

#include "cli/session.h"
#include "index/index.h"

/* Prints each text once, and only for the files that the user asked about. Sets `has_failed`. */
void nl_print_problems(NlSession *session, const NlIndex *index);

/* Fails if a folder can't be read and is not excluded: in the named paths, or anywhere. */
bool nl_verify_folders(const NlSession *session, bool only_named, GError **error);
