/* Matches the tokens, symbols and errors of two loads by their places. */
#include "rename/comparison.h"

#include <string.h>
#include <xxhash.h>

/* The group of whatever the project does not declare. */
#define OUTSIDE_GROUP NL_NONE
#define UNKNOWN_GROUP UINT32_MAX

typedef struct {
    NlBatch *batch;
    const NlEdits *edits;
    const NlIndex *after;
    NlId *file_after;  /* by original file */
    NlId *file_before; /* by edited file */
    NlId *group_after; /* by edited symbol, the group that it was in */
    GArray *faults;
} Comparison;

static NlPlace map_place(const Comparison *comparison, NlPlace place)
{
    return (NlPlace){comparison->file_after[place.file], nl_edits_map(comparison->edits, place)};
}

static NlPlace unmap_place(const Comparison *comparison, NlPlace place)
{
    NlPlace original = {comparison->file_before[place.file], place.offset};
    const GArray *edits = comparison->edits->files[original.file].edits;

    for (guint i = 0; edits && i < edits->len; i++) {
        const NlEdit *edit = &g_array_index(edits, NlEdit, i);
        uint32_t new_end = edit->new_offset + strlen(edit->rename->request->new_name);
        if (edit->new_offset > place.offset)
            break;
        original.offset = edit->offset;
        if (place.offset >= new_end)
            original.offset += edit->old_length + place.offset - new_end;
    }
    return original;
}

static void add_fault(Comparison *comparison, NlFaultKind kind, NlPlace place, NlRename *culprit,
                      NlText what)
{
    NlFault fault = {.kind = kind, .place = place, .culprit = culprit, .what = what};
    g_array_append_val(comparison->faults, fault);
}

static NlId group_before(const NlBatch *batch, NlId symbol)
{
    bool is_outside = nl_index_symbol(batch->index, symbol)->flags & NL_SYMBOL_OUTSIDE;
    return is_outside ? OUTSIDE_GROUP : batch->group_of[symbol];
}

/* One place may declare several symbols: a module and its first global, or both ends of a binding.
 */
static gpointer identity(NlPlace place, NlText name, const NlSymbol *symbol)
{
    uint32_t fields[] = {place.file, place.offset, name, symbol->language,
                         symbol->kind == NL_KIND_MODULE};
    return GSIZE_TO_POINTER(XXH3_64bits(fields, sizeof fields));
}

static void match_files(Comparison *comparison)
{
    for (NlId file = 1; file < comparison->edits->file_count; file++) {
        NlId after = nl_index_find_file(comparison->after, comparison->edits->files[file].new_path);
        comparison->file_after[file] = after;
        if (after)
            comparison->file_before[after] = file;
    }
}

static void list_identities(const Comparison *comparison, const char *name, GHashTable *groups)
{
    const NlBatch *batch = comparison->batch;

    NL_EACH_NAMESAKE (id, batch->index, nl_index_find_text(batch->index, name)) {
        const NlSymbol *symbol = nl_index_symbol(batch->index, id);
        const char *final = nl_index_text(batch->index, nl_batch_final_name(batch, id));
        g_hash_table_insert(groups,
                            identity(map_place(comparison, symbol->place),
                                     nl_index_find_text(comparison->after, final), symbol),
                            GUINT_TO_POINTER(batch->group_of[id]));
    }
}

static void match_symbols(Comparison *comparison)
{
    const GPtrArray *names = nl_wanted_names(comparison->batch->wanted);
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < names->len; i++)
        list_identities(comparison, g_ptr_array_index(names, i), groups);
    for (NlId id = 1; id < comparison->after->symbols->len; id++) {
        const NlSymbol *symbol = nl_index_symbol(comparison->after, id);
        NlId group = GPOINTER_TO_UINT(
            g_hash_table_lookup(groups, identity(symbol->place, symbol->name, symbol)));
        if (!(symbol->flags & NL_SYMBOL_OUTSIDE))
            comparison->group_after[id] = group ? group : UNKNOWN_GROUP;
    }
}

static NlRename *rename_of(const Comparison *comparison, NlId group)
{
    return group == UNKNOWN_GROUP ? NULL : nl_batch_rename_of(comparison->batch, group);
}

/* A new name may be one that something calls by name: `setUp`, `on_` and an event. */
static void compare_roles(Comparison *comparison)
{
    NlIndex *index = comparison->batch->index;

    for (NlId id = 1; id < comparison->after->symbols->len; id++) {
        NlRename *rename = rename_of(comparison, comparison->group_after[id]);
        const NlSymbol *symbol = nl_index_symbol(comparison->after, id);
        size_t count = 0;
        const NlPin *pins = rename ? nl_index_pins(comparison->after, id, &count) : NULL;
        for (size_t i = 0; i < count; i++) {
            if (pins[i].reason == NL_PIN_BUILT && !pins[i].new_name)
                add_fault(comparison, NL_FAULT_REBOUND, unmap_place(comparison, pins[i].place),
                          rename, nl_index_intern(index, "a name that is built could reach it"));
        }
        if (rename && symbol->flags & NL_SYMBOL_IMPOSED)
            add_fault(comparison, NL_FAULT_REBOUND, unmap_place(comparison, symbol->place), rename,
                      nl_index_intern(index, "the language or outside code would find it by name"));
    }
}

static bool had_group(const NlBatch *batch, const NlUse *uses, size_t count, NlId group)
{
    for (size_t i = 0; i < count; i++) {
        if (group_before(batch, uses[i].symbol) == group)
            return true;
    }
    return false;
}

static bool any_is_certain(const NlUse *uses, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!(uses[i].flags & NL_USE_GUESSED))
            return true;
    }
    return false;
}

/* `uses` are all those of one token. */
static void compare_token(Comparison *comparison, const NlUse *uses, size_t count)
{
    NlIndex *index = comparison->batch->index;
    NlRename *own = nl_batch_rename_of(comparison->batch, uses[count - 1].symbol);
    const char *name = nl_index_text(index, uses->name);
    bool was_certain = any_is_certain(uses, count);
    size_t new_count = 0;
    const NlUse *new_uses =
        nl_index_uses_at(comparison->after, map_place(comparison, uses->place), &new_count);

    if (uses[count - 1].symbol && (own || was_certain) &&
        (!new_count || (was_certain && !any_is_certain(new_uses, new_count))))
        add_fault(comparison, NL_FAULT_LOST, uses->place, own,
                  nl_index_intern_printf(index, "a use of '%s' could no longer be resolved", name));
    for (size_t i = 0; was_certain && i < new_count; i++) {
        NlId group = comparison->group_after[new_uses[i].symbol];
        if (new_uses[i].flags & NL_USE_GUESSED || had_group(comparison->batch, uses, count, group))
            continue;
        add_fault(comparison, NL_FAULT_REBOUND, uses->place,
                  own ? own : rename_of(comparison, group),
                  nl_index_intern_printf(index, "a use of '%s' would mean something else", name));
        return;
    }
}

static void compare_tokens(Comparison *comparison)
{
    const GArray *uses = comparison->batch->index->uses;

    for (guint first = 0, end = 0; first < uses->len; first = end) {
        const NlUse *use = &g_array_index(uses, NlUse, first);
        while (end < uses->len &&
               nl_places_equal(g_array_index(uses, NlUse, end).place, use->place))
            end++;
        compare_token(comparison, use, end - first);
    }
}

static bool quotes(const char *message, const char *name)
{
    size_t length = strlen(name);

    for (const char *found = message; length && (found = strstr(found, name)); found++) {
        if (found > message && strchr("':~", found[-1]) && !nl_is_word_byte(found[length]))
            return true;
    }
    return false;
}

/* The rename that the message names, preferring the one whose edit is nearest to the error. */
static NlRename *find_named_rename(const Comparison *comparison, NlPlace place, const char *message)
{
    const NlBatch *batch = comparison->batch;
    NlRename *nearest = NULL;
    uint64_t least_distance = UINT64_MAX;

    for (guint i = 0; i < batch->renames->len; i++) {
        NlRename *rename = g_ptr_array_index(batch->renames, i);
        if (!nl_rename_is_active(rename) || !rename->group ||
            !(quotes(message, rename->request->new_name) ||
              quotes(message, nl_index_text(batch->index, rename->old_name))))
            continue;
        NL_EACH_USE (number, batch, rename->group) {
            NlPlace used = nl_batch_use(batch, number)->place;
            uint64_t distance = MAX(used.offset, place.offset) - MIN(used.offset, place.offset);
            if (used.file != place.file)
                distance = (uint64_t)UINT32_MAX +
                           !nl_index_files_meet(batch->index, used.file, place.file);
            if (distance < least_distance) {
                least_distance = distance;
                nearest = rename;
            }
        }
    }
    return nearest;
}

static void compare_errors(Comparison *comparison, NlMarkKind kind)
{
    NlIndex *index = comparison->batch->index;
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    size_t count = 0;
    const NlMark *errors = nl_index_marks(index, kind, &count);

    /* Messages hold names, so only places are compared. */
    for (size_t i = 0; i < count; i++)
        g_hash_table_add(known, nl_place_key(map_place(comparison, errors[i].start)));
    errors = nl_index_marks(comparison->after, kind, &count);
    for (size_t i = 0; i < count; i++) {
        if (g_hash_table_contains(known, nl_place_key(errors[i].start)))
            continue;
        NlPlace place = unmap_place(comparison, errors[i].start);
        const char *message = nl_index_text(comparison->after, errors[i].text);
        add_fault(comparison, NL_FAULT_ERROR, place, find_named_rename(comparison, place, message),
                  nl_index_intern_printf(index, "there would be an error: %s", message));
    }
}

GArray *nl_compare(NlBatch *batch, const NlEdits *edits)
{
    g_autoptr(NlSources) sources = nl_edits_overlay(edits, batch);
    NlQuery query = {.sources = sources,
                     .wanted = batch->wanted,
                     .moves = (const NlMove *)(void *)edits->moves->data,
                     .move_count = edits->moves->len,
                     .is_proof = true};
    g_autoptr(NlIndex) after = batch->options->load(&query, batch->options->load_context);
    g_autofree NlId *file_after = g_new0(NlId, edits->file_count);
    g_autofree NlId *file_before = g_new0(NlId, after->files->len);
    g_autofree NlId *group_after = g_new0(NlId, after->symbols->len);
    Comparison comparison = {batch,
                             edits,
                             after,
                             file_after,
                             file_before,
                             group_after,
                             g_array_new(false, false, sizeof(NlFault))};

    match_files(&comparison);
    match_symbols(&comparison);
    compare_errors(&comparison, NL_MARK_ERROR);
    compare_errors(&comparison, NL_MARK_FAILURE);
    compare_roles(&comparison);
    compare_tokens(&comparison);
    return comparison.faults;
}
