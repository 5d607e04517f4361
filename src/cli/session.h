/* One run's view of the project: where it is, its settings and files, and what the user asked
 * about.
 *
 * Opening a session changes the working directory to the top of the work tree. */
#pragma once

#include "cli/settings.h"
#include "index/sources.h"
#include "project/changes.h"
#include "project/listing.h"

typedef struct {
    const NlArguments *arguments;
    const NlConsole *console;
    NlLocator *locator;
    NlSettings *settings;
    NlListing *listing;
    NlSources *sources;      /* with --staged, what git's index holds */
    GHashTable *targets;     /* the paths that the user named; NULL for the whole project */
    NlChangedLines *changes; /* NULL without --since and --staged */
    char *build_folder;
    GError *distrust; /* why the state folder can't be used, or NULL */
    bool has_loaded;  /* the files were examined once, and their problems told */
    bool has_failed;  /* something could not be examined, and the user was told */
} NlSession;

/* `paths` is NULL-terminated, and may be empty. Each that is missing is told to the user; if all
 * are, the result is NULL without an error. */
NlSession *nl_session_open(const NlArguments *arguments, const NlConsole *console,
                           const char *const *paths, GError **error);
void nl_session_free(NlSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlSession, nl_session_free)

/* Lists the files again, after they may have moved. */
bool nl_session_relist(NlSession *session, GError **error);

/* Whether the path, from the top of the work tree, is one of those named or lies in one. */
bool nl_session_names(const NlSession *session, const char *path);

/* `result`, unless something could not be examined. */
NlExit nl_session_exit(const NlSession *session, NlExit result);
