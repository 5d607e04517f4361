/* `namelint check`: reports findings. */
#include "cli/analysis.h"
#include "cli/editing.h"
#include "cli/selection.h"
#include "project/baseline.h"
#include "project/error.h"

/* In the order of the choices of --output-format. */
static const struct {
    NlWriteReport write;
    NlWriteReport write_statistics;
    bool is_for_people;
} formats[] = {
    {nl_write_full, nl_write_statistics, true},
    {nl_write_concise, nl_write_statistics, true},
    {nl_write_json, nl_write_statistics_json, false},
    {nl_write_sarif, NULL, false},
    {nl_write_github, NULL, true},
    {nl_write_gitlab, NULL, false},
    {nl_write_junit, NULL, false},
};

static unsigned count_checked_files(const NlSession *session, const NlIndex *index)
{
    unsigned count = 0;

    for (NlId id = 1; id < index->files->len; id++) {
        const NlFile *file = nl_index_file(index, id);
        const char *path = nl_index_path(index, id);

        count += file->flags & NL_FILE_CHECKED && file->type != NL_FILE_OTHER &&
                 nl_session_names(session, path) &&
                 (!session->changes || nl_changed_lines_touch(session->changes, path));
    }
    return count;
}

static void advise_fix(const NlReport *report, const NlPrinter *log)
{
    unsigned internal_count = 0;
    unsigned public_count = 0;

    for (unsigned i = 0; i < report->entries->len; i++) {
        const NlFinding *finding = nl_report_entry(report, i)->finding;

        if (!finding->suggestion || finding->rule->fix != NL_FIX_ALWAYS)
            continue;
        if (nl_symbol_is_public(report->index, finding->symbol))
            public_count++;
        else
            internal_count++;
    }
    if (internal_count && public_count)
        nl_print(log, "`namelint fix` can try %u of them, and %u more with --public.\n",
                 internal_count, public_count);
    else if (internal_count || public_count)
        nl_print(log, "`namelint fix%s` can try %u of them.\n", public_count ? " --public" : "",
                 internal_count + public_count);
}

static void summarize(const NlSession *session, const NlReport *report, NlBaselineUse use)
{
    const NlPrinter *log = nl_console_log(session->console);
    unsigned count = report->entries->len;
    unsigned file_count = count_checked_files(session, report->index);

    if (!file_count && !count) {
        nl_print(log, "No %sC, C++ or Python files to check.\n",
                 session->changes ? "changed " : "");
        return;
    }
    nl_print(log, "Checked %u file%s: ", file_count, nl_plural(file_count));
    if (count)
        nl_print(log, NL_RED "%u finding%s" NL_PLAIN, count, nl_plural(count));
    else
        nl_print(log, NL_GREEN "no findings" NL_PLAIN);
    if (use.accepted_count && !session->changes)
        nl_print(log, ", besides %u in the baseline", use.accepted_count);
    nl_print(log, ".\n");
    advise_fix(report, log);
}

static NlExit write_baseline(const NlSession *session, const NlReport *report, GError **error)
{
    g_autofree char *path = nl_locator_in_root(session->locator, NL_BASELINE_FILE);
    g_autofree char *shown = nl_locator_show(session->locator, path);
    unsigned count = report->entries->len;

    if (nl_accept_findings(session, report, error))
        nl_print(&session->console->log, "Accepted %u finding%s in %s.\n", count, nl_plural(count),
                 shown);
    return nl_session_exit(session, NL_EXIT_CLEAN);
}

static NlExit run(const NlArguments *arguments, NlConsole *console, GError **error)
{
    const char *format_name = nl_arguments_value(arguments, NL_OPTION_OUTPUT_FORMAT);
    int format = nl_choice_position(nl_options[NL_OPTION_OUTPUT_FORMAT].value.choices, format_name);
    NlWriteReport write = nl_arguments_has(arguments, NL_OPTION_STATISTICS)
                              ? formats[format].write_statistics
                              : formats[format].write;

    if (!write) {
        nl_fail(error, "--statistics prints text or json, but not %s", format_name);
        return NL_EXIT_FAILURE;
    }
    g_autoptr(NlSession) session = nl_session_open(arguments, console, arguments->operands, error);
    if (!session)
        return NL_EXIT_FAILURE;
    nl_warn_if_interrupted(session);
    g_autoptr(NlAnalysis) analysis = nl_analysis_new(session);
    g_autoptr(NlIndex) index = nl_analysis_declarations(analysis);
    g_autoptr(NlReport) report = nl_select_findings(session, index);
    NlBaselineUse use;

    if (nl_arguments_has(arguments, NL_OPTION_WRITE_BASELINE))
        return write_baseline(session, report, error);
    if (!nl_select_new_findings(session, report, &use, error))
        return NL_EXIT_FAILURE;
    write(report, console->out);
    if (formats[format].is_for_people)
        summarize(session, report, use);
    if (use.stale_count && !session->changes)
        nl_print(nl_console_log(console),
                 "The baseline has %u stale entr%s; `namelint check --write-baseline` renews it.\n",
                 use.stale_count, use.stale_count == 1 ? "y" : "ies");
    return nl_session_exit(session, report->entries->len ? NL_EXIT_FINDINGS : NL_EXIT_CLEAN);
}

const NlCommand nl_command_check = {
    .name = "check",
    .operands = {"[PATH...]", NL_OFFER_FILES, NULL},
    .max_operands = UINT_MAX,
    .own_options = 1U << NL_OPTION_OUTPUT_FORMAT | 1U << NL_OPTION_STATISTICS |
                   1U << NL_OPTION_SINCE | 1U << NL_OPTION_STAGED | 1U << NL_OPTION_WRITE_BASELINE |
                   1U << NL_OPTION_NO_BASELINE,
    .summary = "Report names that break a rule",
    .description = "Reports the findings in the given paths, or in the whole project. Conventions "
                   "are always learnt from the whole project. No source file is changed.",
    .examples = {{"check", "Check the project"},
                 {"check --since origin/main", "Check the names that this branch adds"},
                 {"check --write-baseline", "From now on, report only new findings"}},
    .run = run,
};
