/* The parts of the join that concern extension modules and embedded Python. */
#pragma once

#include "bindings/extension/surface.h"
#include "bindings/join.h"

/* Ties each member's symbol to the other places that spell it, and to the C names behind it. */
void nl_tie_members(NlJoin *join, NlSurface *surface);
/* Ties C variables to what they hold of the project's Python modules, and reports what those
 * modules lack. */
void nl_tie_lookups(NlJoin *join, NlSurface *surface);
/* Reports what Python takes from an extension that lacks it. In a rename, pins what it takes by a
 * way that the Python front end did not follow. */
void nl_check_importers(NlJoin *join, NlSurface *surface);
/* For a rename: pins the Python names that C strings may mean, where those can't be followed. */
void nl_pin_doubts(NlJoin *join, NlSurface *surface);
