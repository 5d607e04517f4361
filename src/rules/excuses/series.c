/* Compares a name that has a doubled word with those declared near it. */
#include "rules/excuses/series.h"

#include "rules/queries/parameters.h"
#include "words/lexicon.h"

#include <string.h>

enum {
    /* How far on either side of a symbol the others of its file are looked for. */
    NEARBY_SYMBOLS = 2000,
    LISTED_NAMES = 5,
    SHARING_NAMES = 3,
};

/* Loops over the symbols near `symbol` that are of its group, and in its class or file. */
#define NL_EACH_SIBLING(id, survey, symbol)                                            \
    for (NlId id = (symbol) - MIN(symbol, NEARBY_SYMBOLS);                             \
         (id) < MIN((symbol) + NEARBY_SYMBOLS, (survey)->index->symbols->len); (id)++) \
        if ((survey)->tallies[id] == (survey)->tallies[symbol])

/* Whether `other` has another pair of words in the place of the doubled one, and is otherwise the
 * same: either another word twice, or that word and another. */
static bool is_other_pair(const NlWords *words, const NlWords *other, unsigned position)
{
    for (unsigned i = 0; i < words->count; i++) {
        if (i + 1 != position && i != position && !nl_word_equal(words->at[i], other->at[i]))
            return false;
    }
    bool keeps_first = nl_word_equal(words->at[position], other->at[position - 1]);
    bool keeps_second = nl_word_equal(words->at[position], other->at[position]);
    /* The word that differs must be an inner one, as any name may get a qualifier at its ends. */
    if (position + 1 == words->count)
        return keeps_second && !keeps_first;
    return keeps_first ? !keeps_second && position == 1
                       : nl_word_equal(other->at[position - 1], other->at[position]);
}

/* Beside `curveLineIntersections`, `curveCurveIntersections` is one entry in a table of pairs. */
static bool is_among_pairs(const NlSurvey *survey, NlId symbol, const NlWords *words,
                           unsigned position)
{
    const NlSymbol *record = nl_index_symbol(survey->index, symbol);
    NlParameters parameters;

    /* Many names have a qualifier before their last word, so there it takes two to make a table. */
    unsigned wanted = position + 1 == words->count && survey->is_large ? 2 : 1;
    /* A verb at either end, like a prefix of C's, is the same in many names. */
    bool is_at_end = position == 1 || position + 1 == words->count;
    nl_parameters_of(&parameters, survey->index, record->body);
    if ((is_at_end && nl_word_is_verb(words->at[position])) ||
        (position == 1 && record->language == NL_LANGUAGE_C) ||
        (record->kind <= NL_KIND_METHOD && parameters.count < 2))
        return false;
    NL_EACH_SIBLING (id, survey, symbol) {
        if (survey->spellings[survey->names[id]].word_count != words->count)
            continue;
        NlWords other;
        nl_words_split(&other, nl_index_name(survey->index, id));
        wanted -= is_other_pair(words, &other, position);
        if (wanted == 0)
            return true;
    }
    return false;
}

/* Beside `fetch_and_or` and `fetch_and_xor`, the last word of `fetch_and_and` is an entry in a
 * list. */
static bool ends_in_entry(const NlSurvey *survey, NlId symbol, const NlWords *words,
                          unsigned position)
{
    const char *name = words->at[0].text - words->leading;
    unsigned count = 0;

    if (position + 1 != words->count)
        return false;
    NL_EACH_SIBLING (id, survey, symbol) {
        count +=
            survey->spellings[survey->names[id]].word_count == words->count &&
            strncmp(nl_index_name(survey->index, id), name, words->at[position].text - name) == 0;
    }
    return count >= LISTED_NAMES;
}

/* Whether most names of a symbol's group in its class or file start with `head`, and at least
 * `fewest` do. */
static bool leads_family(const NlSurvey *survey, NlId symbol, const char *head, uint32_t fewest)
{
    uint32_t count = 0;

    NL_EACH_SIBLING (id, survey, symbol)
        count += g_str_has_prefix(nl_index_name(survey->index, id), head);
    return count >= fewest && count * 2 > nl_survey_tally(survey, symbol)->counts[NL_COUNTED_NAMES];
}

/* The name up to the end of its repeat. Free it. */
static char *doubled_head(const NlWords *words, unsigned position)
{
    const char *name = words->at[0].text - words->leading;
    NlWord word = words->at[position];

    return g_strndup(name, (size_t)(word.text + word.length - name));
}

/* Even in a small project, the prefix of a whole file's names is no slip. */
static bool is_prefix_of_file(const NlSurvey *survey, NlId symbol, const NlWords *words,
                              unsigned position)
{
    g_autofree char *head = doubled_head(words, position);

    return leads_family(survey, symbol, head, LISTED_NAMES);
}

/* A slip is made once. `lzma_lzma_` is the prefix of a whole file's functions, and
 * `exchange_exchange_bindings` is part of another name. */
static bool is_repeated_elsewhere(const NlSurvey *survey, NlId symbol, const NlWords *words,
                                  unsigned position)
{
    const NlIndex *index = survey->index;
    const char *name = words->at[0].text - words->leading;
    g_autofree char *head = doubled_head(words, position);

    NL_EACH_NAME_OPENING_ALIKE (text, survey, survey->names[symbol]) {
        const char *other = nl_index_text(index, text);
        if (!g_str_has_prefix(other, head))
            continue;
        NlId namesake = nl_index_first_named(index, text);
        bool is_part = g_str_has_prefix(other, name) != g_str_has_prefix(name, other) &&
                       survey->spellings[text].word_count > 2;
        if (survey->tallies[namesake] && (is_part || leads_family(survey, namesake, head, 2)))
            return true;
    }
    return false;
}

/* Several names end in the same repeat: `marshal_null_in_in`, `marshal_enum_in_in`. */
static bool shares_its_ending(const NlSurvey *survey, NlId symbol, const NlWords *words,
                              unsigned position)
{
    const char *ending = words->at[position - 1].text;
    unsigned count = 0;

    if (position + 1 != words->count)
        return false;
    NL_EACH_SIBLING (id, survey, symbol)
        count += g_str_has_suffix(nl_index_name(survey->index, id), ending);
    return count >= SHARING_NAMES;
}

bool nl_repeat_is_in_series(const NlSurvey *survey, NlId symbol, const NlWords *words,
                            unsigned position)
{
    if (is_prefix_of_file(survey, symbol, words, position) ||
        is_among_pairs(survey, symbol, words, position))
        return true;
    return survey->is_large && (is_repeated_elsewhere(survey, symbol, words, position) ||
                                shares_its_ending(survey, symbol, words, position) ||
                                ends_in_entry(survey, symbol, words, position));
}

bool nl_repeat_doubles_prefix(const NlSurvey *survey, NlId symbol, const NlWords *words,
                              unsigned position)
{
    const char *name = words->at[0].text - words->leading;
    g_autofree char *prefix = g_strndup(name, words->at[position].text - name);

    return leads_family(survey, symbol, prefix, LISTED_NAMES);
}
