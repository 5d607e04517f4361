/* Splits C and C++ text into tokens, without preprocessing it. Any bytes will do as input. */
#pragma once

#include "index/sources.h"
#include "lang/comments.h"

/* A punctuator of one character is its own kind. */
enum {
    NL_TOKEN_NONE,
    NL_TOKEN_WORD,
    NL_TOKEN_NUMBER,
    NL_TOKEN_STRING,
    NL_TOKEN_CHARACTER,
    NL_TOKEN_HEADER_NAME, /* <stdio.h> in an #include */
    NL_TOKEN_ARROW,
    NL_TOKEN_SCOPE, /* :: */
    NL_TOKEN_PASTE, /* ## */
    NL_TOKEN_ELLIPSIS,
    NL_TOKEN_OPERATOR, /* any other of two characters that ends in = */
};

typedef struct {
    const char *text; /* not NUL-terminated */
    uint32_t length;
    uint8_t kind;
    bool in_directive;
    bool opens_directive; /* the # itself */
} NlCToken;

typedef struct {
    GArray *tokens;   /* NlCToken, with one of kind NL_TOKEN_NONE first and two last */
    GArray *comments; /* NlComment */
} NlCTokens;

/* The tokens point into the source. */
NlCTokens nl_c_tokens_read(const NlSource *source);
void nl_c_tokens_clear(NlCTokens *tokens);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NlCTokens, nl_c_tokens_clear)

static inline const NlCToken *nl_c_tokens_first(const NlCTokens *tokens)
{
    return &g_array_index(tokens->tokens, NlCToken, 1);
}

bool nl_c_token_is(const NlCToken *token, const char *text);
/* Whether it is one of the punctuators of one character in `kinds`. */
bool nl_c_token_is_any(const NlCToken *token, const char *kinds);
bool nl_c_tokens_equal(const NlCToken *one, const NlCToken *other);
/* A table whose keys are borrowed tokens, told apart by their spelling. */
GHashTable *nl_c_token_table_new(GDestroyNotify free_value);
/* `words` holds words with a space between them. */
bool nl_c_token_in(const NlCToken *token, const char *words);
/* The # that opens the directive around `token`; outside directives, the token itself. */
const NlCToken *nl_c_directive_start(const NlCToken *token);
/* The token after the directive that `hash` opens. */
const NlCToken *nl_c_directive_end(const NlCToken *hash);
/* The keyword of the directive that `token` opens, or a token of kind NL_TOKEN_NONE. */
const NlCToken *nl_c_directive_keyword(const NlCToken *token);
/* Whether a token of the directive that `hash` opens is spelled `text`. */
bool nl_c_directive_has(const NlCToken *hash, const char *text);
/* Whether the token is in an OpenMP or OpenACC pragma, whose clauses hold expressions. */
bool nl_c_is_code_pragma(const NlCToken *token);
/* If `hash` opens an #if whose next line defines the macro that it tests, the name there; or NULL.
 */
const NlCToken *nl_c_defined_if_absent(const NlCToken *hash);
/* Whether the #if that `hash` opens is closed by the last directive, and no code follows. */
bool nl_c_conditional_ends_text(const NlCToken *hash);
/* The parenthesis that closes the one at `token`, or the end of the text. */
const NlCToken *nl_c_list_end(const NlCToken *token);
