/* What the passes that find uses and pins for a rename share. */
#pragma once

#include "lang/python/classes.h"

/* What is known across the project about one spelling. Each node is the first of its sort. */
typedef struct {
    NlText text;
    const char *spelling;
    bool is_wanted;
    const GPtrArray *new_names; /* NULL unless symbols with this name are to be renamed */
    GPtrArray *partners;        /* NlPyName: its new names, and the names whose new name it is */
    GPtrArray *calls;           /* of anything with this name */
    GPtrArray *passes;          /* mentions that use it as a value, and do not call it */
    GPtrArray *stores;          /* to an attribute of this name, other than through `self` */
    GPtrArray *replacements;    /* strings that name it where a call gives it another value */
    GPtrArray *containers;      /* mentions of it through which something is put into it */
    GPtrArray *decorated;       /* the definitions on which it stands as a decorator */
    bool is_enumeration;        /* an enum class has this name */
    bool is_searched;           /* see nl_py_is_spelled_elsewhere */
    bool is_elsewhere;
    bool has_idle_modules;       /* none of those with this name can have a wanted name */
    bool is_read;                /* some attribute access reads it */
    bool is_contested;           /* they are pinned, as outside code may be meant instead */
    bool is_guessed;             /* all that an unknown receiver may have are tied together */
    const NlPyNode *loose;       /* a string or keyword that spells it, and may travel anywhere */
    const NlPyNode *key;         /* likewise, or one that is only looked up or compared */
    const NlPyNode *word;        /* any string that has it as a word, be it SQL or a URL */
    const NlPyNode *placeholder; /* a string with it in braces that is not formatted on the spot */
    const NlPyNode *stored_keyword; /* one that a function of the project keeps in a dictionary */

    const NlPyNode *option; /* a command-line option that becomes an attribute of this name */
    const NlPyNode *column; /* what gives an outside record a field of this name */
    GArray *kept_for;       /* parameters whose keyword also ends up in a dictionary */
    GArray *attributes;     /* see nl_py_any_attributes */
} NlPyName;

typedef struct NlPyOutside NlPyOutside;

typedef struct {
    NlPyProject *project;
    NlIndex *index;
    GPtrArray *modules;         /* those whose syntax is examined */
    GHashTable *names;          /* by spelling */
    GPtrArray *old_names;       /* NlPyName */
    GHashTable *values;         /* see values.c */
    GHashTable *meant;          /* see flow.c */
    GHashTable *tested;         /* the symbols that `isinstance` is given */
    GPtrArray *loose_modules;   /* those that are passed around as values */
    GPtrArray *loose_libraries; /* see loose.c */
    bool runs_built_code;       /* it hands `exec` a text that is no literal */
    bool runs_files;            /* or one that it has just read */
    bool runs_reprs;            /* it hands `eval` what `repr` returned */
    const NlPyNode *dynamic_import;
    bool has_open_lookup;    /* by a name that could not be worked out */
    bool has_blind_lookup;   /* likewise, and on an unknown receiver */
    bool has_private_lookup; /* on an unknown receiver, by an underscore and an unknown part */
    bool has_joined_lookup;  /* by two unknown parts with an underscore between them */
    GPtrArray *patterns;     /* GPatternSpec; see built.c */
    GHashTable *halves;      /* likewise */
    unsigned halved_count;   /* the modules whose halves have been listed */
    GHashTable *stems;       /* see stems.c */
    GHashTable *explained;   /* strings whose meaning is known */
    bool imports_mustache;   /* some file does; see embedded.c */
    bool has_sought_mustache;
    bool converts_dashes;      /* it turns "dry-run" into "dry_run" */
    GPtrArray *doubtful_sites; /* old names' attributes whose receiver is unknown or annotated */
    GPtrArray *name_texts;     /* see derived.h */
    GPtrArray *assets;         /* see assets.c */
    GPtrArray *test_functions; /* the globs by which pytest's settings pick tests */
    GPtrArray *test_files;     /* likewise, for paths */
    GPtrArray *causes;         /* see nl_py_cause_at */
    NlPyOutside *outside;
    unsigned depth; /* of the evaluation that is under way */
} NlPyResolver;

/* What a token may mean. */
typedef struct {
    GArray *symbols;
    bool is_guessed;
    bool is_outside; /* it may also be something of outside code's that has no symbol */
} NlPyMeaning;

NlPyResolver *nl_py_resolver_new(NlPyProject *project);
void nl_py_resolver_free(NlPyResolver *resolver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlPyResolver, nl_py_resolver_free)

NlPyMeaning nl_py_meaning_new(void);
void nl_py_meaning_clear(NlPyMeaning *meaning);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NlPyMeaning, nl_py_meaning_clear)

NlPyName *nl_py_name(NlPyResolver *resolver, const char *spelling);
/* The `open` of the string "shop.Box.open". */
NlPyName *nl_py_last_part(NlPyResolver *resolver, const NlPyNode *string);
/* NULL unless the name is wanted. */
NlPyName *nl_py_wanted_name(NlPyResolver *resolver, const char *spelling, size_t length);
/* The next wanted word of a text, at or after `*offset`, which is set to its start. Else NULL. */
NlPyName *nl_py_next_name(NlPyResolver *resolver, const char *text, size_t length,
                          uint32_t *offset);
static inline NlPyName *nl_py_name_of(NlPyResolver *resolver, NlId symbol)
{
    return nl_py_name(resolver, nl_index_name(resolver->index, symbol));
}

/* The name of the class, function or module whose inside the scope is. */
static inline NlPyName *nl_py_name_of_scope(NlPyResolver *resolver, NlId scope)
{
    return nl_py_name_of(resolver, nl_index_scope(resolver->index, scope)->owner);
}

static inline NlId nl_py_first_meant(const NlPyMeaning *meaning)
{
    return meaning->symbols->len ? g_array_index(meaning->symbols, NlId, 0) : NL_NONE;
}

static inline const NlPyNode *nl_py_root(const NlPyModule *module)
{
    return module->unit ? nl_py_node(module->unit->tree, 0) : NULL;
}

/* Loops over the wanted words of a text. `each_offset` is where the word starts. */
#define NL_EACH_WANTED(each, resolver, text)                                                     \
    for (uint32_t each##_offset = 0, each##_length = strlen(text), each##_once = 1; each##_once; \
         each##_once = 0)                                                                        \
        for (NlPyName * (each);                                                                  \
             ((each) = nl_py_next_name(resolver, text, each##_length, &each##_offset));          \
             each##_offset++)

/* Loops over the nodes of all the modules that are examined. */
#define NL_EACH_PROJECT_NODE(node, resolver)                         \
    NL_EACH_POINTER (NlPyModule, node##_module, (resolver)->modules) \
        NL_EACH_NODE (node, nl_py_root(node##_module))

/* Between the ids of a node's own file and those of the index. */
NlId nl_py_scope_id(const NlPyNode *node, NlId scope);
NlId nl_py_symbol_id(const NlPyNode *node);
/* The node that opens a scope, and the first that binds a symbol; NULL for outside code. */
const NlPyNode *nl_py_opener(const NlPyResolver *resolver, NlId scope);
const NlPyNode *nl_py_first_binding(const NlPyResolver *resolver, NlId symbol);
/* The `def` or `class` statement whose name is `binding`, or NULL. */
const NlPyNode *nl_py_definition(const NlPyNode *binding);

/* What a call passes to the parameter that `name` declares, or NULL. */
const NlPyNode *nl_py_argument_for(const NlPyResolver *resolver, const NlPyNode *call,
                                   const NlPyNode *name);
/* The class that a `class` statement makes. */
NlPyClass *nl_py_class_at(const NlPyResolver *resolver, const NlPyNode *statement);
/* What a class has or inherits under the name. */
NlId nl_py_class_member(const NlPyResolver *resolver, const NlPyClass *class, const char *name);

/* Whether some symbol with an old name passes the test. If none does, a pass has no work. */
typedef bool (*NlPySymbolTest)(NlPyResolver *resolver, NlId symbol);
bool nl_py_renames_any(NlPyResolver *resolver, NlPySymbolTest test);
/* The same question, of one name. */
bool nl_py_names_any(NlPyResolver *resolver, const NlPyName *name, NlPySymbolTest test);
bool nl_py_is_member(NlPyResolver *resolver, NlId symbol);
/* Whether the module imports one of the space-separated `modules`. */
bool nl_py_imports(const NlPyResolver *resolver, const NlPyModule *module, const char *modules);

bool nl_py_is_own(const NlPyResolver *resolver, NlId symbol);
NlScopeKind nl_py_home_kind(const NlPyResolver *resolver, NlId symbol);
/* Whether the project gives the class a metaclass that may read its body. */
bool nl_py_has_metaclass(const NlPyResolver *resolver, const NlPyClass *class);
bool nl_py_is_test_module(const NlPyModule *module);
/* Whether a test may compare the string with what the program says. */
bool nl_py_is_expected_text(const NlPyNode *string);

/* Notes that the name stands as text at `node`, and whether that text may go elsewhere. */
void nl_py_note_text(NlPyName *name, const NlPyNode *node, bool travels);

/* Says what the token at `offset`, which is `site` or lies in it, means. */
void nl_py_add_uses(NlPyResolver *resolver, const NlPyNode *site, uint32_t offset,
                    const NlPyName *name, const NlPyMeaning *meaning, uint32_t flags);
void nl_py_add_use(NlPyResolver *resolver, const NlPyNode *site, uint32_t offset,
                   const NlPyName *name, NlId symbol, uint32_t flags);
/* Makes the symbols keep one spelling. */
void nl_py_tie(NlPyResolver *resolver, const GArray *symbols);

/* A reason, and its cause. Only symbols of the project that are to be renamed are pinned. */
typedef struct {
    NlPinReason reason;
    const NlPyNode *cause; /* NULL for the symbol's own declaration */
    const char *why;
    const char *new_name; /* if set, only this one is ruled out */
} NlPyObjection;

/* A node that stands for a place where there is none, as in a template. It only serves as a cause.
 */
const NlPyNode *nl_py_cause_at(NlPyResolver *resolver, NlPlace place);

void nl_py_pin(NlPyResolver *resolver, NlId symbol, NlPyObjection objection);
void nl_py_pin_all(NlPyResolver *resolver, const GArray *symbols, NlPyObjection objection);
/* Pins whatever of that name is declared in a scope of that kind. */
void nl_py_pin_named(NlPyResolver *resolver, const NlPyName *name, NlScopeKind home,
                     NlPyObjection objection);
/* `fix` leaves a name that is data, and so does `rename` where a string would no longer match. */
void nl_py_pin_data(NlPyResolver *resolver, NlId symbol, const NlPyNode *cause, const char *why);
/* Whether a member of a class is anything but a method or a nested class. */
bool nl_py_holds_value(const NlSymbol *symbol);
/* Formats text that lasts as long as the index. */
#define NL_PY_WHY(resolver, ...) \
    nl_index_text((resolver)->index, nl_index_intern_printf((resolver)->index, __VA_ARGS__))
