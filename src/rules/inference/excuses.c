/* Tells a deliberate departure from a slip. */
#include "rules/inference/excuses.h"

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
           (value == NL_VALUE_UNKNOWN || value == NL_VALUE_OBJECT);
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

bool nl_departure_is_excused(const NlDeparture *departure)
{
    return departure->symbol->flags & NL_SYMBOL_GUARD;
}
