/* Every rule, in the order in which they are listed and reported. */
#include "rules/rule.h"

#include <string.h>

static const NlRule *const rules[] = {
    &nl_rule_case_style,         &nl_rule_affix_style,     &nl_rule_acronym_style,
    &nl_rule_acronym_stutter,    &nl_rule_privacy_marker,  &nl_rule_repeated_word,
    &nl_rule_scope_stutter,      &nl_rule_ambiguous_api,   &nl_rule_copied_name,
    &nl_rule_binding_mismatch,   &nl_rule_invalid_name,    &nl_rule_broken_binding,
    &nl_rule_confusable_names,   &nl_rule_misleading_name, &nl_rule_swapped_parameters,
    &nl_rule_parameter_mismatch, &nl_rule_vague_name,      &nl_rule_reserved_name,
};

unsigned nl_rule_count(void)
{
    return G_N_ELEMENTS(rules);
}

const NlRule *nl_rule_at(unsigned position)
{
    return rules[position];
}

const NlRule *nl_rule_find(const char *name)
{
    for (unsigned i = 0; i < nl_rule_count(); i++) {
        if (strcmp(rules[i]->name, name) == 0)
            return rules[i];
    }
    return NULL;
}

NlRuleSet nl_rule_bit(const NlRule *rule)
{
    for (unsigned i = 0; i < nl_rule_count(); i++) {
        if (rules[i] == rule)
            return 1U << i;
    }
    return 0;
}

NlRuleSet nl_rules_default(void)
{
    NlRuleSet set = 0;

    for (unsigned i = 0; i < nl_rule_count(); i++)
        set |= (NlRuleSet)rules[i]->is_default << i;
    return set;
}

NlRuleSet nl_rules_all(void)
{
    return (1U << nl_rule_count()) - 1;
}
