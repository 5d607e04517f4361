/* The files of the work tree, which is the working directory.
 *
 * Left out are what git ignores, links, virtual environments and the folders that tools keep for
 * themselves. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *path;
    bool in_submodule; /* or in any other repository inside this one */
} NlListedFile;

/* A folder that can't be read. */
typedef struct {
    const char *path;
    int error_number;
} NlClosedFolder;

typedef struct {
    GArray *files;           /* NlListedFile, by path */
    GPtrArray *environments; /* the folders of virtual environments, sorted, and a NULL */
    GArray *closed_folders;  /* NlClosedFolder */
    GPtrArray *absent_files; /* tracked files that a sparse checkout leaves out */
    bool tracks_state;       /* git tracks something in the state folder */
    GStringChunk *strings;
} NlListing;

typedef enum {
    NL_LIST_FOLDER,    /* all that is there; can't fail */
    NL_LIST_WORK_TREE, /* what git tracks or would add */
    NL_LIST_TRACKED,   /* what git tracks */
} NlListMode;

NlListing *nl_listing_new(NlListMode mode, GError **error);
void nl_listing_free(NlListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlListing, nl_listing_free)

/* Adds a file of the project in its place, unless it is there. */
void nl_listing_add(NlListing *listing, const char *path);
