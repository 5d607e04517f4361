/* Flags public names that say nothing, and letters that look like digits. */
#include "rules/rule.h"
#include "words/lexicon.h"

static bool looks_like_digit(const NlWords *words)
{
    char letter = words->at[0].text[0];

    return words->count == 1 && words->at[0].length == 1 && !words->leading && !words->trailing &&
           (letter == 'l' || letter == 'O' || letter == 'I');
}

static bool suspects(const NlCheck *check G_GNUC_UNUSED, const NlWords *words)
{
    for (unsigned i = 0; i < words->count; i++) {
        if (!nl_word_is_vague(words->at[i]))
            return looks_like_digit(words);
    }
    return true;
}

/* A member has its class to say what it is about. */
static bool stands_alone(const NlIndex *index, const NlSymbol *symbol)
{
    NlScopeKind scope = nl_index_scope(index, symbol->scope)->kind;

    return (scope == NL_SCOPE_GLOBAL || scope == NL_SCOPE_MODULE || scope == NL_SCOPE_NAMESPACE) &&
           symbol->kind != NL_KIND_MODULE && symbol->kind != NL_KIND_NAMESPACE;
}

static void judge(NlCheck *check, NlId symbol)
{
    const NlSymbol *record = nl_index_symbol(check->index, symbol);
    NlWords words;

    nl_words_split(&words, nl_index_name(check->index, symbol));
    if (looks_like_digit(&words)) {
        if (record->language == NL_LANGUAGE_PYTHON)
            nl_check_report(check, symbol, NULL, "looks like a digit in many fonts");
    } else if (record->flags & NL_SYMBOL_EXPORTED && stands_alone(check->index, record)) {
        nl_check_report(check, symbol, NULL, "is public, but does not say what it is for");
    }
}

const NlRule nl_rule_vague_name = {
    .name = "vague-name",
    .summary = "Give a public name a word that says what it is for",
    .explanation =
        "`process`, `do_stuff` and `data2` fit anything, so their users must read their code.\n"
        "\n"
        "Members and internal names have their surroundings to explain them, and are not\n"
        "reported. In Python the rule also finds `l`, `O` and `I`, which PEP 8 rules out.\n",
    .example = {.path = "invoices.py",
                .bad = "def process(invoice):\n"
                       "    return invoice.strip()\n",
                .good = "def trim_invoice(invoice):\n"
                        "    return invoice.strip()\n"},
    .fix = NL_FIX_NEVER,
    .suspects = suspects,
    .judge = judge,
};
