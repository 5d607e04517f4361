/* Follows a path through moves. */
#include "index/moves.h"

#include <glib.h>
#include <string.h>

char *nl_moved_path(const NlMove *moves, size_t move_count, const char *path)
{
    char *moved = g_strdup(path);

    for (size_t i = 0; i < move_count; i++) {
        size_t length = strlen(moves[i].from);
        if (g_str_has_prefix(moved, moves[i].from) && (!moved[length] || moved[length] == '/')) {
            g_autofree char *old = moved;
            moved = g_strconcat(moves[i].to, old + length, NULL);
        }
    }
    return moved;
}
