/* When a majority is clear enough, and large enough, to be a convention. */
#pragma once

#include "rules/inference/poll.h"

/* Fills in a tally's rulings, given those of its outer tally and its pool. */
void nl_majority_rule(NlPoll *poll, NlId id);

/* Whether a file, given by its first tally, was written to other conventions, though it has too
 * few names in each single group to show a dialect. */
bool nl_majority_is_foreign(const NlPoll *poll, NlId first_tally);

/* The votes that a majority is measured against. */
uint32_t nl_majority_total(const NlTally *tally, NlAspect aspect);
/* How many names of the whole project have voted. */
uint32_t nl_majority_name_count(const NlPoll *poll, NlLanguage language);
