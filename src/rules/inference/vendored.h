/* Finds the copies of other projects in a tree. */
#pragma once

#include "index/index.h"
#include "index/sources.h"

/* By file id, whether it lies in a folder such as third_party/ or zlib-1.3/, or is a stub, which
 * only describes code. Folders that hold the whole project don't count. Free it. */
bool *nl_vendored_files(const NlIndex *index);
/* Whether the file's `text` opens with a credit to its source, or with the copyright of someone
 * whom a sample of the other files does not name. */
bool nl_file_is_copied(const NlIndex *index, const NlSources *sources, NlId file, const char *text);
