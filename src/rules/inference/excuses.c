/* Tells a deliberate departure from a slip. */
#include "rules/inference/excuses.h"

#include "rules/inference/ballot.h"
#include "rules/queries/names.h"
#include "rules/queries/parameters.h"
#include "words/lexicon.h"

enum {
    /* So many names that depart in one way are a habit, if the project is big enough to have any.
     */
    HABIT_NAMES = 3,
    SETTLED_NAMES = 30,
    LONGEST_SYMBOL = 2, /* in bytes, of a mathematical one */
    NEIGHBOURS = 8,     /* on each side of an enumerator, that are compared with it */
};

static bool fits(const NlDeparture *departure, NlCase style)
{
    return departure->fits & 1U << style;
}

static bool is_variable(const NlSymbol *symbol)
{
    return symbol->kind == NL_KIND_VARIABLE || symbol->kind == NL_KIND_PARAMETER ||
           symbol->kind == NL_KIND_GLOBAL || symbol->kind == NL_KIND_FIELD;
}

static bool may_hold_class(const NlDeparture *departure)
{
    NlValue value = departure->symbol->value;

    return fits(departure, NL_CASE_PASCAL) &&
           (value == NL_VALUE_UNKNOWN || value == NL_VALUE_OBJECT || value == NL_VALUE_NOTHING);
}

bool nl_departure_is_legitimate(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;
    bool is_local = symbol->kind == NL_KIND_VARIABLE || symbol->kind == NL_KIND_PARAMETER;

    if (symbol->flags & NL_SYMBOL_ALIAS && symbol->detail == symbol->name &&
        symbol->language == NL_LANGUAGE_PYTHON)
        return true;
    /* In a formula, `A` and `a` are different things. */
    if (is_local && departure->words->count == 1 &&
        departure->words->at[0].shape == NL_SHAPE_LETTER)
        return true;
    if (symbol->language != NL_LANGUAGE_PYTHON || !is_variable(symbol))
        return false;
    if (is_local || (symbol->kind == NL_KIND_FIELD && !(symbol->flags & NL_SYMBOL_STATIC)))
        return symbol->flags & NL_SYMBOL_ALIAS && may_hold_class(departure);
    NlCase constant_case =
        departure->survey->settings->styles[NL_LANGUAGE_PYTHON][NL_KIND_CONSTANT].letter_case;
    return may_hold_class(departure) ||
           (constant_case && constant_case != NL_CASE_ANY && fits(departure, constant_case));
}

static bool is_settled(const NlTally *project)
{
return project->counts[NL_COUNTED_NAMES] >= SETTLED_NAMES;
}

bool nl_is_habit(const NlTally *project, uint32_t count)
{
return count >= HABIT_NAMES && is_settled(project);
}

static const NlTally *project_tally(const NlDeparture *departure)
{
    return nl_poll_project_tally(departure->survey->poll, departure->tally);
}

/* Whether several of the project's names in this group have the case that this one has. */
static bool is_common_case(const NlDeparture *departure)
{
    NlCase style = nl_ballot_case(departure->fits);
    const NlTally *project = project_tally(departure);

    return style != NL_CASE_ANY &&
           nl_is_habit(project, nl_tally_votes(project, NL_ASPECT_CASE, style));
}

/* One word can hardly be said to have a case, so it takes little to make a habit. */
static bool is_common_word_shape(const NlDeparture *departure)
{
    const NlTally *project = project_tally(departure);
    NlCounted shape = nl_ballot_word_shape(departure->fits);

    return departure->words->count == 1 && (departure->words->at[0].shape == NL_SHAPE_LETTER ||
                                            nl_is_habit(project, project->counts[shape]));
}

/* Whether a stretch between underscores, such as the last of `test_addOne`, is a declared name. */
static bool quotes_name(const NlDeparture *departure)
{
    const NlWords *words = departure->words;
    const unsigned kinds =
        1U << NL_KIND_FUNCTION | 1U << NL_KIND_METHOD | 1U << NL_KIND_TYPE | 1U << NL_KIND_IMPORT;

    for (unsigned first = 0, last = 0; first < words->count; first = ++last) {
        while (last + 1 < words->count && !words->at[last + 1].underscores)
            last++;
        if (first == last && words->at[first].shape <= NL_SHAPE_LOWER)
            continue;
        g_autofree char *part = nl_words_text(words, first, last);
        if (nl_name_is_declared(departure->survey->index, part, kinds))
            return true;
    }
    return false;
}

static bool has_capitalised_part(const NlWords *words)
{
    for (unsigned i = 0; i < words->count; i++) {
        if ((i == 0 || words->at[i].underscores) && words->at[i].shape > NL_SHAPE_LOWER)
            return true;
    }
    return false;
}

/* A name in no style at all mostly joins two that each have one: `get_DW_TAG_name`. */
static bool is_compound(const NlDeparture *departure)
{
    if (nl_ballot_case(departure->fits) != NL_CHOICE_MIXED) return false;
return is_common_case(departure) || (is_settled(project_tally(departure)) && has_capitalised_part(departure->words)) || quotes_name(departure);
}

/* `A_inv`, `dX`, `subG`: only letters that stand for something are capitals. */
static bool is_notation(const NlDeparture *departure)
{
    const NlWords *words = departure->words;

    if (!is_variable(departure->symbol) || departure->expected != NL_CASE_SNAKE)
        return false;
    for (unsigned i = 0; i < words->count; i++) {
        NlShape shape = words->at[i].shape;
        if (shape > NL_SHAPE_LOWER && shape != NL_SHAPE_LETTER &&
            words->at[i].length > LONGEST_SYMBOL)
            return false;
    }
    return true;
}

static bool is_named_as_constant(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;
    bool has_k = departure->words->count > 1 && nl_word_is(departure->words->at[0], "k") &&
                 fits(departure, NL_CASE_CAMEL);

    if (symbol->kind == NL_KIND_CONSTANT)
        return fits(departure, NL_CASE_UPPER) && symbol->language == NL_LANGUAGE_C &&
               departure->expected == NL_CASE_SNAKE;
    return is_variable(symbol) && !(symbol->flags & NL_SYMBOL_REASSIGNED) &&
           (has_k || fits(departure, NL_CASE_UPPER));
}

/* Where the project defines what it declares, a bare declaration describes someone else's code. */
static bool is_defined_elsewhere(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;
    const NlTally *project = project_tally(departure);

    return (symbol->kind == NL_KIND_FUNCTION || symbol->kind == NL_KIND_TYPE ||
            symbol->kind == NL_KIND_GLOBAL) &&
           !(symbol->flags & NL_SYMBOL_DEFINED) &&
           project->counts[NL_COUNTED_DEFINED] > project->counts[NL_COUNTED_NAMES] / 2;
}

static bool has_member(const NlIndex *index, NlId scope, const char *stem, const char *suffix)
{
    g_autofree char *name = g_strconcat(stem, suffix, NULL);
    NlText text = nl_index_find_text(index, name);

    return text && nl_index_find_member(index, scope, text);
}

/* Google's style names an accessor after its member, where other methods are PascalCase. */
static bool is_accessor(const NlDeparture *departure)
{
    const NlIndex *index = departure->survey->index;
    const NlSymbol *method = departure->symbol;
    const NlWords *words = departure->words;

    if (method->kind != NL_KIND_METHOD || departure->expected != NL_CASE_PASCAL ||
        !fits(departure, NL_CASE_SNAKE) ||
        project_tally(departure)->counts[NL_COUNTED_SNAKE_GETTERS] < HABIT_NAMES)
        return false;
    bool has_verb = words->count > 1 && nl_word_in(words->at[0], "clear has is mutable set");
    NlParameters parameters;
    nl_parameters_of(&parameters, index, method->body);
    return method->detail || has_member(index, method->scope, words->at[has_verb].text, "_") ||
           (parameters.count == 0 && method->value != NL_VALUE_NOTHING &&
            !nl_word_is_verb(words->at[0]));
}

static bool is_in_same_enum(const NlDeparture *departure, NlId id)
{
    const NlIndex *index = departure->survey->index;
    if (id >= index->symbols->len)
        return false;
    const NlSymbol *other = nl_index_symbol(index, id);

    return other->kind == NL_KIND_ENUMERATOR && other->scope == departure->symbol->scope &&
           other->type == departure->symbol->type &&
           other->place.file == departure->symbol->place.file;
}

/* An enum that is consistent in itself often mirrors a protocol or a file format. */
static bool keeps_to_its_enum(const NlDeparture *departure)
{
    const NlSurvey *survey = departure->survey;
    NlId first = departure->id;
    unsigned count = 0;

    while (departure->id - first < NEIGHBOURS && is_in_same_enum(departure, first - 1))
        first--;
    for (; count <= 2 * NEIGHBOURS && is_in_same_enum(departure, first + count); count++) {
        unsigned styles =
            survey->spellings[nl_index_symbol(survey->index, first + count)->name].fits;
        if (nl_ballot_case(styles) == departure->expected)
            return false;
    }
    return count > 1;
}

static bool is_excused_in_c(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;
    const NlWords *words = departure->words;

    /* A macro takes the case of what it stands in for. */
    if (symbol->kind == NL_KIND_MACRO)
        return symbol->flags & NL_SYMBOL_GUARD || words->leading || is_common_case(departure) || (fits(departure, NL_CASE_SNAKE) && is_settled(project_tally(departure)));

    /* What holds a function is named after it. */
    return (symbol->flags & NL_SYMBOL_CALLABLE && is_common_case(departure)) ||
           is_defined_elsewhere(departure) || is_accessor(departure);
}

/* A test is named after what it tests: `test_MatrixSlice`, `test_addOne`. */
static bool is_named_after_subject(const NlDeparture *departure)
{
    NlGroup group = departure->tally->group;
    bool has_prefix =
        g_str_has_prefix(nl_index_name(departure->survey->index, departure->id), "test_");

    return (group == NL_GROUP_TEST_FUNCTIONS || group == NL_GROUP_TEST_METHODS) && has_prefix &&
           (departure->words->at[0].shape > NL_SHAPE_LOWER || quotes_name(departure));
}

/* A factory or a property stands in for a class or a constant, and an assertion goes with
 * unittest's. */
static bool function_poses(const NlDeparture *departure)
{
    const NlSymbol *function = departure->symbol;
    const char *name = nl_index_text(departure->survey->index, function->name);

    if (!fits(departure, NL_CASE_PASCAL) && !fits(departure, NL_CASE_UPPER))
        return function->kind == NL_KIND_METHOD && fits(departure, NL_CASE_CAMEL) &&
               nl_word_is(departure->words->at[0], "assert");
    return (function->value == NL_VALUE_OBJECT && !nl_word_is_verb(departure->words->at[0])) ||
           nl_name_is_declared(departure->survey->index, name, 1U << NL_KIND_TYPE);
}

static bool is_excused_in_python(const NlDeparture *departure)
{
    const NlIndex *index = departure->survey->index;
    const NlSymbol *symbol = departure->symbol;

    if (symbol->kind == NL_KIND_FUNCTION || symbol->kind == NL_KIND_METHOD)
        return is_named_after_subject(departure) || function_poses(departure);
    if (symbol->kind == NL_KIND_CONSTANT)
        return fits(departure, NL_CASE_PASCAL) && symbol->value != NL_VALUE_INTEGER &&
               symbol->value != NL_VALUE_STRING;
    /* The language's documentation names the parameters of `__exit__`. */
    if (symbol->kind == NL_KIND_PARAMETER &&
        g_str_has_suffix(nl_index_name(index, nl_index_scope(index, symbol->scope)->owner),
                         "exit__"))
        return true;
    /* A public alias keeps an old name alive. */
    const uint32_t public_alias = NL_SYMBOL_ALIAS | NL_SYMBOL_EXPORTED;
    bool is_shared = symbol->kind == NL_KIND_GLOBAL || symbol->flags & NL_SYMBOL_STATIC;
    return is_variable(symbol) && (may_hold_class(departure) ||
                                   (is_shared && (symbol->flags & public_alias) == public_alias));
}

bool nl_departure_is_excused(const NlDeparture *departure)
{
    bool opens_with_acronym = departure->expected == NL_CASE_CAMEL && fits(departure, NL_CASE_PASCAL) && departure->words->count > 1 && departure->words->at[0].shape == NL_SHAPE_UPPER;

if (departure->survey->poll->foreign_files[departure->symbol->place.file] || opens_with_acronym || is_common_word_shape(departure) || is_notation(departure) ||
        is_named_as_constant(departure))
        return true;
    if (departure->symbol->language == NL_LANGUAGE_C ? is_excused_in_c(departure)
                                                     : is_excused_in_python(departure))
        return true;
    /* Some types pose as functions, or keep the spelling of a library or a protocol. */
    if (departure->symbol->kind == NL_KIND_TYPE && is_common_case(departure))
        return true;
    return is_compound(departure) ||
           (departure->symbol->kind == NL_KIND_ENUMERATOR && keeps_to_its_enum(departure));
}
