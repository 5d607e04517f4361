/* What one name says about its project's conventions. */
#pragma once

#include "rules/inference/survey.h"

void nl_ballot_cast(NlTally *tally, const NlIndex *index, const NlSymbol *symbol,
                    NlSpelling spelling);

/* The one style that a name fits, NL_CHOICE_MIXED if it fits none, or NL_CASE_ANY if several. */
NlCase nl_ballot_case(unsigned fits);
/* Such a name is snake_case with its affixes or without, which saves splitting it again. */
bool nl_ballot_is_long_snake_case(NlSpelling spelling, NlLanguage language);
