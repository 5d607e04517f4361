/* Where the project is: its root, its work tree and its configuration. */
#pragma once

#include "project/toml.h"

#include <stdbool.h>

typedef struct {
    char *origin; /* the working directory that the user gave us; absolute */
    char *top;    /* the git work tree, else the project's root; absolute */
    bool in_git;
    bool is_staged;       /* the project's settings are read from git's index where it has them */
    char *root;           /* the project's folder, from `top`: "." or one below it */
    char *config_path;    /* as the user would write it, or NULL */
    NlToml *document;     /* the whole of that file */
    const NlToml *config; /* namelint's table in it */
} NlLocator;

/* Searches upwards from the working directory, and no further than its git work tree. The search
 * starts at the NULL-terminated `paths` instead if they are one folder, or lie outside the project
 * found. `config_path`, if set, is read in place of the project's own configuration. */
NlLocator *nl_locator_new(const char *const *paths, const char *config_path, bool is_staged,
                          GError **error);
void nl_locator_free(NlLocator *locator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlLocator, nl_locator_free)

/* Treats the project's root as a tree of its own, outside git. */
void nl_locator_leave_git(NlLocator *locator);

/* A path of the user's, from `top`, which is itself "". Fails if it is missing or lies outside. */
char *nl_locator_resolve(const NlLocator *locator, const char *path, GError **error);
/* The reverse, for showing a path to the user. An absolute one stays so. Free it. */
char *nl_locator_show(const NlLocator *locator, const char *path);
/* The path from `top` of a file in the project's root. Free it. */
char *nl_locator_in_root(const NlLocator *locator, const char *name);
