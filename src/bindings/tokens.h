/* Splits Python and Cython text into tokens. Any bytes will do as input.
 *
 * This is for what no syntax tree holds: Cython, and the files that `check` only skims. */
#pragma once

#include "index/sources.h"

/* Any other character is a token whose kind is that character. A logical line ends with '\n'. */
enum {
    NL_LEXEME_END,
    NL_LEXEME_WORD,   /* numbers too */
    NL_LEXEME_STRING, /* with its prefix and quotes */
};

typedef struct {
    const char *text; /* not NUL-terminated */
    uint32_t offset;
    uint32_t length;
    uint8_t kind;
    uint32_t inset; /* how many tokens back the open bracket around it is, or 0 */
} NlLexeme;

/* An array of NlLexeme, without comments. Two line ends come before the first token, and a line end
 * and two of the kind NL_LEXEME_END after the last, so that looking around is safe. */
GArray *nl_lexemes_read(const NlSource *source);

#define NL_EACH_LEXEME(each, lexemes) \
    for (const NlLexeme *(each) = &g_array_index(lexemes, NlLexeme, 2); (each)->kind; (each)++)

bool nl_lexeme_is(const NlLexeme *lexeme, const char *word);
/* `words` holds words with a space between them. */
bool nl_lexeme_in(const NlLexeme *lexeme, const char *words);
/* A word, or what stands between a string's quotes. Free it. */
char *nl_lexeme_text(const NlLexeme *lexeme);

/* Where that text starts in the file. */
uint32_t nl_lexeme_text_offset(const NlLexeme *lexeme);

/* The token after this one, or after the brackets that it opens. Never past the line's end. */
const NlLexeme *nl_lexeme_skip(const NlLexeme *lexeme);
const NlLexeme *nl_lexeme_line_start(const NlLexeme *lexeme);

/* The token that holds the offset, or NULL. */
const NlLexeme *nl_lexeme_at(const GArray *lexemes, uint32_t offset);
/* How many bytes stand before a token in its line. */
unsigned nl_lexeme_column(const NlLexeme *lexeme);
/* Whether the code expects that the name may be missing: in a `try`, or by hasattr or getattr. */
bool nl_lexeme_is_guarded(const GArray *lexemes, const NlLexeme *name);

/* The open bracket around the token, or NULL. */
static inline const NlLexeme *nl_lexeme_bracket(const NlLexeme *lexeme)
{
    return lexeme->inset ? lexeme - lexeme->inset : NULL;
}

static inline bool nl_lexeme_is_docstring(const NlLexeme *string)
{
    return string[-1].kind == '\n' && string[1].kind == '\n';
}
