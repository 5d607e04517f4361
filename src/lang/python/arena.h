/* Fast memory for tree-sitter, which makes and frees a block for nearly every token.
 *
 * While a thread's arena is open, tree-sitter's blocks come from it and are never freed one by one.
 * Whatever it made in that time must be deleted or forgotten before the arena is closed. */
#pragma once

#include <stdbool.h>

void nl_py_arena_open(void);
void nl_py_arena_close(void);

/* While it is paused, blocks are made as usual, and can outlive it. */
void nl_py_arena_pause(bool is_paused);
/* Whether all blocks since it was opened fitted, so that a tree needs no deleting. */
bool nl_py_arena_holds_all(void);
