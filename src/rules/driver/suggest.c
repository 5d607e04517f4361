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

/* A fix renames all its names at once, so one may take the place of another that it renames too. */
typedef struct {
    NlCheck *check;
    GHashTable *leaving; /* the symbols that have a suggestion which a plain fix applies */
    bool has_met_holder;
} Round;

static bool is_held(Round *round, const NlFinding *finding, const char *name)
{
    const NlIndex *index = round->check->index;
    NlText text = nl_index_find_text(index, name);
    NlId holder = text ? nl_symbol_neighbour(index, finding->symbol, text) : NL_NONE;

    if (!holder || (finding->rule->fix == NL_FIX_ALWAYS &&
                    g_hash_table_contains(round->leaving, GUINT_TO_POINTER(holder))))
        return false;
    round->has_met_holder = true;
    return true;
}

static const char *suggest(Round *round, Faults faults, const NlFinding *finding)
{
    NlCheck *check = round->check;
    g_autofree char *mended =
        mend(check, faults, check->settings->applied | nl_rule_bit(finding->rule));
    bool is_reserved = nl_name_is_keyword_for(check->index, finding->symbol, mended) ||
                       would_hide_builtin(check->index, faults.findings, mended);
    g_autofree char *name = g_strconcat(mended, is_reserved ? "_" : "", NULL);

    if (strcmp(name, finding->name) == 0 || !nl_name_is_identifier(name) ||
        is_held(round, finding, name))
        return NULL;
    return g_string_chunk_insert(check->output->findings->strings, name);
}

/* `faults` are the findings as the rules reported them, with their proposals. */
static void suggest_for_symbol(Round *round, Faults faults, NlFinding *findings)
{
    void *key = GUINT_TO_POINTER(findings->symbol);

    if (!key || g_hash_table_contains(round->leaving, key))
        return;
    for (unsigned i = 0; i < faults.count; i++) {
        const NlRule *rule = findings[i].rule;
        if (rule->amend || faults.findings[i].suggestion)
            findings[i].suggestion = suggest(round, faults, &findings[i]);
        if (findings[i].suggestion && rule->fix == NL_FIX_ALWAYS)
            g_hash_table_add(round->leaving, key);
    }
}

void nl_suggest_all(NlCheck *check)
{
    GArray *items = check->output->findings->items;
    NlFinding *findings = (NlFinding *)(void *)items->data;
    g_autofree NlFinding *reported = g_memdup2(findings, items->len * sizeof *findings);
    g_autoptr(GHashTable) leaving = g_hash_table_new(NULL, NULL);
    Round round = {check, leaving, false};
    unsigned earlier_count = 0;

    do {
        earlier_count = g_hash_table_size(leaving);
        round.has_met_holder = false;
        for (unsigned start = 0, end = 0; start < items->len; start = end) {
            while (end < items->len && findings[end].symbol == findings[start].symbol)
                end++;
            suggest_for_symbol(&round, (Faults){reported + start, end - start}, findings + start);
        }
    } while (round.has_met_holder && g_hash_table_size(leaving) > earlier_count);
}
