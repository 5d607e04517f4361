/* Flags public functions that name a quality but not what has it: `isBatched(Tensor)`. */
#include "rules/queries/names.h"
#include "rules/queries/parameters.h"
#include "rules/rule.h"
#include "words/derive.h"
#include "words/lexicon.h"

#include <string.h>

static bool is_verb_or_manner(NlWord word)
{
    return nl_word_in(word, "is are has as to maybe must safe try unchecked unsafe") ||
           nl_word_is_verb(word);
}

/* Verbs, and then a quality. */
static bool lacks_subject(const NlWords *words)
{
    NlWord last = words->at[words->count - 1];

    return is_verb_or_manner(words->at[0]) && is_verb_or_manner(words->at[words->count - 2]) &&
           nl_word_is_quality(last);
}

static bool is_project_type(const NlIndex *index, NlText name)
{
    NL_EACH_NAMESAKE (id, index, name) {
        const NlSymbol *type = nl_index_symbol(index, id);
        if (name && type->kind == NL_KIND_TYPE && type->body && !(type->flags & NL_SYMBOL_OUTSIDE))
            return true;
    }
    return false;
}

/* Whether the first parameter, and no other, has a type of this project. */
static bool has_one_subject(const NlIndex *index, const NlParameters *parameters)
{
    for (unsigned i = 0; i < parameters->count; i++) {
        if (is_project_type(index, nl_index_symbol(index, parameters->at[i])->type) != (i == 0))
            return false;
    }
    return true;
}

/* Overloads for several types are one generic function, which rightly names none of them. */
static bool is_overloaded(const NlIndex *index, NlId symbol)
{
    const NlSymbol *function = nl_index_symbol(index, symbol);

    NL_EACH_NAMESAKE (id, index, function->name) {
        if (id != symbol && nl_index_symbol(index, id)->scope == function->scope)
            return true;
    }
    return false;
}

/* Whether a neighbour shows that the project spells the subject out: the type `BatchedTensorImpl`,
 * or the function `isAlignedTensor`. */
static bool spells_subject(const NlIndex *index, const NlSymbol *neighbour, NlWord quality,
                           const NlWords *subject)
{
    NlWords words;
    nl_words_split(&words, nl_index_text(index, neighbour->name));
    int position = nl_words_find(&words, subject);

    if (position < 1)
        return false;
    if (neighbour->kind == NL_KIND_TYPE)
        return nl_word_equal(words.at[position - 1], quality);
    return neighbour->kind == NL_KIND_FUNCTION && position >= 2 &&
           position + subject->count == words.count && is_verb_or_manner(words.at[0]) &&
           nl_word_is_quality(words.at[position - 1]);
}

/* The neighbour that does so, with a type before a function; or NULL. */
static const NlSymbol *find_evidence(const NlIndex *index, const NlSymbol *function, NlWord quality,
                                     const NlWords *subject)
{
    g_autofree char *adjective = g_strndup(quality.text, quality.length);
    const NlSymbol *evidence = NULL;

    NL_EACH_MEMBER (id, index, function->scope) {
        const NlSymbol *neighbour = nl_index_symbol(index, id);
        bool is_type = neighbour->kind == NL_KIND_TYPE;
        bool is_near = is_type ? strcasestr(nl_index_name(index, id), adjective) != NULL
                               : neighbour->place.file == function->place.file;
        if (is_near && (is_type || !evidence) && spells_subject(index, neighbour, quality, subject))
            evidence = neighbour;
    }
    return evidence;
}

/* The result's type. A getter that wraps it, as in an optional, returns the type of the evidence.
 */
static NlText result_type(const NlIndex *index, const NlSymbol *function, const NlWords *words,
                          const NlSymbol *evidence)
{
    bool is_wrapped = evidence->kind == NL_KIND_TYPE &&
                      nl_word_is(words->at[words->count - 2], "get") &&
                      !is_project_type(index, function->type);

    return is_wrapped ? evidence->name : function->type;
}

/* Adds the result's last word where its type has the quality, as `BatchedTensorImpl` does, and else
 * the parameter's type. */
static char *propose(const NlWords *words, const NlWords *subject, const char *result_name)
{
    NlWords result;
    NlWords quality = {.count = 1, .at = {words->at[words->count - 1]}};

    nl_type_words(&result, result_name);
    int position = nl_words_find(&result, &quality);
    if (position >= 0 && (unsigned)position + 1 < result.count)
        return nl_name_replace_words(words, words->count, 0, &result.at[result.count - 1], 1);
    return nl_name_replace_words(words, words->count, 0, subject->at, subject->count);
}

static void judge(NlCheck *check, NlId symbol)
{
    const NlIndex *index = check->index;
    const NlSymbol *function = nl_index_symbol(index, symbol);
    NlParameters parameters;

    if (!(function->flags & NL_SYMBOL_EXPORTED))
        return;
    nl_parameters_of(&parameters, index, function->body);
    NlText type = nl_index_symbol(index, parameters.at[0])->type;
    if (!type)
        return;

    NlWords words;
    NlWords subject;
    nl_words_split(&words, nl_index_name(index, symbol));
    nl_type_words(&subject, nl_index_text(index, type));
    NlWord quality = words.at[words.count - 1];
    if (!lacks_subject(&words) || nl_words_find(&words, &subject) >= 0 ||
        !has_one_subject(index, &parameters) || is_overloaded(index, symbol))
        return;
    const NlSymbol *evidence = find_evidence(index, function, quality, &subject);
    if (!evidence)
        return;

    NlText result = result_type(index, function, &words, evidence);
    g_autofree char *proposal = propose(&words, &subject, nl_index_text(index, result));
    g_autofree char *adjective = g_ascii_strdown(quality.text, quality.length);
    nl_check_report(check, symbol, proposal,
                    "does not say what is %s; only its signature names '%s'", adjective,
                    nl_index_text(index, type));
}

static void check_functions(NlCheck *check)
{
    NL_EACH_JUDGED (id, check->survey) {
        if (nl_survey_expectation(check->survey, id).kind != NL_KIND_FUNCTION)
            continue;
        unsigned word_count = check->survey->spellings[check->survey->names[id]].word_count;
        if (word_count == 2 || word_count == 3)
            judge(check, id);
    }
}

const NlRule nl_rule_ambiguous_api = {
    .name = "ambiguous-api",
    .summary = "Say what a public function is about, and not only its quality",
    .explanation =
        "A method has its object beside it, but a free function stands alone: `isBatched(x)`\n"
        "could be about anything.\n"
        "\n"
        "The function's first parameter, and no other, must have a type of this project. The\n"
        "project must also show that it names such subjects, by a type that joins both words\n"
        "(`BatchedTensor`) or by a function in the same file (`isAlignedTensor`).\n",
    .example = {.path = "buffer.cpp",
                .bad = "struct Buffer {};\n"
                       "\n"
                       "bool isAlignedBuffer(const Buffer &buffer);\n"
                       "bool isPinned(const Buffer &buffer);\n",
                .good = "struct Buffer {};\n"
                        "\n"
                        "bool isAlignedBuffer(const Buffer &buffer);\n"
                        "bool isPinnedBuffer(const Buffer &buffer);\n"},
    .is_default = true,
    .fix = NL_FIX_JUDGEMENT,
    .check = check_functions,
};
