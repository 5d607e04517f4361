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

enum {
    NL_CASE_CHOICES = NL_CASE_ANY,
    NL_PREFIX_CHOICES = 10,
    NL_SUFFIX_CHOICES = 5,
    NL_ALL_CHOICES = NL_CASE_CHOICES + NL_PREFIX_CHOICES + NL_SUFFIX_CHOICES,
};

/* Where an aspect's choices start among all choices. They end where the next aspect's start. */
static inline unsigned nl_first_choice(NlAspect aspect)
{
    static const uint8_t starts[] = {0, NL_CASE_CHOICES, NL_CASE_CHOICES + NL_PREFIX_CHOICES,
                                     NL_ALL_CHOICES};

    return starts[aspect];
}

/* What else is counted, to tell a habit from a slip. */
typedef enum {
    NL_COUNTED_NAMES,
    NL_COUNTED_DEFINED,
    NL_COUNTED_SNAKE_GETTERS,   /* C++ methods that do nothing but return a member */
    NL_COUNTED_SNAKE_ACCESSORS, /* the votes for snake_case that come from accessors */
    NL_COUNTED_PASCAL_VERBS,    /* Python functions such as `LoadRows` */
    NL_COUNTED_COUNT,
} NlCounted;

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
    uint32_t votes[NL_ALL_CHOICES];
    uint32_t weights[NL_ALL_CHOICES]; /* the votes, with those of a huge file scaled down */
    uint32_t counts[NL_COUNTED_COUNT];
    uint32_t largest_files[NL_CASE_CHOICES]; /* in a folder, the most votes from one file */
    uint32_t lawful[NL_CASE_CHOICES]; /* in C, the votes from files where that case is the rule */
    NlRuling rulings[NL_ASPECT_COUNT];
    NlId region;
    NlId outer; /* the same group in the region around this one */
    NlId pool;  /* the group's pool in this region */
    NlId next;  /* another group in this region */
    uint8_t region_kind;
    uint8_t language;
    uint8_t group;
    bool is_settled; /* for the project: it has so many names that it can have habits */
    bool borrows;    /* the project has too few of these names, so the pool's case rules */
} NlTally;

typedef struct {
    const NlIndex *index;
    GArray *tallies; /* NlTally, from 1; each comes after its outer tally and its pool */
    GArray *regions;
    NlId *file_regions;
    NlId *class_regions;
    GHashTable *folder_regions;
    NlId top_folder; /* the region of the files that are in no folder */
    NlId project_tallies[NL_LANGUAGE_COUNT][NL_GROUP_COUNT];
    NlId recent_tallies[NL_LANGUAGE_COUNT][NL_GROUP_COUNT];
    bool has_plain_accessors; /* as in Google's style: snake_case among PascalCase methods */
    bool *foreign_files;      /* by file: it is large, and most of its names depart from their
                                 conventions */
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

static inline uint32_t nl_tally_votes(const NlTally *tally, NlAspect aspect, unsigned choice)
{
    return tally->votes[nl_first_choice(aspect) + choice];
}

/* The tally of a group in the whole project; tally 0 is all zeroes, for a group with no names. */
static inline const NlTally *nl_poll_project_tally(const NlPoll *poll, NlLanguage language,
                                                   NlGroup group)
{
    return nl_poll_tally(poll, poll->project_tallies[language][group]);
}

/* Its `next` leads to the region's other tallies. */
NlId nl_poll_first_tally(const NlPoll *poll, NlId region);
/* "src/gui/", "src/main.c" or "Reducer"; NULL for the project. */
const char *nl_poll_region_name(const NlPoll *poll, NlId region);
