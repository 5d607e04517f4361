/* Splitting, restyling and deriving names. */
#include "words/case.h"
#include "words/derive.h"

#include <criterion/criterion.h>

static void expect_words(const char *name, const char *expected)
{
    g_autoptr(GString) found = g_string_new(NULL);
    NlWords words;

    nl_words_split(&words, name);
    for (unsigned i = 0; i < words.count; i++)
        g_string_append_printf(found, "%s%.*s", i ? " " : "", words.at[i].length, words.at[i].text);
    cr_expect_str_eq(found->str, expected, "%s was split into '%s'", name, found->str);
}

Test(words, end_at_underscores_and_humps)
{
    expect_words("__load_all__rows_", "load all rows");
    expect_words("loadAllRows", "load All Rows");
    expect_words("HTTPServer", "HTTP Server");
    expect_words("getX", "get X");
    expect_words("leseÜbersicht", "lese Übersicht");
}

Test(words, take_the_digits_after_them)
{
    expect_words("sha256Sum", "sha256 Sum");
    expect_words("decodeUTF8Text", "decode UTF8 Text");
    expect_words("x86_64_entry", "x86 64 entry");
    expect_words("I2CBus", "I2C Bus");
    expect_words("conv2D", "conv2D");
    expect_words("make3DMesh", "make3D Mesh");
    expect_words("get3DESKey", "get3 DES Key");
}

Test(words, keep_mixed_acronyms_whole)
{
    expect_words("getURLsFor", "get URLs For");
    expect_words("parseIPv6Address", "parse IPv6 Address");
    expect_words("isNaN", "is NaN");
    expect_words("OAuth2Token", "OAuth2 Token");
    expect_words("DoSomething", "Do Something");
    expect_words("TCPUser", "TCP User");
    expect_words("runPostgreSQLQuery", "run PostgreSQL Query");
    expect_words("getWiFiName", "get WiFi Name");
    expect_words("countNaNs", "count NaNs");
}

Test(words, tell_as_and_is_from_a_plural)
{
    expect_words("dumpJSONAsText", "dump JSON As Text");
    expect_words("checkURLIsValid", "check URL Is Valid");
    expect_words("listAPIsOnce", "list APIs Once");
    expect_words("countROIs", "count ROIs");
}

Test(words, are_none_in_a_name_past_the_limits)
{
    g_autofree char *long_name = g_strnfill(NL_MAX_NAME_BYTES + 1, 'a');
    g_autoptr(GString) wordy = g_string_new(NULL);

    for (unsigned i = 0; i <= NL_MAX_WORDS; i++)
        g_string_append(wordy, "a_");
    expect_words(long_name, "");
    expect_words(wordy->str, "");
    expect_words("caf\xe9", "");
    expect_words("___", "");
}

static void expect_styled(const char *name, NlCase style, const char *expected)
{
    NlWords words;

    nl_words_split(&words, name);
    g_autofree char *styled = nl_case_join(&words, style);
    cr_expect_str_eq(styled, expected, "%s became %s", name, styled);
}

Test(styles, keep_outer_underscores_and_acronyms)
{
    expect_styled("_divFactor_", NL_CASE_SNAKE, "_div_factor_");
    expect_styled("MAX_SIZE", NL_CASE_PASCAL, "MaxSize");
    expect_styled("parse_URL", NL_CASE_CAMEL, "parseURL");
    expect_styled("URLParser", NL_CASE_CAMEL, "urlParser");
    expect_styled("x86_64_entry", NL_CASE_CAMEL, "x86_64Entry");
    expect_styled("größeBerechnen", NL_CASE_UPPER, "GRÖßE_BERECHNEN");
}

/* Or else `fix` would leave findings behind. */
Test(styles, give_a_name_that_fits)
{
    static const char *const pieces[] = {"a", "B",  "ab", "Ab", "AB", "s",  "v6",
                                         "1", "2D", "_",  "é",  "É",  "合", "NaN"};
    const size_t count = G_N_ELEMENTS(pieces);

    for (size_t n = 0; n < count * count * count * count; n++) {
        g_autofree char *name =
            g_strconcat(pieces[n % count], pieces[n / count % count],
                        pieces[n / count / count % count], pieces[n / count / count / count], NULL);
        for (NlCase style = NL_CASE_SNAKE; style <= NL_CASE_UPPER; style++) {
            NlWords words;
            nl_words_split(&words, name);
            g_autofree char *styled = nl_case_join(&words, style);
            nl_words_split(&words, styled);
            if (!(nl_case_fits(&words) & 1U << style))
                cr_assert_fail("%s became %s, which is not %s", name, styled, nl_case_name(style));
        }
    }
}

static char *draw_snake_name(GRand *chance)
{
    static const char *const vocabulary[] = {"row", "url", "utf8", "id", "sha256", "été", "is"};
    GString *name = g_string_new_len("__", g_rand_int_range(chance, 0, 3));

    for (int i = 0, count = g_rand_int_range(chance, 1, NL_MAX_WORDS + 1); i < count; i++)
        g_string_append_printf(name, "%s%s", i ? "_" : "",
                               vocabulary[g_rand_int_range(chance, 0, G_N_ELEMENTS(vocabulary))]);
    return g_string_free(g_string_append_len(name, "__", g_rand_int_range(chance, 0, 3)), false);
}

Test(styles, keep_the_words_there_and_back)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);

    for (int i = 0; i < 5000; i++) {
        g_autofree char *name = draw_snake_name(chance);
        NlWords words;
        nl_words_split(&words, name);
        g_autofree char *styled =
            nl_case_join(&words, g_rand_int_range(chance, NL_CASE_SNAKE, NL_CASE_UPPER + 1));
        expect_styled(styled, NL_CASE_SNAKE, name);
    }
}

static void expect_derived(const char *name, const char *old_name, const char *new_name,
                           const char *expected)
{
    g_autofree char *derived = nl_name_derive(name, old_name, new_name);

    cr_expect_eq(g_strcmp0(derived, expected), 0, "%s became %s", name, derived);
}

Test(derived_names, keep_their_own_style)
{
    expect_derived("scripted_enum_comp", "enum_comp", "enum_name", "scripted_enum_name");
    expect_derived("pyGetSize", "get_size", "count_chars", "pyCountChars");
    expect_derived("getSizeImpl_", "get_size", "count_all_chars", "countAllCharsImpl_");
    expect_derived("Shape_get_size", "get_size", "area", "Shape_area");
    expect_derived("Shape_size", "size", "countChars", "Shape_count_chars");
    expect_derived("GET_SIZE_DOC", "get_size", "area", "AREA_DOC");
    expect_derived("SortItems", "sort_items", "order", "Order");
}

Test(derived_names, change_only_with_the_words)
{
    expect_derived("py_get_size", "get_size", "getSize", NULL);
    expect_derived("py_get_sizes", "get_size", "area", NULL);
}
