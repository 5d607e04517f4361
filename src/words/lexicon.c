/* Classifies words by the lists under data/ and by their endings. */
#include "words/lexicon.h"

#include "words/list.h"

#include <embedded/acronyms.h>
#include <embedded/c_functions.h>
#include <embedded/library_names.h>
#include <embedded/nouns.h>
#include <embedded/qualities.h>
#include <embedded/repeatable_words.h>
#include <embedded/vague_words.h>
#include <embedded/verbs.h>
#include <glib.h>
#include <string.h>

static const char *find_word(const char *list, size_t list_length, NlWord word)
{
    char key[NL_MAX_NAME_BYTES];

    *key = '\0';
    for (unsigned i = 0; i < word.length; i++)
        key[i] = g_ascii_tolower(word.text[i]);
    return nl_list_find(list, list_length, key, word.length);
}

#define FIND_WORD(list, word) find_word(list, sizeof(list) - 1, word)

bool nl_word_is_verb(NlWord word)
{
    return FIND_WORD(nl_embedded_verbs, word);
}

/* A short stem makes the ending an accident: `bed`, `table`, `five`. */
static bool has_ending(NlWord word, const char *ending)
{
    size_t length = strlen(ending);

    return word.length >= length + 3 &&
           g_ascii_strncasecmp(word.text + word.length - length, ending, length) == 0;
}

bool nl_word_is_quality(NlWord word)
{
    if (FIND_WORD(nl_embedded_qualities, word))
        return true;
    /* The list of nouns holds only those that end like a quality: `variable`, `hundred`. */
    if (FIND_WORD(nl_embedded_nouns, word) || nl_word_is_verb(word))
        return false;
    return (has_ending(word, "ed") && (word.text[word.length - 3] | ' ') != 'e') ||
           has_ending(word, "able") || has_ending(word, "ible") || has_ending(word, "less") ||
           has_ending(word, "ful") || has_ending(word, "ous");
}

bool nl_word_may_be_quality(NlWord word)
{
    static const char *const endings[] = {"al", "ant", "ar", "ary", "ent", "ic", "ing", "ive"};

    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (has_ending(word, endings[i]) && !FIND_WORD(nl_embedded_nouns, word) &&
            !has_ending(word, "ment") && !nl_word_is_verb(word))
            return true;
    }
    return nl_word_is_quality(word);
}

bool nl_word_is_plural(NlWord word)
{
    return has_ending(word, "s") && !strchr("aisu", word.text[word.length - 2] | ' ');
}

bool nl_word_is_vague(NlWord word)
{
    NlWord letters = nl_word_letters(word);

    return letters.length == 0 || FIND_WORD(nl_embedded_vague_words, letters);
}

NlRepetition nl_word_repetition(NlWord word)
{
    const char *rest = FIND_WORD(nl_embedded_repeatable_words, word);

    if (!rest)
        return NL_REPEATS_BY_MISTAKE;
    return *rest == ' ' ? NL_REPEATS_AS_IDIOM : NL_REPEATS_AS_COUNT;
}

bool nl_word_is_acronym(NlWord word)
{
    return FIND_WORD(nl_embedded_acronyms, word);
}

const char *nl_word_expansion(NlWord word)
{
    const char *rest = FIND_WORD(nl_embedded_acronyms, word);

    return rest && *rest == ' ' ? rest + 1 : NULL;
}

bool nl_word_is_c_function(NlWord word)
{
    return FIND_WORD(nl_embedded_c_functions, word);
}

bool nl_name_is_counter(const char *name)
{
    NlWords words;

    nl_words_split(&words, name);
    return words.count > 0 &&
           nl_word_in(words.at[words.count - 1], "count counter i idx index j n serial");
}

bool nl_name_is_from_library(const char *name)
{
    return NL_LIST_FIND(nl_embedded_library_names, name, strlen(name));
}
