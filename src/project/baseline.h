/* The findings that a project has accepted for now.
 *
 * An entry is a path from the project's root, a rule and a qualified name. It holds no line, so it
 * survives edits around it; a name that is found twice has two entries. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define NL_BASELINE_FILE "namelint-baseline.json"

typedef struct NlBaseline NlBaseline;

/* Whether this run could have found what the entries of one file and rule stand for. */
typedef bool (*NlBaselineCovers)(const char *path, const char *rule, void *context);

NlBaseline *nl_baseline_new(void);
/* A missing file is an empty baseline. With `is_staged`, the one in git's index comes first. */
NlBaseline *nl_baseline_read(const char *path, bool is_staged, GError **error);
/* Sorted, with one name on each line. */
bool nl_baseline_write(const NlBaseline *baseline, const char *path, GError **error);
void nl_baseline_free(NlBaseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlBaseline, nl_baseline_free)

bool nl_baseline_is_empty(const NlBaseline *baseline);
void nl_baseline_add(NlBaseline *baseline, const char *path, const char *rule, const char *name);
/* Removes one such entry, and returns whether there was one. */
bool nl_baseline_take(NlBaseline *baseline, const char *path, const char *rule, const char *name);
/* Removes the entries that are covered, and returns how many they were. */
unsigned nl_baseline_drop(NlBaseline *baseline, NlBaselineCovers covers, void *context);
