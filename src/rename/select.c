/* Finds the symbol that a request means. */
#include "rename/batch.h"
#include "rename/qualified.h"

#include <string.h>

/* How well a symbol fits a request. Only the best fits are candidates. */
typedef enum {
    FIT_NONE,
    FIT_OUTSIDE,
    FIT_SECONDARY,
    FIT_USED,
    FIT_UNSPELLED,
    FIT_DECLARED,
    FIT_EXACT,
} Fit;

typedef struct {
    NlBatch *batch;
    const NlRequest *request;
    Fit best;
    GArray *candidates; /* NlId: one symbol for each group */
    NlPlace outside_use;
} Search;

static bool is_secondary(const NlSymbol *symbol)
{
    unsigned of_doctest = NL_SYMBOL_FOLLOWER | NL_SYMBOL_IN_STRING;

    return symbol->kind == NL_KIND_IMPORT || symbol->flags & NL_SYMBOL_GUESSED ||
           (symbol->flags & of_doctest) == of_doctest;
}

static Fit fit_of(const Search *search, NlId id, Fit fit)
{
    const NlIndex *index = search->batch->index;
    const NlSymbol *symbol = nl_index_symbol(index, id);
    const char *wanted = search->request->old_name;

    if (nl_unqualified(wanted) != wanted) {
        g_autofree char *qualified = nl_index_qualified_name(index, id);
        NlQualifiedMatch match = nl_qualified_match(qualified, wanted);
        if (match == NL_QUALIFIED_DIFFERENT)
            return FIT_NONE;
        if (match == NL_QUALIFIED_EQUAL)
            fit = FIT_EXACT;
    }
    if (symbol->flags & NL_SYMBOL_OUTSIDE)
        return FIT_OUTSIDE;
    return is_secondary(symbol) && !search->request->line ? FIT_SECONDARY : fit;
}

static void consider(Search *search, NlId symbol, Fit fit)
{
    const NlIndex *index = search->batch->index;
    const NlId *group_of = search->batch->group_of;

    fit = fit_of(search, symbol, fit);
    if (fit == FIT_NONE || fit < search->best)
        return;
    if (fit > search->best)
        g_array_set_size(search->candidates, 0);
    search->best = fit;
    for (guint i = 0; i < search->candidates->len; i++) {
        NlId *known = &g_array_index(search->candidates, NlId, i);
        if (group_of[*known] == group_of[symbol]) {
            if (is_secondary(nl_index_symbol(index, *known)) ||
                (symbol < *known && !is_secondary(nl_index_symbol(index, symbol))))
                *known = symbol;
            return;
        }
    }
    g_array_append_val(search->candidates, symbol);
}

static void consider_use(Search *search, const NlUse *use)
{
    if (use->symbol)
        consider(search, use->symbol, use->flags & NL_USE_DECLARES ? FIT_DECLARED : FIT_USED);
    else
        search->outside_use = use->place;
}

static bool is_at(const NlRequest *request, NlPosition position)
{
    return !request->line || (position.line == request->line &&
                              (!request->column || position.column == request->column));
}

static void search_file(Search *search, NlText name, NlId file)
{
    NlBatch *batch = search->batch;

    for (uint32_t number = 1; number <= batch->index->uses->len; number++) {
        const NlUse *use = nl_batch_use(batch, number);
        if (use->place.file == file && use->name == name &&
            is_at(search->request, nl_batch_position(batch, use->place)))
            consider_use(search, use);
    }
    /* Not every symbol is spelled where it is declared: a module, a pasted name. */
    NL_EACH_NAMESAKE (symbol, batch->index, name) {
        NlPlace place = nl_index_symbol(batch->index, symbol)->place;
        if (place.file == file && is_at(search->request, nl_batch_position(batch, place)))
            consider(search, symbol, FIT_UNSPELLED);
    }
}

static void search_place(Search *search, NlText name, NlPlace place)
{
    const NlIndex *index = search->batch->index;
    size_t count = 0;
    const NlUse *uses = nl_index_uses_at(index, place, &count);

    for (size_t i = 0; i < count; i++) {
        if (uses[i].name == name)
            consider_use(search, &uses[i]);
    }
    if (search->best)
        return;
    NL_EACH_NAMESAKE (symbol, index, name) {
        if (nl_places_equal(nl_index_symbol(index, symbol)->place, place))
            consider(search, symbol, FIT_DECLARED);
    }
}

static void run_search(Search *search, NlText name, NlPlace place)
{
    if (search->request->has_offset) {
        search_place(search, name, place);
    } else if (search->request->path) {
        search_file(search, name, place.file);
    } else {
        NL_EACH_NAMESAKE (symbol, search->batch->index, name)
            consider(search, symbol, FIT_DECLARED);
    }
}

static void find_symbol(NlBatch *batch, NlRename *rename)
{
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(NlId));
    Search search = {.batch = batch, .request = rename->request, .candidates = candidates};

    run_search(&search, rename->old_name, rename->cause);
    if (candidates->len == 1 || search.best == FIT_OUTSIDE) {
        rename->symbol = g_array_index(candidates, NlId, 0);
        rename->group = batch->group_of[rename->symbol];
    } else if (candidates->len) {
        rename->outcome = NL_OUTCOME_AMBIGUOUS;
        rename->candidates = g_steal_pointer(&candidates);
    } else if (search.outside_use.file) {
        nl_batch_refuse(batch, rename, search.outside_use, "the project does not define it");
    } else if (rename->request->has_offset) {
        nl_batch_refuse(batch, rename, rename->cause, "its declaration could not be followed");
    } else {
        rename->outcome = NL_OUTCOME_NOT_FOUND;
    }
}

/* Returns false if the group's rename stands for this one too. */
static bool claim_group(NlBatch *batch, NlRename *rename)
{
    NlRename *rival = batch->rename_of_group[rename->group];

    if (!rival) {
        batch->rename_of_group[rename->group] = rename;
        return true;
    }
    if (rival->new_name != rename->new_name && !rename->leader)
        nl_batch_refuse(batch, rival, nl_index_symbol(batch->index, rename->symbol)->place,
                        "it must keep one spelling with a name that should become '%s'",
                        rename->request->new_name);
    return false;
}

void nl_batch_select(NlBatch *batch, const NlRequest *request, const NlRename *leader)
{
    NlIndex *index = batch->index;
    g_autofree NlRename *rename = g_new(NlRename, 1);

    *rename = (NlRename){
        .request = request,
        .leader = leader,
        .old_name = nl_index_intern(index, nl_unqualified(request->old_name)),
        .new_name = nl_index_intern(index, request->new_name),
        .cause = {request->path ? nl_index_find_file(index, request->path) : NL_NONE,
                  request->offset},
    };
    if (request->is_public && !batch->options->renames_public)
        nl_batch_end(batch, rename, NL_OUTCOME_PUBLIC, rename->cause, "it is public");
    else if (!request->inserts)
        find_symbol(batch, rename);
    if (!rename->group || claim_group(batch, rename))
        g_ptr_array_add(batch->renames, g_steal_pointer(&rename));
}
