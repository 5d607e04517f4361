/* The language-neutral records that front ends write and that rules and renames read.
 *
 * Records are plain data and name each other by id, so that they can be cached and merged. In every
 * table id 0, NL_NONE, is a record of zeroes: following a missing id is harmless. Offsets count
 * bytes in a file's decoded text (index/sources.h). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t NlId;
/* An interned string. Equal strings have equal ids; NL_NONE is "". */
typedef uint32_t NlText;
#define NL_NONE 0U

typedef struct {
    NlId file;
    uint32_t offset;
} NlPlace;

/* Whose conventions and keywords apply. C++ counts as C. */
typedef enum {
    NL_LANGUAGE_C,
    NL_LANGUAGE_PYTHON,
    NL_LANGUAGE_COUNT,
} NlLanguage;

typedef enum {
    NL_FILE_OTHER,
    NL_FILE_C,
    NL_FILE_CPP,
    NL_FILE_HEADER, /* .h, .hpp, .inc and whatever else C or C++ includes */
    NL_FILE_PYTHON, /* .py, .pyi and scripts with a Python shebang */
    NL_FILE_CYTHON,
} NlFileType;

/* Flags of a file. */
enum {
    NL_FILE_CHECKED = 1 << 0,  /* in the project and not excluded: its names are judged */
    NL_FILE_EDITABLE = 1 << 1, /* in the work tree; not excluded, ignored or in a submodule */
    NL_FILE_PUBLIC = 1 << 2,   /* `public-api` is unset or covers it */
    NL_FILE_GENERATED = 1 << 3,
    NL_FILE_SEEN_AS_C = 1 << 4,
    NL_FILE_SEEN_AS_CPP = 1 << 5,
};

typedef struct {
    NlText path; /* relative to the top of the work tree; absolute for outside code */
    uint16_t flags;
    uint16_t type; /* NlFileType */
} NlFile;

typedef enum {
    NL_SCOPE_GLOBAL, /* C's one file scope, shared by all units */
    NL_SCOPE_MODULE,
    NL_SCOPE_NAMESPACE,
    NL_SCOPE_CLASS, /* struct and union too */
    NL_SCOPE_ENUM,  /* only where the enum hides its members: `enum class` */
    NL_SCOPE_FUNCTION,
    NL_SCOPE_BLOCK, /* a compound statement, a comprehension, template or macro parameters */
} NlScopeKind;

/* Flags of a scope. */
enum {
    NL_SCOPE_PROTOTYPE = 1 << 0, /* the parameters of a declaration that has no body */
    NL_SCOPE_UNSEEN = 1 << 1,    /* nested functions don't see its names: a Python class */
};

/* Each declaration of a function has a scope of its own, which holds its parameters. */
typedef struct {
    uint64_t key; /* scopes with one key other than 0 are merged */
    NlId parent;  /* where name lookup goes on: for an out-of-line method, its class */
    NlId owner;   /* the symbol that it is the inside of, if any */
    NlPlace start;
    uint32_t end;
    uint16_t kind; /* NlScopeKind */
    uint16_t flags;
    NlId first_member; /* kept by the index, like last_member */
    NlId last_member;
} NlScope;

typedef enum {
    NL_KIND_FUNCTION,
    NL_KIND_METHOD,
    NL_KIND_VARIABLE,
    NL_KIND_PARAMETER,
    NL_KIND_GLOBAL,
    NL_KIND_CONSTANT,
    NL_KIND_FIELD,
    NL_KIND_TYPE,
    NL_KIND_ENUMERATOR,
    NL_KIND_MACRO,
    NL_KIND_NAMESPACE,
    NL_KIND_MODULE,
    /* The kinds above have styles. Those below can be renamed and captured, but are not judged. */
    NL_KIND_IMPORT,   /* a name that an import or a using-declaration brings into a scope */
    NL_KIND_UNSTYLED, /* a label, a macro's parameter, a template's value parameter */
} NlKind;
#define NL_STYLED_KIND_COUNT NL_KIND_IMPORT

/* Names in different spaces never collide, except that a macro collides with all. */
typedef enum {
    NL_SPACE_ORDINARY,
    NL_SPACE_TAG, /* struct, union and enum tags that only C sees */
    NL_SPACE_LABEL,
    NL_SPACE_MACRO,
} NlSpace;

/* What a function returns, or a variable holds, as far as the front end can tell. */
typedef enum {
    NL_VALUE_UNKNOWN,
    NL_VALUE_NOTHING,
    NL_VALUE_BOOLEAN,
    NL_VALUE_INTEGER, /* enums too */
    NL_VALUE_REAL,
    NL_VALUE_STRING,
    NL_VALUE_COLLECTION,
    NL_VALUE_POINTER,
    NL_VALUE_OBJECT,
} NlValue;

/* Flags of a symbol. A merged symbol has the flags of all its declarations. */
enum {
    NL_SYMBOL_EXPORTED = 1 << 0, /* not internal: it may have users outside the project */
    NL_SYMBOL_LINKED = 1 << 1,   /* it has external linkage */
    NL_SYMBOL_DEFINED = 1 << 2,  /* a definition was seen, and not just declarations */
    NL_SYMBOL_PRIVATE = 1 << 3,  /* a private or protected member; Python's _name */
    NL_SYMBOL_STATIC = 1 << 4,   /* a static member or local; a Python class attribute */
    NL_SYMBOL_OUTSIDE = 1 << 5,  /* outside code declares it: it is never judged or renamed */
    NL_SYMBOL_IMPOSED = 1 << 6,  /* someone else chose the name: a hook, an outside override */
    NL_SYMBOL_FOLLOWER = 1 << 7, /* it repeats a name that is judged elsewhere: an override, a
                                    stub, a redeclared parameter, a subclass's field */
    NL_SYMBOL_ALIAS = 1 << 8,    /* a typedef; a name bound to another name, which `detail` holds */
    NL_SYMBOL_TYPE_PARAMETER = 1 << 9,
    NL_SYMBOL_CALLABLE = 1 << 10,   /* a function-like macro; a variable that holds a function */
    NL_SYMBOL_STUB = 1 << 11,       /* abstract, virtual and empty, or it only raises */
    NL_SYMBOL_WRITABLE = 1 << 12,   /* a parameter through which a result can be handed back */
    NL_SYMBOL_VARIADIC = 1 << 13,   /* *args, **kwargs, a parameter pack */
    NL_SYMBOL_REASSIGNED = 1 << 14, /* a variable that is given a new value after its first */
    NL_SYMBOL_DECORATED = 1 << 15,  /* by something other than the language's own decorators */
    NL_SYMBOL_PROPERTY = 1 << 16,
    NL_SYMBOL_CONSTRUCTOR = 1 << 17,
    NL_SYMBOL_IN_STRING = 1 << 18, /* C declares it for Python in a string */
    NL_SYMBOL_BY_MACRO = 1 << 19,  /* a macro's expansion declares it */
    NL_SYMBOL_GUARD = 1 << 20,     /* an include guard */
    NL_SYMBOL_KEYWORD_ONLY = 1 << 21,
    NL_SYMBOL_RECEIVER = 1 << 22, /* self or cls */
    NL_SYMBOL_GUESSED = 1 << 23,  /* only text that the parser skipped declares it */
    /* The higher bits are private to the symbol's front end. */
};

typedef struct {
    uint64_t key; /* symbols with one key other than 0 are merged */
    NlText name;
    NlId scope;    /* where it is declared */
    NlId body;     /* the scope inside it; for a function, that of its definition if there is one */
    NlPlace place; /* of its name; for a module, offset 0 of its file */
    NlText type;   /* the unqualified class, struct or alias that it holds or returns, if known */
    NlText detail; /* the attribute that a function does nothing but return; an alias's target */
    uint32_t flags;
    NlId next_member; /* kept by the index, like next_namesake */
    NlId next_namesake;
    uint16_t position; /* of a parameter, from 0, not counting self or cls */
    uint8_t kind;      /* NlKind */
    uint8_t language;  /* NlLanguage */
    uint8_t space;     /* NlSpace */
    uint8_t value;     /* NlValue */
    uint16_t rank;     /* of merged declarations, the lowest rank and then place is kept */
} NlSymbol;

/* Flags of a use. */
enum {
    NL_USE_DECLARES = 1 << 0,
    NL_USE_LEXICAL = 1 << 1, /* an unqualified name, looked up outwards from the use's scope */
    NL_USE_IN_STRING = 1 << 2,
    NL_USE_GUESSED = 1 << 3,  /* bound by its spelling alone: an unknown receiver, inactive code */
    NL_USE_PROBES = 1 << 4,   /* a guessed use that sets the attribute or tests whether it exists */
    NL_USE_SHIELDED = 1 << 5, /* no macro can replace it, as it is a macro's own parameter */
};

/* The bytes at `place` spell `name` and mean `symbol`. They may be part of a longer token, as in a
 * mangled name. A token that means several symbols has a use for each, and that ties them together.
 * A use of NL_NONE says that the token is surely none of the project's symbols. */
typedef struct {
    NlPlace place;
    NlText name;
    NlId symbol;
    NlId scope; /* where it is looked up; for a macro's body, the scope of an expansion */
    uint32_t flags;
} NlUse;

typedef enum {
    NL_LINK_SAME,      /* the two must keep one spelling */
    NL_LINK_OVERRIDES, /* likewise: `from` is a method that overrides `to` */
    NL_LINK_INHERITS,  /* the class `from` derives from the class `to` */
    NL_LINK_DERIVED,   /* `from` is a local that is initialised from `to` */
    NL_LINK_BOUND,     /* `from` is a C name that implements or holds the Python name `to` */
} NlLinkKind;

typedef struct {
    uint32_t kind; /* NlLinkKind */
    NlId from;
    NlId to;
} NlLink;

typedef enum {
    NL_PIN_OUTSIDE,    /* outside code defines or calls the name */
    NL_PIN_BUILT,      /* token pasting or string building may make the name */
    NL_PIN_UNRESOLVED, /* a token may mean it, and can't be told to */
    NL_PIN_STRING,     /* a string names it, and can't be followed */
    NL_PIN_TAKEN,      /* `new_name` already means something there */
    NL_PIN_DATA,       /* the name is data: `fix` leaves it, `rename` may change it */
} NlPinReason;

/* A reason not to rename `symbol`, and the place that causes it. */
typedef struct {
    NlId symbol;
    uint32_t reason; /* NlPinReason */
    NlPlace place;
    NlText new_name; /* if set, only this new name is ruled out */
    NlText why;      /* a clause that follows "cannot rename 'x': " */
} NlPin;

typedef enum {
    NL_MARK_WARNING,        /* `text` is for the user, and is shown once */
    NL_MARK_FAILURE,        /* the file could not be examined at all; `text` says why */
    NL_MARK_ERROR,          /* the parser's complaint `text`; a rename must add none */
    NL_MARK_SUPPRESSION,    /* names in the range are exempt from the rule `text`, or from all */
    NL_MARK_PROSE,          /* a comment or docstring, where a mention may follow a rename */
    NL_MARK_LITERAL,        /* text that stays as it is, apart from the uses inside it */
    NL_MARK_COUNTER_NAME,   /* an expression such as str(i), passed as a name to `text` */
    NL_MARK_BROKEN_BINDING, /* the other language lacks `text`; its nearest name is `detail` */
    NL_MARK_FOREIGN_USE,    /* Python takes the attribute `text` of what the outside callable
                               `detail` returned; see lang/python/frontend.h */
    NL_MARK_FOREIGN_FILE,   /* the Python file mentions ctypes or cffi */
} NlMarkKind;

/* From each of these on, the kinds of marks are private to one folder. */
enum {
    NL_MARK_FIRST_OF_C = 64,
    NL_MARK_FIRST_OF_PYTHON = 128,
    NL_MARK_FIRST_OF_BINDINGS = 192,
};

/* Any other fact about a stretch of a file. */
typedef struct {
    uint32_t kind; /* NlMarkKind */
    NlPlace start;
    uint32_t end;
    NlId symbol;
    NlId scope;
    NlText text;
    NlText detail;
    uint32_t number;
} NlMark;

/* The translation unit whose main file is `unit` reads `file`. Each unit also reads itself. */
typedef struct {
    NlId file;
    NlId unit;
} NlInclusion;

static inline bool nl_places_equal(NlPlace one, NlPlace other)
{
    return one.file == other.file && one.offset == other.offset;
}

static inline bool nl_scope_holds(const NlScope *scope, NlPlace place)
{
    return place.file == scope->start.file && place.offset >= scope->start.offset &&
           place.offset < scope->end;
}

/* The names that configuration and reports use: "function", "python". */
const char *nl_kind_name(NlKind kind);
const char *nl_language_name(NlLanguage language);

NlFileType nl_file_type_by_extension(const char *path);
