/* Holds one name against the case convention for its symbol. */
#pragma once

#include "rules/inference/stem.h"
#include "rules/inference/survey.h"

typedef enum {
    NL_FIT_KEEPS,
    NL_FIT_EXCUSED, /* it departs for a known reason, which a configured style would not accept */
    NL_FIT_STRAYS,
} NlFit;

/* For a judged symbol's own name. */
NlFit nl_fit_of(const NlSurvey *survey, NlId symbol);

/* Cuts the stem of a name for the symbol, and returns the case that the stem should have. */
NlCase nl_fit_cut_stem(const NlSurvey *survey, NlId symbol, const char *name, NlStem *stem);
