/* Pins the members that a compiled template may take from an outside class in other configurations.
 *
 *     template <class T> int head(T pair) { return pair.first; }      // compiled for Row alone
 *     #ifdef _WIN32
 *     head(std::make_pair(1, 2));                                     // Row::first must stay
 *     #endif
 *
 * Calls are matched by spelling, and followed back through other templates and through macros. */
#include "index/lists.h"
#include "lang/c/facts.h"
#include "lang/c/link.h"
#include "lang/c/study/templates.h"

/* A word that arguments follow, in brackets of any kind. */
typedef struct {
    const NlCText *text;
    const NlCToken *name;
} Call;

/* What the words among a call's arguments stand for. */
enum {
    OWN = 1 << 0,    /* a class of the project's, or an object of one */
    UNSEEN = 1 << 1, /* likewise for an outside class that the file names only in skipped code */
    UNKNOWN = 1 << 2,
};

typedef struct {
    const NlCStudy *study;
    GHashTable *calls;      /* for a name, a GArray of Call; NULL until it is needed */
    bool is_outside_member; /* an outside class that the parser saw has one of that name */
} Search;

static void add_name(const NlCStudy *study, const NlCToken *name, GArray *names)
{
    if (name->kind == NL_TOKEN_WORD)
        nl_ids_add(names, nl_c_token_name(study, name));
}

/* Adds the names of the macro, or of the templates and named lambdas, that the token lies in. */
static void list_templates_around(const NlCStudy *study, const NlCText *text, const NlCToken *token,
                                  GArray *names)
{
    const NlIndex *index = study->index;

    for (NlId id = nl_c_setting(text, token)->scope; id; id = nl_index_scope(index, id)->parent) {
        const NlScope *scope = nl_index_scope(index, id);
        const NlSymbol *owner = nl_index_symbol(index, scope->owner);

        if (owner->flags & NL_C_TEMPLATE) {
            nl_ids_add(names, owner->name);
        } else if (scope->kind == NL_SCOPE_FUNCTION && scope->start.file == text->file) {
            const NlCToken *start = nl_c_token_at(text, scope->start.offset);
            if (start->kind == '[' && start[-1].kind == '=')
                add_name(study, start - 2, names);
        }
    }
    while (token->in_directive && !token->opens_directive)
        token--;
    if (nl_c_token_is(nl_c_directive_keyword(token), "define"))
        add_name(study, token + 2, names);
}

static void list_calls(const NlCStudy *study, const NlCText *text, GHashTable *by_name)
{
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        if (token->kind != NL_TOKEN_WORD || !nl_c_token_is_any(token + 1, "(<{") ||
            nl_c_token_is(token - 1, "define"))
            continue;
        gpointer name = GUINT_TO_POINTER(nl_c_token_name(study, token));
        GArray *calls = g_hash_table_lookup(by_name, name);

        if (!calls) {
            calls = g_array_new(false, false, sizeof(Call));
            g_hash_table_insert(by_name, name, calls);
        }
        g_array_append_vals(calls, &(Call){text, token}, 1);
    }
}

static GHashTable *list_all_calls(const NlCStudy *study)
{
    GHashTable *by_name = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);

    for (guint i = 0; i < study->texts->len; i++) {
        const NlCText *text = g_ptr_array_index(study->texts, i);
        if (!text->is_outside)
            list_calls(study, text, by_name);
    }
    return by_name;
}

/* Whether the scopes are those of classes that inherit nothing from outside. */
static bool are_own_classes(const NlIndex *index, const GArray *scopes)
{
    g_autoptr(GArray) classes = nl_ids_new();

    for (guint i = 0; i < scopes->len; i++)
        nl_c_list_ancestors(index, nl_index_scope(index, g_array_index(scopes, NlId, i))->owner,
                            classes);
    for (guint i = 0; i < classes->len; i++) {
        const NlSymbol *class = nl_index_symbol(index, g_array_index(classes, NlId, i));
        if (class->kind != NL_KIND_TYPE || (class->flags & NL_SYMBOL_OUTSIDE))
            return false;
    }
    return classes->len > 0;
}

static unsigned sort_of_outside_type(const NlCText *text, const NlCToken *type)
{
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        if (!nl_c_setting(text, token)->is_skipped && nl_c_tokens_equal(token, type))
            return UNKNOWN;
    }
    return UNSEEN;
}

static unsigned sort_of_word(const NlCStudy *study, const NlCText *text, const NlCToken *word)
{
    NlCMention mention = {text, word, word, nl_c_token_name(study, word), NL_C_ROLE_PLAIN};
    const NlCDeclarator *variable = nl_c_text_declarator(text, word, word, NULL);
    g_autoptr(GArray) scopes = nl_ids_new();

    if (nl_c_token_in(word, "const new true false nullptr bool char short int long unsigned float "
                            "double"))
        return 0;
    if (word[-1].kind == '.' || word[-1].kind == NL_TOKEN_ARROW)
        return UNKNOWN;
    NlCCertainty certainty = nl_c_look_up_owners(study, text->file, mention.name, scopes);
    if (!scopes->len)
        certainty = nl_c_look_up_types(study, &mention, scopes);
    if (certainty == NL_C_SURE && are_own_classes(study->index, scopes))
        return OWN;
    if (variable && variable->type)
        word = variable->type;
    return certainty == NL_C_FOREIGN ||
                   (word[-1].kind == NL_TOKEN_SCOPE && nl_c_token_is(word - 2, "std"))
               ? sort_of_outside_type(text, word)
               : UNKNOWN;
}

static unsigned sort_of_arguments(const NlCStudy *study, const Call *call)
{
    const NlCToken *token = call->name + 1;
    const char *opening = token->kind == '<' ? "<" : "({";
    const char *closing = token->kind == '<' ? ">" : ")}";
    unsigned sort = 0;

    for (int depth = 0; token->kind && token->kind != ';'; token++) {
        depth += nl_c_token_is_any(token, opening) - nl_c_token_is_any(token, closing);
        if (token->kind == NL_TOKEN_WORD)
            sort |= sort_of_word(study, call->text, token);
        if (!depth)
            break;
    }
    /* A function template deduces what its angle brackets leave out. */
    return token->kind == '>' && token[1].kind == '('
               ? sort | sort_of_arguments(study, &(Call){call->text, token})
               : sort;
}

static bool skips_outside_header(const NlCText *text)
{
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        if (token->kind == NL_TOKEN_HEADER_NAME && nl_c_setting(text, token)->is_skipped)
            return true;
    }
    return false;
}

/* A class from a header that no unit reads may have any member. */
static bool passes_unread_class(const Call *call, unsigned sort)
{
    return (sort & (UNSEEN | OWN)) == UNSEEN && skips_outside_header(call->text);
}

/* A skipped call that may bring an outside class to one of the templates, or NULL. */
static const Call *find_handover(const Search *search, NlId file, GArray *templates)
{
    const NlCStudy *study = search->study;

    for (guint i = 0; i < templates->len; i++) {
        const GArray *calls =
            g_hash_table_lookup(search->calls, GUINT_TO_POINTER(g_array_index(templates, NlId, i)));
        for (guint j = 0; calls && j < calls->len; j++) {
            const Call *call = &g_array_index(calls, Call, j);
            unsigned sort = nl_index_files_may_meet(study->index, call->text->file, file)
                                ? sort_of_arguments(study, call)
                                : 0;
            if (!(sort & (UNSEEN | UNKNOWN)))
                continue;
            if (nl_c_setting(call->text, call->name)->is_skipped &&
                (search->is_outside_member || passes_unread_class(call, sort)))
                return call;
            if (search->is_outside_member)
                list_templates_around(study, call->text, call->name, templates);
        }
    }
    return NULL;
}

static bool is_outside_member(const NlCStudy *study, NlText name)
{
    const GArray *symbols = nl_c_wide_symbols(study, name);

    for (guint i = 0; i < symbols->len; i++) {
        const NlSymbol *symbol = nl_index_symbol(study->index, g_array_index(symbols, NlId, i));
        if ((symbol->flags & (NL_SYMBOL_OUTSIDE | NL_SYMBOL_PRIVATE)) == NL_SYMBOL_OUTSIDE &&
            nl_index_scope(study->index, symbol->scope)->kind == NL_SCOPE_CLASS)
            return true;
    }
    return false;
}

/* The member that the token means, if only instantiations tell; else NL_NONE. */
static NlId dependent_member(const NlCStudy *study, const NlCText *text, const NlCToken *token)
{
    NlCRole role = nl_c_role_of(text, token, token);
    size_t count = 0;
    const NlUse *uses = nl_index_uses_at(study->index, nl_c_token_place(text, token), &count);

    return (role == NL_C_ROLE_MEMBER || role == NL_C_ROLE_QUALIFIED) && count &&
                   nl_c_is_only_instantiated(uses, count)
               ? uses->symbol
               : NL_NONE;
}

static void read_text(Search *search, const NlCText *text)
{
    const NlCStudy *study = search->study;

    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        NlText name = nl_c_wanted_name(study, token);
        NlId member = name ? dependent_member(study, text, token) : NL_NONE;
        if (!member)
            continue;
        g_autoptr(GArray) templates = nl_ids_new();

        if (!search->calls)
            search->calls = list_all_calls(study);
        search->is_outside_member = is_outside_member(study, name);
        list_templates_around(study, text, token, templates);
        const Call *call = find_handover(search, text->file, templates);
        if (call)
            nl_c_pin(study, member, NL_PIN_OUTSIDE, nl_c_token_place(call->text, call->name),
                     "skipped code may hand an outside class to a template that uses it");
    }
}

void nl_c_pin_for_handovers(NlCStudy *study)
{
    Search search = {study, NULL, false};

    for (guint i = 0; i < study->texts->len; i++) {
        const NlCText *text = g_ptr_array_index(study->texts, i);
        if (!text->is_outside && text->is_cpp && text->spells_wanted)
            read_text(&search, text);
    }
    g_clear_pointer(&search.calls, g_hash_table_unref);
}
