/* What parsing each unit gave, for this run and, at the depth of `check`, in the cache.
 *
 * Equal parts are held once, however many units yield them. */
#pragma once

#include "lang/c/messages.h"
#include "lang/c/units/commands.h"

typedef struct {
    uint64_t hash;
    const char *path;
    GBytes *facts;
} NlCPart;

/* All strings and parts are borrowed from the NlCResults. The cache holds no inputs. */
typedef struct {
    NlCStatus status;
    uint64_t digest;    /* of its flags and its inputs, once it is kept */
    GPtrArray *inputs;  /* the paths of the files that were read */
    GPtrArray *missing; /* the names of the headers that were not found */
    GPtrArray *parts;   /* NlCPart */
} NlCResult;

void nl_c_result_free(NlCResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlCResult, nl_c_result_free)

typedef struct NlCResults NlCResults;

NlCResults *nl_c_results_new(NlCache *cache);
void nl_c_results_free(NlCResults *results);

/* Opens a worker's reply. Thread-safe. */
NlCResult *nl_c_results_open(NlCResults *results, GVariant *reply);

/* Starts a load. The arguments must last until it ends. */
void nl_c_results_begin(NlCResults *results, const NlQuery *query, NlCIncludes *includes);
/* The unit's result, if one is known that holds for this load. It lasts until the unit gets
 * another. `basis` hashes whatever else it was made from. */
const NlCResult *nl_c_results_find(NlCResults *results, const NlCCommand *command, uint64_t basis);
/* The files that the unit read in an earlier load, or NULL. */
const GPtrArray *nl_c_results_earlier_inputs(const NlCResults *results, const NlCCommand *command);
/* Takes over a new result. */
void nl_c_results_keep(NlCResults *results, const NlCCommand *command, uint64_t basis,
                       NlCResult *result);
/* Caches the parts of what was kept, and lets go of what the next load can't use. */
void nl_c_results_end(NlCResults *results);
