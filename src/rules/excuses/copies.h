/* Tells a file that was copied from another project. */
#pragma once

#include "index/index.h"
#include "index/sources.h"

/* Whether the file's `text` opens with a credit to its source, or with the copyright of someone
 * whom a sample of the other files does not name. */
bool nl_file_is_copied(const NlIndex *index, const NlSources *sources, NlId file, const char *text);
