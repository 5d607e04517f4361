/* Tests names against the case styles, and writes them in one. */
#include "words/case.h"

#include <string.h>

static const char *const case_names[NL_CASE_COUNT] = {
    [NL_CASE_UNSET] = "",           [NL_CASE_SNAKE] = "snake_case",
    [NL_CASE_CAMEL] = "camelCase",  [NL_CASE_PASCAL] = "PascalCase",
    [NL_CASE_UPPER] = "UPPER_CASE", [NL_CASE_ANY] = "any",
};

const char *nl_case_name(NlCase style)
{
    return case_names[style];
}

NlCase nl_case_from_name(const char *name)
{
    for (NlCase style = NL_CASE_SNAKE; style < NL_CASE_COUNT; style++) {
        if (strcmp(name, case_names[style]) == 0)
            return style;
    }
    return NL_CASE_UNSET;
}

static bool starts_with_case(NlWord word)
{
    if (g_ascii_isalpha(word.text[0]))
        return true;
    gunichar first = g_utf8_get_char(word.text);
    return g_unichar_toupper(first) != g_unichar_tolower(first);
}

/* Whether only an underscore can show where the word starts: x86_64, 合計_値. */
static bool needs_underscore(NlWord before, NlWord word)
{
    if (g_ascii_isdigit(word.text[0]))
        return g_ascii_isdigit(before.text[before.length - 1]);
    return !starts_with_case(word);
}

unsigned nl_case_fits(const NlWords *words)
{
    enum {
        SNAKE = 1 << NL_CASE_SNAKE,
        CAMEL = 1 << NL_CASE_CAMEL,
        PASCAL = 1 << NL_CASE_PASCAL,
        UPPER = 1 << NL_CASE_UPPER,
    };
    static const unsigned fits_by_shape[] = {
        [NL_SHAPE_CASELESS] = SNAKE | CAMEL | PASCAL | UPPER,
        [NL_SHAPE_LOWER] = SNAKE | CAMEL,
        [NL_SHAPE_CAPITAL] = PASCAL,
        [NL_SHAPE_LETTER] = PASCAL | UPPER,
        [NL_SHAPE_UPPER] = PASCAL | UPPER,
        [NL_SHAPE_MIXED] = PASCAL,
    };
    unsigned fits = SNAKE | CAMEL | PASCAL | UPPER;

    for (unsigned i = 0; i < words->count; i++) {
        NlWord word = words->at[i];
        unsigned allowed = fits_by_shape[word.shape];

        if (!starts_with_case(word))
            allowed |= CAMEL | PASCAL;
        else if (word.shape == NL_SHAPE_MIXED && !g_unichar_isupper(g_utf8_get_char(word.text)))
            allowed = CAMEL;
        else if (word.shape == NL_SHAPE_MIXED && word.underscores)
            allowed |= UPPER; /* ETH_IPv6 */
        if (i > 0) {
            bool is_humped = !word.underscores || needs_underscore(words->at[i - 1], word);
            allowed = is_humped ? allowed | CAMEL | PASCAL : allowed & (SNAKE | UPPER);
        }
        fits &= allowed;
    }
    return fits | 1U << NL_CASE_ANY;
}

void nl_case_append_word(GString *name, NlWord word, NlShape shape)
{
    if (shape != NL_SHAPE_LOWER && shape != NL_SHAPE_CAPITAL && shape != NL_SHAPE_UPPER) {
        g_string_append_len(name, word.text, word.length);
        return;
    }
    for (const char *at = word.text; at < word.text + word.length; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool is_upper = shape == NL_SHAPE_UPPER || (shape == NL_SHAPE_CAPITAL && at == word.text);
        g_string_append_unichar(name,
                                is_upper ? g_unichar_toupper(letter) : g_unichar_tolower(letter));
    }
}

/* In a name that is all capitals, they don't mark an acronym. */
static NlShape shape_in_style(NlWord word, bool is_first, NlCase style, bool is_all_capitals)
{
    if (style == NL_CASE_UPPER)
        return NL_SHAPE_UPPER;
    if (style == NL_CASE_SNAKE || (style == NL_CASE_CAMEL && is_first))
        return NL_SHAPE_LOWER;
    bool is_acronym = word.shape == NL_SHAPE_UPPER || word.shape == NL_SHAPE_MIXED;
    return is_acronym && !is_all_capitals && g_unichar_isupper(g_utf8_get_char(word.text))
               ? NL_SHAPE_MIXED
               : NL_SHAPE_CAPITAL;
}

static void append_underscores(GString *name, unsigned count)
{
    while (count--)
        g_string_append_c(name, '_');
}

char *nl_case_join(const NlWords *words, NlCase style)
{
    GString *name = g_string_new(NULL);
    bool is_all_capitals = nl_case_fits(words) & 1U << NL_CASE_UPPER;
    bool is_humped = style == NL_CASE_CAMEL || style == NL_CASE_PASCAL;

    append_underscores(name, words->leading);
    for (unsigned i = 0; i < words->count; i++) {
        NlWord word = words->at[i];
        if (i > 0)
            append_underscores(name, is_humped ? needs_underscore(words->at[i - 1], word)
                                               : MAX(word.underscores, 1));
        nl_case_append_word(name, word, shape_in_style(word, i == 0, style, is_all_capitals));
    }
    append_underscores(name, words->trailing);
    return g_string_free(name, FALSE);
}

char *nl_case_join_verbatim(const NlWords *words)
{
    GString *name = g_string_new(NULL);

    append_underscores(name, words->leading);
    for (unsigned i = 0; i < words->count; i++) {
        append_underscores(name, i > 0 ? words->at[i].underscores : 0);
        g_string_append_len(name, words->at[i].text, words->at[i].length);
    }
    append_underscores(name, words->trailing);
    return g_string_free(name, FALSE);
}
