/* Pins the members that a template may take from an outside class where the parser did not see it.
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
#include "lang/c/study/strangers.h"
#include "lang/c/study/templates.h"

/* A word that arguments follow, in brackets of any kind. */
typedef struct {
    NlCSite site;
    bool is_examined;       /* the two below are set */
    bool may_pass_outsider; /* not all of its arguments are the project's */
    bool may_pass_stranger;
} Call;

typedef struct {
    const NlCStudy *study;
    GHashTable *calls; /* for a name, a GArray of Call; NULL until it is needed */
    NlCStrangers *strangers;
} Search;

static void add_name(const NlCStudy *study, const NlCToken *name, GArray *names)
{
    if (name->kind == NL_TOKEN_WORD)
        nl_ids_add(names, nl_c_token_name(study, name));
}

/* The name that a template's head declares, from a token of the head on; else one that is no word.
 */
static const NlCToken *template_name(const NlCText *text, const NlCToken *in_head)
{
    const NlCToken *token = nl_c_statement_of(text, in_head);

    while (token < in_head && !nl_c_token_is(token, "template"))
        token++;
    for (int depth = 0; token->kind && !nl_c_token_is_any(token, "{;"); token++) {
        depth += (token->kind == '<') - (token->kind == '>');
        if (!depth && (token[1].kind == '(' || nl_c_token_in(token - 1, "class struct union")))
            break;
    }
    return token;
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
    for (const NlCToken *brace = nl_c_brace_around(text, token);
         brace->kind && nl_c_setting(text, brace)->is_skipped;
         brace = nl_c_brace_around(text, brace))
        add_name(study, template_name(text, brace), names);
    token = nl_c_directive_start(token);
    if (nl_c_token_is(nl_c_directive_keyword(token), "define"))
        add_name(study, token + 2, names);
}

/* Neither a declaration nor an example under `#if 0` passes anything. */
static bool is_call(const NlCText *text, const NlCToken *token)
{
    const NlCSetting *setting = nl_c_setting(text, token);

    if (token->kind != NL_TOKEN_WORD || !nl_c_token_is_any(token + 1, "(<{") || setting->is_dead)
        return false;
    return token->in_directive ? !nl_c_token_is(token - 1, "define")
                               : !nl_c_looks_declared(token, setting->context);
}

static void list_calls(const NlCStudy *study, const NlCText *text, GHashTable *by_name)
{
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        if (!is_call(text, token))
            continue;
        gpointer name = GUINT_TO_POINTER(nl_c_token_name(study, token));
        GArray *calls = g_hash_table_lookup(by_name, name);

        if (!calls) {
            calls = g_array_new(false, false, sizeof(Call));
            g_hash_table_insert(by_name, name, calls);
        }
        g_array_append_vals(calls, &(Call){.site = {text, token}}, 1);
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

/* Whether the word is a class of the project's, an object of one, or has to do with no class. */
static bool is_own_word(const NlCStudy *study, const NlCText *text, const NlCToken *word)
{
    NlCMention mention = {text, word, word, nl_c_token_name(study, word), NL_C_ROLE_PLAIN};
    g_autoptr(GArray) scopes = nl_ids_new();

    if (nl_c_token_in(word, "const new true false nullptr bool char short int long unsigned float "
                            "double"))
        return true;
    if (word[-1].kind == '.' || word[-1].kind == NL_TOKEN_ARROW)
        return false;
    NlCCertainty certainty = nl_c_look_up_owners(study, text->file, mention.name, scopes);
    if (!scopes->len)
        certainty = nl_c_look_up_types(study, &mention, scopes);
    return certainty == NL_C_SURE && are_own_classes(study->index, scopes);
}

/* The bracket that closes the arguments after `name`. */
static const NlCToken *end_of_arguments(const NlCToken *name)
{
    const NlCToken *token = name + 1;
    const char *opening = token->kind == '<' ? "<" : "({";
    const char *closing = token->kind == '<' ? ">" : ")}";

    for (int depth = 0; token->kind && token->kind != ';'; token++) {
        depth += nl_c_token_is_any(token, opening) - nl_c_token_is_any(token, closing);
        if (!depth)
            break;
    }
    /* A function template deduces what its angle brackets leave out. */
    return token->kind == '>' && token[1].kind == '(' ? end_of_arguments(token) : token;
}

static void examine(const Search *search, Call *call)
{
    const NlCText *text = call->site.text;
    const NlCToken *name = call->site.token;
    const NlCToken *end = end_of_arguments(name);

    for (const NlCToken *token = name + 1; token < end; token++) {
        if (token->kind != NL_TOKEN_WORD)
            continue;
        call->may_pass_outsider =
            call->may_pass_outsider || !is_own_word(search->study, text, token);
        call->may_pass_stranger =
            call->may_pass_stranger || nl_c_may_be_stranger(search->strangers, text, token);
    }
    call->is_examined = true;
}

/* The start of the next element in a list between angle brackets, or NULL. */
static const NlCToken *next_in_angles(const NlCToken *token)
{
    for (int depth = 0; token->kind && token->kind != ';' && depth >= 0; token++) {
        depth += (token->kind == '<') - (token->kind == '>');
        if (!depth && token->kind == ',')
            return token + 1;
    }
    return NULL;
}

/* For `D::name`, where D is a template's parameter: the call's argument for D, if it has one. */
static const NlCToken *argument_for(const NlCMention *member, const Call *call)
{
    const NlCToken *declared = member->role == NL_C_ROLE_QUALIFIED
                                   ? nl_c_type_parameter(member->text, member->site - 2)
                                   : NULL;
    if (!declared || call->site.token[1].kind != '<' ||
        !nl_c_tokens_equal(template_name(member->text, declared), call->site.token))
        return NULL;
    const NlCToken *parameter = nl_c_statement_of(member->text, declared);
    const NlCToken *argument = call->site.token + 2;

    while (parameter < declared && parameter[-1].kind != '<')
        parameter++;
    while (argument && (parameter = next_in_angles(parameter)) && parameter < declared)
        argument = next_in_angles(argument);
    return argument;
}

/* As in `Base<Derived<T>, T>`, where Base takes the member from its first parameter. */
static bool supplies_own_member(const NlCStudy *study, const NlCMention *member, const Call *call)
{
    const NlCToken *class = argument_for(member, call);
    g_autoptr(GArray) scopes = nl_ids_new();
    g_autoptr(GArray) found = nl_ids_new();

    if (!class || class->kind != NL_TOKEN_WORD ||
        !nl_c_token_is_any(class[1].kind == '<' ? end_of_arguments(class) + 1 : class + 1, ",>") ||
        nl_c_look_up_owners(study, call->site.text->file, nl_c_token_name(study, class), scopes) !=
            NL_C_SURE ||
        scopes->len != 1)
        return false;
    nl_c_look_up_member(study, g_array_index(scopes, NlId, 0), member->name, found);
    return found->len > 0;
}

/* A call that may bring an outside class to one of the templates, or NULL. `is_known` says that an
 * outside class which the parser saw has the member. A stranger may have any. */
static const Call *find_handover(const Search *search, const NlCMention *member, GArray *templates,
                                 bool is_known)
{
    const NlCStudy *study = search->study;

    for (guint i = 0; i < templates->len; i++) {
        const GArray *calls =
            g_hash_table_lookup(search->calls, GUINT_TO_POINTER(g_array_index(templates, NlId, i)));
        for (guint j = 0; calls && j < calls->len; j++) {
            Call *call = &g_array_index(calls, Call, j);
            NlCSite site = call->site;

            if (!nl_index_files_may_meet(study->index, site.text->file, member->text->file) ||
                supplies_own_member(study, member, call))
                continue;
            if (!call->is_examined)
                examine(search, call);
            if (call->may_pass_stranger || (is_known && call->may_pass_outsider &&
                                            nl_c_setting(site.text, site.token)->is_skipped))
                return call;
            if (call->may_pass_outsider)
                list_templates_around(study, site.text, site.token, templates);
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

/* Adds the members that the token may mean, if only instantiations tell. */
static void list_dependent_members(const NlCStudy *study, const NlCMention *mention,
                                   GArray *members)
{
    size_t count = 0;
    const NlUse *uses =
        nl_index_uses_at(study->index, nl_c_token_place(mention->text, mention->site), &count);

    if ((mention->role != NL_C_ROLE_MEMBER && mention->role != NL_C_ROLE_QUALIFIED) ||
        (count ? !nl_c_is_only_instantiated(uses, count) : mention->site->in_directive))
        return;
    if (nl_c_look_up(study, mention, members) != NL_C_UNSURE)
        g_array_set_size(members, 0);
    else if (count)
        nl_ids_add(members, uses->symbol);
}

static void read_word(Search *search, const NlCMention *mention)
{
    const NlCStudy *study = search->study;
    g_autoptr(GArray) members = nl_ids_new();
    g_autoptr(GArray) templates = nl_ids_new();

    list_dependent_members(study, mention, members);
    if (members->len)
        list_templates_around(study, mention->text, mention->site, templates);
    if (!templates->len)
        return;
    if (!search->calls) {
        search->calls = list_all_calls(study);
        search->strangers = nl_c_strangers_new(study);
    }
    const Call *call =
        find_handover(search, mention, templates, is_outside_member(study, mention->name));
    for (guint i = 0; call && i < members->len; i++)
        nl_c_pin(study, g_array_index(members, NlId, i), NL_PIN_OUTSIDE,
                 nl_c_token_place(call->site.text, call->site.token),
                 nl_c_setting(call->site.text, call->site.token)->is_skipped
                     ? "skipped code may hand an outside class to a template that uses it"
                     : "a template that uses it may get a class from a header that was not read");
}

static void read_text(Search *search, const NlCText *text)
{
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        NlText name = nl_c_wanted_name(search->study, token);
        if (name)
            read_word(search,
                      &(NlCMention){text, token, token, name, nl_c_role_of(text, token, token)});
    }
}

void nl_c_pin_for_handovers(NlCStudy *study)
{
    Search search = {study, NULL, NULL};

    for (guint i = 0; i < study->texts->len; i++) {
        const NlCText *text = g_ptr_array_index(study->texts, i);
        if (!text->is_outside && text->is_cpp && text->spells_wanted)
            read_text(&search, text);
    }
    g_clear_pointer(&search.calls, g_hash_table_unref);
    nl_c_strangers_free(search.strangers);
}
