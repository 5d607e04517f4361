/* The questions that excuses share, and the order in which excuses are tried. */
#include "rules/excuses/departure.h"

#include "rules/excuses/fit.h"
#include "rules/inference/ballot.h"

enum {
    HABIT_NAMES = 3
};

bool nl_is_habit(const NlTally *project, uint32_t count)
{
    return count >= HABIT_NAMES && project->is_settled;
}

uint32_t nl_departure_votes(const NlDeparture *departure, const NlTally *tally)
{
    NlCase style = nl_ballot_case(departure->fits);

    return style == NL_CASE_ANY ? 0 : nl_tally_votes(tally, NL_ASPECT_CASE, style);
}

bool nl_departure_is_common(const NlDeparture *departure)
{
    return nl_is_habit(departure->project, nl_departure_votes(departure, departure->project));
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
        g_autofree char *private_part = g_strconcat("_", part, NULL);
        if (nl_departure_has_model(departure, part, kinds) ||
            (words->count > 1 && departure->survey->is_large &&
             nl_departure_has_model(departure, private_part, kinds)))
            return true;
    }
    return false;
}

bool nl_departure_is_excused(const NlDeparture *departure)
{
    bool is_c = departure->symbol->language == NL_LANGUAGE_C;

    return nl_departure_is_explained_by_spelling(departure) || nl_departure_poses(departure) ||
           (is_c ? nl_departure_is_customary_in_c(departure)
                 : nl_departure_is_customary_in_python(departure)) ||
           nl_departure_has_company(departure);
}
