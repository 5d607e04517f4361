/* Flags a nested function that kept its name when it was pasted and changed. */
#include "rules/queries/parameters.h"
#include "rules/rule.h"
#include "words/derive.h"
#include "words/lexicon.h"

/* A function in a function, or a lambda that a local holds. */
static bool is_nested_function(const NlIndex *index, const NlSymbol *symbol)
{
    if (symbol->kind == NL_KIND_VARIABLE)
        return symbol->flags & NL_SYMBOL_CALLABLE;
    return symbol->kind == NL_KIND_FUNCTION &&
           nl_index_scope(index, symbol->scope)->kind == NL_SCOPE_FUNCTION;
}

/* Such a word names the part that the function plays, which is the same whatever it does. */
static bool names_role(NlWord word)
{
    return nl_word_is_vague(word) ||
           nl_word_in(word,
                      "callable callback cb decorator effect f factory fct filter fn fun getter "
                      "handler hook impl inner key method predicate wrap wrapped wrapper");
}

static bool has_unlike_sibling(const NlIndex *index, const NlSymbol *function)
{
    NL_EACH_NAMESAKE (id, index, function->name) {
        const NlSymbol *sibling = nl_index_symbol(index, id);
        if (sibling->detail != function->detail && is_nested_function(index, sibling) &&
            sibling->place.file == function->place.file)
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
    if ((function->body && parameters.count != 1) || words.count < 2 || attribute.count == 0 ||
        names_role(words.at[words.count - 1]) ||
        nl_word_in(words.at[0], "callback cb eb got handle on when") ||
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
        if (symbol->detail && is_nested_function(check->index, symbol) &&
            !(symbol->flags & NL_SYMBOL_ALIAS))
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
        "The rule looks at nested functions and named lambdas that do nothing but return an\n"
        "attribute or call a method which their name leaves out, beside a namesake in the\n"
        "same file that does something else. Names of a role, such as `wrapper` or\n"
        "`sort_key`, are not reported.\n",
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
