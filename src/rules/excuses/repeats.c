/* Finds what a doubled word may stand for. */
#include "rules/excuses/repeats.h"

#include "rules/excuses/borrowing.h"
#include "rules/queries/mentions.h"
#include "rules/queries/names.h"
#include "rules/queries/parameters.h"
#include "words/lexicon.h"

#include <string.h>

enum {
    /* How far on either side of a symbol the others of its file are looked for. */
    NEARBY_SYMBOLS = 2000,
    LISTED_NAMES = 5,
};

static bool is_operand(const NlIndex *index, const NlSymbol *parameter, NlWord word)
{
    NlWords name;
    NlWords type;
    NlWords wanted = {.count = 1, .at = {word}};

    nl_words_split(&name, nl_index_text(index, parameter->name));
    nl_words_split(&type, nl_index_text(index, parameter->type));
    if (name.count == 0)
        return false;
    NlWord first = name.at[0];
    return (first.length <= 2 && first.shape == NL_SHAPE_LOWER) ||
           nl_word_in(first, "lhs rhs left right") ||
           g_ascii_strncasecmp(first.text, word.text, word.length) == 0 ||
           nl_words_find(&type, &wanted) >= 0;
}

/* `multiply_matrix_matrix(a, b)` has one word for each argument. */
static bool names_arguments(const NlIndex *index, const NlSymbol *symbol, const NlWords *words,
                            unsigned position)
{
    NlParameters parameters;

    if (position + 1 != words->count || symbol->kind > NL_KIND_METHOD ||
        nl_word_is_verb(words->at[position]))
        return false;
    nl_parameters_of(&parameters, index, symbol->body);
    const NlSymbol *first = nl_index_symbol(index, parameters.at[0]);
    const NlSymbol *second = nl_index_symbol(index, parameters.at[1]);
    return parameters.count == 2 && first->type == second->type &&
           is_operand(index, first, words->at[position]) &&
           is_operand(index, second, words->at[position]);
}

/* The word is one of a type's, or is short for all of them, as `ct` is for `CType`. */
static bool names_type(const NlIndex *index, NlText type, NlWord word)
{
    NlWords words;

    nl_words_split(&words, nl_index_text(index, type));
    return nl_words_find(&words, &(NlWords){.count = 1, .at = {word}}) >= 0 ||
           (word.length == 2 && g_ascii_strncasecmp(nl_index_text(index, type), word.text, 2) == 0);
}

/* `line1` and `line2`, `r0` and `r1`, or `Line a` and `Line b`. */
static bool are_two_of(const NlIndex *index, NlId one, NlId other, NlWord word)
{
    const char *first = nl_index_name(index, one);
    const char *second = nl_index_name(index, other);
    size_t length = strcspn(first, G_CSET_DIGITS);
    NlText type = nl_index_symbol(index, one)->type;
    bool is_of_type = type == nl_index_symbol(index, other)->type && names_type(index, type, word);

    if (is_of_type && !first[1] && !second[1])
        return true;
    return first[length] && strncmp(first, second, length) == 0 &&
           g_ascii_isdigit(second[length]) &&
           (is_of_type || g_ascii_tolower(*first) == g_ascii_tolower(*word.text));
}

static bool takes_pair(const NlIndex *index, const NlSymbol *symbol, NlWord word)
{
    NlParameters parameters;

    nl_parameters_of(&parameters, index, symbol->body);
    for (unsigned i = 1; i < parameters.count; i++) {
        if (parameters.at[i - 1] && parameters.at[i] &&
            are_two_of(index, parameters.at[i - 1], parameters.at[i], word))
            return nl_index_symbol(index, parameters.at[i])->type || !nl_word_is_verb(word);
    }
    return false;
}

static bool is_file_name(const NlIndex *index, const NlSymbol *symbol, const char *name)
{
    g_autofree char *file = g_path_get_basename(nl_index_path(index, symbol->place.file));

    file[strcspn(file, ".")] = '\0';
    return g_ascii_strcasecmp(g_strdelimit(file, "-", '_'), name) == 0;
}

static bool is_data_field(const NlIndex *index, const NlWords *words, unsigned first, unsigned last)
{
    g_autofree char *name = nl_words_text(words, first, last);
    NlText text = nl_index_find_text(index, name);

    NL_EACH_NAMESAKE (id, index, text) {
        const NlSymbol *field = nl_index_symbol(index, id);
        if (text && field->kind == NL_KIND_FIELD && !(field->flags & NL_SYMBOL_CALLABLE))
            return true;
    }
    return false;
}

/* Whether a field of several words ends just before `position`. */
static bool follows_field(const NlIndex *index, const NlWords *words, unsigned position)
{
    for (unsigned first = 1; first + 1 < position; first++) {
        if (is_data_field(index, words, first, position - 1))
            return true;
    }
    return false;
}

/* The repeat is the seam between two names: `ovs_numa` and `numa_id` in ovs-numa.c, or
 * `window_copy` and the verb of `copy_line`. Or it tells `tty_code_code` from `tty_code`. */
static bool joins_names(const NlIndex *index, const NlSymbol *symbol, const NlWords *words,
                        unsigned position)
{
    const unsigned locals = 1U << NL_KIND_VARIABLE | 1U << NL_KIND_PARAMETER;
    g_autofree char *head = nl_words_text(words, 0, position - 1);
    bool is_head_file = is_file_name(index, symbol, head);
    bool is_head_name = is_head_file || nl_name_is_declared(index, head, ~locals);
    bool is_verb = nl_word_is_verb(words->at[position]);

    if (position + 1 == words->count)
        return is_head_name && !words->leading && !words->trailing;
    if (is_data_field(index, words, position, words->count - 1))
        return position == 1 || is_head_name || is_verb;
    if (position > 1 && is_head_file)
        return is_verb ? !nl_word_is_verb(words->at[position + 1])
                       : is_data_field(index, words, position, position + 1);
    return words->at[position].length <= 2 && follows_field(index, words, position);
}

/* Whether the file holds the phrase in a name that is no function's: a tag, an outside type. */
static bool is_quoted_in_file(const NlSurvey *survey, const NlSymbol *symbol, const char *phrase)
{
    g_autoptr(NlSource) source = nl_symbol_source(survey->index, survey->settings->sources, symbol);
    g_autoptr(GPtrArray) names = nl_text_names_holding(source ? source->text : "", phrase);

    for (unsigned i = 0; i < names->len; i++) {
        if (!nl_name_is_declared(survey->index, names->pdata[i],
                                 1U << NL_KIND_FUNCTION | 1U << NL_KIND_METHOD))
            return true;
    }
    return false;
}

/* `get_get_value` fetches a `get_value` that the file speaks of, and that is not the project's. */
static bool is_about_accessor(const NlSurvey *survey, NlId symbol, const NlWords *words,
                              unsigned position)
{
    if (position + 1 == words->count || !nl_word_in(words->at[position], "get set"))
        return false;
    g_autofree char *accessor = nl_words_text(words, position, position + 1);
    return is_quoted_in_file(survey, nl_index_symbol(survey->index, symbol), accessor);
}

/* `visit_type_type` is about the class `TypeType`. */
static bool quotes_type(const NlSurvey *survey, const NlSymbol *symbol, NlWord word)
{
    g_autoptr(GString) name = g_string_new(NULL);

    nl_case_append_word(name, word, NL_SHAPE_CAPITAL);
    nl_case_append_word(name, word, NL_SHAPE_CAPITAL);
    return symbol->kind != NL_KIND_TYPE &&
           (nl_name_is_declared(survey->index, name->str, 1U << NL_KIND_TYPE) ||
            (survey->is_large && is_quoted_in_file(survey, symbol, name->str)));
}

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
    NlId end = MIN(symbol + NEARBY_SYMBOLS, survey->index->symbols->len);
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
    for (NlId id = symbol - MIN(symbol, NEARBY_SYMBOLS); id < end; id++) {
        if (survey->tallies[id] != survey->tallies[symbol] ||
            survey->spellings[survey->names[id]].word_count != words->count)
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
    NlId end = MIN(symbol + NEARBY_SYMBOLS, survey->index->symbols->len);
    unsigned count = 0;

    if (position + 1 != words->count)
        return false;
    for (NlId id = symbol - MIN(symbol, NEARBY_SYMBOLS); id < end; id++) {
        count +=
            survey->tallies[id] == survey->tallies[symbol] &&
            survey->spellings[survey->names[id]].word_count == words->count &&
            strncmp(nl_index_name(survey->index, id), name, words->at[position].text - name) == 0;
    }
    return count >= LISTED_NAMES;
}

/* `next_next` takes two steps, and `str_str` has two operands. A large project has so many
 * functions with such words that there only the operands count. */
static bool counts_twice(const NlSurvey *survey, NlId symbol, const NlWords *words,
                         unsigned position)
{
    NlParameters parameters;

    nl_parameters_of(&parameters, survey->index, nl_index_symbol(survey->index, symbol)->body);
    return nl_word_repetition(words->at[position]) == NL_REPEATS_AS_COUNT &&
           ((position + 1 == words->count && parameters.count > 1) || !survey->is_large);
}

/* The file's prose speaks of a pair: "tip-to-tip distances". */
static bool is_pair_in_prose(const NlSurvey *survey, NlId symbol, NlWord word)
{
    static const char *const joints[] = {" to ", "-to-", "-", "/"};
    g_autoptr(NlSource) source = nl_symbol_source(survey->index, survey->settings->sources,
                                                  nl_index_symbol(survey->index, symbol));

    for (size_t i = 0; source && i < G_N_ELEMENTS(joints); i++) {
        g_autofree char *phrase = g_strdup_printf(" %.*s%s%.*s ", word.length, word.text, joints[i],
                                                  word.length, word.text);
        if (strcasestr(source->text, phrase))
            return true;
    }
    return false;
}

/* Where both spellings have lived side by side, the repeat is what tells them apart. */
static bool has_plain_twin(const NlIndex *index, NlWords words, unsigned position)
{
    nl_words_splice(&words, position, 1, NULL, 0);
    g_autofree char *twin = nl_case_join_verbatim(&words);

    return nl_name_is_declared(index, twin, ~0U);
}

/* How many names of a symbol's group in its class or file start with `head`. */
static uint32_t count_family(const NlSurvey *survey, NlId symbol, const char *head)
{
    NlId end = MIN(symbol + NEARBY_SYMBOLS, survey->index->symbols->len);
    uint32_t count = 0;

    for (NlId id = symbol - MIN(symbol, NEARBY_SYMBOLS); id < end; id++) {
        count += survey->tallies[id] == survey->tallies[symbol] &&
                 g_str_has_prefix(nl_index_name(survey->index, id), head);
    }
    return count;
}

/* Whether those are most of the names there. */
static bool leads_family(const NlSurvey *survey, NlId symbol, const char *head)
{
    uint32_t count = count_family(survey, symbol, head);

    return count > 1 && count * 2 > nl_survey_tally(survey, symbol)->counts[NL_COUNTED_NAMES];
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

    return count_family(survey, symbol, head) >= LISTED_NAMES && leads_family(survey, symbol, head);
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
        if (survey->tallies[namesake] && (is_part || leads_family(survey, namesake, head)))
            return true;
    }
    return false;
}

/* Data is often named by a category and a value, as in LLDP_CAP_CAP, and so are the types of a
 * family: `BinaryBinaryDumper`. A project must have some size to have such lists. */
static bool is_listed(const NlSurvey *survey, NlId symbol, const NlWords *words, unsigned position)
{
    NlKind kind = nl_survey_expectation(survey, symbol).kind;
    bool is_data = kind > NL_KIND_METHOD &&
                   (position + 1 == words->count || words->at[position].shape == NL_SHAPE_UPPER);

    return (is_data || kind == NL_KIND_TYPE) && nl_survey_project_tally(survey, symbol)->is_settled;
}

/* A macro joins names as it is told, and a step of a scenario spells out its sentence. */
static bool is_spelled_for_other(const NlSurvey *survey, NlId symbol)
{
    const NlSymbol *record = nl_index_symbol(survey->index, symbol);

    return record->flags & NL_SYMBOL_BY_MACRO ||
           (record->flags & NL_SYMBOL_DECORATED &&
            strstr(nl_index_path(survey->index, record->place.file), "steps/"));
}

/* Nearly every repeat that lasts in a large project is meant, so there only a function's is
 * doubted, and not that of a verb and its object, as in `check_check`. */
static bool is_meant_in_large(const NlSurvey *survey, NlId symbol, const NlWords *words,
                              unsigned position)
{
    return nl_survey_expectation(survey, symbol).kind > NL_KIND_METHOD || words->count == 2 ||
           is_spelled_for_other(survey, symbol) ||
           has_plain_twin(survey->index, *words, position) ||
           is_repeated_elsewhere(survey, symbol, words, position) ||
           ends_in_entry(survey, symbol, words, position) ||
           is_pair_in_prose(survey, symbol, words->at[position]) ||
           is_about_accessor(survey, symbol, words, position) ||
           nl_name_is_borrowed(survey, symbol);
}

bool nl_repeat_is_meant(const NlSurvey *survey, NlId symbol, const NlWords *words,
                        unsigned position)
{
    const NlIndex *index = survey->index;
    const NlSymbol *record = nl_index_symbol(index, symbol);

    /* An include guard spells a path. A test or a handler names a thing, and then what befalls it.
     */
    return record->flags & NL_SYMBOL_GUARD || nl_symbol_is_in_tests(index, record) ||
           (position > 1 && position + 1 == words->count && nl_word_in(words->at[0], "on test")) ||
           counts_twice(survey, symbol, words, position) ||
           is_listed(survey, symbol, words, position) ||
           is_prefix_of_file(survey, symbol, words, position) ||
           (survey->is_large && is_meant_in_large(survey, symbol, words, position)) ||
           names_arguments(index, record, words, position) ||
           takes_pair(index, record, words->at[position]) ||
           joins_names(index, record, words, position) ||
           quotes_type(survey, record, words->at[position]) ||
           is_among_pairs(survey, symbol, words, position);
}
