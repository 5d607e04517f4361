/* Keeps the names that unparsed expansions declare, and guards against their capturing others. */
#include "lang/c/study/yields.h"

#include "index/lists.h"
#include "lang/c/facts.h"

/* A local belongs to its function. A field may be meant anywhere. */
static GArray *yielded(const NlCStudy *study, const NlCMention *mention, bool is_field)
{
    uint64_t key = mention->name;

    if (!is_field)
        key = nl_c_key_number(nl_c_key_number(key, mention->text->file),
                              nl_c_setting(mention->text, mention->site)->function);
    return nl_id_list(study->yields, GSIZE_TO_POINTER(key));
}

static bool seems_declared(const NlCToken *token)
{
    return nl_c_token_is_any(token + 1, "=;,[:") &&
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
    bool is_field = setting->context == NL_C_IN_RECORD;

    if (!seems_declared(mention->token) || (!is_field && setting->context != NL_C_IN_CODE))
        return;
    if (!is_field)
        guard_against_capture(study, mention, uses, count);
    /* The uses share a token, so the first brings the others along. */
    if (count && setting->is_skipped)
        nl_ids_add(yielded(study, mention, is_field), uses->symbol);
}

void nl_c_look_up_yielded(const NlCStudy *study, const NlCMention *mention, GArray *found)
{
    if (mention->role != NL_C_ROLE_PLAIN && mention->role != NL_C_ROLE_MEMBER)
        return;
    const GArray *symbols = yielded(study, mention, mention->role == NL_C_ROLE_MEMBER);

    for (guint i = 0; i < symbols->len; i++)
        nl_ids_add(found, g_array_index(symbols, NlId, i));
}
