/* Flags a word that stands twice in a row: `get_user_user_id`. */
#include "rules/inference/borrowing.h"
#include "rules/queries/mentions.h"
#include "rules/queries/names.h"
#include "rules/queries/parameters.h"
#include "rules/rule.h"
#include "words/lexicon.h"

#include <string.h>

/* How far on either side of a symbol the others of its file are looked for. */
enum {
    NEARBY_SYMBOLS = 2000
};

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

    return word.underscores < 2 &&
           (has_prefix || is_copy || nl_case_fits(words) != 1U << NL_CASE_ANY);
}

/* `x_x`, `u8_u8` and `vec3_vec3` list operands, but `utf8_utf8` does not. */
static bool is_symbol(NlWord word)
{
    NlWord letters = nl_word_letters(word);

    if (letters.length == word.length)
        return word.length == 1 || word.shape == NL_SHAPE_CASELESS;
    return letters.length <= 2 || word.shape == NL_SHAPE_CASELESS ||
           nl_word_repetition(letters) != NL_REPEATS_BY_MISTAKE;
}

/* The position of the first word that repeats the one before it, or 0. */
static unsigned find_repeat(const NlWords *words)
{
    for (unsigned i = 1; i < words->count; i++) {
        NlWord word = words->at[i];
        if (nl_word_equal(word, words->at[i - 1]) && !is_symbol(word) &&
            nl_word_repetition(word) != NL_REPEATS_AS_IDIOM && is_one_style(words, i))
            return i;
    }
    return 0;
}

static bool suspects(const NlCheck *check G_GNUC_UNUSED, const NlWords *words)
{
    return find_repeat(words);
}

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
    return first->type == second->type && is_operand(index, first, words->at[position]) &&
           is_operand(index, second, words->at[position]);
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

/* Whether the file holds the phrase in a name of its own, such as a tag or an outside type. */
static bool is_quoted_in_file(const NlCheck *check, const NlSymbol *symbol, const char *phrase)
{
    g_autoptr(NlSource) source = nl_symbol_source(check->index, check->settings->sources, symbol);
    g_autoptr(GPtrArray) names = nl_text_names_holding(source ? source->text : "", phrase);

    for (unsigned i = 0; i < names->len; i++) {
        if (!nl_name_is_declared(check->index, names->pdata[i], ~0U))
            return true;
    }
    return false;
}

/* `visit_type_type` is about the class `TypeType`. */
static bool quotes_type(const NlCheck *check, const NlSymbol *symbol, NlWord word)
{
    g_autoptr(GString) name = g_string_new(NULL);

    nl_case_append_word(name, word, NL_SHAPE_CAPITAL);
    nl_case_append_word(name, word, NL_SHAPE_CAPITAL);
    return symbol->kind != NL_KIND_TYPE &&
           (nl_name_is_declared(check->index, name->str, 1U << NL_KIND_TYPE) ||
            (nl_project_is_large(check->survey, symbol->language) &&
             is_quoted_in_file(check, symbol, name->str)));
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
    return keeps_first ? !keeps_second
                       : nl_word_equal(other->at[position - 1], other->at[position]);
}

/* Beside `curveLineIntersections`, `curveCurveIntersections` is one entry in a table of pairs. */
static bool is_among_pairs(const NlCheck *check, NlId symbol, const NlWords *words,
                           unsigned position)
{
    const NlSurvey *survey = check->survey;
    const NlSymbol *record = nl_index_symbol(check->index, symbol);
    NlId end = MIN(symbol + NEARBY_SYMBOLS, check->index->symbols->len);
    NlParameters parameters;

    /* A verb at either end, like a prefix of C's, is the same in many names. */
    bool is_at_end = position == 1 || position + 1 == words->count;
    nl_parameters_of(&parameters, check->index, record->body);
    if ((is_at_end && nl_word_is_verb(words->at[position])) ||
        (position == 1 && record->language == NL_LANGUAGE_C) ||
        (record->kind <= NL_KIND_METHOD && parameters.count < 2))
        return false;
    for (NlId id = symbol - MIN(symbol, NEARBY_SYMBOLS); id < end; id++) {
        if (survey->tallies[id] != survey->tallies[symbol] ||
            survey->spellings[survey->names[id]].word_count != words->count)
            continue;
        NlWords other;
        nl_words_split(&other, nl_index_name(check->index, id));
        if (is_other_pair(words, &other, position))
            return true;
    }
    return false;
}

/* `next_next` takes two steps, and `str_str` has two operands. A large project has so many
 * functions with such words that there a repeat counts only as their last. */
static bool counts_twice(const NlCheck *check, NlId symbol, const NlWords *words, unsigned position)
{
    return nl_word_repetition(words->at[position]) == NL_REPEATS_AS_COUNT &&
           (position + 1 == words->count ||
            nl_index_symbol(check->index, symbol)->kind > NL_KIND_METHOD ||
            !nl_check_is_large(check, symbol));
}

/* Where both spellings have lived side by side, the repeat is what tells them apart. */
static bool has_plain_twin(const NlCheck *check, NlId symbol, NlWords words, unsigned position)
{
    nl_words_splice(&words, position, 1, NULL, 0);
    g_autofree char *twin = nl_case_join_verbatim(&words);

    return nl_check_is_large(check, symbol) && nl_name_is_declared(check->index, twin, ~0U);
}

/* Data is often named by a category and a value: LLDP_CAP_CAP, `name_offset_offset`. So are the
 * types of a family: `BinaryBinaryDumper`. A project must be large to have such lists. */
static bool is_listed(const NlCheck *check, NlId symbol, const NlWords *words, unsigned position)
{
    NlKind kind = nl_survey_expectation(check->survey, symbol).kind;
    bool is_data = kind > NL_KIND_METHOD &&
                   (position + 1 == words->count || words->at[position].shape == NL_SHAPE_UPPER);

    return (is_data || kind == NL_KIND_TYPE) &&
           nl_survey_project_tally(check->survey, symbol)->is_settled;
}

static bool is_meant(const NlCheck *check, NlId symbol, const NlWords *words, unsigned position)
{
    const NlIndex *index = check->index;
    const NlSymbol *record = nl_index_symbol(index, symbol);

    /* An include guard spells a path. */
    return record->flags & NL_SYMBOL_GUARD || nl_symbol_is_in_tests(index, record) ||
           counts_twice(check, symbol, words, position) ||
           has_plain_twin(check, symbol, *words, position) ||
           is_listed(check, symbol, words, position) ||
           names_arguments(index, record, words, position) ||
           joins_names(index, record, words, position) ||
           quotes_type(check, record, words->at[position]) ||
           is_among_pairs(check, symbol, words, position);
}

static unsigned find_slip(const NlCheck *check, NlId symbol, const NlWords *words)
{
    unsigned position = find_repeat(words);

    return position && !is_meant(check, symbol, words, position) ? position : 0;
}

static void judge(NlCheck *check, NlId symbol)
{
    NlWords words;
    nl_words_split(&words, nl_index_name(check->index, symbol));
    unsigned position = find_slip(check, symbol, &words);

    if (position && !nl_name_is_borrowed(check->survey, symbol))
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
        "between two names (`window_copy_copy_line` in window-copy.c), include guards, and\n"
        "names in tests.\n",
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
