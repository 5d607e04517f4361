/* The parts of the pass over strings. */
#pragma once

#include "lang/comments.h"
#include "lang/python/uses/resolver.h"

/* Pins the functions, classes and modules of that name. */
void nl_py_pin_definitions(NlPyResolver *resolver, const NlPyName *name, NlPyObjection objection);

/* keys.c */
void nl_py_use_whole_string(NlPyResolver *resolver, const NlPyNode *string, NlPyName *name);
/* For a key beside the dotted name of a callable, under "()" for `logging` or "_target_" for Hydra.
 */
void nl_py_pin_factory_parameters(NlPyResolver *resolver, const NlPyName *name,
                                  const NlPyNode *key);

/* phrases.c */
void nl_py_use_words(NlPyResolver *resolver, const NlPyNode *string);
void nl_py_pin_escaped_examples(NlPyResolver *resolver, const NlPyNode *docstring);

/* expected.c */
void nl_py_pin_output(NlPyResolver *resolver, const NlPyNode *docstring, NlComment output);
void nl_py_pin_recased_classes(NlPyResolver *resolver);
/* Pins the modules of that name, as the text at `cause` may name one. */
void nl_py_pin_modules(NlPyResolver *resolver, const NlPyName *name, const NlPyNode *cause,
                       const char *why);
