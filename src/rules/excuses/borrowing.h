/* Tells the names that a project of some size took over from an interface, a format or a platform.
 */
#pragma once

#include "rules/inference/survey.h"

/* It may read the symbol's file, so ask only about a name that is otherwise to be reported. */
bool nl_name_is_borrowed(const NlSurvey *survey, NlId symbol);
