/* Walks outwards through a file's declarations, and through the names that share a first word. */
#include "rules/queries/peers.h"

#include "rules/inference/ballot.h"
#include "rules/inference/stem.h"
#include "rules/queries/names.h"

enum {
    NEARBY_ON_EACH_SIDE = 3,
    /* How many declarations are passed on each side, so that a huge file takes no longer. */
    FARTHEST = 1000,
};

typedef struct {
    const NlSurvey *survey;
    NlId id;
    const NlSymbol *symbol;
    NlCase own;
    NlCase expected;
    NlWord opening;
} Subject;

static NlCase case_of(const NlWords *words)
{
    return words->count > 1 ? nl_ballot_case(nl_case_fits(words)) : NL_CASE_ANY;
}

NlCase nl_peer_case(const NlSurvey *survey, NlId judged, const char *name)
{
    NlStem stem;

    if (!nl_stem_cut_customary(&stem, name, nl_survey_tally(survey, judged)))
        nl_stem_cut(&stem, name, NULL, NULL);
    return case_of(&stem.words);
}

static Subject subject_of(const NlSurvey *survey, NlId symbol)
{
    const char *name = nl_index_name(survey->index, symbol);
    NlWords words;

    nl_words_split(&words, name);
    return (Subject){.survey = survey,
                     .id = symbol,
                     .symbol = nl_index_symbol(survey->index, symbol),
                     .own = nl_peer_case(survey, symbol, name),
                     .expected = nl_survey_expectation(survey, symbol).letter_case,
                     .opening = words.at[0]};
}

static NlKind sort_of(const NlSymbol *symbol)
{
    if (symbol->kind <= NL_KIND_METHOD)
        return NL_KIND_FUNCTION;
    return nl_symbol_is_variable(symbol) ? NL_KIND_VARIABLE : symbol->kind;
}

/* NL_CASE_ANY for what is no peer. Overrides and hooks are peers, as the author had them in view.
 */
static NlCase case_as_peer(const Subject *subject, NlId id)
{
    const NlSurvey *survey = subject->survey;
    const NlSymbol *other = nl_index_symbol(survey->index, id);
    NlSpelling spelling = survey->spellings[other->name];
    NlStem stem;

    if (sort_of(other) != sort_of(subject->symbol) || spelling.word_count < 2 ||
        other->language != subject->symbol->language || other->name == subject->symbol->name ||
        other->flags & NL_SYMBOL_CONSTRUCTOR || spelling.ignored_in & 1U << other->language)
        return NL_CASE_ANY;
    if (nl_ballot_is_long_snake_case(spelling, other->language))
        return NL_CASE_SNAKE;
    const NlTally *tally = nl_survey_tally(survey, survey->tallies[id] ? id : subject->id);
    return nl_stem_cut_customary(&stem, nl_index_text(survey->index, other->name), tally)
               ? case_of(&stem.words)
               : nl_ballot_case(spelling.fits);
}

static void count(const Subject *subject, NlSplit *split, NlCase style)
{
    nl_split_count(split, style, subject->own, subject->expected);
}

/* The next peer in the file, going from `id` in the `direction` of 1 or -1. */
static NlId next_peer(const Subject *subject, NlId id, int direction, NlCase *style)
{
    NlId file = subject->symbol->place.file;
    NlSpan span = subject->survey->spans[file];

    for (id += direction; id >= span.first && id <= span.last && id + FARTHEST >= subject->id &&
                          id <= subject->id + FARTHEST;
         id += direction) {
        if (nl_index_symbol(subject->survey->index, id)->place.file != file)
            continue;
        *style = case_as_peer(subject, id);
        if (*style != NL_CASE_ANY)
            return id;
    }
    return NL_NONE;
}

static void count_neighbours(const Subject *subject, NlPeers *peers, int direction)
{
    NlId id = subject->id;
    NlCase style = NL_CASE_ANY;

    for (int i = 0; i < NEARBY_ON_EACH_SIDE && (id = next_peer(subject, id, direction, &style));
         i++) {
        count(subject, &peers->nearby, style);
        if (i == 0)
            count(subject, &peers->next_door, style);
    }
}

static void count_file(const Subject *subject, NlPeers *peers, int direction, GHashTable *seen)
{
    const NlIndex *index = subject->survey->index;
    NlCase style = NL_CASE_ANY;

    for (NlId id = subject->id; (id = next_peer(subject, id, direction, &style));) {
        const NlSymbol *other = nl_index_symbol(index, id);
        if (other->scope == subject->symbol->scope)
            count(subject, &peers->scope, style);
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(other->name)))
            continue;
        count(subject, &peers->file, style);
        if (nl_name_after_prefix(nl_index_name(index, id), subject->opening))
            count(subject, &peers->file_family, style);
    }
}

static NlCase case_of_first_peer(const Subject *subject, NlText name)
{
    NL_EACH_NAMESAKE (id, subject->survey->index, name) {
        NlCase style = subject->survey->tallies[id] ? case_as_peer(subject, id) : NL_CASE_ANY;
        if (style != NL_CASE_ANY)
            return style;
    }
    return NL_CASE_ANY;
}

static void count_family(const Subject *subject, NlSplit *family)
{
    const NlSurvey *survey = subject->survey;

    /* A test runner asks for that word, so it is not strange, and makes no family either. */
    if (nl_word_is(subject->opening, "test")) {
        family->keeping = 1;
        return;
    }
    NL_EACH_NAME_OPENING_ALIKE (name, survey, subject->symbol->name) {
        if (survey->spellings[name].word_count > 1 &&
            nl_name_after_prefix(nl_index_text(survey->index, name), subject->opening))
            count(subject, family, case_of_first_peer(subject, name));
        if (family->keeping >= family->alike + NL_DECISIVE_LEAD)
            return;
    }
}

NlPeers nl_peers_of(const NlSurvey *survey, NlId symbol)
{
    Subject subject = subject_of(survey, symbol);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    NlPeers peers = {.own = subject.own, .expected = subject.expected};

    for (int direction = -1; direction <= 1; direction += 2) {
        count_neighbours(&subject, &peers, direction);
        count_file(&subject, &peers, direction, seen);
    }
    count_family(&subject, &peers.family);
    return peers;
}

bool nl_peers_contradict(const NlPeers *peers)
{
    return peers->nearby.alike == 0 && peers->nearby.keeping >= NEARBY_ON_EACH_SIDE;
}

bool nl_is_lone_slip(const NlSurvey *survey, NlId symbol)
{
    Subject subject = subject_of(survey, symbol);
    NlPeers peers = {0};

    if (subject.symbol->kind > NL_KIND_METHOD &&
        (!nl_symbol_is_variable(subject.symbol) || subject.own != NL_CASE_CAMEL))
        return false;
    count_neighbours(&subject, &peers, -1);
    count_neighbours(&subject, &peers, 1);
    return nl_peers_contradict(&peers);
}
