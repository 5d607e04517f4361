/* What the rules want to know about each symbol: its kind, flags, type and value. */
#pragma once

#include "lang/python/unit.h"

/* Completes the bare symbols of scopes.h, and makes them the owners of their scopes. */
void nl_py_describe_symbols(NlPyUnit *unit);

/* Whether the value is a type that takes its own name as first argument, as `TypeVar` does. */
bool nl_py_makes_named_type(const NlPyNode *value);
