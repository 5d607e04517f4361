/* What git says has changed: for --since and --staged. Paths are from the top of the work tree. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct NlChangedLines NlChangedLines;

/* The work tree against the last commit that it shares with `revision`. Untracked files are new. */
NlChangedLines *nl_changed_lines_since(const char *revision, GError **error);
/* Git's index against HEAD and, during a merge, against the other parent too. */
NlChangedLines *nl_changed_lines_staged(GError **error);
void nl_changed_lines_free(NlChangedLines *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlChangedLines, nl_changed_lines_free)

bool nl_changed_lines_touch(const NlChangedLines *changes, const char *path);
bool nl_changed_lines_hold(const NlChangedLines *changes, const char *path, unsigned line);
/* Whether the text stood on a line that was removed or replaced, in any file. */
bool nl_changed_lines_removed(const NlChangedLines *changes, const char *text);

/* From path to GBytes: the staged content of each file that the work tree lacks or has changed. */
GHashTable *nl_staged_contents(GError **error);
