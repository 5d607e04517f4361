/* Lines parameter lists up against each other. */
#include "rules/queries/parameters.h"

#include <string.h>

void nl_parameters_of(NlParameters *parameters, const NlIndex *index, NlId scope)
{
    const uint32_t not_positional =
        NL_SYMBOL_RECEIVER | NL_SYMBOL_VARIADIC | NL_SYMBOL_KEYWORD_ONLY;

    *parameters = (NlParameters){0};
    if (!scope)
        return;
    NL_EACH_MEMBER (id, index, scope) {
        const NlSymbol *symbol = nl_index_symbol(index, id);
        if (symbol->kind != NL_KIND_PARAMETER || symbol->flags & not_positional ||
            symbol->position >= NL_MAX_PARAMETERS)
            continue;
        parameters->at[symbol->position] = id;
        parameters->count = MAX(parameters->count, symbol->position + 1U);
    }
}

static bool equal_inside_underscores(const char *one, const char *other)
{
    one += strspn(one, "_");
    other += strspn(other, "_");
    for (; *one && *one == *other; one++)
        other++;
    return !one[strspn(one, "_")] && !other[strspn(other, "_")];
}

int nl_parameters_find(const NlParameters *parameters, const NlIndex *index, NlText name)
{
    for (unsigned i = 0; i < parameters->count; i++) {
        if (parameters->at[i] && equal_inside_underscores(nl_index_name(index, parameters->at[i]),
                                                          nl_index_text(index, name)))
            return (int)i;
    }
    return -1;
}

static bool load_differing(NlParameterPair *pair, const NlIndex *index, NlId own_scope)
{
    nl_parameters_of(&pair->own, index, own_scope);
    nl_parameters_of(&pair->model, index, nl_index_symbol(index, pair->model_function)->body);
    for (unsigned i = 0; i < pair->own.count; i++) {
        if (nl_index_symbol(index, pair->own.at[i])->name !=
            nl_index_symbol(index, pair->model.at[i])->name)
            return true;
    }
    return false;
}

void nl_parameter_pairs_visit(const NlIndex *index, NlParameterPairVisitor visitor, void *context)
{
    for (NlId id = 1; id < index->scopes->len; id++) {
        const NlScope *scope = nl_index_scope(index, id);
        if (!(scope->flags & NL_SCOPE_PROTOTYPE))
            continue;
        NlId body = nl_index_symbol(index, scope->owner)->body;
        NlParameterPair pair = {.model_function = scope->owner};
        if (!(nl_index_scope(index, body)->flags & NL_SCOPE_PROTOTYPE) &&
            load_differing(&pair, index, id))
            visitor(context, &pair);
    }

    size_t count = 0;
    const NlLink *links = nl_index_links(index, NL_LINK_OVERRIDES, &count);
    for (size_t i = 0; i < count; i++) {
        const NlSymbol *method = nl_index_symbol(index, links[i].from);
        NlParameterPair pair = {.model_function = links[i].to, .is_override = true};
        if (!(method->flags & (NL_SYMBOL_CONSTRUCTOR | NL_SYMBOL_IMPOSED)) &&
            load_differing(&pair, index, method->body))
            visitor(context, &pair);
    }
}

char *nl_parameter_pair_model(const NlIndex *index, const NlParameterPair *pair)
{
    return pair->is_override ? nl_index_qualified_name(index, pair->model_function)
                             : g_strdup("the definition");
}
