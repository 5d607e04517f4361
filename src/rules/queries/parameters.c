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

static bool is_stub_file(const NlIndex *index, NlId file)
{
    return g_str_has_suffix(nl_index_path(index, file), ".pyi");
}

/* Visits the functions that two scopes share, and those of the classes that they share. */
static void visit_twins(const NlIndex *index, NlId stub_scope, NlId scope,
                        NlParameterPairVisitor visitor, void *context)
{
    NL_EACH_MEMBER (id, index, stub_scope) {
        const NlSymbol *stub = nl_index_symbol(index, id);
        if (!stub->body || stub->kind == NL_KIND_MODULE)
            continue;
        const NlSymbol *twin =
            nl_index_symbol(index, nl_index_find_member(index, scope, stub->name));
        NlParameterPair pair = {.model_function = id};
        if (twin->kind != stub->kind || !twin->body)
            continue;
        if (stub->kind == NL_KIND_TYPE)
            visit_twins(index, stub->body, twin->body, visitor, context);
        else if (load_differing(&pair, index, twin->body))
            visitor(context, &pair);
    }
}

void nl_parameter_stubs_visit(const NlIndex *index, NlParameterPairVisitor visitor, void *context)
{
    g_autofree NlId *modules = g_new0(NlId, index->files->len);

    for (NlId id = 1; id < index->scopes->len; id++) {
        if (nl_index_scope(index, id)->kind == NL_SCOPE_MODULE)
            modules[nl_index_scope(index, id)->start.file] = id;
    }
    for (NlId file = 1; file < index->files->len; file++) {
        if (!modules[file] || !is_stub_file(index, file))
            continue;
        const char *path = nl_index_path(index, file);
        g_autofree char *source_path = g_strndup(path, strlen(path) - strlen("i"));
        NlId source = nl_index_find_file(index, source_path);
        if (source && modules[source])
            visit_twins(index, modules[file], modules[source], visitor, context);
    }
}

char *nl_parameter_pair_model(const NlIndex *index, const NlParameterPair *pair)
{
    if (!pair->is_override &&
        is_stub_file(index, nl_index_symbol(index, pair->model_function)->place.file))
        return g_strdup("its stub");
    return pair->is_override ? nl_index_qualified_name(index, pair->model_function)
                             : g_strdup("the definition");
}
