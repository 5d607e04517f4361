/* Hints for misspelt words. */
#include "cli/hint.h"

#include <criterion/criterion.h>
#include <glib.h>

static void expect_hint(const char *word, const char *expected)
{
    static const char *const choices[] = {"check", "fix", "per-file-ignores", NULL};
    g_autofree char *hint = nl_spelling_hint(word, choices);

    cr_expect_str_eq(hint, expected);
}

Test(hint, a_near_miss_names_the_word)
{
    expect_hint("chekc", "; did you mean 'check'?");
    expect_hint("FIX", "; did you mean 'fix'?");
    expect_hint("per_file_ignores", "; did you mean 'per-file-ignores'?");
    expect_hint("ignores", "; did you mean 'per-file-ignores'?");
}

Test(hint, any_other_word_gets_the_list)
{
    g_autofree char *long_word = g_strnfill(5000, 'x');

    expect_hint("lint", "; expected one of check, fix, per-file-ignores");
    expect_hint(long_word, "; expected one of check, fix, per-file-ignores");
}
