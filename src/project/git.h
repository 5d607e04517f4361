/* Runs git in the working directory, and keeps it from running what the checkout names: monitors,
 * hooks, filters and transports. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *const *arguments; /* NULL-terminated, from the subcommand on */
    const GString *input;         /* may be NULL */
    bool reads_work_tree;         /* it compares files' contents, which would run their filters */
} NlGitCall;

#define NL_GIT_ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Makes GIT_DIR and GIT_WORK_TREE absolute. Call it before leaving the working directory. */
void nl_git_anchor_variables(void);

/* What git printed, or NULL with its complaint. */
GString *nl_git_run(NlGitCall call, GError **error);
