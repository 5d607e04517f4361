/* The reasons for which a name may depart from the case of its group. */
#pragma once

#include "rules/inference/survey.h"

/* Whether `count` names of a group that depart in one way do so on purpose. */
bool nl_is_habit(const NlTally *project, uint32_t count);

typedef struct {
    const NlSurvey *survey;
    NlId id;
    const NlSymbol *symbol;
    const NlTally *tally;
    const NlWords *words; /* of the stem */
    unsigned fits;
    NlCase expected;
} NlDeparture;

/* The name plays another part than its kind says, so not even a configured style applies. */
bool nl_departure_is_legitimate(const NlDeparture *departure);
/* The name follows a custom that programmers put before their project's style. */
bool nl_departure_is_excused(const NlDeparture *departure);
