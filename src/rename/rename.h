/* The rename engine: from requests to a proved change.
 *
 * nl_plan_new groups what must move together, checks conflicts, makes the edits and proves them by
 * loading the edited project again. It is the only way to get edits, so no caller can skip a check.
 * It writes nothing: rename/transaction.h does. */
#pragma once

#include "index/index.h"
#include "lang/frontend.h"

/* Returns the sealed index of the project as `query` shows it. */
typedef NlIndex *(*NlLoad)(const NlQuery *query, void *context);

typedef struct {
    const char *old_name; /* plain or qualified */
    const char *new_name;
    const char *path; /* if set, a file that declares or uses the name */
    uint32_t line;    /* if not 0, a line of it that does */
    uint32_t column;  /* if not 0, where in that line the name starts */
    bool is_public;   /* it is known to be, so it needs no closer look unless `renames_public` */
    bool has_offset;  /* the very declaration is known, as for a finding */
    uint32_t offset;
    /* Not a rename: `new_name` is inserted at `offset`, as the fix for a counter used as a name. */
    bool inserts;
} NlRequest;

typedef struct {
    NlLoad load;
    void *load_context;
    bool renames_public;
    bool renames_data;
    bool formats; /* lay out touched C lines with the project's .clang-format */
} NlPlanOptions;

typedef enum {
    NL_OUTCOME_RENAMED,
    NL_OUTCOME_PUBLIC, /* it waits for --public */
    NL_OUTCOME_DATA,
    NL_OUTCOME_REFUSED,
    NL_OUTCOME_NOT_FOUND,
    NL_OUTCOME_AMBIGUOUS,
} NlOutcomeKind;

/* A place for people. `path` is NULL where there is none. */
typedef struct {
    const char *path;
    uint32_t line;
    uint32_t column;
} NlLocation;

typedef struct {
    const char *qualified_name;
    NlKind kind;
    NlLocation location;
} NlCandidate;

/* What became of one name. Requests for symbols that move together share one outcome. */
typedef struct {
    NlOutcomeKind kind;
    const char *old_name;
    const char *new_name;
    NlLocation declaration;
    bool is_derived;    /* nobody asked for it: it follows another name */
    uint32_t use_count; /* how many places change */
    const char *reason; /* a clause: why it was not renamed, or else why its name is data */
    NlLocation cause;
    GArray *candidates; /* NlCandidate, if it is ambiguous */
} NlOutcome;

/* An old name that is left in a text file which namelint does not edit. */
typedef struct {
    const char *name;
    NlLocation location;
} NlMention;

/* One file's bytes, before and after. Both are NULL for a file that only moves. */
typedef struct {
    const char *path;
    const char *new_path; /* differs from `path` if the file moves */
    GBytes *before;
    GBytes *after;
} NlChange;

typedef struct {
    GArray *outcomes; /* NlOutcome, in the order of the requests */
    GArray *mentions; /* NlMention */
    GArray *changes;  /* NlChange, by path */
    GArray *moves;    /* NlMove, to be made in order, after the changes */
    GStringChunk *strings;
} NlPlan;

/* Whether the symbol's own declaration makes it public. What it is coupled to may do so too. */
bool nl_symbol_is_public(const NlIndex *index, NlId symbol);

/* Fails only where it could not do its job; a refusal is an outcome. */
NlPlan *nl_plan_new(const NlRequest *requests, size_t request_count, const NlPlanOptions *options,
                    GError **error);
void nl_plan_free(NlPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlPlan, nl_plan_free)

/* The changes as a patch for `git apply`, with paths from the top of the work tree. */
GString *nl_plan_diff(const NlPlan *plan);
