/* When a majority is clear enough, and large enough, to be a convention. */
#pragma once

#include "rules/inference/poll.h"

/* Fills in a tally's rulings, given those of its outer tally and its pool. */
void nl_majority_rule(NlPoll *poll, NlId id);

/* The votes that a majority is measured against. */
uint32_t nl_majority_total(const NlTally *tally, NlAspect aspect);
