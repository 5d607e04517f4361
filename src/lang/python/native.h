/* The standard library's modules that are written in C, and so have no source to read. */
#pragma once

#include "index/index.h"

bool nl_py_is_native(const char *module);
/* Adds the module's names to its scope, and the attributes of its classes to theirs. */
void nl_py_declare_native(NlIndex *index, const char *module, NlId scope);
