/* The record of one transaction: enough to finish it in either direction.
 *
 * Its stored form is described in docs/rename-safety.md. Every later release must read it. */
#pragma once

#include "rename/rename.h"

typedef struct {
    const char *path; /* before the moves */
    GBytes *before;
    GBytes *after;
} NlJournalFile;

/* The files are replaced first, and then the moves are made in order. */
typedef struct {
    bool is_undo;
    GArray *files; /* NlJournalFile */
    GArray *moves; /* NlMove */
    GStringChunk *paths;
} NlJournal;

NlJournal *nl_journal_new(const NlPlan *plan);
/* The journal that takes `journal` back, once that is carried out. */
NlJournal *nl_journal_new_undo(const NlJournal *journal);
void nl_journal_free(NlJournal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlJournal, nl_journal_free)

GBytes *nl_journal_encode(const NlJournal *journal);
/* Fails with NL_TRANSACTION_FAILED if the bytes are damaged, or from a later release. */
NlJournal *nl_journal_decode(GBytes *bytes, GError **error);
