/* The baseline as a set in which an entry can stand more than once. */
#include "project/baseline.h"

#include <criterion/criterion.h>

static bool is_rule(const char *path G_GNUC_UNUSED, const char *rule, void *wanted)
{
    return g_str_equal(rule, wanted);
}

Test(baseline, each_entry_accepts_one_finding)
{
    g_autoptr(NlBaseline) baseline = nl_baseline_new();

    nl_baseline_add(baseline, "a.c", "case-style", "f::rowCount");
    nl_baseline_add(baseline, "a.c", "case-style", "f::rowCount");
    cr_expect_not(nl_baseline_take(baseline, "b.c", "case-style", "f::rowCount"));
    cr_expect_not(nl_baseline_take(baseline, "a.c", "affix-style", "f::rowCount"));
    cr_expect(nl_baseline_take(baseline, "a.c", "case-style", "f::rowCount"));
    cr_expect(nl_baseline_take(baseline, "a.c", "case-style", "f::rowCount"));
    cr_expect_not(nl_baseline_take(baseline, "a.c", "case-style", "f::rowCount"));
}

Test(baseline, dropping_counts_only_what_is_covered_and_left)
{
    g_autoptr(NlBaseline) baseline = nl_baseline_new();

    nl_baseline_add(baseline, "a.c", "case-style", "one");
    nl_baseline_add(baseline, "a.c", "case-style", "two");
    nl_baseline_add(baseline, "a.c", "affix-style", "three");
    nl_baseline_take(baseline, "a.c", "case-style", "one");
    cr_expect_eq(nl_baseline_drop(baseline, is_rule, "case-style"), 1);
    cr_expect(nl_baseline_take(baseline, "a.c", "affix-style", "three"));
}
