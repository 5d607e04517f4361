/* Files and folders that a rename gives another path. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *from;
    const char *to;
} NlMove;

/* Where `path` is after the moves have been made in order. Free it. */
char *nl_moved_path(const NlMove *moves, size_t move_count, const char *path);
