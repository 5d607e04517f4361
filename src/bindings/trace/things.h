/* The values that tracing tells apart, and sets of them.
 *
 * A thing is made once for each combination of kind, term, symbol, parent and name. What is learnt
 * about it is kept in its flags and its cells, both of which only grow. */
#pragma once

#include "index/outline.h"

typedef enum {
    NL_THING_UNKNOWN,
    NL_THING_STRING,     /* the literal `term`, or a Python string made from it */
    NL_THING_NUMBER,     /* `term` */
    NL_THING_SYMBOL,     /* a C function, variable or field. The cell "" is what it holds */
    NL_THING_OUTSIDE,    /* the outside variable `term`, such as PyDict_Type */
    NL_THING_PARAMETER,  /* `term`, as the function `symbol` gets it from an unseen caller */
    NL_THING_RECORD,     /* one of CPython's tables or rows, with a cell for each field */
    NL_THING_DICTIONARY, /* one that the call `term` makes. It has the cell "keys" */
    NL_THING_NAMESPACE,  /* the dictionary that holds the attributes of `parent` */
    NL_THING_HOME,       /* the extension module from whose init function `term` is reached */
    NL_THING_IMPORT,     /* the module `name` */
    NL_THING_ATTRIBUTE,  /* `parent.name` */
    NL_THING_RESULT,     /* `parent(...)` */
    NL_THING_KEYWORD,    /* `parent(name=...)`; without a parent, pybind11's arg(name) */
    NL_THING_SPECIAL,    /* pybind11's init() or operator; with a parent, `**parent` */
    NL_THING_OVERRIDE,   /* the call `term` looks for the method `name` in Python's subclasses */
    /* The rest are declared for Python as `name` in `parent`. Their cells are "values" for what
     * implements them, "keywords", "docs" and "bases". */
    NL_THING_MODULE,
    NL_THING_CLASS,
    NL_THING_ENUM,
    NL_THING_FUNCTION, /* without a name, the constructor */
    NL_THING_PROPERTY,
    NL_THING_OBJECT,
} NlThingKind;

/* Flags of a thing. */
enum {
    NL_THING_LOST = 1 << 0,        /* a string that went where it could not be traced */
    NL_THING_DOUBTED = 1 << 1,     /* a string that may be a Python name, and can't be followed */
    NL_THING_CODE = 1 << 2,        /* a string that is run as Python source */
    NL_THING_WRITTEN = 1 << 3,     /* an attribute that is set */
    NL_THING_PROBED = 1 << 4,      /* an attribute that may well be missing */
    NL_THING_STATIC = 1 << 5,      /* a function that takes no `self` */
    NL_THING_UNSCOPED = 1 << 6,    /* an enum whose values are also put beside it */
    NL_THING_ATTACHED = 1 << 7,    /* a row that some module or type has */
    NL_THING_PATH = 1 << 8,        /* a string such as "package.module.attribute" */
    NL_THING_CALLED = 1 << 9,      /* a function without a name that is __call__ instead */
    NL_THING_RETURNED = 1 << 10,   /* what a function hands to an unseen caller */
    NL_THING_EXECUTED = 1 << 11,   /* a function that Python calls to fill in its module */
    NL_THING_WALKS_KEYS = 1 << 12, /* a function that goes through a dictionary it is given */
};

typedef struct NlThing {
    NlThingKind kind;
    const NlTerm *term;
    NlId symbol;
    struct NlThing *parent;
    struct NlThing *name; /* a string */
    unsigned number;      /* counts things as they are made */
    unsigned flags;
    GHashTable *cells;
} NlThing;

/* Things in any order, perhaps repeated until nl_things_settle is called. */
typedef GPtrArray NlThings;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlThings, g_ptr_array_unref)

typedef struct {
    GPtrArray *all; /* in the order they were made */
    GHashTable *known;
    NlThing *unknown;
} NlThingPool;

NlThingPool *nl_thing_pool_new(void);
void nl_thing_pool_free(NlThingPool *pool);

/* The one thing that is like `pattern`. */
NlThing *nl_thing(NlThingPool *pool, NlThing pattern);

/* A cell's things, settled and borrowed. The name of a cell must outlive the pool. */
const NlThings *nl_thing_cell(const NlThing *thing, const char *name);
void nl_thing_keep(NlThing *thing, const char *cell, NlThing *kept);
void nl_thing_keep_all(NlThing *thing, const char *cell, const NlThings *kept);
/* Grows with every thing that is made and with every thing that a cell gains. */
size_t nl_thing_pool_measure(const NlThingPool *pool);

void nl_things_add_all(NlThings *things, const NlThings *added);
/* Sorts the things by age, and drops repeats. */
void nl_things_settle(NlThings *things);
/* The first thing of a kind, or NULL. */
NlThing *nl_things_find(const NlThings *things, NlThingKind kind);
/* Sets flags on the strings among the things, and on the keys of the dictionaries. */
void nl_things_flag_strings(const NlThings *things, unsigned flags);

/* Loops over things, including those that are added meanwhile. `break` acts like `continue`. */
#define NL_EACH_THING(thing, things)                                              \
    for (const NlThings *thing##_set = (things); thing##_set; thing##_set = NULL) \
        for (guint thing##_at = 0; thing##_at < thing##_set->len; thing##_at++)   \
            for (NlThing * (thing) = thing##_set->pdata[thing##_at]; (thing); (thing) = NULL)

static inline const char *nl_thing_name(const NlThing *thing)
{
    return thing->name ? thing->name->term->text : "";
}

static inline bool nl_thing_is_record(const NlThing *thing, const char *type)
{
    return thing->kind == NL_THING_RECORD && g_str_equal(thing->term->type, type);
}
