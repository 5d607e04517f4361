/* Tells which extension module a piece of C code belongs to: the one whose init function reaches it
 * through calls, tables and other references. */
#pragma once

#include "index/outline.h"

typedef struct NlHomes NlHomes;

NlHomes *nl_homes_new(const NlIndex *index, const GPtrArray *outlines);
void nl_homes_free(NlHomes *homes);

/* The module's name, if the outline is an init function, or else NULL. Borrowed. */
const char *nl_homes_module_of(const NlIndex *index, const NlOutline *outline);
/* The outlines of the init functions. What none reaches belongs to those of its own file, or else
 * to the project's only one. Borrowed. */
const GPtrArray *nl_homes_of(NlHomes *homes, const NlOutline *outline);
