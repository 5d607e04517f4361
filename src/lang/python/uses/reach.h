/* Reads more of the project's files, for a pass that finds that it needs them. */
#pragma once

#include "lang/python/uses/resolver.h"

/* Adds a word to search for. A special method is called without its name, so it is left out. */
void nl_py_want(NlWanted *words, const char *word);

/* Tests the text of the project's files in turn, until one passes. It loads none. */
bool nl_py_any_text_passes(const NlPyResolver *resolver, NlPyTextTest test, const void *context);
/* These survey what they load, and return whether there was any. */
bool nl_py_examine(NlPyResolver *resolver, NlPyTextTest test, const void *context);
bool nl_py_examine_spellers(NlPyResolver *resolver, const NlWanted *words);

/* Runs `look` again, a few times at most, while the words that it asks for bring in new files. */
typedef void (*NlPyLook)(NlPyResolver *resolver, const void *context, NlWanted *words);
void nl_py_look_in_rounds(NlPyResolver *resolver, NlPyLook look, const void *context);

/* Whether a module that was not loaded spells the word. */
bool nl_py_is_spelled_elsewhere(NlPyResolver *resolver, NlPyName *word);
