/* Names that are written as another kind, or as someone else's name, because they stand for one. */
#include "rules/excuses/departure.h"
#include "rules/queries/names.h"

#include <string.h>

enum {
    LONGEST_INITIALS = 2
};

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

/* A number or a text that is set once is a constant in spirit. */
static bool is_capitalised_value(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;

    return symbol->kind == NL_KIND_VARIABLE && nl_departure_fits(departure, NL_CASE_PASCAL) &&
           symbol->value >= NL_VALUE_INTEGER && symbol->value <= NL_VALUE_STRING &&
           !(symbol->flags & NL_SYMBOL_REASSIGNED);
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

/* A module is named after its class, and the object that describes a type after that type. A type
 * may have capitals whatever the others have. */
static bool is_named_as_type(const NlDeparture *departure)
{
    NlKind kind = departure->symbol->kind;

    return nl_departure_fits(departure, NL_CASE_PASCAL) &&
           (kind == NL_KIND_MODULE || kind == NL_KIND_GLOBAL || kind == NL_KIND_TYPE);
}

/* A class keeps the small letter of the product that it is named after: `pytestPDB`, `tzUTC`. */
static bool opens_with_proper_name(const NlDeparture *departure)
{
    NlWord first = departure->words->at[0];

    if (departure->symbol->kind != NL_KIND_TYPE || !nl_departure_fits(departure, NL_CASE_CAMEL))
        return false;
    g_autofree char *name = g_strndup(first.text, first.length);
    return first.length <= LONGEST_INITIALS ||
           strstr(nl_index_path(departure->index, departure->symbol->place.file), name) ||
           nl_name_is_declared(departure->index, name, 1U << NL_KIND_IMPORT);
}

/* A class takes after a lower-case base, as C++'s traits and setuptools' commands do. */
static bool takes_after_its_base(const NlDeparture *departure)
{
    size_t count = 0;
    const NlLink *bases =
        nl_index_links_from(departure->index, NL_LINK_INHERITS, departure->id, &count);

    for (size_t i = 0; i < count; i++) {
        if (g_ascii_islower(*nl_index_name(departure->index, bases[i].to)))
            return nl_departure_fits(departure, NL_CASE_SNAKE);
    }
    return false;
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

/* The old spelling stays beside the new for those who use it. */
static bool has_conforming_twin(const NlDeparture *departure)
{
    g_autofree char *twin = nl_case_join(departure->words, departure->expected);

    return departure->symbol->flags & NL_SYMBOL_EXPORTED &&
           nl_name_is_taken(departure->index, departure->id, twin);
}

bool nl_departure_poses(const NlDeparture *departure)
{
    if (is_named_as_constant(departure) || has_foreign_namesake(departure))
        return true;
    /* What is in capitals means to be taken for a constant or a macro. */
    return departure->survey->is_large &&
           (nl_departure_fits(departure, NL_CASE_UPPER) || is_capitalised_value(departure) ||
            is_plain_constant(departure) || is_named_as_type(departure) ||
            opens_with_proper_name(departure) || takes_after_its_base(departure) ||
            has_conforming_twin(departure));
}
