/* Paths as text. They are normalised: no "." or ".." inside, no doubled or final slash. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* What follows `folder` in `path`: "" for the folder itself, NULL if it lies elsewhere. Both are
 * absolute, or both relative to one place, which is itself called "" or ".". */
const char *nl_path_below(const char *path, const char *folder);

/* The way to `path` from `folder`, likewise. Free it. */
char *nl_path_relative(const char *path, const char *folder) __attribute__((nonnull));

/* Whether one of the NULL-terminated patterns, which may be NULL, covers a relative path.
 *
 * They read as in .gitignore: `*` and `?` stay within one name, `**` spans folders, a pattern
 * without an inner slash matches at any depth, and one that matches a folder covers all in it. */
bool nl_path_matches(const char *path, const char *const *patterns);

/* A regular file's text, without a BOM. `length` may be NULL. An error names `path`. Free it. */
char *nl_path_read(const char *path, size_t *length, GError **error);
/* Likewise, but a missing file gives NULL without an error. With `is_staged`, what git's index
 * holds for the relative `path` comes before what is on disk. */
char *nl_path_read_optional(const char *path, bool is_staged, size_t *length, GError **error);
