/* How a project writes acronyms inside camelCase and PascalCase names: `loadUrl` or `loadURL`. */
#pragma once

#include "rules/inference/survey.h"

typedef struct NlAcronymHabits NlAcronymHabits;

NlAcronymHabits *nl_acronym_habits_new(const NlSurvey *survey);
void nl_acronym_habits_free(NlAcronymHabits *habits);

typedef struct {
    NlShape shape;   /* NL_SHAPE_CAPITAL or NL_SHAPE_UPPER; NL_SHAPE_CASELESS if nothing is known */
    bool is_clear;   /* so many names agree that the other shape is a slip */
    bool is_general; /* the evidence is all known acronyms, and not this one */
    uint32_t agreeing;
    uint32_t total;
} NlAcronymHabit;

/* Whether a name that fits these styles can show a habit. */
bool nl_acronym_habits_cover(unsigned fits);
/* Whether a judged symbol has such a name by right: one in the wrong case is no witness. */
bool nl_acronym_habits_cover_symbol(const NlSurvey *survey, NlId symbol);
NlAcronymHabit nl_acronym_habit(const NlAcronymHabits *habits, NlLanguage language, NlWord word);
