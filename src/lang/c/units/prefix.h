/* Picks the headers that units with equal flags have in common, to be parsed once for all of them.
 *
 * They form a unit of their own, the prefix, which yields their facts. Its members are parsed on
 * top of a precompiled copy without function bodies, which spares them most template instantiations
 * too. The choice depends on the project alone, never on what is cached. It serves only `check`: a
 * rename must see each unit exactly as the compiler does. */
#pragma once

#include "lang/c/units/commands.h"

/* What libclang is told to call a prefix. No such file exists. */
#define NL_C_PREFIX_PATH "/namelint-prefix.h"

typedef struct {
    NlCFile file; /* has only a path, which names it in the cache, and includes */
    NlCCommand command;
    GBytes *text;
    GPtrArray *members; /* NlCCommand */
} NlCPrefix;

/* Returns an array that owns its NlCPrefix. No command is a member of two. */
GPtrArray *nl_c_plan_prefixes(NlCIncludes *includes, const GPtrArray *commands);
