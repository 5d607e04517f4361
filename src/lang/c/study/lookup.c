/* Name lookup for words that the parser gave no meaning. */
#include "lang/c/study/lookup.h"

#include "index/lists.h"
#include "lang/c/facts.h"
#include "lang/c/link.h"
#include "lang/c/study/surroundings.h"
#include "lang/c/study/unparsed.h"

#include <string.h>

static bool is_member(const NlIndex *index, const NlSymbol *symbol)
{
    return nl_index_scope(index, symbol->scope)->kind == NL_SCOPE_CLASS;
}

static bool is_tag(const NlSymbol *symbol)
{
    return symbol->kind == NL_KIND_TYPE && !(symbol->flags & NL_SYMBOL_ALIAS);
}

static bool is_variable(const NlSymbol *symbol)
{
    return symbol->kind == NL_KIND_VARIABLE || symbol->kind == NL_KIND_PARAMETER;
}

static bool fits_role(const NlIndex *index, const NlCMention *mention, const NlSymbol *symbol)
{
    bool is_global = nl_index_scope(index, symbol->scope)->kind == NL_SCOPE_GLOBAL;

    if (symbol->space == NL_SPACE_MACRO)
        return false;
    if (mention->role == NL_C_ROLE_LABEL || symbol->space == NL_SPACE_LABEL)
        return mention->role == NL_C_ROLE_LABEL && symbol->space == NL_SPACE_LABEL;
    /* A constructor initialises its bases too. */
    if (mention->role == NL_C_ROLE_FIELD && mention->text->is_cpp && symbol->kind == NL_KIND_TYPE)
        return true;
    if (mention->role == NL_C_ROLE_MEMBER || mention->role == NL_C_ROLE_FIELD)
        return is_member(index, symbol) &&
               (mention->role == NL_C_ROLE_MEMBER || !(symbol->flags & NL_SYMBOL_OUTSIDE));
    if (mention->text->is_cpp)
        return mention->role == NL_C_ROLE_QUALIFIED || is_global ||
               !(symbol->flags & NL_SYMBOL_OUTSIDE);
    return mention->role == NL_C_ROLE_TAG ? is_tag(symbol)
                                          : !is_tag(symbol) && !is_member(index, symbol);
}

/* Which of a name's symbols outside functions to take. */
typedef enum {
    FITTING,    /* those that the word's role allows */
    UNATTACHED, /* likewise, but no members */
    OWN,        /* all of the project's, macros aside */
} Selection;

static bool is_selected(const NlIndex *index, const NlCMention *mention, const NlSymbol *symbol,
                        Selection selection)
{
    if (selection == OWN)
        return !(symbol->flags & NL_SYMBOL_OUTSIDE) && symbol->kind != NL_KIND_MACRO;
    return fits_role(index, mention, symbol) &&
           !(selection == UNATTACHED && is_member(index, symbol));
}

/* With `scope`, only its own symbols. */
static void add_wide(const NlCStudy *study, const NlCMention *mention, NlId scope,
                     Selection selection, GArray *found)
{
    const GArray *symbols = nl_c_wide_symbols(study, mention->name);

    for (guint i = 0; i < symbols->len; i++) {
        NlId id = g_array_index(symbols, NlId, i);
        const NlSymbol *symbol = nl_index_symbol(study->index, id);
        if ((!scope || symbol->scope == scope) &&
            is_selected(study->index, mention, symbol, selection) &&
            nl_c_is_visible(study, id, mention->text->file))
            nl_ids_add(found, id);
    }
}

void nl_c_look_up_in(const NlCStudy *study, const NlCMention *mention, NlId scope, GArray *found)
{
    add_wide(study, mention, scope, FITTING, found);
}

void nl_c_look_up_macros(const NlCStudy *study, const NlCMention *mention, uint32_t flags,
                         GArray *found)
{
    const GArray *symbols = nl_c_wide_symbols(study, mention->name);

    for (guint i = 0; i < symbols->len; i++) {
        NlId id = g_array_index(symbols, NlId, i);
        const NlSymbol *symbol = nl_index_symbol(study->index, id);
        if (symbol->kind == NL_KIND_MACRO && (symbol->flags & flags) == flags &&
            nl_c_is_visible(study, id, mention->text->file))
            nl_ids_add(found, id);
    }
}

static void add_inherited(const NlCStudy *study, NlId scope, NlText name, GArray *found)
{
    const NlIndex *index = study->index;
    g_autoptr(GArray) classes = nl_ids_new();

    nl_c_list_ancestors(index, nl_index_scope(index, scope)->owner, classes);
    for (guint i = 1; i < classes->len; i++) {
        NlId body = nl_index_symbol(index, g_array_index(classes, NlId, i))->body;
        NlId member = nl_index_find_member(index, body, name);

        if (member)
            nl_ids_add(found, member);
    }
}

void nl_c_look_up_member(const NlCStudy *study, NlId scope, NlText name, GArray *found)
{
    NlId member = nl_index_find_member(study->index, scope, name);

    if (member)
        nl_ids_add(found, member);
    else
        add_inherited(study, scope, name, found);
}

/* As the first word of `ostream &ostream`, `vector<int> vector` and `string string`. */
static bool is_type_of_declaration(const NlCMention *mention)
{
    const NlCToken *next = mention->token + 1;

    if (next->kind != NL_TOKEN_WORD || mention->token != mention->site)
        return next->kind == NL_TOKEN_SCOPE || nl_c_token_is_any(next, "&*<");
    const NlCDeclarator *declarator = nl_c_text_declarator(mention->text, next, next, NULL);

    /* In `int size PACKED`, the sketch takes `size` for the type. */
    return declarator && declarator->type == mention->token &&
           (nl_c_token_is_any(mention->token - 1, "(,;{}") ||
            (nl_c_token_is(mention->token - 1, "const") &&
             nl_c_token_is_any(mention->token - 2, "(,;{}")));
}

/* Returns whether the lookup ends here. A local that is declared further down doesn't end it, and
 * is a candidate only because the word may be its declaration in another branch. */
static bool add_local(const NlCStudy *study, const NlCMention *mention, NlId scope, GArray *found)
{
    NlPlace place = nl_c_token_place(mention->text, mention->site);
    bool has_ended = false;

    NL_EACH_MEMBER (id, study->index, scope) {
        const NlSymbol *symbol = nl_index_symbol(study->index, id);
        if (symbol->name != mention->name || (symbol->flags & NL_SYMBOL_GUESSED) ||
            !fits_role(study->index, mention, symbol))
            continue;
        bool is_above = symbol->place.file != place.file || symbol->place.offset <= place.offset;

        if (is_above || !is_variable(symbol) || !is_type_of_declaration(mention))
            nl_ids_add(found, id);
        has_ended |= is_above;
    }
    return has_ended;
}

static bool look_up_from(const NlCStudy *study, const NlCMention *mention, NlId id, GArray *found)
{
    const NlIndex *index = study->index;

    for (; id; id = nl_index_scope(index, id)->parent) {
        NlScopeKind kind = nl_index_scope(index, id)->kind;
        guint before = found->len;

        if (kind == NL_SCOPE_FUNCTION || kind == NL_SCOPE_BLOCK) {
            if (add_local(study, mention, id, found))
                return true;
            continue;
        }
        if (kind == NL_SCOPE_GLOBAL || kind == NL_SCOPE_NAMESPACE)
            nl_c_look_up_in(study, mention, id, found);
        else if (mention->text->is_cpp)
            nl_c_look_up_member(study, id, mention->name, found);
        if (found->len > before)
            return true;
    }
    return false;
}

bool nl_c_look_up_parsed(const NlCStudy *study, const NlCMention *mention, GArray *found)
{
    return look_up_from(study, mention, nl_c_setting(mention->text, mention->site)->scope, found);
}

void nl_c_look_up_hidden(const NlCStudy *study, const NlCMention *mention, NlId symbol,
                         GArray *found)
{
    NlId scope = nl_index_symbol(study->index, symbol)->scope;
    g_autoptr(GArray) hidden = nl_ids_new();

    if (nl_index_scope(study->index, scope)->kind == NL_SCOPE_CLASS)
        add_inherited(study, scope, mention->name, hidden);
    if (!hidden->len && mention->role == NL_C_ROLE_PLAIN)
        look_up_from(study, mention, nl_index_scope(study->index, scope)->parent, hidden);
    for (guint i = 0; i < hidden->len; i++) {
        if (!(nl_index_symbol(study->index, g_array_index(hidden, NlId, i))->flags &
              NL_SYMBOL_OUTSIDE))
            nl_ids_add(found, g_array_index(hidden, NlId, i));
    }
}

/* A local's block may have a closing brace in each branch, of which the parser saw one. */
static bool is_past_parsed_scope(const NlCStudy *study, const NlCMention *mention,
                                 const NlUse *declaration)
{
    const NlSymbol *local = nl_index_symbol(study->index, declaration->symbol);

    return (declaration->flags & NL_USE_DECLARES) && is_variable(local) &&
           nl_c_setting(mention->text, mention->site)->is_skipped &&
           nl_index_scope(study->index, local->scope)->end <=
               nl_c_token_place(mention->text, mention->site).offset;
}

bool nl_c_look_up_unparsed(const NlCStudy *study, const NlCMention *mention, GArray *found)
{
    const NlCText *text = mention->text;
    const NlCDeclarator *declarator = NULL;

    while ((declarator = nl_c_text_declarator(text, mention->site, mention->token, declarator))) {
        size_t count = 0;
        const NlUse *uses =
            nl_index_uses_at(study->index, nl_c_token_place(text, declarator->name), &count);
        if (!count)
            nl_ids_add(found, nl_c_unparsed_local(study, text, declarator->name));
        else if (is_past_parsed_scope(study, mention, uses))
            nl_ids_add(found, uses->symbol);
        if (mention->site < declarator->sure_end)
            return !count;
    }
    return false;
}

/* In C++, skipped code may open classes and namespaces of its own, and a macro may be used
 * anywhere.
 */
static bool is_scope_known(const NlCStudy *study, const NlCMention *mention)
{
    const NlCSetting *setting = nl_c_setting(mention->text, mention->site);
    NlScopeKind kind = nl_index_scope(study->index, setting->scope)->kind;

    if (kind == NL_SCOPE_FUNCTION || kind == NL_SCOPE_BLOCK)
        return !nl_c_is_in_skipped_class(mention->text, mention->site);
    return !setting->is_skipped && !mention->site->in_directive;
}

/* Another platform's API may share a name with a method, so members are left out where they can be.
 */
static bool may_mean_any_member(const NlCStudy *study, const NlCMention *mention)
{
    const NlCSetting *setting = nl_c_setting(mention->text, mention->site);

    if (!is_scope_known(study, mention))
        return !setting->is_in_free_function || mention->site->in_directive;
    for (NlId id = setting->scope; id; id = nl_index_scope(study->index, id)->parent) {
        const NlScope *scope = nl_index_scope(study->index, id);
        if (scope->kind == NL_SCOPE_CLASS &&
            (nl_index_symbol(study->index, scope->owner)->flags & NL_C_DEPENDENT_BASE))
            return true;
    }
    /* A skipped class may stand inside the function, and a skipped member in the function's class.
     */
    return setting->context != NL_C_IN_CODE || !setting->is_in_free_function;
}

/* A static hides the function of that name that another file defines. */
static void drop_hidden_linked(const NlCStudy *study, const NlCMention *mention, GArray *found)
{
    const NlIndex *index = study->index;
    bool has_own = false;

    for (guint i = 0; i < found->len; i++) {
        const NlSymbol *symbol = nl_index_symbol(index, g_array_index(found, NlId, i));
        has_own |= !(symbol->flags & (NL_SYMBOL_LINKED | NL_SYMBOL_GUESSED)) &&
                   symbol->place.file == mention->text->file;
    }
    for (guint i = found->len; has_own && i--;) {
        const NlSymbol *symbol = nl_index_symbol(index, g_array_index(found, NlId, i));
        if ((symbol->flags & NL_C_PLAIN_LINK_NAME) &&
            !nl_index_files_meet(index, symbol->place.file, mention->text->file))
            g_array_remove_index(found, i);
    }
}

/* A call may find a function beside its arguments' types, and a `using` may bring in any name. */
static bool may_mean_other_namespace(const NlCStudy *study, const NlCMention *mention,
                                     const GArray *found)
{
    const NlSymbol *nearest = nl_index_symbol(study->index, g_array_index(found, NlId, 0));

    return (nearest->kind == NL_KIND_FUNCTION && mention->token[1].kind == '(') ||
           nl_c_follows_skipped_using(mention->text, mention->site);
}

static void widen_for_cpp(const NlCStudy *study, const NlCMention *mention, bool has_ended,
                          GArray *found)
{
    if (!has_ended || !is_scope_known(study, mention))
        add_wide(study, mention, NL_NONE,
                 may_mean_any_member(study, mention) ? FITTING : UNATTACHED, found);
    else if (may_mean_other_namespace(study, mention, found))
        add_wide(study, mention, NL_NONE, UNATTACHED, found);
}

/* Whether a skipped class stands between the word and the local that it seems to mean. */
static bool is_in_local_class(const NlCMention *mention)
{
    const NlCText *text = mention->text;
    const NlCToken *local = nl_c_text_declarator(text, mention->site, mention->token, NULL)->name;

    return nl_c_is_in_skipped_class(text, mention->site) && !nl_c_is_in_skipped_class(text, local);
}

/* Whether the word is written right between the braces of a class that the parser showed. */
static bool is_in_parsed_class(const NlCStudy *study, const NlCMention *mention)
{
    const NlCSetting *setting = nl_c_setting(mention->text, mention->site);

    return setting->context == NL_C_IN_RECORD && !setting->is_in_initialisers &&
           mention->token == mention->site && !mention->site->in_directive &&
           nl_index_scope(study->index, setting->scope)->kind == NL_SCOPE_CLASS &&
           !nl_c_is_in_skipped_class(mention->text, mention->site);
}

/* Unlike a method, which may override, a field that skipped code adds to a class is new. */
static bool declares_cpp_field(const NlCStudy *study, const NlCMention *mention)
{
    const NlCToken *token = mention->token;

    return mention->text->is_cpp && is_in_parsed_class(study, mention) &&
           nl_c_setting(mention->text, token)->is_skipped &&
           nl_c_declares_object(mention->text, token);
}

/* The field, and whatever its name means in the class where the field is left out. */
static void look_up_added_field(const NlCStudy *study, const NlCMention *mention, GArray *found)
{
    NlId scope = nl_c_setting(mention->text, mention->site)->scope;

    for (; scope; scope = nl_index_scope(study->index, scope)->parent) {
        nl_c_look_up_in(study, mention, scope, found);
        add_inherited(study, scope, mention->name, found);
    }
}

static void look_up_field(const NlCStudy *study, const NlCMention *mention, GArray *found)
{
    const NlCSetting *setting = nl_c_setting(mention->text, mention->site);
    NlCMention field = *mention;

    field.role = NL_C_ROLE_FIELD;
    add_wide(study, &field,
             setting->is_secluded || is_in_parsed_class(study, mention) ? setting->scope : NL_NONE,
             FITTING, found);
}

/* Returns whether the word stands in a skipped method, and is a member of its class. */
static bool look_up_in_method(const NlCStudy *study, const NlCMention *mention, GArray *found)
{
    g_autoptr(GArray) members = nl_ids_new();
    NlCMention qualified = *mention;

    qualified.role = NL_C_ROLE_QUALIFIED;
    qualified.token =
        mention->text->is_cpp ? nl_c_skipped_method_around(mention->text, mention->site) : NULL;
    if (!qualified.token || nl_c_look_up_by_owner(study, &qualified, members) != NL_C_SURE)
        return false;
    for (guint i = 0; i < members->len; i++) {
        const NlSymbol *member = nl_index_symbol(study->index, g_array_index(members, NlId, i));

        if (!is_member(study->index, member) ||
            (member->flags & (NL_SYMBOL_GUESSED | NL_SYMBOL_TYPE_PARAMETER)))
            return false;
    }
    for (guint i = 0; i < members->len; i++)
        nl_ids_add(found, g_array_index(members, NlId, i));
    return members->len > 0;
}

/* A file that is included between braces sees a function's locals, or declares a struct's fields.
 */
static void look_up_in_hosts(const NlCStudy *study, const NlCMention *mention, GArray *found)
{
    for (guint i = 0; i < mention->text->hosts->len; i++) {
        NlCSite host = g_array_index(mention->text->hosts, NlCSite, i);
        NlCMention hosted = {host.text, host.token, mention->token, mention->name, mention->role};

        if (nl_c_setting(host.text, host.token)->context == NL_C_IN_RECORD)
            look_up_field(study, &hosted, found);
        if (!nl_c_look_up_unparsed(study, &hosted, found))
            nl_c_look_up_parsed(study, &hosted, found);
    }
}

static void look_up_plain(const NlCStudy *study, const NlCMention *mention, GArray *found)
{
    const NlCText *text = mention->text;
    const NlCToken *token = mention->token;
    bool is_plain = mention->role == NL_C_ROLE_PLAIN;

    if (is_plain && declares_cpp_field(study, mention)) {
        look_up_added_field(study, mention, found);
        return;
    }
    if (is_plain && nl_c_may_name_field(text, mention->site, token))
        look_up_field(study, mention, found);
    if (is_plain && nl_c_look_up_unparsed(study, mention, found) && !is_in_local_class(mention))
        return;
    if (is_plain && look_up_in_method(study, mention, found))
        return;
    bool has_ended = nl_c_look_up_parsed(study, mention, found);
    look_up_in_hosts(study, mention, found);
    if (text->is_cpp)
        widen_for_cpp(study, mention, has_ended, found);
    drop_hidden_linked(study, mention, found);

    /* The argument of a macro that is not known here may be a member or a tag. */
    bool is_argument = nl_c_token_is_any(token - 1, "(,") && nl_c_token_is_any(token + 1, ",)");
    if (!found->len && is_argument && is_plain)
        add_wide(study, mention, NL_NONE, OWN, found);
}

NlCCertainty nl_c_look_up(const NlCStudy *study, const NlCMention *mention, GArray *found)
{
    NlCCertainty certainty = NL_C_SURE;

    switch (mention->role) {
    case NL_C_ROLE_PLAIN:
    case NL_C_ROLE_TAG:
    case NL_C_ROLE_LABEL:
        look_up_plain(study, mention, found);
        break;
    case NL_C_ROLE_MEMBER:
    case NL_C_ROLE_QUALIFIED:
        certainty = nl_c_look_up_by_owner(study, mention, found);
        if (certainty == NL_C_UNSURE)
            add_wide(study, mention, NL_NONE, FITTING, found);
        /* `-> Type` may be a trailing return type, and `p->Base::run()` names a class. */
        if (certainty == NL_C_UNSURE && mention->text->is_cpp &&
            mention->role == NL_C_ROLE_MEMBER &&
            (!found->len || mention->token[1].kind == NL_TOKEN_SCOPE)) {
            NlCMention plain = *mention;
            plain.role = NL_C_ROLE_PLAIN;
            if (mention->token[-2].kind == ')' || mention->token[1].kind == NL_TOKEN_SCOPE)
                nl_c_look_up_parsed(study, &plain, found);
        }
        break;
    case NL_C_ROLE_FIELD:
        if (!look_up_in_method(study, mention, found))
            look_up_field(study, mention, found);
        break;
    case NL_C_ROLE_INERT:
        break;
    }
    return certainty;
}
