/* Reading, decoding and locating in files. */
#include "index/sources.h"
#include "scratch.h"

#include <criterion/criterion.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(sources, .init = scratch_enter, .fini = scratch_leave);

static NlSource *read_as(const char *path, const char *bytes, GError **error)
{
    g_autoptr(NlSources) sources = nl_sources_new();

    scratch_write(path, bytes);
    return nl_sources_read(sources, path, error);
}

Test(sources, a_declared_encoding_goes_both_ways)
{
    const char *bytes = "#!/usr/bin/python3\r\n# -*- coding: latin_1 -*-\r\ncaf\xe9 = 1\r\n";
    g_autoptr(NlSource) source = read_as("a.py", bytes, NULL);
    g_autoptr(GBytes) encoded = nl_source_encode(source, source->text, source->length, NULL);
    g_autoptr(GBytes) original = g_bytes_new(bytes, strlen(bytes));

    cr_expect(g_str_has_suffix(source->text, "café = 1\r\n"));
    cr_expect(g_bytes_equal(encoded, original));
}

Test(sources, only_an_opening_python_comment_declares_an_encoding)
{
    g_autoptr(NlSource) after_code = read_as("a.py", "x = 1\n# coding: latin-1\n", NULL);
    g_autoptr(NlSource) in_c = read_as("a.c", "#pragma coding: latin-1\n", NULL);

    cr_expect_null(after_code->encoding);
    cr_expect_null(in_c->encoding);
}

Test(sources, an_unknown_encoding_is_named)
{
    g_autoptr(GError) error = NULL;

    cr_assert_null(read_as("a.py", "# coding: klingon\n", &error));
    cr_expect(g_str_has_prefix(error->message, "cannot be read as klingon"));
}

Test(sources, a_pipe_and_a_huge_file_are_refused)
{
    g_autoptr(NlSources) sources = nl_sources_new();
    g_autoptr(GError) error = NULL;

    scratch_write("huge.c", "");
    cr_assert(truncate("huge.c", NL_MAX_FILE_BYTES + 1) == 0 && mkfifo("pipe.c", 0600) == 0);
    cr_expect_null(nl_sources_read(sources, "pipe.c", NULL));
    cr_assert_null(nl_sources_read(sources, "huge.c", &error));
    cr_expect_str_eq(error->message, "larger than the limit of 64 MiB");
}

Test(sources, positions_count_characters_and_any_line_end)
{
    g_autoptr(NlSource) source = read_as("a.c",
                                         "\xEF\xBB\xBF"
                                         "é a\r\n\xe9 b\r😀c\n\nd",
                                         NULL);
    const struct {
        char letter;
        uint32_t line;
        uint32_t column;
    } expected[] = {{'a', 1, 3}, {'b', 2, 3}, {'c', 3, 2}, {'d', 5, 1}, {'b', 2, 3}};
    NlPosition position = {0};

    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        nl_source_locate(source, strchr(source->text, expected[i].letter) - source->text,
                         &position);
        cr_expect(position.line == expected[i].line && position.column == expected[i].column,
                  "%c is at %u:%u", expected[i].letter, position.line, position.column);
    }
}
