/* Flags a name that promises what its code does not do. */
#include "rules/queries/mentions.h"
#include "rules/queries/names.h"
#include "rules/rule.h"
#include "words/lexicon.h"

enum {
    LONGEST_QUESTION = 3 /* in words */
};

static bool suspects(const NlCheck *check G_GNUC_UNUSED, const NlWords *words)
{
    /* In `ISGetProperties`, the capitals are a library's prefix. */
    return words->count > 1 && nl_word_in(words->at[0], "is has can should get const") &&
           (words->at[0].shape != NL_SHAPE_UPPER || words->at[1].underscores);
}

/* Python does not show which parameter is filled in, but a lone one is the source. */
static bool has_way_out(const NlIndex *index, const NlSymbol *function)
{
    NL_EACH_MEMBER (id, index, function->body) {
        const NlSymbol *member = nl_index_symbol(index, id);
        bool may_be_filled = member->language == NL_LANGUAGE_PYTHON && member->position > 0;
        if (member->kind == NL_KIND_PARAMETER &&
            (member->flags & NL_SYMBOL_WRITABLE || may_be_filled))
            return true;
    }
    return false;
}

static bool is_overridden(const NlIndex *index, NlId method)
{
    NL_EACH_NAMESAKE (id, index, nl_index_symbol(index, method)->name) {
        size_t count = 0;
        const NlLink *links = nl_index_links_from(index, NL_LINK_OVERRIDES, id, &count);
        for (size_t i = 0; i < count; i++) {
            if (links[i].to == method)
                return true;
        }
    }
    return false;
}

/* `void isOpen(bool)` sets what its overload `bool isOpen()` answers. */
static bool has_answering_overload(const NlIndex *index, const NlSymbol *function)
{
    NL_EACH_NAMESAKE (id, index, function->name) {
        const NlSymbol *other = nl_index_symbol(index, id);
        if (other->scope == function->scope && other->kind == function->kind &&
            other->value == NL_VALUE_BOOLEAN)
            return true;
    }
    return false;
}

/* A large code base has procedures that leave what they fetched in a global,
 * steps that raise or declare, and names that go on after their question. */
static bool is_procedure_in_large(const NlCheck *check, const NlSymbol *function,
                                  const NlWords *words)
{
    if (!check->survey->is_large)
        return false;
    /* A bare declaration may leave a way out unnamed. */
    if (!(function->flags & NL_SYMBOL_DEFINED))
        return true;
    if (!nl_word_is(words->at[0], "get"))
        return nl_word_in(words->at[0], "can has should") || words->count > LONGEST_QUESTION;
    g_autoptr(NlSource) source = nl_symbol_source(check->index, check->settings->sources, function);
    return !source ||
           !nl_text_takes_result(source->text, nl_index_text(check->index, function->name));
}

static const char *function_fault(const NlCheck *check, NlId symbol, const NlWords *words)
{
    NlWord verb = words->at[0];
    const NlIndex *index = check->index;
    const NlSymbol *function = nl_index_symbol(index, symbol);

    if (function->flags & (NL_SYMBOL_STUB | NL_SYMBOL_DECORATED) || nl_word_is(verb, "const"))
        return NULL;
    bool is_getter = nl_word_is(verb, "get");
    if (function->value == NL_VALUE_NOTHING) {
        /* Large code bases have methods that leave what they fetched in their object. */
        bool is_fetcher = is_getter && function->kind == NL_KIND_METHOD &&
                          nl_survey_project_tally(check->survey, symbol)->is_settled;
        /* `get_and_set` does more than get, and `get_size_callback` is told what was got. */
        bool is_other = nl_word_in(words->at[1], "and or") ||
                        nl_word_in(words->at[words->count - 1], "callback cb done fn func");
        if (is_fetcher || is_other || has_way_out(index, function) ||
            is_overridden(index, symbol) || has_answering_overload(index, function) ||
            is_procedure_in_large(check, function, words))
            return NULL;
        return is_getter ? "promises a result, but returns nothing"
                         : "asks yes or no, but returns nothing";
    }
    if (is_getter)
        return NULL;
    /* C often answers with what it found, or else with NULL. */
    if (function->value == NL_VALUE_STRING &&
        (function->language == NL_LANGUAGE_PYTHON || function->type || !check->survey->is_large))
        return "asks yes or no, but returns a string";
    /* What `has` finds is a fair answer, and is false when it is empty. A question about several
     * things gets an answer for each, and a large project's often come with their reasons. */
    if (function->value == NL_VALUE_COLLECTION && nl_word_is(verb, "is") &&
        !nl_word_is_plural(words->at[words->count - 1]) && !check->survey->is_large)
        return "asks yes or no, but returns a collection";
    return function->value == NL_VALUE_REAL ? "asks yes or no, but returns a real number" : NULL;
}

/* In `const_index`, the word is what the variable is about. That is its usual sense in a large
 * project, unless an underscore sets it off as a marker. */
static bool is_reassigned_constant(const NlCheck *check, NlId symbol, const NlWords *words)
{
    return nl_index_symbol(check->index, symbol)->flags & NL_SYMBOL_REASSIGNED &&
           nl_word_is(words->at[0], "const") && (words->leading || !check->survey->is_large) &&
           !nl_word_in(words->at[1],
                       "col column columns id idx index name names pos term terms type");
}

static void judge(NlCheck *check, NlId symbol)
{
    const NlSymbol *record = nl_index_symbol(check->index, symbol);
    const char *fault = NULL;
    NlWords words;

    nl_words_split(&words, nl_index_name(check->index, symbol));
    if (record->kind == NL_KIND_FUNCTION || record->kind == NL_KIND_METHOD)
        fault = function_fault(check, symbol, &words);
    else if (is_reassigned_constant(check, symbol, &words))
        fault = "is called constant, but is given a new value";
    if (fault && !nl_symbol_is_in_tests(check->index, record))
        nl_check_report(check, symbol, NULL, "%s", fault);
}

const NlRule nl_rule_misleading_name = {
    .name = "misleading-name",
    .summary = "Don't let a name promise what its code does not do",
    .explanation =
        "Callers trust the name: `if is_ready(job)` holds for the string \"waiting\" too.\n"
        "\n"
        "The rule finds a question (`is`, `has`, `can`, `should`) that returns text, a\n"
        "collection, a real number or nothing; a `get` that returns nothing; and a `const`\n"
        "variable that is reassigned. Stubs, tests and functions that answer through a\n"
        "parameter are not reported. In a large project, neither is a collection as an answer,\n"
        "or a `get` whose result its file never asks for.\n",
    .example = {.path = "jobs.py",
                .bad = "def is_ready(job):\n"
                       "    return \"ready\" if job.done else \"waiting\"\n",
                .good = "def describe_state(job):\n"
                        "    return \"ready\" if job.done else \"waiting\"\n"},
    .is_default = true,
    .fix = NL_FIX_NEVER,
    .suspects = suspects,
    .judge = judge,
};
