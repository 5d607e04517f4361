/* Committing, undoing and recovering, and the journal's stored form. */
#include "rename/journal.h"
#include "rename/transaction.h"
#include "scratch.h"

#include <criterion/criterion.h>

#define STATE ".namelint"
/* Format 1 of the journal of `rename_package`. Every later release must undo it. */
#define STORED_JOURNAL NL_SOURCE_DIR "/tests/unit/rename/journal-1.bin"

static void set_up(void)
{
    scratch_enter();
    scratch_write(STATE "/.gitignore", "*");
    scratch_write("main.py", "import old");
    scratch_write("old/__init__.py", "old = 1");
}

TestSuite(transaction, .init = set_up, .fini = scratch_leave);

static bool rename_package(GError **error)
{
    g_autoptr(NlTransaction) transaction = nl_transaction_begin(STATE, NULL);
    g_autoptr(GBytes) old_import = g_bytes_new_static("import old", 10);
    g_autoptr(GBytes) new_import = g_bytes_new_static("import new", 10);
    g_autoptr(GBytes) old_value = g_bytes_new_static("old = 1", 7);
    g_autoptr(GBytes) new_value = g_bytes_new_static("new = 1", 7);
    NlChange changes[] = {{"main.py", "main.py", old_import, new_import},
                          {"old/__init__.py", "new/__init__.py", old_value, new_value}};
    NlPlan plan = {.changes = &(GArray){(char *)changes, G_N_ELEMENTS(changes)},
                   .moves = &(GArray){(char *)&(NlMove){"old", "new"}, 1}};

    return nl_transaction_commit(transaction, &plan, error);
}

static bool undo(GError **error)
{
    g_autoptr(NlTransaction) transaction = nl_transaction_begin(STATE, error);
    unsigned count = 0;

    return transaction && nl_transaction_undo(transaction, &count, error);
}

static void expect_original(void)
{
    scratch_expect("main.py", "import old");
    scratch_expect("old/__init__.py", "old = 1");
}

static void restore_stored_journal(const char *path, size_t damaged_offset)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;

    cr_assert(g_file_get_contents(STORED_JOURNAL, &bytes, &size, NULL));
    if (damaged_offset)
        bytes[damaged_offset]++;
    cr_assert(g_file_set_contents(path, bytes, (gssize)size, NULL));
}

Test(transaction, undo_takes_back_edits_and_moves_once)
{
    g_autoptr(GError) error = NULL;

    cr_assert(rename_package(NULL));
    scratch_expect("new/__init__.py", "new = 1");
    cr_assert(undo(NULL));
    expect_original();
    cr_assert_not(undo(&error));
    cr_expect_str_eq(error->message, "there is nothing to undo");
}

Test(transaction, a_file_edited_meanwhile_stops_everything)
{
    g_autoptr(GError) error = NULL;

    scratch_write("old/__init__.py", "old = 2");
    cr_assert_not(rename_package(&error));
    cr_expect_str_eq(error->message, "old/__init__.py has changed meanwhile");
    scratch_expect("main.py", "import old");
}

Test(transaction, a_failed_move_takes_the_edits_back)
{
    g_autoptr(GError) error = NULL;

    scratch_write("new/notes.txt", "");
    cr_assert_not(rename_package(&error));
    cr_expect_str_eq(error->message, "new is in the way");
    expect_original();
    cr_expect_not(nl_transaction_was_interrupted(STATE));
}

Test(transaction, format_1_can_be_undone)
{
    cr_assert(rename_package(NULL));
    restore_stored_journal(STATE "/journal", 0);
    cr_assert(undo(NULL));
    expect_original();
}

Test(transaction, a_half_written_change_is_taken_back)
{
    scratch_write("main.py", "import new");
    restore_stored_journal(STATE "/pending", 0);
    cr_expect(nl_transaction_was_interrupted(STATE));

    g_autoptr(NlTransaction) transaction = nl_transaction_begin(STATE, NULL);
    cr_expect_eq(nl_transaction_recovered_count(transaction), 1);
    expect_original();
}

Test(transaction, recovery_never_overwrites_later_work)
{
    g_autoptr(GError) error = NULL;

    scratch_write("main.py", "import new");
    scratch_write("old/__init__.py", "new = 1  # later work");
    restore_stored_journal(STATE "/pending", 0);
    cr_assert_null(nl_transaction_begin(STATE, &error));
    cr_expect(strstr(error->message, "old/__init__.py was edited"));
    scratch_expect("old/__init__.py", "new = 1  # later work");
}

Test(transaction, a_damaged_or_later_journal_is_told_apart)
{
    g_autoptr(GError) damaged = NULL;
    g_autoptr(GError) later = NULL;

    restore_stored_journal(STATE "/journal", 40);
    cr_assert_not(undo(&damaged));
    cr_expect(g_str_has_suffix(damaged->message, "it is damaged"));
    restore_stored_journal(STATE "/journal", strlen("namelint journal "));
    cr_assert_not(undo(&later));
    cr_expect(g_str_has_suffix(later->message, "a later release of namelint wrote it"));
}

Test(transaction, a_journal_may_not_name_paths_outside)
{
    const char *paths[] = {"../main.py", "/main.py", ".git/config"};

    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        NlPlan plan = {.changes = &(GArray){0},
                       .moves = &(GArray){(char *)&(NlMove){paths[i], "main.py"}, 1}};
        g_autoptr(NlJournal) journal = nl_journal_new(&plan);
        g_autoptr(GBytes) bytes = nl_journal_encode(journal);
        g_autoptr(GError) error = NULL;
        g_file_set_contents(STATE "/journal", g_bytes_get_data(bytes, NULL),
                            (gssize)g_bytes_get_size(bytes), NULL);
        cr_assert_not(undo(&error));
        cr_expect(g_str_has_suffix(error->message, "outside the work tree"));
    }
}
