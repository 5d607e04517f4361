/* Finds what a doubled word may stand for. */
#include "rules/excuses/repeats.h"

#include "rules/excuses/borrowing.h"
#include "rules/excuses/series.h"
#include "rules/queries/mentions.h"
#include "rules/queries/names.h"
#include "rules/queries/parameters.h"
#include "words/lexicon.h"
#include "words/list.h"

#include <string.h>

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
    bool is_head_file = nl_symbol_file_is_named(index, symbol, head);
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

    return nl_name_is_declared(index, twin, 1U << NL_KIND_FUNCTION | 1U << NL_KIND_METHOD);
}

/* GObject names a function after its class, and then an interface or an event:
 * `g_local_file_file_iface_init`, `gtk_spin_button_button_press`. */
static bool serves_gobject(const NlWords *words, unsigned position)
{
    const char *rest = words->at[position].text + words->at[position].length;

    return nl_is_among(rest, "_iface_init _interface_init") ||
           nl_is_among(words->at[position].text,
                       "button_press* button_release* interface_init key_press* key_release*");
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
           has_plain_twin(survey->index, *words, position) || serves_gobject(words, position) ||
           is_pair_in_prose(survey, symbol, words->at[position]) ||
           is_about_accessor(survey, symbol, words, position) ||
           nl_name_is_borrowed(survey, symbol);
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

/* A C function may as well double the short prefix of its file: `d_d_print`. */
static bool lists_symbols(const NlSurvey *survey, NlId symbol, const NlWords *words,
                          unsigned position)
{
    NlExpectation expected = nl_survey_expectation(survey, symbol);

    if (!is_symbol(words->at[position]))
        return false;
    if (expected.language != NL_LANGUAGE_C || expected.kind != NL_KIND_FUNCTION ||
        position + 1 == words->count)
        return true;
    return !nl_repeat_doubles_prefix(survey, symbol, words, position);
}

/* A test or a handler names a thing, and then what befalls it. No thing is called `changed`. */
static bool names_event(const NlWords *words, unsigned position)
{
    return position > 1 && position + 1 == words->count && nl_word_in(words->at[0], "on test") &&
           !g_str_has_suffix(words->at[position].text, "ed");
}

bool nl_repeat_is_meant(const NlSurvey *survey, NlId symbol, const NlWords *words,
                        unsigned position)
{
    const NlIndex *index = survey->index;
    const NlSymbol *record = nl_index_symbol(index, symbol);

    /* An include guard spells a path. */
    return record->flags & NL_SYMBOL_GUARD || nl_symbol_is_in_tests(index, record) ||
           lists_symbols(survey, symbol, words, position) || names_event(words, position) ||
           counts_twice(survey, symbol, words, position) ||
           is_listed(survey, symbol, words, position) ||
           (survey->is_large && is_meant_in_large(survey, symbol, words, position)) ||
           names_arguments(index, record, words, position) ||
           takes_pair(index, record, words->at[position]) ||
           joins_names(index, record, words, position) ||
           quotes_type(survey, record, words->at[position]) ||
           nl_repeat_is_in_series(survey, symbol, words, position);
}
