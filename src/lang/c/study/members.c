/* Works out whose member a word is, from the expression or the qualifier before it. */
#include "index/lists.h"
#include "lang/c/facts.h"
#include "lang/c/study/lookup.h"

#include <string.h>

enum {
    MAX_STEPS = 8
};

/* The classes or namespaces that something may be. Unless it is sure, the list means nothing. */
typedef struct {
    NlCCertainty certainty;
    GArray *scopes; /* NlId */
} Owners;

static bool is_project_word(const NlCStudy *study, NlText name)
{
    const char *spelling = nl_index_text(study->index, name);
    NlCToken word = {.text = spelling, .length = strlen(spelling), .kind = NL_TOKEN_WORD};

    return g_hash_table_contains(study->skipped_types, &word) ||
           nl_c_macros_have(study->macros, &word) ||
           nl_c_token_in(&word, "auto __auto_type decltype typeof __typeof__");
}

static void add_owners_named(const NlCStudy *study, NlId file, NlText name, int steps,
                             Owners *owners);

static void add_parsed_owners(const NlCStudy *study, NlId file, NlText name, int steps,
                              Owners *owners)
{
    bool is_declared = false;

    NL_EACH_NAMESAKE (id, study->index, name) {
        const NlSymbol *symbol = nl_index_symbol(study->index, id);
        bool is_owner = symbol->kind == NL_KIND_TYPE || symbol->kind == NL_KIND_NAMESPACE;
        if (!is_owner || (symbol->flags & NL_SYMBOL_OUTSIDE) || !nl_c_is_visible(study, id, file) ||
            ((symbol->flags & NL_SYMBOL_TYPE_PARAMETER) && symbol->place.file != file))
            continue;
        is_declared = true;
        if (symbol->body)
            g_array_append_val(owners->scopes, symbol->body);
        else if (!(symbol->flags & NL_SYMBOL_ALIAS) || symbol->type != name)
            add_owners_named(study, file, symbol->type, steps + 1, owners);
    }
    if (!is_declared && owners->certainty == NL_C_SURE)
        owners->certainty = NL_C_FOREIGN;
}

static void add_owners_named(const NlCStudy *study, NlId file, NlText name, int steps,
                             Owners *owners)
{
    if (!name || steps > MAX_STEPS || is_project_word(study, name))
        owners->certainty = NL_C_UNSURE;
    else
        add_parsed_owners(study, file, name, steps, owners);
}

NlCCertainty nl_c_look_up_owners(const NlCStudy *study, NlId file, NlText name, GArray *scopes)
{
    Owners owners = {NL_C_SURE, scopes};

    add_parsed_owners(study, file, name, 0, &owners);
    return owners.certainty;
}

/* In C++ an outside template may derive from its argument, as a mock does. */
static void add_types_of(const NlCStudy *study, const NlCText *text, const GArray *symbols,
                         Owners *owners)
{
    for (guint i = 0; i < symbols->len; i++)
        add_owners_named(study, text->file,
                         nl_index_symbol(study->index, g_array_index(symbols, NlId, i))->type, 0,
                         owners);
    if (!symbols->len || (text->is_cpp && owners->certainty == NL_C_FOREIGN))
        owners->certainty = NL_C_UNSURE;
}

static void add_enclosing_class(const NlCStudy *study, const NlCMention *mention, Owners *owners)
{
    NlId scope = nl_c_setting(mention->text, mention->site)->scope;

    while (scope && nl_index_scope(study->index, scope)->kind != NL_SCOPE_CLASS)
        scope = nl_index_scope(study->index, scope)->parent;
    if (scope)
        g_array_append_val(owners->scopes, scope);
    else
        owners->certainty = NL_C_UNSURE;
}

static void add_types_of_variable(const NlCStudy *study, const NlCMention *mention, Owners *owners)
{
    const NlCText *text = mention->text;
    const NlCDeclarator *declarator =
        nl_c_text_declarator(text, mention->site, mention->token, NULL);
    g_autoptr(GArray) variables = nl_ids_new();

    if (nl_c_may_be_shadowed(text, mention->site, mention->token)) {
        owners->certainty = NL_C_UNSURE;
        return;
    }
    if (declarator && declarator->type && nl_c_setting(text, declarator->name)->is_skipped) {
        NlId secluded =
            GPOINTER_TO_UINT(g_hash_table_lookup(study->secluded_types, declarator->type));

        if (secluded)
            g_array_append_val(owners->scopes, secluded);
        else
            add_owners_named(study, text->file, nl_c_token_name(study, declarator->type), 0,
                             owners);
        if (owners->certainty == NL_C_FOREIGN &&
            (declarator->type[1].kind == '<' || declarator->type[-2].kind == '>'))
            owners->certainty = NL_C_UNSURE;
        if (mention->site < declarator->sure_end)
            return;
    }
    nl_c_look_up_parsed(study, mention, variables);
    add_types_of(study, text, variables, owners);
}

NlCCertainty nl_c_look_up_types(const NlCStudy *study, const NlCMention *variable, GArray *scopes)
{
    Owners owners = {NL_C_SURE, scopes};

    add_types_of_variable(study, variable, &owners);
    return owners.certainty;
}

/* The bracket that the one at `close` closes, or NULL. */
static const NlCToken *opening_of(const NlCToken *close, int open_kind)
{
    int depth = 0;

    for (const NlCToken *token = close; token->kind && token->kind != ';'; token--) {
        depth += (token->kind == close->kind) - (token->kind == open_kind);
        if (!depth)
            return token[-1].kind ? token : NULL;
    }
    return NULL;
}

/* The last word of `name`, `(name)`, `(&a->name)` or, in C, `name[i]`; else NULL. */
static const NlCToken *last_word_of(const NlCText *text, const NlCToken *last)
{
    while (last && (last->kind == ']' || last->kind == ')')) {
        const NlCToken *open = opening_of(last, last->kind == ']' ? '[' : '(');
        if (!open)
            return NULL;
        if (last->kind == ']') {
            last = text->is_cpp ? NULL : open - 1;
            continue;
        }
        for (const NlCToken *inner = open + 1; inner < last; inner++) {
            if (inner->kind != NL_TOKEN_WORD && inner->kind != NL_TOKEN_ARROW &&
                inner->kind != '.' && !(inner->kind == '&' && inner[-1].kind == '(') &&
                !(inner == open + 1 && inner->kind == '(' && last[-1].kind == ')') &&
                !(inner == last - 1 && inner->kind == ')'))
                return NULL;
        }
        last = open[-1].kind == NL_TOKEN_WORD || open[-1].kind == '>' || open[-1].kind == ')'
                   ? NULL
                   : last - 1;
    }
    return last && last->kind == NL_TOKEN_WORD ? last : NULL;
}

static NlCCertainty find_members(const NlCStudy *study, const NlCMention *mention, int steps,
                                 GArray *found);

static void add_receiver_types(const NlCStudy *study, const NlCMention *mention, int steps,
                               Owners *owners)
{
    const NlCToken *access = mention->token - 1;
    bool is_access = access->kind == '.' || access->kind == NL_TOKEN_ARROW;
    NlCMention receiver = *mention;

    receiver.token = is_access ? last_word_of(mention->text, access - 1) : NULL;
    if (!receiver.token || steps > MAX_STEPS || receiver.token[-1].kind == NL_TOKEN_SCOPE ||
        nl_c_macros_have(study->macros, receiver.token) || mention->site->in_directive) {
        owners->certainty = NL_C_UNSURE;
        return;
    }
    receiver.name = nl_c_token_name(study, receiver.token);
    receiver.role = NL_C_ROLE_PLAIN;
    if (receiver.token[-1].kind == '.' || receiver.token[-1].kind == NL_TOKEN_ARROW) {
        g_autoptr(GArray) members = nl_ids_new();
        receiver.role = NL_C_ROLE_MEMBER;
        find_members(study, &receiver, steps + 1, members);
        add_types_of(study, mention->text, members, owners);
    } else if (mention->text->is_cpp && nl_c_token_is(receiver.token, "this")) {
        add_enclosing_class(study, mention, owners);
    } else {
        add_types_of_variable(study, &receiver, owners);
    }
    /* Through -> an outside class may stand for one of the project's. */
    if (owners->certainty == NL_C_FOREIGN && mention->text->is_cpp && access->kind != '.')
        owners->certainty = NL_C_UNSURE;
}

static void add_qualifier(const NlCStudy *study, const NlCMention *mention, Owners *owners)
{
    const NlCToken *scope = mention->token - 1 - (mention->token[-1].kind != NL_TOKEN_SCOPE);
    const NlCToken *qualifier = scope - 1;

    if (qualifier->kind == '>') {
        qualifier = opening_of(qualifier, '<');
        qualifier = qualifier ? qualifier - 1 : scope;
    }
    if (qualifier->kind == NL_TOKEN_WORD && !mention->site->in_directive)
        add_owners_named(study, mention->text->file, nl_c_token_name(study, qualifier), 0, owners);
    if (owners->certainty == NL_C_FOREIGN)
        owners->certainty = NL_C_UNSURE;
}

static NlCCertainty find_members(const NlCStudy *study, const NlCMention *mention, int steps,
                                 GArray *found)
{
    g_autoptr(GArray) scopes = nl_ids_new();
    Owners owners = {NL_C_SURE, scopes};
    guint before = found->len;

    if (mention->role == NL_C_ROLE_QUALIFIED)
        add_qualifier(study, mention, &owners);
    else
        add_receiver_types(study, mention, steps, &owners);
    if (owners.certainty == NL_C_FOREIGN && !scopes->len)
        return NL_C_FOREIGN;
    for (guint i = 0; owners.certainty == NL_C_SURE && i < scopes->len; i++)
        nl_c_look_up_member(study, g_array_index(scopes, NlId, i), mention->name, found);
    return found->len > before ? NL_C_SURE : NL_C_UNSURE;
}

static bool can_qualify(const NlCToken *token)
{
    return token->kind == '>' || token->kind == ')' ||
           (token->kind == NL_TOKEN_WORD &&
            !nl_c_token_in(token,
                           "return else case new delete throw using typename const static do"));
}

/* Whether the name is reached from an outside namespace or class through plain names alone. */
static bool has_foreign_root(const NlCStudy *study, const NlCMention *mention)
{
    const NlCToken *root = mention->token;
    g_autoptr(GArray) scopes = nl_ids_new();
    Owners owners = {NL_C_SURE, scopes};

    while (root[-1].kind == NL_TOKEN_SCOPE && can_qualify(root - 2))
        root -= 2;
    if (root == mention->token || root->kind != NL_TOKEN_WORD)
        return false;
    if (mention->site->in_directive || nl_c_token_is(root, "std"))
        return nl_c_token_is(root, "std");
    add_owners_named(study, mention->text->file, nl_c_token_name(study, root), 0, &owners);
    return owners.certainty == NL_C_FOREIGN && !scopes->len;
}

NlCCertainty nl_c_look_up_by_owner(const NlCStudy *study, const NlCMention *mention, GArray *found)
{
    const NlCToken *token = mention->token;

    if (token[-1].kind == NL_TOKEN_SCOPE && !can_qualify(token - 2) &&
        token[-2].kind != NL_TOKEN_PASTE) {
        nl_c_look_up_in(study, mention, nl_c_global_scope(study->index), found);
        return NL_C_SURE;
    }
    return has_foreign_root(study, mention) ? NL_C_FOREIGN : find_members(study, mention, 0, found);
}
