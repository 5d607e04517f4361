/* Looks words up in lists.
 *
 * One under data/ has one entry a line, sorted by byte. A space parts an entry's key from its
 * value. As it is searched in place, it costs nothing until it is used. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* What follows the key on its line, up to a newline, or NULL if the list lacks the key. */
const char *nl_list_find(const char *list, size_t list_length, const char *key, size_t key_length);

/* For a list that is an array in scope, such as an embedded file. */
#define NL_LIST_FIND(list, key, key_length) nl_list_find(list, sizeof(list) - 1, key, key_length)

/* For a short list in the code: whether the word is among the space-separated `words`, in which `*`
 * ends a prefix. */
bool nl_is_among(const char *word, const char *words);
