/* One load of a project: its modules and those that it imports, each read when it is first needed.
 *
 * modules.c knows where modules are, and loading.c reads them into the index. Reading moves the
 * index's tables, so a pointer to a record does not survive a call that may resolve a name. */
#pragma once

#include "index/shadow.h"
#include "lang/frontend.h"
#include "lang/python/environment.h"
#include "lang/python/unit.h"

/* Flags of a module. */
enum {
    NL_PY_MODULE_OUTSIDE = 1 << 0,
    NL_PY_MODULE_STANDARD = 1 << 1, /* part of the standard library */
    NL_PY_MODULE_NATIVE = 1 << 2,   /* one of its C modules: data/python_native.txt has its names */
    NL_PY_MODULE_STUB = 1 << 3,
    NL_PY_MODULE_LOADED = 1 << 4,
    NL_PY_MODULE_EXAMINED = 1 << 5,  /* the passes of a rename go through its syntax */
    NL_PY_MODULE_TEXT = 1 << 6,      /* no Python file, but one that may hold doctests */
    NL_PY_MODULE_SEARCHING = 1 << 7, /* a lookup is passing through its star imports */
    NL_PY_MODULE_FOREIGN = 1 << 8,   /* it is the project's, and mentions ctypes or cffi */
};

struct NlPyModule {
    const char *name;
    const char *path;   /* NULL for a plain folder, and for a native module */
    const char *folder; /* of a package or plain folder */
    NlPyModule *parent;
    GHashTable *children; /* by name */
    NlPyModule *twin;     /* the next file that is this same module: a stub, an extension */
    const NlShadow *shadow;
    unsigned flags;
    NlId file;
    NlId symbol;
    NlId scope;
    /* Once it is loaded: the runs of the index's records that came from it. */
    NlId first_scope;
    NlId end_scope;
    NlId first_symbol;
    NlId end_symbol;
    uint32_t marks[NL_PY_MARK_KIND_COUNT + 1]; /* where each kind starts, and the last one ends */
    const NlPyUnit *unit; /* only in a rename, and only for the project's own modules */
};

/* What lasts from one load to the next. */
typedef struct {
    const NlWorkspace *workspace;
    NlPyGrammar *grammar;
    NlPyEnvironment *environment; /* NULL until it is needed */
    GHashTable *readings;         /* by path: see loading.c */
} NlPySession;

typedef struct {
    NlPySession *session;
    const NlSources *sources;
    const NlWanted *wanted;
    bool is_shallow; /* modules that are loaded from now on get only the facts of `check` */
    bool is_repeat; /* the last load had the same paths and names, and only its files were edited */
    NlIndex *index;
    NlPyModule *top;     /* the work tree */
    NlPyModule *outside; /* its children are the top-level modules of outside code */
    GPtrArray *modules;  /* all that were made, the project's own first */
    uint32_t own_count;
    uint32_t own_file_count;    /* the index had that many files before outside code was read */
    bool is_partly_public;      /* `public-api` covers some of them, but not all */
    GPtrArray *loaded;          /* in the order of loading */
    GPtrArray *module_of_scope; /* by scope */
    GHashTable *namesakes;      /* a name to the GPtrArray of the project's modules that have it */
    GStringChunk *strings;
    GHashTable *sources_of_symbol; /* see names.c */
    GHashTable *globals;
    GPtrArray *classes; /* by scope: see classes.c */
    uint32_t classified_count;
} NlPyProject;

NlPyProject *nl_py_project_new(NlPySession *session, const NlQuery *query, const NlShadow *shadows,
                               size_t shadow_count, NlIndex *index);
void nl_py_project_free(NlPyProject *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlPyProject, nl_py_project_free)

/* The modules that `import name` may mean in `importer`. Leading dots make it relative. There are
 * several where the search path is in doubt, and none for what is not installed. Free the array. */
GPtrArray *nl_py_find_modules(NlPyProject *project, const NlPyModule *importer, const char *name);
/* The submodule, or NULL. */
NlPyModule *nl_py_submodule(NlPyProject *project, NlPyModule *package, const char *name);
/* The top-level package or module that an outside module is part of. */
const NlPyModule *nl_py_top_package(const NlPyModule *module);

void nl_py_load(NlPyProject *project, NlPyModule *module);
/* Loads, on all cores, those of the modules whose text passes `test`, which may be NULL. */
typedef bool (*NlPyTextTest)(const NlSource *source, const void *context);
void nl_py_load_all(NlPyProject *project, NlPyModule *const *modules, size_t count,
                    NlPyTextTest test, const void *context);
/* Whether an earlier load kept the module's syntax. */
bool nl_py_was_read(const NlPyProject *project, const NlPyModule *module);
GHashTable *nl_py_readings_new(void);

static inline NlPyModule *nl_py_module_of_scope(const NlPyProject *project, NlId scope)
{
    return scope < project->module_of_scope->len ? project->module_of_scope->pdata[scope] : NULL;
}

static inline NlMark nl_py_mark(const NlPyProject *project, uint32_t number)
{
    return g_array_index(project->index->marks, NlMark, number);
}

/* Loops over a GPtrArray that holds no NULL, and that may grow meanwhile. */
#define NL_EACH_POINTER(Type, each, array)                                                 \
    for (size_t each##_position = 0, each##_once = 1; each##_once; each##_once = 0)        \
        for (__typeof__(Type) *(each) = NULL;                                              \
             each##_position < (array)->len && ((each) = (array)->pdata[each##_position]); \
             each##_position++)

/* Loops over the numbers of a loaded module's marks of one kind. */
#define NL_EACH_MARK(number, module, kind)                                     \
    for (uint32_t(number) = (module)->marks[(kind) - NL_MARK_FIRST_OF_PYTHON]; \
         (number) < (module)->marks[(kind) + 1 - NL_MARK_FIRST_OF_PYTHON]; (number)++)

/* Where an offset in a module's text is really spelled. Parts of a shadow are spelled nowhere. */
NlPlace nl_py_place(const NlPyModule *module, uint32_t offset);
