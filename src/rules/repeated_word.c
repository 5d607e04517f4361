/* Flags a word that stands twice in a row: `get_user_user_id`. */
#include "rules/excuses/repeats.h"
#include "rules/rule.h"
#include "words/lexicon.h"

static bool stands_alone(const NlWords *words, unsigned position)
{
    return (position == 0 || words->at[position].underscores) &&
           (position + 1 == words->count || words->at[position + 1].underscores);
}

/* `Widget_widget` and `tree__tree` join two names, and `from_OffsetOffset` quotes one. */
static bool is_one_style(const NlWords *words, unsigned position)
{
    NlWord word = words->at[position];
    bool has_prefix = words->at[0].length == 1 && !word.underscores;
    bool is_copy = word.shape == words->at[position - 1].shape &&
                   stands_alone(words, position - 1) && stands_alone(words, position);
    /* `doDOMto` is cut in the wrong place. */
    bool is_miscut = word.shape == NL_SHAPE_UPPER && word.length == 2 &&
                     words->at[position - 1].shape != NL_SHAPE_UPPER;

    return word.underscores < 2 && !is_miscut &&
           (has_prefix || is_copy || nl_case_fits(words) != 1U << NL_CASE_ANY);
}

/* The position of the first word that repeats the one before it, or 0. */
static unsigned find_repeat(const NlWords *words)
{
    for (unsigned i = 1; i < words->count; i++) {
        NlWord word = words->at[i];
        if (nl_word_equal(word, words->at[i - 1]) &&
            nl_word_repetition(word) != NL_REPEATS_AS_IDIOM && is_one_style(words, i))
            return i;
    }
    return 0;
}

static bool suspects(const NlCheck *check G_GNUC_UNUSED, const NlWords *words)
{
    return find_repeat(words);
}

static unsigned find_slip(const NlCheck *check, NlId symbol, const NlWords *words)
{
    unsigned position = find_repeat(words);

    return position && !nl_repeat_is_meant(check->survey, symbol, words, position) ? position : 0;
}

static void judge(NlCheck *check, NlId symbol)
{
    NlWords words;
    nl_words_split(&words, nl_index_name(check->index, symbol));
    unsigned position = find_slip(check, symbol, &words);

    if (position)
        nl_check_report(check, symbol, NULL, "says '%.*s' twice in a row",
                        words.at[position].length, words.at[position].text);
}

static char *amend(NlCheck *check, NlId symbol, const char *name)
{
    NlWords words;
    nl_words_split(&words, name);
    unsigned position = find_slip(check, symbol, &words);
    if (!position)
        return NULL;

    for (; position; position = find_slip(check, symbol, &words))
        nl_words_splice(&words, position, 1, NULL, 0);
    return nl_case_join_verbatim(&words);
}

const NlRule nl_rule_repeated_word = {
    .name = "repeated-word",
    .summary = "Don't say a word twice in a row",
    .explanation =
        "A doubled word is mostly left by a search and replace, or by a prefix added in\n"
        "haste.\n"
        "\n"
        "Repeats that mean something are not reported: types (`long_long`), steps\n"
        "(`next_next`), one word for each argument (`multiply_matrix_matrix`), the seam\n"
        "between two names (`window_copy_copy_line` in window-copy.c), include guards,\n"
        "handlers and tests. In a large project only functions and methods are reported,\n"
        "and not a series of them with one repeat.\n",
    .example = {.path = "users.py",
                .bad = "def get_user_user_id(user):\n"
                       "    return user.id\n",
                .good = "def get_user_id(user):\n"
                        "    return user.id\n"},
    .is_default = true,
    .fix = NL_FIX_JUDGEMENT,
    .suspects = suspects,
    .judge = judge,
    .amend = amend,
};
