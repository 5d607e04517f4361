/* A file as the lexer sees it, with every #if branch, and what surrounds each of its tokens. */
#pragma once

#include "index/index.h"
#include "lang/c/lexer.h"

/* What the innermost braces hold. */
typedef enum {
    NL_C_IN_FILE, /* a namespace too */
    NL_C_IN_RECORD,
    NL_C_IN_ENUM,
    NL_C_IN_CODE, /* statements, or an initialiser */
} NlCContext;

typedef struct {
    uint32_t function;        /* numbers the functions, and the declarations between them */
    uint32_t statement;       /* the position of its statement's first token */
    uint32_t brace;           /* that of the innermost brace around it, or 0 */
    NlId scope;               /* the innermost that the parser showed */
    uint8_t context;          /* NlCContext */
    bool is_in_free_function; /* in the body of what is surely no method */
    bool is_in_initialisers;  /* in a constructor's list of them, outside any brackets */
    bool is_skipped;          /* some unit skips it, or none reads the file */
    bool is_optional;         /* in a branch that depends on the configuration */
    bool is_dead;             /* under an #if 0 */
    bool is_secluded;         /* in a skipped struct that no compiled token can mean */
    bool has_error;           /* the parser reports a syntax error at it, or right after it */
    uint8_t fates;            /* what became of it in macro expansions: 1 << NlCFate */
    bool has_choices; /* an invocation yields it, in which some macro has several definitions */
    bool is_bound;    /* it has been given a symbol by guessing */
} NlCSetting;

/* A token that seems to declare a local or a parameter. */
typedef struct {
    const NlCToken *name;
    const NlCToken *type;     /* the last word of its type's name */
    const NlCToken *end;      /* of its scope */
    const NlCToken *sure_end; /* up to here, its name can mean nothing from further out */
    uint32_t depth;           /* of braces */
    uint32_t branch;          /* the #if branch that holds it; 0 for none */
    bool is_doubtful;
    bool is_parameter;
} NlCDeclarator;

typedef struct NlCText NlCText;

/* A token, and the text that holds it. */
typedef struct {
    const NlCText *text;
    const NlCToken *token;
} NlCSite;

struct NlCText {
    NlId file;
    NlSource *source;
    NlCTokens tokens;
    bool is_outside;
    bool is_cpp;
    bool spells_wanted;
    bool has_skipped_code;
    bool has_errors; /* every unit that reads it has */
    /* The project's own files have these too. */
    NlCSetting *settings; /* one for each token */
    GArray *declarators;  /* NlCDeclarator, in order */
    GArray *hosts; /* NlCSite: the #include lines that may put it inside a function or a type */
};

static inline NlCSetting *nl_c_setting(const NlCText *text, const NlCToken *token)
{
    return &text->settings[token - (const NlCToken *)text->tokens.tokens->data];
}

static inline const NlCToken *nl_c_statement_of(const NlCText *text, const NlCToken *token)
{
    return &g_array_index(text->tokens.tokens, NlCToken, nl_c_setting(text, token)->statement);
}

/* Of kind NL_TOKEN_NONE if no brace is open. */
static inline const NlCToken *nl_c_brace_around(const NlCText *text, const NlCToken *token)
{
    return &g_array_index(text->tokens.tokens, NlCToken, nl_c_setting(text, token)->brace);
}

static inline NlPlace nl_c_token_place(const NlCText *text, const NlCToken *token)
{
    return (NlPlace){text->file, token->text - text->source->text};
}

/* The last token that starts at or before `offset`. */
const NlCToken *nl_c_token_at(const NlCText *text, uint32_t offset);

/* Finds the declarators, and each token's function and context. Punctuation alone tells, so it
 * works on code that no parser has seen. */
void nl_c_text_sketch(NlCText *text, const char *file_name);

/* The nearest declarator before `previous` (or any, if that is NULL) that gives `name` a meaning at
 * `site`, or NULL. */
const NlCDeclarator *nl_c_text_declarator(const NlCText *text, const NlCToken *site,
                                          const NlCToken *name, const NlCDeclarator *previous);
