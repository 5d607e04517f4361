/* Gives symbols and uses to the parameters of macros, which the parser never shows. */
#include "lang/c/facts.h"
#include "lang/c/study/study.h"

/* A macro may be defined again only with the very same tokens, so the parameters of equal
 * definitions move together. */
static uint64_t key_of_definition(const NlCMacro *macro)
{
    uint64_t key = 0;

    for (const NlCToken *token = macro->name; token < macro->end; token++) {
        g_autofree char *text = g_strndup(token->text, token->length);
        key = nl_c_key_text(key, text);
    }
    return key;
}

static NlId add_parameter(const NlCStudy *study, const NlCMacro *macro, const NlCToken *parameter,
                          NlText name)
{
    NlPlace start = nl_c_token_place(macro->text, macro->name);
    NlScope scope = {.key = nl_c_key_number(nl_c_key_text(nl_c_key_text(0, "macro"),
                                                          nl_index_path(study->index, start.file)),
                                            start.offset),
                     .parent = nl_c_global_scope(study->index),
                     .start = start,
                     .end = nl_c_token_place(macro->text, macro->end - 1).offset +
                            macro->end[-1].length,
                     .kind = NL_SCOPE_BLOCK};
    NlSymbol symbol = {.key = nl_c_key_number(scope.key, parameter - macro->name),
                       .name = name,
                       .scope = nl_index_add_scope(study->index, scope),
                       .place = nl_c_token_place(macro->text, parameter),
                       .flags = NL_C_LOCAL | NL_SYMBOL_GUESSED | NL_SYMBOL_FOLLOWER,
                       .kind = NL_KIND_UNSTYLED};

    return nl_index_add_symbol(study->index, symbol);
}

static NlId bind_parameter(const NlCStudy *study, const NlCMacro *macro, const NlCToken *parameter,
                           NlText name)
{
    NlId id = add_parameter(study, macro, parameter, name);

    for (const NlCToken *token = macro->name + 1; token < macro->end; token++) {
        NlPlace place = nl_c_token_place(macro->text, token);
        NlText word = nl_c_wanted_name(study, token);

        if (word == name)
            nl_index_add_use(study->added,
                             (NlUse){place, name, id, NL_NONE,
                                     NL_USE_SHIELDED | (token == parameter ? NL_USE_DECLARES : 0)});
        else if (word)
            nl_c_pin_taken(study, id, word, place, "the macro uses the new name already");
    }
    return id;
}

/* `twins` has the first symbol for each parameter of each definition. */
static void bind_in_text(const NlCStudy *study, NlCText *text, GHashTable *twins)
{
    NlCMacro macro;

    for (const NlCToken *hash = nl_c_tokens_first(&text->tokens); hash->kind; hash++) {
        if (!hash->opens_directive || !nl_c_macro_read(text, hash, &macro))
            continue;
        for (const NlCToken *token = macro.name + 1; token < macro.body; token++) {
            NlText name = nl_c_wanted_name(study, token);

            if (!name)
                continue;
            NlId id = bind_parameter(study, &macro, token, name);
            gpointer key = GSIZE_TO_POINTER(nl_c_key_number(key_of_definition(&macro), name));

            if (g_hash_table_contains(twins, key))
                nl_c_tie(study, id, GPOINTER_TO_UINT(g_hash_table_lookup(twins, key)));
            else
                g_hash_table_insert(twins, key, GUINT_TO_POINTER(id));
        }
    }
}

void nl_c_bind_macro_parameters(NlCStudy *study)
{
    g_autoptr(GHashTable) twins = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < study->texts->len; i++) {
        NlCText *text = g_ptr_array_index(study->texts, i);
        if (!text->is_outside && text->spells_wanted)
            bind_in_text(study, text, twins);
    }
}
