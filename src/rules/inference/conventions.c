/* Lists what the survey found, for people and for `init`. */
#include "rules/excuses/fit.h"
#include "rules/inference/affixes.h"
#include "rules/inference/majority.h"

static const char *customary(const char *affix)
{
    return affix && *affix ? affix : NULL;
}

static NlStyle style_of(const NlSurvey *survey, NlId tally)
{
    NlVerdict verdict = nl_survey_verdict(survey, tally, NL_ASPECT_CASE);
    NlStyle style = {
        .letter_case = verdict.origin ? verdict.letter_case : NL_CASE_UNSET,
        .prefix = customary(nl_survey_affix(survey, tally, NL_ASPECT_PREFIX)),
        .suffix = customary(nl_survey_affix(survey, tally, NL_ASPECT_SUFFIX)),
    };

    if (style.letter_case == NL_CASE_CAMEL && style.prefix && nl_affix_is_attached(style.prefix))
        style.letter_case = NL_CASE_PASCAL;
    return style;
}

static bool styles_equal(NlStyle one, NlStyle other)
{
    return one.letter_case == other.letter_case && g_strcmp0(one.prefix, other.prefix) == 0 &&
           g_strcmp0(one.suffix, other.suffix) == 0;
}

static void add_convention(NlConventions *conventions, const NlSurvey *survey, NlId id)
{
    const NlTally *tally = nl_poll_tally(survey->poll, id);
    const NlGroupTraits *traits = nl_group_traits(tally->group);
    const char *where = nl_poll_region_name(survey->poll, tally->region);
    NlVerdict verdict = nl_survey_verdict(survey, id, NL_ASPECT_CASE);
    NlConvention convention = {
        .language = tally->language,
        .kind = traits->kind,
        .group = traits->name,
        .where = where ? g_string_chunk_insert_const(conventions->strings, where) : NULL,
        .style = style_of(survey, id),
        .origin = verdict.origin,
        .agreeing = verdict.agreeing,
        .total = verdict.total,
    };

    if (verdict.origin != NL_ORIGIN_INFERRED) {
        bool is_any = verdict.letter_case == NL_CASE_ANY;
        convention.agreeing =
            is_any ? 0 : nl_tally_votes(tally, NL_ASPECT_CASE, verdict.letter_case);
        convention.total = nl_majority_total(tally, NL_ASPECT_CASE);
    }
    g_array_append_val(conventions->items, convention);
}

static int compare_conventions(const void *left, const void *right)
{
    const NlConvention *one = left;
    const NlConvention *other = right;

    if (one->language != other->language)
        return (int)one->language - (int)other->language;
    if (one->kind != other->kind)
        return (int)one->kind - (int)other->kind;
    int order = g_strcmp0(one->group, other->group);
    return order ? order : g_strcmp0(one->where, other->where);
}

/* Keeps what all of a kind's names are held to alike. A kind is left to inference where some of its
 * names are excused, as a configured style would report those. */
static void settle(NlConventions *conventions, const NlSurvey *survey)
{
    bool is_seen[NL_LANGUAGE_COUNT][NL_STYLED_KIND_COUNT] = {0};

    NL_EACH_JUDGED (id, survey) {
        const NlTally *tally = nl_poll_tally(survey->poll, survey->tallies[id]);
        NlKind kind = nl_group_traits(tally->group)->kind;
        NlStyle *settled = &conventions->settled[tally->language][kind];
        NlStyle style = style_of(survey, survey->tallies[id]);

        if (!is_seen[tally->language][kind])
            *settled = style;
        is_seen[tally->language][kind] = true;
        if (!styles_equal(*settled, style) || nl_fit_of(survey, id) == NL_FIT_EXCUSED)
            *settled = (NlStyle){0};
    }
}

NlConventions *nl_conventions_new(const NlIndex *index, const NlRuleSettings *settings)
{
    g_autoptr(NlSurvey) survey = nl_survey_new(index, settings, NULL, NULL);
    NlConventions *conventions = g_new0(NlConventions, 1);

    conventions->items = g_array_new(FALSE, FALSE, sizeof(NlConvention));
    conventions->strings = g_string_chunk_new(1024);
    for (NlId id = 1; id < survey->poll->tallies->len; id++) {
        const NlTally *tally = nl_poll_tally(survey->poll, id);
        if (nl_group_is_pool(tally->group))
            continue;
        if (!tally->outer || !styles_equal(style_of(survey, id), style_of(survey, tally->outer)))
            add_convention(conventions, survey, id);
    }
    g_array_sort(conventions->items, compare_conventions);
    settle(conventions, survey);
    return conventions;
}

void nl_conventions_free(NlConventions *conventions)
{
    if (!conventions)
        return;
    g_array_unref(conventions->items);
    g_string_chunk_free(conventions->strings);
    g_free(conventions);
}
