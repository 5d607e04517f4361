/* Signs in the plain text of a file that it may bear on a rename. */
#pragma once

#include "index/sources.h"
#include "index/wanted.h"

typedef struct {
    const NlWanted *wanted;
    GHashTable *pieces;
} NlPySought;

/* What the names start with, and after a `*` what they end with. */
GHashTable *nl_py_list_pieces(const NlWanted *wanted);
/* Whether it spells a name of the NlPySought, in disguise or in part. */
bool nl_py_spells_wanted(const NlSource *source, const void *context);
/* Whether it may make a subclass of one of the classes. */
bool nl_py_may_derive(const NlWanted *classes, const NlSource *source);
/* Whether the word may be a module that is bound to a name, unlike `a` in `from a import b`. */
bool nl_py_may_bind_module(const char *text, const char *word, size_t length);
/* Whether some `getattr` or the like is given a name that is not plainly a literal. */
bool nl_py_looks_names_up(const char *text);
/* Whether an underscore is joined to a word near such a call. */
bool nl_py_looks_joined_names_up(const char *text);
/* Whether text is put in another case near one. */
bool nl_py_looks_recased_names_up(const char *text);
/* Whether some call spreads a dictionary, as opposed to raising to a power. */
bool nl_py_spreads_dictionary(const char *text);
/* Whether some line joins text to a class's name on the way to a lookup. */
bool nl_py_builds_from_name(const char *text);
/* Whether the file recases or cuts a `__name__`. */
bool nl_py_respells_name(const char *text);
/* Whether the file may read a function's name from a stack frame. */
bool nl_py_reads_frames(const char *text);
/* Whether it may give a record the columns of a query as its fields. */
bool nl_py_makes_rows(const char *text);
bool nl_py_may_import_all(const char *text);
/* Whether the file may hold a pickle in a literal, or write one. */
bool nl_py_has_pickles(const char *text);
