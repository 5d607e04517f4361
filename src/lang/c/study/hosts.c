/* Finds the #include lines that put a file between the braces of a function or a type. */
#include "lang/c/study/study.h"
#include "lang/c/units/includes.h"

static bool is_include(const NlCToken *token)
{
    return token->opens_directive && nl_c_token_is(nl_c_directive_keyword(token), "include") &&
           token[2].in_directive;
}

/* A macro in place of a header's name may stand for any that nothing is seen to include. */
static bool may_include(const NlCStudy *study, NlCSite header, const NlCText *guest)
{
    if (header.token->kind == NL_TOKEN_WORD)
        return nl_c_is_spare_header(study->index, guest->file);
    if (header.token->length < 2)
        return false;
    g_autofree char *path = g_strndup(header.token->text + 1, header.token->length - 2);

    return g_str_equal(nl_c_last_component(nl_index_path(study->index, guest->file)),
                       nl_c_last_component(path)) &&
           nl_index_files_may_meet(study->index, guest->file, header.text->file);
}

/* One host is dealt with at a time, so it can only be the last. */
static bool has_host(const NlCText *guest, NlCSite host)
{
    return guest->hosts->len &&
           g_array_index(guest->hosts, NlCSite, guest->hosts->len - 1).token == host.token;
}

/* Gives the host to the files that `header` may name, and to those that they include. */
static void add_host(const NlCStudy *study, NlCSite header, NlCSite host)
{
    for (guint i = 0; i < study->texts->len; i++) {
        const NlCText *guest = g_ptr_array_index(study->texts, i);
        if (guest->is_outside || has_host(guest, host) || !may_include(study, header, guest))
            continue;
        g_array_append_val(guest->hosts, host);
        for (const NlCToken *token = nl_c_tokens_first(&guest->tokens); token->kind; token++) {
            if (is_include(token))
                add_host(study, (NlCSite){guest, token + 2}, host);
        }
    }
}

void nl_c_note_hosts(NlCStudy *study, NlCText *text)
{
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        if (is_include(token) && nl_c_setting(text, token)->context != NL_C_IN_FILE)
            add_host(study, (NlCSite){text, token + 2}, (NlCSite){text, token + 2});
    }
}
