/* The customs of C and C++ that go before a project's style. */
#include "rules/excuses/departure.h"

#include "rules/inference/ballot.h"
#include "rules/queries/names.h"
#include "rules/queries/peers.h"
#include "words/lexicon.h"
#include "words/list.h"

static bool is_mostly_defined(const NlTally *tally)
{
    return tally->counts[NL_COUNTED_DEFINED] > tally->counts[NL_COUNTED_NAMES] / 2;
}

static bool is_odd_one_of_family(const NlDeparture *departure)
{
    NlPeers peers = nl_peers_of(departure->survey, departure->id);

    return nl_peers_contradict(&peers) && peers.family.keeping > 0;
}

/* Where the project defines what it declares, a bare declaration describes someone else's code.
 * Among the project's own functions in a header, it is one that is built under other flags. */
static bool is_defined_elsewhere(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;
    bool is_among_own = symbol->kind == NL_KIND_FUNCTION && is_mostly_defined(departure->tally) &&
                        nl_index_file(departure->index, symbol->place.file)->type == NL_FILE_HEADER;

    return !(symbol->flags & NL_SYMBOL_DEFINED) && !is_among_own &&
           departure->project->is_settled && is_mostly_defined(departure->project) &&
           !(symbol->kind == NL_KIND_FUNCTION && is_odd_one_of_family(departure));
}

static bool is_accessor(const NlDeparture *departure)
{
    return departure->expected == NL_CASE_PASCAL && nl_departure_fits(departure, NL_CASE_SNAKE) &&
           departure->survey->poll->has_plain_accessors &&
           nl_symbol_is_accessor(departure->index, departure->symbol);
}

/* A macro takes the case of what it stands in for, which may be another name. */
static bool macro_poses(const NlDeparture *departure)
{
    return departure->symbol->flags & NL_SYMBOL_GUARD || departure->words->leading ||
           nl_departure_fits(departure, NL_CASE_UPPER) || nl_departure_is_common(departure) ||
           (departure->survey->is_large && departure->symbol->flags & NL_SYMBOL_CALLABLE) ||
           (departure->project->is_settled && nl_ballot_case(departure->fits) != NL_CASE_CAMEL);
}

/* `const` makes a constant of a number, but hardly of a table. */
static bool is_constant_or_variable(const NlDeparture *departure)
{
    NlValue value = departure->symbol->value;
    bool is_table = value == NL_VALUE_STRING || value == NL_VALUE_COLLECTION;

    if (nl_departure_fits(departure, NL_CASE_UPPER))
        return departure->expected == NL_CASE_SNAKE;
    return nl_departure_fits(departure, NL_CASE_SNAKE) &&
           ((departure->expected == NL_CASE_UPPER && is_table) ||
            nl_departure_is_common(departure));
}

/* What holds a function or a Python class is named after it, and a static is marked as such. */
static bool variable_poses(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;
    const char *name = nl_index_text(departure->index, symbol->name);
    const unsigned kinds = 1U << NL_KIND_FUNCTION | 1U << NL_KIND_METHOD | 1U << NL_KIND_TYPE;

    if (nl_departure_fits(departure, NL_CASE_PASCAL) &&
        g_str_equal(nl_index_text(departure->index, symbol->type), "PyObject"))
        return true;
    if (symbol->flags & NL_SYMBOL_STATIC && g_str_has_prefix(name, "s_"))
        return true;
    return (symbol->flags & NL_SYMBOL_CALLABLE && nl_departure_is_common(departure)) ||
           (departure->project->is_settled && nl_departure_has_model(departure, name, kinds));
}

/* The tables and docstrings of a Python extension are named as in CPython's manual. */
static bool describes_extension(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;

    return symbol->kind == NL_KIND_GLOBAL && nl_departure_fits(departure, NL_CASE_SNAKE) &&
           (nl_is_among(nl_index_text(departure->index, symbol->type), "PyMethodDef PyModuleDef") ||
            nl_word_is(departure->words->at[departure->words->count - 1], "doc"));
}

/* Tags have a name space of their own. They are mostly written as the system's are, or marked to
 * tell them from their typedefs. */
static bool is_plain_tag(const NlDeparture *departure)
{
    bool is_marked = departure->words->leading || departure->words->trailing;

    return departure->symbol->kind == NL_KIND_TYPE &&
           (is_marked || (departure->symbol->space == NL_SPACE_TAG &&
                          nl_departure_fits(departure, NL_CASE_SNAKE)));
}

/* A variant of the C library's function is written as that is: `malloc_aligned`. */
static bool varies_library_function(const NlDeparture *departure)
{
    const NlWords *words = departure->words;

    return departure->symbol->kind == NL_KIND_FUNCTION &&
           nl_departure_fits(departure, NL_CASE_SNAKE) && words->count > 1 &&
           (nl_word_is_c_function(words->at[0]) || nl_word_is_c_function(words->at[1]));
}

/* Beside an interface for C, the functions of C++ are written as its methods are. */
static bool follows_methods(const NlDeparture *departure)
{
    const NlTally *methods =
        nl_poll_project_tally(departure->survey->poll, NL_LANGUAGE_C, NL_GROUP_METHODS);
    NlRuling ruling = methods->rulings[NL_ASPECT_CASE];

    return departure->symbol->kind == NL_KIND_FUNCTION && departure->expected == NL_CASE_SNAKE &&
           nl_index_scope(departure->index, departure->symbol->scope)->kind == NL_SCOPE_NAMESPACE &&
           methods->is_settled && ruling.exists && nl_departure_fits(departure, ruling.choice);
}

bool nl_departure_is_customary_in_c(const NlDeparture *departure)
{
    const NlSymbol *symbol = departure->symbol;

    if (symbol->kind == NL_KIND_MACRO)
        return macro_poses(departure);
    if (symbol->kind == NL_KIND_CONSTANT)
        return is_constant_or_variable(departure);
    if (departure->survey->is_large &&
        (is_plain_tag(departure) || describes_extension(departure) || follows_methods(departure) ||
         varies_library_function(departure) || nl_symbol_is_test_title(departure->index, symbol)))
        return true;
    /* A typedef often has the style of the library that it extends or stands in for. */
    if (symbol->kind == NL_KIND_TYPE && departure->project->is_settled &&
        (symbol->flags & NL_SYMBOL_ALIAS || nl_departure_fits(departure, NL_CASE_UPPER)))
        return true;
    /* Without its header, the use of a macro reads as a declaration. */
    if (symbol->kind <= NL_KIND_METHOD && !(symbol->flags & NL_SYMBOL_DEFINED) &&
        nl_departure_fits(departure, NL_CASE_UPPER))
        return true;
    if (symbol->kind <= NL_KIND_METHOD && is_accessor(departure))
        return true;
    if (nl_symbol_is_variable(symbol) && variable_poses(departure))
        return true;
    return (symbol->kind == NL_KIND_FUNCTION || symbol->kind == NL_KIND_TYPE ||
            symbol->kind == NL_KIND_GLOBAL) &&
           is_defined_elsewhere(departure);
}
