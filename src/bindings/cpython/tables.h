/* CPython's tables of methods, members and types. */
#pragma once

#include "bindings/trace/trace.h"

/* Adds a declared thing for each type and each row that a finished trace has met. */
void nl_cpython_declare_tables(NlTrace *trace);
