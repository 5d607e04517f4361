/* What the other names of a file or class say about a doubled word. The arguments are those of
 * nl_repeat_is_meant. */
#pragma once

#include "rules/inference/survey.h"

/* Whether they have the same repeat, or others in its place. */
bool nl_repeat_is_in_series(const NlSurvey *survey, NlId symbol, const NlWords *words,
                            unsigned position);
/* Whether most of them open with the words before the repeat. */
bool nl_repeat_doubles_prefix(const NlSurvey *survey, NlId symbol, const NlWords *words,
                              unsigned position);
