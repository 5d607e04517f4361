/* Slips are rare and scattered, so departures that are neither were made on purpose. */
#include "rules/excuses/tolerance.h"

#include "rules/inference/majority.h"

enum {
    /* A folder with fewer votes is too small to show how carefully it is kept. */
    TELLING_VOTES = 100,
};

/* So many departures are deliberate, if they are such a share of the votes. */
typedef struct {
    uint32_t count;
    uint32_t percent;
} Threshold;

static const Threshold among_fields = {3, 20};
static const Threshold among_methods = {4, 30};
static const Threshold in_file = {6, 10};
static const Threshold recurring = {2, 35};
static const Threshold in_folder = {15, 10};
static const Threshold functions_in_cluster = {3, 20};
/* A function is seen by many and named with care, so it takes more to show that nobody minds. */
static const Threshold strewn_functions = {6, 14};
static const Threshold snake_in_c = {8, 7};
static const Threshold strewn_others = {4, 6};
/* In a project that is this mixed, only a folder that is all but spotless enforces anything. */
static const Threshold mixed_project = {15, 10};
static const Threshold strewn_in_mixed = {2, 1};

typedef struct {
    uint32_t departing;
    uint32_t total;
} Share;

typedef struct {
    const NlPoll *poll;
    const NlTally *tally;
    NlAspect aspect;
    unsigned choice;
    NlCase expected;
    bool is_function;
} Question;

/* A C file whose functions have a dialect of their own is an interface or a copy, and says nothing
 * about how the others are kept. */
static Share share_of(const Question *question, const NlTally *tally)
{
    uint32_t lawful = question->is_function && question->aspect == NL_ASPECT_CASE
                          ? tally->lawful[question->choice]
                          : 0;

    return (Share){nl_tally_votes(tally, question->aspect, question->choice) - lawful,
                   nl_majority_total(tally, question->aspect) - lawful};
}

/* Where a group is too mixed to have a convention, most of its names still show what it was. */
static bool leans_to(const NlTally *tally, NlCase style)
{
    NlRuling ruling = tally->rulings[NL_ASPECT_CASE];

    if (ruling.exists)
        return ruling.choice == style;
    return nl_tally_votes(tally, NL_ASPECT_CASE, style) * 2 >
           nl_majority_total(tally, NL_ASPECT_CASE);
}

static bool reaches(Share share, Threshold threshold)
{
    return share.departing >= threshold.count &&
           share.departing * 100ULL >= (uint64_t)share.total * threshold.percent;
}

/* Over all the groups of a region that are held to the case that the question's name is. */
static Share pooled_share(const Question *question, const NlTally *own)
{
    Share sum = share_of(question, own);

    if (question->aspect != NL_ASPECT_CASE)
        return sum;
    for (NlId id = nl_poll_first_tally(question->poll, own->region); id;) {
        const NlTally *tally = nl_poll_tally(question->poll, id);
        if (tally != own && !nl_group_is_pool(tally->group) && tally->language == own->language &&
            leans_to(tally, question->expected)) {
            sum.departing += share_of(question, tally).departing;
            sum.total += share_of(question, tally).total;
        }
        id = tally->next;
    }
    return sum;
}

static const NlTally *enclosing(const Question *question, NlRegionKind kind, uint32_t votes)
{
    const NlTally *tally = question->tally;

    while (tally->outer && (tally->region_kind > kind || share_of(question, tally).total < votes))
        tally = nl_poll_tally(question->poll, tally->outer);
    return tally;
}

/* Careless variables say little about the functions beside them. */
static bool is_clustered_in(const Question *question, NlRegionKind kind, Threshold threshold)
{
    const NlTally *tally = enclosing(question, kind, 0);

    return reaches(pooled_share(question, tally), threshold) &&
           (!question->is_function || reaches(share_of(question, tally), functions_in_cluster));
}

static bool is_clustered(const Question *question)
{
    return (question->tally->region_kind == NL_REGION_CLASS &&
            reaches(share_of(question, question->tally),
                    question->is_function ? among_methods : among_fields)) ||
           is_clustered_in(question, NL_REGION_FILE, in_file) ||
           is_clustered_in(question, NL_REGION_FOLDER, in_folder);
}

/* Both languages' own libraries are snake_case, so that is the first style that a project lets in.
 * In C it shows among the internal functions, where another case is kept only for the interface. */
static bool is_snake_case_accepted(const Question *question)
{
    const NlTally *project = enclosing(question, NL_REGION_PROJECT, 0);

    if (question->choice != NL_CASE_SNAKE || !leans_to(project, question->expected))
        return false;
    if (project->language == NL_LANGUAGE_PYTHON)
        return reaches(share_of(question, project), mixed_project);
    return reaches(share_of(question, nl_poll_tally(question->poll, project->pool)), snake_in_c);
}

static bool is_strewn(const Question *question)
{
    Share near = share_of(question, enclosing(question, NL_REGION_FOLDER, TELLING_VOTES));
    Share everywhere = share_of(question, enclosing(question, NL_REGION_PROJECT, 0));

    if (question->is_function)
        return reaches(near, strewn_functions) || is_snake_case_accepted(question);
    return reaches(near, reaches(everywhere, mixed_project) ? strewn_in_mixed : strewn_others);
}

static Question ask(const NlSurvey *survey, NlId symbol, NlAspect aspect, unsigned choice)
{
    NlExpectation expected = nl_survey_expectation(survey, symbol);

    return (Question){.poll = survey->poll,
                      .tally = nl_survey_tally(survey, symbol),
                      .aspect = aspect,
                      .choice = choice,
                      .expected = expected.letter_case,
                      .is_function = expected.kind <= NL_KIND_METHOD};
}

bool nl_choice_is_tolerated(const NlSurvey *survey, NlId symbol, NlAspect aspect, unsigned choice)
{
    Question question = ask(survey, symbol, aspect, choice);

    return is_clustered(&question) || is_strewn(&question);
}

bool nl_case_recurs_in_file(const NlSurvey *survey, NlId symbol, NlCase style)
{
    Question question = ask(survey, symbol, NL_ASPECT_CASE, style);

    return style != NL_CASE_ANY && style != question.expected &&
           reaches(share_of(&question, enclosing(&question, NL_REGION_FILE, 0)), recurring);
}
