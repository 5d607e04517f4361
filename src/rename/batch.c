/* Loads the project for a batch, and sorts its symbols and uses into groups. */
#include "rename/batch.h"

static NlId find_group(NlId *group_of, NlId symbol)
{
    while (group_of[symbol] != symbol) {
        group_of[symbol] = group_of[group_of[symbol]];
        symbol = group_of[symbol];
    }
    return symbol;
}

/* The lowest id names the group. */
static void join(NlBatch *batch, NlId one, NlId other)
{
    if (!one || !other ||
        nl_index_symbol(batch->index, one)->name != nl_index_symbol(batch->index, other)->name)
        return;
    one = find_group(batch->group_of, one);
    other = find_group(batch->group_of, other);
    batch->group_of[MAX(one, other)] = MIN(one, other);
}

static void join_coupled_symbols(NlBatch *batch)
{
    const NlIndex *index = batch->index;

    for (guint i = 0; i < index->links->len; i++) {
        const NlLink *link = &g_array_index(index->links, NlLink, i);
        if (link->kind == NL_LINK_SAME || link->kind == NL_LINK_OVERRIDES)
            join(batch, link->from, link->to);
    }
    for (uint32_t number = 2; number <= index->uses->len; number++) {
        const NlUse *previous = nl_batch_use(batch, number - 1);
        const NlUse *use = nl_batch_use(batch, number);
        if (nl_places_equal(previous->place, use->place))
            join(batch, previous->symbol, use->symbol);
    }
}

static void form_groups(NlBatch *batch)
{
    uint32_t symbol_count = batch->index->symbols->len;

    for (NlId symbol = 0; symbol < symbol_count; symbol++)
        batch->group_of[symbol] = symbol;
    join_coupled_symbols(batch);
    for (NlId symbol = symbol_count - 1; symbol; symbol--) {
        NlId group = batch->group_of[symbol] = find_group(batch->group_of, symbol);
        if (group != symbol) {
            batch->next_in_group[symbol] = batch->next_in_group[group];
            batch->next_in_group[group] = symbol;
        }
    }
    for (uint32_t number = batch->index->uses->len; number; number--) {
        NlId group = batch->group_of[nl_batch_use(batch, number)->symbol];
        batch->next_use[number] = batch->first_use_of_group[group];
        batch->first_use_of_group[group] = number;
    }
}

static void free_rename(void *data)
{
    NlRename *rename = data;

    if (rename->candidates)
        g_array_unref(rename->candidates);
    g_free(rename);
}

NlBatch *nl_batch_new(const NlSources *sources, const NlWanted *wanted,
                      const NlPlanOptions *options)
{
    NlIndex *index =
        options->load(&(NlQuery){.sources = sources, .wanted = wanted}, options->load_context);
    NlBatch *batch = g_new(NlBatch, 1);

    *batch = (NlBatch){
        .index = index,
        .sources = sources,
        .wanted = wanted,
        .options = options,
        .renames = g_ptr_array_new_with_free_func(free_rename),
        .prose_mentions = g_array_new(false, false, sizeof(NlProseMention)),
        .texts = g_new0(NlSource *, index->files->len),
        .group_of = g_new0(NlId, index->symbols->len),
        .next_in_group = g_new0(NlId, index->symbols->len),
        .rename_of_group = g_new0(NlRename *, index->symbols->len),
        .first_use_of_group = g_new0(uint32_t, index->symbols->len),
        .next_use = g_new0(uint32_t, index->uses->len + 1),
    };
    form_groups(batch);
    return batch;
}

void nl_batch_free(NlBatch *batch)
{
    if (!batch)
        return;
    for (NlId file = 0; file < batch->index->files->len; file++)
        nl_source_free(batch->texts[file]);
    nl_index_free(batch->index);
    g_ptr_array_unref(batch->renames);
    g_array_unref(batch->prose_mentions);
    g_free(batch->texts);
    g_free(batch->group_of);
    g_free(batch->next_in_group);
    g_free(batch->rename_of_group);
    g_free(batch->first_use_of_group);
    g_free(batch->next_use);
    g_free(batch);
}

const NlSource *nl_batch_text(NlBatch *batch, NlId file)
{
    if (file && !batch->texts[file])
        batch->texts[file] =
            nl_sources_read(batch->sources, nl_index_path(batch->index, file), NULL);
    return batch->texts[file];
}

NlPosition nl_batch_position(NlBatch *batch, NlPlace place)
{
    const NlSource *source = nl_batch_text(batch, place.file);
    NlPosition position = {0};

    if (source)
        nl_source_locate(source, place.offset, &position);
    return position;
}

void nl_batch_end(NlBatch *batch, NlRename *rename, NlOutcomeKind outcome, NlPlace cause,
                  const char *reason)
{
    if (rename->outcome != NL_OUTCOME_RENAMED)
        return;
    rename->outcome = outcome;
    rename->cause = cause;
    rename->reason = nl_index_text(batch->index, nl_index_intern(batch->index, reason));
}

void nl_batch_refuse(NlBatch *batch, NlRename *rename, NlPlace cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    nl_batch_end(batch, rename, NL_OUTCOME_REFUSED, cause, reason);
}
