/* Which of the project's C and C++ files include which, as far as their text alone tells.
 *
 * This needs no parser and counts every #if branch. It decides what is parsed, and with which
 * search folders; it binds no name. */
#pragma once

#include "lang/frontend.h"

typedef struct NlCFile NlCFile;

typedef struct {
    const char *name;
    bool is_angled;
    bool is_beside;      /* `name` is the path to `target` from the includer's folder */
    bool is_conditional; /* under an #if other than the file's guard */
    bool is_leading;     /* no code, #define or #undef comes before it, the guard aside */
    bool follows_macro;  /* the file defines or undefines one before it */
    NlCFile *target;     /* the nearest of the project's files that it may name, or NULL */
    GPtrArray *others;   /* the further NlCFile that it may name, or NULL */
} NlCInclude;

struct NlCFile {
    NlId id;
    const char *path;
    uint64_t hash; /* 0 if it can't be read */
    uint32_t length;
    bool looks_like_cpp;
    bool needs_cpp20;  /* outside any #if */
    bool has_names;    /* it has code or macros, and not just includes */
    bool is_converted; /* its text is not its bytes */
    bool has_computed_include;
    bool can_repeat;  /* including it twice does no harm: it has a guard, or only macros */
    GArray *includes; /* NlCInclude */
    GVariant *record; /* what is cached of it, which holds the names */
    bool is_involved; /* a rename may concern it; see reach.h */
    unsigned visit;   /* the last search that reached it */
};

typedef struct {
    GPtrArray *files; /* NlCFile: sources and headers by path, then what else they include */
    GHashTable *by_path;
    unsigned visit;
} NlCIncludes;

/* Also adds to the index what each file's comments say, and a failure if it can't be read. */
NlCIncludes *nl_c_includes_new(NlCache *cache, const NlSources *sources, NlIndex *index);
void nl_c_includes_free(NlCIncludes *includes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlCIncludes, nl_c_includes_free)

typedef enum {
    NL_C_FOLLOW_BESIDE,   /* only the includes that need no search folder */
    NL_C_FOLLOW_LIKELY,   /* each include to its nearest target */
    NL_C_FOLLOW_POSSIBLE, /* each to every file that they may name */
} NlCFollow;

/* The given files and all that they lead to, each once. Free the array only. */
GPtrArray *nl_c_includes_reach(NlCIncludes *includes, NlCFile *const *starts, size_t start_count,
                               NlCFollow follow);

/* The folder in which `name` is the file `path`, or NULL if there is none. Free it. */
char *nl_c_folder_holding(const char *path, const char *name);
/* Whether it is Python.h, or a binding library that includes it. */
bool nl_c_is_python_header(const char *name);
const char *nl_c_last_component(const char *path);
