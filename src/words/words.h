/* Splits a name into its words, without copying or allocating.
 *
 * Words end at underscores and where the case changes. Digits join the word before them, `URLs` and
 * `IPv6` are one word each, and outer underscores belong to no word. Names are UTF-8. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A name with more bytes or words than these is given no words, and so is never judged. */
#define NL_MAX_NAME_BYTES 255
#define NL_MAX_WORDS 32

typedef enum {
    NL_SHAPE_CASELESS, /* 64, 4x4, 合計 */
    NL_SHAPE_LOWER,    /* url, utf8 */
    NL_SHAPE_CAPITAL,  /* Url */
    NL_SHAPE_LETTER,   /* X, T2: one capital, which passes for CAPITAL and for UPPER */
    NL_SHAPE_UPPER,    /* URL, UTF8 */
    NL_SHAPE_MIXED,    /* URLs, IPv6 */
} NlShape;

/* A word borrows its text, which is not NUL-terminated. */
typedef struct {
    const char *text;
    uint8_t length;
    uint8_t shape;       /* NlShape */
    uint8_t underscores; /* how many inner ones stand before it */
} NlWord;

typedef struct {
    unsigned count;
    unsigned leading;  /* how many underscores open the name */
    unsigned trailing; /* how many close it */
    NlWord at[NL_MAX_WORDS];
} NlWords;

/* `words` borrows from `name`. */
void nl_words_split(NlWords *words, const char *name);

/* Replaces `removed` words from `position` on with the `added` ones. Returns false, having changed
 * nothing, if they don't fit. */
bool nl_words_splice(NlWords *words, unsigned position, unsigned removed, const NlWord *added,
                     unsigned added_count);
/* Where `words` holds the words of `part` in a row, or -1. */
int nl_words_find(const NlWords *words, const NlWords *part);

/* The bytes of a name from one of its words up to and including another. Free it. */
char *nl_words_text(const NlWords *words, unsigned first, unsigned last);

/* The word without the digits at its end. */
NlWord nl_word_letters(NlWord word);

/* The comparisons ignore case. */
bool nl_word_equal(NlWord one, NlWord other);
bool nl_word_is(NlWord word, const char *text);
/* `list` holds lower-case words with a space between them. */
bool nl_word_in(NlWord word, const char *list);
