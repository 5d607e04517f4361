/* What a rule is given, and how it reports. Only the files under rules/ include this. */
#pragma once

#include "rules/inference/acronyms.h"
#include "rules/inference/survey.h"
#include "rules/rules.h"

/* What the rules of one run write to, from any thread. */
typedef struct {
    GMutex mutex; /* guards the findings */
    NlFindings *findings;
    NlAcronymHabits *acronym_habits;
} NlCheckOutput;

/* One rule's view of a run. Rules run side by side, and read only the first three members. */
struct NlCheck {
    const NlIndex *index;
    const NlRuleSettings *settings;
    const NlSurvey *survey;

    const NlRule *rule;
    NlCheckOutput *output;
};

/* Whether the project chose the symbol's name, and wants it checked. */
static inline bool nl_check_judges(const NlCheck *check, NlId symbol)
{
    return check->survey->tallies[symbol] != NL_NONE;
}

/* Reports a symbol. The message opens with its kind and name, and `format` goes on from there.
 * `proposal` is a better name, or NULL if there is none or if the rule's `amend` gives it. */
void nl_check_report(NlCheck *check, NlId symbol, const char *proposal, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
/* Reports what is no symbol. The finding is copied, and its rule is filled in. */
void nl_check_report_place(NlCheck *check, NlFinding finding);
/* Whether a comment exempts the place from a rule. */
bool nl_check_is_suppressed(const NlCheck *check, const NlRule *rule, NlPlace place);

/* Like nl_case_join, with acronyms as the project writes them in the symbol's language. Free it. */
char *nl_check_join(NlCheck *check, NlId symbol, const NlWords *words, NlCase style);
/* Counted on first use. */
const NlAcronymHabits *nl_check_acronym_habits(NlCheck *check);

extern const NlRule nl_rule_acronym_stutter;
extern const NlRule nl_rule_acronym_style;
extern const NlRule nl_rule_affix_style;
extern const NlRule nl_rule_ambiguous_api;
extern const NlRule nl_rule_binding_mismatch;
extern const NlRule nl_rule_broken_binding;
extern const NlRule nl_rule_case_style;
extern const NlRule nl_rule_confusable_names;
extern const NlRule nl_rule_copied_name;
extern const NlRule nl_rule_invalid_name;
extern const NlRule nl_rule_misleading_name;
extern const NlRule nl_rule_parameter_mismatch;
extern const NlRule nl_rule_privacy_marker;
extern const NlRule nl_rule_repeated_word;
extern const NlRule nl_rule_reserved_name;
extern const NlRule nl_rule_scope_stutter;
extern const NlRule nl_rule_swapped_parameters;
extern const NlRule nl_rule_vague_name;
