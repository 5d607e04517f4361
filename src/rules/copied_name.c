/* Flags a nested function that kept its name when it was pasted and changed. */
#include "rules/queries/parameters.h"
#include "rules/rule.h"
#include "words/derive.h"
#include "words/lexicon.h"

/* The scope that holds the function in which this one is nested, or NL_NONE. */
static NlId grandparent_of(const NlIndex *index, const NlSymbol *function)
{
    const NlScope *scope = nl_index_scope(index, function->scope);

    if (function->kind != NL_KIND_FUNCTION || scope->kind != NL_SCOPE_FUNCTION)
        return NL_NONE;
    return nl_index_symbol(index, scope->owner)->scope;
}

/* Such a word names the part that the function plays, which is the same whatever it does. */
static bool names_role(NlWord word)
{
    return nl_word_is_vague(word) ||
           nl_word_in(word, "callable callback cb decorator effect f factory filter fn fun getter "
                            "handler hook impl inner key method predicate wrap wrapped wrapper");
}

static bool has_unlike_sibling(const NlIndex *index, const NlSymbol *function)
{
    NL_EACH_NAMESAKE (id, index, function->name) {
        const NlSymbol *sibling = nl_index_symbol(index, id);
        if (sibling->detail != function->detail &&
            grandparent_of(index, sibling) == grandparent_of(index, function))
            return true;
    }
    return false;
}

static void judge(NlCheck *check, NlId symbol)
{
    const NlIndex *index = check->index;
    const NlSymbol *function = nl_index_symbol(index, symbol);
    NlParameters parameters;
    NlWords words;
    NlWords attribute;

    nl_parameters_of(&parameters, index, function->body);
    nl_words_split(&words, nl_index_name(index, symbol));
    nl_words_split(&attribute, nl_index_text(index, function->detail));
    if (parameters.count != 1 || words.count < 2 || attribute.count == 0 ||
        names_role(words.at[words.count - 1]) || nl_word_in(words.at[0], "cb eb on callback") ||
        nl_words_find(&words, &attribute) >= 0 || !has_unlike_sibling(index, function))
        return;
    g_autofree char *proposal =
        nl_name_replace_words(&words, words.count - 1, 1, attribute.at, attribute.count);
    nl_check_report(check, symbol, proposal,
                    "only returns '.%s', while its namesake nearby does something else",
                    nl_index_text(index, function->detail));
}

static void check_functions(NlCheck *check)
{
    NL_EACH_JUDGED (id, check->survey) {
        const NlSymbol *symbol = nl_index_symbol(check->index, id);
        if (nl_survey_expectation(check->survey, id).kind == NL_KIND_FUNCTION && symbol->detail &&
            grandparent_of(check->index, symbol))
            judge(check, id);
    }
}

const NlRule nl_rule_copied_name = {
    .name = "copied-name",
    .summary = "Rename a function that was pasted and then made to do something else",
    .explanation =
        "A pasted name describes the original, and misleads whoever reads the copy or its\n"
        "traceback.\n"
        "\n"
        "The rule looks at nested functions that do nothing but return an attribute which\n"
        "their name leaves out, beside a namesake in a sibling function that does something\n"
        "else. Names of a role, such as `wrapper` or `sort_key`, are not reported.\n",
    .example = {.path = "paths.py",
                .bad = "def comparer():\n"
                       "    def path_comp(a, b):\n"
                       "        return a == b\n"
                       "\n"
                       "    return path_comp\n"
                       "\n"
                       "\n"
                       "def reader():\n"
                       "    def path_comp(a):\n"
                       "        return a.stem\n"
                       "\n"
                       "    return path_comp\n",
                .good = "def comparer():\n"
                        "    def path_comp(a, b):\n"
                        "        return a == b\n"
                        "\n"
                        "    return path_comp\n"
                        "\n"
                        "\n"
                        "def reader():\n"
                        "    def path_stem(a):\n"
                        "        return a.stem\n"
                        "\n"
                        "    return path_stem\n"},
    .is_default = true,
    .fix = NL_FIX_JUDGEMENT,
    .check = check_functions,
};
