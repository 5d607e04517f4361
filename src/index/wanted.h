/* The names that a batch of renames is about, and the search for them in text. Thread-safe to read.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct NlWanted NlWanted;

NlWanted *nl_wanted_new(void);
void nl_wanted_free(NlWanted *wanted);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlWanted, nl_wanted_free)

/* Wants both names. */
void nl_wanted_add(NlWanted *wanted, const char *old_name, const char *new_name);

bool nl_wanted_has(const NlWanted *wanted, const char *name, size_t length);
/* The new names asked for symbols called `old_name`, or NULL if there are none. */
const GPtrArray *nl_wanted_new_names(const NlWanted *wanted, const char *old_name);
bool nl_wanted_may_become(const NlWanted *wanted, const char *old_name, const char *new_name);
/* Every name, old and new. */
const GPtrArray *nl_wanted_names(const NlWanted *wanted);

/* Words are made of letters, digits, `_` and non-ASCII bytes. */
static inline bool nl_is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || (guchar)byte >= 0x80;
}

static inline const char *nl_word_end(const char *text)
{
    while (nl_is_word_byte(*text))
        text++;
    return text;
}

/* Finds the next whole word that is wanted, at or after `*offset`, and sets `*offset` to its start.
 * Returns the name, borrowed, or NULL. */
const char *nl_wanted_find(const NlWanted *wanted, const char *text, uint32_t length,
                           uint32_t *offset);
