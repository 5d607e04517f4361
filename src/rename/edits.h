/* The project as the active renames would leave it. */
#pragma once

#include "rename/batch.h"

typedef struct {
    uint32_t offset;
    uint32_t old_length;
    uint32_t new_offset; /* where the new name starts in the edited text */
    NlRename *rename;
} NlEdit;

typedef struct {
    GArray *edits; /* NlEdit, ascending; NULL if there are none */
    char *new_path;
    GBytes *before; /* as on disk; NULL, like `after`, if the file has no edits */
    GBytes *after;
} NlEditedFile;

typedef struct {
    NlEditedFile *files; /* by file */
    size_t file_count;
    GArray *moves; /* NlMove */
} NlEdits;

/* Returns NULL after refusing a rename whose edits can't be written, as in a file's encoding. */
NlEdits *nl_edits_new(NlBatch *batch);
void nl_edits_free(NlEdits *edits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlEdits, nl_edits_free)

/* The offset that a place has once its file is edited. */
uint32_t nl_edits_map(const NlEdits *edits, NlPlace place);

/* The edited project, to load it again. */
NlSources *nl_edits_overlay(const NlEdits *edits, NlBatch *batch);
