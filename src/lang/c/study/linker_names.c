/* Matches link names, patterns of them and mangled names against the wanted symbols. */
#include "lang/c/study/linker_names.h"

#include "lang/c/facts.h"
#include "lang/c/study/roles.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

bool nl_c_has_link_name(const NlSymbol *symbol)
{
    return (symbol->flags & NL_C_PLAIN_LINK_NAME) &&
           !(symbol->flags & (NL_SYMBOL_OUTSIDE | NL_C_RELABELLED));
}

void nl_c_pin_link_name(const NlCStudy *study, const char *name, NlPlace place, const char *why)
{
    const GArray *symbols = nl_c_wide_symbols(study, nl_index_find_text(study->index, name));

    for (guint i = 0; i < symbols->len; i++) {
        if (nl_c_has_link_name(nl_index_symbol(study->index, g_array_index(symbols, NlId, i))))
            nl_c_pin(study, g_array_index(symbols, NlId, i), NL_PIN_STRING, place, why);
    }
}

void nl_c_reserve_link_name(const NlCStudy *study, const char *name, NlPlace place)
{
    NlText new_name = nl_index_intern(study->index, name);
    const GArray *symbols = nl_c_future_symbols(study, new_name);

    for (guint i = 0; i < symbols->len; i++) {
        if (nl_c_has_link_name(nl_index_symbol(study->index, g_array_index(symbols, NlId, i))))
            nl_c_pin_taken(study, g_array_index(symbols, NlId, i), new_name, place,
                           "another symbol has the new name at link time");
    }
}

void nl_c_reserve_skipped_link_names(NlCStudy *study, NlCText *text)
{
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        NlText name = nl_c_setting(text, token)->is_skipped && !token->in_directive
                          ? nl_c_wanted_name(study, token)
                          : NL_NONE;

        if (name && nl_c_looks_declared(token, NL_C_IN_FILE) && token[1].kind != '{' &&
            nl_c_setting(text, token)->context == NL_C_IN_FILE &&
            !nl_c_statement_has(text, token, "static typedef using"))
            nl_c_reserve_link_name(study, nl_index_text(study->index, name),
                                   nl_c_token_place(text, token));
    }
}

void nl_c_pin_link_pattern(const NlCStudy *study, const char *pattern, NlPlace place)
{
    const GPtrArray *names = nl_wanted_names(study->wanted);

    for (guint i = 0; i < names->len; i++) {
        if (fnmatch(pattern, g_ptr_array_index(names, i), 0) == 0)
            nl_c_pin_link_name(study, g_ptr_array_index(names, i), place,
                               "its name may be built to look it up at run time");
    }
}

static void pin_component(const NlCStudy *study, const char *start, size_t length, NlPlace place)
{
    if (!nl_wanted_has(study->wanted, start, length))
        return;
    const GArray *symbols =
        nl_c_wide_symbols(study, nl_index_intern_bytes(study->index, start, length));

    for (guint i = 0; i < symbols->len; i++) {
        NlId id = g_array_index(symbols, NlId, i);
        if (nl_index_symbol(study->index, id)->flags & NL_C_CPP)
            nl_c_pin(study, id, NL_PIN_STRING, place, "it is part of a mangled name");
    }
}

void nl_c_pin_mangled_names(const NlCStudy *study, const char *text, size_t length, NlPlace place)
{
    const char *end = text + length;

    for (const char *at = text; (at = memmem(at, end - at, "_Z", 2));) {
        NlPlace start = {place.file, place.offset + (at - text)};
        /* Each name follows its length. Any digit may start one, as other parts have digits too. */
        for (at += 2; at < end && nl_is_word_byte(*at); at++) {
            char *name = NULL;
            size_t name_length = g_ascii_isdigit(*at) ? strtoul(at, &name, 10) : 0;
            if (name_length && name_length <= (size_t)(end - name))
                pin_component(study, name, name_length, start);
        }
    }
}

bool nl_c_is_distinctive(const char *name)
{
    for (const char *at = name + 1; at[-1] && *at; at++) {
        if (*at == '_' || (g_ascii_isupper(*at) && g_ascii_islower(at[-1])))
            return true;
    }
    return false;
}
