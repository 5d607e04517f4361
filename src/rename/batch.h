/* The renames that are being planned, and the steps that work on them. Private to this folder.
 *
 * Symbols that must keep one spelling form a group, which is named by one of them. A rename belongs
 * to a group. It starts out active, and any step may end it with another outcome. */
#pragma once

#include "rename/rename.h"

typedef struct NlRename {
    const NlRequest *request;
    const struct NlRename *leader; /* the rename that this one is derived from, if it is */
    NlId symbol;
    NlId group;
    NlText old_name;
    NlText new_name;
    NlOutcomeKind outcome;
    bool is_held_back; /* left out of one trial of the proof */
    const char *reason;
    NlPlace cause;
    GArray *candidates; /* NlId, if the request is ambiguous */
} NlRename;

/* An old name in a comment or docstring. */
typedef struct {
    NlPlace place;
    NlText name;
} NlProseMention;

typedef struct {
    NlIndex *index;
    const NlSources *sources;
    const NlWanted *wanted;
    const NlPlanOptions *options;
    GPtrArray *renames;
    GArray *prose_mentions;
    NlSource **texts; /* by file, as far as they were read */
    /* By symbol: */
    NlId *group_of;
    NlId *next_in_group; /* the list starts at the symbol that names the group */
    NlRename **rename_of_group;
    uint32_t *first_use_of_group; /* a position in the index's uses, plus 1 */
    uint32_t *next_use;           /* likewise; by such a number */
} NlBatch;

/* Loads the project and forms the groups. The arguments must outlive the batch. */
NlBatch *nl_batch_new(const NlSources *sources, const NlWanted *wanted,
                      const NlPlanOptions *options);
void nl_batch_free(NlBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlBatch, nl_batch_free)

/* Borrowed; NULL if the file can't be read. */
const NlSource *nl_batch_text(NlBatch *batch, NlId file);
/* Line 0 if the file can't be read. */
NlPosition nl_batch_position(NlBatch *batch, NlPlace place);

static inline bool nl_rename_is_active(const NlRename *rename)
{
    return rename && rename->outcome == NL_OUTCOME_RENAMED && !rename->is_held_back &&
           (!rename->leader || rename->leader->outcome == NL_OUTCOME_RENAMED);
}

/* The active rename of the symbol's group, or NULL. */
static inline NlRename *nl_batch_rename_of(const NlBatch *batch, NlId symbol)
{
    NlRename *rename = batch->rename_of_group[batch->group_of[symbol]];
    return nl_rename_is_active(rename) ? rename : NULL;
}

/* The symbol's name once the active renames are made. */
static inline NlText nl_batch_final_name(const NlBatch *batch, NlId symbol)
{
    const NlRename *rename = nl_batch_rename_of(batch, symbol);
    return rename ? rename->new_name : nl_index_symbol(batch->index, symbol)->name;
}

static inline const NlUse *nl_batch_use(const NlBatch *batch, uint32_t number)
{
    return &g_array_index(batch->index->uses, NlUse, number - 1);
}

#define NL_EACH_IN_GROUP(id, batch, group) \
    for (NlId id = (group); (id); (id) = (batch)->next_in_group[id])

/* Loops over numbers for nl_batch_use, in the order of their places. */
#define NL_EACH_USE(number, batch, group)                                \
    for (uint32_t number = (batch)->first_use_of_group[group]; (number); \
         (number) = (batch)->next_use[number])

/* Ends an active rename. The first reason given is the one that is kept. */
void nl_batch_end(NlBatch *batch, NlRename *rename, NlOutcomeKind outcome, NlPlace cause,
                  const char *reason);
void nl_batch_refuse(NlBatch *batch, NlRename *rename, NlPlace cause, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* The steps, in order. */

/* Adds the rename that a request asks for, unless its group has that one already. */
void nl_batch_select(NlBatch *batch, const NlRequest *request, const NlRename *leader);
/* Ends the renames that are ruled out whatever the others do. */
void nl_batch_check_eligibility(NlBatch *batch);
/* Refuses the renames whose old name stands where no front end explained it, and gathers the
 * mentions in prose. */
void nl_batch_account_for_tokens(NlBatch *batch);
/* Refuses renames until none collides with, captures or is captured by another name. */
void nl_batch_check_conflicts(NlBatch *batch);
