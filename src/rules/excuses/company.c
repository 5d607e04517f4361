/* Departures that the names around them share, or that leave the convention itself in doubt. */
#include "rules/excuses/departure.h"
#include "rules/excuses/tolerance.h"
#include "rules/inference/ballot.h"
#include "rules/inference/majority.h"
#include "rules/queries/peers.h"

enum {
    /* So many capitalised names in a file, if they are such a part of its names, are a family. */
    FAMILY_NAMES = 5,
    FAMILY_PART = 5,
    NEIGHBOURS = 8, /* on each side of an enumerator, that are compared with it */
    /* Fewer names may agree by chance, and fewer than twice as many if several dissent. */
    TELLING_NAMES = 12,
};

/* Some types pose as functions, or keep the spelling of a library or a protocol. */
static bool is_common_type(const NlDeparture *departure)
{
    return departure->symbol->kind == NL_KIND_TYPE && nl_departure_is_common(departure);
}

/* A run of wrappers for the Windows API, or of factories that pose as classes. */
static bool is_in_capitalised_family(const NlDeparture *departure)
{
    const NlTally *file = nl_survey_file_tally(departure->survey, departure->id);
    uint32_t count = nl_departure_votes(departure, file);

    return nl_ballot_case(departure->fits) >= NL_CASE_PASCAL && departure->project->is_settled &&
           count >= FAMILY_NAMES && count * FAMILY_PART >= nl_majority_total(file, NL_ASPECT_CASE);
}

/* A few big files can give a folder its dialect, while the others there keep to the project's. */
static bool keeps_to_project(const NlDeparture *departure)
{
    const NlTally *file = nl_survey_file_tally(departure->survey, departure->id);
    NlRuling ruling = departure->project->rulings[NL_ASPECT_CASE];

    return ruling.exists && nl_departure_fits(departure, ruling.choice) &&
           departure->project->is_settled &&
           nl_tally_votes(file, NL_ASPECT_CASE, ruling.choice) >
               nl_tally_votes(file, NL_ASPECT_CASE, departure->expected) + 1;
}

/* Nobody is blamed for writing as the project does, in a file or class that does not. */
static bool keeps_to_wider_convention(const NlDeparture *departure)
{
    const NlPoll *poll = departure->survey->poll;
    const NlTally *tally = departure->tally;

    while (tally->region_kind > NL_REGION_FOLDER)
        tally = nl_poll_tally(poll, tally->outer);
    NlRuling ruling = tally->rulings[NL_ASPECT_CASE];
    return ruling.exists && nl_departure_fits(departure, ruling.choice);
}

static bool is_in_same_enum(const NlDeparture *departure, NlId id)
{
    if (id >= departure->index->symbols->len)
        return false;
    const NlSymbol *other = nl_index_symbol(departure->index, id);

    return other->kind == NL_KIND_ENUMERATOR && other->scope == departure->symbol->scope &&
           other->type == departure->symbol->type &&
           other->place.file == departure->symbol->place.file;
}

/* An enum that is consistent in itself often mirrors a protocol or a file format. */
static bool keeps_to_its_enum(const NlDeparture *departure)
{
    NlId first = departure->id;
    unsigned count = 0;

    if (departure->symbol->kind != NL_KIND_ENUMERATOR)
        return false;
    while (departure->id - first < NEIGHBOURS && is_in_same_enum(departure, first - 1))
        first--;
    for (; count <= 2 * NEIGHBOURS && is_in_same_enum(departure, first + count); count++) {
        unsigned fits = nl_survey_fits(departure->survey, first + count);
        if (fits & 1U << departure->expected && (fits & departure->fits) == 1U << NL_CASE_ANY)
            return false;
    }
    return count > 1;
}

/* A project that has had many authors needs many names to show a convention: in all, or, where its
 * data is split, in the part that decides. */
static bool has_weak_convention(const NlDeparture *departure)
{
    NlRuling ruling = departure->tally->rulings[NL_ASPECT_CASE];
    const NlTally *evidence = departure->project->rulings[NL_ASPECT_CASE].exists
                                  ? departure->project
                                  : nl_poll_tally(departure->survey->poll, ruling.source);
    uint32_t total = nl_majority_total(evidence, NL_ASPECT_CASE);
    uint32_t dissent = total - nl_tally_votes(evidence, NL_ASPECT_CASE, ruling.choice);

    if (departure->symbol->kind <= NL_KIND_METHOD && evidence != departure->project)
        return false;
    return ruling.source && departure->project->is_settled && !departure->project->borrows &&
           total < TELLING_NAMES * (dissent > 1 ? 2U : 1U);
}

static bool is_tolerated(const NlDeparture *departure)
{
    NlCase style = nl_ballot_case(departure->fits);

    return style != NL_CASE_ANY &&
           nl_choice_is_tolerated(departure->survey, departure->id, NL_ASPECT_CASE, style) &&
           (departure->symbol->kind <= NL_KIND_METHOD ||
            !nl_is_lone_slip(departure->survey, departure->id));
}

bool nl_departure_has_company(const NlDeparture *departure)
{
    if (departure->survey->poll->foreign_files[departure->symbol->place.file] ||
        is_common_type(departure) || is_in_capitalised_family(departure) ||
        keeps_to_project(departure) || keeps_to_its_enum(departure))
        return true;
    return departure->survey->is_large &&
           (has_weak_convention(departure) || keeps_to_wider_convention(departure) ||
            is_tolerated(departure));
}
