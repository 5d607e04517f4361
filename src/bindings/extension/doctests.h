/* The doctests in C's docstrings. Only a rename reads them. */
#pragma once

#include "bindings/extension/surface.h"
#include "index/sources.h"

/* Appends each such docstring to the shadows of the modules that may own it. */
void nl_render_doctests(const NlSurface *surface, const NlSources *sources, GArray *shadows);
