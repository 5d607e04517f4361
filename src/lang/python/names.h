/* Follows names across modules: imports, star imports and aliases.
 *
 * A name may mean several symbols, as after `try: import a` and `except: import b`. Among them,
 * NL_NONE stands for something that is not installed or could not be read. */
#pragma once

#include "index/lists.h"
#include "lang/python/project.h"

#define NL_EACH_ID(id, ids)                                                                    \
    for (NlId(id) = 0, id##_position = 0;                                                      \
         id##_position < (ids)->len && ((id) = g_array_index(ids, NlId, id##_position), true); \
         id##_position++)

/* Adds what `module.name` is in each of the module's files. Returns whether there is any. */
bool nl_py_find_in_module(NlPyProject *project, NlPyModule *module, NlText name, GArray *symbols);
/* The global that a name means in one file. A star import declares one when it is looked up. */
NlId nl_py_find_global(NlPyProject *project, NlPyModule *module, NlText name);
/* Adds what the module's star imports offer under the name. */
void nl_py_find_starred(NlPyProject *project, NlPyModule *module, NlText name, GArray *symbols);
/* Whether `from module import *` would bring in a global of that name. */
bool nl_py_is_offered_by_star(const NlPyProject *project, const NlPyModule *module, NlText name);
NlId nl_py_find_builtin(NlPyProject *project, NlText name);

/* Adds what one NL_PY_MARK_IMPORT brings in. */
void nl_py_find_imported(NlPyProject *project, NlPyModule *importer, NlMark import,
                         GArray *symbols);
/* Whether the module that it names is one of the project's. */
bool nl_py_imports_own(NlPyProject *project, const NlPyModule *importer, NlMark import);
/* What all the imports that bind the symbol bring in. Borrowed. */
const GArray *nl_py_import_sources(NlPyProject *project, NlId symbol);
/* Adds the definitions behind a dotted name, through any imports and aliases. */
void nl_py_resolve(NlPyProject *project, NlId scope, const char *dotted, GArray *definitions);

/* Adds the scopes of all the `def` and `class` statements that bind the symbol. */
void nl_py_find_bodies(const NlPyProject *project, NlId symbol, GArray *scopes);
NlPyModule *nl_py_module_of_symbol(const NlPyProject *project, NlId symbol);
bool nl_py_is_outside(const NlPyProject *project, NlId symbol);
