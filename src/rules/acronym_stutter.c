/* Flags an acronym that is followed by its own last word: `runUDFFunction`. */
#include "rules/excuses/borrowing.h"
#include "rules/queries/names.h"
#include "rules/rule.h"
#include "words/lexicon.h"

#include <string.h>

typedef struct {
    unsigned position; /* of the needless word; 0 if there is none */
    const char *expansion;
    int expansion_length;
    bool is_plural;
    bool is_configured;
} Stutter;

static const char *expansion_of(const NlCheck *check, NlWord acronym, NlWord next)
{
    if (check->settings->acronyms && g_hash_table_size(check->settings->acronyms) > 0) {
        g_autoptr(GString) key = g_string_new(NULL);
        nl_case_append_word(key, acronym, NL_SHAPE_LOWER);
        const char *configured = g_hash_table_lookup(check->settings->acronyms, key->str);
        if (configured)
            return configured;
    }
    /* Most pairs of words are ruled out by their letters, without a search. */
    int initial = next.text[0] | ' ';
    bool may_stutter =
        acronym.length >= 2 && ((acronym.text[acronym.length - 1] | ' ') == initial ||
                                (acronym.text[acronym.length - 2] | ' ') == initial);
    return may_stutter ? nl_word_expansion(acronym) : NULL;
}

static NlWord last_word_of(const char *expansion, size_t length)
{
    size_t start = length;

    while (start > 0 && expansion[start - 1] != ' ' && expansion[start - 1] != '-')
        start--;
    return (NlWord){.text = expansion + start, .length = (uint8_t)MIN(length - start, UINT8_MAX)};
}

static Stutter find_stutter(const NlCheck *check, const NlWords *words)
{
    for (unsigned i = 1; i < words->count; i++) {
        NlWord word = words->at[i];
        const char *expansion = expansion_of(check, words->at[i - 1], word);
        if (!expansion)
            continue;
        size_t length = strcspn(expansion, "\n");
        NlWord last = last_word_of(expansion, length);
        bool is_plural = word.length == last.length + 1 && (word.text[last.length] | ' ') == 's';

        word.length -= is_plural;
        if (nl_word_equal(word, last))
            return (Stutter){i, expansion, (int)length, is_plural,
                             expansion != nl_word_expansion(words->at[i - 1])};
    }
    return (Stutter){0};
}

static bool suspects(const NlCheck *check, const NlWords *words)
{
    return find_stutter(check, words).position;
}

/* Where `Expression` is a class, `cte_expression` is the one of those that holds a CTE. */
static bool names_its_type(const NlIndex *index, NlId symbol, NlWord word)
{
    NlKind kind = nl_index_symbol(index, symbol)->kind;
    g_autoptr(GString) type = g_string_new(NULL);

    nl_case_append_word(type, word, NL_SHAPE_CAPITAL);
    return (kind == NL_KIND_VARIABLE || kind == NL_KIND_PARAMETER) &&
           nl_name_is_declared(index, type->str, 1U << NL_KIND_TYPE);
}

/* In `LSBBitReader`, the word belongs to the class `BitReader`, and in `test_api_interfaces` to the
 * module `interfaces`. */
static bool opens_other_name(const NlIndex *index, const NlWords *words, unsigned position)
{
    g_autofree char *rest = nl_words_text(words, position, words->count - 1);
    g_autofree char *module = g_ascii_strdown(rest, -1);

    return (position + 1 < words->count && nl_name_is_declared(index, rest, 1U << NL_KIND_TYPE)) ||
           (nl_word_is(words->at[0], "test") &&
            nl_name_is_declared(index, module, 1U << NL_KIND_MODULE));
}

/* In `pcb_board_new` of board.c, the project's prefix is followed by the module's. */
static bool names_its_module(const NlIndex *index, NlId symbol, const NlWords *words,
                             unsigned position)
{
    g_autofree char *word = nl_words_text(words, position, position);

    return position == 1 && nl_symbol_file_is_named(index, nl_index_symbol(index, symbol), word);
}

/* A large project spells out an acronym that would otherwise stand bare: `lcd_display`. Its
 * constants keep the words of their standards. */
static bool is_meant(const NlCheck *check, NlId symbol, const NlWords *words, Stutter stutter)
{
    return check->survey->is_large &&
           ((words->count == 2 && nl_symbol_is_variable(nl_index_symbol(check->index, symbol))) ||
            nl_survey_fits(check->survey, symbol) & 1U << NL_CASE_UPPER ||
            opens_other_name(check->index, words, stutter.position) ||
            names_its_module(check->index, symbol, words, stutter.position) ||
            names_its_type(check->index, symbol, words->at[stutter.position]) ||
            nl_name_is_borrowed(check->survey, symbol));
}

static void judge(NlCheck *check, NlId symbol)
{
    NlWords words;
    nl_words_split(&words, nl_index_name(check->index, symbol));
    Stutter stutter = find_stutter(check, &words);
    NlWord acronym = words.at[stutter.position - 1];
    NlWord word = words.at[stutter.position];

    if (!stutter.is_configured && is_meant(check, symbol, &words, stutter))
        return;
    nl_check_report(check, symbol, NULL, "says '%.*s' twice: '%.*s' stands for \"%.*s\"",
                    word.length, word.text, acronym.length, acronym.text, stutter.expansion_length,
                    stutter.expansion);
}

static char *amend(NlCheck *check, NlId symbol, const char *name)
{
    NlWords words;
    nl_words_split(&words, name);
    Stutter stutter = find_stutter(check, &words);
    if (!stutter.position)
        return NULL;

    /* The plural's `s` moves to the acronym. */
    NlWord word = words.at[stutter.position];
    NlWord ending = {.text = word.text + word.length - 1, .length = 1};
    nl_words_splice(&words, stutter.position, 1, &ending, stutter.is_plural);
    g_autofree char *mended = nl_case_join_verbatim(&words);
    char *further = amend(check, symbol, mended);
    return further ? further : g_steal_pointer(&mended);
}

const NlRule nl_rule_acronym_stutter = {
    .name = "acronym-stutter",
    .summary = "Don't follow an acronym with its own last word",
    .explanation =
        "A UDF is a user-defined function, so `runUDFFunction` says \"function\" twice.\n"
        "\n"
        "Idioms such as \"HTTP protocol\" and \"PDF file\" are not reported. Add your field's\n"
        "own acronyms under `[acronyms]` in the configuration.\n",
    .example = {.path = "query.py",
                .bad = "def register_udf_function(name):\n"
                       "    return name\n",
                .good = "def register_udf(name):\n"
                        "    return name\n"},
    .is_default = true,
    .fix = NL_FIX_ALWAYS,
    .suspects = suspects,
    .judge = judge,
    .amend = amend,
};
