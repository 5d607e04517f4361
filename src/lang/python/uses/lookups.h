/* The ways in which Python code looks a name up by text. */
#pragma once

#include "lang/python/uses/values.h"

typedef struct {
    const NlPyNode *receiver; /* NULL where it could be anything */
    bool is_global;           /* the receiver is the module itself */
    bool probes;              /* it sets the attribute, or copes with its absence */
} NlPyLookup;

/* Whether `name` is the text in `getattr(x, name)`, `x.__dict__[name]`, `patch.object(x, name)`
 * or the like. */
bool nl_py_is_looked_up(const NlPyNode *name, NlPyLookup *lookup);
NlPyValues nl_py_lookup_receivers(NlPyResolver *resolver, const NlPyNode *name, NlPyLookup lookup);

/* Whether a word in a string stands as it would in code: `x.word`, `word(`, `word=`, or alone. */
bool nl_py_reads_as_code(const char *text, const char *word, size_t length);

/* Whether the hook, such as `__getattr__`, that `binding` defines does more with a name than pass
 * it on. */
bool nl_py_reads_spelling(const NlPyNode *binding);
/* Whether the class has such a `__getattr__`. */
bool nl_py_computes_attributes(const NlPyResolver *resolver, const NlPyClass *class);
#define NL_PY_ANSWERED_BY_HOOK "a use may be answered by a __getattr__ that goes by its spelling"

/* The text that names the target of `patch("a.Box.open")` or `setattr(Box, "open", fake)`. */
const NlPyNode *nl_py_patched(const NlPyNode *call);
/* The `d` of `d[key]`, `d.get(key)` or `key in d`; else NULL. */
const NlPyNode *nl_py_keyed_by(const NlPyNode *key);
/* Whether it is a key of `sys.modules`, or of a table that is patched into that. */
bool nl_py_is_key_of_modules(const NlPyNode *key);
/* The `x` of `x.__dict__` or `vars(x)`; else NULL. */
const NlPyNode *nl_py_namespace_owner(const NlPyNode *node);
/* Likewise, or that of `dir(x)` or `getmembers(x)`. */
const NlPyNode *nl_py_listed_object(const NlPyNode *node);
/* The `x.__dict__` behind `state = x.__dict__`, `x.__dict__.copy()` or `dict(x.__dict__)`; else the
 * table itself. */
const NlPyNode *nl_py_original_table(const NlPyNode *table);
/* The "pkg" of `import_module(".mod", "pkg")`, given the call; else NULL. */
const NlPyNode *nl_py_import_anchor(const NlPyNode *call);
/* The module from which the text `name` is imported. `stand_in` is room for one that lies in the
 * package that the call names. */
const NlPyModule *nl_py_importer_of(NlPyResolver *resolver, const NlPyNode *name,
                                    NlPyModule *stand_in);
/* The `name` of `import_module(name)` or `sys.modules[name]`; else NULL. */
const NlPyNode *nl_py_imported_by_name(const NlPyNode *node);
