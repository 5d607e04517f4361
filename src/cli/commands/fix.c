/* `namelint fix`: applies the findings' suggestions as one batch of renames. */
#include "cli/editing.h"
#include "cli/outcomes.h"
#include "cli/selection.h"

static NlRuleSet rules_to_apply(const NlSettings *settings)
{
    NlRuleSet rules = 0;

    for (unsigned i = 0; i < nl_rule_count(); i++) {
        const NlRule *rule = nl_rule_at(i);
        NlRuleSet bit = nl_rule_bit(rule);

        if (rule->fix == NL_FIX_ALWAYS || (rule->fix == NL_FIX_JUDGEMENT && settings->named & bit))
            rules |= bit;
    }
    return rules & settings->rules.selected;
}

static bool is_applied(const NlSession *session, const NlFinding *finding)
{
    return (finding->suggestion || finding->insertion) &&
           session->settings->rules.applied & nl_rule_bit(finding->rule);
}

/* A name that breaks several rules has one suggestion, and so makes one request. */
static GArray *make_requests(const NlSession *session, const NlReport *report)
{
    GArray *requests = g_array_new(false, false, sizeof(NlRequest));
    NlRequest last = {.old_name = ""};

    for (unsigned i = 0; i < report->entries->len; i++) {
        const NlEntry *entry = nl_report_entry(report, i);
        const NlFinding *finding = entry->finding;

        if (!is_applied(session, finding) ||
            (last.path == entry->path && last.offset == finding->place.offset &&
             g_str_equal(last.old_name, finding->name)))
            continue;
        last = (NlRequest){
            .old_name = finding->name,
            .new_name = finding->insertion ? finding->insertion : finding->suggestion,
            .path = entry->path,
            .is_public = nl_symbol_is_public(report->index, finding->symbol),
            .has_offset = true,
            .offset = finding->place.offset,
            .inserts = finding->insertion,
        };
        g_array_append_val(requests, last);
    }
    return requests;
}

/* The findings that had nothing to apply. */
typedef struct {
    unsigned count;
    bool may_be_gone; /* each is in a file that changed, so its name may have followed another */
} Rest;

static Rest find_rest(const NlSession *session, const NlReport *report, const NlPlan *plan)
{
    g_autoptr(GHashTable) changed = g_hash_table_new(g_str_hash, g_str_equal);
    Rest rest = {.may_be_gone = true};

    for (unsigned i = 0; i < plan->changes->len; i++)
        g_hash_table_add(changed, (char *)g_array_index(plan->changes, NlChange, i).path);
    for (unsigned i = 0; i < report->entries->len; i++) {
        const NlEntry *entry = nl_report_entry(report, i);

        if (is_applied(session, entry->finding))
            continue;
        rest.count++;
        rest.may_be_gone &= g_hash_table_contains(changed, entry->path);
    }
    return rest;
}

/* The findings that `check` would report now, or UINT_MAX with an error. */
static unsigned count_findings_again(NlSession *session, GError **error)
{
    if (!nl_session_relist(session, error))
        return UINT_MAX;
    g_autoptr(NlAnalysis) analysis = nl_analysis_new(session);
    g_autoptr(NlIndex) index = nl_analysis_declarations(analysis);
    g_autoptr(NlReport) report = nl_select_findings(session, index);
    NlBaselineUse use;

    return nl_select_new_findings(session, report, &use, error) ? report->entries->len : UINT_MAX;
}

typedef struct {
    Rest rest;
    NlBaselineUse baseline;
    bool is_complete; /* every request was carried out */
    bool has_changes;
} Result;

static bool apply_suggestions(NlSession *session, NlTransaction *transaction, Result *result,
                              GError **error)
{
    g_autoptr(NlAnalysis) analysis = nl_analysis_new(session);
    g_autoptr(NlIndex) index = nl_analysis_declarations(analysis);
    g_autoptr(NlReport) report = nl_select_findings(session, index);

    if (!nl_select_new_findings(session, report, &result->baseline, error))
        return false;
    g_autoptr(GArray) requests = make_requests(session, report);
    if (!requests->len) {
        nl_print(nl_outcome_printer(session), "Nothing to fix.\n");
        result->rest.count = report->entries->len;
        result->is_complete = true;
        return true;
    }
    NlPlanOptions options = {.renames_public =
                                 nl_arguments_has(session->arguments, NL_OPTION_PUBLIC)};
    g_autoptr(NlPlan) plan = nl_edit(session, analysis, transaction, requests, options, error);
    if (!plan)
        return false;
    nl_print_outcomes(session, plan);
    result->rest = find_rest(session, report, plan);
    result->is_complete = nl_count_outcomes(plan, NL_OUTCOME_RENAMED) == plan->outcomes->len;
    result->has_changes = plan->changes->len;
    return true;
}

static void print_rest(const NlSession *session, const Result *result)
{
    const NlPrinter *printer = nl_outcome_printer(session);
    unsigned count = result->rest.count;
    unsigned accepted_count = result->baseline.accepted_count;

    if (count)
        nl_print(printer, "%u other finding%s your judgement; `namelint check` shows %s.\n", count,
                 count == 1 ? " needs" : "s need", count == 1 ? "it" : "them");
    if (accepted_count && !session->changes)
        nl_print(printer, "The baseline accepts %u finding%s, which --no-baseline would include.\n",
                 accepted_count, nl_plural(accepted_count));
}

static NlExit run(const NlArguments *arguments, NlConsole *console, GError **error)
{
    g_autoptr(NlSession) session = nl_session_open(arguments, console, arguments->operands, error);
    g_autoptr(NlTransaction) transaction = NULL;
    Result result = {0};

    /* A mistyped path stops the command before anything is changed. */
    if (!session || session->has_failed || !nl_begin_editing(session, &transaction, error))
        return NL_EXIT_FAILURE;
    session->settings->rules.applied = rules_to_apply(session->settings);
    if (!apply_suggestions(session, transaction, &result, error))
        return NL_EXIT_FAILURE;
    /* A second analysis is needed only where nothing else decides the exit code. */
    if (transaction && result.is_complete && result.rest.count && result.rest.may_be_gone)
        result.rest.count = count_findings_again(session, error);
    if (result.rest.count == UINT_MAX)
        return NL_EXIT_FAILURE;
    print_rest(session, &result);
    bool is_clean =
        result.is_complete && !result.rest.count && (transaction || !result.has_changes);
    return nl_session_exit(session, is_clean ? NL_EXIT_CLEAN : NL_EXIT_FINDINGS);
}

const NlCommand nl_command_fix = {
    .name = "fix",
    .operands = {"[PATH...]", NL_OFFER_FILES, NULL},
    .max_operands = UINT_MAX,
    .own_options = 1U << NL_OPTION_PUBLIC | 1U << NL_OPTION_DIFF | 1U << NL_OPTION_FORMAT |
                   1U << NL_OPTION_SINCE | 1U << NL_OPTION_NO_BASELINE,
    .summary = "Apply the suggested names, wherever they are used",
    .description =
        "Applies the suggestions for the names declared in the given paths, wherever in "
        "the work tree they are used. Each rename is complete or is refused with its "
        "reason, and a refusal does not stop the others. Public names wait for --public. "
        "A rule that calls for judgement is applied only if --select names it.",
    .examples = {{"fix --diff", "Show what would change"},
                 {"fix --public src", "Rename public names too, if src declares them"},
                 {"fix --select repeated-word", "Apply a rule that calls for judgement"}},
    .run = run,
};
