/* Walks a file's declarations, and the names that share a first word. */
#include "rules/queries/peers.h"

#include "rules/inference/ballot.h"
#include "rules/inference/stem.h"
#include "rules/queries/names.h"

enum {
    NEARBY_ON_EACH_SIDE = 3,
    /* A family with so many more names in the expected case need not be counted to its end. */
    DECISIVE_LEAD = 16,
};

typedef struct {
    const NlSurvey *survey;
    NlId id;
    const NlSymbol *symbol;
    NlCase own;
    NlCase expected;
    NlWord opening;
} Subject;

typedef struct {
    uint32_t offset;
    NlCase style;
} Peer;

NlCase nl_peer_case(const NlSurvey *survey, NlId judged, const char *name)
{
    NlStem stem;

    if (!nl_stem_cut_customary(&stem, name, nl_survey_tally(survey, judged)))
        nl_stem_cut(&stem, name, NULL, NULL);
    return stem.words.count > 1 ? nl_ballot_case(nl_case_fits(&stem.words)) : NL_CASE_ANY;
}

static NlKind sort_of(const NlSymbol *symbol)
{
    if (symbol->kind <= NL_KIND_METHOD)
        return NL_KIND_FUNCTION;
    return nl_symbol_is_variable(symbol) ? NL_KIND_VARIABLE : symbol->kind;
}

static bool is_peer(const Subject *subject, const NlSymbol *other)
{
    return sort_of(other) == sort_of(subject->symbol) &&
           other->language == subject->symbol->language && other->name != subject->symbol->name &&
           !(other->flags & NL_SYMBOL_CONSTRUCTOR);
}

static void count(const Subject *subject, NlSplit *split, NlCase style)
{
    nl_split_count(split, style, subject->own, subject->expected);
}

static int compare_offsets(const void *left, const void *right)
{
    uint32_t one = ((const Peer *)left)->offset;
    uint32_t other = ((const Peer *)right)->offset;

    return (one > other) - (one < other);
}

static void count_neighbours(const Subject *subject, NlPeers *peers, GArray *row)
{
    int after = 0;

    g_array_sort(row, compare_offsets);
    while (after < (int)row->len &&
           g_array_index(row, Peer, after).offset < subject->symbol->place.offset)
        after++;
    for (int i = MAX(after - NEARBY_ON_EACH_SIDE, 0);
         i < MIN(after + NEARBY_ON_EACH_SIDE, (int)row->len); i++) {
        count(subject, &peers->nearby, g_array_index(row, Peer, i).style);
        if (i == after - 1 || i == after)
            count(subject, &peers->next_door, g_array_index(row, Peer, i).style);
    }
}

/* Overrides and hooks count too, as they are what the author had before their eyes. */
static void count_file(const Subject *subject, NlPeers *peers)
{
    const NlSurvey *survey = subject->survey;
    NlSpan span = survey->spans[subject->symbol->place.file];
    g_autoptr(GArray) row = g_array_new(FALSE, FALSE, sizeof(Peer));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    for (NlId id = span.first; id <= span.last; id++) {
        const NlSymbol *other = nl_index_symbol(survey->index, id);
        if (other->place.file != subject->symbol->place.file || !is_peer(subject, other) ||
            survey->spellings[other->name].word_count < 2 ||
            survey->spellings[other->name].ignored_in & 1U << other->language)
            continue;
        const char *name = nl_index_text(survey->index, other->name);
        Peer peer = {other->place.offset,
                     nl_peer_case(survey, survey->tallies[id] ? id : subject->id, name)};
        if (peer.style != NL_CASE_ANY)
            g_array_append_val(row, peer);
        if (other->scope == subject->symbol->scope)
            count(subject, &peers->scope, peer.style);
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(other->name)))
            continue;
        count(subject, &peers->file, peer.style);
        if (nl_name_after_prefix(name, subject->opening))
            count(subject, &peers->file_family, peer.style);
    }
    count_neighbours(subject, peers, row);
}

static NlId judged_peer_named(const Subject *subject, NlText name)
{
    NL_EACH_NAMESAKE (id, subject->survey->index, name) {
        if (subject->survey->tallies[id] &&
            is_peer(subject, nl_index_symbol(subject->survey->index, id)))
            return id;
    }
    return NL_NONE;
}

static void count_family(const Subject *subject, NlSplit *family)
{
    const NlSurvey *survey = subject->survey;

    NL_EACH_NAME_OPENING_ALIKE (name, survey, subject->symbol->name) {
        const char *text = nl_index_text(survey->index, name);
        NlId peer =
            nl_name_after_prefix(text, subject->opening) ? judged_peer_named(subject, name) : 0;
        if (peer)
            count(subject, family, nl_peer_case(survey, peer, text));
        if (family->keeping >= family->alike + DECISIVE_LEAD)
            return;
    }
}

NlPeers nl_peers_of(const NlSurvey *survey, NlId symbol)
{
    const char *name = nl_index_name(survey->index, symbol);
    NlWords words;
    NlPeers peers = {0};

    nl_words_split(&words, name);
    Subject subject = {.survey = survey,
                       .id = symbol,
                       .symbol = nl_index_symbol(survey->index, symbol),
                       .own = nl_peer_case(survey, symbol, name),
                       .expected = nl_survey_expectation(survey, symbol).letter_case,
                       .opening = words.at[0]};
    count_file(&subject, &peers);
    count_family(&subject, &peers.family);
    return peers;
}

bool nl_peers_contradict(const NlPeers *peers)
{
    return peers->nearby.alike == 0 && peers->nearby.keeping >= NEARBY_ON_EACH_SIDE;
}
