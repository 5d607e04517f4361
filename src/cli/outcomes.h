/* Tells the user what became of each name in a plan. */
#pragma once

#include "cli/session.h"
#include "rename/rename.h"

/* Lists the outcomes by kind and the mentions left, and ends with the totals. It is the result of
 * the command, except beside a patch, where it goes to the log. */
void nl_print_outcomes(const NlSession *session, const NlPlan *plan);

/* Where such text goes. */
const NlPrinter *nl_outcome_printer(const NlSession *session);

unsigned nl_count_outcomes(const NlPlan *plan, NlOutcomeKind kind);
