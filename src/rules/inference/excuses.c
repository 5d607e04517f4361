/* Tells a deliberate departure from a slip, in any language. */
#include "rules/inference/excuses.h"

#include "rules/inference/ballot.h"
#include "rules/inference/fit.h"
#include "rules/inference/majority.h"

enum {
    HABIT_NAMES = 3,
    /* So many capitalised names in a file, if they are such a part of its names, are a family. */
    FAMILY_NAMES = 5,
    FAMILY_PART = 5,
    LONGEST_SYMBOL = 2, /* in bytes, of a mathematical one */
    NEIGHBOURS = 8,     /* on each side of an enumerator, that are compared with it */
};

bool nl_is_habit(const NlTally *project, uint32_t count)
{
    return count >= HABIT_NAMES && project->is_settled;
}

static uint32_t votes_for_own_case(const NlDeparture *departure, const NlTally *tally)
{
    NlCase style = nl_ballot_case(departure->fits);

    return style == NL_CASE_ANY ? 0 : nl_tally_votes(tally, NL_ASPECT_CASE, style);
}

bool nl_departure_is_common(const NlDeparture *departure)
{
    return nl_is_habit(departure->project, votes_for_own_case(departure, departure->project));
}

bool nl_departure_has_model(const NlDeparture *departure, const char *name, unsigned kinds)
{
    const NlSurvey *survey = departure->survey;
    NlText text = nl_index_find_text(departure->index, name);

    NL_EACH_NAMESAKE (id, departure->index, text) {
        if (!text || !(kinds & 1U << nl_index_symbol(departure->index, id)->kind))
            continue;
        /* Only a variable asks further, and no variable is a model, so this ends. */
        if (!nl_symbol_is_variable(departure->symbol) || !survey->tallies[id] ||
            nl_fit_of(survey, id) != NL_FIT_STRAYS)
            return true;
    }
    return false;
}

bool nl_departure_quotes_name(const NlDeparture *departure)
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
        if (nl_departure_has_model(departure, part, kinds))
            return true;
    }
    return false;
}

static const NlTally *file_tally(const NlDeparture *departure)
{
    const NlTally *tally = departure->tally;

    return tally->region_kind == NL_REGION_CLASS
               ? nl_poll_tally(departure->survey->poll, tally->outer)
               : tally;
}

/* One word can hardly be said to have a case, and in a large project is mostly a term of art. */
static bool is_lone_word(const NlDeparture *departure)
{
    return departure->words->count == 1 &&
           (departure->words->at[0].shape == NL_SHAPE_LETTER || departure->project->is_settled);
}

/* `wp_w` and `x_0` among camelCase names are symbols with a subscript. */
static bool is_subscripted(const NlDeparture *departure)
{
    const NlWords *words = departure->words;

    return nl_symbol_is_variable(departure->symbol) && departure->project->is_settled &&
           words->count == 2 && words->at[1].underscores && words->at[1].length == 1;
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
    if (nl_ballot_case(departure->fits) != NL_CHOICE_MIXED)
        return false;
    return nl_departure_is_common(departure) ||
           (departure->project->is_settled && has_capitalised_part(departure->words)) ||
           nl_departure_quotes_name(departure);
}

/* A symbol stands apart, as in `A_inv` and `LU`, or after one letter, as in `dX`. Only a project
 * with habits is trusted to mean `subG` and `getO` so, and not `posX`. */
static bool is_symbol(const NlDeparture *departure, unsigned position)
{
    NlWord word = departure->words->at[position];
    bool is_variable = nl_symbol_is_variable(departure->symbol);
    bool stands_apart =
        position == 0 || word.underscores || departure->words->at[position - 1].length == 1;

    if (word.shape == NL_SHAPE_LETTER)
        return departure->project->is_settled || (is_variable && stands_apart);
    return is_variable && stands_apart && word.shape == NL_SHAPE_UPPER &&
           word.length <= LONGEST_SYMBOL;
}

/* Only letters that stand for something in a formula are capitals. */
static bool is_notation(const NlDeparture *departure)
{
    for (unsigned i = 0; i < departure->words->count; i++) {
        if (departure->words->at[i].shape > NL_SHAPE_LOWER && !is_symbol(departure, i))
            return false;
    }
    return departure->expected == NL_CASE_SNAKE;
}

/* `SSLContext` and `LUdecomposition` have a small first letter in spirit. */
static bool opens_with_acronym(const NlDeparture *departure)
{
    NlWord first = departure->words->at[0];

    return nl_ballot_case(departure->fits) == NL_CASE_PASCAL && departure->words->count > 1 &&
           g_ascii_isupper(first.text[1]) &&
           (first.length > 1 || departure->symbol->kind > NL_KIND_METHOD) &&
           (departure->expected == NL_CASE_CAMEL ||
            (departure->expected == NL_CASE_SNAKE && departure->project->is_settled));
}

static bool is_named_as_constant(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;
    bool has_k = departure->words->count > 1 && nl_word_is(departure->words->at[0], "k") &&
                 nl_departure_fits(departure, NL_CASE_CAMEL);

    bool can_be_constant = symbol->kind == NL_KIND_VARIABLE || symbol->kind == NL_KIND_GLOBAL ||
                           (nl_symbol_is_variable(symbol) && departure->project->is_settled);

    return can_be_constant && !(symbol->flags & NL_SYMBOL_REASSIGNED) &&
           (has_k || nl_departure_fits(departure, NL_CASE_UPPER));
}

/* Some types pose as functions, or keep the spelling of a library or a protocol. */
static bool is_common_type(const NlDeparture *departure)
{
    return departure->symbol->kind == NL_KIND_TYPE && nl_departure_is_common(departure);
}

/* A stand-in or a wrapper keeps the name that a library gave to the original. */
static bool has_foreign_namesake(const NlDeparture *departure)
{
    if (departure->words->count < 2 || !departure->project->is_settled)
        return false;
    NL_EACH_NAMESAKE (id, departure->index, departure->symbol->name) {
        const NlSymbol *namesake = nl_index_symbol(departure->index, id);
        if (namesake->flags & NL_SYMBOL_OUTSIDE && namesake->kind != NL_KIND_VARIABLE)
            return true;
    }
    return false;
}

/* A run of wrappers for the Windows API, or of factories that pose as classes. */
static bool is_in_capitalised_family(const NlDeparture *departure)
{
    const NlTally *file = file_tally(departure);
    uint32_t count = votes_for_own_case(departure, file);

    return nl_ballot_case(departure->fits) >= NL_CASE_PASCAL && departure->project->is_settled &&
           count >= FAMILY_NAMES && count * FAMILY_PART >= nl_majority_total(file, NL_ASPECT_CASE);
}

/* A few big files can give a folder its dialect, while the others there keep to the project's. */
static bool keeps_to_project(const NlDeparture *departure)
{
    const NlTally *file = file_tally(departure);
    NlRuling ruling = departure->project->rulings[NL_ASPECT_CASE];

    return ruling.exists && nl_departure_fits(departure, ruling.choice) &&
           departure->project->is_settled &&
           nl_tally_votes(file, NL_ASPECT_CASE, ruling.choice) >
               nl_tally_votes(file, NL_ASPECT_CASE, departure->expected) + 1;
}

static bool is_in_foreign_file(const NlDeparture *departure)
{
    return departure->survey->poll->foreign_files[departure->symbol->place.file];
}

static bool is_in_same_enum(const NlDeparture *departure, NlId id)
{
    if (id >= departure->index->symbols->len)
        return false;
    const NlSymbol *other = nl_index_symbol(departure->index, id);

    return other->kind == NL_KIND_ENUMERATOR && other->scope == departure->symbol->scope &&
           other->type == departure->symbol->type &&
           other->place.file == departure->symbol->place.file;
}

/* An enum that is consistent in itself often mirrors a protocol or a file format. */
static bool keeps_to_its_enum(const NlDeparture *departure)
{
    NlId first = departure->id;
    unsigned count = 0;

    if (departure->symbol->kind != NL_KIND_ENUMERATOR)
        return false;
    while (departure->id - first < NEIGHBOURS && is_in_same_enum(departure, first - 1))
        first--;
    for (; count <= 2 * NEIGHBOURS && is_in_same_enum(departure, first + count); count++) {
        unsigned fits = nl_survey_fits(departure->survey, first + count);
        if (fits & 1U << departure->expected && (fits & departure->fits) == 1U << NL_CASE_ANY)
            return false;
    }
    return count > 1;
}

bool nl_departure_is_legitimate(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;
    bool is_local = symbol->kind == NL_KIND_VARIABLE || symbol->kind == NL_KIND_PARAMETER;

    /* In a formula, `A` and `a` are different things. */
    if (is_local && departure->words->count == 1 &&
        departure->words->at[0].shape == NL_SHAPE_LETTER)
        return true;
    return symbol->language == NL_LANGUAGE_PYTHON &&
           nl_departure_is_legitimate_in_python(departure);
}

bool nl_departure_is_excused(const NlDeparture *departure)
{
    /* The cheap tests come first. */
    static bool (*const excuses[])(const NlDeparture *departure) = {
        is_in_foreign_file, is_lone_word,         is_subscripted, is_notation,
        opens_with_acronym, is_named_as_constant, is_common_type, is_in_capitalised_family,
        keeps_to_project,   keeps_to_its_enum,    is_compound,    has_foreign_namesake,
    };

    for (size_t i = 0; i < G_N_ELEMENTS(excuses); i++) {
        if (excuses[i](departure))
            return true;
    }
    bool is_customary = departure->symbol->language == NL_LANGUAGE_C
                            ? nl_departure_is_excused_in_c(departure)
                            : nl_departure_is_excused_in_python(departure);
    return is_customary || nl_departure_is_excused_in_large(departure);
}
