/* Pins the names that outside headers, or any directive, depend on without a use to show for it. */
#include "lang/c/facts.h"
#include "lang/c/study/study.h"

#include <string.h>

typedef struct {
    NlCStudy *study;
    NlCText *text;
    GHashTable *seen;       /* each name, with how the text has used it */
    bool has_own_templates; /* a library other than the standard one, whose hooks are known */
} Reader;

typedef enum {
    IN_CODE,
    IN_MACRO,
    IN_CONDITION,
} Where;

static bool is_own(const NlSymbol *symbol)
{
    return !(symbol->flags & (NL_SYMBOL_OUTSIDE | NL_SYMBOL_GUESSED));
}

/* A macro that a source defines after its last #include can touch only other macros' bodies. */
static bool may_precede_headers(const NlCStudy *study, const NlSymbol *macro)
{
    for (guint i = 0; !(macro->flags & NL_SYMBOL_EXPORTED) && i < study->texts->len; i++) {
        const NlCText *text = g_ptr_array_index(study->texts, i);
        if (text->file != macro->place.file)
            continue;
        for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
            if (nl_c_token_is(nl_c_directive_keyword(token), "include") &&
                nl_c_token_place(text, token).offset > macro->place.offset)
                return true;
        }
        return false;
    }
    return true;
}

static bool may_replace(const Reader *reader, NlId id, const NlCToken *token, Where where)
{
    const NlCStudy *study = reader->study;
    const NlSymbol *macro = nl_index_symbol(study->index, id);

    return macro->kind == NL_KIND_MACRO &&
           (where == IN_CONDITION || !(macro->flags & NL_SYMBOL_CALLABLE) ||
            token[1].kind == '(') &&
           nl_index_files_meet(study->index, macro->place.file, reader->text->file) &&
           (where == IN_MACRO || !reader->text->is_outside || may_precede_headers(study, macro));
}

/* A template can reach a member through a parameter's type, and a function by its arguments. */
static bool may_be_hook(const Reader *reader, const NlSymbol *symbol, const NlCToken *token)
{
    const NlIndex *index = reader->study->index;
    bool is_member_access = token[-1].kind == '.' || token[-1].kind == NL_TOKEN_ARROW ||
                            token[-1].kind == NL_TOKEN_SCOPE;

    if (!reader->has_own_templates || !(symbol->flags & NL_C_CPP) ||
        (symbol->flags & NL_SYMBOL_PRIVATE) ||
        !nl_index_files_meet(index, symbol->place.file, reader->text->file))
        return false;
    if (nl_index_scope(index, symbol->scope)->kind == NL_SCOPE_CLASS)
        return is_member_access && !nl_c_token_is(token - 2, "std");
    return symbol->kind == NL_KIND_FUNCTION && !is_member_access && token[1].kind == '(';
}

/* A library that declares the name itself most likely means its own. */
static bool is_declared_outside(const NlCStudy *study, const GArray *symbols)
{
    for (guint i = 0; i < symbols->len; i++) {
        const NlSymbol *symbol = nl_index_symbol(study->index, g_array_index(symbols, NlId, i));
        if (symbol->flags & NL_SYMBOL_OUTSIDE)
            return true;
    }
    return false;
}

static void read_word(const Reader *reader, const NlCToken *token, NlText name, Where where)
{
    const NlCStudy *study = reader->study;
    const GArray *symbols = nl_c_wide_symbols(study, name);
    const GArray *rivals = nl_c_future_symbols(study, name);
    NlPlace place = nl_c_token_place(reader->text, token);

    for (guint i = 0; reader->text->is_outside && i < symbols->len; i++) {
        NlId id = g_array_index(symbols, NlId, i);
        const NlSymbol *symbol = nl_index_symbol(study->index, id);
        if (!is_own(symbol))
            continue;
        if (where != IN_CODE && may_replace(reader, id, token, where))
            nl_c_pin(study, id, NL_PIN_OUTSIDE, place, "an outside header tests or uses the macro");
        else if (where != IN_CONDITION && may_be_hook(reader, symbol, token) &&
                 !is_declared_outside(study, symbols))
            nl_c_pin(study, id, NL_PIN_OUTSIDE, place, "an outside template may call it by name");
    }
    for (guint i = 0; i < rivals->len; i++) {
        if (may_replace(reader, g_array_index(rivals, NlId, i), token, where))
            nl_c_pin_taken(
                study, g_array_index(rivals, NlId, i), name, place,
                reader->text->is_outside
                    ? "as a macro, the new name would replace a word of an outside header"
                    : "a directive tests or removes a macro of the new name");
    }
}

static void read_text(Reader *reader)
{
    NlCText *text = reader->text;
    Where where = IN_CODE;
    NlCMacro macro = {0};

    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        if (token->opens_directive) {
            where = nl_c_macro_read(text, token, &macro) ? IN_MACRO : IN_CONDITION;
            token = nl_c_token_in(token + 1, "error warning pragma include")
                        ? nl_c_directive_end(token) - 1
                        : token + (nl_c_directive_keyword(token)->kind != NL_TOKEN_NONE);
            continue;
        }
        if (!token->in_directive)
            where = IN_CODE;
        NlText name = nl_c_wanted_name(reader->study, token);
        if (!name || (!text->is_outside && where != IN_CONDITION) ||
            (where == IN_MACRO &&
             (nl_c_macro_parameter(&macro, token) >= 0 || nl_c_is_paste_operand(token))))
            continue;
        uint64_t usage =
            ((uint64_t)name << 24U) | (where << 16U) | (token[-1].kind << 8U) | token[1].kind;
        if (g_hash_table_add(reader->seen, GSIZE_TO_POINTER(usage)))
            read_word(reader, token, name, where);
    }
}

void nl_c_pin_for_outside_code(NlCStudy *study)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Reader reader = {study, NULL, seen, false};

    for (guint i = 0; i < study->texts->len; i++) {
        reader.text = g_ptr_array_index(study->texts, i);
        if (!reader.text->spells_wanted)
            continue;
        reader.has_own_templates =
            reader.text->is_cpp &&
            !strstr(nl_index_path(study->index, reader.text->file), "/c++/") &&
            strstr(reader.text->source->text, "template");
        g_hash_table_remove_all(seen);
        read_text(&reader);
    }
}
