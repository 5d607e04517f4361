/* What a C declaration does with strings and objects, as a small tree without types or arithmetic.
 *
 * The C front end writes one outline for each function and initialised variable of a unit that
 * includes Python.h, as the text of an NL_MARK_OUTLINE. src/bindings reads them. */
#pragma once

#include "index/index.h"

enum {
    /* Without text, it only says that the file is the main one of a unit that uses Python's API. */
    NL_MARK_OUTLINE = NL_MARK_FIRST_OF_BINDINGS,
};

/* The key of the NL_TERM_LOCAL that is `this`. */
#define NL_THIS_KEY 1U

/* What follows a colon are the children. */
typedef enum {
    NL_TERM_GROUP,     /* any other construct; its value is that of all its children */
    NL_TERM_BRANCH,    /* code that may not run */
    NL_TERM_FUNCTION,  /* a definition or a lambda: its parameters, then its statements */
    NL_TERM_PARAMETER, /* `key` is that of its NL_TERM_LOCAL terms */
    NL_TERM_LOCAL,
    NL_TERM_GLOBAL,   /* a static variable or a function; outside ones have no symbol */
    NL_TERM_MEMBER,   /* : the object, if there is one */
    NL_TERM_INDIRECT, /* the target of an assignment through a pointer or an index */
    NL_TERM_ASSIGN,   /* : target, value */
    NL_TERM_RETURN,
    NL_TERM_CALL, /* : receiver, arguments. `type` is an outside callee's outermost namespace */
    NL_TERM_CONSTRUCT, /* likewise, but `text` is the class's name and `type` all of its spelling */
    NL_TERM_RECORD,    /* a braced initialiser of the struct `type`: fields */
    NL_TERM_FIELD,     /* : the value */
    NL_TERM_NUMBER,    /* only as a field's value; `key` holds it */
    NL_TERM_STRING,    /* : the pieces of it that are written in the project */
    NL_TERM_PIECE,     /* `text` stands at `place`, and from byte `key` on in its string */
    NL_TERM_TOKEN,     /* a piece that a macro turns into a string */
    NL_TERM_KIND_COUNT,
} NlTermKind;

typedef struct NlOutline NlOutline;

typedef struct NlTerm {
    NlTermKind kind;
    unsigned child_count;
    const struct NlTerm **children;
    const char *text;
    const char *type;
    uint64_t key; /* of the symbol, unless its kind says otherwise */
    NlId symbol;
    NlPlace place;
    const NlOutline *outline;
} NlTerm;

struct NlOutline {
    NlPlace place;
    unsigned term_count;
    NlTerm *terms; /* each after its children, so the root is last */
    const NlTerm **links;
    char *strings;
};

/* Appends a term whose children were appended just before. `path` stands for `place.file`. */
void nl_outline_append(GString *outline, const NlTerm *term, const char *path);

/* The outlines of a sealed index, in the order of their places. The array owns them. */
GPtrArray *nl_outlines_read(const NlIndex *index);

static inline const NlTerm *nl_outline_root(const NlOutline *outline)
{
    return &outline->terms[outline->term_count - 1];
}
