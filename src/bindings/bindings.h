/* Makes one name of what C and Python share, in two steps around the Python front end.
 *
 * Before it, whatever C or Cython declares for Python, or looks up there, becomes Python source
 * (index/shadow.h) that the front end resolves like any other. After it, the join adds what only
 * both ends together show: uses of C names in Python files, links, and broken bindings. A string
 * or attribute that may be a name and can't be followed pins the symbols that it could mean. */
#pragma once

#include "index/index.h"
#include "index/shadow.h"
#include "index/sources.h"
#include "index/wanted.h"

typedef struct NlBindings NlBindings;

/* Call it once the C front end has loaded. `wanted` is NULL at the depth of `check`. All arguments
 * must outlive the result. */
NlBindings *nl_bindings_new(NlIndex *index, const NlSources *sources, const NlWanted *wanted);
void nl_bindings_free(NlBindings *bindings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlBindings, nl_bindings_free)

/* An array of NlShadow, borrowed. */
const GArray *nl_bindings_shadows(const NlBindings *bindings);

/* Call it once the Python front end has loaded the shadows. It leaves the index unsealed. */
void nl_bindings_join(NlBindings *bindings);
