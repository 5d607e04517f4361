/* Pins the names whose spelling matters to the preprocessor. */
#include "lang/c/facts.h"
#include "lang/c/study/study.h"

#include <string.h>

/* The wanted words in the text's strings, as a set of NlText. */
static GHashTable *words_in_strings(const NlCStudy *study, const NlCText *text)
{
    GHashTable *words = g_hash_table_new(NULL, NULL);

    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        const char *word = NULL;
        for (uint32_t offset = 0;
             token->kind == NL_TOKEN_STRING &&
             (word = nl_wanted_find(study->wanted, token->text, token->length, &offset));
             offset++)
            g_hash_table_add(words, GUINT_TO_POINTER(nl_index_intern(study->index, word)));
    }
    return words;
}

static void pin_operand(const NlCStudy *study, const NlCSetting *setting, const NlUse *use,
                        GHashTable *spelled)
{
    if (nl_c_has_fate(setting, NL_C_FATE_PASTED))
        nl_c_pin(study, use->symbol, NL_PIN_BUILT, use->place,
                 "a macro pastes it into another name");
    /* The message of a failed check is no data, unless a test spells it out to compare it. */
    if (nl_c_has_fate(setting, NL_C_FATE_QUOTED) ||
        (nl_c_has_fate(setting, NL_C_FATE_CHECKED) &&
         g_hash_table_contains(spelled, GUINT_TO_POINTER(use->name))))
        nl_c_pin(study, use->symbol, NL_PIN_DATA, use->place, "a macro turns it into a string");
}

/*     #define SCALE(size) (size * factor)      // `factor` can't become `size` */
static void pin_against_parameters(const NlCStudy *study, const NlCMacro *macro, const NlUse *use)
{
    for (const NlCToken *token = macro->name + 1; token < macro->body; token++) {
        NlText parameter = nl_c_wanted_name(study, token);
        if (parameter)
            nl_c_pin_taken(study, use->symbol, parameter, use->place,
                           "a macro that uses it has a parameter of the new name");
    }
}

/* A backslash at the end of a line can split a word, which no edit of whole words follows. */
void nl_c_pin_split_words(NlCStudy *study, NlCText *text)
{
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        if (token->kind != NL_TOKEN_WORD || token->text[token->length] != '\\')
            continue;
        NlPlace place = nl_c_token_place(text, token);
        g_autoptr(GString) word = g_string_new(NULL);
        for (const char *at = token->text;
             nl_is_word_byte(*at) || (*at == '\\' && at[1] && strchr("\r\n", at[1]));) {
            if (*at == '\\')
                at += at[1] == '\r' && at[2] == '\n' ? 3 : 2;
            else
                g_string_append_c(word, *at++);
        }
        NlText name =
            word->len > token->length ? nl_index_find_text(study->index, word->str) : NL_NONE;
        NL_EACH_NAMESAKE (id, study->index, name)
            nl_c_pin(study, id, NL_PIN_UNRESOLVED, place,
                     "a backslash splits a word that may mean it");
    }
}

void nl_c_pin_macro_operands(NlCStudy *study, NlCText *text)
{
    g_autoptr(GHashTable) spelled = words_in_strings(study, text);
    NlCMacro macro = {0};

    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        const NlCSetting *setting = nl_c_setting(text, token);
        if (token->opens_directive && !nl_c_macro_read(text, token, &macro))
            macro = (NlCMacro){0};
        bool is_in_body = macro.name && token >= macro.body && token < macro.end;
        if (!is_in_body && !setting->fates)
            continue;

        size_t count = 0;
        const NlUse *uses = nl_index_uses_at(study->index, nl_c_token_place(text, token), &count);
        for (size_t i = 0; i < count; i++) {
            if (!uses[i].symbol || (i && uses[i].symbol == uses[i - 1].symbol))
                continue;
            pin_operand(study, setting, &uses[i], spelled);
            if (is_in_body)
                pin_against_parameters(study, &macro, &uses[i]);
        }
    }
}
