/* Runs the selected rules over an index, and puts their findings in order. */
#include "index/tasks.h"
#include "rules/driver/suggest.h"

#include <string.h>

/* Fewer are checked sooner than threads are started. */
enum {
    PARALLEL_SYMBOLS = 20000
};

/* Which rules suspect each distinct name. */
typedef struct {
    const NlCheck *check;
    NlRuleSet screening; /* the selected rules that have `suspects` */
    NlRuleSet *by_name;
} Suspicions;

static const NlRule *first_rule(NlRuleSet set)
{
    return nl_rule_at((unsigned)__builtin_ctz(set));
}

static void screen_name(void *context, NlText name, const NlWords *words)
{
    Suspicions *suspicions = context;

    for (NlRuleSet rest = suspicions->screening; rest; rest &= rest - 1) {
        if (first_rule(rest)->suspects(suspicions->check, words))
            suspicions->by_name[name] |= rest & -rest;
    }
}

static void judge_suspects(NlCheck check, const NlRuleSet *by_name)
{
    for (NlText name = 1; name < check.index->texts->len; name++) {
        for (NlRuleSet rest = by_name[name]; rest; rest &= rest - 1) {
            check.rule = first_rule(rest);
            NL_EACH_NAMESAKE (id, check.index, name) {
                if (nl_check_judges(&check, id))
                    check.rule->judge(&check, id);
            }
        }
    }
}

static int compare_numbers(uint32_t one, uint32_t other)
{
    return (one > other) - (one < other);
}

static int compare_findings(const void *left, const void *right)
{
    const NlFinding *one = left;
    const NlFinding *other = right;
    int order = compare_numbers(one->place.file, other->place.file);

    order = order ? order : compare_numbers(one->place.offset, other->place.offset);
    order = order ? order : strcmp(one->name, other->name);
    return order ? order : compare_numbers(nl_rule_bit(one->rule), nl_rule_bit(other->rule));
}

/* One token declares many symbols where a macro is expanded twice, or a template is read twice. */
static void sort_without_repeats(GArray *items)
{
    NlFinding *findings = (NlFinding *)(void *)items->data;
    unsigned kept = 0;

    g_array_sort(items, compare_findings);
    for (unsigned i = 0; i < items->len; i++) {
        if (kept == 0 || compare_findings(&findings[kept - 1], &findings[i]) != 0)
            findings[kept++] = findings[i];
    }
    g_array_set_size(items, kept);
}

/* The rules are gone through twice, first for the costly ones, so that no thread is left alone with
 * one at the end. A last task is for the suspects of all. */
static void run_rule(void *context, unsigned task)
{
    const Suspicions *suspicions = context;
    NlCheck check = *suspicions->check;

    if (task == 2 * nl_rule_count()) {
        judge_suspects(check, suspicions->by_name);
        return;
    }
    check.rule = nl_rule_at(task % nl_rule_count());
    if (check.rule->check && check.rule->is_costly == (task < nl_rule_count()) &&
        check.settings->selected & nl_rule_bit(check.rule))
        check.rule->check(&check);
}

NlFindings *nl_rules_run(const NlIndex *index, const NlRuleSettings *settings)
{
    NlCheckOutput output = {.findings = g_new(NlFindings, 1)};
    NlCheck check = {.index = index, .settings = settings, .output = &output};
    g_autofree NlRuleSet *by_name = g_new0(NlRuleSet, index->texts->len);
    Suspicions suspicions = {.check = &check, .by_name = by_name};

    g_mutex_init(&output.mutex);
    output.findings->items = g_array_new(FALSE, FALSE, sizeof(NlFinding));
    output.findings->strings = g_string_chunk_new(4096);
    for (NlRuleSet rest = settings->selected; rest; rest &= rest - 1)
        suspicions.screening |= first_rule(rest)->suspects ? rest & -rest : 0;
    g_autoptr(NlSurvey) survey = nl_survey_new(index, settings, screen_name, &suspicions);

    check.survey = survey;
    nl_tasks_run((NlTasks){
        .count = (2 * nl_rule_count()) + 1,
        .threads = index->symbols->len < PARALLEL_SYMBOLS ? 1 : settings->jobs,
        .run = run_rule,
        .context = &suspicions,
    });
    sort_without_repeats(output.findings->items);
    nl_suggest_all(&check);
    nl_acronym_habits_free(output.acronym_habits);
    g_mutex_clear(&output.mutex);
    return output.findings;
}

void nl_findings_free(NlFindings *findings)
{
    if (!findings)
        return;
    g_array_unref(findings->items);
    g_string_chunk_free(findings->strings);
    g_free(findings);
}
