/* What every front end is given, and what it owes.
 *
 * Loading starts from an index that holds only the project's files, sorted by path. A front end
 * adds its language's facts, at one of two depths.
 *
 * For `check` (`wanted` is NULL) it reads the NL_FILE_CHECKED files, and adds their scopes and
 * symbols, the INHERITS and OVERRIDES links, and the marks that rules and users see.
 *
 * For a rename it covers every file of its language, checked or not, and adds for the wanted names
 * their symbols and scopes, outside ones included, and all uses, links and pins. In each file that
 * spells a wanted name it also marks prose, literals and parse errors. A wanted word in code that
 * gets no use refuses the renames that it could belong to, so leaving out is safe, and guessing is
 * done only where a wrong guess does no harm.
 *
 * The same front end is then asked again, with the edits as overlays, and must resolve each token
 * as before. Facts never depend on the cache, on `jobs` or on timing. */
#pragma once

#include "index/cache.h"
#include "index/index.h"
#include "index/moves.h"
#include "index/wanted.h"

/* What holds for a whole run. The working directory is the top of the work tree. */
typedef struct {
    const char *root;                /* the project's folder: "." or a folder below it */
    const char *build_folder;        /* from -p, absolute, or NULL */
    const char *const *environments; /* the project's virtual environments, NULL-terminated */
    NlCache *cache;
    unsigned jobs;
    bool needs_plain_locals; /* see lang/python/thinning.h */
    /* Whether the settings exclude a file that the index does not list. */
    bool (*excludes)(const void *context, const char *path);
    const void *exclusion_context;
    /* Called from any thread as files are done. May be NULL. */
    void (*progress)(void *context, const char *activity, unsigned done, unsigned total);
    void *progress_context;
} NlWorkspace;

/* What one load is asked for. */
typedef struct {
    const NlSources *sources;
    const NlWanted *wanted;
    const NlMove *moves; /* whoever lists the index's files calls nl_moved_path */
    size_t move_count;
    bool is_proof; /* only symbols, uses, errors and NL_PIN_BUILT will be looked at */
} NlQuery;
