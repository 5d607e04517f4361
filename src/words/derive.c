/* Puts new words into a name, written as their neighbours are. */
#include "words/derive.h"

#include "words/case.h"

#include <string.h>

/* How the name is written around a word. Names such as `Shape_get_area` have no single style. */
static NlCase style_near(const NlWords *words, unsigned position, unsigned removed)
{
    unsigned last = MIN(position + MAX(removed, 1) - 1, words->count - 1);
    NlWord word = words->at[last];
    /* A first word has no joint of its own, so the next word's counts. */
    NlWord joined = last == 0 && words->count > 1 ? words->at[1] : word;

    if (nl_case_fits(words) & 1U << NL_CASE_UPPER && word.shape != NL_SHAPE_CASELESS)
        return NL_CASE_UPPER;
    if (word.shape == NL_SHAPE_LOWER || word.shape == NL_SHAPE_CASELESS)
        return joined.underscores || words->count == 1 ? NL_CASE_SNAKE : NL_CASE_CAMEL;
    return NL_CASE_PASCAL;
}

/* A word that the name already has in capitals keeps them. */
static NlShape humped_shape(const NlWords *words, NlWord *word)
{
    for (unsigned i = 0; i < words->count; i++) {
        if (words->at[i].shape >= NL_SHAPE_UPPER && nl_word_equal(words->at[i], *word)) {
            word->text = words->at[i].text;
            return NL_SHAPE_MIXED;
        }
    }
    return word->shape == NL_SHAPE_MIXED ? NL_SHAPE_MIXED : NL_SHAPE_CAPITAL;
}

/* `stand_in` is the word whose place the first one takes, if any. */
static char *write_words(const NlWords *words, const NlWord *run, unsigned count, NlCase style,
                         const NlWord *stand_in)
{
    GString *text = g_string_new(NULL);
    bool is_humped = style == NL_CASE_CAMEL || style == NL_CASE_PASCAL;

    for (unsigned i = 0; i < count; i++) {
        NlWord word = run[i];
        NlShape shape = style == NL_CASE_UPPER ? NL_SHAPE_UPPER : NL_SHAPE_LOWER;
        bool opens = i == 0 && stand_in;

        if (is_humped && !(opens && stand_in->shape == NL_SHAPE_LOWER))
            shape = humped_shape(words, &word);
        if (!is_humped && !opens)
            g_string_append_c(text, '_');
        nl_case_append_word(text, word, shape);
    }
    return g_string_free(text, FALSE);
}

char *nl_name_replace_words(const NlWords *words, unsigned position, unsigned removed,
                            const NlWord *added, unsigned added_count)
{
    if (words->count == 0 || words->count - removed + added_count == 0)
        return NULL;
    NlWords result = *words;
    bool is_at_end = position + removed == words->count;
    const NlWord *stand_in = position < words->count ? &words->at[position] : NULL;

    /* With nothing added, the next word moves up, and is written as the one that it replaces. */
    if (added_count == 0 && !is_at_end && (position == 0 || stand_in->underscores)) {
        added = &words->at[position + removed++];
        added_count = 1;
    }
    g_autofree char *text =
        write_words(words, added, added_count, style_near(words, position, removed), stand_in);
    size_t length = strlen(text);
    NlWord run = {.text = text,
                  .length = (uint8_t)length,
                  .underscores = stand_in ? stand_in->underscores : 0};
    if (length > NL_MAX_NAME_BYTES ||
        !nl_words_splice(&result, position, removed, &run, added_count > 0))
        return NULL;
    return nl_case_join_verbatim(&result);
}

char *nl_name_derive(const char *derived, const char *old_name, const char *new_name)
{
    NlWords words;
    NlWords old_words;
    NlWords new_words;

    nl_words_split(&words, derived);
    nl_words_split(&old_words, old_name);
    nl_words_split(&new_words, new_name);
    int position = nl_words_find(&words, &old_words);
    if (position < 0 || new_words.count == 0)
        return NULL;

    /* `getIP` and `get_i_p` split differently, and still say the same. */
    g_autoptr(GString) old_letters = g_string_new(NULL);
    g_autoptr(GString) new_letters = g_string_new(NULL);
    for (unsigned i = 0; i < old_words.count; i++)
        nl_case_append_word(old_letters, old_words.at[i], NL_SHAPE_LOWER);
    for (unsigned i = 0; i < new_words.count; i++)
        nl_case_append_word(new_letters, new_words.at[i], NL_SHAPE_LOWER);
    if (g_string_equal(old_letters, new_letters))
        return NULL;
    return nl_name_replace_words(&words, (unsigned)position, old_words.count, new_words.at,
                                 new_words.count);
}
