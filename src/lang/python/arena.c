/* A bump allocator. tree-sitter's hooks take no context, so this state has to be the thread's. */
#include "lang/python/arena.h"

#include <glib.h>
#include <string.h>
#include <tree_sitter/api.h>

/* Enough for nearly any file; pages that are not touched cost nothing. */
enum {
    CAPACITY = 16 << 20
};

/* Each block follows a size_t with its size. tree-sitter needs no stricter alignment. */
static _Thread_local struct {
    char *memory;
    size_t used;
    bool is_serving;
    bool has_overflowed;
} arena;

static GPrivate memory_of_thread = G_PRIVATE_INIT(g_free);

static bool is_in_arena(const void *block)
{
    return arena.memory && (uintptr_t)block - (uintptr_t)arena.memory < CAPACITY;
}

static void *allocate(size_t size)
{
    size_t needed = (size / sizeof(size_t) + 2) * sizeof(size_t);

    if (!arena.is_serving || needed > CAPACITY - arena.used) {
        arena.has_overflowed |= arena.is_serving;
        return g_malloc(size);
    }
    size_t *header = (void *)(arena.memory + arena.used);
    arena.used += needed;
    *header = size;
    return header + 1;
}

static void *allocate_zeroed(size_t count, size_t size)
{
    void *block = allocate(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

static void *reallocate(void *block, size_t size)
{
    if (!block)
        return allocate(size);
    if (!is_in_arena(block))
        return g_realloc(block, size);

    size_t old_size = ((const size_t *)block)[-1];
    return size <= old_size ? block : memcpy(allocate(size), block, old_size);
}

static void release(void *block)
{
    if (!is_in_arena(block))
        g_free(block);
}

void nl_py_arena_open(void)
{
    static gsize is_hooked;

    if (g_once_init_enter(&is_hooked)) {
        ts_set_allocator(allocate, allocate_zeroed, reallocate, release);
        g_once_init_leave(&is_hooked, true);
    }
    if (!arena.memory) {
        arena.memory = g_malloc(CAPACITY);
        g_private_set(&memory_of_thread, arena.memory);
    }
    arena.used = 0;
    arena.is_serving = true;
    arena.has_overflowed = false;
}

void nl_py_arena_close(void)
{
    arena.is_serving = false;
}

void nl_py_arena_pause(bool is_paused)
{
    arena.is_serving = !is_paused;
}

bool nl_py_arena_holds_all(void)
{
    return !arena.has_overflowed;
}
