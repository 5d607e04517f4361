/* Counts, for each short word, the distinct names that write it as `Url` and as `URL`. */
#include "rules/inference/acronyms.h"

#include "words/lexicon.h"

enum {
    LONGEST_ACRONYM = 7,
    /* A project's own acronyms are told from emphasis, as in `getALLUsers`, by being short. */
    LONGEST_UNLISTED_ACRONYM = 4,
    FEW_NAMES = 2,
    ENOUGH_NAMES = 6,
    CLEAR_PERCENT = 85,
    ENOUGH_NAMES_IN_GENERAL = 10,
    CLEAR_PERCENT_IN_GENERAL = 90,
};

typedef struct {
    uint32_t capital;
    uint32_t upper;
} Count;

typedef struct {
    uint64_t key; /* the word's letters in lower case */
    bool is_listed;
    bool is_plain_word;
    Count counts[NL_LANGUAGE_COUNT];
} Entry;

struct NlAcronymHabits {
    GHashTable *entries;
    Count listed[NL_LANGUAGE_COUNT];
};

bool nl_acronym_habits_cover(unsigned fits)
{
    return fits & (1U << NL_CASE_CAMEL | 1U << NL_CASE_PASCAL) &&
           !(fits & (1U << NL_CASE_SNAKE | 1U << NL_CASE_UPPER));
}

bool nl_acronym_habits_cover_symbol(const NlSurvey *survey, NlId symbol)
{
    NlExpectation expected = nl_survey_expectation(survey, symbol);
    unsigned fits = nl_survey_fits(survey, symbol);

    return nl_acronym_habits_cover(fits) && expected.kind != NL_KIND_MACRO &&
           fits & 1U << expected.letter_case;
}

static uint64_t key_of(NlWord word)
{
    uint64_t key = 0;

    for (unsigned i = 0; i < word.length; i++)
        key = key << 8 | (unsigned char)(word.text[i] | ' ');
    return key;
}

static bool can_be_acronym(NlWord word)
{
    return word.length <= LONGEST_ACRONYM &&
           (word.shape == NL_SHAPE_CAPITAL || word.shape == NL_SHAPE_UPPER);
}

static void count_word(NlAcronymHabits *habits, NlWord word, NlLanguage language)
{
    uint64_t key = key_of(word);
    Entry *entry = g_hash_table_lookup(habits->entries, &key);

    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->key = key;
        entry->is_listed = nl_word_is_acronym(word);
        entry->is_plain_word =
            !entry->is_listed && (word.length > LONGEST_UNLISTED_ACRONYM || nl_word_is_verb(word));
        g_hash_table_add(habits->entries, entry);
    }
    bool is_capital = word.shape == NL_SHAPE_CAPITAL;
    entry->counts[language].capital += is_capital;
    entry->counts[language].upper += !is_capital;
    habits->listed[language].capital += is_capital && entry->is_listed;
    habits->listed[language].upper += !is_capital && entry->is_listed;
}

static void count_name(NlAcronymHabits *habits, const char *name, NlLanguage language)
{
    NlWords words;

    nl_words_split(&words, name);
    for (unsigned i = 0; i < words.count; i++) {
        if (can_be_acronym(words.at[i]))
            count_word(habits, words.at[i], language);
    }
}

NlAcronymHabits *nl_acronym_habits_new(const NlSurvey *survey)
{
    NlAcronymHabits *habits = g_new0(NlAcronymHabits, 1);

    habits->entries = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autofree uint8_t *counted = g_new0(uint8_t, survey->index->texts->len);
    NL_EACH_JUDGED (id, survey) {
        NlText name = survey->names[id];
        NlLanguage language = nl_survey_expectation(survey, id).language;
        if (!nl_acronym_habits_cover_symbol(survey, id) || counted[name] & 1U << language)
            continue;
        counted[name] |= 1U << language;
        count_name(habits, nl_index_text(survey->index, name), language);
    }
    return habits;
}

void nl_acronym_habits_free(NlAcronymHabits *habits)
{
    if (!habits)
        return;
    g_hash_table_unref(habits->entries);
    g_free(habits);
}

static NlAcronymHabit habit_of(Count count, uint32_t enough, unsigned clear_percent)
{
    NlAcronymHabit habit = {.agreeing = MAX(count.capital, count.upper),
                            .total = count.capital + count.upper};

    if (count.capital != count.upper)
        habit.shape = count.capital > count.upper ? NL_SHAPE_CAPITAL : NL_SHAPE_UPPER;
    habit.is_clear = habit.agreeing >= enough &&
                     (uint64_t)habit.agreeing * 100 >= (uint64_t)habit.total * clear_percent;
    return habit;
}

NlAcronymHabit nl_acronym_habit(const NlAcronymHabits *habits, NlLanguage language, NlWord word)
{
    if (!can_be_acronym(word))
        return (NlAcronymHabit){0};
    uint64_t key = key_of(word);
    const Entry *entry = g_hash_table_lookup(habits->entries, &key);
    Count count = entry ? entry->counts[language] : (Count){0};
    NlAcronymHabit own = habit_of(count, ENOUGH_NAMES, CLEAR_PERCENT);

    bool is_listed = entry ? entry->is_listed : nl_word_is_acronym(word);
    if (entry && entry->is_plain_word)
        return (NlAcronymHabit){0};
    uint32_t dissent = own.total - own.agreeing;
    own.is_clear &= is_listed ? dissent <= FEW_NAMES || dissent <= own.total / 20
                              : dissent <= 1 && word.length > 2;
    /* Many write `Id` among `URL` and `HTTP`, as it stands for one word. */
    if (own.total > FEW_NAMES || !is_listed || nl_word_is(word, "id"))
        return own;

    NlAcronymHabit general =
        habit_of(habits->listed[language], ENOUGH_NAMES_IN_GENERAL, CLEAR_PERCENT_IN_GENERAL);
    general.is_general = true;
    bool is_exception =
        own.shape && own.shape != general.shape && (own.agreeing > 1 || !general.is_clear);
    return is_exception ? own : general;
}
