/* Signs that a name departs from its case on purpose. None is proof, so they are weighed together.
 */
#pragma once

#include "rules/inference/survey.h"

/* For a name that strays from an inferred convention, and has no excuse. */
bool nl_signs_show_intent(const NlSurvey *survey, NlId symbol);
