/* Flags public functions that name a quality but not what has it: `isBatched(Tensor)`. */
#include "rules/queries/names.h"
#include "rules/queries/parameters.h"
#include "rules/rule.h"
#include "words/derive.h"
#include "words/lexicon.h"

#include <string.h>

enum {
    LONGEST_NAME = 4 /* in words */
};

/* A function's name, cut where its verbs end. */
typedef struct {
    const NlSymbol *function;
    NlWords words;
    NlWords quality;
    NlWords subject; /* the first parameter's type */
} Naming;

static bool is_verb_or_manner(NlWord word)
{
    return nl_word_in(word, "is are has as to maybe must safe try unchecked unsafe") ||
           nl_word_is_verb(word);
}

/* Whether the name is verbs and then a quality, which may take two words: `read_only`. */
static bool find_quality(Naming *naming)
{
    const NlWords *words = &naming->words;
    NlWord last = words->at[words->count - 1];
    unsigned count = words->count > 2 && nl_word_in(last, "only safe") ? 2 : 1;

    naming->quality = *words;
    nl_words_splice(&naming->quality, 0, words->count - count, NULL, 0);
    for (unsigned i = 0; i + count < words->count; i++) {
        if (!is_verb_or_manner(words->at[i]))
            return false;
    }
    return count > 1 || nl_word_may_be_quality(last);
}

/* A class or a struct, or a typedef of one. */
static bool is_own_record(const NlSymbol *type)
{
    return type->kind == NL_KIND_TYPE &&
           !(type->flags & (NL_SYMBOL_OUTSIDE | NL_SYMBOL_TYPE_PARAMETER)) &&
           (type->body || (type->language == NL_LANGUAGE_C &&
                           (type->value == NL_VALUE_OBJECT || !(type->flags & NL_SYMBOL_ALIAS))));
}

static bool is_project_type(const NlIndex *index, NlText name)
{
    NL_EACH_NAMESAKE (id, index, name) {
        if (name && is_own_record(nl_index_symbol(index, id)))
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
static bool is_overloaded(const NlIndex *index, const NlSymbol *function)
{
    NL_EACH_NAMESAKE (id, index, function->name) {
        const NlSymbol *other = nl_index_symbol(index, id);
        if (other != function && other->scope == function->scope)
            return true;
    }
    return false;
}

/* A type that joins the quality and the subject, as `BatchedTensorImpl` does; or NL_NONE. */
static NlText find_joining_type(const NlSurvey *survey, const Naming *naming)
{
    NlWords both = naming->quality;
    g_autofree char *quality = nl_words_text(&both, 0, 0);

    nl_words_splice(&both, both.count, 0, naming->subject.at, naming->subject.count);
    NL_EACH_JUDGED (id, survey) {
        if (nl_survey_expectation(survey, id).kind != NL_KIND_TYPE ||
            !strcasestr(nl_index_name(survey->index, id), quality))
            continue;
        NlWords words;
        nl_words_split(&words, nl_index_name(survey->index, id));
        if (nl_words_find(&words, &both) >= 0)
            return survey->names[id];
    }
    return NL_NONE;
}

/* Whether a function in the same file spells the subject out, as `isAlignedTensor` does. */
static bool has_explicit_sibling(const NlIndex *index, const Naming *naming)
{
    NL_EACH_MEMBER (id, index, naming->function->scope) {
        const NlSymbol *sibling = nl_index_symbol(index, id);
        if (sibling->kind != NL_KIND_FUNCTION ||
            sibling->place.file != naming->function->place.file)
            continue;
        NlWords words;
        nl_words_split(&words, nl_index_name(index, id));
        int position = nl_words_find(&words, &naming->subject);
        if (position >= 2 && position + naming->subject.count == words.count &&
            is_verb_or_manner(words.at[0]) && nl_word_is_quality(words.at[position - 1]))
            return true;
    }
    return false;
}

/* The result's type. A getter that wraps it, as in an optional, returns the joining type. */
static NlText result_type(const NlIndex *index, const Naming *naming, NlText joining_type)
{
    NlWord verb = naming->words.at[naming->words.count - naming->quality.count - 1];
    bool is_wrapped = nl_word_in(verb, "as cast fetch find get lookup to unwrap") &&
                      !is_project_type(index, naming->function->type);

    return is_wrapped ? joining_type : naming->function->type;
}

/* Adds the result's last word where its type has the quality, as `BatchedTensorImpl` does, and else
 * the parameter's type. */
static char *propose(const Naming *naming, const char *result_name)
{
    const NlWords *words = &naming->words;
    NlWords result;

    nl_type_words(&result, result_name);
    int position = nl_words_find(&result, &naming->quality);
    if (position >= 0 && position + naming->quality.count < result.count)
        return nl_name_replace_words(words, words->count, 0, &result.at[result.count - 1], 1);
    return nl_name_replace_words(words, words->count, 0, naming->subject.at, naming->subject.count);
}

static void judge(NlCheck *check, NlId symbol)
{
    const NlIndex *index = check->index;
    NlParameters parameters;
    Naming naming;

    naming.function = nl_index_symbol(index, symbol);
    if (!(naming.function->flags & NL_SYMBOL_EXPORTED))
        return;
    nl_parameters_of(&parameters, index, naming.function->body);
    NlText type = nl_index_symbol(index, parameters.at[0])->type;
    if (!type)
        return;
    nl_words_split(&naming.words, nl_index_name(index, symbol));
    nl_type_words(&naming.subject, nl_index_text(index, type));
    if (!find_quality(&naming) || nl_words_find(&naming.words, &naming.subject) >= 0 ||
        !has_one_subject(index, &parameters) || is_overloaded(index, naming.function))
        return;

    NlText joining_type = find_joining_type(check->survey, &naming);
    NlWord last = naming.words.at[naming.words.count - 1];
    if (!joining_type && !(nl_word_is_quality(last) && has_explicit_sibling(index, &naming)))
        return;
    g_autofree char *proposal =
        propose(&naming, nl_index_text(index, result_type(index, &naming, joining_type)));
    g_autofree char *quality = nl_case_join(&naming.quality, NL_CASE_SNAKE);
    nl_check_report(check, symbol, proposal,
                    "does not say what is %s; only its signature names '%s'",
                    g_strdelimit(quality, "_", '-'), nl_index_text(index, type));
}

static void check_functions(NlCheck *check)
{
    NL_EACH_JUDGED (id, check->survey) {
        if (nl_survey_expectation(check->survey, id).kind != NL_KIND_FUNCTION)
            continue;
        unsigned word_count = check->survey->spellings[check->survey->names[id]].word_count;
        if (word_count >= 2 && word_count <= LONGEST_NAME)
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
