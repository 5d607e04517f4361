/* Cython's files, which use the names of both languages. */
#pragma once

#include "bindings/join.h"
#include "bindings/tokens.h"

/* Adds a shadow for each .pyx and .pxi file: its Python, without C's declarations and types. */
void nl_cython_add_shadows(const NlIndex *index, const NlSources *sources, GArray *shadows);

/* Adds the uses of the C names that extern blocks declare, and marks comments and strings. Any
 * other word that no shadow holds stays unexplained, and so refuses the renames it could be in. */
void nl_cython_join(NlJoin *join);

/* Marks the broken bindings of extern blocks, which is all that `check` reads of Cython. */
void nl_cython_find_typos(NlJoin *join);

/* The first token after the block that the line at `start` opens, or after the line itself. */
const NlLexeme *nl_cython_block_end(const NlLexeme *start);
