/* Reduces a compiler's command line to the flags that are safe to parse with.
 *
 * A checkout is untrusted, and many flags write files or load code even when nothing is compiled.
 * So only flags known to change what the source means are passed on. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char **arguments; /* with paths from the top of the work tree where they lie inside it */
    bool says_c;      /* the command names the language, whatever the file's extension is */
    bool says_cpp;
} NlFlags;

/* Turns the paths of commands into paths from the working directory, resolving links. */
typedef struct NlRebaser NlRebaser;
NlRebaser *nl_rebaser_new(void);
void nl_rebaser_free(NlRebaser *rebaser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlRebaser, nl_rebaser_free)
/* `path` counts from `folder`. The result is absolute if it lies outside, and is borrowed. */
const char *nl_rebase(NlRebaser *rebaser, const char *folder, const char *path);

/* `command` starts with the compiler, and runs in `folder`. Free the result's arguments. */
NlFlags nl_flags_allow(const char *const *command, const char *folder, NlRebaser *rebaser);
