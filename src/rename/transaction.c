/* Carries out a journal.
 *
 * The journal is on disk as `pending` before any source changes, and is renamed to `journal` once
 * all have: that rename is the commit. Whoever finds a pending journal takes its changes back. */
#include "rename/transaction.h"

#include "rename/files.h"
#include "rename/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <unistd.h>

/* Up to this many files are synced one by one; for more, one sync of the disk is quicker. */
enum {
    FEW_FILES = 32
};
#define PENDING_NAME "pending"

struct NlTransaction {
    int lock;
    char *folder;
    char *pending_path;
    char *journal_path;
    unsigned recovered_count;
};

static const NlJournalFile *file_at(const NlJournal *journal, guint position)
{
    return &g_array_index(journal->files, NlJournalFile, position);
}

static const NlMove *move_at(const NlJournal *journal, guint position)
{
    return &g_array_index(journal->moves, NlMove, position);
}

static bool refuse(GError **error, const char *path, const char *why)
{
    g_set_error(error, NL_TRANSACTION_ERROR, NL_TRANSACTION_REFUSED, "%s %s", path, why);
    return false;
}

static bool stays_inside(const NlJournal *journal)
{
    bool is_inside = true;

    for (guint i = 0; i < journal->files->len; i++)
        is_inside &= nl_path_is_inside(file_at(journal, i)->path);
    for (guint i = 0; i < journal->moves->len; i++)
        is_inside &= nl_path_is_inside(move_at(journal, i)->from) &&
                     nl_path_is_inside(move_at(journal, i)->to);
    return is_inside;
}

static NlJournal *read_journal(const char *path, GError **error)
{
    g_autofree char *contents = NULL;
    size_t size = 0;

    if (!g_file_get_contents(path, &contents, &size, error))
        return NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_steal_pointer(&contents), size);
    g_autoptr(NlJournal) journal = nl_journal_decode(bytes, error);
    if (journal && !stays_inside(journal)) {
        g_set_error_literal(error, NL_TRANSACTION_ERROR, NL_TRANSACTION_FAILED,
                            "it names a path outside the work tree");
        g_clear_pointer(&journal, nl_journal_free);
    }
    if (!journal)
        g_prefix_error(error, "cannot use %s: ", path);
    return g_steal_pointer(&journal);
}

static bool undo_moves(const NlJournal *journal, GError **error)
{
    for (guint i = journal->moves->len; i--;) {
        const NlMove *move = move_at(journal, i);
        if (nl_path_exists(move->to) && !nl_path_exists(move->from) &&
            nl_path_is_inside(move->to) && nl_path_is_inside(move->from) &&
            !nl_file_move(move->to, move->from, error))
            return false;
    }
    return true;
}

/* Lists the files that hold new bytes. Fails if that would leave one of them behind. */
static bool find_replaced(const NlJournal *journal, GPtrArray *replaced, GError **error)
{
    const char *edited = NULL;

    for (guint i = 0; i < journal->files->len; i++) {
        const NlJournalFile *file = file_at(journal, i);
        if (nl_file_holds(file->path, file->before) || !nl_path_is_inside(file->path))
            continue;
        if (nl_file_holds(file->path, file->after) ||
            nl_file_is_torn(file->path, file->before, file->after))
            g_ptr_array_add(replaced, (void *)file);
        else if (!nl_file_is_staged(file->path))
            edited = file->path;
    }
    return !edited || !replaced->len ||
           refuse(error, edited, "was edited after it had been half renamed");
}

/* Can be run again after failing or being killed at any point. */
static bool roll_back(NlTransaction *transaction, const NlJournal *journal, GError **error)
{
    g_autoptr(GPtrArray) replaced = g_ptr_array_new();

    if (!undo_moves(journal, error) || !find_replaced(journal, replaced, error))
        return false;
    bool is_few = replaced->len <= FEW_FILES;
    for (guint i = 0; i < replaced->len; i++) {
        const NlJournalFile *file = g_ptr_array_index(replaced, i);
        if (!nl_file_stage(file->path, file->before, is_few, error) ||
            !nl_file_replace_with_staged(file->path, error))
            return false;
    }
    for (guint i = 0; i < journal->files->len; i++) {
        if (nl_path_is_inside(file_at(journal, i)->path))
            nl_file_discard_staged(file_at(journal, i)->path);
    }
    if (!is_few && !nl_folder_sync(".", true, error))
        return false;
    transaction->recovered_count = replaced->len;
    unlink(transaction->pending_path);
    return true;
}

static bool recover(NlTransaction *transaction, GError **error)
{
    g_autoptr(GError) cause = NULL;

    nl_file_discard_staged(transaction->pending_path);
    if (!nl_transaction_was_interrupted(transaction->folder))
        return true;
    g_autoptr(NlJournal) journal = read_journal(transaction->pending_path, &cause);
    if (journal && roll_back(transaction, journal, &cause))
        return true;
    g_set_error(error, NL_TRANSACTION_ERROR, NL_TRANSACTION_FAILED,
                "an interrupted run cannot be taken back: %s; to keep the files as they are, "
                "delete %s",
                cause->message, transaction->pending_path);
    return false;
}

NlTransaction *nl_transaction_begin(const char *state_folder, GError **error)
{
    g_autoptr(NlTransaction) transaction = g_new(NlTransaction, 1);

    /* The work tree itself is the lock: projects within it share it, and it dies with its holder.
     */
    *transaction =
        (NlTransaction){.lock = open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC),
                        .folder = g_strdup(state_folder),
                        .pending_path = g_build_filename(state_folder, PENDING_NAME, NULL),
                        .journal_path = g_build_filename(state_folder, "journal", NULL)};
    if (transaction->lock < 0 || flock(transaction->lock, LOCK_EX) != 0) {
        g_set_error(error, NL_TRANSACTION_ERROR, NL_TRANSACTION_FAILED,
                    "cannot lock the work tree: %s", g_strerror(errno));
        return NULL;
    }
    return recover(transaction, error) ? g_steal_pointer(&transaction) : NULL;
}

unsigned nl_transaction_recovered_count(const NlTransaction *transaction)
{
    return transaction->recovered_count;
}

static bool check_unchanged(const NlJournal *journal, GError **error)
{
    for (guint i = 0; i < journal->files->len; i++) {
        const NlJournalFile *file = file_at(journal, i);
        const char *obstacle = nl_file_obstacle(file->path);
        if (obstacle)
            return refuse(error, file->path, obstacle);
        if (!nl_file_holds(file->path, file->before))
            return refuse(error, file->path,
                          journal->is_undo ? "has changed since" : "has changed meanwhile");
    }
    return true;
}

static bool make_moves(const NlJournal *journal, GError **error)
{
    for (guint i = 0; i < journal->moves->len; i++) {
        const NlMove *move = move_at(journal, i);
        if (nl_path_exists(move->to))
            return refuse(error, move->to, "is in the way");
        if (!nl_path_is_inside(move->from) || !nl_path_is_inside(move->to))
            return refuse(error, move->from, "lies behind a link");
        if (!nl_file_move(move->from, move->to, error))
            return false;
    }
    return true;
}

/* All that needs room on the disk is done before the first source changes. */
static bool change_sources(const NlJournal *journal, GError **error)
{
    bool is_few = journal->files->len <= FEW_FILES;

    for (guint i = 0; i < journal->files->len; i++) {
        if (!nl_file_stage(file_at(journal, i)->path, file_at(journal, i)->after, is_few, error))
            return false;
    }
    if ((!is_few && !nl_folder_sync(".", true, error)) || !check_unchanged(journal, error))
        return false;
    for (guint i = 0; i < journal->files->len; i++) {
        if (!nl_file_replace_with_staged(file_at(journal, i)->path, error))
            return false;
    }
    return make_moves(journal, error);
}

static bool write_journalled(NlTransaction *transaction, const NlJournal *journal, GError **error)
{
    g_autoptr(GBytes) bytes = nl_journal_encode(journal);
    g_autoptr(GError) second_error = NULL;

    if (!nl_file_stage(transaction->pending_path, bytes, true, error))
        return false;
    if (nl_file_replace_with_staged(transaction->pending_path, error) &&
        nl_folder_sync(transaction->folder, false, error) && change_sources(journal, error) &&
        nl_file_move(transaction->pending_path, transaction->journal_path, error)) {
        nl_folder_sync(transaction->folder, false, NULL);
        return true;
    }
    nl_file_discard_staged(transaction->pending_path);
    if (!roll_back(transaction, journal, &second_error))
        g_prefix_error(error, "the next fix, rename or undo must restore the files (%s), because: ",
                       second_error->message);
    return false;
}

/* Ctrl-C waits for the end, and a file-size limit is an error like a full disk. */
static bool carry_out(NlTransaction *transaction, const NlJournal *journal, GError **error)
{
    static const int deferred[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t signals;
    sigset_t old_signals;

    if (!check_unchanged(journal, error))
        return false;
    sigemptyset(&signals);
    for (size_t i = 0; i < G_N_ELEMENTS(deferred); i++)
        sigaddset(&signals, deferred[i]);
    signal(SIGXFSZ, SIG_IGN);
    pthread_sigmask(SIG_BLOCK, &signals, &old_signals);
    bool is_done = write_journalled(transaction, journal, error);
    pthread_sigmask(SIG_SETMASK, &old_signals, NULL);
    return is_done;
}

bool nl_transaction_commit(NlTransaction *transaction, const NlPlan *plan, GError **error)
{
    g_autoptr(NlJournal) journal = nl_journal_new(plan);
    return !plan->changes->len || carry_out(transaction, journal, error);
}

static bool is_regular_file(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

bool nl_transaction_undo(NlTransaction *transaction, unsigned *file_count, GError **error)
{
    g_autoptr(NlJournal) last = NULL;

    if (is_regular_file(transaction->journal_path)) {
        last = read_journal(transaction->journal_path, error);
        if (!last)
            return false;
    }
    if (!last || last->is_undo)
        return refuse(error, "there is", "nothing to undo");

    g_autoptr(NlJournal) undo = nl_journal_new_undo(last);
    *file_count = MAX(undo->files->len, undo->moves->len);
    return carry_out(transaction, undo, error);
}

void nl_transaction_end(NlTransaction *transaction)
{
    if (!transaction)
        return;
    if (transaction->lock >= 0)
        close(transaction->lock);
    g_free(transaction->folder);
    g_free(transaction->pending_path);
    g_free(transaction->journal_path);
    g_free(transaction);
}

bool nl_transaction_was_interrupted(const char *state_folder)
{
    g_autofree char *path = g_build_filename(state_folder, PENDING_NAME, NULL);
    return is_regular_file(path);
}
