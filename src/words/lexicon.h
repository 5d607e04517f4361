/* What namelint knows of English and of acronyms. Case is ignored. */
#pragma once

#include "words/words.h"

/* A verb in its plain form: `load`. Many are nouns too. */
bool nl_word_is_verb(NlWord word);
/* An adjective or a past participle that is not also used as a noun: `empty`, `batched`, `frozen`.
 * Words outside the lists are told by their ending. */
bool nl_word_is_quality(NlWord word);
/* Likewise, or a word with an ending that nouns have too: `symbolic`, `functional`, `streaming`. */
bool nl_word_may_be_quality(NlWord word);
/* Told by its ending: `slices`, but not `class`, `status` or `axis`. */
bool nl_word_is_plural(NlWord word);
/* A word that says nothing of what a name stands for: `stuff`, `process`. Digits are ignored. */
bool nl_word_is_vague(NlWord word);

/* What it means to say a word twice. */
typedef enum {
    NL_REPEATS_BY_MISTAKE,
    NL_REPEATS_AS_COUNT, /* two steps, or two operands of a type: `next_next`, `int_int` */
    NL_REPEATS_AS_IDIOM, /* a term of its own: `long_long`, `plus_plus` */
} NlRepetition;

NlRepetition nl_word_repetition(NlWord word);

bool nl_word_is_acronym(NlWord word);
/* What an acronym stands for, up to a newline. Its last word starts with one of its last two
 * letters. NULL if it is unknown, or if saying its last word again is an idiom, as in "HTTP
 * protocol". */
const char *nl_word_expansion(NlWord word);

/* A function of C's library whose name is no English word: `strdup`. */
bool nl_word_is_c_function(NlWord word);
/* Whether a variable's name says that it counts: `i`, `next_index`. */
bool nl_name_is_counter(const char *name);
/* Whether a standard library has the name, spelled just so, in a case that its users may not have:
 * `isEnabledFor`, `c_str`. */
bool nl_name_is_from_library(const char *name);
