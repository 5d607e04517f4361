/* Ties what the project declares twice, in files that no unit reads together: in a header for each
 * platform, of which the build picks one, or as one C++ class that a source spells out again. */
#include "lang/c/facts.h"
#include "lang/c/study/study.h"
#include "lang/c/units/includes.h"

#include <string.h>

static bool is_header(const NlIndex *index, NlId file)
{
    return nl_index_file(index, file)->type == NL_FILE_HEADER;
}

static bool may_replace(const NlIndex *index, NlId spare, NlId other)
{
    return nl_c_is_spare_header(index, spare) &&
           (is_header(index, other) || nl_c_is_near_missing_header(index, other)) &&
           (!nl_c_is_spare_header(index, other) ||
            g_str_equal(nl_c_last_component(nl_index_path(index, spare)),
                        nl_c_last_component(nl_index_path(index, other))));
}

static bool have_like_owners(const NlIndex *index, const NlSymbol *one, const NlSymbol *other)
{
    NlId here = one->scope;
    NlId there = other->scope;

    while (here && there && here != there &&
           nl_index_symbol(index, nl_index_scope(index, here)->owner)->name ==
               nl_index_symbol(index, nl_index_scope(index, there)->owner)->name) {
        here = nl_index_scope(index, here)->parent;
        there = nl_index_scope(index, there)->parent;
    }
    return here == there;
}

static bool lacks_definition(const NlSymbol *symbol)
{
    return symbol->kind == NL_KIND_METHOD && !(symbol->flags & NL_SYMBOL_DEFINED);
}

static const NlCToken *end_of_shared_parameters(const NlCText *text, const NlCToken *token)
{
    bool opens_them = token->kind == '(' && !token->in_directive &&
                      nl_c_setting(text, token)->context == NL_C_IN_FILE &&
                      !nl_c_token_is(nl_c_statement_of(text, token), "static");

    return opens_them ? nl_c_list_end(token) : token;
}

/* Whether a function in the type's own file takes it, and so has it in its link name. */
static bool is_parameter_type(const NlCStudy *study, const NlSymbol *type, bool only_prototypes)
{
    const NlCText *text = nl_c_text_of(study, type->place.file);

    if (!text || type->kind != NL_KIND_TYPE)
        return false;
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        for (const NlCToken *end = end_of_shared_parameters(text, token); token < end; token++) {
            if ((!only_prototypes || end[1].kind == ';') &&
                nl_c_wanted_name(study, token) == type->name)
                return true;
        }
        token -= !token->kind;
    }
    return false;
}

/* Whether its own file has it in a name such as `Clock::now`, outside classes and functions. */
static bool is_in_qualified_name(const NlCStudy *study, const NlSymbol *symbol)
{
    const NlCText *text = nl_c_text_of(study, symbol->place.file);

    if (!text)
        return false;
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        if ((token[-1].kind == NL_TOKEN_SCOPE || token[1].kind == NL_TOKEN_SCOPE) &&
            nl_c_setting(text, token)->context == NL_C_IN_FILE &&
            nl_c_wanted_name(study, token) == symbol->name)
            return true;
    }
    return false;
}

static bool has_linkage(const NlIndex *index, const NlSymbol *symbol)
{
    for (const NlScope *scope = nl_index_scope(index, symbol->scope); scope->kind == NL_SCOPE_CLASS;
         scope = nl_index_scope(index, scope->parent))
        symbol = nl_index_symbol(index, scope->owner);
    return symbol->flags & NL_SYMBOL_LINKED;
}

/* Whether a source defines link names with it, which the users of a header's class may get.
 *
 *     struct Clock { int now(); };       // as in clock.h
 *     int Clock::now() { return 0; } */
static bool may_be_fake(const NlCStudy *study, const NlSymbol *symbol)
{
    return (symbol->flags & NL_C_CPP) && has_linkage(study->index, symbol) &&
           !is_header(study->index, symbol->place.file) &&
           (is_in_qualified_name(study, symbol) || is_parameter_type(study, symbol, false));
}

/* Whether the linker joins the source's own copy of a class, or a method of it, to another. */
static bool needs_other_copy(const NlCStudy *study, const NlSymbol *symbol)
{
    const NlIndex *index = study->index;

    if (symbol->kind != NL_KIND_TYPE || !(symbol->flags & NL_C_CPP) || !symbol->body)
        return lacks_definition(symbol);
    NL_EACH_MEMBER (id, index, symbol->body) {
        if (lacks_definition(nl_index_symbol(index, id)))
            return true;
    }
    return is_parameter_type(study, symbol, true);
}

static bool are_twins(const NlCStudy *study, const NlSymbol *one, const NlSymbol *other)
{
    const NlIndex *index = study->index;

    if (one->kind != other->kind || one->place.file == other->place.file ||
        ((one->flags | other->flags) & (NL_SYMBOL_OUTSIDE | NL_SYMBOL_GUESSED)))
        return false;
    return may_replace(index, one->place.file, other->place.file) ||
           (is_header(index, other->place.file) && may_be_fake(study, one)) ||
           (!(is_header(index, one->place.file) && is_header(index, other->place.file)) &&
            needs_other_copy(study, one));
}

void nl_c_tie_twins(NlCStudy *study)
{
    const NlIndex *index = study->index;

    for (NlId id = 1; id < index->symbols->len; id++) {
        const NlSymbol *symbol = nl_index_symbol(index, id);
        const char *name = nl_index_name(index, id);
        if (symbol->language != NL_LANGUAGE_C || (symbol->flags & NL_C_LOCAL) ||
            !nl_wanted_has(study->wanted, name, strlen(name)))
            continue;
        const GArray *namesakes = nl_c_wide_symbols(study, symbol->name);

        for (guint i = 0; i < namesakes->len; i++) {
            NlId other = g_array_index(namesakes, NlId, i);
            if (have_like_owners(index, symbol, nl_index_symbol(index, other)) &&
                are_twins(study, symbol, nl_index_symbol(index, other)))
                nl_c_tie(study, id, other);
        }
    }
}
