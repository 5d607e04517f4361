/* Guesses what a misspelt word was meant to be. */
#pragma once

/* The one of the NULL-terminated `choices` that is closest to the word, or NULL if none is close.
 */
const char *nl_nearest_word(const char *word, const char *const *choices);
