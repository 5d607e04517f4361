/* Enters a name in its tally. */
#include "rules/inference/ballot.h"

#include "rules/inference/affixes.h"
#include "rules/inference/stem.h"
#include "rules/queries/names.h"
#include "words/lexicon.h"

#include <string.h>

NlCase nl_ballot_case(unsigned fits)
{
    unsigned styles = fits & ~(1U << NL_CASE_ANY);

    if (styles & (styles - 1))
        return NL_CASE_ANY;
    return styles ? (NlCase)__builtin_ctz(styles) : NL_CHOICE_MIXED;
}

bool nl_ballot_is_long_snake_case(NlSpelling spelling, NlLanguage language)
{
    unsigned most_affixes = language == NL_LANGUAGE_C ? 2 : 1;

    return spelling.word_count > most_affixes + 1 && nl_ballot_case(spelling.fits) == NL_CASE_SNAKE;
}

/* Python keeps classes and constants in variables, and names tests after them. */
static bool may_name_class(const NlTally *tally, const NlSymbol *symbol)
{
    return symbol->language == NL_LANGUAGE_PYTHON &&
           (symbol->kind == NL_KIND_VARIABLE || symbol->kind == NL_KIND_FIELD ||
            tally->group == NL_GROUP_GLOBALS || tally->group == NL_GROUP_TEST_FUNCTIONS ||
            tally->group == NL_GROUP_TEST_METHODS) &&
           tally->group != NL_GROUP_CONSTANTS;
}

/* Only a name of several words shows a preference. */
static void vote_on_case(NlTally *tally, const NlSymbol *symbol, const char *stem, unsigned fits,
                         unsigned word_count)
{
    NlCase choice = word_count > 1 ? nl_ballot_case(fits) : NL_CASE_ANY;
    if (choice == NL_CASE_ANY || (choice >= NL_CASE_PASCAL && may_name_class(tally, symbol)))
        return;
    /* A Python function in capitals is named after a command or a constant. */
    if (choice == NL_CASE_UPPER && symbol->language == NL_LANGUAGE_PYTHON &&
        symbol->kind <= NL_KIND_METHOD)
        return;
    /* `SSLRead` is camelCase too, for those who keep an acronym in capitals. */
    if (choice == NL_CASE_PASCAL && symbol->kind != NL_KIND_TYPE && g_ascii_isupper(stem[1]))
        return;
    tally->votes[nl_first_choice(NL_ASPECT_CASE) + choice]++;
}

static bool opens_with_verb(const char *name)
{
    NlWords words;

    nl_words_split(&words, name);
    return nl_word_is_verb(words.at[0]);
}

static void vote_on_affix(NlTally *tally, const NlSymbol *symbol, const char *name, NlAspect aspect)
{
    tally->votes[nl_first_choice(aspect) + nl_affix_find(name, symbol->kind, aspect)]++;
}

void nl_ballot_cast(NlTally *tally, const NlIndex *index, const NlSymbol *symbol,
                    NlSpelling spelling)
{
    const char *name = nl_index_text(index, symbol->name);

    if (symbol->flags & NL_SYMBOL_GUARD)
        return;
    tally->counts[NL_COUNTED_NAMES]++;
    if (symbol->language == NL_LANGUAGE_C) {
        const NlGroupTraits *traits = nl_group_traits(tally->group);

        tally->counts[NL_COUNTED_DEFINED] += (symbol->flags & NL_SYMBOL_DEFINED) != 0;
        tally->counts[NL_COUNTED_SNAKE_GETTERS] +=
            symbol->detail && spelling.fits & 1U << NL_CASE_SNAKE;
        tally->counts[NL_COUNTED_SNAKE_ACCESSORS] +=
            symbol->kind == NL_KIND_METHOD && spelling.word_count > 1 &&
            nl_ballot_case(spelling.fits) == NL_CASE_SNAKE && nl_symbol_is_accessor(index, symbol);
        if (traits->takes_prefix)
            vote_on_affix(tally, symbol, name, NL_ASPECT_PREFIX);
        if (traits->takes_suffix)
            vote_on_affix(tally, symbol, name, NL_ASPECT_SUFFIX);
    } else if (symbol->kind <= NL_KIND_METHOD && nl_ballot_case(spelling.fits) == NL_CASE_PASCAL) {
        tally->counts[NL_COUNTED_PASCAL_VERBS] += !symbol->type && opens_with_verb(name);
    }

    if (spelling.word_count < 2)
        return;
    NlStem stem;
    if (!nl_ballot_is_long_snake_case(spelling, symbol->language) &&
        nl_stem_cut_customary(&stem, name, tally))
        vote_on_case(tally, symbol, stem.text, nl_case_fits(&stem.words), stem.words.count);
    else
        vote_on_case(tally, symbol, name + strspn(name, "_"), spelling.fits, spelling.word_count);
}
