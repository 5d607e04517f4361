/* Flags names that belong to the C implementation, or to Python's builtins. */
#include "rules/rule.h"
#include "words/identifier.h"

static bool is_reserved_in_c(const NlWords *words)
{
    return words->leading >= 2 || (words->leading == 1 && g_ascii_isupper(words->at[0].text[0]));
}

static bool suspects(const NlCheck *check G_GNUC_UNUSED, const NlWords *words)
{
    return is_reserved_in_c(words) ||
           (!words->leading && nl_name_is_python_builtin(words->at[0].text));
}

/* The implementation asks programs to define these. */
static bool is_feature_macro(const NlSymbol *symbol, const NlWords *words)
{
    return symbol->kind == NL_KIND_MACRO &&
           (nl_word_in(words->at[words->count - 1], "source extensions") ||
            nl_word_in(words->at[0], "crt darwin file glibcxx largefile libcpp posix reentrant scl "
                                     "stdc thread time unicode use win32 xopen"));
}

static void judge(NlCheck *check, NlId symbol)
{
    const NlSymbol *record = nl_index_symbol(check->index, symbol);
    NlWords words;

    nl_words_split(&words, nl_index_name(check->index, symbol));
    if (record->language == NL_LANGUAGE_C) {
        if (is_reserved_in_c(&words) && !is_feature_macro(record, &words))
            nl_check_report(
                check, symbol, NULL,
                "is spelled like the names that C reserves for the compiler and its library");
    } else if (!words.leading && record->kind != NL_KIND_MODULE &&
               nl_index_scope(check->index, record->scope)->kind != NL_SCOPE_CLASS) {
        nl_check_report(check, symbol, NULL, "hides the builtin of that name");
    }
}

const NlRule nl_rule_reserved_name = {
    .name = "reserved-name",
    .summary = "Leave the language's own names to it",
    .explanation =
        "C and C++ reserve names that start with two underscores, or with one and a capital,\n"
        "so any release of a compiler may take them. A Python name that hides a builtin\n"
        "breaks later code that wants the builtin.\n"
        "\n"
        "Feature macros such as `_GNU_SOURCE`, and Python's methods and attributes, are not\n"
        "reported.\n",
    .example = {.path = "rows.py",
                .bad = "def count_rows(input):\n"
                       "    return len(input)\n",
                .good = "def count_rows(rows):\n"
                        "    return len(rows)\n"},
    .fix = NL_FIX_NEVER,
    .suspects = suspects,
    .judge = judge,
};
