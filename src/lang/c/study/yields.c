/* Keeps the names that unparsed expansions declare, and guards against their capturing others. */
#include "lang/c/study/yields.h"

#include "index/lists.h"
#include "lang/c/facts.h"
#include "lang/c/study/unparsed.h"

/* A local belongs to its function. A field may be meant anywhere. */
static GArray *yielded(const NlCStudy *study, const NlCMention *mention, bool is_field)
{
    uint64_t key = mention->name;

    if (!is_field)
        key = nl_c_key_number(nl_c_key_number(key, mention->text->file),
                              nl_c_setting(mention->text, mention->site)->function);
    return nl_id_list(study->yields, GSIZE_TO_POINTER(key));
}

static bool is_in_parentheses(const NlCToken *token)
{
    int depth = 0;

    for (; depth >= 0 && token->kind && !nl_c_token_is_any(token, ";{}"); token--)
        depth += (token->kind == ')') - (token->kind == '(');
    return depth < 0;
}

static bool seems_declared(const NlCMention *mention)
{
    const NlCToken *token = mention->token;
    bool is_in_code = nl_c_setting(mention->text, mention->site)->context == NL_C_IN_CODE;

    return nl_c_token_is_any(token + 1, is_in_code ? "=;,[:" : "=;,[:)") &&
           (nl_c_token_is_any(token - 1, "*&") ||
            (token[-1].kind == NL_TOKEN_WORD &&
             !nl_c_token_in(token - 1, "return else goto case")));
}

static bool may_become(const NlCStudy *study, NlText name, NlText new_name)
{
    return nl_wanted_may_become(study->wanted, nl_index_text(study->index, name),
                                nl_index_text(study->index, new_name));
}

static void guard_against_capture(const NlCStudy *study, const NlCMention *local, const NlUse *uses,
                                  size_t count)
{
    static const char why[] = "a macro's local would capture a name in another configuration";
    NlPlace place = nl_c_token_place(local->text, local->site);

    for (const NlCToken *token = local->token + 1; token->kind; token++) {
        NlCMention later = {local->text, local->site, token, nl_c_wanted_name(study, token),
                            nl_c_role_of(local->text, local->site, token)};
        if (!later.name || later.role != NL_C_ROLE_PLAIN)
            continue;
        g_autoptr(GArray) meant = nl_ids_new();

        if (may_become(study, later.name, local->name))
            nl_c_look_up(study, &later, meant);
        for (guint i = 0; i < meant->len; i++)
            nl_c_pin_taken(study, g_array_index(meant, NlId, i), local->name, place, why);
        for (size_t i = 0; i < count && may_become(study, local->name, later.name); i++)
            nl_c_pin_taken(study, uses[i].symbol, later.name, place, why);
    }
}

void nl_c_note_yield(const NlCStudy *study, const NlCMention *mention, const NlUse *uses,
                     size_t count)
{
    const NlCSetting *setting = nl_c_setting(mention->text, mention->site);
    bool is_field = setting->context == NL_C_IN_RECORD && !is_in_parentheses(mention->token);

    if (!seems_declared(mention))
        return;
    if (setting->context == NL_C_IN_CODE)
        guard_against_capture(study, mention, uses, count);
    /* The uses share a token, so the first brings the others along. */
    if (count && setting->is_skipped)
        nl_ids_add(yielded(study, mention, is_field), uses->symbol);
}

void nl_c_declare_yield(const NlCStudy *study, const NlCMention *mention, const NlCPiece *piece,
                        GArray *found)
{
    if (mention->role != NL_C_ROLE_PLAIN || !seems_declared(mention))
        return;
    NlId local = nl_c_unparsed_local(study, piece->text, piece->origin);

    nl_ids_add(yielded(study, mention, false), local);
    nl_ids_add(found, local);
}

void nl_c_look_up_yielded(const NlCStudy *study, const NlCMention *mention, GArray *found)
{
    if (mention->role != NL_C_ROLE_PLAIN && mention->role != NL_C_ROLE_MEMBER)
        return;
    const GArray *symbols = yielded(study, mention, mention->role == NL_C_ROLE_MEMBER);

    for (guint i = 0; i < symbols->len; i++)
        nl_ids_add(found, g_array_index(symbols, NlId, i));
}
