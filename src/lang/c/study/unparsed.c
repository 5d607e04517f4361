/* Declares the macros, globals, members and locals of skipped branches. */
#include "lang/c/study/unparsed.h"

#include "lang/c/facts.h"
#include "lang/c/study/roles.h"
#include "lang/c/study/surroundings.h"

#include <string.h>

static uint64_t key_in(const NlCStudy *study, const NlCText *text, const char *what,
                       uint32_t number)
{
    return nl_c_key_number(
        nl_c_key_text(nl_c_key_text(0, what), nl_index_path(study->index, text->file)), number);
}

static NlId unparsed_scope(const NlCStudy *study, const NlCText *text, const NlCToken *site,
                           NlScopeKind kind)
{
    const NlCSetting *setting = nl_c_setting(text, site);
    /* The records of one file share a scope, at worst for a needless conflict. */
    uint32_t number = kind == NL_SCOPE_CLASS ? 0 : setting->function + 1;
    NlScope scope = {.key = key_in(study, text, "scope", number),
                     .parent = setting->scope,
                     .start = nl_c_token_place(text, site),
                     .kind = kind};

    scope.end = scope.start.offset;
    return nl_index_add_scope(study->index, scope);
}

NlId nl_c_scope_at(const NlCStudy *study, const NlCText *text, const NlCToken *site)
{
    const NlCSetting *setting = nl_c_setting(text, site);
    NlScopeKind kind = nl_index_scope(study->index, setting->scope)->kind;

    if (kind == NL_SCOPE_FUNCTION || kind == NL_SCOPE_BLOCK)
        return setting->scope;
    return unparsed_scope(study, text, site, NL_SCOPE_FUNCTION);
}

static NlId add_unparsed(const NlCStudy *study, const NlCText *text, const NlCToken *name,
                         NlSymbol symbol)
{
    symbol.place = nl_c_token_place(text, name);
    symbol.key = key_in(study, text, "symbol", symbol.place.offset);
    symbol.name = nl_c_token_name(study, name);
    symbol.flags |= NL_SYMBOL_GUESSED | NL_SYMBOL_FOLLOWER;
    return nl_index_add_symbol(study->index, symbol);
}

NlId nl_c_unparsed_local(const NlCStudy *study, const NlCText *text, const NlCToken *name)
{
    NlSymbol local = {
        .scope = nl_c_scope_at(study, text, name), .flags = NL_C_LOCAL, .kind = NL_KIND_VARIABLE};
    return add_unparsed(study, text, name, local);
}

static bool has_parsed_namesake(const NlCStudy *study, NlText name)
{
    const GArray *namesakes = nl_c_wide_symbols(study, name);

    for (guint i = 0; i < namesakes->len; i++) {
        if (!(nl_index_symbol(study->index, g_array_index(namesakes, NlId, i))->flags &
              NL_SYMBOL_GUESSED))
            return true;
    }
    return false;
}

/* Any other declaration may repeat or override one of another platform's. */
static bool is_surely_own(const NlCText *text, const NlCToken *token)
{
    if (nl_c_setting(text, token)->context == NL_C_IN_RECORD)
        return nl_c_declares_object(text, token) && !nl_c_is_in_skipped_class(text, token);
    return nl_c_setting(text, token)->context == NL_C_IN_FILE &&
           nl_c_statement_has(text, token, "static") &&
           (nl_c_declares_object(text, token) || token[1].kind == '(');
}

static void declare_wide(const NlCStudy *study, const NlCText *text, const NlCToken *token)
{
    const NlCSetting *setting = nl_c_setting(text, token);
    bool is_in_parsed_class = nl_index_scope(study->index, setting->scope)->kind == NL_SCOPE_CLASS;
    NlSymbol symbol = {.scope = setting->scope, .kind = NL_KIND_GLOBAL};

    if (token[1].kind == '{' && nl_c_token_in(token - 1, "struct union class enum")) {
        symbol.kind = NL_KIND_TYPE;
        symbol.space = text->is_cpp ? NL_SPACE_ORDINARY : NL_SPACE_TAG;
    } else if (setting->context == NL_C_IN_RECORD) {
        symbol.kind = NL_KIND_FIELD;
        if (!is_in_parsed_class)
            symbol.scope = unparsed_scope(study, text, token, NL_SCOPE_CLASS);
    }
    NlId id = add_unparsed(study, text, token, symbol);
    if (!has_parsed_namesake(study, nl_index_symbol(study->index, id)->name) &&
        !nl_c_text_declarator(text, token, token, NULL) && !is_surely_own(text, token))
        nl_c_pin(study, id, NL_PIN_UNRESOLVED, nl_c_token_place(text, token),
                 "only a branch that is not compiled declares it");
}

static void declare_macro(const NlCStudy *study, const NlCMacro *macro)
{
    NlText name = nl_c_wanted_name(study, macro->name);
    if (!name)
        return;
    uint32_t flags = (macro->is_callable ? NL_SYMBOL_CALLABLE : 0) |
                     (nl_c_setting(macro->text, macro->name)->is_skipped ? NL_C_SKIPPED : 0);
    NlId id = nl_c_add_macro(study->index, name, nl_c_token_place(macro->text, macro->name), flags);
    NlSymbol *symbol = nl_index_symbol(study->index, id);

    /* One definition without parameters is enough to capture every token. */
    if (symbol->flags & NL_C_OBJECT_LIKE)
        symbol->flags &= ~NL_SYMBOL_CALLABLE;
}

/* Whether the word seems to be the name that a type or a namespace is being given. */
static bool names_type(const NlCToken *token, bool is_in_typedef)
{
    if (token[-1].kind == '}' || token[1].kind == '{' || nl_c_token_is(token - 1, "namespace") ||
        nl_c_token_is(token + 1, "final"))
        return true;
    if (is_in_typedef)
        return nl_c_token_is_any(token + 1, ";,[()=") || nl_c_token_is(token + 1, "__attribute__");
    return nl_c_token_in(token - 1, "class struct typename") &&
           nl_c_token_is_any(token + 1, ":=,>");
}

static void declare_skipped_word(NlCStudy *study, const NlCText *text, const NlCToken *token,
                                 bool is_in_typedef)
{
    size_t count = 0;

    if (names_type(token, is_in_typedef))
        g_hash_table_add(study->skipped_types, (void *)token);
    if (!text->spells_wanted || !nl_c_wanted_name(study, token) ||
        nl_index_uses_at(study->index, nl_c_token_place(text, token), &count))
        return;
    const NlCDeclarator *declarator = nl_c_text_declarator(text, token, token, NULL);
    if ((!declarator || declarator->name != token) &&
        nl_c_looks_declared(token, nl_c_setting(text, token)->context))
        declare_wide(study, text, token);
}

void nl_c_declare_unparsed(NlCStudy *study, NlCText *text)
{
    bool is_in_typedef = false;
    NlCMacro macro;

    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        if (token->opens_directive && nl_c_macro_read(text, token, &macro))
            declare_macro(study, &macro);
        if (token->in_directive || !nl_c_setting(text, token)->is_skipped)
            continue;
        is_in_typedef =
            token->kind != ';' && (is_in_typedef || nl_c_token_in(token, "typedef using"));
        if (token->kind == NL_TOKEN_WORD)
            declare_skipped_word(study, text, token, is_in_typedef);
    }
}
