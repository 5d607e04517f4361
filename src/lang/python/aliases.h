/* Lets a call be known by the name that its callee has in the module that it comes from. */
#pragma once

#include "lang/python/unit.h"

/* Sets the `origin` of each call through an alias. The unit's names must be bound. */
void nl_py_trace_aliases(NlPyUnit *unit);
