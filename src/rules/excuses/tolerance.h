/* Whether a large project puts up with a departure from its convention. */
#pragma once

#include "rules/inference/survey.h"

/* Whether so many names around a judged symbol make the same `choice` that it is no slip: they
 * cluster in its class or file, or are strewn all over its folder. */
bool nl_choice_is_tolerated(const NlSurvey *survey, NlId symbol, NlAspect aspect, unsigned choice);
/* The weaker sign: that `style` departs from the convention, and the symbol's group has it more
 * than once in its file, and often. */
bool nl_case_recurs_in_file(const NlSurvey *survey, NlId symbol, NlCase style);
