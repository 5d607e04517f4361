/* The reasons for which a name may depart from the case of its group. */
#pragma once

#include "rules/inference/survey.h"
#include "rules/queries/names.h"

typedef struct {
    const NlSurvey *survey;
    const NlIndex *index;
    NlId id;
    const NlSymbol *symbol;
    const NlTally *tally;
    const NlTally *project; /* the same group in the whole project */
    const NlWords *words;   /* of the stem */
    unsigned fits;
    NlCase expected;
} NlDeparture;

static inline bool nl_departure_fits(const NlDeparture *departure, NlCase style)
{
    return departure->fits & 1U << style;
}

/* Whether `count` names of a group that depart in one way do so on purpose. */
bool nl_is_habit(const NlTally *project, uint32_t count);
/* How many of a tally's names have the case that this name has. */
uint32_t nl_departure_votes(const NlDeparture *departure, const NlTally *tally);
/* Whether it is a habit to have the case that this name has. */
bool nl_departure_is_common(const NlDeparture *departure);
/* Whether something of the `kinds`, each 1 << NlKind, is called `name`. For a variable, what is
 * itself a finding does not count. */
bool nl_departure_has_model(const NlDeparture *departure, const char *name, unsigned kinds);
/* Whether a stretch between underscores, such as the last of `test_addOne`, is a declared name. */
bool nl_departure_quotes_name(const NlDeparture *departure);

/* The name plays another part than its kind says, so not even a configured style applies. */
bool nl_departure_is_legitimate_in_python(const NlDeparture *departure);
/* The name follows a custom that programmers put before their project's style. */
bool nl_departure_is_excused(const NlDeparture *departure);

/* The parts of that, each in a file of its own. */
bool nl_departure_is_explained_by_spelling(const NlDeparture *departure);
bool nl_departure_poses(const NlDeparture *departure);
bool nl_departure_has_company(const NlDeparture *departure);
bool nl_departure_is_customary_in_c(const NlDeparture *departure);
bool nl_departure_is_customary_in_python(const NlDeparture *departure);
