/* The names that a project chose for itself, and the conventions that hold for each of them. */
#pragma once

#include "rules/inference/poll.h"
#include "rules/rules.h"

/* What is worked out once for each distinct name. */
typedef struct {
    uint8_t fits; /* as from nl_case_fits; 0 if no symbol has the name */
    uint8_t word_count;
    uint8_t ignored_in;    /* each 1 << NlLanguage in which the name is never judged */
    uint8_t judged_count;  /* how many judged symbols have the name, as far as it can count */
    bool is_letter : 1;    /* it is one capital letter, with any digits */
    bool is_in_string : 1; /* some judged symbol of the name is declared in a string */
    uint16_t opening;      /* a hash of its first word, below NL_OPENING_COUNT */
} NlSpelling;

enum {
    NL_OPENING_COUNT = 1 << 13
};

/* The ids of a file's symbols lie between these, perhaps with others. */
typedef struct {
    NlId first;
    NlId last;
} NlSpan;

typedef struct {
    uint8_t kind;        /* NlKind */
    uint8_t language;    /* NlLanguage */
    uint8_t letter_case; /* NL_CASE_ANY where there is no convention */
    bool has_affix_rule;
} NlExpectation;

typedef struct {
    const NlIndex *index;
    const NlRuleSettings *settings;
    NlPoll *poll;
    NlSpelling *spellings; /* by NlText */
    NlId *tallies;         /* by symbol; NL_NONE for a symbol that is not judged */
    NlId *judged;          /* the symbols that are, in order, and then NL_NONE */
    uint32_t judged_count;
    /* The project is so large that it has a past: copied modules, foreign interfaces, parts that
     * nobody tidies. In a smaller one, a name is taken at face value. */
    bool is_large;
    uint32_t name_count;
    bool *vendored; /* by file */
    NlSpan *spans;  /* by file */
    /* Lists of the judged names that have one `opening`. */
    NlText first_by_opening[NL_OPENING_COUNT];
    NlText *next_by_opening; /* by name */
    /* Copies of what every rule asks about every symbol, packed tight for speed. */
    NlText *names;               /* by symbol */
    NlExpectation *expectations; /* by tally */
} NlSurvey;

/* Loops over the ids of the symbols that are judged. */
#define NL_EACH_JUDGED(id, survey) \
    for (NlId id, id##_position = 0; ((id) = (survey)->judged[id##_position]); id##_position++)

/* Loops over the judged names that open with the same word as `model`, and a few others. */
#define NL_EACH_NAME_OPENING_ALIKE(name, survey, model)                                        \
    for (NlText name = (survey)->first_by_opening[(survey)->spellings[model].opening]; (name); \
         (name) = (survey)->next_by_opening[name])

/* Is shown each distinct name once, on any thread, so that nobody need split it again. */
typedef void (*NlNameVisitor)(void *context, NlText name, const NlWords *words);

/* `visitor` may be NULL. */
NlSurvey *nl_survey_new(const NlIndex *index, const NlRuleSettings *settings, NlNameVisitor visitor,
                        void *context);
void nl_survey_free(NlSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlSurvey, nl_survey_free)

/* Whether a file's names are reported, and whether a name is exempt by `ignore-names`. */
bool nl_survey_covers_file(const NlIndex *index, NlId file);
bool nl_survey_ignores_name(const NlRuleSettings *settings, const char *name);

/* One aspect of a convention, with its evidence. */
typedef struct {
    NlOrigin origin;
    NlCase letter_case;
    const char *affix; /* NULL where the origin is none */
    NlId source;       /* the tally that it was inferred from */
    uint32_t agreeing;
    uint32_t total;
} NlVerdict;

static inline NlExpectation nl_survey_expectation(const NlSurvey *survey, NlId symbol)
{
    return survey->expectations[survey->tallies[symbol]];
}

/* The tally of a judged symbol's group in its own class or file, in its file, and in the whole
 * project. */
static inline const NlTally *nl_survey_tally(const NlSurvey *survey, NlId symbol)
{
    return nl_poll_tally(survey->poll, survey->tallies[symbol]);
}

const NlTally *nl_survey_file_tally(const NlSurvey *survey, NlId symbol);
const NlTally *nl_survey_project_tally(const NlSurvey *survey, NlId symbol);

/* The styles that a judged symbol's name fits. */
static inline unsigned nl_survey_fits(const NlSurvey *survey, NlId symbol)
{
    return survey->spellings[survey->names[symbol]].fits;
}

/* The affix that a tally's names should have: "" for none, and NULL where there is no convention.
 */
const char *nl_survey_affix(const NlSurvey *survey, NlId tally, NlAspect aspect);
NlVerdict nl_survey_verdict(const NlSurvey *survey, NlId tally, NlAspect aspect);
/* "41 of 44 private fields in Reducer", for an inferred verdict. Free it. */
char *nl_survey_evidence(const NlSurvey *survey, NlVerdict verdict, NlAspect aspect);
