/* Flags `parseURL` in a project that writes `loadUrl`, and the reverse. */
#include "rules/excuses/borrowing.h"
#include "rules/queries/names.h"
#include "rules/queries/peers.h"
#include "rules/rule.h"
#include "words/lexicon.h"

enum {
    ENOUGH_NAMES_IN_LARGE = 10,
    CLEAR_PERCENT_IN_LARGE = 98,
};

/* A large project has an exception to most things, so there a name must be nearly alone. An unknown
 * word in capitals quotes a tag: `ProcessANIMChunk`. */
static bool holds_in_large(NlAcronymHabit habit, NlWord word)
{
    bool is_alone = !habit.is_general && habit.agreeing + 1 == habit.total;

    return habit.agreeing >= ENOUGH_NAMES_IN_LARGE &&
           (is_alone ||
            habit.agreeing * 100ULL >= (uint64_t)habit.total * CLEAR_PERCENT_IN_LARGE) &&
           (habit.shape == NL_SHAPE_UPPER || nl_word_is_acronym(word));
}

/* `PGUuid` is written so because nobody could read `PGUUID`. */
static bool would_run_together(const NlWords *words, unsigned position, NlShape shape)
{
    return shape == NL_SHAPE_UPPER &&
           ((position > 0 && words->at[position - 1].shape >= NL_SHAPE_LETTER) ||
            (position + 1 < words->count && words->at[position + 1].shape >= NL_SHAPE_LETTER));
}

/* `PagedAPIView` ends in the name of an imported `APIView`. */
static bool quotes_import(const NlIndex *index, const NlWords *words, unsigned position)
{
    for (unsigned first = 1; first <= position && first + 1 < words->count; first++) {
        g_autofree char *rest = nl_words_text(words, first, words->count - 1);
        if (nl_name_is_declared(index, rest, 1U << NL_KIND_IMPORT))
            return true;
    }
    return false;
}

/* The habit that a word breaks; `is_clear` is false if there is none. */
static NlAcronymHabit broken_habit(NlCheck *check, NlId symbol, const NlWords *words,
                                   unsigned position)
{
    NlWord word = words->at[position];
    NlLanguage language = nl_index_symbol(check->index, symbol)->language;
    NlAcronymHabit habit = nl_acronym_habit(nl_check_acronym_habits(check), language, word);

    habit.is_clear = habit.is_clear && habit.shape != word.shape &&
                     !would_run_together(words, position, habit.shape) &&
                     (holds_in_large(habit, word) || !check->survey->is_large) &&
                     !quotes_import(check->index, words, position);
    return habit;
}

/* Whether the file writes its other acronyms so: `isFPU` beside `isREG` and `isMEM`. */
static bool follows_its_file(const NlSurvey *survey, NlId symbol, NlWord acronym)
{
    NlId file = nl_index_symbol(survey->index, symbol)->place.file;
    NlSplit split = {0};

    for (NlId id = survey->spans[file].first; id <= survey->spans[file].last; id++) {
        if (survey->tallies[id] != survey->tallies[symbol] ||
            !nl_acronym_habits_cover_symbol(survey, id))
            continue;
        NlWords words;
        nl_words_split(&words, nl_index_name(survey->index, id));
        for (unsigned i = 0; i < words.count; i++) {
            NlWord word = words.at[i];
            if (nl_word_equal(word, acronym) ||
                (word.shape != NL_SHAPE_UPPER &&
                 (word.shape != NL_SHAPE_CAPITAL || !nl_word_is_acronym(word))))
                continue;
            split.alike += word.shape == acronym.shape;
            split.keeping += word.shape != acronym.shape;
        }
    }
    return split.alike > split.keeping + 1;
}

/* Returns whether the name breaks a habit. */
static bool judge(NlCheck *check, NlId symbol)
{
    NlWords words;

    nl_words_split(&words, nl_index_name(check->index, symbol));
    for (unsigned i = 0; i < words.count; i++) {
        NlAcronymHabit habit = broken_habit(check, symbol, &words, i);
        if (!habit.is_clear)
            continue;
        if (nl_name_is_borrowed(check->survey, symbol) ||
            nl_symbol_is_test_title(check->index, nl_index_symbol(check->index, symbol)) ||
            (check->survey->is_large && follows_its_file(check->survey, symbol, words.at[i])))
            return true;
        g_autoptr(GString) usual = g_string_new(NULL);
        nl_case_append_word(usual, words.at[i], habit.shape);
        nl_check_report(check, symbol, NULL, "writes '%.*s', though %u of %u %s '%s'",
                        words.at[i].length, words.at[i].text, habit.agreeing, habit.total,
                        habit.is_general ? "acronyms in the project's names are written like"
                                         : "names with that word have",
                        usual->str);
        return true;
    }
    return false;
}

/* In a large project, an alias often stands in for a library's type, and an enumerator for a
 * standard's constant. */
static bool keeps_target_name(const NlCheck *check, NlId symbol)
{
    const NlSymbol *record = nl_index_symbol(check->index, symbol);
    bool is_alias = record->flags & NL_SYMBOL_ALIAS;

    return (is_alias && record->detail == record->name) ||
           (((is_alias && record->kind == NL_KIND_TYPE) || record->kind == NL_KIND_ENUMERATOR) &&
            check->survey->is_large);
}

static void check_names(NlCheck *check)
{
    /* By name, each 1 << NlLanguage in which it has passed. */
    g_autofree uint8_t *passed = g_new0(uint8_t, check->index->texts->len);

    NL_EACH_JUDGED (id, check->survey) {
        NlText name = check->survey->names[id];
        unsigned language = 1U << nl_survey_expectation(check->survey, id).language;
        if (nl_acronym_habits_cover_symbol(check->survey, id) && !(passed[name] & language) &&
            !keeps_target_name(check, id) && !judge(check, id))
            passed[name] |= language;
    }
}

static char *amend(NlCheck *check, NlId symbol, const char *name)
{
    NlWords words;
    nl_words_split(&words, name);
    if (!nl_acronym_habits_cover(nl_case_fits(&words)))
        return NULL;

    GString *mended = g_string_new(NULL);
    const char *copied = name;
    for (unsigned i = 0; i < words.count; i++) {
        NlAcronymHabit habit = broken_habit(check, symbol, &words, i);
        if (!habit.is_clear)
            continue;
        g_string_append_len(mended, copied, words.at[i].text - copied);
        nl_case_append_word(mended, words.at[i], habit.shape);
        copied = words.at[i].text + words.at[i].length;
    }
    return g_string_free(g_string_append(mended, copied), FALSE);
}

const NlRule nl_rule_acronym_style = {
    .name = "acronym-style",
    .summary = "Write an acronym the way the project's other names do",
    .explanation =
        "Whoever has seen `loadUrl` will type `parseUrl`, and will not find `parseURL`.\n"
        "\n"
        "Each acronym follows the clear majority of the camelCase and PascalCase names that\n"
        "hold it, in its own language. A well-known acronym that is rare in the project\n"
        "follows the project's habit for the others.\n",
    .example = {.path = "links.h",
                .bad = "int loadUrl(void), openUrl(void), joinUrl(void), splitUrl(void);\n"
                       "int fetchUrl(void), cacheUrl(void), parseURL(void);\n",
                .good = "int loadUrl(void), openUrl(void), joinUrl(void), splitUrl(void);\n"
                        "int fetchUrl(void), cacheUrl(void), parseUrl(void);\n"},
    .is_default = true,
    .fix = NL_FIX_ALWAYS,
    .check = check_names,
    .amend = amend,
};
