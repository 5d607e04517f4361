/* Cuts Python text into logical lines of tokens, for the skim. It knows no grammar beyond brackets
 * and that operands and operators take turns, and gives up on text that breaks either. */
#pragma once

#include "index/sources.h"
#include "lang/comments.h"

typedef enum {
    /* Operands. */
    NL_PY_TOKEN_NAME,
    NL_PY_TOKEN_NUMBER, /* `...` too */
    NL_PY_TOKEN_STRING,
    NL_PY_TOKEN_F_STRING,
    NL_PY_TOKEN_CLOSE,
    /* What an operand may follow. */
    NL_PY_TOKEN_OPEN,
    NL_PY_TOKEN_COMMA,
    NL_PY_TOKEN_COLON,
    NL_PY_TOKEN_SEMICOLON,
    NL_PY_TOKEN_DOT,
    NL_PY_TOKEN_ASSIGN, /* `=`, `+=` and their kin */
    NL_PY_TOKEN_ARITHMETIC,
    NL_PY_TOKEN_OPERATOR, /* any other, and keywords that start no statement */
    /* Keywords, by the statement that they start. */
    NL_PY_TOKEN_IF,     /* `while` too */
    NL_PY_TOKEN_ELSE,   /* `elif` too */
    NL_PY_TOKEN_EXCEPT, /* `finally` too */
    NL_PY_TOKEN_FOR,
    NL_PY_TOKEN_WITH, /* `try` too */
    NL_PY_TOKEN_DEF,
    NL_PY_TOKEN_CLASS,
    NL_PY_TOKEN_ASYNC,
    NL_PY_TOKEN_RETURN,
    NL_PY_TOKEN_RAISE,
    NL_PY_TOKEN_PASS,
    NL_PY_TOKEN_ASSERT, /* `break` and `continue` too */
    NL_PY_TOKEN_IMPORT, /* `from`, `global`, `nonlocal` and `del` too */
} NlPyTokenKind;

/* Why the extractor needs a token. An opening bracket has the marks of all that it holds. */
enum {
    NL_PY_TOKEN_BINDS = 1 << 0,   /* `for`, `lambda`, `as`, `:=`; and `yield` */
    NL_PY_TOKEN_IDIOM = 1 << 1,   /* a word of an idiom that is read whole: `__all__`, `getattr` */
    NL_PY_TOKEN_FILTERS = 1 << 2, /* part of a built name: `startswith`, `__name__` */
};

typedef struct {
    uint32_t start;
    uint32_t end;
    uint32_t size; /* how many tokens it spans: for an opening bracket, through its closing one */
    uint8_t kind;  /* NlPyTokenKind */
    uint8_t marks;
    bool is_special; /* a name that the grammar or a query knows by its spelling */
} NlPyToken;

typedef struct {
    const NlSource *source;
    GArray *comments; /* NlComment: gains those that are passed */
    GArray *storage;
    uint32_t offset;
    bool has_given_up;
    /* The line that was read last. */
    NlPyToken *tokens;
    uint32_t token_count;
    uint32_t indentation;
} NlPyLines;

void nl_py_lines_init(NlPyLines *lines, const NlSource *source, GArray *comments);
void nl_py_lines_clear(NlPyLines *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NlPyLines, nl_py_lines_clear)

/* Returns false at the end of the text, or after giving up. */
bool nl_py_lines_next(NlPyLines *lines);
