/* Pins what the project declares but does not define. */
#include "lang/c/facts.h"
#include "lang/c/study/study.h"

static bool needs_definition(const NlIndex *index, const NlSymbol *symbol)
{
    uint32_t excuses = NL_SYMBOL_DEFINED | NL_SYMBOL_OUTSIDE | NL_SYMBOL_GUESSED | NL_C_TEMPLATE |
                       NL_C_RELABELLED | NL_SYMBOL_PRIVATE | NL_SYMBOL_CONSTRUCTOR;
    const NlSymbol *owner = nl_index_symbol(index, nl_index_scope(index, symbol->scope)->owner);

    if (symbol->language != NL_LANGUAGE_C || (symbol->flags & excuses))
        return false;
    if (symbol->kind == NL_KIND_METHOD)
        return (symbol->flags & NL_SYMBOL_EXPORTED) && !(owner->flags & NL_C_TEMPLATE);
    /* A type may stay incomplete, unless a missing header is meant to define it. */
    if (symbol->kind == NL_KIND_TYPE)
        return !(symbol->flags & NL_SYMBOL_TYPE_PARAMETER) &&
               nl_c_is_near_missing_header(index, symbol->place.file);
    return (symbol->flags & NL_SYMBOL_LINKED) && symbol->kind != NL_KIND_NAMESPACE;
}

/* Adds the names that skipped code seems to define: a body or an initialiser follows them. */
static void list_skipped_definitions(const NlCStudy *study, const NlCText *text, GHashTable *names)
{
    const NlCToken *head = NULL; /* the first word before a parenthesis in this declaration */

    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        const NlCSetting *setting = nl_c_setting(text, token);
        if (!setting->is_skipped || token->in_directive || setting->context == NL_C_IN_CODE)
            continue;
        if (head && nl_c_setting(text, head)->function != setting->function)
            head = NULL;
        if (!head && token[1].kind == '(' && nl_c_wanted_name(study, token))
            head = token;
        const NlCToken *defined = token->kind == '{' ? head : token->kind == '=' ? token - 1 : NULL;
        if (defined)
            g_hash_table_add(names, GUINT_TO_POINTER(nl_c_wanted_name(study, defined)));
    }
}

/* A lone source without main() is a fragment, whose other half the user may be renaming too. */
static bool is_more_than_a_fragment(const NlIndex *index)
{
    unsigned source_count = 0;

    for (NlId id = 1; id < index->files->len; id++) {
        NlFileType type = nl_index_file(index, id)->type;
        source_count += type == NL_FILE_C || type == NL_FILE_CPP;
    }
    return source_count > 1 || nl_index_first_named(index, nl_index_find_text(index, "main"));
}

/* A header that is parsed on its own takes its includer's static for an undeclared function. */
static bool is_defined_in_another_reading(const NlIndex *index, const NlSymbol *symbol)
{
    size_t count = 0;
    const NlUse *uses = nl_index_uses_at(index, symbol->place, &count);

    for (size_t i = 0; i < count; i++) {
        const NlSymbol *meant = nl_index_symbol(index, uses[i].symbol);

        if (!(uses[i].flags & (NL_USE_GUESSED | NL_USE_DECLARES)) &&
            meant->kind == NL_KIND_FUNCTION && (meant->flags & NL_SYMBOL_DEFINED))
            return true;
    }
    return false;
}

/* The symbols that have a use other than a declaration. */
static GHashTable *list_used(const NlIndex *index)
{
    GHashTable *used = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < index->uses->len; i++) {
        const NlUse *use = &g_array_index(index->uses, NlUse, i);
        if (!(use->flags & NL_USE_DECLARES))
            g_hash_table_add(used, GUINT_TO_POINTER(use->symbol));
    }
    return used;
}

void nl_c_pin_undefined(NlCStudy *study)
{
    const NlIndex *index = study->index;
    g_autoptr(GHashTable) defined_when_skipped = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) used = list_used(index);
    bool gets_linked = is_more_than_a_fragment(index);

    for (guint i = 0; i < study->texts->len; i++) {
        const NlCText *text = g_ptr_array_index(study->texts, i);
        if (!text->is_outside && text->spells_wanted)
            list_skipped_definitions(study, text, defined_when_skipped);
    }
    for (NlId id = 1; id < index->symbols->len; id++) {
        const NlSymbol *symbol = nl_index_symbol(index, id);
        bool would_break =
            symbol->kind == NL_KIND_TYPE || ((gets_linked || symbol->kind == NL_KIND_GLOBAL) &&
                                             g_hash_table_contains(used, GUINT_TO_POINTER(id)));
        if (nl_wanted_new_names(study->wanted, nl_index_name(index, id)) &&
            needs_definition(index, symbol) && !is_defined_in_another_reading(index, symbol) &&
            !g_hash_table_contains(defined_when_skipped, GUINT_TO_POINTER(symbol->name)))
            nl_c_pin(study, id, would_break ? NL_PIN_OUTSIDE : NL_PIN_DATA, symbol->place,
                     "the project does not define it, so outside code must");
    }
}
