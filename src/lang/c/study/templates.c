/* Widens the uses of dependent names, and guards the members that traits look for. */
#include "lang/c/study/templates.h"

#include "index/lists.h"
#include "lang/c/facts.h"
#include "lang/c/link.h"

static bool is_dependent(const NlCStudy *study, const NlCMention *mention)
{
    size_t count = 0;
    NlPlace place = nl_c_token_place(mention->text, mention->site);
    const NlMark *marks = nl_index_marks_in(study->index, NL_C_MARK_DEPENDENT, place.file, &count);

    for (size_t i = 0; i < count && marks[i].start.offset <= place.offset; i++) {
        if (marks[i].start.offset == place.offset)
            return true;
    }
    return false;
}

bool nl_c_is_only_instantiated(const NlUse *uses, size_t count)
{
    while (count && (uses[count - 1].flags & NL_C_USE_INSTANTIATED))
        count--;
    return !count;
}

static bool is_near_skipped_code(const NlCStudy *study, NlId file)
{
    for (guint i = 0; i < study->texts->len; i++) {
        const NlCText *text = g_ptr_array_index(study->texts, i);
        if (text->has_skipped_code && nl_index_files_may_meet(study->index, text->file, file))
            return true;
    }
    return false;
}

/* Skipped code may instantiate the template with other classes of the project. */
static void add_own_candidates(const NlCStudy *study, const NlCMention *mention, GArray *found)
{
    nl_c_look_up(study, mention, found);
    for (guint i = found->len; i; i--) {
        if (nl_index_symbol(study->index, g_array_index(found, NlId, i - 1))->flags &
            NL_SYMBOL_OUTSIDE)
            g_array_remove_index_fast(found, i - 1);
    }
}

/* A member that a template reaches may be replacing its base's default. */
static void add_hidden_members(const NlCStudy *study, const NlUse *use, GArray *found)
{
    const NlIndex *index = study->index;
    const NlScope *home = nl_index_scope(index, nl_index_symbol(index, use->symbol)->scope);
    g_autoptr(GArray) classes = nl_ids_new();

    if (home->kind == NL_SCOPE_CLASS)
        nl_c_list_ancestors(index, home->owner, classes);
    for (guint i = 1; i < classes->len; i++) {
        NlId member = nl_index_find_member(
            index, nl_index_symbol(index, g_array_index(classes, NlId, i))->body, use->name);
        if (member && !(nl_index_symbol(index, member)->flags & NL_SYMBOL_OUTSIDE))
            g_array_append_val(found, member);
    }
}

/* An instantiation may find a function of that name in the namespace of any argument. */
static void add_own_functions(const NlCStudy *study, const NlCMention *mention, GArray *found)
{
    const GArray *symbols = nl_c_wide_symbols(study, mention->name);

    for (guint i = 0; i < symbols->len; i++) {
        NlId id = g_array_index(symbols, NlId, i);
        const NlSymbol *symbol = nl_index_symbol(study->index, id);
        if (symbol->kind == NL_KIND_FUNCTION && !(symbol->flags & NL_SYMBOL_OUTSIDE) &&
            nl_index_files_meet(study->index, symbol->place.file, mention->text->file))
            g_array_append_val(found, id);
    }
}

void nl_c_look_up_dependent(const NlCStudy *study, const NlCMention *mention, const NlUse *uses,
                            size_t count, GArray *found)
{
    NlKind kind = nl_index_symbol(study->index, uses->symbol)->kind;

    if (nl_c_is_only_instantiated(uses, count)) {
        nl_c_guard_probe(study, mention);
        if (is_near_skipped_code(study, mention->text->file))
            add_own_candidates(study, mention, found);
        for (size_t i = 0; i < count; i++)
            add_hidden_members(study, &uses[i], found);
    }
    if (kind == NL_KIND_IMPORT && is_dependent(study, mention))
        nl_c_look_up(study, mention, found);
    if (kind == NL_KIND_FUNCTION && mention->role == NL_C_ROLE_PLAIN &&
        is_dependent(study, mention))
        add_own_functions(study, mention, found);
}

static bool is_unevaluated(const NlCToken *token)
{
    while (token->kind && !nl_c_token_is_any(token, ";}") &&
           !nl_c_token_in(token, "decltype requires sizeof void_t enable_if enable_if_t"))
        token--;
    return token->kind == NL_TOKEN_WORD;
}

/*     template <class T> struct HasSize<T, void_t<decltype(T().size())>>;     // nothing may become
 * size */
void nl_c_guard_probe(const NlCStudy *study, const NlCMention *mention)
{
    const GArray *symbols = nl_c_future_symbols(study, mention->name);
    bool is_member = mention->role == NL_C_ROLE_MEMBER || mention->role == NL_C_ROLE_QUALIFIED;

    if (!mention->text->is_cpp || !is_member || !symbols->len || !is_unevaluated(mention->token))
        return;
    for (guint i = 0; i < symbols->len; i++) {
        NlId id = g_array_index(symbols, NlId, i);
        const NlSymbol *symbol = nl_index_symbol(study->index, id);
        if (nl_index_scope(study->index, symbol->scope)->kind == NL_SCOPE_CLASS &&
            !(symbol->flags & NL_SYMBOL_PRIVATE) && nl_c_is_visible(study, id, mention->text->file))
            nl_c_pin_taken(study, id, mention->name, nl_c_token_place(mention->text, mention->site),
                           "a template asks whether a type has a member of the new name");
    }
}
