/* Slips fall at random among names that keep to the convention. What is meant comes in runs and
 * families, or quotes something. The points are in proportion to how much each sign raised the odds
 * that a labelled finding was wrong; docs/precision.md has the method. */
#include "rules/excuses/signs.h"

#include "rules/queries/mentions.h"
#include "rules/queries/names.h"
#include "rules/queries/passages.h"
#include "rules/queries/peers.h"
#include "words/lexicon.h"

#include <string.h>

enum {
    ENOUGH_POINTS_FOR_FUNCTION = 5,
    ENOUGH_POINTS_FOR_OTHERS = 3,
    /* In a smaller project, a name is taken at face value. */
    FEWEST_NAMES = 100,
    LONGEST_NEWCOMER = 16000, /* in bytes */
    RARE_NAMES = 2,
    /* The shares of names that depart alike. */
    RARE_PERCENT = 1,
    COMMON_PERCENT_IN_PROJECT = 10,
    COMMON_PERCENT_IN_FOLDER = 8,
    COMMON_PERCENT_IN_FILE = 20,
};

typedef struct {
    const NlSurvey *survey;
    NlId id;
    const NlSymbol *symbol;
    const NlSource *source;
    NlWords words;
    NlPeers peers;
    const NlTally *file;
    const NlTally *project;
    /* Its file is small, and brings a case that the project hardly has elsewhere. A small new file
     * does not set its own rules, so what that file's other names do is no sign. */
    bool is_newcomer;
} Stray;

static NlSplit split_of(const Stray *stray, const NlTally *tally)
{
    return (NlSplit){.keeping = nl_tally_votes(tally, NL_ASPECT_CASE, stray->peers.expected),
                     .alike = stray->peers.own == NL_CASE_ANY
                                  ? 0
                                  : nl_tally_votes(tally, NL_ASPECT_CASE, stray->peers.own)};
}

static bool exceeds(NlSplit split, unsigned percent)
{
    return split.alike * 100ULL > (uint64_t)(split.alike + split.keeping) * percent;
}

/* With the name itself, they are at least half. */
static bool holds_its_own(NlSplit split)
{
    return split.alike + 1 >= split.keeping;
}

static bool is_rare_outside(const Stray *stray, const NlTally *file, const NlTally *project)
{
    NlSplit split = split_of(stray, project);
    /* These are what a contributor brings along, while PascalCase is mostly a library's. */
    bool is_likely = stray->peers.own == NL_CASE_CAMEL ||
                     (stray->peers.own == NL_CASE_SNAKE && stray->peers.file.keeping == 0);

    split.alike -= split_of(stray, file).alike;
    return (stray->peers.own == NL_CASE_CAMEL && split.alike <= RARE_NAMES) ||
           !exceeds(split, is_likely ? COMMON_PERCENT_IN_PROJECT : RARE_PERCENT);
}

static bool is_newcomer(const Stray *stray)
{
    const NlPoll *poll = stray->survey->poll;

    return stray->source->length <= LONGEST_NEWCOMER && stray->peers.own != NL_CHOICE_MIXED &&
           stray->peers.file.alike >= stray->peers.file.keeping &&
           is_rare_outside(stray, stray->file, stray->project) &&
           is_rare_outside(stray, nl_poll_tally(poll, stray->file->pool),
                           nl_poll_tally(poll, stray->project->pool));
}

static bool stands_out(const Stray *stray)
{
    return nl_peers_contradict(&stray->peers);
}

static bool is_alone(const Stray *stray)
{
    return !stray->is_newcomer && stray->peers.nearby.alike == 0 && stray->peers.file.alike < 2 &&
           stray->peers.family.alike == 0;
}

static bool opens_new_dialect(const Stray *stray)
{
    return stray->is_newcomer && stray->peers.own == NL_CASE_CAMEL;
}

static bool is_in_run(const Stray *stray)
{
    return !stray->is_newcomer && stray->peers.nearby.alike > 0 &&
           holds_its_own(stray->peers.nearby);
}

static bool has_no_keeper_next_door(const Stray *stray)
{
    return !stray->is_newcomer && stray->peers.next_door.keeping == 0;
}

static bool has_no_keeper_in_scope(const Stray *stray)
{
    return !stray->is_newcomer && stray->peers.scope.keeping == 0;
}

/* The text shows the names of libraries too, but in Python also those of classes. */
static bool is_amid_its_case(const Stray *stray)
{
    if (stray->is_newcomer ||
        (stray->peers.own == NL_CASE_PASCAL && stray->symbol->language == NL_LANGUAGE_PYTHON))
        return false;
    g_autoptr(GPtrArray) names = nl_passage_names(stray->source, stray->symbol->place.offset);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    NlSplit split = {0};

    g_hash_table_add(seen, (char *)nl_index_name(stray->survey->index, stray->id));
    for (unsigned i = 0; i < names->len; i++) {
        if (g_hash_table_add(seen, names->pdata[i]))
            nl_split_count(&split, nl_peer_case(stray->survey, stray->id, names->pdata[i]),
                           stray->peers.own, stray->peers.expected);
    }
    return split.alike * 2 > split.keeping;
}

static bool is_credited(const Stray *stray)
{
    return nl_passage_credits_source(stray->source, stray->symbol->place.offset);
}

static bool is_fallback(const Stray *stray)
{
    return nl_passage_is_fallback(stray->source, stray->symbol->place.offset);
}

/* Something looks it up, or it stands for a key. To be listed in `__all__` shows neither. */
static bool is_quoted(const Stray *stray)
{
    return nl_text_quotes(stray->source->text, stray->words.at[0].text) &&
           !nl_text_mentions(stray->source->text, "__all__");
}

/* Code that drives Qt, or a C library through ctypes, takes on its spelling. */
static bool drives_foreign_interface(const Stray *stray)
{
    static const char *const marks[] = {"ctypes", "PyQt", "PySide", "qtpy", "#include <Q", NULL};

    return stray->peers.expected == NL_CASE_SNAKE && nl_text_has_any(stray->source->text, marks);
}

static bool is_common_in_file(const Stray *stray)
{
    return !stray->is_newcomer && exceeds(stray->peers.file, COMMON_PERCENT_IN_FILE);
}

static bool is_common_in_folder(const Stray *stray)
{
    const NlTally *folder = nl_poll_tally(stray->survey->poll, stray->file->outer);

    return !stray->is_newcomer && exceeds(split_of(stray, folder), COMMON_PERCENT_IN_FOLDER);
}

static bool is_common_in_project(const Stray *stray)
{
    const NlTally *relatives = nl_poll_tally(stray->survey->poll, stray->project->pool);

    return !stray->is_newcomer && exceeds(split_of(stray, relatives), COMMON_PERCENT_IN_PROJECT);
}

static bool is_in_family(const Stray *stray)
{
    unsigned discounted = stray->is_newcomer ? stray->peers.file_family.alike : 0;

    return stray->peers.family.alike > discounted + 1 && holds_its_own(stray->peers.family);
}

/* The project's own prefix shows whose name it is. */
static bool opens_with_own_prefix(const Stray *stray)
{
    NlSplit family = stray->peers.family;

    return family.keeping >= family.alike + NL_DECISIVE_LEAD &&
           !nl_word_is_verb(stray->words.at[0]) && !nl_word_in(stray->words.at[0], "has is on to");
}

static bool opens_with_strange_word(const Stray *stray)
{
    return stray->peers.family.keeping == 0;
}

/* Two of its words stand together in a name that the project did not choose. */
static bool echoes_foreign_name(const Stray *stray)
{
    for (unsigned i = 0; i + 1 < stray->words.count; i++) {
        g_autofree char *pair = nl_words_text(&stray->words, i, i + 1);
        /* The first letter may change its case. */
        g_autoptr(GPtrArray) names =
            nl_text_names_holding(stray->source->text, g_utf8_next_char(pair));
        for (unsigned j = 0; j < names->len; j++) {
            NlText name = nl_index_find_text(stray->survey->index, names->pdata[j]);
            if (!stray->survey->spellings[name].judged_count)
                return true;
        }
    }
    return false;
}

static bool holds_acronym_or_symbol(const Stray *stray)
{
    for (unsigned i = 0; i < stray->words.count; i++) {
        NlWord word = stray->words.at[i];
        if (word.shape >= NL_SHAPE_UPPER ||
            (stray->symbol->kind > NL_KIND_METHOD && nl_word_letters(word).length < 2))
            return true;
    }
    return false;
}

/* A term of art or of some standard: `crc32Table`. */
static bool holds_digit(const Stray *stray)
{
    return strpbrk(stray->words.at[0].text, G_CSET_DIGITS);
}

static bool is_one_word(const Stray *stray)
{
    return stray->words.count == 1;
}

/* It is the case of both languages' own libraries. */
static bool is_snake_case(const Stray *stray)
{
    return stray->peers.own == NL_CASE_SNAKE;
}

static bool is_pascal_case(const Stray *stray)
{
    return stray->peers.own == NL_CASE_PASCAL;
}

/* Only PEP 8, or names of another kind, speak against it. */
static bool has_indirect_convention(const Stray *stray)
{
    const NlTally *tally = nl_survey_tally(stray->survey, stray->id);

    return tally->borrows || !tally->rulings[NL_ASPECT_CASE].source;
}

static bool is_in_small_project(const Stray *stray)
{
    return !stray->survey->is_large;
}

static bool is_in_c(const Stray *stray)
{
    return stray->symbol->language == NL_LANGUAGE_C;
}

static bool is_public(const Stray *stray)
{
    return stray->symbol->flags & NL_SYMBOL_EXPORTED;
}

static bool is_no_local(const Stray *stray)
{
    return stray->symbol->kind != NL_KIND_VARIABLE;
}

static bool is_no_variable(const Stray *stray)
{
    return !nl_symbol_is_variable(stray->symbol);
}

/* Those that take points come first, and those that search the text last. */
static const struct {
    bool (*shows)(const Stray *stray);
    int for_functions;
    int for_others;
} signs[] = {
    {stands_out, -2, -1},
    {is_alone, -1, 0},
    {opens_new_dialect, -1, -2},
    {opens_with_own_prefix, -2, 0},
    {is_in_run, 1, 0},
    {has_no_keeper_next_door, 0, 1},
    {has_no_keeper_in_scope, 1, 0},
    {is_common_in_file, 1, 1},
    {is_common_in_folder, 1, 0},
    {is_common_in_project, 2, 1},
    {is_in_family, 2, 3},
    {opens_with_strange_word, 2, 1},
    {holds_acronym_or_symbol, 1, 1},
    {holds_digit, 1, 2},
    {is_one_word, 0, 3},
    {is_snake_case, 2, 1},
    {is_pascal_case, 1, 2},
    {has_indirect_convention, 2, 2},
    {is_in_small_project, 1, 1},
    {is_in_c, 2, 0},
    {is_public, 0, 1},
    {is_no_local, 0, 1},
    {is_no_variable, 0, 1},
    {is_fallback, 2, 2},
    {is_quoted, 3, 0},
    {is_credited, 1, 2},
    {is_amid_its_case, 1, 0},
    {echoes_foreign_name, 2, 0},
    {drives_foreign_interface, 2, 3},
};

/* A project that is not large has no past to explain such a name. */
static bool is_plain_slip(const Stray *stray)
{
    return !stray->survey->is_large &&
           (stands_out(stray) || (stray->is_newcomer && !has_indirect_convention(stray)));
}

static int points_of(const Stray *stray, size_t sign)
{
    return stray->symbol->kind <= NL_KIND_METHOD ? signs[sign].for_functions
                                                 : signs[sign].for_others;
}

/* Stops as soon as the remaining signs can't change the answer. */
static bool has_enough_points(const Stray *stray)
{
    int lacking = stray->symbol->kind <= NL_KIND_METHOD ? ENOUGH_POINTS_FOR_FUNCTION
                                                        : ENOUGH_POINTS_FOR_OTHERS;
    int remaining = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        remaining += MAX(points_of(stray, i), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(signs) && lacking > 0 && lacking <= remaining; i++) {
        int points = points_of(stray, i);
        lacking -= points && signs[i].shows(stray) ? points : 0;
        remaining -= MAX(points, 0);
    }
    return lacking <= 0;
}

bool nl_signs_show_intent(const NlSurvey *survey, NlId symbol)
{
    if (survey->name_count < FEWEST_NAMES)
        return false;
    const char *name = nl_index_name(survey->index, symbol);
    const NlSymbol *record = nl_index_symbol(survey->index, symbol);
    g_autoptr(NlSource) source = nl_symbol_source(survey->index, survey->settings->sources, record);
    Stray stray = {.survey = survey,
                   .id = symbol,
                   .symbol = record,
                   .source = source,
                   .peers = nl_peers_of(survey, symbol),
                   .file = nl_survey_file_tally(survey, symbol),
                   .project = nl_survey_project_tally(survey, symbol)};

    if (!source)
        return false;
    nl_words_split(&stray.words, name);
    stray.is_newcomer = is_newcomer(&stray);
    return !is_plain_slip(&stray) && has_enough_points(&stray);
}
