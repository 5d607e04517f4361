/* Finds the copies of other projects in a tree. */
#pragma once

#include "index/index.h"
#include "index/sources.h"

/* By file id, whether it lies in a folder such as third_party/ or zlib-1.3/, is a well-known
 * library or the data of tests, or is a stub, which only describes code. Folders that hold the
 * whole project don't count. Free it. */
bool *nl_vendored_files(const NlIndex *index, const NlSources *sources);
