/* The flags and marks that only this folder reads, and its way of making keys. */
#pragma once

#include "index/index.h"

/* Further flags of a symbol. */
enum {
    NL_C_VIRTUAL = 1 << 24,
    NL_C_SAYS_OVERRIDE = 1 << 25,
    NL_C_DEPENDENT_BASE = 1 << 26,  /* a class whose bases are known only once it is instantiated */
    NL_C_PLAIN_LINK_NAME = 1 << 27, /* the linker knows it by its unmangled name */
    NL_C_TEMPLATE = 1 << 28,
    NL_C_LOCAL = 1 << 29, /* declared inside a function or a parameter list, without linkage */
    NL_C_CPP = 1 << 30,   /* some C++ unit declares it */
    /* Macros have no use for the flags above, and give two of them other meanings. */
    NL_C_OBJECT_LIKE = NL_C_VIRTUAL,   /* some definition has no parameters */
    NL_C_SKIPPED = NL_C_SAYS_OVERRIDE, /* some unit skips a definition */
};
/* An asm label gives it another name for the linker. */
#define NL_C_RELABELLED (1U << 31U)

/* A further flag of a use: it was seen in one instantiation of a template. */
enum {
    NL_C_USE_INSTANTIATED = 1 << 24
};

enum {
    /* A branch of an #if that a unit skips. */
    NL_C_MARK_SKIPPED = NL_MARK_FIRST_OF_C,
    /* A stretch of text that lies in `scope`. */
    NL_C_MARK_SCOPE,
    /* A name in a template, which an instantiation may bind to more than the parser saw. */
    NL_C_MARK_DEPENDENT,
    /* The head of the class `symbol`, from which an error has dropped a base. */
    NL_C_MARK_LOST_BASE,
};

/* How well the parser has seen a file. */
typedef enum {
    NL_C_UNREAD,
    NL_C_READ_WITH_ERRORS,
    NL_C_READ_CLEANLY, /* by at least one unit */
} NlCReading;

/* Keys are chains of hashes, and never 0. */
uint64_t nl_c_key_text(uint64_t key, const char *text);
uint64_t nl_c_key_number(uint64_t key, uint64_t number);

NlId nl_c_global_scope(NlIndex *facts);

/* A macro is one symbol for each file that defines it, however often. */
NlId nl_c_add_macro(NlIndex *facts, NlText name, NlPlace place, uint32_t flags);

/* Whether a path, as facts hold it, lies outside the work tree. */
bool nl_c_is_outside(const char *path);
/* NL_FILE_C or NL_FILE_CPP by the path's extension, else NL_FILE_HEADER. */
NlFileType nl_c_file_type(const char *path);
