/* What namelint knows of English and of acronyms. Case is ignored. */
#pragma once

#include "words/words.h"

/* A verb in its plain form: `load`. Many are nouns too. */
bool nl_word_is_verb(NlWord word);
/* An adjective or a past participle that is not also used as a noun: `empty`, `batched`, `frozen`.
 * Words outside the lists are told by their ending. */
bool nl_word_is_quality(NlWord word);
/* A word that says nothing of what a name stands for: `stuff`, `process`. Digits are ignored. */
bool nl_word_is_vague(NlWord word);
/* A word that means more when it is doubled: a type, a sign, a step. */
bool nl_word_is_repeatable(NlWord word);

bool nl_word_is_acronym(NlWord word);
/* What an acronym stands for, up to a newline. Its last word starts with one of its last two
 * letters. NULL if it is unknown, or if saying its last word again is an idiom, as in "HTTP
 * protocol". */
const char *nl_word_expansion(NlWord word);
