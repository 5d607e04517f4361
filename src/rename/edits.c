/* Turns the active renames into edited text. */
#include "rename/edits.h"

#include "rename/files.h"
#include "rename/modules.h"
#include "rename/prose.h"

#include <string.h>
#include <xxhash.h>

static void add_edit(NlEdits *edits, const NlIndex *index, NlPlace place, NlRename *rename)
{
    NlEditedFile *file = &edits->files[place.file];
    NlEdit edit = {.offset = place.offset, .rename = rename};

    if (!rename->request->inserts)
        edit.old_length = strlen(nl_index_text(index, rename->old_name));
    if (!file->edits)
        file->edits = g_array_new(false, false, sizeof(NlEdit));
    g_array_append_val(file->edits, edit);
}

/* A mention is never worth a refusal, so a file that can't be edited keeps it. */
static bool takes_prose_edits(NlBatch *batch, NlId file)
{
    unsigned flags = nl_index_file(batch->index, file)->flags;

    return (flags & (NL_FILE_EDITABLE | NL_FILE_GENERATED)) == NL_FILE_EDITABLE &&
           !nl_file_obstacle(nl_index_path(batch->index, file)) && nl_batch_text(batch, file);
}

static void add_prose_edits(NlEdits *edits, NlBatch *batch)
{
    NlId file = NL_NONE;
    bool is_editable = false;

    for (guint i = 0; i < batch->prose_mentions->len; i++) {
        const NlProseMention *mention = &g_array_index(batch->prose_mentions, NlProseMention, i);
        if (mention->place.file != file) {
            file = mention->place.file;
            is_editable = takes_prose_edits(batch, file);
        }
        NlRename *rename = is_editable ? nl_prose_rename(batch, mention) : NULL;
        if (rename)
            add_edit(edits, batch->index, mention->place, rename);
    }
}

static void add_code_edits(NlEdits *edits, NlBatch *batch, NlRename *rename)
{
    NlPlace last = {0};

    if (rename->request->inserts) {
        add_edit(edits, batch->index, rename->cause, rename);
        return;
    }
    NL_EACH_USE (number, batch, rename->group) {
        NlPlace place = nl_batch_use(batch, number)->place;
        if (!nl_places_equal(place, last))
            add_edit(edits, batch->index, place, rename);
        last = place;
    }
}

static int compare_edits(const void *one_edit, const void *other_edit)
{
    const NlEdit *one = one_edit;
    const NlEdit *other = other_edit;

    if (one->offset != other->offset)
        return one->offset < other->offset ? -1 : 1;
    return (int)one->old_length - (int)other->old_length;
}

static bool can_encode(const NlSource *source, const char *text)
{
    g_autoptr(GBytes) bytes = nl_source_encode(source, text, strlen(text), NULL);
    return bytes != NULL;
}

/* Returns NULL after refusing the renames that stand in the way. */
static GString *edit_text(NlBatch *batch, NlId file, GArray *edits)
{
    const NlSource *source = batch->texts[file];
    g_autoptr(GString) text = g_string_sized_new(source->length + edits->len);
    uint32_t copied = 0;
    bool is_whole = true;

    g_array_sort(edits, compare_edits);
    for (guint i = 0; i < edits->len; i++) {
        NlEdit *edit = &g_array_index(edits, NlEdit, i);
        const char *new_name = edit->rename->request->new_name;
        NlPlace place = {file, edit->offset};
        if (edit->offset < copied || edit->offset > source->length) {
            nl_batch_refuse(batch, edit->rename, place, "it overlaps another change");
            is_whole = false;
        } else if (source->encoding && !can_encode(source, new_name)) {
            nl_batch_refuse(batch, edit->rename, place, "'%s' cannot be written in %s", new_name,
                            source->encoding);
            is_whole = false;
        } else {
            g_string_append_len(text, source->text + copied, edit->offset - copied);
            edit->new_offset = text->len;
            g_string_append(text, new_name);
            copied = edit->offset + edit->old_length;
        }
    }
    g_string_append_len(text, source->text + copied, source->length - copied);
    return is_whole ? g_steal_pointer(&text) : NULL;
}

static bool edit_file(NlBatch *batch, NlId id, NlEditedFile *file)
{
    const NlSource *source = batch->texts[id];
    g_autoptr(GString) text = edit_text(batch, id, file->edits);

    if (!text)
        return false;
    file->before = nl_source_encode(source, source->text, source->length, NULL);
    file->after = nl_source_encode(source, text->str, text->len, NULL);
    /* Some encodings have several spellings for one character. */
    if (file->before && file->after &&
        XXH3_64bits(g_bytes_get_data(file->before, NULL), g_bytes_get_size(file->before)) ==
            source->hash)
        return true;
    for (guint i = 0; i < file->edits->len; i++)
        nl_batch_refuse(batch, g_array_index(file->edits, NlEdit, i).rename, (NlPlace){.file = id},
                        "writing a file in %s would change other bytes too", source->encoding);
    return false;
}

static bool has_equal_edit(const NlEditedFile *file, const NlEdit *edit)
{
    for (guint i = 0; file->edits && i < file->edits->len; i++) {
        const NlEdit *other = &g_array_index(file->edits, NlEdit, i);

        if (other->offset == edit->offset && other->rename->new_name == edit->rename->new_name)
            return true;
    }
    return false;
}

/* Writing a file changes its hard links too, so those in the project must be due the same edits. */
static bool check_hard_links(const NlEdits *edits, NlBatch *batch, NlId id)
{
    const char *path = nl_index_path(batch->index, id);
    const GArray *list = edits->files[id].edits;
    bool is_sound = true;

    if (!nl_file_has_hard_links(path))
        return true;
    for (NlId other = 1; other < edits->file_count; other++) {
        if (other == id || !nl_paths_are_one_file(path, nl_index_path(batch->index, other)))
            continue;
        for (guint i = 0; i < list->len; i++) {
            const NlEdit *edit = &g_array_index(list, NlEdit, i);

            if (has_equal_edit(&edits->files[other], edit))
                continue;
            nl_batch_refuse(
                batch, edit->rename, (NlPlace){other, edit->offset},
                "a hard link to its file would change too, and there it means something else");
            is_sound = false;
        }
    }
    return is_sound;
}

NlEdits *nl_edits_new(NlBatch *batch)
{
    g_autoptr(NlEdits) edits = g_new(NlEdits, 1);
    bool is_whole = true;

    *edits = (NlEdits){.files = g_new0(NlEditedFile, batch->index->files->len),
                       .file_count = batch->index->files->len,
                       .moves = nl_module_moves(batch)};
    for (guint i = 0; i < batch->renames->len; i++) {
        NlRename *rename = g_ptr_array_index(batch->renames, i);
        if (nl_rename_is_active(rename))
            add_code_edits(edits, batch, rename);
    }
    add_prose_edits(edits, batch);
    for (NlId id = 0; id < edits->file_count; id++) {
        NlEditedFile *file = &edits->files[id];
        file->new_path = nl_moved_path((const NlMove *)(void *)edits->moves->data,
                                       edits->moves->len, nl_index_path(batch->index, id));
        if (file->edits)
            is_whole &= edit_file(batch, id, file) && check_hard_links(edits, batch, id);
    }
    return is_whole ? g_steal_pointer(&edits) : NULL;
}

void nl_edits_free(NlEdits *edits)
{
    if (!edits)
        return;
    for (NlEditedFile *file = edits->files; file < edits->files + edits->file_count; file++) {
        g_clear_pointer(&file->edits, g_array_unref);
        g_free(file->new_path);
        g_bytes_unref(file->before);
        g_bytes_unref(file->after);
    }
    g_free(edits->files);
    g_array_unref(edits->moves);
    g_free(edits);
}

uint32_t nl_edits_map(const NlEdits *edits, NlPlace place)
{
    const GArray *list = edits->files[place.file].edits;
    guint low = 0;

    /* Counts the edits that end at or before the place. */
    for (guint high = list ? list->len : 0; low < high;) {
        guint middle = low + ((high - low) / 2);
        const NlEdit *edit = &g_array_index(list, NlEdit, middle);
        if (edit->offset + edit->old_length <= place.offset)
            low = middle + 1;
        else
            high = middle;
    }
    if (!list || !low)
        return place.offset;
    const NlEdit *last = &g_array_index(list, NlEdit, low - 1);
    return last->new_offset + strlen(last->rename->request->new_name) +
           (place.offset - last->offset - last->old_length);
}

NlSources *nl_edits_overlay(const NlEdits *edits, NlBatch *batch)
{
    NlSources *sources = nl_sources_new_over(batch->sources);
    g_autofree bool *has_uses = g_new0(bool, batch->index->files->len);

    for (guint i = 0; i < batch->index->uses->len; i++)
        has_uses[g_array_index(batch->index->uses, NlUse, i).place.file] = true;

    for (NlId id = 1; id < edits->file_count; id++) {
        const NlEditedFile *file = &edits->files[id];
        const char *path = nl_index_path(batch->index, id);
        if (file->after) {
            nl_sources_overlay(sources, file->new_path, file->after);
        } else if (!g_str_equal(path, file->new_path) &&
                   (has_uses[id] || nl_index_file(batch->index, id)->type != NL_FILE_OTHER)) {
            g_autoptr(NlSource) moved = nl_sources_read_raw(batch->sources, path, NULL);
            g_autoptr(GBytes) bytes = moved ? g_bytes_new(moved->text, moved->length) : NULL;
            if (bytes)
                nl_sources_overlay(sources, file->new_path, bytes);
        }
    }
    return sources;
}
