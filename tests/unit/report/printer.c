/* Escaping, colours and widths. */
#include "report/printer.h"

#include <criterion/criterion.h>
#include <jansson.h>

static char *printed(NlEscaping escaping, const char *text)
{
    char *output = NULL;
    size_t length;
    NlPrinter printer = {open_memstream(&output, &length), escaping, false};

    nl_print(&printer, NL_BOLD "\"%s\"" NL_PLAIN, text);
    fclose(printer.stream);
    return output;
}

static void expect_printed(NlEscaping escaping, const char *text, const char *expected)
{
    g_autofree char *output = printed(escaping, text);

    cr_expect_str_eq(output, expected);
}

Test(printer, json_reads_back_as_every_character)
{
    g_autoptr(GString) text = g_string_new("😀");

    for (gunichar character = 1; character < 0x2100; character++)
        g_string_append_unichar(text, character);
    g_autofree char *output = printed(NL_ESCAPE_JSON, text->str);
    json_auto_t *read = json_loads(output, JSON_DECODE_ANY, NULL);
    cr_assert_not_null(read);
    cr_expect_str_eq(json_string_value(read), text->str);
}

Test(printer, bytes_that_are_no_text_are_replaced)
{
    expect_printed(NL_ESCAPE_JSON, "caf\xE9.py", "\"caf\uFFFD.py\"");
    expect_printed(NL_ESCAPE_JSON, "cut\xE2\x82", "\"cut\uFFFD\uFFFD\"");
}

Test(printer, each_format_has_its_own_escapes)
{
    expect_printed(NL_ESCAPE_TERMINAL, "\033[2J\n", "\"\uFFFD[2J\uFFFD\"");
    expect_printed(NL_ESCAPE_XML, "<a&\n\1", "\"&#60;a&#38;&#10;&#65533;\"");
    expect_printed(NL_ESCAPE_SARIF_MESSAGE, "{0}\"", "\"{{0}}\\\"\"");
    expect_printed(NL_ESCAPE_GITHUB_MESSAGE, "5%,\n::", "\"5%25,%0A::\"");
    expect_printed(NL_ESCAPE_GITHUB_PROPERTY, "a,b:c", "\"a%2Cb%3Ac\"");
    expect_printed(NL_ESCAPE_ROFF, "--a\\", "\"\\-\\-a\\e\"");
}

Test(printer, width_counts_columns)
{
    cr_expect_eq(nl_terminal_width("e\u0301"), 1);
    cr_expect_eq(nl_terminal_width("\t合計"), 8);
}

Test(printer, a_shell_word_is_quoted_only_if_it_must_be)
{
    g_autofree char *plain = nl_shell_word("src/a.c:3");
    g_autofree char *odd = nl_shell_word("it's $HOME");

    cr_expect_str_eq(plain, "src/a.c:3");
    cr_expect_str_eq(odd, "'it'\\''s $HOME'");
}
