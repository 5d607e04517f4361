/* The tree of modules, as the search for imports reads it and adds outside code to it. */
#pragma once

#include "lang/python/project.h"

/* The project owns it. It is not yet its parent's child. */
NlPyModule *nl_py_module_new(const NlPyProject *project, NlPyModule *parent, const char *name);
/* Gives it a scope and a symbol in the index. */
void nl_py_module_declare(const NlPyProject *project, NlPyModule *module);

NlPyModule *nl_py_module_child(const NlPyModule *parent, const char *name);
/* A `child` of NULL records that there is none. */
void nl_py_module_set_child(NlPyModule *parent, const char *name, NlPyModule *child);
/* Whether the module's dotted name ends in `dotted`. */
bool nl_py_module_is_called(const NlPyModule *module, const char *dotted);
