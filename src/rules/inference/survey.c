/* Lets every name vote, and joins the outcome with the configuration. */
#include "rules/inference/survey.h"

#include "index/tasks.h"
#include "rules/inference/affixes.h"
#include "rules/inference/ballot.h"
#include "rules/inference/majority.h"
#include "rules/inference/vendored.h"

enum {
    LARGE_PROJECT_NAMES = 400,
    NAMES_PER_TASK = 2048,
    NAMES_WORTH_A_THREAD = 8192,
};

/* Names are spelled on all threads, while the caller's lets the symbols vote. It can soon begin, as
 * names get their ids in about the order of their symbols. */
typedef struct {
    NlSurvey *survey;
    NlNameVisitor visitor;
    void *context;
    NlId next_voter;
    NlId *last_tallies; /* by name */
} Election;

bool nl_survey_covers_file(const NlIndex *index, NlId file)
{
    return (nl_index_file(index, file)->flags & (NL_FILE_CHECKED | NL_FILE_GENERATED)) ==
           NL_FILE_CHECKED;
}

bool nl_survey_ignores_name(const NlRuleSettings *settings, const char *name)
{
    for (const char *const *pattern = settings->ignore_names; pattern && *pattern; pattern++) {
        if (g_pattern_match_simple(*pattern, name))
            return true;
    }
    return false;
}

static bool is_chosen_by_project(const NlSurvey *survey, const NlSymbol *symbol)
{
    const uint32_t not_chosen = NL_SYMBOL_OUTSIDE | NL_SYMBOL_IMPOSED | NL_SYMBOL_FOLLOWER |
                                NL_SYMBOL_CONSTRUCTOR | NL_SYMBOL_RECEIVER;

    if (symbol->kind >= NL_STYLED_KIND_COUNT || symbol->flags & not_chosen ||
        !nl_survey_covers_file(survey->index, symbol->place.file))
        return false;
    /* A copy of another project is judged only where a style is asked for. */
    return !survey->vendored[symbol->place.file] ||
           survey->settings->styles[symbol->language][symbol->kind].letter_case;
}

static uint16_t hash_opening(const NlWords *words)
{
    unsigned hash = 0;

    for (unsigned i = 0; words->count && i < words->at[0].length; i++)
        hash = (hash * 31) + (unsigned char)(words->at[0].text[i] | ' ');
    return (uint16_t)(hash % NL_OPENING_COUNT);
}

static NlSpelling spell(const NlSurvey *survey, NlText name, NlNameVisitor visitor, void *context)
{
    const char *text = nl_index_text(survey->index, name);
    NlWords words;

    nl_words_split(&words, text);
    NlSpelling spelling = {.fits = (uint8_t)nl_case_fits(&words),
                           .word_count = (uint8_t)words.count,
                           .opening = hash_opening(&words),
                           .is_letter = words.count == 1 && words.at[0].shape == NL_SHAPE_LETTER};
    if (words.leading >= 2 && words.trailing >= 2)
        spelling.ignored_in = 1 << NL_LANGUAGE_PYTHON;
    if (words.count == 0 || nl_survey_ignores_name(survey->settings, text))
        spelling.ignored_in = UINT8_MAX;
    else if (visitor)
        visitor(context, name, &words);
    return spelling;
}

static const NlStyle *configured_style(const NlSurvey *survey, const NlTally *tally)
{
    const NlStyle *styles = survey->settings->styles[tally->language];

    if (tally->group == NL_GROUP_PRIVATE_FIELDS && nl_style_is_set(styles[NL_STYLE_PRIVATE_FIELD]))
        return &styles[NL_STYLE_PRIVATE_FIELD];
    return &styles[nl_group_traits(tally->group)->kind];
}

static const char *configured_affix(const NlStyle *style, NlAspect aspect)
{
    return aspect == NL_ASPECT_PREFIX ? style->prefix : style->suffix;
}

static NlCase expected_case(const NlSurvey *survey, NlId tally)
{
    const NlTally *record = nl_poll_tally(survey->poll, tally);
    NlCase configured = configured_style(survey, record)->letter_case;
    NlRuling ruling = record->rulings[NL_ASPECT_CASE];

    if (configured)
        return configured;
    return ruling.exists ? ruling.choice : NL_CASE_ANY;
}

static void record_expectations(NlSurvey *survey)
{
    survey->expectations = g_new0(NlExpectation, survey->poll->tallies->len);
    for (NlId id = 1; id < survey->poll->tallies->len; id++) {
        const NlTally *tally = nl_poll_tally(survey->poll, id);
        if (nl_group_is_pool(tally->group))
            continue;
        survey->expectations[id] = (NlExpectation){
            .kind = nl_group_traits(tally->group)->kind,
            .language = tally->language,
            .letter_case = expected_case(survey, id),
            .has_affix_rule = nl_survey_affix(survey, id, NL_ASPECT_PREFIX) ||
                              nl_survey_affix(survey, id, NL_ASPECT_SUFFIX),
        };
    }
}

static void spell_names(void *context, unsigned task)
{
    const Election *election = context;
    const NlSurvey *survey = election->survey;
    NlText end = MIN((task + 1) * NAMES_PER_TASK, survey->index->texts->len);

    for (NlText name = task * NAMES_PER_TASK; name < end; name++) {
        if (!name || nl_index_first_named(survey->index, name))
            survey->spellings[name] = spell(survey, name, election->visitor, election->context);
    }
}

static void vote(Election *election, NlId id, const NlSymbol *symbol)
{
    NlSurvey *survey = election->survey;
    NlSpelling *spelling = &survey->spellings[symbol->name];
    NlSpan *span = &survey->spans[symbol->place.file];

    *span = (NlSpan){span->first ? span->first : id, id};
    if (!is_chosen_by_project(survey, symbol) || spelling->ignored_in & 1U << symbol->language)
        return;

    NlGroup group = nl_group_of(survey->index, symbol, spelling->fits);
    NlId tally = nl_poll_add_tally(survey->poll, symbol, group);
    if (!spelling->judged_count) {
        survey->next_by_opening[symbol->name] = survey->first_by_opening[spelling->opening];
        survey->first_by_opening[spelling->opening] = symbol->name;
    }
    spelling->judged_count += spelling->judged_count < UINT8_MAX;
    spelling->is_in_string |= (symbol->flags & NL_SYMBOL_IN_STRING) != 0;
    survey->names[id] = symbol->name;
    survey->tallies[id] = tally;
    survey->judged[survey->judged_count++] = id;
    /* A parameter that fifty functions pass along is still one name. */
    if (election->last_tallies[symbol->name] != tally)
        nl_ballot_cast(nl_poll_tally(survey->poll, tally), survey->index, symbol, *spelling);
    election->last_tallies[symbol->name] = tally;
}

static void vote_with_spelled_names(void *context, unsigned task)
{
    Election *election = context;
    const NlIndex *index = election->survey->index;

    for (; election->next_voter < index->symbols->len; election->next_voter++) {
        const NlSymbol *symbol = nl_index_symbol(index, election->next_voter);
        if (symbol->name / NAMES_PER_TASK > task)
            return;
        vote(election, election->next_voter, symbol);
    }
}

static void hold_poll(NlSurvey *survey, NlNameVisitor visitor, void *context)
{
    unsigned name_count = survey->index->texts->len;
    g_autofree NlId *last_tallies = g_new0(NlId, name_count);
    Election election = {survey, visitor, context, 1, last_tallies};

    nl_tasks_run((NlTasks){
        .count = (name_count / NAMES_PER_TASK) + 1,
        .threads = MIN(survey->settings->jobs, name_count / NAMES_WORTH_A_THREAD),
        .run = spell_names,
        .finish = vote_with_spelled_names,
        .context = &election,
    });
    nl_poll_close(survey->poll);
}

NlSurvey *nl_survey_new(const NlIndex *index, const NlRuleSettings *settings, NlNameVisitor visitor,
                        void *context)
{
    NlSurvey *survey = g_new(NlSurvey, 1);

    *survey = (NlSurvey){
        .index = index,
        .settings = settings,
        .poll = nl_poll_new(index),
        .spellings = g_new0(NlSpelling, index->texts->len),
        .tallies = g_new0(NlId, index->symbols->len),
        .judged = g_new0(NlId, index->symbols->len),
        .vendored = nl_vendored_files(index, settings->sources),
        .spans = g_new0(NlSpan, index->files->len),
        .next_by_opening = g_new(NlText, index->texts->len),
        .names = g_new0(NlText, index->symbols->len),
    };
    hold_poll(survey, visitor, context);
    survey->name_count = nl_majority_name_count(survey->poll, NL_LANGUAGE_C) +
                         nl_majority_name_count(survey->poll, NL_LANGUAGE_PYTHON);
    survey->is_large = survey->name_count >= LARGE_PROJECT_NAMES;
    record_expectations(survey);
    return survey;
}

void nl_survey_free(NlSurvey *survey)
{
    if (!survey)
        return;
    nl_poll_free(survey->poll);
    g_free(survey->spellings);
    g_free(survey->tallies);
    g_free(survey->judged);
    g_free(survey->vendored);
    g_free(survey->spans);
    g_free(survey->next_by_opening);
    g_free(survey->names);
    g_free(survey->expectations);
    g_free(survey);
}

const NlTally *nl_survey_file_tally(const NlSurvey *survey, NlId symbol)
{
    const NlTally *tally = nl_survey_tally(survey, symbol);

    return tally->region_kind == NL_REGION_CLASS ? nl_poll_tally(survey->poll, tally->outer)
                                                 : tally;
}

const NlTally *nl_survey_project_tally(const NlSurvey *survey, NlId symbol)
{
    const NlTally *tally = nl_survey_tally(survey, symbol);

    return nl_poll_project_tally(survey->poll, tally->language, tally->group);
}

const char *nl_survey_affix(const NlSurvey *survey, NlId tally, NlAspect aspect)
{
    const NlTally *record = nl_poll_tally(survey->poll, tally);
    const NlStyle *style = configured_style(survey, record);
    NlRuling ruling = record->rulings[aspect];

    if (configured_affix(style, aspect) || !ruling.exists)
        return configured_affix(style, aspect);
    const char *affix = nl_affix_text(aspect, ruling.choice);
    /* `kMaxSize` is camelCase, so configuring another case ends the custom of the `k`. */
    bool is_overruled = aspect == NL_ASPECT_PREFIX && nl_affix_is_attached(affix) &&
                        style->letter_case && style->letter_case != NL_CASE_CAMEL;
    return is_overruled || style->letter_case == NL_CASE_ANY ? NULL : affix;
}

NlVerdict nl_survey_verdict(const NlSurvey *survey, NlId tally, NlAspect aspect)
{
    const NlTally *record = nl_poll_tally(survey->poll, tally);
    const NlStyle *style = configured_style(survey, record);
    NlRuling ruling = record->rulings[aspect];
    bool is_case = aspect == NL_ASPECT_CASE;
    NlVerdict verdict = {.letter_case = survey->expectations[tally].letter_case,
                         .affix = is_case ? NULL : nl_survey_affix(survey, tally, aspect)};

    if (is_case ? style->letter_case != NL_CASE_UNSET : configured_affix(style, aspect) != NULL) {
        verdict.origin = NL_ORIGIN_CONFIGURED;
    } else if (ruling.exists && !ruling.source) {
        verdict.origin = NL_ORIGIN_PEP8;
    } else if (ruling.exists && (is_case || verdict.affix)) {
        const NlTally *source = nl_poll_tally(survey->poll, ruling.source);
        verdict.origin = NL_ORIGIN_INFERRED;
        verdict.source = ruling.source;
        verdict.agreeing = nl_tally_votes(source, aspect, ruling.choice);
        verdict.total = nl_majority_total(source, aspect);
    }
    return verdict;
}

/* "7 of 9 in this file" convinces nobody, where 293 of 308 in the project say the same. */
static NlVerdict strengthen(const NlSurvey *survey, NlVerdict verdict, NlAspect aspect)
{
    const NlTally *source = nl_poll_tally(survey->poll, verdict.source);
    unsigned choice = source->rulings[aspect].choice;

    for (NlId id = source->outer; id && survey->is_large;) {
        const NlTally *outer = nl_poll_tally(survey->poll, id);
        uint32_t agreeing = nl_tally_votes(outer, aspect, choice);
        uint32_t total = nl_majority_total(outer, aspect);
        if ((uint64_t)agreeing * verdict.total > (uint64_t)verdict.agreeing * total)
            verdict = (NlVerdict){.source = id, .agreeing = agreeing, .total = total};
        id = outer->outer;
    }
    return verdict;
}

char *nl_survey_evidence(const NlSurvey *survey, NlVerdict verdict, NlAspect aspect)
{
    verdict = strengthen(survey, verdict, aspect);
    const NlTally *source = nl_poll_tally(survey->poll, verdict.source);
    const char *where = nl_poll_region_name(survey->poll, source->region);

    return g_strdup_printf("%u of %u %s in %s", verdict.agreeing, verdict.total,
                           nl_group_traits(source->group)->name, where ? where : "the project");
}
