/* Passes a name through each rule that can mend it, and keeps it if it is free to use. */
#include "rules/driver/suggest.h"

#include "rules/queries/names.h"
#include "words/identifier.h"

#include <string.h>

/* The words are settled before the way to write them. */
static const NlRule *const menders[] = {
    &nl_rule_privacy_marker, &nl_rule_repeated_word, &nl_rule_acronym_stutter,
    &nl_rule_affix_style,    &nl_rule_case_style,    &nl_rule_acronym_style,
};

/* The findings about one symbol. */
typedef struct {
    const NlFinding *findings;
    unsigned count;
} Faults;

static bool has_fault(Faults faults, const NlRule *rule)
{
    for (unsigned i = 0; i < faults.count; i++) {
        if (faults.findings[i].rule == rule)
            return true;
    }
    return false;
}

static const char *first_proposal(Faults faults, NlRuleSet rules)
{
    for (unsigned i = 0; i < faults.count; i++) {
        if (faults.findings[i].suggestion && rules & nl_rule_bit(faults.findings[i].rule))
            return faults.findings[i].suggestion;
    }
    return NULL;
}

static char *mend(NlCheck *check, Faults faults, NlRuleSet rules)
{
    const NlFinding *finding = faults.findings;
    const char *proposal = first_proposal(faults, rules);
    char *name = g_strdup(proposal ? proposal : finding->name);

    /* A follower's name must come out as the one that it follows. */
    for (size_t i = 0; i < G_N_ELEMENTS(menders) && nl_check_judges(check, finding->symbol); i++) {
        const NlRule *rule = menders[i];
        bool is_changed = strcmp(name, finding->name) != 0;
        if (!(rules & nl_rule_bit(rule)) || (!is_changed && !has_fault(faults, rule)) ||
            nl_check_is_suppressed(check, rule, finding->place))
            continue;
        char *amended = rule->amend(check, finding->symbol, name);
        if (amended) {
            g_free(name);
            name = amended;
        }
    }
    return name;
}

/* A member hides nothing, and a parameter that takes its base's name has no choice. */
static bool would_hide_builtin(const NlIndex *index, const NlFinding *finding, const char *name)
{
    const NlSymbol *symbol = nl_index_symbol(index, finding->symbol);

    return symbol->language == NL_LANGUAGE_PYTHON && symbol->kind != NL_KIND_MODULE &&
           nl_index_scope(index, symbol->scope)->kind != NL_SCOPE_CLASS &&
           finding->rule != &nl_rule_parameter_mismatch && !g_str_equal(name, finding->name) &&
           nl_name_is_python_builtin(name);
}

static const char *suggest(NlCheck *check, Faults faults, NlRuleSet rules)
{
    NlId symbol = faults.findings->symbol;
    g_autofree char *mended = mend(check, faults, rules);
    bool is_reserved = nl_name_is_keyword_for(check->index, symbol, mended) ||
                       would_hide_builtin(check->index, faults.findings, mended);
    g_autofree char *name = g_strconcat(mended, is_reserved ? "_" : "", NULL);

    if (strcmp(name, faults.findings->name) == 0 || !nl_name_is_identifier(name) ||
        nl_name_is_taken(check->index, symbol, name))
        return NULL;
    return g_string_chunk_insert(check->output->findings->strings, name);
}

static void suggest_for_symbol(NlCheck *check, NlFinding *findings, unsigned count)
{
    g_autofree NlFinding *proposed = g_memdup2(findings, count * sizeof *findings);
    Faults faults = {proposed, count};

    for (unsigned i = 0; i < count; i++) {
        const NlRule *rule = findings[i].rule;
        if (rule->amend || findings[i].suggestion)
            findings[i].suggestion =
                suggest(check, faults, check->settings->applied | nl_rule_bit(rule));
    }
}

void nl_suggest_all(NlCheck *check)
{
    GArray *items = check->output->findings->items;

    for (unsigned start = 0, end = 0; start < items->len; start = end) {
        NlFinding *first = &g_array_index(items, NlFinding, start);
        while (end < items->len && g_array_index(items, NlFinding, end).symbol == first->symbol)
            end++;
        if (first->symbol)
            suggest_for_symbol(check, first, end - start);
    }
}
