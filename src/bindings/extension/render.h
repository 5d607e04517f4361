/* Writes what C declares for Python, and what it looks up there, as Python source. */
#pragma once

#include "bindings/extension/surface.h"

/* Adds a shadow for each module, and one for all lookups. Flags as doubted the strings that are
 * looked up and that no source spells. */
void nl_render_shadows(NlSurface *surface, GArray *shadows);

/* Whether Python source can spell the name. */
bool nl_is_python_name(const char *name);
