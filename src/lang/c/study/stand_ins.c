/* Keeps `fix` from what the project declares only where the platform lacks it.
 *
 *     #ifndef HAVE_SOCKLEN_T
 *     typedef int socklen_t;       // elsewhere, the uses mean the system's
 *     #endif
 */
#include "lang/c/facts.h"
#include "lang/c/study/study.h"

#include <fnmatch.h>

/* What is known of a symbol's tokens. */
enum {
    HAS_OWN = 1 << 0, /* it is declared other than as a fallback, or in a skipped branch too */
    ALWAYS_USED = 1 << 1,
    IS_DEFAULT = 1 << 2,    /* a macro that is defined unless it already is */
    IS_IN_WRAPPER = 1 << 3, /* a header that stands before the system's declares it */
    IS_FALLBACK = 1 << 4,   /* a branch that is taken when something is absent declares it */
};

static bool is_default(const NlCToken *name)
{
    const NlCToken *test = name - 3;

    if (!test->kind || !test->in_directive)
        return false;
    return nl_c_tokens_equal(test->kind == ')' ? test - 1 : test, name);
}

/* The #if branches around a token. Depths count from 1, and 0 stands for none. */
typedef struct {
    int depth;
    int fallback_depth; /* of the outermost that is taken when something is absent */
    bool wraps_system_header;
} Branches;

static void follow_directive(Branches *branches, const NlCText *text, const NlCToken *hash)
{
    const NlCToken *keyword = nl_c_directive_keyword(hash);

    branches->wraps_system_header |= nl_c_token_is(keyword, "include_next");
    if (nl_c_token_in(keyword, "else elif endif") && branches->fallback_depth == branches->depth)
        branches->fallback_depth = 0;
    branches->depth += nl_c_token_in(keyword, "if ifdef ifndef") - nl_c_token_is(keyword, "endif");
    bool is_negative = nl_c_token_in(keyword, "ifndef else") ||
                       (nl_c_token_in(keyword, "if elif") && nl_c_directive_has(hash, "!"));
    if (is_negative && nl_c_setting(text, keyword)->is_optional && !branches->fallback_depth)
        branches->fallback_depth = branches->depth;
}

static unsigned traits_of(const Branches *branches, const NlCSetting *setting,
                          const NlCToken *token, const NlUse *use)
{
    bool defines_macro =
        token[-1].kind && token[-2].opens_directive && nl_c_token_is(token - 1, "define");
    bool may_declare = setting->is_skipped && (use->flags & NL_USE_GUESSED) &&
                       setting->context != NL_C_IN_CODE && !token->in_directive;

    if (!defines_macro && !may_declare && !(use->flags & NL_USE_DECLARES))
        return setting->is_optional || token->in_directive ? 0 : ALWAYS_USED;
    if (branches->wraps_system_header && branches->fallback_depth && !setting->is_skipped)
        return IS_IN_WRAPPER;
    if (defines_macro && is_default(token))
        return IS_DEFAULT;
    return branches->fallback_depth && !setting->is_skipped ? IS_FALLBACK : HAS_OWN;
}

static void note_traits(const NlCStudy *study, const NlCText *text, uint8_t *traits)
{
    Branches branches = {0};

    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        size_t count = 0;
        const NlUse *uses = NULL;

        if (token->opens_directive)
            follow_directive(&branches, text, token);
        if (nl_c_wanted_name(study, token))
            uses = nl_index_uses_at(study->index, nl_c_token_place(text, token), &count);
        for (size_t i = 0; i < count; i++)
            traits[uses[i].symbol] |=
                traits_of(&branches, nl_c_setting(text, token), token, &uses[i]);
    }
}

/* POSIX reserves these for its headers. */
static bool has_system_prefix(const char *name)
{
    return fnmatch(
               "@(@(AF|AI|AT|CLOCK|DT|F|FD|IP|IPPROTO|IPV6|MADV|MAP|MSG|NI|O|PF|POSIX|PROT|RLIMIT|"
               "RTLD|S|SA|SO|SOCK|SOL|TCP|_PC|_SC)_*|@(E|SIG|POLL)+([A-Z0-9])|PRI[a-zX]*)",
               name, FNM_EXTMATCH) == 0;
}

static bool is_in_namespace(const NlIndex *index, const NlSymbol *symbol)
{
    NlId scope = symbol->scope;

    while (scope && nl_index_scope(index, scope)->kind != NL_SCOPE_NAMESPACE)
        scope = nl_index_scope(index, scope)->parent;
    return scope != NL_NONE;
}

static bool is_stand_in(const NlIndex *index, const NlSymbol *symbol, unsigned traits)
{
    if (traits & IS_IN_WRAPPER)
        return !(symbol->flags & NL_C_LOCAL);
    if (traits & HAS_OWN)
        return false;
    if (traits & IS_DEFAULT)
        return has_system_prefix(nl_index_text(index, symbol->name)) ||
               nl_c_is_near_missing_header(index, symbol->place.file);
    return traits == (IS_FALLBACK | ALWAYS_USED) && !is_in_namespace(index, symbol) &&
           !(symbol->flags &
             (NL_C_LOCAL | NL_SYMBOL_OUTSIDE | NL_SYMBOL_GUESSED | NL_SYMBOL_BY_MACRO));
}

void nl_c_pin_stand_ins(NlCStudy *study)
{
    const NlIndex *index = study->index;
    g_autofree uint8_t *traits = g_new0(uint8_t, index->symbols->len);

    for (guint i = 0; i < study->texts->len; i++) {
        const NlCText *text = g_ptr_array_index(study->texts, i);
        if (!text->is_outside && text->spells_wanted)
            note_traits(study, text, traits);
    }
    for (NlId id = 1; id < index->symbols->len; id++) {
        NlSymbol *symbol = nl_index_symbol(index, id);
        /* Whoever builds the project can set it. */
        if (traits[id] & IS_DEFAULT)
            symbol->flags |= NL_SYMBOL_EXPORTED;
        if (traits[id] && is_stand_in(index, symbol, traits[id]))
            nl_c_pin(
                study, id, NL_PIN_DATA, symbol->place,
                "only some configurations declare it, and the others may take it from the system");
    }
}
