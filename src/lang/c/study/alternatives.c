/* Ties the members of the classes and namespaces that one name stands for in different branches.
 *
 *     #ifdef _WIN32
 *     typedef struct console output;
 *     #else
 *     typedef struct terminal output;      // a use of output's `width` means the field of either
 *     #endif */
#include "index/lists.h"
#include "lang/c/link.h"
#include "lang/c/study/lookup.h"

#include <string.h>

/* The tokens from `first` up to `end` say what `name` stands for. */
typedef struct {
    const NlCText *text;
    const NlCToken *name;
    const NlCToken *first;
    const NlCToken *end;
} Declaration;

static const NlCToken *find_any(const NlCToken *token, const char *kinds)
{
    while (token->kind && (token->in_directive || !nl_c_token_is_any(token, kinds)))
        token++;
    return token;
}

/* Whether only a type stands between the start of its statement and the word. */
static bool follows_type(const NlCToken *start, const NlCToken *name)
{
    int depth = 0;

    for (const NlCToken *token = start; token < name; token++) {
        depth += (token->kind == '<') - (token->kind == '>');
        if (token->kind != NL_TOKEN_WORD && token->kind != NL_TOKEN_SCOPE &&
            !nl_c_token_is_any(token, depth ? "<>*&," : ">*&"))
            return false;
    }
    return start < name && !nl_c_token_in(start, "return else goto case delete throw");
}

static bool read_declaration(NlCText *text, const NlCToken *token, Declaration *found)
{
    const NlCToken *start = nl_c_statement_of(text, token);
    NlCMacro macro;

    *found = (Declaration){text, token, token, token + 1};
    if (token->opens_directive && nl_c_macro_read(text, token, &macro)) {
        *found = (Declaration){text, macro.name, macro.body, macro.end};
    } else if (token->in_directive || token->kind != NL_TOKEN_WORD) {
        return false;
    } else if (nl_c_token_in(token - 1, "using namespace") &&
               (token[1].kind == '=' || nl_c_token_is(token, "namespace"))) {
        found->end = find_any(token, ";");
    } else if (nl_c_token_is_any(token + 1, ":{") && nl_c_token_in(token - 1, "struct class")) {
        found->end = find_any(token, "{;");
    } else if (nl_c_token_is_any(token + 1, ";=,[({") && follows_type(start, token)) {
        found->first = start;
    } else {
        return token[-1].kind == '}' && token[1].kind == ';';
    }
    return true;
}

static bool has_skipped_part(const Declaration *declaration)
{
    for (const NlCToken *token = declaration->first; token < declaration->end; token++) {
        if (nl_c_setting(declaration->text, token)->is_skipped)
            return true;
    }
    return false;
}

static bool are_rivals(const NlIndex *index, const Declaration *one, const Declaration *other)
{
    const NlCSetting *here = nl_c_setting(one->text, one->name);
    const NlCSetting *there = nl_c_setting(other->text, other->name);

    if (one->name->in_directive || other->name->in_directive ||
        (here->context == NL_C_IN_FILE && there->context == NL_C_IN_FILE &&
         here->scope == there->scope && !nl_c_token_is(one->name, "namespace")))
        return nl_index_files_may_meet(index, one->text->file, other->text->file);
    return one->text == other->text && here->brace == there->brace;
}

/* Returns whether it names a class that is surely not the project's. */
static bool list_owners(const NlCStudy *study, const Declaration *declaration, bool is_skipped,
                        GArray *scopes)
{
    bool is_foreign = false;

    for (const NlCToken *token = declaration->first; token < declaration->end; token++) {
        if (token->kind != NL_TOKEN_WORD ||
            nl_c_setting(declaration->text, token)->is_skipped != is_skipped ||
            (is_skipped && token == declaration->name))
            continue;
        NlCCertainty certainty = nl_c_look_up_owners(study, declaration->text->file,
                                                     nl_c_token_name(study, token), scopes);
        is_foreign |= certainty == NL_C_FOREIGN &&
                      !g_hash_table_contains(study->skipped_types, token) &&
                      (nl_c_token_in(token - 1, "struct union") || nl_c_token_is(token, "std"));
    }
    return is_foreign && !scopes->len;
}

static void list_wanted_members(const NlCStudy *study, NlId scope, GArray *members)
{
    const NlIndex *index = study->index;
    g_autoptr(GArray) owners = nl_ids_new();

    nl_c_list_ancestors(index, nl_index_scope(index, scope)->owner, owners);
    for (guint i = 0; i < owners->len; i++) {
        NL_EACH_MEMBER (id, index,
                        i ? nl_index_symbol(index, g_array_index(owners, NlId, i))->body : scope) {
            const char *name = nl_index_name(index, id);
            if (nl_wanted_has(study->wanted, name, strlen(name)))
                g_array_append_val(members, id);
        }
    }
}

/* Whether code that every configuration compiles reaches it through an object. */
static bool is_always_accessed(const NlCStudy *study, const NlCText *text, NlId member)
{
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        size_t count = 0;
        if ((token[-1].kind != '.' && token[-1].kind != NL_TOKEN_ARROW) ||
            nl_c_setting(text, token)->is_optional || !nl_c_wanted_name(study, token))
            continue;
        const NlUse *uses = nl_index_uses_at(study->index, nl_c_token_place(text, token), &count);
        while (count) {
            if (uses[--count].symbol == member)
                return true;
        }
    }
    return false;
}

static void pin_if_accessed(const NlCStudy *study, NlId member, NlPlace place)
{
    for (guint i = 0; i < study->texts->len; i++) {
        const NlCText *text = g_ptr_array_index(study->texts, i);
        if (!text->is_outside && text->spells_wanted && is_always_accessed(study, text, member)) {
            nl_c_pin(study, member, NL_PIN_OUTSIDE, place,
                     "other configurations put an outside type in the place of its own");
            return;
        }
    }
}

static void tie_members(const NlCStudy *study, const Declaration *compiled,
                        const Declaration *skipped)
{
    g_autoptr(GArray) own_scopes = nl_ids_new();
    g_autoptr(GArray) other_scopes = nl_ids_new();
    g_autoptr(GArray) members = nl_ids_new();
    bool is_foreign = list_owners(study, skipped, true, other_scopes);

    if (is_foreign || other_scopes->len)
        list_owners(study, compiled, false, own_scopes);
    for (guint i = 0; i < own_scopes->len; i++) {
        if (!nl_ids_have(other_scopes, g_array_index(own_scopes, NlId, i)))
            list_wanted_members(study, g_array_index(own_scopes, NlId, i), members);
    }
    for (guint i = 0; i < members->len; i++) {
        NlId member = g_array_index(members, NlId, i);
        g_autoptr(GArray) namesakes = nl_ids_new();

        if (is_foreign)
            pin_if_accessed(study, member, nl_c_token_place(skipped->text, skipped->name));
        for (guint j = 0; j < other_scopes->len; j++)
            nl_c_look_up_member(study, g_array_index(other_scopes, NlId, j),
                                nl_index_symbol(study->index, member)->name, namesakes);
        for (guint j = 0; j < namesakes->len; j++)
            nl_c_tie(study, member, g_array_index(namesakes, NlId, j));
    }
}

/* `skipped` has a GArray of Declaration for each name. */
typedef void (*OnDeclaration)(const NlCStudy *study, const Declaration *declaration,
                              GHashTable *skipped);

static void collect(const NlCStudy *study, const Declaration *declaration, GHashTable *skipped)
{
    g_autoptr(GArray) scopes = nl_ids_new();
    if (!has_skipped_part(declaration) ||
        !(list_owners(study, declaration, true, scopes) || scopes->len))
        return;
    GArray *namesakes = g_hash_table_lookup(skipped, declaration->name);

    if (!namesakes) {
        namesakes = g_array_new(false, false, sizeof(Declaration));
        g_hash_table_insert(skipped, (void *)declaration->name, namesakes);
    }
    g_array_append_vals(namesakes, declaration, 1);
}

static void compare(const NlCStudy *study, const Declaration *declaration, GHashTable *skipped)
{
    const GArray *namesakes = g_hash_table_lookup(skipped, declaration->name);

    for (guint i = 0; namesakes && i < namesakes->len; i++) {
        const Declaration *other = &g_array_index(namesakes, Declaration, i);
        if (are_rivals(study->index, declaration, other))
            tie_members(study, declaration, other);
    }
}

static void for_each_declaration(const NlCStudy *study, OnDeclaration visit, GHashTable *skipped)
{
    Declaration declaration;

    for (guint i = 0; i < study->texts->len; i++) {
        NlCText *text = g_ptr_array_index(study->texts, i);
        for (const NlCToken *token = nl_c_tokens_first(&text->tokens);
             !text->is_outside && token->kind; token++) {
            if (read_declaration(text, token, &declaration))
                visit(study, &declaration, skipped);
        }
    }
}

void nl_c_tie_alternatives(NlCStudy *study)
{
    g_autoptr(GHashTable) skipped = nl_c_token_table_new((GDestroyNotify)g_array_unref);

    for_each_declaration(study, collect, skipped);
    if (g_hash_table_size(skipped))
        for_each_declaration(study, compare, skipped);
}
