/* Finds the stem of a name and the case that it is owed. */
#include "rules/excuses/fit.h"

#include "rules/excuses/departure.h"
#include "rules/inference/affixes.h"

static bool is_configured(const NlSurvey *survey, NlId tally)
{
    return nl_survey_verdict(survey, tally, NL_ASPECT_CASE).origin == NL_ORIGIN_CONFIGURED;
}

static const char *affix_to_cut(const NlSurvey *survey, NlId tally, const char *name,
                                NlAspect aspect)
{
    const NlTally *record = nl_poll_tally(survey->poll, tally);
    const char *expected = nl_survey_affix(survey, tally, aspect);

    if (expected && *expected && nl_affix_is_on(name, aspect, expected))
        return expected;
    const char *customary = nl_stem_customary_affix(name, record, aspect);
    if (!customary)
        return NULL;
    /* Python's are asked for by its tools, while C's need the project's consent. */
    bool is_tolerated = record->language == NL_LANGUAGE_PYTHON || !is_configured(survey, tally);
    return is_tolerated ? customary : NULL;
}

NlCase nl_fit_cut_stem(const NlSurvey *survey, NlId symbol, const char *name, NlStem *stem)
{
    NlId tally = survey->tallies[symbol];
    NlCase style = survey->expectations[tally].letter_case;
    const char *prefix = affix_to_cut(survey, tally, name, NL_ASPECT_PREFIX);

    nl_stem_cut(stem, name, prefix, affix_to_cut(survey, tally, name, NL_ASPECT_SUFFIX));
    if (style == NL_CASE_CAMEL && prefix && nl_affix_is_attached(prefix))
        return NL_CASE_PASCAL;
    return style;
}

/* `KeyCount` among `kMaxSize` and its like lacks only the prefix. */
static bool only_lacks_prefix(const NlSurvey *survey, NlId tally, NlCase style, unsigned fits)
{
    const char *prefix = nl_survey_affix(survey, tally, NL_ASPECT_PREFIX);

    return style == NL_CASE_CAMEL && fits & 1U << NL_CASE_PASCAL && prefix &&
           nl_affix_is_attached(prefix);
}

NlFit nl_fit_of(const NlSurvey *survey, NlId symbol)
{
    NlId tally = survey->tallies[symbol];
    NlExpectation expected = survey->expectations[tally];
    NlSpelling spelling = survey->spellings[survey->names[symbol]];
    bool is_local = expected.kind == NL_KIND_VARIABLE || expected.kind == NL_KIND_PARAMETER;
    /* In a formula, `A` and `a` are different things. */
    if (spelling.fits & 1U << expected.letter_case || (is_local && spelling.is_letter))
        return NL_FIT_KEEPS;

    NlStem stem;
    NlCase style = nl_fit_cut_stem(survey, symbol, nl_index_name(survey->index, symbol), &stem);
    unsigned fits = nl_case_fits(&stem.words);
    if (fits & 1U << style || only_lacks_prefix(survey, tally, style, fits))
        return NL_FIT_KEEPS;

    NlDeparture departure = {
        .survey = survey,
        .index = survey->index,
        .id = symbol,
        .symbol = nl_index_symbol(survey->index, symbol),
        .tally = nl_poll_tally(survey->poll, tally),
        .project = nl_survey_project_tally(survey, symbol),
        .words = &stem.words,
        .fits = fits,
        .expected = style,
    };
    if (expected.language == NL_LANGUAGE_PYTHON && nl_departure_is_legitimate_in_python(&departure))
        return NL_FIT_KEEPS;
    if (is_configured(survey, tally))
        return NL_FIT_STRAYS;
    return nl_departure_is_excused(&departure) ? NL_FIT_EXCUSED : NL_FIT_STRAYS;
}
