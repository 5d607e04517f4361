/* Case styles: which of them a name fits, and how its words are written in one. */
#pragma once

#include "words/words.h"

#include <glib.h>

typedef enum {
    NL_CASE_UNSET,
    NL_CASE_SNAKE,
    NL_CASE_CAMEL,
    NL_CASE_PASCAL,
    NL_CASE_UPPER,
    NL_CASE_ANY,
    NL_CASE_COUNT,
} NlCase;

/* As configuration spells it: "snake_case", "any". NL_CASE_UNSET is "". */
const char *nl_case_name(NlCase style);
/* NL_CASE_UNSET for any other text. */
NlCase nl_case_from_name(const char *name);

/* The styles that the words fit, each as 1 << NlCase: `size` is both snake_case and camelCase. */
unsigned nl_case_fits(const NlWords *words);

/* The words in a style, between their outer underscores. The result fits that style, and a word in
 * capitals stays so in camelCase and PascalCase. Free it. */
char *nl_case_join(const NlWords *words, NlCase style);
/* Appends one word as NL_SHAPE_LOWER, NL_SHAPE_CAPITAL or NL_SHAPE_UPPER, or else as it is. */
void nl_case_append_word(GString *name, NlWord word, NlShape shape);
/* The name that the words spell, each as it is and after its own underscores. Free it. */
char *nl_case_join_verbatim(const NlWords *words);
