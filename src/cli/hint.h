/* Help with a command, option or setting that is not known. */
#pragma once

/* Ends the message about an unknown word: "; did you mean 'x'?" if one of the NULL-terminated
 * `choices` is close to it, and otherwise a list of them. Free it. */
char *nl_spelling_hint(const char *word, const char *const *choices);
