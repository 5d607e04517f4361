/* `namelint rename`: renames one symbol. */
#include "cli/editing.h"
#include "cli/outcomes.h"
#include "project/error.h"

#include <string.h>

/* Cuts ":LINE" or ":LINE:COLUMN" off the place, and puts them in the request. */
static void cut_position(char *place, NlRequest *request)
{
    while (!request->column && !g_file_test(place, G_FILE_TEST_EXISTS)) {
        char *colon = strrchr(place, ':');
        guint64 number;

        if (!colon || !g_ascii_string_to_unsigned(colon + 1, 10, 1, UINT32_MAX, &number, NULL))
            return;
        request->column = request->line;
        request->line = number;
        *colon = '\0';
    }
}

static void print_candidates(const NlSession *session, const NlOutcome *outcome)
{
    g_autofree char *message =
        g_strdup_printf("'%s' names %u unrelated symbols; choose one:", outcome->old_name,
                        outcome->candidates->len);

    nl_console_error(session->console, message);
    for (unsigned i = 0; i < outcome->candidates->len; i++) {
        NlCandidate candidate = g_array_index(outcome->candidates, NlCandidate, i);
        g_autofree char *shown = nl_locator_show(session->locator, candidate.location.path);
        g_autofree char *place =
            g_strdup_printf("%s:%u:%u", shown, candidate.location.line, candidate.location.column);
        g_autofree char *word = nl_shell_word(place);

        nl_print(&session->console->log, "  --at %-*s  %s %s\n", 32, word,
                 nl_kind_name(candidate.kind), candidate.qualified_name);
    }
}

static NlExit conclude(const NlSession *session, const NlPlan *plan, GError **error)
{
    const NlOutcome *outcome = &g_array_index(plan->outcomes, NlOutcome, 0);
    const char *place = nl_arguments_value(session->arguments, NL_OPTION_AT);

    if (outcome->kind == NL_OUTCOME_AMBIGUOUS) {
        print_candidates(session, outcome);
        return NL_EXIT_FAILURE;
    }
    if (outcome->kind == NL_OUTCOME_NOT_FOUND) {
        nl_fail(error, "found no symbol '%s' %s %s", session->arguments->operands[0],
                place ? "at" : "in", place ? place : "the project");
        return NL_EXIT_FAILURE;
    }
    nl_print_outcomes(session, plan);
    if (outcome->kind != NL_OUTCOME_RENAMED)
        return nl_session_exit(session, NL_EXIT_FINDINGS);
    bool is_pending = plan->changes->len && nl_arguments_has(session->arguments, NL_OPTION_DIFF);
    return is_pending ? NL_EXIT_FINDINGS : NL_EXIT_CLEAN;
}

static NlExit run(const NlArguments *arguments, NlConsole *console, GError **error)
{
    g_autofree char *file = g_strdup(nl_arguments_value(arguments, NL_OPTION_AT));
    NlRequest request = {.old_name = arguments->operands[0], .new_name = arguments->operands[1]};

    if (file)
        cut_position(file, &request);
    g_autoptr(NlSession) session =
        nl_session_open(arguments, console, (const char *const[]){file, NULL}, error);
    g_autoptr(NlTransaction) transaction = NULL;

    if (!session || !nl_begin_editing(session, &transaction, error))
        return NL_EXIT_FAILURE;
    g_autofree char *path = file ? nl_locator_resolve(session->locator, file, error) : NULL;
    if (file && !path)
        return NL_EXIT_FAILURE;
    request.path = path;
    /* The rename reaches beyond that file, so every file's problems matter. */
    g_clear_pointer(&session->targets, g_hash_table_unref);

    g_autoptr(NlAnalysis) analysis = nl_analysis_new(session);
    g_autoptr(GArray) requests = g_array_new(false, false, sizeof(NlRequest));
    NlPlanOptions options = {.renames_public = true, .renames_data = true};
    g_array_append_val(requests, request);
    g_autoptr(NlPlan) plan = nl_edit(session, analysis, transaction, requests, options, error);
    return plan ? conclude(session, plan, error) : NL_EXIT_FAILURE;
}

const NlCommand nl_command_rename = {
    .name = "rename",
    .operands = {.name = "OLD NEW"},
    .min_operands = 2,
    .max_operands = 2,
    .own_options = 1U << NL_OPTION_AT | 1U << NL_OPTION_DIFF | 1U << NL_OPTION_FORMAT,
    .summary = "Rename one symbol, public or not",
    .description = "Renames one symbol and all that must move with it, or refuses and changes "
                   "nothing. OLD is plain or qualified. If it fits several unrelated symbols, they "
                   "are listed, each with the --at that chooses it.",
    .examples = {{"rename parseURL parse_url", "Rename the one symbol of that name"},
                 {"rename Shape::area surface", "Rename a method and its overrides"},
                 {"rename n count --at app.py:12", "Rename the n on that line"}},
    .run = run,
};
