/* Counts how each group of names is written in each class, file and folder, and says which
 * majority rules there.
 *
 * Get tallies and cast votes, then close the poll; from then on it is only read. */
#pragma once

#include "rules/inference/groups.h"

/* What a name votes on. A choice is an NlCase, or an affix's number, where 0 is none. */
typedef enum {
    NL_ASPECT_CASE,
    NL_ASPECT_PREFIX,
    NL_ASPECT_SUFFIX,
    NL_ASPECT_COUNT,
} NlAspect;

#define NL_MAX_CHOICES 10
/* The vote of a name that fits no case style. It counts towards no majority. */
#define NL_CHOICE_MIXED NL_CASE_UNSET

typedef enum {
    NL_REGION_PROJECT,
    NL_REGION_FOLDER,
    NL_REGION_FILE,
    NL_REGION_CLASS,
} NlRegionKind;

typedef struct {
    NlId source; /* the tally whose majority it is; NL_NONE for PEP 8 */
    uint8_t choice;
    bool exists;
} NlRuling;

/* The votes of one group in one region, with those of the regions inside it. */
typedef struct {
    uint32_t votes[NL_ASPECT_COUNT][NL_MAX_CHOICES];
    NlRuling rulings[NL_ASPECT_COUNT];
    NlId region;
    NlId outer; /* the same group in the region around this one */
    NlId pool;  /* the group's pool in this region */
    NlId next;  /* another group in this region */
    uint8_t region_kind;
    uint8_t language;
    uint8_t group;
    bool borrows; /* the project has too few of these names, so the pool's case rules */
} NlTally;

typedef struct {
    const NlIndex *index;
    GArray *tallies; /* NlTally, from 1; each comes after its outer tally and its pool */
    GArray *regions;
    NlId *file_regions;
    NlId *class_regions;
    GHashTable *folder_regions;
} NlPoll;

NlPoll *nl_poll_new(const NlIndex *index);
void nl_poll_free(NlPoll *poll);

/* The tally of a group in the class or file that declares the symbol. */
NlId nl_poll_add_tally(NlPoll *poll, const NlSymbol *symbol, NlGroup group);
void nl_poll_close(NlPoll *poll);

static inline NlTally *nl_poll_tally(const NlPoll *poll, NlId tally)
{
    return &g_array_index(poll->tallies, NlTally, tally);
}

/* "src/gui/", "src/main.c" or "Reducer"; NULL for the project. */
const char *nl_poll_region_name(const NlPoll *poll, NlId region);
