/* Looks for a name's spelling where someone else must have chosen it. */
#include "rules/excuses/borrowing.h"

#include "rules/excuses/copies.h"
#include "rules/excuses/tolerance.h"
#include "rules/inference/ballot.h"
#include "rules/queries/mentions.h"
#include "rules/queries/names.h"
#include "rules/queries/peers.h"
#include "words/lexicon.h"

#include <string.h>

enum {
    /* A spelling that so many files declare is a term of the project's field. */
    WIDESPREAD_FILES = 3,
    /* A file that calls so many outside names of one case works in that library's dialect. */
    DIALECT_NAMES = 3,
};

static bool is_widespread(const NlIndex *index, const NlSymbol *symbol)
{
    NlId files[WIDESPREAD_FILES];
    unsigned count = 0;

    NL_EACH_NAMESAKE (id, index, symbol->name) {
        unsigned known = 0;
        files[count] = nl_index_symbol(index, id)->place.file;
        while (files[known] != files[count])
            known++;
        count += known == count;
        if (count == WIDESPREAD_FILES)
            return true;
    }
    return false;
}

/* The case of a name that only outside code declares, or NL_CASE_ANY. */
static NlCase foreign_case(const NlIndex *index, const char *name)
{
    NlWords words;

    nl_words_split(&words, name);
    NlCase style = nl_ballot_case(nl_case_fits(&words));
    if (words.count < 2 || nl_name_is_from_library(name))
        return NL_CASE_ANY;
    NlText text = nl_index_find_text(index, name);
    NL_EACH_NAMESAKE (id, index, text) {
        const NlSymbol *namesake = nl_index_symbol(index, id);
        if (text && !(namesake->flags & (NL_SYMBOL_OUTSIDE | NL_SYMBOL_IMPOSED)))
            return NL_CASE_ANY;
    }
    return style;
}

/* Most C files call some library in another case, so a function needs its prefix too. */
static bool is_akin(const NlSymbol *symbol, const NlWords *own, const char *other)
{
    NlWords words;

    if (symbol->language == NL_LANGUAGE_PYTHON)
        return g_ascii_islower(*other);
    nl_words_split(&words, other);
    return symbol->kind != NL_KIND_FUNCTION ||
           (words.count > 0 && nl_word_equal(words.at[0], own->at[0]) &&
            !nl_word_is_verb(own->at[0]));
}

static bool works_in_foreign_dialect(const NlSurvey *survey, NlId id, const char *text)
{
    const NlSymbol *symbol = nl_index_symbol(survey->index, id);
    NlCase style = nl_ballot_case(nl_survey_fits(survey, id));
    NlWords words;

    /* Every program uses snake_case libraries, and every Python program PascalCase classes. */
    if (style != NL_CASE_CAMEL &&
        (style != NL_CASE_PASCAL || symbol->language == NL_LANGUAGE_PYTHON))
        return false;
    g_autoptr(GPtrArray) names = nl_text_humped_calls(text);
    g_autoptr(GHashTable) foreign = g_hash_table_new(g_str_hash, g_str_equal);
    nl_words_split(&words, nl_index_name(survey->index, id));
    for (unsigned i = 0; i < names->len && g_hash_table_size(foreign) < DIALECT_NAMES; i++) {
        if (!is_akin(symbol, &words, names->pdata[i]))
            continue;
        NlCase found = foreign_case(survey->index, names->pdata[i]);
        if (found == style || found == NL_CASE_PASCAL)
            g_hash_table_add(foreign, names->pdata[i]);
    }
    return g_hash_table_size(foreign) == DIALECT_NAMES;
}

/* The file holds the name inside a longer one that the project never declares: `notBefore` beside
 * `get_notBefore`. */
static bool is_part_of_foreign_name(const NlIndex *index, const char *text, const char *name)
{
    const char *stem = name + strspn(name, "_");
    g_autoptr(GPtrArray) names = nl_text_names_holding(text, stem);

    for (unsigned i = 0; i < names->len; i++) {
        if (!g_str_equal(names->pdata[i], stem) &&
            !nl_name_is_declared(index, names->pdata[i], ~0U))
            return true;
    }
    return false;
}

/* A macro that stands for a member or a call is named like one. */
static bool stands_for_code(const NlSymbol *symbol, const char *name, const NlSource *source)
{
    size_t end = symbol->place.offset + strlen(name);

    if (symbol->kind != NL_KIND_MACRO || end > source->length)
        return false;
    const char *body = source->text + end + strspn(source->text + end, " \t(");
    return g_ascii_islower(*body) || *body == '_';
}

/* A method that a test defines and never calls stands in for a library's, and so does a function
 * whose name the file takes from an object. A test is named after something that it uses. */
static bool names_library_member(const NlIndex *index, const NlSymbol *symbol, const char *text)
{
    const char *name = nl_index_text(index, symbol->name);

    if (symbol->language != NL_LANGUAGE_PYTHON || symbol->kind > NL_KIND_METHOD)
        return false;
    if (g_str_has_prefix(name, "test"))
        return g_str_has_prefix(name, "test_") && nl_text_mentions(text, name + strlen("test_"));
    if (symbol->kind == NL_KIND_FUNCTION)
        return nl_index_scope(index, symbol->scope)->kind == NL_SCOPE_FUNCTION &&
               nl_text_takes_member(text, name);
    return nl_symbol_is_in_tests(index, symbol) && !nl_text_takes_member(text, name);
}

/* D-Bus wants PascalCase for a method that a decorator or a description in XML publishes. */
static bool is_on_bus(const NlSurvey *survey, NlId id, const char *text)
{
    const NlSymbol *symbol = nl_index_symbol(survey->index, id);
    const NlSymbol *owner =
        nl_index_symbol(survey->index, nl_index_scope(survey->index, symbol->scope)->owner);

    return symbol->language == NL_LANGUAGE_PYTHON && symbol->kind == NL_KIND_METHOD &&
           nl_survey_fits(survey, id) & 1U << NL_CASE_PASCAL &&
           ((symbol->flags | owner->flags) & NL_SYMBOL_DECORATED ||
            nl_text_quotes(text, nl_index_name(survey->index, id))) &&
           strcasestr(text, "dbus");
}

static bool is_borrowed_in_text(const NlSurvey *survey, NlId id, const NlSource *source)
{
    const char *text = source->text;
    const NlIndex *index = survey->index;
    const NlSymbol *symbol = nl_index_symbol(index, id);
    const char *name = nl_index_name(index, id);

    if ((symbol->kind == NL_KIND_VARIABLE || symbol->kind == NL_KIND_PARAMETER) &&
        nl_text_passes_on(text, name))
        return true;
    if (stands_for_code(symbol, name, source) || names_library_member(index, symbol, text) ||
        is_part_of_foreign_name(index, text, name) || is_on_bus(survey, id, text))
        return true;
    /* What holds for a whole file does not explain a name that its neighbours contradict. */
    if (nl_is_lone_slip(survey, id))
        return false;
    if ((symbol->kind > NL_KIND_METHOD ||
         nl_case_recurs_in_file(survey, id, nl_ballot_case(nl_survey_fits(survey, id)))) &&
        nl_file_is_copied(index, survey->settings->sources, symbol->place.file, text))
        return true;
    /* No library calls a Python function that is private or stands alone. */
    bool is_own_affair = symbol->language == NL_LANGUAGE_PYTHON &&
                         (symbol->kind == NL_KIND_FUNCTION ||
                          (symbol->kind == NL_KIND_METHOD && symbol->flags & NL_SYMBOL_PRIVATE));
    return !is_own_affair && nl_survey_expectation(survey, id).letter_case == NL_CASE_SNAKE &&
           works_in_foreign_dialect(survey, id, text);
}

static bool is_borrowed_in_index(const NlSurvey *survey, NlId id)
{
    const NlIndex *index = survey->index;
    const NlSymbol *symbol = nl_index_symbol(index, id);
    const char *name = nl_index_name(index, id);
    bool is_function = symbol->kind <= NL_KIND_METHOD;
    /* Python wraps a system's function under the same name, which C can't do. */
    bool may_be_systems = !is_function || (symbol->language == NL_LANGUAGE_PYTHON &&
                                           nl_survey_fits(survey, id) & 1U << NL_CASE_PASCAL);

    return nl_name_is_from_library(name + strspn(name, "_")) ||
           (may_be_systems && nl_symbol_is_for_platform(index, symbol) &&
            !nl_is_lone_slip(survey, id)) ||
           (!is_function && is_widespread(index, symbol));
}

bool nl_name_is_borrowed(const NlSurvey *survey, NlId symbol)
{
    const NlIndex *index = survey->index;
    const NlSymbol *record = nl_index_symbol(index, symbol);
    bool is_large = survey->is_large;
    bool may_be_key = (nl_symbol_is_variable(record) || record->flags & NL_SYMBOL_PROPERTY) &&
                      nl_survey_project_tally(survey, symbol)->is_settled;

    if (!is_large && !may_be_key)
        return false;
    if (is_large && is_borrowed_in_index(survey, symbol))
        return true;
    g_autoptr(NlSource) source = nl_symbol_source(index, survey->settings->sources, record);
    return source && ((may_be_key && nl_text_quotes(source->text, nl_index_name(index, symbol))) ||
                      (is_large && is_borrowed_in_text(survey, symbol, source)));
}
