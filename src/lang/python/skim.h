/* Cuts a file down to what `check` needs, since parsing is most of its time.
 *
 * What stays is Python that gives the extractor the same symbols, marks and facts about them: the
 * statements that bind names or return, with the insides of their brackets and strings left out.
 * A test compares the facts with and without it, and so tells when the extractor needs more. */
#pragma once

#include "lang/python/parse.h"

/* Fills `excerpt`, whose text and spans are empty, and adds the file's comments. Returns false,
 * leaving them in any state, where the text is unusual or broken and must be parsed whole. */
bool nl_py_skim(const NlSource *source, NlPyExcerpt *excerpt, GArray *comments);
