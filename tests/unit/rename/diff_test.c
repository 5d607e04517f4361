/* Plans as patches. */
#include "rename/rename.h"

#include <criterion/criterion.h>

static void expect_patch(NlChange change, const char *before, const char *after,
                         const char *expected)
{
    g_autoptr(GBytes) old_bytes = before ? g_bytes_new(before, strlen(before)) : NULL;
    g_autoptr(GBytes) new_bytes = after ? g_bytes_new(after, strlen(after)) : NULL;

    change.before = old_bytes;
    change.after = new_bytes;
    g_autoptr(GString) patch = nl_plan_diff(&(NlPlan){.changes = &(GArray){(char *)&change, 1}});
    cr_expect_str_eq(patch->str, expected, "got:\n%s", patch->str);
}

Test(diff, distant_changes_get_hunks_of_their_own)
{
    expect_patch((NlChange){.path = "a", .new_path = "a"}, "x\n1\n2\n3\n4\n5\n6\n7\nx",
                 "y\n1\n2\n3\n4\n5\n6\n7\ny",
                 "diff --git a/a b/a\n--- a/a\n+++ b/a\n"
                 "@@ -1,4 +1,4 @@\n-x\n+y\n 1\n 2\n 3\n"
                 "@@ -6,4 +6,4 @@\n 5\n 6\n 7\n"
                 "-x\n\\ No newline at end of file\n+y\n\\ No newline at end of file\n");
}

Test(diff, a_line_may_be_split)
{
    expect_patch((NlChange){.path = "a", .new_path = "a"}, "1\r\nx y\r\n2\r\n",
                 "1\r\nx\r\ny\r\n2\r\n",
                 "diff --git a/a b/a\n--- a/a\n+++ b/a\n"
                 "@@ -1,3 +1,4 @@\n 1\r\n-x y\r\n+x\r\n+y\r\n 2\r\n");
}

Test(diff, odd_paths_are_quoted_in_a_move)
{
    expect_patch((NlChange){.path = "é/a b", .new_path = "new/a"}, NULL, NULL,
                 "diff --git \"a/\\303\\251/a b\" b/new/a\n"
                 "rename from \"\\303\\251/a b\"\nrename to new/a\n");
}
