/* Writes a plan's changes all together or not at all, and takes them back.
 *
 * Begin before reading anything that a plan depends on: that waits for other namelint processes in
 * this work tree, and restores the files of a run that was killed while writing. Then commit or
 * undo, and end. After a failure every file is as it was. */
#pragma once

#include "rename/rename.h"

typedef struct NlTransaction NlTransaction;

#define NL_TRANSACTION_ERROR g_quark_from_static_string("nl-transaction-error")
typedef enum {
    NL_TRANSACTION_REFUSED, /* a file has changed, or there is nothing to undo: exit 1 */
    NL_TRANSACTION_FAILED,  /* exit 2 */
} NlTransactionError;

/* `state_folder` is the project's .namelint, which exists and can be trusted. */
NlTransaction *nl_transaction_begin(const char *state_folder, GError **error);
/* How many files of an interrupted run were restored on beginning. */
unsigned nl_transaction_recovered_count(const NlTransaction *transaction);
/* A plan without changes leaves the last one to be undone. */
bool nl_transaction_commit(NlTransaction *transaction, const NlPlan *plan, GError **error);
bool nl_transaction_undo(NlTransaction *transaction, unsigned *file_count, GError **error);
void nl_transaction_end(NlTransaction *transaction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlTransaction, nl_transaction_end)

/* For commands that only read: whether a killed run has left files half changed. */
bool nl_transaction_was_interrupted(const char *state_folder);
