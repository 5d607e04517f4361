/* Follows a word through the declarations of its spelling, to one that nothing accounts for. */
#include "lang/c/study/strangers.h"

#include "index/lists.h"
#include "lang/c/study/roles.h"
#include "lang/c/study/surroundings.h"
#include "words/identifier.h"

#include <string.h>

/* What the project's texts say of one spelling. */
typedef struct {
    GArray *declarations; /* NlCSite: those outside functions, and all of types and macros */
    GArray *compiled_in;  /* NlId: the files where the parser met it */
    bool is_unknown;      /* an error of the parser's is about it */
} Word;

struct NlCStrangers {
    const NlCStudy *study;
    GHashTable *words;   /* from a token to its Word */
    GArray *wanting;     /* NlId: the files with an #include that no unit may have followed */
    GHashTable *visited; /* the declarations that the current question has led to */
    NlId file;           /* that it is asked about */
};

static void free_word(void *data)
{
    Word *word = data;

    g_array_unref(word->declarations);
    g_array_unref(word->compiled_in);
    g_free(word);
}

static Word *word_for(const NlCStrangers *strangers, const NlCToken *token)
{
    Word *word = g_hash_table_lookup(strangers->words, token);

    if (!word) {
        word = g_new(Word, 1);
        *word = (Word){g_array_new(false, false, sizeof(NlCSite)), nl_ids_new(), false};
        g_hash_table_insert(strangers->words, (void *)token, word);
    }
    return word;
}

static bool names_class(const NlCToken *token)
{
    static const char keywords[] = "class struct union enum namespace";
    bool follows_macro = token[-1].kind == NL_TOKEN_WORD && token[1].kind != '=' &&
                         nl_c_token_in(token - 2, keywords);

    return (follows_macro || nl_c_token_in(token - 1, keywords)) &&
           (nl_c_token_is_any(token + 1, "{:=") || nl_c_token_is(token + 1, "final"));
}

static bool is_declaration(const NlCText *text, const NlCToken *token)
{
    if (token->in_directive)
        return nl_c_token_is(token - 1, "define");
    if (nl_c_declares_type_parameter(token))
        return false;
    if (names_class(token) || (nl_c_token_is(token - 1, "using") && token[1].kind == '='))
        return true;
    return nl_c_looks_declared(token, nl_c_setting(text, token)->context);
}

static void read_text(const NlCStrangers *strangers, const NlCText *text)
{
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        bool is_skipped = nl_c_setting(text, token)->is_skipped;

        if (token->kind == NL_TOKEN_HEADER_NAME && is_skipped)
            nl_ids_add(strangers->wanting, text->file);
        if (token->kind != NL_TOKEN_WORD)
            continue;
        Word *word = word_for(strangers, token);
        const GArray *files = word->compiled_in;

        if (is_declaration(text, token))
            g_array_append_vals(word->declarations, &(NlCSite){text, token}, 1);
        if (!is_skipped && !token->in_directive &&
            (!files->len || g_array_index(files, NlId, files->len - 1) != text->file))
            g_array_append_val(word->compiled_in, text->file);
    }
}

static void read_errors(const NlCStrangers *strangers, const NlCText *text)
{
    const NlIndex *index = strangers->study->index;
    size_t count = 0;
    const NlMark *errors = nl_index_marks_in(index, NL_MARK_ERROR, text->file, &count);

    for (size_t i = 0; i < count; i++) {
        const NlCToken *token = nl_c_token_at(text, errors[i].start.offset);
        g_autofree char *quoted = g_strdup_printf("'%.*s'", (int)token->length, token->text);
        const char *message = nl_index_text(index, errors[i].text);

        if (g_str_has_suffix(message, "file not found"))
            nl_ids_add(strangers->wanting, text->file);
        else if (token->kind == NL_TOKEN_WORD && strstr(message, quoted))
            word_for(strangers, token)->is_unknown = true;
    }
}

NlCStrangers *nl_c_strangers_new(const NlCStudy *study)
{
    NlCStrangers *strangers = g_new(NlCStrangers, 1);

    *strangers = (NlCStrangers){study, nl_c_token_table_new(free_word), nl_ids_new(),
                                g_hash_table_new(NULL, NULL), NL_NONE};
    for (guint i = 0; i < study->texts->len; i++) {
        const NlCText *text = g_ptr_array_index(study->texts, i);
        if (text->is_outside)
            continue;
        read_text(strangers, text);
        read_errors(strangers, text);
    }
    return strangers;
}

void nl_c_strangers_free(NlCStrangers *strangers)
{
    if (!strangers)
        return;
    g_hash_table_unref(strangers->words);
    g_array_unref(strangers->wanting);
    g_hash_table_unref(strangers->visited);
    g_free(strangers);
}

static bool meets_any(const NlCStrangers *strangers, const GArray *files)
{
    for (guint i = 0; i < files->len; i++) {
        if (nl_index_files_may_meet(strangers->study->index, g_array_index(files, NlId, i),
                                    strangers->file))
            return true;
    }
    return false;
}

static bool leads_to_stranger(const NlCStrangers *strangers, const NlCText *text,
                              const NlCToken *token);

static bool any_leads_to_stranger(const NlCStrangers *strangers, const NlCText *text,
                                  const NlCToken *first, const NlCToken *end)
{
    for (const NlCToken *token = first; token < end; token++) {
        if (token->kind == NL_TOKEN_WORD && token->in_directive == first->in_directive &&
            leads_to_stranger(strangers, text, token))
            return true;
    }
    return false;
}

/* The first token of a declared name's type, where declarations may be listed in brackets. */
static const NlCToken *start_of_type(const NlCText *text, const NlCToken *name)
{
    const NlCToken *statement = nl_c_statement_of(text, name);
    const NlCToken *comma = NULL;
    int depth = 0;

    for (const NlCToken *token = name - 1; token >= statement; token--) {
        depth += nl_c_token_is_any(token, ")>") - nl_c_token_is_any(token, "(<");
        if (depth < 0)
            return (comma ? comma : token) + 1;
        if (!depth && !comma && token->kind == ',')
            comma = token;
    }
    return statement;
}

/* A type is written before the name. A base, an alias's target and the value of an `auto` follow
 * it. */
static bool declares_stranger(const NlCStrangers *strangers, const NlCText *text,
                              const NlCToken *name)
{
    const NlCToken *end = name + 1;

    if (!g_hash_table_add(strangers->visited, (void *)name))
        return false;
    if (name->in_directive)
        return any_leads_to_stranger(strangers, text, end, nl_c_directive_end(name));
    if (names_class(name) && !nl_c_token_is_any(end, ":=") && !nl_c_token_is(end, "final"))
        return false;
    if (names_class(name) || nl_c_statement_has(text, name, "using auto")) {
        while (end->kind && !nl_c_token_is_any(end, ";{"))
            end++;
    }
    return any_leads_to_stranger(strangers, text, name + 1, end) ||
           (!names_class(name) &&
            any_leads_to_stranger(strangers, text, start_of_type(text, name), name));
}

/* A keyword, an attribute, or a word that a macro's use replaces. */
static bool names_nothing(const NlCText *text, const NlCToken *token)
{
    g_autofree char *name = g_strndup(token->text, token->length);
    NlCMacro macro;

    return nl_name_is_cpp_keyword(name) || g_str_has_prefix(name, "__") ||
           nl_c_role_of(text, token, token) == NL_C_ROLE_INERT ||
           (token->in_directive &&
            nl_c_macro_read((NlCText *)text, nl_c_directive_start(token), &macro) &&
            (nl_c_macro_parameter(&macro, token) >= 0 || nl_c_is_paste_operand(token)));
}

/* A member's bare name has a meaning only in its class, which a compiled word shows by its scope.
 */
static bool may_mean(const NlCStrangers *strangers, NlCSite word, NlCSite declaration)
{
    const NlIndex *index = strangers->study->index;
    const NlCSetting *from = nl_c_setting(word.text, word.token);
    const NlCSetting *to = nl_c_setting(declaration.text, declaration.token);

    if (!nl_index_files_may_meet(index, declaration.text->file, strangers->file))
        return false;
    if (to->context != NL_C_IN_RECORD || declaration.token->in_directive || from->is_skipped)
        return true;
    if (nl_c_is_in_skipped_class(declaration.text, declaration.token))
        return false;
    NlId scope = from->scope;
    while (scope && scope != to->scope)
        scope = nl_index_scope(index, scope)->parent;
    return scope || nl_c_role_of(word.text, word.token, word.token) != NL_C_ROLE_PLAIN;
}

/* As in `f(ERROR_SUCCESS)`. */
static bool seems_constant(const NlCToken *token)
{
    for (uint32_t i = 0; i < token->length; i++) {
        if (g_ascii_islower(token->text[i]))
            return false;
    }
    return nl_c_token_is_any(token + 1, ",)") && token[-1].kind != '<';
}

static bool leads_to_stranger(const NlCStrangers *strangers, const NlCText *text,
                              const NlCToken *token)
{
    bool is_member = token[-1].kind == '.' || token[-1].kind == NL_TOKEN_ARROW;
    const Word *word = word_for(strangers, token);
    bool is_declared = false;

    /* What a template's parameter stands for shows where the template is used. */
    if (names_nothing(text, token) || nl_c_type_parameter(text, token))
        return false;
    for (const NlCDeclarator *local = NULL;
         !is_member && (local = nl_c_text_declarator(text, token, token, local));) {
        if (declares_stranger(strangers, text, local->name))
            return true;
        if (token < local->sure_end)
            return false;
        is_declared = true;
    }
    for (guint i = 0; i < word->declarations->len; i++) {
        NlCSite site = g_array_index(word->declarations, NlCSite, i);
        if (!may_mean(strangers, (NlCSite){text, token}, site))
            continue;
        if (declares_stranger(strangers, site.text, site.token))
            return true;
        is_declared = true;
    }
    if (is_declared || is_member || seems_constant(token))
        return false;
    /* The parser may have met a word of a compiled macro's body in any expansion. */
    return word->is_unknown ||
           (nl_c_setting(text, token)->is_skipped && !meets_any(strangers, word->compiled_in));
}

bool nl_c_may_be_stranger(NlCStrangers *strangers, const NlCText *text, const NlCToken *word)
{
    strangers->file = text->file;
    g_hash_table_remove_all(strangers->visited);
    return meets_any(strangers, strangers->wanting) && leads_to_stranger(strangers, text, word);
}
