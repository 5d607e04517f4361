#include "project/compile_commands.h"
#include "scratch.h"

#include <criterion/criterion.h>

TestSuite(flags, .init = scratch_enter, .fini = scratch_leave);

static void expect_allowed(const char *command_line, const char *expected)
{
    g_auto(GStrv) command = g_strsplit(command_line, " ", -1);
    g_autoptr(NlRebaser) rebaser = nl_rebaser_new();
    g_auto(GStrv) allowed = nl_flags_allow((const char **)command, "build", rebaser).arguments;
    g_autofree char *joined = g_strjoinv(" ", allowed);

    cr_expect_str_eq(joined, expected);
}

Test(flags, what_writes_files_or_loads_code_is_dropped)
{
    expect_allowed("cc -MD -MF a.d -Wp,-MD,b.d -MJ c.json -fmodules-cache-path=d --config e.cfg "
                   "-Xclang -load -Xclang -Df.so -fplugin=g.so -include-pch h.pch -o -Dout -c a.c",
                   "");
}

Test(flags, what_changes_the_meaning_is_kept)
{
    expect_allowed("cc -D A=1 -UB -Wp,-DC -std=c99 -fno-exceptions -O2 -Wall -mavx2 a.c",
                   "-DA=1 -UB -DC -std=c99 -fno-exceptions -mavx2");
}

Test(flags, folders_count_from_the_top_of_the_work_tree)
{
    expect_allowed("cc -I../include -iquote gen -I.. -isystem /opt/sdk a.c",
                   "-I include -iquote build/gen -I . -isystem /opt/sdk");
}

Test(flags, own_system_folders_are_ordinary_but_come_last)
{
    expect_allowed("cc -isystem ../vendor -I../src a.c", "-I src -I vendor");
}

Test(flags, a_value_can_not_smuggle_in_an_option)
{
    expect_allowed("cc -I -MFa.d -include @more -D", "");
}

Test(flags, response_files_are_filtered_and_do_not_nest)
{
    scratch_write("build/flags.rsp", "-DA -MF a.d @flags.rsp");
    expect_allowed("cc @flags.rsp @absent.rsp a.c", "-DA");
}

Test(flags, the_first_build_folder_by_name_holds_the_database)
{
    scratch_write("build-b/compile_commands.json", "[{\"file\": \"b.c\", \"command\": \"cc\"}]");
    scratch_write(
        "build-a/compile_commands.json",
        "[{\"directory\": \"..\", \"file\": \"a.c\", \"arguments\": [\"g++\", \"a.c\"]}]");
    g_autoptr(GArray) commands = nl_compile_commands_load(".", NULL, NULL);
    const NlCompileCommand *command = NULL;

    cr_assert_eq(commands->len, 1);
    cr_assert_eq(nl_compile_commands_find(commands, "a.c", &command), 1);
    cr_expect(command->flags.says_cpp);
}

Test(flags, a_named_build_folder_must_hold_a_database)
{
    g_autoptr(GError) error = NULL;

    cr_assert_null(nl_compile_commands_load(".", "out", &error));
    cr_expect_str_eq(error->message, "there is no compile_commands.json in out");
}
