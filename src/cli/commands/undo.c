/* `namelint undo`: takes back the last change. */
#include "cli/editing.h"

static NlExit run(const NlArguments *arguments, NlConsole *console, GError **error)
{
    g_autoptr(NlSession) session = nl_session_open(arguments, console, arguments->operands, error);
    g_autoptr(NlTransaction) transaction = NULL;
    g_autoptr(GError) problem = NULL;
    unsigned file_count = 0;

    if (!session || !nl_begin_editing(session, &transaction, error))
        return NL_EXIT_FAILURE;
    /* The interrupted run was the last one, and it has just been taken back. */
    if (nl_transaction_recovered_count(transaction))
        return NL_EXIT_CLEAN;
    if (!nl_transaction_undo(transaction, &file_count, &problem)) {
        nl_console_error(console, problem->message);
        return g_error_matches(problem, NL_TRANSACTION_ERROR, NL_TRANSACTION_REFUSED)
                   ? NL_EXIT_FINDINGS
                   : NL_EXIT_FAILURE;
    }
    nl_print(&console->out, "Restored %u file%s.\n", file_count, nl_plural(file_count));
    return NL_EXIT_CLEAN;
}

const NlCommand nl_command_undo = {
    .name = "undo",
    .summary = "Take back the last fix or rename",
    .description = "Restores the files that the last fix or rename changed. If one of them has "
                   "changed since, it refuses and restores none.",
    .run = run,
};
