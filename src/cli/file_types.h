/* Which language a file is written in. */
#pragma once

#include "index/model.h"
#include "index/sources.h"

/* By its extension, or by its shebang if it has no extension or can be run. */
NlFileType nl_file_type_of(const char *path, const NlSources *sources);
