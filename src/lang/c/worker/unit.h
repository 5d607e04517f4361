/* A parsed translation unit in a worker, and the way from its locations to places.
 *
 * A unit's facts are kept in parts, one for each file, so that what many units say of one header is
 * stored and merged once. Whatever is declared at the top of a file goes into that file's part,
 * with all that is inside it. Ids belong to the current part. */
#pragma once

#include "index/sources.h"
#include "index/wanted.h"
#include "lang/c/facts.h"
#include "lang/c/worker/libclang.h"
#include "project/flags.h"

typedef struct {
    CXFile handle;
    const char *path; /* from the top of the work tree, or absolute */
    uint64_t key;
    bool is_outside;
    bool is_header;
    bool is_read;        /* the unit includes it, or uses a macro that it defines in the prefix */
    NlSource *source;    /* NULL until nl_c_unit_source reads it */
    NlIndex *part;       /* NULL until it is entered */
    GHashTable *symbols; /* the part's symbol for each cursor seen so far */
} NlCUnitFile;

/* A location in a file. `file` is NULL for what no file holds, such as a pasted token. */
typedef struct {
    NlCUnitFile *file;
    uint32_t offset;
} NlCSpot;

typedef struct {
    const NlClang *clang;
    CXTranslationUnit parsed;
    CXIndexAction session;  /* if the indexer made `parsed`, which it must outlive */
    const NlWanted *wanted; /* NULL at the depth of `check` */
    bool is_cpp;
    bool has_prefix; /* it is parsed on top of precompiled headers, which the walk leaves out */
    NlRebaser *rebaser;
    const NlSources *sources;
    GHashTable *file_by_handle;
    GPtrArray *files; /* NlCUnitFile, in the order they were met */
    GArray *errors;   /* NlCSpot, once the diagnostics are read */
    NlCUnitFile *main_file;
    NlCUnitFile *current; /* whose part is being filled */
    NlIndex *facts;       /* that part */
    NlId scope;           /* of the cursor being visited */
    bool is_in_instantiation;
    bool is_program; /* its main file defines main() */
} NlCUnit;

/* Completes a unit whose members up to `sources` are set. */
void nl_c_unit_open(NlCUnit *unit);
void nl_c_unit_close(NlCUnit *unit);

NlCUnitFile *nl_c_unit_file(NlCUnit *unit, CXFile handle);
/* The text is empty if the file can't be read. */
const NlSource *nl_c_unit_source(const NlCUnit *unit, NlCUnitFile *file);
const char *nl_c_unit_text(const NlCUnit *unit, NlCUnitFile *file);
/* Makes the file's part the current one, and its global scope the current scope. */
void nl_c_unit_enter(NlCUnit *unit, NlCUnitFile *file);

/* Where a token is written: for what a macro expands to, in the macro's body or arguments. */
NlCSpot nl_c_spelling(NlCUnit *unit, CXSourceLocation location);
/* Where the outermost macro that yields the token is invoked, or else where the token is. */
NlCSpot nl_c_expansion(NlCUnit *unit, CXSourceLocation location);
/* The stretch of one file that a cursor covers; in a macro's arguments, where they are written. */
NlCSpot nl_c_extent(NlCUnit *unit, CXCursor cursor, uint32_t *end);
/* Whether the whole word `name` is written at the spot. */
bool nl_c_spells(const NlCUnit *unit, NlCSpot spot, const char *name);
NlPlace nl_c_place(NlCUnit *unit, NlCSpot spot);

/* The cursor's spelling. Free it. */
char *nl_c_cursor_name(const NlCUnit *unit, CXCursor cursor);
bool nl_c_unit_wants(const NlCUnit *unit, const char *name);
/* Fills `children` with the first `limit` of them, and returns how many there are in all. */
unsigned nl_c_children(const NlCUnit *unit, CXCursor parent, CXCursor *children, unsigned limit);
/* The first child of a kind, or else a cursor of the kind CXCursor_InvalidFile. */
CXCursor nl_c_child_of_kind(const NlCUnit *unit, CXCursor parent, enum CXCursorKind kind);
