/* Flags names whose case differs from the convention for their kind. */
#include "rules/excuses/borrowing.h"
#include "rules/excuses/fit.h"
#include "rules/excuses/signs.h"
#include "rules/queries/names.h"
#include "rules/rule.h"

static void report(NlCheck *check, NlId symbol)
{
    NlId tally = check->survey->tallies[symbol];
    NlVerdict verdict = nl_survey_verdict(check->survey, tally, NL_ASPECT_CASE);
    const char *style = nl_case_name(verdict.letter_case);

    if (verdict.origin != NL_ORIGIN_CONFIGURED &&
        (nl_name_is_borrowed(check->survey, symbol) || nl_signs_show_intent(check->survey, symbol)))
        return;
    if (verdict.origin == NL_ORIGIN_INFERRED) {
        g_autofree char *evidence = nl_survey_evidence(check->survey, verdict, NL_ASPECT_CASE);
        nl_check_report(check, symbol, NULL, "is not %s, though %s are", style, evidence);
    } else {
        nl_check_report(check, symbol, NULL, "is not %s, %s", style,
                        verdict.origin == NL_ORIGIN_PEP8 ? "as PEP 8 asks"
                                                         : "the configured style");
    }
}

static void check_names(NlCheck *check)
{
    NL_EACH_JUDGED (id, check->survey) {
        if (nl_fit_of(check->survey, id) == NL_FIT_STRAYS)
            report(check, id);
    }
}

/* Whether most of a C function's kin set their prefix off with two underscores, as in `uv__close`
 * and `bpf_map__fd`. Those in its own file decide, if there are any. */
static bool has_doubled_joint(const NlIndex *index, const NlSymbol *function, NlWord prefix)
{
    int in_project = 0;
    int in_file = 0;

    NL_EACH_MEMBER (id, index, function->scope) {
        const NlSymbol *other = nl_index_symbol(index, id);
        if (other->kind != NL_KIND_FUNCTION ||
            (other->flags ^ function->flags) & NL_SYMBOL_EXPORTED)
            continue;
        const char *rest = nl_name_after_prefix(nl_index_name(index, id), prefix);
        if (!rest || *rest != '_')
            continue;
        int vote = rest[1] == '_' ? 1 : -1;
        in_project += vote;
        in_file += other->place.file == function->place.file ? vote : 0;
    }
    return (in_file ? in_file : in_project) > 0;
}

/* A prefix that ran into the next word gets the joint that it has in other names. `text` is the
 * `words` in snake_case. */
static void restore_doubled_joint(const NlCheck *check, NlId symbol, const NlWords *words,
                                  GString *text)
{
    const NlSymbol *record = nl_index_symbol(check->index, symbol);
    NlVerdict verdict =
        nl_survey_verdict(check->survey, check->survey->tallies[symbol], NL_ASPECT_CASE);
    NlWords joined;

    if (verdict.origin != NL_ORIGIN_INFERRED || verdict.letter_case != NL_CASE_SNAKE ||
        record->language != NL_LANGUAGE_C || record->kind != NL_KIND_FUNCTION)
        return;
    nl_words_split(&joined, text->str);
    for (unsigned i = 1; i < MIN(words->count, joined.count) && !words->at[i].underscores; i++) {
        NlWord prefix = {.text = joined.at[0].text,
                         .length = (uint8_t)(joined.at[i].text - joined.at[0].text - 1)};
        if (has_doubled_joint(check->index, record, prefix)) {
            g_string_insert_c(text, joined.at[i].text - text->str, '_');
            return;
        }
    }
}

static char *amend(NlCheck *check, NlId symbol, const char *name)
{
    NlStem stem;
    NlCase style = nl_fit_cut_stem(check->survey, symbol, name, &stem);
    if (nl_case_fits(&stem.words) & 1U << style ||
        nl_fit_of(check->survey, symbol) == NL_FIT_EXCUSED)
        return NULL;

    g_autofree char *joined = nl_check_join(check, symbol, &stem.words, style);
    g_autoptr(GString) text = g_string_new(joined);
    restore_doubled_joint(check, symbol, &stem.words, text);
    return nl_stem_replace(&stem, text->str);
}

const NlRule nl_rule_case_style = {
    .name = "case-style",
    .summary = "Write a name in the case that its kind has in this project",
    .explanation =
        "A name in another case than its neighbours is harder to guess and to search for.\n"
        "\n"
        "The case is the configured one, or else that of a clear majority of the project's\n"
        "own names of that kind. A large folder, file or class with a consistent dialect\n"
        "keeps it. Without evidence, Python is held to PEP 8 and C is not judged. `namelint\n"
        "conventions` shows what was inferred.\n",
    .example = {.path = "orders.py",
                .bad = "def loadOrders(path):\n"
                       "    return path.read_text()\n",
                .good = "def load_orders(path):\n"
                        "    return path.read_text()\n"},
    .is_default = true,
    .is_costly = true,
    .fix = NL_FIX_ALWAYS,
    .check = check_names,
    .amend = amend,
};
