/* Takes requests through every step, and writes down the result. */
#include "rename/format.h"
#include "rename/leftovers.h"
#include "rename/proof.h"
#include "rename/qualified.h"
#include "words/derive.h"

#include <string.h>

/* A request that nobody made: its name is built from that of the rename at `leader`. */
typedef struct {
    NlRequest request;
    guint leader;
} Derived;

typedef struct {
    const NlRequest *requests;
    size_t request_count;
    const NlPlanOptions *options;
    NlSources *sources;
    NlWanted *wanted;
    GArray *derived; /* Derived */
    NlPlan *plan;
} Planner;

static const char *keep(NlPlan *plan, const char *text)
{
    return text ? g_string_chunk_insert_const(plan->strings, text) : NULL;
}

static NlBatch *select_all(const Planner *planner)
{
    NlBatch *batch = nl_batch_new(planner->sources, planner->wanted, planner->options);

    for (size_t i = 0; i < planner->request_count; i++)
        nl_batch_select(batch, &planner->requests[i], NULL);
    guint asked_count = batch->renames->len;
    for (guint i = 0; i < planner->derived->len; i++) {
        const Derived *derived = &g_array_index(planner->derived, Derived, i);
        if (derived->leader < asked_count)
            nl_batch_select(batch, &derived->request,
                            g_ptr_array_index(batch->renames, derived->leader));
    }
    nl_batch_check_eligibility(batch);
    return batch;
}

static void derive_along(Planner *planner, const NlBatch *batch, const NlLink *link)
{
    const NlIndex *index = batch->index;
    const NlRename *leader = nl_batch_rename_of(batch, link->to);
    const char *name = nl_index_name(index, link->from);

    if (!leader || batch->rename_of_group[batch->group_of[link->from]])
        return;
    const char *old_name = nl_index_text(index, leader->old_name);
    g_autofree char *new_name = nl_name_derive(name, old_name, leader->request->new_name);
    /* In `size = box.size` the local adds no words, and so is a name of its own. */
    if (!new_name || (link->kind == NL_LINK_DERIVED && strlen(name) <= strlen(old_name)))
        return;

    NlPlace place = nl_index_symbol(index, link->from)->place;
    Derived derived = {.request = {.old_name = keep(planner->plan, name),
                                   .new_name = keep(planner->plan, new_name),
                                   .path = keep(planner->plan, nl_index_path(index, place.file)),
                                   .has_offset = true,
                                   .offset = place.offset}};
    g_ptr_array_find(batch->renames, leader, &derived.leader);
    g_array_append_val(planner->derived, derived);
}

static void find_derived(Planner *planner, const NlBatch *batch)
{
    for (guint i = 0; i < batch->index->links->len; i++) {
        const NlLink *link = &g_array_index(batch->index->links, NlLink, i);
        if (link->kind == NL_LINK_DERIVED || link->kind == NL_LINK_BOUND)
            derive_along(planner, batch, link);
    }
}

static void want(Planner *planner, const NlRequest *request)
{
    const char *old_name = nl_unqualified(request->old_name);

    if (!request->inserts && (!request->is_public || planner->options->renames_public) && *old_name)
        nl_wanted_add(planner->wanted, old_name, *request->new_name ? request->new_name : old_name);
}

static NlBatch *start_batch(Planner *planner)
{
    for (size_t i = 0; i < planner->request_count; i++)
        want(planner, &planner->requests[i]);

    NlBatch *batch = select_all(planner);
    find_derived(planner, batch);
    if (!planner->derived->len)
        return batch;

    /* The uses of the derived names were not asked for, so the project is loaded again. */
    nl_batch_free(batch);
    for (guint i = 0; i < planner->derived->len; i++)
        want(planner, &g_array_index(planner->derived, Derived, i).request);
    return select_all(planner);
}

static NlLocation locate(NlPlan *plan, NlBatch *batch, NlPlace place)
{
    NlPosition position = nl_batch_position(batch, place);

    if (!place.file)
        return (NlLocation){0};
    return (NlLocation){keep(plan, nl_index_path(batch->index, place.file)), position.line,
                        position.column};
}

static int compare_candidates(const void *one_candidate, const void *other_candidate)
{
    const NlLocation *one = &((const NlCandidate *)one_candidate)->location;
    const NlLocation *other = &((const NlCandidate *)other_candidate)->location;
    int order = g_strcmp0(one->path, other->path);

    if (order)
        return order;
    return one->line != other->line ? (int)(one->line - other->line)
                                    : (int)(one->column - other->column);
}

static GArray *describe_candidates(NlPlan *plan, NlBatch *batch, const GArray *symbols)
{
    GArray *candidates = g_array_new(false, false, sizeof(NlCandidate));

    for (guint i = 0; i < symbols->len; i++) {
        NlId id = g_array_index(symbols, NlId, i);
        const NlSymbol *symbol = nl_index_symbol(batch->index, id);
        g_autofree char *name = nl_index_qualified_name(batch->index, id);
        NlCandidate candidate = {keep(plan, name), symbol->kind,
                                 locate(plan, batch, symbol->place)};
        g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, compare_candidates);
    return candidates;
}

static void add_outcome(NlPlan *plan, NlBatch *batch, const NlRename *rename, uint32_t use_count)
{
    NlPlace declaration = nl_index_symbol(batch->index, rename->symbol)->place;
    NlOutcome outcome = {
        .kind = rename->outcome,
        .old_name = keep(plan, nl_index_text(batch->index, rename->old_name)),
        .new_name = keep(plan, rename->request->new_name),
        .declaration = locate(plan, batch, rename->symbol ? declaration : rename->cause),
        .is_derived = rename->leader != NULL,
        .use_count = use_count,
        .reason = keep(plan, rename->reason),
    };

    if (rename->reason)
        outcome.cause = locate(plan, batch, rename->cause);
    if (rename->candidates)
        outcome.candidates = describe_candidates(plan, batch, rename->candidates);
    g_array_append_val(plan->outcomes, outcome);
}

static void add_outcomes(NlPlan *plan, NlBatch *batch, const NlEdits *edits)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);

    for (const NlEditedFile *file = edits->files; file < edits->files + edits->file_count; file++) {
        for (guint i = 0; file->edits && i < file->edits->len; i++) {
            NlRename *rename = g_array_index(file->edits, NlEdit, i).rename;
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, rename));
            g_hash_table_insert(counts, rename, GUINT_TO_POINTER(count + 1));
        }
    }
    for (guint i = 0; i < batch->renames->len; i++) {
        const NlRename *rename = g_ptr_array_index(batch->renames, i);
        /* A derived name that can't follow is still a sound name, and no refusal. */
        if (!rename->leader || nl_rename_is_active(rename))
            add_outcome(plan, batch, rename, GPOINTER_TO_UINT(g_hash_table_lookup(counts, rename)));
    }
}

static void add_changes(NlPlan *plan, const NlIndex *index, NlEdits *edits)
{
    for (NlId id = 1; id < edits->file_count; id++) {
        NlEditedFile *file = &edits->files[id];
        const char *path = nl_index_path(index, id);
        if (!file->after && g_str_equal(path, file->new_path))
            continue;
        NlChange change = {keep(plan, path), keep(plan, file->new_path),
                           g_steal_pointer(&file->before), g_steal_pointer(&file->after)};
        g_array_append_val(plan->changes, change);
    }
    for (guint i = 0; i < edits->moves->len; i++) {
        const NlMove *move = &g_array_index(edits->moves, NlMove, i);
        NlMove kept = {keep(plan, move->from), keep(plan, move->to)};
        g_array_append_val(plan->moves, kept);
    }
}

static void clear_outcome(void *outcome)
{
    g_clear_pointer(&((NlOutcome *)outcome)->candidates, g_array_unref);
}

static void clear_change(void *change)
{
    g_bytes_unref(((NlChange *)change)->before);
    g_bytes_unref(((NlChange *)change)->after);
}

static NlPlan *new_empty_plan(void)
{
    NlPlan *plan = g_new(NlPlan, 1);

    *plan = (NlPlan){.outcomes = g_array_new(false, false, sizeof(NlOutcome)),
                     .mentions = g_array_new(false, false, sizeof(NlMention)),
                     .changes = g_array_new(false, false, sizeof(NlChange)),
                     .moves = g_array_new(false, false, sizeof(NlMove)),
                     .strings = g_string_chunk_new(4096)};
    g_array_set_clear_func(plan->outcomes, clear_outcome);
    g_array_set_clear_func(plan->changes, clear_change);
    return plan;
}

NlPlan *nl_plan_new(const NlRequest *requests, size_t request_count, const NlPlanOptions *options,
                    GError **error)
{
    g_autoptr(NlPlan) plan = new_empty_plan();
    if (!request_count)
        return g_steal_pointer(&plan);

    g_autoptr(NlSources) sources = nl_sources_new();
    g_autoptr(NlWanted) wanted = nl_wanted_new();
    g_autoptr(GArray) derived = g_array_new(false, false, sizeof(Derived));
    Planner planner = {requests, request_count, options, sources, wanted, derived, plan};
    g_autoptr(NlBatch) batch = start_batch(&planner);

    nl_batch_account_for_tokens(batch);
    g_autoptr(NlEdits) edits = nl_prove(batch);
    if (options->formats && !nl_format_edits(edits, batch, error))
        return NULL;
    add_outcomes(plan, batch, edits);
    add_changes(plan, batch->index, edits);
    nl_list_leftovers(plan, batch);
    return g_steal_pointer(&plan);
}

void nl_plan_free(NlPlan *plan)
{
    if (!plan)
        return;
    g_array_unref(plan->outcomes);
    g_array_unref(plan->mentions);
    g_array_unref(plan->changes);
    g_array_unref(plan->moves);
    g_string_chunk_free(plan->strings);
    g_free(plan);
}
