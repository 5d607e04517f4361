/* The word lists, and what is told from them. */
#include "words/identifier.h"
#include "words/lexicon.h"
#include "words/list.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <string.h>

static NlWord word(const char *text)
{
    return (NlWord){.text = text, .length = (uint8_t)strlen(text)};
}

/* This fails for a list that is not sorted by byte, as `LC_ALL=C sort` does it. */
Test(lists, hold_every_entry_where_it_is_found)
{
    g_autoptr(GDir) folder = g_dir_open(NL_SOURCE_DIR "/data", 0, NULL);

    for (const char *name = g_dir_read_name(folder); name; name = g_dir_read_name(folder)) {
        g_autofree char *path = g_build_filename(NL_SOURCE_DIR, "data", name, NULL);
        g_autofree char *list = NULL;
        size_t length = 0;
        cr_assert(g_file_get_contents(path, &list, &length, NULL));
        for (const char *line = list; *line; line = strchr(line, '\n') + 1) {
            size_t key_length = strcspn(line, " \n");
            cr_expect_eq(nl_list_find(list, length, line, key_length), line + key_length,
                         "%s: %.*s", name, (int)key_length, line);
        }
    }
}

Test(lexicon, tells_qualities_by_their_ending)
{
    cr_expect(nl_word_is_quality(word("Batched")));
    cr_expect(nl_word_is_quality(word("frozen")));
    cr_expect(nl_word_is_quality(word("hashable")));
    cr_expect_not(nl_word_is_quality(word("variable")));
    cr_expect_not(nl_word_is_quality(word("speed")));
    cr_expect_not(nl_word_is_quality(word("table")));
}

Test(lexicon, expands_no_idiom)
{
    cr_expect(g_str_has_prefix(nl_word_expansion(word("UDF")), "user defined function\n"));
    cr_expect(nl_word_is_acronym(word("Http")));
    cr_expect_null(nl_word_expansion(word("http")));
    cr_expect_not(nl_word_is_acronym(word("htt")));
}

Test(identifiers, may_be_in_any_script)
{
    cr_expect(nl_name_is_identifier("_größe2"));
    cr_expect(nl_name_is_identifier("合計"));
    cr_expect_not(nl_name_is_identifier(""));
    cr_expect_not(nl_name_is_identifier("2d"));
    cr_expect_not(nl_name_is_identifier("max-depth"));
    cr_expect_not(nl_name_is_identifier("caf\xe9"));
}

Test(keywords, belong_to_their_own_language)
{
    cr_expect(nl_name_is_c_keyword("restrict") && !nl_name_is_cpp_keyword("restrict"));
    cr_expect(nl_name_is_cpp_keyword("new") && !nl_name_is_c_keyword("new"));
    cr_expect(nl_name_is_c_keyword("__attribute__") && nl_name_is_cpp_keyword("__attribute__"));
    cr_expect(nl_name_is_python_keyword("from") && !nl_name_is_python_keyword("match"));
}

Test(lexicon, knows_the_words_that_mean_more_when_doubled)
{
    cr_expect_eq(nl_word_repetition(word("long")), NL_REPEATS_AS_IDIOM);
    cr_expect_eq(nl_word_repetition(word("Next")), NL_REPEATS_AS_COUNT);
    cr_expect_eq(nl_word_repetition(word("user")), NL_REPEATS_BY_MISTAKE);
}
