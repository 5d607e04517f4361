/* Tells a word that is doubled on purpose from one that is doubled by mistake. */
#pragma once

#include "rules/inference/survey.h"

/* `words` are those of a name for the judged symbol, and the one at `position` is the repeat. */
bool nl_repeat_is_meant(const NlSurvey *survey, NlId symbol, const NlWords *words,
                        unsigned position);
