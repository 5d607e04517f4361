/* Reads the heads of skipped namespaces, classes and methods. */
#include "lang/c/study/surroundings.h"

#include "index/lists.h"

static bool is_skipped_brace(const NlCText *text, const NlCToken *token)
{
    return token->kind == '{' && !token->in_directive && nl_c_setting(text, token)->is_skipped;
}

static bool opens_class(const NlCText *text, const NlCToken *brace)
{
    return nl_c_setting(text, brace + 1)->context == NL_C_IN_RECORD;
}

static void add_scopes_named(const NlCStudy *study, const NlCText *text, const NlCToken *word,
                             GArray *scopes)
{
    const GArray *inherited = g_hash_table_lookup(study->skipped_bases, word);

    for (guint i = 0; inherited && i < inherited->len; i++)
        nl_ids_add(scopes, g_array_index(inherited, NlId, i));
    NL_EACH_NAMESAKE (id, study->index, nl_c_token_name(study, word)) {
        const NlSymbol *symbol = nl_index_symbol(study->index, id);

        if ((symbol->kind == NL_KIND_TYPE || symbol->kind == NL_KIND_NAMESPACE) && symbol->body &&
            nl_c_is_visible(study, id, text->file))
            nl_ids_add(scopes, symbol->body);
    }
}

/* Reads the statement of `end` up to there: a namespace's names, a class's bases, and qualifiers.
 */
static void read_head(const NlCStudy *study, const NlCText *text, const NlCToken *end,
                      GArray *scopes)
{
    bool takes_all = false;

    for (const NlCToken *at = nl_c_statement_of(text, end); at < end && at->kind != '('; at++) {
        if (at->kind == NL_TOKEN_WORD && !at->in_directive &&
            (takes_all || at[1].kind == NL_TOKEN_SCOPE || at[1].kind == '<'))
            add_scopes_named(study, text, at, scopes);
        takes_all |= nl_c_token_is(at, "namespace") || (at->kind == ':' && opens_class(text, end));
    }
}

/* The word before the list of bases, or NULL if there is no such list. */
static const NlCToken *name_of_derived(const NlCText *text, const NlCToken *brace)
{
    for (const NlCToken *at = brace; at > nl_c_statement_of(text, brace); at--) {
        if (at->kind == ':')
            return at - 1 - nl_c_token_is(at - 1, "final");
    }
    return NULL;
}

void nl_c_note_skipped_bases(NlCStudy *study, NlCText *text)
{
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        const NlCToken *name =
            text->is_cpp && is_skipped_brace(text, token) && opens_class(text, token)
                ? name_of_derived(text, token)
                : NULL;
        if (!name)
            continue;
        GArray *scopes = nl_ids_new();

        add_scopes_named(study, text, name, scopes);
        read_head(study, text, token, scopes);
        g_hash_table_insert(study->skipped_bases, (void *)name, scopes);
    }
}

void nl_c_list_surroundings(const NlCStudy *study, const NlCText *text, const NlCToken *site,
                            GArray *scopes)
{
    if (nl_c_setting(text, site)->is_in_initialisers)
        read_head(study, text, site, scopes);
    for (const NlCToken *brace = nl_c_brace_around(text, site); is_skipped_brace(text, brace);
         brace = nl_c_brace_around(text, brace)) {
        if (nl_c_setting(text, brace)->context != NL_C_IN_CODE || opens_class(text, brace))
            read_head(study, text, brace, scopes);
    }
}

const NlCToken *nl_c_skipped_method_around(const NlCText *text, const NlCToken *site)
{
    const NlCToken *end = site;

    while (nl_c_setting(text, end)->context == NL_C_IN_CODE &&
           is_skipped_brace(text, nl_c_brace_around(text, end)))
        end = nl_c_brace_around(text, end);
    if (site->in_directive || nl_c_setting(text, end)->context != NL_C_IN_FILE ||
        (end == site && !nl_c_setting(text, site)->is_in_initialisers))
        return NULL;
    for (const NlCToken *at = nl_c_statement_of(text, end); at < end && at->kind != '('; at++) {
        if (at->in_directive || !nl_c_setting(text, at)->is_skipped)
            break;
        if (at[-1].kind == NL_TOKEN_SCOPE &&
            (at[1].kind == '(' || at->kind == '~' || nl_c_token_is(at, "operator")))
            return at;
    }
    return NULL;
}

bool nl_c_is_in_skipped_class(const NlCText *text, const NlCToken *site)
{
    for (const NlCToken *brace = nl_c_brace_around(text, site); is_skipped_brace(text, brace);
         brace = nl_c_brace_around(text, brace)) {
        if (opens_class(text, brace))
            return true;
    }
    return false;
}

bool nl_c_follows_skipped_using(const NlCText *text, const NlCToken *site)
{
    uint32_t function = nl_c_setting(text, site)->function;

    for (; site->kind && nl_c_setting(text, site)->function == function; site--) {
        if (nl_c_setting(text, site)->is_skipped && nl_c_token_is(site, "using") &&
            site[2].kind != '=')
            return true;
    }
    return false;
}
