/* Flags Python functions that say "private" in a word instead of an underscore. */
#include "rules/queries/mentions.h"
#include "rules/queries/names.h"
#include "rules/rule.h"
#include "words/derive.h"

#include <string.h>

static bool ends_in_marker(const NlWords *words)
{
    if (words->count < 2 || !nl_word_in(words->at[words->count - 1], "internal private"))
        return false;
    /* After these, the word says what the function is about: `make_private`, `to_internal`. */
    return !nl_word_in(words->at[0], "are can has is should test was") &&
           !nl_word_in(words->at[words->count - 2],
                       "allow and as be drop exclude filter for from get hide if in include into "
                       "is keep make mark no non not of only or remove set show skip strip to "
                       "use vs with");
}

static bool suspects(const NlCheck *check G_GNUC_UNUSED, const NlWords *words)
{
    return ends_in_marker(words);
}

/* Beside `export_public`, `export_private` is one of two subjects. */
static bool has_opposite(const NlIndex *index, NlId symbol, const NlWords *words)
{
    NlWords opposites;

    nl_words_split(&opposites, "public_external");
    for (unsigned i = 0; i < opposites.count; i++) {
        g_autofree char *name =
            nl_name_replace_words(words, words->count - 1, 1, &opposites.at[i], 1);
        if (name && nl_name_is_taken(index, symbol, name))
            return true;
    }
    return false;
}

/* Where keys or sessions are handled, "private" is a subject, which the file speaks of elsewhere.
 */
static bool is_topic_of_file(const NlCheck *check, NlId symbol)
{
    const char *name = nl_index_name(check->index, symbol);
    g_autoptr(NlSource) source = nl_symbol_source(check->index, check->settings->sources,
                                                  nl_index_symbol(check->index, symbol));
    g_autofree char *text = g_ascii_strdown(source ? source->text : "", -1);
    g_autoptr(GPtrArray) mentions = nl_text_names_holding(text, "private");

    for (unsigned i = 0; i < mentions->len; i++) {
        if (g_ascii_strcasecmp(mentions->pdata[i], name) != 0)
            return true;
    }
    return strstr(text, "public");
}

static bool is_marked(const NlCheck *check, NlId symbol, const NlWords *words)
{
    const NlIndex *index = check->index;
    const NlSymbol *record = nl_index_symbol(index, symbol);

    /* In a large interface, `trim_internal` is a verb and its object. */
    if (words->count == 2 && !words->leading &&
        nl_survey_project_tally(check->survey, symbol)->is_settled)
        return false;

    return record->language == NL_LANGUAGE_PYTHON &&
           (record->kind == NL_KIND_FUNCTION || record->kind == NL_KIND_METHOD) &&
           !(record->flags & NL_SYMBOL_PROPERTY) && ends_in_marker(words) &&
           !has_opposite(index, symbol, words);
}

/* `_write_internal` beside `_write` has no shorter way to say what it is. In a large project, the
 * word marks the worker behind `write`, or behind several, whether or not it is private. */
static bool is_inner_layer(const NlCheck *check, NlId symbol, NlWords words)
{
    words.count--;
    g_autofree char *shorter = nl_case_join_verbatim(&words);
    bool has_front = nl_name_is_taken(check->index, symbol, shorter);

    return check->survey->is_large ? words.leading || has_front : words.leading && has_front;
}

static void judge(NlCheck *check, NlId symbol)
{
    NlWords words;
    nl_words_split(&words, nl_index_name(check->index, symbol));
    NlWord marker = words.at[words.count - 1];
    /* A test's helper is named after what it examines. */
    bool is_subject = check->survey->is_large &&
                      ((nl_word_is(marker, "private") && is_topic_of_file(check, symbol)) ||
                       nl_symbol_is_in_tests(check->index, nl_index_symbol(check->index, symbol)));

    if (!is_subject && is_marked(check, symbol, &words) && !is_inner_layer(check, symbol, words))
        nl_check_report(check, symbol, NULL, "ends in '%.*s', which %s", marker.length, marker.text,
                        words.leading ? "its leading underscore already says"
                                      : "Python says with a leading underscore");
}

static char *amend(NlCheck *check, NlId symbol, const char *name)
{
    NlWords words;
    nl_words_split(&words, name);
    if (!is_marked(check, symbol, &words))
        return NULL;

    while (ends_in_marker(&words))
        words.count--;
    words.leading = MAX(words.leading, 1);
    return nl_case_join_verbatim(&words);
}

const NlRule nl_rule_privacy_marker = {
    .name = "privacy-marker",
    .summary = "Mark a private Python function with an underscore, not with a word",
    .explanation = "Star imports, documentation tools and editors hide `_load_result`, but take\n"
                   "`load_result_internal` for part of the public interface.\n"
                   "\n"
                   "Only a last word `internal` or `private` counts, and not where it is what the\n"
                   "function is about, as in `is_private` or `convert_to_internal`. In a large\n"
                   "project, a worker is not reported if it has its underscore already, or stands\n"
                   "behind a function of the shorter name.\n",
    .example = {.path = "results.py",
                .bad = "def load_result_internal(path):\n"
                       "    return path.read_text()\n",
                .good = "def _load_result(path):\n"
                        "    return path.read_text()\n"},
    .is_default = true,
    .fix = NL_FIX_ALWAYS,
    .suspects = suspects,
    .judge = judge,
    .amend = amend,
};
