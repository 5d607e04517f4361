/* Patterns and relative paths. */
#include "project/paths.h"

#include <criterion/criterion.h>

static bool covers(const char *pattern, const char *path)
{
    return nl_path_matches(path, (const char *const[]){pattern, NULL});
}

static void expect_relative(const char *path, const char *folder, const char *expected)
{
    g_autofree char *way = nl_path_relative(path, folder);

    cr_expect_str_eq(way, expected);
}

Test(paths, a_bare_name_matches_at_any_depth)
{
    cr_expect(covers("vendor", "vendor/a.c"));
    cr_expect(covers("vendor/", "src/vendor/deep/a.c"));
    cr_expect(covers("*_pb2.py", "api/v1/wire_pb2.py"));
    cr_expect_not(covers("vendor", "vendors/a.c"));
    cr_expect_not(covers("", "a.c"));
}

Test(paths, a_slash_anchors_a_pattern)
{
    cr_expect(covers("/vendor", "vendor/a.c"));
    cr_expect(covers("./vendor", "vendor/a.c"));
    cr_expect_not(covers("/vendor", "src/vendor/a.c"));
    cr_expect_not(covers("src/*.c", "lib/src/a.c"));
    cr_expect_not(covers("src/*.c", "src/deep/a.c"));
}

Test(paths, two_stars_span_any_number_of_folders)
{
    cr_expect(covers("**", "a.c"));
    cr_expect(covers("src/**", "src/deep/a.c"));
    cr_expect(covers("src/**/test_*", "src/test_a.c"));
    cr_expect(covers("**/a/b/**/c", "a/a/b/b/x/c"));
    cr_expect_not(covers("src/**", "src"));
    cr_expect_not(covers("src/**/test_*", "lib/test_a.c"));
}

Test(paths, a_folder_ends_at_a_slash)
{
    cr_expect_str_eq(nl_path_below("src/a.c", "src"), "a.c");
    cr_expect_str_eq(nl_path_below("src", "src"), "");
    cr_expect_str_eq(nl_path_below("/src", "/"), "src");
    cr_expect_null(nl_path_below("src2/a.c", "src"));
}

Test(paths, a_relative_path_climbs_as_far_as_it_must)
{
    expect_relative("/p/src/a.c", "/p", "src/a.c");
    expect_relative("/p/src/a.c", "/p/lib/deep", "../../src/a.c");
    expect_relative("/q/a.c", "/p", "../q/a.c");
    expect_relative("a.c", "src", "../a.c");
}
