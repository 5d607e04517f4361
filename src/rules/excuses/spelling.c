/* Departures that a name's own spelling explains: notation, tags, and names that join others. */
#include "rules/excuses/departure.h"
#include "rules/inference/ballot.h"
#include "rules/queries/peers.h"

enum {
    LONGEST_SYMBOL = 2, /* in bytes, of a mathematical one, a unit or a subscript */
    LONGEST_FORMULA = 6,
    LONGEST_TERM = 3, /* of a word in a formula */
};

/* One word can hardly be said to have a case, and in a large project is mostly a term of art. */
static bool is_lone_word(const NlDeparture *departure)
{
    return departure->words->count == 1 &&
           (departure->words->at[0].shape == NL_SHAPE_LETTER || departure->project->is_settled);
}

/* `wp_w` and `param_5` among camelCase names are symbols with a subscript, and a large project has
 * units too: `inv_dt`. */
static bool is_subscripted(const NlDeparture *departure)
{
    const NlWords *words = departure->words;
    NlWord last = words->at[words->count - 1];

    if (!last.underscores)
        return false;
    if (departure->survey->is_large && departure->symbol->kind > NL_KIND_METHOD)
        return nl_word_letters(last).length <= LONGEST_SYMBOL;
    return words->count == 2 && last.length == 1 &&
           (departure->survey->is_large ||
            (nl_symbol_is_variable(departure->symbol) && departure->project->is_settled));
}

/* A type's tag stands in front: `dwFlags`, `pNext`. */
static bool is_tagged(const NlDeparture *departure)
{
    NlWord first = departure->words->at[0];

    return departure->symbol->kind > NL_KIND_METHOD &&
           (nl_word_letters(first).length == 1 ||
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

/* A few letters with capitals among them are a product of symbols: `logVd`, `muVmu`. */
static bool is_formula(const NlDeparture *departure)
{
    const NlWords *words = departure->words;
    unsigned length = 0;

    for (unsigned i = 0; i < words->count; i++) {
        if (words->at[i].length > LONGEST_TERM || words->at[i].underscores)
            return false;
        length += words->at[i].length;
    }
    return nl_symbol_is_variable(departure->symbol) && length < LONGEST_FORMULA;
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
    return departure->survey->is_large || nl_departure_is_common(departure) ||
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

    /* `V2` is a version. */
    if (word.text[0] == 'V' && g_ascii_isdigit(word.text[1]) && !is_variable)
        return false;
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
    /* In C, a function's first letter may be its module's prefix, as it is where others have it. */
    bool may_be_symbol =
        departure->symbol->kind > NL_KIND_METHOD ||
        (departure->symbol->language == NL_LANGUAGE_PYTHON && departure->survey->is_large &&
         first.length == 1 && nl_peers_of(departure->survey, departure->id).family.keeping == 0);

    return nl_ballot_case(departure->fits) == NL_CASE_PASCAL && departure->words->count > 1 &&
           g_ascii_isupper(first.text[1]) && (first.length > 1 || may_be_symbol) &&
           (departure->expected == NL_CASE_CAMEL ||
            (departure->expected == NL_CASE_SNAKE && departure->project->is_settled));
}

bool nl_departure_is_explained_by_spelling(const NlDeparture *departure)
{
    if (departure->survey->is_large &&
        (is_tagged(departure) || only_quotes_acronyms(departure) || is_formula(departure)))
        return true;
    return is_lone_word(departure) || is_subscripted(departure) || is_notation(departure) ||
           opens_with_acronym(departure) || is_compound(departure);
}
