/* Everything that one file tells on its own: its syntax, scopes and symbols. */
#pragma once

#include "index/index.h"
#include "lang/python/parse.h"

/* Marks that carry a file's facts to the linking of the whole project. A unit's marks are sorted by
 * kind, and then by place. */
enum {
    /* `symbol` is the module `text`, or that module's `detail`. `number` is 1 under another name.
     */
    NL_PY_MARK_IMPORT = NL_MARK_FIRST_OF_PYTHON,
    NL_PY_MARK_ALIAS,  /* `symbol` is assigned the dotted name `text`, looked up in `scope` */
    NL_PY_MARK_STAR,   /* `scope` imports all of the module `text` */
    NL_PY_MARK_EXPORT, /* `__all__` holds `text`; without text, it holds names that are computed */
    NL_PY_MARK_BASE,   /* the class `scope` has the base `text`; `number` is an NlPyBaseKind */
    /* Names that match the glob `text` are looked up, on the class `scope` if that is known.
     * `number` is 1 where a `__name__` may be part of them. */
    NL_PY_MARK_DISPATCH,
};
#define NL_PY_MARK_KIND_COUNT (NL_PY_MARK_DISPATCH + 1 - NL_MARK_FIRST_OF_PYTHON)

typedef enum {
    NL_PY_BASE_NAMED,
    NL_PY_BASE_MADE,     /* a call of `text` makes it */
    NL_PY_BASE_RECORD,   /* likewise, and its fields are in the scope after the class's */
    NL_PY_BASE_INTERFACE /* the class only declares that it implements it */
} NlPyBaseKind;

/* In a unit's facts the file and the module's scope both have this id. */
#define NL_PY_OWN 1U

typedef struct {
    NlPyTree *tree;
    NlIndex *facts;
    GArray *openers;  /* by scope: the index of the node that opens it */
    GArray *bindings; /* by symbol: the index of the first node that binds it */
    GHashTable *symbols_by_name;
} NlPyUnit;

/* Reads a source at the depth that `wanted` stands for (see lang/frontend.h). Thread-safe. */
NlPyUnit *nl_py_unit_new(NlPyGrammar *grammar, const char *path, const NlSource *source,
                         const NlWanted *wanted, GError **error);
void nl_py_unit_free(NlPyUnit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlPyUnit, nl_py_unit_free)

/* The module that a `from` statement names, with its leading dots. Free it. */
char *nl_py_import_source(const NlPyNode *statement);

static inline const NlPyNode *nl_py_unit_opener(const NlPyUnit *unit, NlId scope)
{
    return nl_py_node(unit->tree, g_array_index(unit->openers, uint32_t, scope));
}

static inline const NlPyNode *nl_py_unit_binding(const NlPyUnit *unit, NlId symbol)
{
    uint32_t index = g_array_index(unit->bindings, uint32_t, symbol);
    return index ? nl_py_node(unit->tree, index) : NULL;
}

static inline const NlPyNode *nl_py_next_binding(const NlPyNode *binding)
{
    return binding->next_binding ? binding - binding->index + binding->next_binding : NULL;
}

/* Loops over the names, attributes and strings that bind a symbol, its declaration first. */
#define NL_EACH_BINDING(each, first) \
    for (const NlPyNode *(each) = (first); (each); (each) = nl_py_next_binding(each))
