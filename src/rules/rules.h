/* The naming rules: what there are, how they are set up, and what they find in a sealed index. */
#pragma once

#include "index/index.h"
#include "index/sources.h"
#include "words/case.h"

/* What `fix` does with a rule's suggestions. */
typedef enum {
    NL_FIX_ALWAYS,
    NL_FIX_JUDGEMENT, /* applied only when --select names the rule */
    NL_FIX_NEVER,
} NlFixClass;

typedef struct NlCheck NlCheck;

/* One file that breaks a rule, and the same file mended. */
typedef struct {
    const char *path; /* its extension gives the language */
    const char *bad;
    const char *good;
    const char *other_path; /* a second file that both need, or NULL */
    const char *other;
} NlExample;

typedef struct {
    const char *name;
    const char *summary;     /* one line, without a full stop */
    const char *explanation; /* Markdown that reads well as plain text, wrapped, ending in \n */
    NlExample example;
    bool is_default;
    bool is_costly; /* it takes much longer than most */
    NlFixClass fix;
    /* A rule looks at the whole index in `check`, or is asked to `judge` each symbol whose
     * name it `suspects`, which is asked once for each distinct name. */
    void (*check)(NlCheck *check);
    bool (*suspects)(const NlCheck *check, const NlWords *words);
    void (*judge)(NlCheck *check, NlId symbol);
    /* Mends a name that is proposed for the symbol; NULL where the rule finds no fault with it. */
    char *(*amend)(NlCheck *check, NlId symbol, const char *name);
} NlRule;

/* A set of rules: each is 1 << its position in the registry. */
typedef uint32_t NlRuleSet;

unsigned nl_rule_count(void);
const NlRule *nl_rule_at(unsigned position);
/* NULL if there is no such rule. */
const NlRule *nl_rule_find(const char *name);
NlRuleSet nl_rule_bit(const NlRule *rule);
NlRuleSet nl_rules_default(void);
NlRuleSet nl_rules_all(void);
/* The rule's page in Markdown, for `namelint rule NAME` and the docs. Free it. */
char *nl_rule_page(const NlRule *rule);

/* What is NL_CASE_UNSET or NULL is inferred; an affix of "" says that there is none. */
typedef struct {
    NlCase letter_case;
    const char *prefix;
    const char *suffix;
} NlStyle;

/* A language has a style for each styled kind, and one that replaces `field` for private fields. */
enum {
    NL_STYLE_PRIVATE_FIELD = NL_STYLED_KIND_COUNT,
    NL_STYLE_COUNT,
};

static inline const char *nl_style_key(int style)
{
    return style == NL_STYLE_PRIVATE_FIELD ? "private-field" : nl_kind_name(style);
}

static inline bool nl_style_is_set(NlStyle style)
{
    return style.letter_case || style.prefix || style.suffix;
}

/* Everything is borrowed, and all but `sources` may be zero or NULL. */
typedef struct {
    NlRuleSet selected;
    /* The rules whose word changes may enter another rule's suggestion. `check` passes `selected`;
     * `fix` passes those that it applies, so that no judgement is applied unasked. */
    NlRuleSet applied;
    NlStyle styles[NL_LANGUAGE_COUNT][NL_STYLE_COUNT];
    GHashTable *acronyms;            /* "vat", in lower case, to "value added tax" */
    const char *const *ignore_names; /* patterns with * and ?, NULL-terminated */
    const NlSources *sources;        /* for the text around a doubtful name */
    unsigned jobs;                   /* how many threads may run rules */
} NlRuleSettings;

typedef struct {
    const NlRule *rule;
    NlId symbol;      /* NL_NONE for a finding about an expression or a use */
    const char *name; /* unqualified */
    const char *kind; /* nl_kind_name, or "expression" or "reference" where there is no symbol */
    NlPlace place;
    uint32_t length;        /* of the text to point at, in bytes */
    const char *message;    /* what is wrong and why; it does not hold the suggestion */
    const char *suggestion; /* NULL if there is none, or if it is a keyword or already taken */
    const char *insertion;  /* if set, the fix is no rename: this text goes in at `place` */
} NlFinding;

typedef struct {
    GArray *items; /* NlFinding, by file, offset and rule. They borrow names from the index */
    GStringChunk *strings;
} NlFindings;

/* Suppression comments, ignored names, files that are unchecked or generated, and names that
 * someone else chose are already left out. */
NlFindings *nl_rules_run(const NlIndex *index, const NlRuleSettings *settings);
void nl_findings_free(NlFindings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlFindings, nl_findings_free)

typedef enum {
    NL_ORIGIN_NONE, /* there is no convention: too few names, or no clear majority */
    NL_ORIGIN_CONFIGURED,
    NL_ORIGIN_INFERRED,
    NL_ORIGIN_PEP8,
} NlOrigin;

/* How one group of names is written, in the project or in a part with a dialect of its own. */
typedef struct {
    NlLanguage language;
    NlKind kind;
    const char *group; /* in the plural: "private fields", "typedefs" */
    const char *where; /* a folder ending in "/", a file or a class; NULL for the project */
    NlStyle style;     /* an affix is NULL unless it is customary */
    NlOrigin origin;
    uint32_t agreeing; /* of `total` names that show a case */
    uint32_t total;
} NlConvention;

typedef struct {
    GArray *items; /* NlConvention, by language and kind, each project's before its dialects */
    /* For `init`: what can be configured without changing a finding. A kind whose groups or
     * dialects differ is left unset. */
    NlStyle settled[NL_LANGUAGE_COUNT][NL_STYLE_COUNT];
    GStringChunk *strings;
} NlConventions;

NlConventions *nl_conventions_new(const NlIndex *index, const NlRuleSettings *settings);
void nl_conventions_free(NlConventions *conventions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlConventions, nl_conventions_free)
