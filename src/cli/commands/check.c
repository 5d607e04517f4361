/* `namelint check`: reports findings. */
#include "cli/analysis.h"
#include "cli/editing.h"
#include "cli/selection.h"
#include "project/baseline.h"
#include "project/error.h"
#include "report/formats.h"

#define FEW_PATHS 3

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

static void append_word(GString *command, const char *word)
{
    g_autofree char *quoted = nl_shell_word(word);

    g_string_append_printf(command, " %s", quoted);
}

/* The `fix` that keeps to what this check looked at. Free it. */
static char *fix_command(const NlArguments *arguments)
{
    static const NlOptionId shared[] = {NL_OPTION_SINCE,   NL_OPTION_NO_BASELINE,
                                        NL_OPTION_IGNORE,  NL_OPTION_CONFIG,
                                        NL_OPTION_EXCLUDE, NL_OPTION_BUILD_DIR};
    GString *command = g_string_new("namelint fix");

    if (nl_arguments_has(arguments, NL_OPTION_STAGED))
        g_string_append(command, " --since HEAD");
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++) {
        const char *const *values = nl_arguments_list(arguments, shared[i]);
        g_autofree char *list = values ? g_strjoinv(",", (char **)values) : NULL;

        if (list)
            g_string_append_printf(command, " --%s", nl_options[shared[i]].name);
        if (list && *list)
            append_word(command, list);
    }
    if (g_strv_length((char **)arguments->operands) > FEW_PATHS)
        return g_string_free(g_string_append(command, " PATH..."), false);
    for (const char *const *path = arguments->operands; *path; path++)
        append_word(command, *path);
    return g_string_free(command, false);
}

static void advise_fix(const NlArguments *arguments, const NlReport *report, const NlPrinter *log)
{
    g_autofree char *command = fix_command(arguments);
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
        nl_print(log, "`%s` can try %u of them, and %u more with --public.\n", command,
                 internal_count, public_count);
    else if (internal_count || public_count)
        nl_print(log, "`%s%s` can try %u of them.\n", command, public_count ? " --public" : "",
                 internal_count + public_count);
}

static void summarize(const NlSession *session, const NlReport *report, NlBaselineUse use)
{
    const NlPrinter *log = nl_console_log(session->console);
    unsigned count = report->entries->len;
    unsigned file_count = count_checked_files(session, report->index);

    if (!file_count && !count) {
        nl_print(log, "No %sC, C++ or Python files to check%s.\n",
                 session->changes ? "changed " : "",
                 session->changes
                     ? ""
                     : " (apart from any that are excluded, ignored by git or in a submodule)");
        return;
    }
    nl_print(log, "Checked %u file%s: ", file_count, nl_plural(file_count));
    if (count)
        nl_print(log, NL_RED "%u finding%s" NL_PLAIN, count, nl_plural(count));
    else
        nl_print(log, NL_GREEN "no findings" NL_PLAIN);
    if (use.accepted_count && !session->changes)
        nl_print(log, ", besides %u in the baseline", use.accepted_count);
    nl_print(log, ".%s\n",
             session->has_failed ? " The check is incomplete: see the errors above." : "");
    advise_fix(session->arguments, report, log);
}

/* While there are new findings, writing the baseline would accept them, so it is not advised. */
static void tell_stale_entries(const NlConsole *console, unsigned count, bool has_findings)
{
    nl_print(nl_console_log(console), "The baseline has %u stale entr%s%s.\n", count,
             count == 1 ? "y" : "ies",
             has_findings ? "" : "; `namelint check --write-baseline` renews it");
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
    const NlFormat *format = nl_format_find(format_name);
    NlWriteReport write = nl_arguments_has(arguments, NL_OPTION_STATISTICS)
                              ? format->write_statistics
                              : format->write;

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
    if (format->is_for_people)
        summarize(session, report, use);
    if (use.stale_count && !session->changes)
        tell_stale_entries(console, use.stale_count, report->entries->len);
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
