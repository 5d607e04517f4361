/* Follows the strings that name a symbol, or pins it where they can't be followed. */
#include "lang/c/facts.h"
#include "lang/c/study/linker_names.h"

#include <string.h>

typedef struct {
    NlCStudy *study;
    const NlCText *text;
    const NlCToken *string;
    char *content; /* between the quotes */
    bool looks_up_computed_names;
} Reader;

static bool is_lookup_function(const NlCToken *token)
{
    return token[1].kind == '(' &&
           nl_c_token_in(token, "dlsym dlvsym dlfunc GetProcAddress g_module_symbol lt_dlsym "
                                "SDL_LoadFunction uv_dlsym");
}

/* The word before the parentheses that hold the token. */
static const NlCToken *callee_of(const NlCToken *token)
{
    for (int depth = 0; token->kind && !nl_c_token_is_any(token, ";{}"); token--) {
        depth += (token->kind == ')') - (token->kind == '(');
        if (depth < 0) {
            while (token[-1].kind &&
                   nl_c_token_in(token - 1, "volatile __volatile__ __volatile goto inline"))
                token--;
            return token - 1;
        }
    }
    return token;
}

/* Whether the name that some call looks up is not a plain string. */
static bool has_computed_lookup(const NlCText *text)
{
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        if (!is_lookup_function(token))
            continue;
        const NlCToken *argument = token + 1;
        for (int depth = 0; argument->kind && !(depth == 1 && argument->kind == ','); argument++) {
            depth += (argument->kind == '(') - (argument->kind == ')');
            if (!depth)
                break;
        }
        if (argument->kind == ',' &&
            !(argument[1].kind == NL_TOKEN_STRING && nl_c_token_is_any(argument + 2, ",)")))
            return true;
    }
    return false;
}

static NlPlace place_in_string(const Reader *reader, uint32_t offset)
{
    NlPlace place = nl_c_token_place(reader->text, reader->string);

    place.offset += strcspn(reader->string->text, "\"") + 1 + offset;
    return place;
}

static bool is_addressable(const NlIndex *index, const NlSymbol *symbol)
{
    return nl_index_scope(index, symbol->scope)->kind == NL_SCOPE_GLOBAL &&
           (symbol->kind == NL_KIND_FUNCTION || symbol->kind == NL_KIND_GLOBAL ||
            symbol->kind == NL_KIND_CONSTANT);
}

typedef enum {
    FOLLOW_MACROS,
    FOLLOW_OBJECTS,
    PIN_OBJECTS,
} Action;

static void act_on_symbol(const Reader *reader, Action action, NlId id, NlPlace place)
{
    const NlCStudy *study = reader->study;
    const NlSymbol *symbol = nl_index_symbol(study->index, id);
    bool fits = action == FOLLOW_MACROS
                    ? symbol->kind == NL_KIND_MACRO
                    : is_addressable(study->index, symbol) && !(symbol->flags & NL_C_RELABELLED);

    if (!fits || !nl_c_is_visible(study, id, place.file))
        return;
    if (action == PIN_OBJECTS)
        nl_c_pin(study, id, NL_PIN_STRING, place, "assembly code names it");
    else
        nl_index_add_use(study->added, (NlUse){place, symbol->name, id, NL_NONE,
                                               NL_USE_IN_STRING | NL_USE_GUESSED});
}

/* In assembly a word may follow an escape, as in "\tjmp\tretry". */
static void act_on_words(const Reader *reader, Action action)
{
    const NlCStudy *study = reader->study;
    g_autofree char *content = g_strdup(reader->content);
    const char *word = NULL;

    for (char *escape = content; (escape = strchr(escape, '\\')) && escape[1]; escape += 2)
        escape[1] = ' ';
    for (uint32_t offset = 0;
         (word = nl_wanted_find(study->wanted, content, strlen(content), &offset)); offset++) {
        const GArray *symbols = nl_c_wide_symbols(study, nl_index_intern(study->index, word));
        for (guint i = 0; i < symbols->len; i++)
            act_on_symbol(reader, action, g_array_index(symbols, NlId, i),
                          place_in_string(reader, offset));
    }
}

static void read_assembly(const Reader *reader)
{
    const NlCStudy *study = reader->study;
    NlPlace place = place_in_string(reader, 0);

    act_on_words(reader, PIN_OBJECTS);
    nl_c_pin_mangled_names(study, reader->content, strlen(reader->content), place);
    if (nl_wanted_has(study->wanted, reader->content, strlen(reader->content)))
        nl_c_reserve_link_name(study, reader->content, place);
}

static void read_lookup(const Reader *reader, bool is_certain)
{
    const NlCStudy *study = reader->study;
    NlPlace place = place_in_string(reader, 0);
    const char *hole = strstr(reader->content, "%s");
    size_t length = strlen(reader->content);

    if (nl_wanted_has(study->wanted, reader->content, length)) {
        nl_c_pin_link_name(study, reader->content, place,
                           is_certain ? "it is looked up by name at run time"
                                      : "a string may be used to look it up at run time");
    } else if (length > 2 &&
               (hole || reader->content[0] == '_' || reader->content[length - 1] == '_')) {
        g_auto(GStrv) fixed = g_strsplit(reader->content, "%s", -1);
        g_autofree char *joined = g_strjoinv("*", fixed);
        g_autofree char *pattern = g_strconcat(!hole && joined[0] == '_' ? "*" : "", joined,
                                               !hole && joined[0] != '_' ? "*" : "", NULL);
        if (strlen(pattern) > 3 && strspn(pattern, "*_") < strlen(pattern))
            nl_c_pin_link_pattern(study, pattern, place);
    }
    nl_c_pin_mangled_names(study, reader->content, length, place);
}

/* In a macro's body, the string may mean a local of any function that expands it. */
static bool is_in_sight(const Reader *reader, NlId id)
{
    const NlIndex *index = reader->study->index;
    const NlSymbol *symbol = nl_index_symbol(index, id);

    if (!(symbol->flags & NL_C_LOCAL) || reader->string->in_directive)
        return nl_c_is_visible(reader->study, id, reader->text->file);
    if (symbol->flags & NL_SYMBOL_GUESSED)
        return symbol->place.file == reader->text->file;
    return nl_scope_holds(nl_index_scope(index, symbol->scope), place_in_string(reader, 0));
}

/*     _Pragma("omp parallel for reduction(+ : total)") */
static void pin_clause_words(const Reader *reader)
{
    const NlCStudy *study = reader->study;
    const char *content = reader->content;
    const char *word = NULL;

    for (uint32_t offset = 0;
         (word = nl_wanted_find(study->wanted, content, strlen(content), &offset)); offset++) {
        bool is_in_clause = memchr(content, '(', offset) != NULL;

        NL_EACH_NAMESAKE (id, study->index, nl_index_find_text(study->index, word)) {
            if ((is_in_clause || nl_index_symbol(study->index, id)->kind == NL_KIND_MACRO) &&
                is_in_sight(reader, id))
                nl_c_pin(study, id, NL_PIN_STRING, place_in_string(reader, offset),
                         "the string of a _Pragma may name it");
        }
    }
}

/* An inner string is a message or an option. */
static void read_pragma(const Reader *reader)
{
    if (strstr(reader->content, "push_macro") || strstr(reader->content, "pop_macro"))
        act_on_words(reader, FOLLOW_MACROS);
    else if (g_str_has_prefix(reader->content, "weak "))
        act_on_words(reader, FOLLOW_OBJECTS);
    else if (!strchr(reader->content, '"'))
        pin_clause_words(reader);
}

static void read_string(const Reader *reader)
{
    const NlCToken *callee = callee_of(reader->string);

    if (nl_c_token_in(callee, "alias __alias__ ifunc __ifunc__ weakref __weakref__")) {
        act_on_words(reader, FOLLOW_OBJECTS);
        nl_c_pin_mangled_names(reader->study, reader->content, strlen(reader->content),
                               place_in_string(reader, 0));
    } else if (nl_c_token_in(callee, "push_macro pop_macro")) {
        act_on_words(reader, FOLLOW_MACROS);
    } else if (nl_c_token_is(callee, "_Pragma")) {
        read_pragma(reader);
    } else if (nl_c_token_in(callee, "asm __asm __asm__")) {
        read_assembly(reader);
    } else if (callee->kind && is_lookup_function(callee)) {
        read_lookup(reader, true);
    } else if (reader->looks_up_computed_names) {
        read_lookup(reader, false);
    }
}

/* The linker's --wrap sends calls of `open` to `__wrap_open`, and those of `__real_open` back. */
static void pin_wrapped(const NlCStudy *study, const NlCText *text, const NlCToken *word)
{
    size_t length = strlen("__wrap_");

    if (word->length > length &&
        (!strncmp(word->text, "__wrap_", length) || !strncmp(word->text, "__real_", length))) {
        g_autofree char *name = g_strndup(word->text + length, word->length - length);
        nl_c_pin_link_name(study, name, nl_c_token_place(text, word),
                           "the linker wraps it by name");
    }
}

static void read_text(Reader *reader)
{
    for (const NlCToken *token = nl_c_tokens_first(&reader->text->tokens); token->kind; token++) {
        if (token->kind == NL_TOKEN_WORD)
            pin_wrapped(reader->study, reader->text, token);
        if (token->kind != NL_TOKEN_STRING)
            continue;
        size_t start = strcspn(token->text, "\"") + 1;
        g_autofree char *content = g_strndup(token->text + start, token->length - start - 1);
        reader->string = token;
        reader->content = content;
        read_string(reader);
    }
}

void nl_c_follow_strings(NlCStudy *study)
{
    Reader reader = {.study = study};

    for (guint i = 0; i < study->texts->len && !reader.looks_up_computed_names; i++) {
        const NlCText *text = g_ptr_array_index(study->texts, i);
        reader.looks_up_computed_names = !text->is_outside && has_computed_lookup(text);
    }
    for (guint i = 0; i < study->texts->len; i++) {
        reader.text = g_ptr_array_index(study->texts, i);
        if (!reader.text->is_outside)
            read_text(&reader);
    }
}
