/* A Python file's syntax, as one array of nodes in source order with each node before its children.
 *
 * It is a small copy of tree-sitter's tree without punctuation, blocks and parentheses, and with
 * the code in doctests and quoted annotations as children of their strings. A pass over a subtree
 * is a plain loop. All functions here accept NULL for a node, and treat it as one that has nothing.
 */
#pragma once

#include "index/model.h"
#include "words/list.h"

#include <glib.h>

typedef enum {
    NL_PY_OTHER,
    NL_PY_MODULE,
    NL_PY_NAME,
    NL_PY_ATTRIBUTE, /* `text` is the name after the dot */
    NL_PY_KEYWORD,   /* `text` is the name before the `=`, in a call or a class pattern */
    NL_PY_STRING,    /* `text` and the range are what stands between the quotes */
    NL_PY_STRINGS,   /* adjacent literals */
    NL_PY_FIELD,     /* of an f-string */
    NL_PY_INTEGER,
    NL_PY_REAL,
    NL_PY_BOOLEAN,
    NL_PY_NONE,
    NL_PY_ELLIPSIS,
    NL_PY_CALL,
    NL_PY_SUBSCRIPT,
    NL_PY_SLICE,
    NL_PY_SEQUENCE, /* a list, tuple or set */
    NL_PY_DICTIONARY,
    NL_PY_PAIR,
    NL_PY_COMPREHENSION,
    NL_PY_BINARY, /* `text` is the operator */
    NL_PY_COMPARISON,
    NL_PY_NOT,
    NL_PY_EITHER, /* `text` is "and" or "or" */
    NL_PY_CONDITIONAL,
    NL_PY_AWAIT,
    NL_PY_YIELD, /* `text` is "from" or empty */
    NL_PY_SPLAT,
    NL_PY_DOUBLE_SPLAT,
    NL_PY_WALRUS,
    NL_PY_AS,
    NL_PY_ASSIGNMENT,
    NL_PY_AUGMENTED,
    NL_PY_TYPE_ALIAS,
    NL_PY_BRACKETS, /* type parameters or type arguments */
    NL_PY_BOUND,    /* `T: int` */
    NL_PY_FUNCTION, /* `text` is "async" or empty */
    NL_PY_LAMBDA,
    NL_PY_CLASS,
    NL_PY_DECORATED,
    NL_PY_DECORATOR,
    NL_PY_PARAMETER, /* one with a default or an annotation; others are bare names or splats */
    NL_PY_STAR,      /* the `*` among parameters, or of an import */
    NL_PY_SLASH,
    NL_PY_RETURN,
    NL_PY_RAISE,
    NL_PY_ASSERT,
    NL_PY_PASS,
    NL_PY_DELETE,
    NL_PY_GLOBAL,
    NL_PY_NONLOCAL,
    NL_PY_FOR, /* the statement, or a comprehension's clause */
    NL_PY_EXCEPT,
    NL_PY_CLASS_PATTERN,
    NL_PY_IMPORT,
    NL_PY_IMPORT_FROM,
    NL_PY_IMPORT_AS,
    NL_PY_RELATIVE, /* `..a.b`; `text` is the dots */
    NL_PY_EXAMPLE,  /* the code of a doctest's example, or of a quoted annotation */
} NlPyKind;

/* What a node is to its parent. */
typedef enum {
    NL_PY_ROLE_NONE,
    NL_PY_ROLE_NAME,
    NL_PY_ROLE_ALIAS,
    NL_PY_ROLE_TARGET, /* a left side */
    NL_PY_ROLE_VALUE,  /* a right side, a default */
    NL_PY_ROLE_BODY,
    NL_PY_ROLE_ANNOTATION,
    NL_PY_ROLE_PARAMETER,
    NL_PY_ROLE_TYPE_PARAMETERS,
    NL_PY_ROLE_ARGUMENT, /* a class's base too */
    NL_PY_ROLE_SOURCE,   /* the module in `from ... import` */
} NlPyRole;

/* Flags of a node. */
enum {
    NL_PY_IN_PATTERN = 1 << 0,
    NL_PY_IN_TYPE = 1 << 1, /* a string here is a quoted annotation */
    NL_PY_IN_IMPORT = 1 << 2,
    NL_PY_IN_STRING = 1 << 3,
    NL_PY_IN_DOCTEST = 1 << 4,
    NL_PY_STORED = 1 << 5,    /* it is assigned or deleted */
    NL_PY_BINDS = 1 << 6,     /* it gives `symbol` a value */
    NL_PY_FORMATTED = 1 << 7, /* an f-string */
    NL_PY_ECHOED = 1 << 8,    /* the field `{x=}` */
    NL_PY_PROSE = 1 << 9,     /* a string that is a statement */
    /* Set by the captures of the same name in queries/, on all nodes in their range. */
    NL_PY_EXPORTS = 1 << 10,
    NL_PY_MEMBERS = 1 << 11,
};

typedef struct NlPyModule NlPyModule;

typedef struct {
    union {
        const char *text;
        NlPyModule *module; /* of the root */
    };
    uint32_t start;
    uint32_t end;
    uint32_t index;
    uint32_t parent;
    uint32_t size; /* of its subtree */
    /* Ids in the file's own facts. */
    NlId scope; /* where it is evaluated */
    union {
        NlId symbol; /* what a name means, if the file itself declares it */
        NlId inner;  /* the scope that it opens */
    };
    union {
        uint32_t next_binding;
        uint32_t origin; /* of a call through an alias: the index of the name that it stands for */
    };
    uint16_t flags;
    uint8_t kind; /* NlPyKind */
    uint8_t role; /* NlPyRole */
} NlPyNode;

/* Loops over a node's children, and over a node with all below it. */
#define NL_EACH_CHILD(child, node) \
    for (const NlPyNode *(child) = nl_py_first(node); (child); (child) = nl_py_next(child))
#define NL_EACH_NODE(each, node) \
    for (const NlPyNode *(each) = (node); (each) && (each) < (node) + (node)->size; (each)++)

/* Loops over the expressions that decorate a definition. */
#define NL_EACH_DECORATOR(each, definition)                                  \
    for (const NlPyNode *(each) = nl_py_first_decorator(definition); (each); \
         (each) = nl_py_next_decorator(each))

static inline bool nl_py_is(const NlPyNode *node, NlPyKind kind)
{
    return node && node->kind == kind;
}

static inline const NlPyNode *nl_py_parent(const NlPyNode *node)
{
    return node && node->index ? node - (node->index - node->parent) : NULL;
}

static inline const NlPyNode *nl_py_first(const NlPyNode *node)
{
    return node && node->size > 1 ? node + 1 : NULL;
}

static inline const NlPyNode *nl_py_next(const NlPyNode *node)
{
    const NlPyNode *parent = nl_py_parent(node);
    return parent && node + node->size < parent + parent->size ? node + node->size : NULL;
}

static inline const char *nl_py_text(const NlPyNode *node)
{
    return node && node->index ? node->text : "";
}

static inline NlPyModule *nl_py_module_of(const NlPyNode *node)
{
    return (node - node->index)->module;
}

/* The first child with the role. */
const NlPyNode *nl_py_child(const NlPyNode *node, NlPyRole role);
/* The nearest node of the kind above this one. */
const NlPyNode *nl_py_enclosing(const NlPyNode *node, NlPyKind kind);
/* The parent, if it is of the kind and `node` is its first child: a call's callee, a receiver. */
const NlPyNode *nl_py_headed_by(const NlPyNode *node, NlPyKind kind);
/* A call's positional argument, counted from 0, and the value of a keyword argument. */
const NlPyNode *nl_py_argument(const NlPyNode *call, unsigned position);
const NlPyNode *nl_py_keyword(const NlPyNode *call, const char *name);
/* Whichever of the two the call has. */
const NlPyNode *nl_py_given(const NlPyNode *call, unsigned position, const char *keyword);
/* The call that takes `node` as its positional argument at `position`. */
const NlPyNode *nl_py_call_taking(const NlPyNode *node, unsigned position);

/* The `c` of `c`, `a.b.c`, `a.b.c(x)` or `a.b.c[x]`; else "". */
const char *nl_py_last_name(const NlPyNode *node);
/* Whether `node` is a call whose callee's last name, or the name that this is an alias of, is one
 * of the space-separated `names`. */
bool nl_py_calls(const NlPyNode *node, const char *names);
/* Likewise, for a plain name that the file does not bind. */
bool nl_py_calls_builtin(const NlPyNode *node, const char *names);
/* The `a` of `a.b.c`, whatever it is. */
const NlPyNode *nl_py_leftmost(const NlPyNode *node);
/* "a.b.c", or NULL if the node is anything but names and dots. Free it. */
char *nl_py_dotted(const NlPyNode *node);
/* Where the name of a name, attribute or keyword starts. */
uint32_t nl_py_name_offset(const NlPyNode *node);
/* The adjacent literals that the string is one of, or else the string. */
const NlPyNode *nl_py_whole_text(const NlPyNode *string);
/* Whether it is a string without fields. */
bool nl_py_is_literal(const NlPyNode *node);

/* The name of a function or class, and the name that a parameter binds. */
const char *nl_py_defined_name(const NlPyNode *definition);
const NlPyNode *nl_py_parameter_name(const NlPyNode *parameter);
/* The parameter that a name node declares: the node itself, or one around it. */
const NlPyNode *nl_py_parameter_of(const NlPyNode *name);
/* What is assigned to a whole target, through `a = b = value`. */
const NlPyNode *nl_py_assigned(const NlPyNode *target);
const NlPyNode *nl_py_first_decorator(const NlPyNode *definition);
const NlPyNode *nl_py_next_decorator(const NlPyNode *decorator);
bool nl_py_is_decorated_with(const NlPyNode *definition, const char *names);

/* Whether the name is `__special__`, and whether it is `__private`, which a class mangles. */
bool nl_py_is_dunder(const char *name);
bool nl_py_is_mangled(const char *name);
