/* Reads #define lines, and finds those that a token may be subject to. */
#include "lang/c/study/macros.h"

#include "lang/c/facts.h"

typedef struct {
    GArray *all;       /* NlCMacro */
    GPtrArray *nearby; /* those that meet `nearby_file` */
    NlId nearby_file;
} Definitions;

struct NlCMacros {
    const NlIndex *index;
    GHashTable *by_name; /* from an NlCToken to its Definitions */
};

static void free_definitions(void *data)
{
    Definitions *definitions = data;

    g_array_unref(definitions->all);
    g_ptr_array_unref(definitions->nearby);
    g_free(definitions);
}

NlCMacros *nl_c_macros_new(const NlIndex *index)
{
    NlCMacros *macros = g_new(NlCMacros, 1);

    macros->index = index;
    macros->by_name = nl_c_token_table_new(free_definitions);
    return macros;
}

void nl_c_macros_free(NlCMacros *macros)
{
    if (!macros)
        return;
    g_hash_table_unref(macros->by_name);
    g_free(macros);
}

bool nl_c_macro_read(NlCText *text, const NlCToken *hash, NlCMacro *macro)
{
    if (!nl_c_token_is(nl_c_directive_keyword(hash), "define"))
        return false;
    const NlCToken *name = hash + 2;

    *macro = (NlCMacro){.text = text, .name = name, .body = name + 1};
    macro->end = nl_c_directive_end(hash);
    if (name >= macro->end || name->kind != NL_TOKEN_WORD)
        return false;
    macro->is_callable = name->text[name->length] == '(';
    while (macro->is_callable && macro->body < macro->end && macro->body[-1].kind != ')')
        macro->body++;
    return true;
}

int nl_c_macro_variadic(const NlCMacro *macro)
{
    int position = 0;

    for (const NlCToken *token = macro->name + 1; token < macro->body; token++) {
        if (token->kind == NL_TOKEN_ELLIPSIS)
            return position;
        position += token->kind == ',';
    }
    return -1;
}

int nl_c_macro_parameter(const NlCMacro *macro, const NlCToken *word)
{
    int position = 0;

    if (word->kind != NL_TOKEN_WORD)
        return -1;
    for (const NlCToken *token = macro->name + 1; token < macro->body; token++) {
        if (nl_c_tokens_equal(token, word))
            return position;
        position += token->kind == ',';
    }
    return nl_c_token_is(word, "__VA_ARGS__") ? nl_c_macro_variadic(macro) : -1;
}

bool nl_c_is_paste_operand(const NlCToken *token)
{
    return token[1].kind == NL_TOKEN_PASTE ||
           (token[-1].kind == NL_TOKEN_PASTE && token[-2].kind != ',');
}

static void define(NlCMacros *macros, const NlCMacro *macro)
{
    Definitions *definitions = g_hash_table_lookup(macros->by_name, macro->name);

    if (!definitions) {
        definitions = g_new0(Definitions, 1);
        definitions->all = g_array_new(false, false, sizeof(NlCMacro));
        definitions->nearby = g_ptr_array_new();
        g_hash_table_insert(macros->by_name, (void *)macro->name, definitions);
    }
    g_array_append_val(definitions->all, *macro);
}

/* An #undef in a branch may not happen, so it ends only the definitions in that branch. */
static void undefine(const NlCMacros *macros, const NlCText *text, const NlCToken *name,
                     const NlCToken *branch)
{
    const Definitions *definitions = g_hash_table_lookup(macros->by_name, name);

    for (guint i = definitions ? definitions->all->len : 0; i; i--) {
        NlCMacro *macro = &g_array_index(definitions->all, NlCMacro, i - 1);
        if (macro->text != text || macro->name < branch)
            break;
        if (!macro->undefined_at)
            macro->undefined_at = name;
    }
}

void nl_c_macros_add_text(NlCMacros *macros, NlCText *text)
{
    g_autoptr(GPtrArray) branches = g_ptr_array_new(); /* the first token of each open one */
    const NlCToken *token = nl_c_tokens_first(&text->tokens);
    NlCMacro macro;

    for (g_ptr_array_add(branches, (void *)token); token->kind; token++) {
        if (!token->opens_directive)
            continue;
        const NlCToken *keyword = nl_c_directive_keyword(token);
        if (nl_c_macro_read(text, token, &macro))
            define(macros, &macro);
        else if (nl_c_token_is(keyword, "undef"))
            undefine(macros, text, keyword + 1, branches->pdata[branches->len - 1]);
        if (branches->len > 1 && nl_c_token_in(keyword, "else elif elifdef elifndef endif"))
            branches->len--;
        if (nl_c_token_in(keyword, "if ifdef ifndef else elif elifdef elifndef"))
            g_ptr_array_add(branches, (void *)token);
    }
}

bool nl_c_macros_have(const NlCMacros *macros, const NlCToken *name)
{
    return g_hash_table_contains(macros->by_name, name);
}

static bool is_in_force(const NlCMacro *macro, const NlCText *text, const NlCToken *site)
{
    return macro->text != text ||
           (macro->name < site && (!macro->undefined_at || site < macro->undefined_at));
}

static const GPtrArray *definitions_near(const NlCMacros *macros, Definitions *definitions,
                                         NlId file)
{
    if (definitions->nearby_file != file) {
        definitions->nearby_file = file;
        g_ptr_array_set_size(definitions->nearby, 0);
        for (guint i = 0; i < definitions->all->len; i++) {
            NlCMacro *macro = &g_array_index(definitions->all, NlCMacro, i);
            if (nl_index_files_may_meet(macros->index, macro->text->file, file))
                g_ptr_array_add(definitions->nearby, macro);
        }
    }
    return definitions->nearby;
}

unsigned nl_c_macros_choose(NlCMacros *macros, const NlCText *text, const NlCToken *site,
                            const NlCToken *name, unsigned choice, const NlCMacro **chosen)
{
    Definitions *definitions =
        name->kind == NL_TOKEN_WORD ? g_hash_table_lookup(macros->by_name, name) : NULL;
    if (!definitions)
        return 0;
    const GPtrArray *nearby = definitions_near(macros, definitions, text->file);
    unsigned count = 0;

    for (guint i = 0; i < nearby->len; i++)
        count += is_in_force(g_ptr_array_index(nearby, i), text, site);
    for (guint i = 0, number = 0; count && i < nearby->len; i++) {
        if (is_in_force(g_ptr_array_index(nearby, i), text, site) && number++ == choice % count)
            *chosen = g_ptr_array_index(nearby, i);
    }
    return count;
}
