/* Python code that takes names from a C library through ctypes or cffi. */
#pragma once

#include "bindings/join.h"
#include "bindings/tokens.h"

/* A Python file that may concern a library. */
typedef struct {
    NlId id;
    const char *text;
    GArray *lexemes;
} NlForeignFile;

typedef struct {
    NlJoin *join;
    GArray *files; /* NlForeignFile */
    bool uses_cffi;
    GHashTable *traced;   /* the places of the NL_MARK_FOREIGN_USE marks on libraries */
    GHashTable *borrowed; /* the NlText of each name that is taken from someone else's library */

    /* For `check`: the words of the C text in Python's strings. */
    GHashTable *declared_functions;
    GHashTable *declared_others;
} NlForeign;

/* Whether there is anything to join. The index need not be sealed. */
bool nl_foreign_may_apply(const NlIndex *index, const NlWanted *wanted);
void nl_foreign_join(NlJoin *join);

/* The steps, for this folder. */

/* libraries.c: the attributes of handles that the front end traced to where they are made. */
void nl_foreign_join_handles(NlForeign *foreign);
/* untraced.c, for a rename: attributes and strings that may be meant for any other handle. */
void nl_foreign_join_untraced(NlForeign *foreign);
/* cffi.c, for a rename: declarations and types in strings, and the fields that they declare. */
void nl_foreign_join_cffi(NlForeign *foreign);
/* cffi.c, for `check`: fills the two tables of declared names. */
void nl_foreign_read_declarations(NlForeign *foreign);
/* cffi.c, for `check`: what the `lib` of a compiled module lacks. */
void nl_foreign_check_cffi(NlForeign *foreign);

/* `lib`, `self._dll`, `native_lib` or `get_library()`, given its last token. */
bool nl_foreign_is_named_like_handle(const NlLexeme *last);
/* The last token of the object that `name` is looked up on. Else NULL.
 *
 *     getattr(lib, name)     c_int.in_dll(lib, name)     lib[name]     prototype((name, lib)) */
const NlLexeme *nl_foreign_receiver(const NlLexeme *name);
/* Whether the string goes to a function that only looks it up in the project's library. */
bool nl_foreign_is_bound_by_helper(const NlForeign *foreign, const NlForeignFile *file,
                                   const NlLexeme *string);
/* Judges a library by the strings that load it, one a line, and the names that are taken from it.
 */
bool nl_foreign_is_own_library(const NlForeign *foreign, const char *paths, const GPtrArray *names);

/* Whether a library's handle can have the symbol as an attribute. */
bool nl_foreign_exports(const NlForeign *foreign, NlId id);
/* These treat all that a library exports under the name, and return whether there is any. */
bool nl_foreign_use(const NlForeign *foreign, const char *name, NlPlace place, uint32_t flags);
bool nl_foreign_pin(const NlForeign *foreign, const char *name, NlPinReason reason, NlPlace place,
                    const char *why);
/* Reports a name that is taken from the project's library, unless C may define it after all. */
void nl_foreign_report(const NlForeign *foreign, const GArray *lexemes, const char *name,
                       NlPlace place);

#define NL_EACH_FOREIGN_FILE(each, foreign)                                               \
    for (const NlForeignFile *(each) = (const void *)(foreign)->files->data;              \
         (each) &&                                                                        \
         (each) < &g_array_index((foreign)->files, NlForeignFile, (foreign)->files->len); \
         (each)++)

/* Whether a macro, or a branch that is not compiled, may make a C name that has no symbol. */
bool nl_foreign_may_be_made(NlJoin *join, const char *name);
