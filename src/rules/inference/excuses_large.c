/* The customs that a large project keeps beside its style. In a small one they are slips. */
#include "rules/inference/ballot.h"
#include "rules/inference/excuses.h"
#include "rules/inference/majority.h"
#include "rules/inference/tolerance.h"
#include "rules/queries/names.h"
#include "words/lexicon.h"

#include <string.h>

enum {
    LONGEST_TAG = 2,     /* in bytes, of a word that is a unit or a subscript */
    STYLE_RARITY = 1000, /* what is rarer than one in so many names is no style */
    TELLING_NAMES = 12,
};

static NlWord last_word(const NlDeparture *departure)
{
    return departure->words->at[departure->words->count - 1];
}

/* A type's tag in front, as in `dwFlags` and `pNext`, or a subscript or unit behind: `inv_dt`. */
static bool is_tagged(const NlDeparture *departure)
{
    NlWord first = departure->words->at[0];
    NlWord last = last_word(departure);

    return departure->symbol->kind > NL_KIND_METHOD &&
           (nl_word_letters(first).length == 1 ||
            (last.underscores && nl_word_letters(last).length <= LONGEST_TAG) ||
            nl_word_in(first, "bm cb cch dw lp lpsz pfn pp psz sz ui ul wsz"));
}

/* Its only capitals are those of an acronym or a symbol: `imgRGB`, `fitOLS`. */
static bool only_quotes_acronyms(const NlDeparture *departure)
{
    for (unsigned i = 0; i < departure->words->count; i++) {
        if (departure->words->at[i].shape == NL_SHAPE_CAPITAL)
            return false;
    }
    return departure->symbol->kind > NL_KIND_METHOD && departure->expected == NL_CASE_SNAKE;
}

/* What is in capitals means to be taken for a constant or a macro. */
static bool is_in_capitals(const NlDeparture *departure)
{
    return nl_departure_fits(departure, NL_CASE_UPPER);
}

/* What has no style at all joins parts that each have one: `saved_rcParams`. */
static bool has_no_style(const NlDeparture *departure)
{
    return nl_ballot_case(departure->fits) == NL_CHOICE_MIXED;
}

/* A number or a text that is set once is a constant in spirit. */
static bool is_capitalised_value(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;

    return symbol->kind == NL_KIND_VARIABLE && nl_departure_fits(departure, NL_CASE_PASCAL) &&
           symbol->value >= NL_VALUE_INTEGER && symbol->value <= NL_VALUE_STRING &&
           !(symbol->flags & NL_SYMBOL_REASSIGNED);
}

/* C's tags have a name space of their own, and are mostly written as the system's are. */
static bool is_plain_tag(const NlDeparture *departure)
{
    return departure->symbol->space == NL_SPACE_TAG && nl_departure_fits(departure, NL_CASE_SNAKE);
}

/* A constant may be named like the variable that it is, or like the type that it stands for. */
static bool is_plain_constant(const NlDeparture *departure)
{
    const NlTally *variables = nl_poll_project_tally(
        departure->survey->poll, departure->symbol->language, NL_GROUP_VARIABLES);

    return departure->symbol->kind == NL_KIND_CONSTANT &&
           (nl_departure_fits(departure, NL_CASE_PASCAL) ||
            nl_departure_fits(departure, variables->rulings[NL_ASPECT_CASE].choice));
}

/* A module is named after its class, and the object that describes a type after that type. */
static bool is_named_as_type(const NlDeparture *departure)
{
    NlKind kind = departure->symbol->kind;

    return nl_departure_fits(departure, NL_CASE_PASCAL) &&
           (kind == NL_KIND_MODULE || kind == NL_KIND_GLOBAL);
}

static uint32_t count_votes(const NlPoll *poll, NlGroup group)
{
    return nl_majority_total(nl_poll_project_tally(poll, NL_LANGUAGE_PYTHON, group),
                             NL_ASPECT_CASE);
}

/* Whether names such as `LoadRows` show that someone here writes any function so. */
static bool has_pascal_verbs(const NlPoll *poll)
{
    const NlTally *pool = nl_poll_project_tally(poll, NL_LANGUAGE_PYTHON, NL_POOL_VALUES);
    uint32_t count = pool->counts[NL_COUNTED_PASCAL_VERBS];
    uint32_t total = count_votes(poll, NL_GROUP_FUNCTIONS) + count_votes(poll, NL_GROUP_METHODS);

    return count > 1 && count * STYLE_RARITY >= total;
}

/* Otherwise a Python function that is named like a class is a factory that poses as one. */
static bool is_factory(const NlDeparture *departure)
{
    return departure->symbol->language == NL_LANGUAGE_PYTHON &&
           departure->symbol->kind <= NL_KIND_METHOD &&
           nl_departure_fits(departure, NL_CASE_PASCAL) &&
           !nl_word_is_verb(departure->words->at[0]) && !has_pascal_verbs(departure->survey->poll);
}

/* A Python class's own public attributes are the fields of a schema, or a framework's options. */
static bool is_declarative(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;

    return symbol->language == NL_LANGUAGE_PYTHON && symbol->kind == NL_KIND_FIELD &&
           (symbol->flags & (NL_SYMBOL_STATIC | NL_SYMBOL_PRIVATE)) == NL_SYMBOL_STATIC;
}

/* A class takes after a lower-case base, as setuptools' commands do, or after the call that makes
 * it. */
static bool takes_after_its_maker(const NlDeparture *departure)
{
    const NlIndex *index = departure->index;
    size_t count = 0;
    const NlLink *bases = nl_index_links_from(index, NL_LINK_INHERITS, departure->id, &count);

    for (size_t i = 0; i < count; i++) {
        if (g_ascii_islower(*nl_index_name(index, bases[i].to)))
            return nl_departure_fits(departure, NL_CASE_SNAKE);
    }
    return departure->symbol->kind == NL_KIND_TYPE &&
           departure->symbol->language == NL_LANGUAGE_PYTHON &&
           (departure->symbol->type ||
            g_str_has_suffix(nl_index_path(index, departure->symbol->place.file), "setup.py"));
}

/* The old spelling stays beside the new for those who use it. */
static bool has_conforming_twin(const NlDeparture *departure)
{
    g_autofree char *twin = nl_case_join(departure->words, departure->expected);

    return departure->symbol->flags & NL_SYMBOL_EXPORTED &&
           nl_name_is_taken(departure->index, departure->id, twin);
}

/* Nobody is blamed for writing as the project does, in a file or class that does not. */
static bool keeps_to_wider_convention(const NlDeparture *departure)
{
    const NlPoll *poll = departure->survey->poll;
    const NlTally *tally = departure->tally;

    while (tally->region_kind > NL_REGION_FOLDER)
        tally = nl_poll_tally(poll, tally->outer);
    NlRuling ruling = tally->rulings[NL_ASPECT_CASE];
    return ruling.exists && nl_departure_fits(departure, ruling.choice);
}

/* A class keeps the small letter of the product that it is named after: `pytestPDB`, `tzUTC`. */
static bool opens_with_proper_name(const NlDeparture *departure)
{
    NlWord first = departure->words->at[0];
    g_autofree char *name = g_strndup(first.text, first.length);

    return departure->symbol->kind == NL_KIND_TYPE && nl_departure_fits(departure, NL_CASE_CAMEL) &&
           (first.length <= LONGEST_TAG ||
            strstr(nl_index_path(departure->index, departure->symbol->place.file), name));
}

/* A few names that agree do so by chance, in a project that has had many authors. */
static bool is_of_rare_group(const NlDeparture *departure)
{
    NlRuling ruling = departure->tally->rulings[NL_ASPECT_CASE];

    return ruling.source && !departure->project->borrows &&
           nl_majority_total(departure->project, NL_ASPECT_CASE) < TELLING_NAMES;
}

static bool is_tolerated(const NlDeparture *departure)
{
    NlCase style = nl_ballot_case(departure->fits);

    return style != NL_CASE_ANY &&
           nl_choice_is_tolerated(departure->survey, departure->id, NL_ASPECT_CASE, style);
}

bool nl_departure_is_excused_in_large(const NlDeparture *departure)
{
    static bool (*const excuses[])(const NlDeparture *departure) = {
        is_in_capitals,
        has_no_style,
        is_capitalised_value,
        is_plain_tag,
        is_tagged,
        only_quotes_acronyms,
        is_plain_constant,
        is_named_as_type,
        is_factory,
        opens_with_proper_name,
        is_of_rare_group,
        is_declarative,
        takes_after_its_maker,
        keeps_to_wider_convention,
        is_tolerated,
        has_conforming_twin,
    };

    if (!nl_project_is_large(departure->survey))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(excuses); i++) {
        if (excuses[i](departure))
            return true;
    }
    return false;
}
