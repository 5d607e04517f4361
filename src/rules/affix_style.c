/* Flags a missing or stray prefix or suffix, such as the `_` of `size_`. */
#include "rules/excuses/borrowing.h"
#include "rules/excuses/departure.h"
#include "rules/excuses/fit.h"
#include "rules/excuses/tolerance.h"
#include "rules/inference/affixes.h"
#include "rules/queries/names.h"
#include "rules/rule.h"

#include <string.h>

/* In a large project, fewer names that agree on an affix may do so by chance. */
enum {
    ENOUGH_NAMES_IN_LARGE = 15
};

/* What must come off one end of a name, and what must go on. Each may be NULL. */
typedef struct {
    const char *stray;
    const char *missing;
} Change;

/* A digit can't be a capital, so `k32BitMask` is as prefixed as it can be. */
static bool has_affix(const char *name, NlAspect aspect, const char *affix)
{
    return nl_affix_is_on(name, aspect, affix) ||
           (aspect == NL_ASPECT_PREFIX && g_str_has_prefix(name, affix) &&
            g_ascii_isdigit(name[strlen(affix)]));
}

static Change change_for(const NlCheck *check, NlId symbol, const char *name, NlAspect aspect)
{
    NlId tally = check->survey->tallies[symbol];
    const char *expected = nl_survey_affix(check->survey, tally, aspect);
    /* An underscore in front of the prefix, as in `_kLimit`, keeps the name from users. */
    size_t hidden = expected && *expected != '_' ? strspn(name, "_") : 0;
    if (!expected || (*expected && has_affix(name + hidden, aspect, expected)))
        return (Change){0};

    const NlTally *record = nl_poll_tally(check->survey->poll, tally);
    unsigned found = nl_affix_find(name, nl_group_traits(record->group)->kind, aspect);
    /* The right prefix takes the place of a wrong one: `s_count` is no `m_s_count`. */
    bool is_rival =
        aspect == NL_ASPECT_PREFIX && *expected && strlen(nl_affix_text(aspect, found)) > 1;
    bool is_stray = record->language == NL_LANGUAGE_C &&
                    (is_rival || nl_affix_is_certain(aspect, found, record->group));
    return (Change){.stray = is_stray ? nl_affix_text(aspect, found) : NULL,
                    .missing = *expected ? expected : NULL};
}

/* A prefix that runs into the next word takes the place of its small first letter. */
static char *restyle_stem(NlCheck *check, NlId symbol, const NlStem *stem, Change front)
{
    NlCase style = nl_survey_expectation(check->survey, symbol).letter_case;

    if (front.missing && nl_affix_is_attached(front.missing))
        style = style == NL_CASE_CAMEL || style == NL_CASE_ANY ? NL_CASE_PASCAL : style;
    else if (!front.stray || !nl_affix_is_attached(front.stray) || style == NL_CASE_ANY)
        return g_strdup(stem->text);
    return nl_check_join(check, symbol, &stem->words, style);
}

static char *amend(NlCheck *check, NlId symbol, const char *name)
{
    Change front = change_for(check, symbol, name, NL_ASPECT_PREFIX);
    Change back = change_for(check, symbol, name, NL_ASPECT_SUFFIX);
    NlStem stem;

    nl_stem_cut(&stem, name, front.stray, back.stray);
    g_autofree char *text = restyle_stem(check, symbol, &stem, front);
    return g_strconcat(front.missing ? front.missing : "", text, back.missing, NULL);
}

/* `class_` is spelled so to be legal, and `size_` to differ from `size()`. */
static bool needs_stray(NlCheck *check, NlId symbol)
{
    g_autofree char *bare = amend(check, symbol, nl_index_name(check->index, symbol));

    return nl_name_is_keyword_for(check->index, symbol, bare) ||
           nl_name_is_taken(check->index, symbol, bare);
}

static unsigned own_affix(const NlCheck *check, NlId symbol, NlAspect aspect)
{
    return nl_affix_find(nl_index_name(check->index, symbol),
                         nl_survey_expectation(check->survey, symbol).kind, aspect);
}

/* An affix that several names have marks something, even if most go without. */
static bool is_habit(const NlCheck *check, NlId symbol, NlAspect aspect)
{
    const NlTally *project = nl_survey_project_tally(check->survey, symbol);

    return nl_is_habit(project, nl_tally_votes(project, aspect, own_affix(check, symbol, aspect)));
}

/* The last word of `close_cb` or `tree_s` stands for a `_t`. A lone letter is notation, and a
 * `Value` is the result of a trait. */
static bool may_go_without(const NlCheck *check, NlId symbol)
{
    NlWords words;
    nl_words_split(&words, nl_index_name(check->index, symbol));
    NlWord last = words.at[words.count - 1];

    if (words.count == 1)
        return last.length == 1 || (nl_word_is(last, "value") && last.shape == NL_SHAPE_CAPITAL);
    return nl_index_symbol(check->index, symbol)->kind == NL_KIND_TYPE &&
           nl_word_in(
               last, "callback cb e enum f fn fp func function handler proc ptr s struct t type u");
}

/* A constant member that is marked as a member, or a global that is marked as a constant. */
static bool is_marked_otherwise(const NlSymbol *symbol, const char *name)
{
    return (symbol->kind == NL_KIND_CONSTANT && g_str_has_suffix(name, "_")) ||
           (symbol->kind == NL_KIND_GLOBAL && nl_affix_is_on(name, NL_ASPECT_PREFIX, "k"));
}

static bool is_excused_in_large(const NlCheck *check, NlId symbol, NlAspect aspect,
                                NlVerdict verdict)
{
    const NlSymbol *record = nl_index_symbol(check->index, symbol);
    /* Outside a class, an affix that the others lack still says something true. A tag has its
     * keyword to say that it is a type. */
    bool is_harmless =
        *verdict.affix ? record->space == NL_SPACE_TAG : record->kind != NL_KIND_FIELD;

    return check->survey->is_large && nl_survey_project_tally(check->survey, symbol)->is_settled &&
           (is_harmless || verdict.agreeing < ENOUGH_NAMES_IN_LARGE ||
            nl_name_is_letter(nl_index_name(check->index, symbol)) ||
            is_marked_otherwise(record, nl_index_name(check->index, symbol)) ||
            nl_choice_is_tolerated(check->survey, symbol, aspect,
                                   own_affix(check, symbol, aspect)) ||
            nl_name_is_borrowed(check->survey, symbol));
}

static bool is_excused(NlCheck *check, NlId symbol, NlAspect aspect, Change change,
                       NlVerdict verdict)
{
    if (!change.missing && needs_stray(check, symbol))
        return true;
    if (verdict.origin == NL_ORIGIN_CONFIGURED)
        return false;
    /* A plain struct among classes has no member with the affix. */
    const NlTally *tally = nl_survey_tally(check->survey, symbol);
    if (tally->group == NL_GROUP_FIELDS && tally->region_kind == NL_REGION_CLASS &&
        nl_tally_votes(tally, aspect, 0) == tally->counts[NL_COUNTED_NAMES])
        return true;
    return nl_fit_of(check->survey, symbol) == NL_FIT_EXCUSED ||
           (change.missing ? may_go_without(check, symbol) : is_habit(check, symbol, aspect)) ||
           is_excused_in_large(check, symbol, aspect, verdict);
}

static bool report(NlCheck *check, NlId symbol, NlAspect aspect)
{
    Change change = change_for(check, symbol, nl_index_name(check->index, symbol), aspect);
    if (!change.missing && !change.stray)
        return false;

    NlVerdict verdict = nl_survey_verdict(check->survey, check->survey->tallies[symbol], aspect);
    if (is_excused(check, symbol, aspect, change, verdict))
        return false;
    g_autofree char *evidence =
        verdict.source ? nl_survey_evidence(check->survey, verdict, aspect) : NULL;
    g_autofree char *reason =
        evidence ? g_strdup_printf("%s %s", evidence, change.missing ? "have" : "lack")
                 : g_strdup_printf("the configured style %s", change.missing ? "has" : "lacks");
    nl_check_report(check, symbol, NULL, "%s the %s '%s', which %s",
                    change.missing ? "lacks" : "has",
                    aspect == NL_ASPECT_PREFIX ? "prefix" : "suffix",
                    change.missing ? change.missing : change.stray, reason);
    return true;
}

static void check_names(NlCheck *check)
{
    NL_EACH_JUDGED (id, check->survey) {
        if (nl_survey_expectation(check->survey, id).has_affix_rule &&
            !report(check, id, NL_ASPECT_PREFIX))
            report(check, id, NL_ASPECT_SUFFIX);
    }
}

const NlRule nl_rule_affix_style = {
    .name = "affix-style",
    .summary = "Give a name the prefix or suffix that its neighbours have, and no other",
    .explanation =
        "Where members end in `_`, a reader takes a name without it for a local variable.\n"
        "\n"
        "In C and C++ these customs are inferred: `m_`, `m`, `f` and an outer `_` on fields,\n"
        "`s_`, `s`, `g_` and `g` on static fields and globals, `k` on constants and\n"
        "enumerators, and `_t`, `_s` and `_e` on types. Any other affix, and any in Python,\n"
        "can be configured.\n",
    .example = {.path = "ring.cpp",
                .bad = "class Ring {\n"
                       "    int head_, tail_, size_, limit_, reads_, writes_;\n"
                       "    int count;\n"
                       "};\n",
                .good = "class Ring {\n"
                        "    int head_, tail_, size_, limit_, reads_, writes_;\n"
                        "    int count_;\n"
                        "};\n"},
    .is_default = true,
    .fix = NL_FIX_ALWAYS,
    .check = check_names,
    .amend = amend,
};
