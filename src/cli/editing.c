/* Takes renames through the engine and onto the disk. */
#include "cli/editing.h"

#include "cli/problems.h"
#include "project/state.h"

void nl_warn_if_interrupted(const NlSession *session)
{
    if (!session->distrust && nl_transaction_was_interrupted(NL_STATE_FOLDER))
        nl_console_warn(session->console, "a rename was interrupted and files are half changed; "
                                          "`namelint undo` restores them");
}

bool nl_begin_editing(NlSession *session, NlTransaction **transaction, GError **error)
{
    if (nl_arguments_has(session->arguments, NL_OPTION_DIFF)) {
        nl_warn_if_interrupted(session);
        return true;
    }
    if (session->distrust) {
        g_propagate_error(error, g_error_copy(session->distrust));
        return false;
    }
    if (!nl_state_create(error))
        return false;
    *transaction = nl_transaction_begin(NL_STATE_FOLDER, error);
    if (!*transaction)
        return false;
    unsigned count = nl_transaction_recovered_count(*transaction);
    if (count)
        nl_print(&session->console->log,
                 "Restored %u file%s that an interrupted run had changed.\n", count,
                 nl_plural(count));
    /* The recovery, or the run that we waited for, may have moved files. */
    return nl_session_relist(session, error);
}

NlPlan *nl_edit(NlSession *session, NlAnalysis *analysis, NlTransaction *transaction,
                const GArray *requests, NlPlanOptions options, GError **error)
{
    /* Files that can't be seen may hold uses. */
    if (!nl_verify_folders(session, false, error))
        return NULL;
    options.load = nl_analysis_load;
    options.load_context = analysis;
    options.formats = nl_arguments_has(session->arguments, NL_OPTION_FORMAT);
    g_autoptr(NlPlan) plan =
        nl_plan_new((const NlRequest *)requests->data, requests->len, &options, error);

    if (!plan || (transaction && !nl_transaction_commit(transaction, plan, error)))
        return NULL;
    if (!transaction) {
        g_autoptr(GString) patch = nl_plan_diff(plan);

        fwrite(patch->str, 1, patch->len, session->console->out.stream);
    }
    return g_steal_pointer(&plan);
}
