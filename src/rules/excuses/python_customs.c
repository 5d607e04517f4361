/* The customs of Python that go before a project's style. */
#include "rules/excuses/departure.h"

#include "rules/inference/majority.h"
#include "rules/queries/names.h"
#include "words/lexicon.h"

/* It takes so many names to make a style, and one in so many of all. */
enum {
    STYLE_NAMES = 3,
    STYLE_RARITY = 300,
};

static bool may_hold_class(const NlDeparture *departure)
{
    NlValue value = departure->symbol->value;

    return nl_departure_fits(departure, NL_CASE_PASCAL) &&
           (value == NL_VALUE_UNKNOWN || value == NL_VALUE_NOTHING);
}

static bool is_shared_variable(const NlSymbol *symbol)
{
    return symbol->kind == NL_KIND_GLOBAL ||
           (symbol->kind == NL_KIND_FIELD && symbol->flags & NL_SYMBOL_STATIC);
}

bool nl_departure_is_legitimate_in_python(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;
    const NlStyle *styles = departure->survey->settings->styles[NL_LANGUAGE_PYTHON];
    bool is_alias = symbol->flags & NL_SYMBOL_ALIAS;

    if (is_alias && symbol->detail == symbol->name)
        return true;
    /* A capital makes a global look like a constant, unless globals are to have one. */
    if (symbol->kind == NL_KIND_CONSTANT && styles[NL_KIND_GLOBAL].letter_case == NL_CASE_PASCAL)
        return nl_departure_fits(departure, NL_CASE_PASCAL);
    if (!is_shared_variable(symbol))
        return nl_symbol_is_variable(symbol) && is_alias && may_hold_class(departure);
    /* Only its case makes a constant, so a global in the case of constants is one. */
    NlCase constant_case = styles[NL_KIND_CONSTANT].letter_case;
    return may_hold_class(departure) || (constant_case && constant_case != NL_CASE_ANY &&
                                         nl_departure_fits(departure, constant_case));
}

/* A test is named after what it tests: `test_MatrixSlice`, `test_addOne`. */
static bool is_named_after_subject(const NlDeparture *departure)
{
    return g_str_has_prefix(nl_index_name(departure->index, departure->id), "test_") &&
           (departure->words->at[0].shape > NL_SHAPE_LOWER || nl_departure_quotes_name(departure));
}

/* The votes for a case among the project's functions and methods; for NL_CASE_ANY, all votes. */
static uint32_t function_votes(const NlPoll *poll, NlCase style)
{
    static const NlGroup groups[] = {NL_GROUP_FUNCTIONS, NL_GROUP_METHODS};
    uint32_t count = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        const NlTally *tally = nl_poll_project_tally(poll, NL_LANGUAGE_PYTHON, groups[i]);
        count += style == NL_CASE_ANY ? nl_majority_total(tally, NL_ASPECT_CASE)
                                      : nl_tally_votes(tally, NL_ASPECT_CASE, style);
    }
    return count;
}

/* Whether names such as `LoadRows` show that someone here writes any function so. */
static bool has_pascal_verbs(const NlPoll *poll)
{
    const NlTally *pool = nl_poll_project_tally(poll, NL_LANGUAGE_PYTHON, NL_POOL_VALUES);
    uint32_t count = pool->counts[NL_COUNTED_PASCAL_VERBS];

    return count >= STYLE_NAMES && count * STYLE_RARITY >= function_votes(poll, NL_CASE_ANY);
}

/* `FacetElement` returns a `RestrictedElement`, and does not say that it makes or fetches one. */
static bool is_named_as_its_result(const NlDeparture *departure)
{
    const NlWords *words = departure->words;
    NlWords result;

    nl_words_split(&result, nl_index_text(departure->index, departure->symbol->type));
    return departure->symbol->kind == NL_KIND_FUNCTION && result.count > 0 &&
           nl_word_equal(result.at[result.count - 1], words->at[words->count - 1]) &&
           !nl_word_in(words->at[0], "as build convert create fetch find from generate get load "
                                     "make new open parse read to");
}

/* It returns what needs no class, or is private and not seen to return an object. */
static bool makes_no_object(const NlSymbol *function)
{
    return (function->value >= NL_VALUE_NOTHING && function->value <= NL_VALUE_COLLECTION) ||
           (function->flags & NL_SYMBOL_PRIVATE && !function->type);
}

static bool is_factory(const NlDeparture *departure)
{
    const NlWords *words = departure->words;
    const NlSymbol *function = departure->symbol;
    /* Nobody makes an object through a private method or a property. */
    bool is_plain_method =
        function->kind == NL_KIND_METHOD &&
        function->flags & (NL_SYMBOL_PRIVATE | NL_SYMBOL_DECORATED | NL_SYMBOL_PROPERTY);
    bool is_noun =
        !nl_word_is_verb(words->at[0]) && !nl_word_is(words->at[0], "to") && !is_plain_method;
    bool names_maker =
        nl_word_in(words->at[words->count - 1],
                   "builder consumer factory iterator mock parser reader service writer");

    if ((is_noun && names_maker) ||
        nl_name_is_declared(departure->index, words->at[0].text, 1U << NL_KIND_TYPE))
        return true;
    return departure->survey->is_large &&
           (is_named_as_its_result(departure) ||
            (is_noun && !makes_no_object(function) && !has_pascal_verbs(departure->survey->poll)));
}

/* A factory or a property stands in for a class, a constant or a field. */
static bool function_poses(const NlDeparture *departure)
{
    const NlSymbol *function = departure->symbol;
    bool is_upper = nl_departure_fits(departure, NL_CASE_UPPER);
    NlRuling fields =
        nl_poll_project_tally(departure->survey->poll, NL_LANGUAGE_PYTHON, NL_GROUP_FIELDS)
            ->rulings[NL_ASPECT_CASE];

    if (function->flags & NL_SYMBOL_PROPERTY &&
        (is_upper || (fields.exists && nl_departure_fits(departure, fields.choice))))
        return true;
    if (is_upper && departure->project->is_settled && !nl_word_is_verb(departure->words->at[0]))
        return true;
    return (is_upper || nl_departure_fits(departure, NL_CASE_PASCAL)) && is_factory(departure);
}

/* PEP 8 is right for a test, and among functions that pose as classes. What C exports is named
 * after the function that it wraps. */
static bool has_own_custom(const NlDeparture *departure)
{
    NlGroup group = departure->tally->group;

    if (group == NL_GROUP_TEST_FUNCTIONS || group == NL_GROUP_TEST_METHODS ||
        (group == NL_GROUP_FUNCTIONS && departure->expected == NL_CASE_PASCAL))
        return nl_departure_fits(departure, NL_CASE_SNAKE);
    return departure->symbol->flags & NL_SYMBOL_IN_STRING &&
           nl_departure_fits(departure, NL_CASE_PASCAL);
}

/* PEP 8 lets a class that is used as a function be named like one. So may a private helper.
 * In capitals it is a sentinel, or a structure of C's. An extension's type takes after `list`. */
static bool class_poses(const NlDeparture *departure)
{
    static const char *const marks[] = {"__call__", "__enter__", "__get__", "_fields_"};

    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (nl_scope_has_member(departure->index, departure->symbol->body, marks[i]))
            return true;
    }
    if (departure->symbol->flags & NL_SYMBOL_IN_STRING)
        return nl_departure_fits(departure, NL_CASE_SNAKE);
    bool is_local =
        nl_index_scope(departure->index, departure->symbol->scope)->kind == NL_SCOPE_FUNCTION;
    return departure->project->is_settled &&
           (is_local || (departure->words->leading && departure->survey->is_large) ||
            nl_departure_fits(departure, NL_CASE_UPPER) ||
            departure->symbol->flags & NL_SYMBOL_ALIAS);
}

/* Data is often named after a schema or a foreign interface. It takes the project's functions to
 * show that it has turned away from PEP 8. */
static bool keeps_to_pep8(const NlDeparture *departure)
{
    const NlPoll *poll = departure->survey->poll;

    return nl_departure_fits(departure, NL_CASE_SNAKE) && departure->project->is_settled &&
           function_votes(poll, NL_CASE_SNAKE) > function_votes(poll, NL_CASE_ANY) / 2;
}

static bool variable_poses(const NlDeparture *departure)
{
    const NlIndex *index = departure->index;
    const NlSymbol *symbol = departure->symbol;
    const uint32_t public_alias = NL_SYMBOL_ALIAS | NL_SYMBOL_EXPORTED;

    /* The language's documentation names the parameters of `__exit__`. */
    if (symbol->kind == NL_KIND_PARAMETER &&
        g_str_has_suffix(nl_index_name(index, nl_index_scope(index, symbol->scope)->owner),
                         "exit__"))
        return true;
    bool is_likely = (symbol->type && departure->words->count == 1) ||
                     departure->project->is_settled || nl_departure_quotes_name(departure);
    /* Tables and fields are often named after a file format's own. */
    if (symbol->kind != NL_KIND_VARIABLE && symbol->kind != NL_KIND_PARAMETER &&
        departure->project->is_settled && nl_departure_fits(departure, NL_CASE_PASCAL))
        return true;
    /* A public alias keeps an old name alive. */
    return (is_likely && may_hold_class(departure)) ||
           (is_shared_variable(symbol) && (symbol->flags & public_alias) == public_alias);
}

/* These go with unittest's `assertEqual`, `skipIf` and `setUp`. */
static bool extends_unittest(const NlDeparture *departure)
{
    const char *text = departure->words->at[0].text;
    bool is_fixture = departure->words->count > 2 &&
                      (g_str_has_prefix(text, "setUp") || g_str_has_prefix(text, "tearDown"));

    return nl_departure_fits(departure, NL_CASE_CAMEL) && departure->words->count > 1 &&
           (is_fixture || nl_word_in(departure->words->at[0], "assert fail skip")) &&
           nl_symbol_is_in_tests(departure->index, departure->symbol);
}

/* A class's own public attributes are the fields of a schema, or a framework's options. */
static bool is_declarative(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;

    return symbol->kind == NL_KIND_FIELD &&
           (symbol->flags & (NL_SYMBOL_STATIC | NL_SYMBOL_PRIVATE)) == NL_SYMBOL_STATIC;
}

/* A class is named after the call that makes it. */
static bool takes_after_its_maker(const NlDeparture *departure)
{
    return departure->symbol->kind == NL_KIND_TYPE && departure->symbol->type;
}

/* A setup.py is handed from project to project, and names its classes after commands. */
static bool serves_setup(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;

    return symbol->body && (symbol->kind == NL_KIND_TYPE || departure->survey->is_large) &&
           nl_symbol_file_is_named(departure->index, symbol, "setup");
}

/* Where nothing but PEP 8 speaks against it, modules may be named after their classes, or be
 * written as the project's functions are. */
static bool is_module_of_own_style(const NlDeparture *departure)
{
    const NlPoll *poll = departure->survey->poll;

    if (departure->tally->rulings[NL_ASPECT_CASE].source)
        return false;
    if (nl_departure_fits(departure, NL_CASE_CAMEL))
        return function_votes(poll, NL_CASE_CAMEL) > function_votes(poll, NL_CASE_ANY) / 2;
    return nl_departure_votes(departure, departure->project) >= STYLE_NAMES &&
           nl_scope_has_member(departure->index, departure->symbol->body,
                               nl_index_name(departure->index, departure->id));
}

/* `_get_bounds` serves the property `bounds`, and `keys` is what a mapping must have. */
static bool serves_attribute(const NlDeparture *departure)
{
    const NlWords *words = departure->words;

    if (departure->symbol->kind != NL_KIND_METHOD)
        return false;
    if (words->count == 1)
        return words->at[0].shape == NL_SHAPE_LOWER;
    return words->leading && words->at[1].underscores && nl_word_in(words->at[0], "del get set") &&
           nl_scope_has_member(departure->index, departure->symbol->scope, words->at[1].text);
}

/* A test takes a fixture by its name, which is judged where the fixture is defined. */
static bool requests_fixture(const NlDeparture *departure)
{
    return departure->symbol->kind == NL_KIND_PARAMETER &&
           nl_symbol_is_in_tests(departure->index, departure->symbol) &&
           nl_name_is_declared(departure->index, nl_index_name(departure->index, departure->id),
                               1U << NL_KIND_FUNCTION);
}

bool nl_departure_is_customary_in_python(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;

    if (extends_unittest(departure) || serves_attribute(departure) || requests_fixture(departure) ||
        serves_setup(departure))
        return true;
    if (departure->survey->is_large &&
        (is_declarative(departure) || takes_after_its_maker(departure) ||
         has_own_custom(departure)))
        return true;
    if (symbol->kind == NL_KIND_FUNCTION || symbol->kind == NL_KIND_METHOD)
        return is_named_after_subject(departure) || function_poses(departure);
    if (symbol->kind == NL_KIND_TYPE)
        return class_poses(departure);
    /* Modules that are not snake_case are named after what they hold, which varies. */
    if (symbol->kind == NL_KIND_MODULE)
        return departure->expected != NL_CASE_SNAKE || is_module_of_own_style(departure);
    if (symbol->kind == NL_KIND_CONSTANT)
        return may_hold_class(departure) || nl_departure_is_common(departure);
    return nl_symbol_is_variable(symbol) && (keeps_to_pep8(departure) || variable_poses(departure));
}
