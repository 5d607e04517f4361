/* The text of files, as every stage must see it.
 *
 * Text is the file's bytes, BOM and line ends included; only a Python file that declares another
 * encoding, or a UTF-16 file, is converted to UTF-8, and lines that all end in CR end in LF. An
 * overlay stands in for what is on disk: the edits of a rename that is being proved, or what git
 * has staged. Paths are relative to the working directory, which is the top of the work tree.
 * Reading is thread-safe, overlaying is not. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A larger file is not examined. */
#define NL_MAX_FILE_BYTES (64U << 20)

typedef struct {
    char *text; /* NUL-terminated */
    uint32_t length;
    char *encoding;          /* NULL where the text was not converted */
    bool ends_lines_with_cr; /* the file has no LF, and the text has one for each CR */
    uint64_t hash;           /* of the file's bytes */
} NlSource;

/* Both count from 1, and the column in characters. */
typedef struct {
    uint32_t line;
    uint32_t column;
    uint32_t line_offset; /* where the line starts, after any BOM */
    uint32_t offset;
} NlPosition;

typedef struct NlSources NlSources;

NlSources *nl_sources_new(void);
/* Sources that start as `base`, which must outlive them, and take overlays of their own. */
NlSources *nl_sources_new_over(const NlSources *base);
void nl_sources_free(NlSources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlSources, nl_sources_free)

/* `bytes` are as they would be on disk. */
void nl_sources_overlay(NlSources *sources, const char *path, GBytes *bytes);
/* The overlay of a path, borrowed, or NULL. */
GBytes *nl_sources_overlaid(const NlSources *sources, const char *path);
/* Every overlaid path; free the array only. */
GPtrArray *nl_sources_overlaid_paths(const NlSources *sources);

/* Reads anew on each call. The error's message gives the cause, without the path. */
NlSource *nl_sources_read(const NlSources *sources, const char *path, GError **error);
/* The same, but never converted. */
NlSource *nl_sources_read_raw(const NlSources *sources, const char *path, GError **error);
void nl_source_free(NlSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlSource, nl_source_free)

/* The bytes that would hold `text`, which ends in NUL, in this source's encoding and line ends. */
GBytes *nl_source_encode(const NlSource *source, const char *text, size_t length, GError **error);

/* Moves `position`, zeroed at first, to an offset. Ascending offsets cost one pass in all. */
void nl_source_locate(const NlSource *source, uint32_t offset, NlPosition *position);

/* Whether the text holds one of the phrases, which end with NULL. */
bool nl_text_has_any(const char *text, const char *const *phrases);
