/* The skim's tokens, and runs of them. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef enum {
    /* The parts of an operand. Those up to NL_PY_TOKEN_CLOSE may end one. */
    NL_PY_TOKEN_NAME,
    NL_PY_TOKEN_NUMBER, /* `...` too */
    NL_PY_TOKEN_STRING,
    NL_PY_TOKEN_F_STRING,
    NL_PY_TOKEN_CLOSE,
    NL_PY_TOKEN_OPEN,
    NL_PY_TOKEN_DOT,
    /* What stands between operands. */
    NL_PY_TOKEN_COMMA,
    NL_PY_TOKEN_COLON,
    NL_PY_TOKEN_SEMICOLON,
    NL_PY_TOKEN_ASSIGN, /* `=`, `+=` and their kin */
    NL_PY_TOKEN_ARITHMETIC,
    NL_PY_TOKEN_AS,
    NL_PY_TOKEN_IN,
    NL_PY_TOKEN_LAMBDA,
    NL_PY_TOKEN_OPERATOR, /* any other, and the other keywords that start no statement */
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
    NL_PY_TOKEN_SCOPES = 1 << 0, /* `for` and `lambda` */
    NL_PY_TOKEN_BINDS = 1 << 1,  /* `as`; and `yield` */
    /* Its statement is read whole: `namedtuple`, `setattr`, `:=`, and what binds in odd places. */
    NL_PY_TOKEN_IDIOM = 1 << 2,
};

/* The names that matter by their spelling. An f-string counts as the last of these that it holds.
 */
typedef enum {
    NL_PY_WORD_OTHER,
    NL_PY_WORD_SPECIAL,    /* the grammar knows it: `None`, `match`; and keywords */
    NL_PY_WORD_CLASS_NAME, /* `__name__` */
    NL_PY_WORD_FILTER,     /* `startswith`, `endswith` */
    NL_PY_WORD_LOOKUP,     /* `getattr`, `hasattr`, `globals` */
} NlPyWord;

typedef struct {
    uint32_t start;
    uint32_t end;
    uint32_t size; /* how many tokens it spans: for an opening bracket, through its closing one */
    uint8_t kind;  /* NlPyTokenKind */
    uint8_t marks;
    uint8_t word; /* NlPyWord */
} NlPyToken;

/* Tokens with no bracket left open. */
typedef struct {
    const NlPyToken *first;
    const NlPyToken *end;
} NlPyTokens;

/* Loops over the tokens outside brackets, the opening ones included. */
#define NL_EACH_TOKEN(token, tokens)                                        \
    for (const NlPyToken *(token) = (tokens).first; (token) < (tokens).end; \
         (token) += (token)->size)

static inline bool nl_py_token_is(const char *text, const NlPyToken *token, const char *word)
{
    return token->end - token->start == strlen(word) &&
           memcmp(text + token->start, word, strlen(word)) == 0;
}

static inline bool nl_py_token_is_string(const NlPyToken *token)
{
    return token->kind == NL_PY_TOKEN_STRING || token->kind == NL_PY_TOKEN_F_STRING;
}

static inline NlPyTokens nl_py_tokens_inside(const NlPyToken *open)
{
    return (NlPyTokens){open + 1, open + open->size - 1};
}

/* The first token, or the one after `async`. */
static inline const NlPyToken *nl_py_tokens_keyword(NlPyTokens line)
{
    return line.first + (line.first->kind == NL_PY_TOKEN_ASYNC && line.first + 1 < line.end);
}

/* The first token of the kind outside brackets, or `tokens.end`. */
static inline const NlPyToken *nl_py_tokens_find(NlPyTokens tokens, NlPyTokenKind kind)
{
    NL_EACH_TOKEN (token, tokens) {
        if (token->kind == kind)
            return token;
    }
    return tokens.end;
}

/* Likewise for a comma or a colon, but those in a lambda's head don't count. */
static inline const NlPyToken *nl_py_tokens_find_separator(NlPyTokens tokens, NlPyTokenKind kind)
{
    unsigned open_lambdas = 0;

    NL_EACH_TOKEN (token, tokens) {
        if (token->kind == kind && !open_lambdas)
            return token;
        open_lambdas += token->kind == NL_PY_TOKEN_LAMBDA;
        open_lambdas -= token->kind == NL_PY_TOKEN_COLON && open_lambdas;
    }
    return tokens.end;
}

static inline unsigned nl_py_tokens_marks(NlPyTokens tokens)
{
    unsigned marks = 0;

    NL_EACH_TOKEN (token, tokens)
        marks |= token->marks;
    return marks;
}

/* Where the value of an assignment or a `return` starts; NULL for other statements. */
static inline const NlPyToken *nl_py_tokens_find_value(NlPyTokens statement)
{
    const NlPyToken *value =
        statement.first->kind == NL_PY_TOKEN_RETURN ? statement.first + 1 : NULL;

    NL_EACH_TOKEN (token, statement) {
        if (token->kind == NL_PY_TOKEN_LAMBDA)
            break; /* it has colons and defaults of its own */
        if (token->kind == NL_PY_TOKEN_ASSIGN)
            value = token + 1;
        else if (token->kind == NL_PY_TOKEN_COLON)
            value = statement.end; /* an annotation, unless a value follows */
    }
    return value;
}
