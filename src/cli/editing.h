/* What the commands that change files share: the lock, the plan, and writing it. */
#pragma once

#include "cli/analysis.h"
#include "rename/transaction.h"

/* Waits for other runs and recovers from an interrupted one. Call it before any analysis. With
 * --diff nothing will be written, so it succeeds and leaves `transaction` NULL. */
bool nl_begin_editing(NlSession *session, NlTransaction **transaction, GError **error);

/* For commands that only read. */
void nl_warn_if_interrupted(const NlSession *session);

/* Plans the requests, and writes the change or, without a transaction, prints it as a patch.
 * `options` need only say which names may be renamed. */
NlPlan *nl_edit(NlSession *session, NlAnalysis *analysis, NlTransaction *transaction,
                const GArray *requests, NlPlanOptions options, GError **error);
