/* Builds the tree for `check` from as little parsing as possible, since parsing is most of its
 * time.
 *
 * Statements that can't matter are left out, and so are the insides of most brackets and strings
 * (statements.h). tree-sitter parses what is left of each statement (shape.h), and the statements
 * are nested by their indentation. The extractor finds the same symbols and marks in this tree as
 * in the whole one. A test compares the two, and so tells when the extractor has come to need more.
 */
#pragma once

#include "lang/python/parse.h"

/* Returns NULL where the text is unusual or broken, and must be parsed whole. Thread-safe. */
NlPyTree *nl_py_skim(NlPyGrammar *grammar, const NlSource *source);
