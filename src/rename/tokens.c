/* Accounts for every token that is spelled like a name in the batch.
 *
 * This reads the text itself, so what a parser did not show is never taken to be absent. */
#include "index/lists.h"
#include "rename/batch.h"
#include "rename/disguises.h"
#include "rename/reach.h"

/* Answers, for ascending offsets, whether a mark of one kind covers them. */
typedef struct {
    const NlMark *marks;
    size_t count;
    size_t next;
    uint32_t covered_until;
} Cover;

static Cover cover_of(const NlIndex *index, NlMarkKind kind, NlId file)
{
    Cover cover = {0};

    cover.marks = nl_index_marks_in(index, kind, file, &cover.count);
    return cover;
}

static bool covers(Cover *cover, uint32_t offset)
{
    for (; cover->next < cover->count && cover->marks[cover->next].start.offset <= offset;
         cover->next++)
        cover->covered_until = MAX(cover->covered_until, cover->marks[cover->next].end);
    return offset < cover->covered_until;
}

static bool is_used_in(const NlBatch *batch, const NlRename *rename, NlId file)
{
    NL_EACH_USE (number, batch, rename->group) {
        if (nl_batch_use(batch, number)->place.file == file)
            return true;
    }
    return false;
}

static const char *why_unexplained(const NlIndex *index, NlId file)
{
    size_t count = 0;

    if (nl_index_marks_in(index, NL_MARK_FAILURE, file, &count))
        return "in a file that could not be examined";
    if (nl_index_marks_in(index, NL_MARK_ERROR, file, &count))
        return "that an error in the file hides";
    return "that could not be resolved";
}

static void refuse_for_token(NlBatch *batch, const GPtrArray *renames, NlText name, NlPlace place)
{
    for (guint i = 0; renames && i < renames->len; i++) {
        NlRename *rename = g_ptr_array_index(renames, i);
        if (!nl_rename_is_active(rename) || !nl_reach_covers(batch, rename->group, place))
            continue;
        if (rename->old_name == name)
            nl_batch_refuse(batch, rename, place, "it may have a use %s",
                            why_unexplained(batch->index, place.file));
        else if (is_used_in(batch, rename, place.file))
            nl_batch_refuse(batch, rename, place, "'%s' has a use %s", rename->request->new_name,
                            why_unexplained(batch->index, place.file));
    }
}

static void refuse_for_file(NlBatch *batch, NlId file, const char *cause)
{
    for (guint i = 0; i < batch->renames->len; i++) {
        NlRename *rename = g_ptr_array_index(batch->renames, i);
        if (nl_rename_is_active(rename) &&
            nl_reach_covers(batch, rename->group, (NlPlace){.file = file}))
            nl_batch_refuse(batch, rename, (NlPlace){.file = file},
                            "a file that may use it cannot be read: %s", cause);
    }
}

typedef struct {
    NlBatch *batch;
    GHashTable *renames_by_name;
    NlId file;
} Reading;

static void refuse_for_disguise(void *context, const char *name, uint32_t offset)
{
    const Reading *reading = context;
    NlBatch *batch = reading->batch;
    NlPlace place = {reading->file, offset};
    const GPtrArray *renames = g_hash_table_lookup(
        reading->renames_by_name, GUINT_TO_POINTER(nl_index_find_text(batch->index, name)));

    for (guint i = 0; renames && i < renames->len; i++) {
        NlRename *rename = g_ptr_array_index(renames, i);
        if (nl_reach_covers(batch, rename->group, place))
            nl_batch_refuse(batch, rename, place, "'%s' is spelled another way there", name);
    }
}

static void account_for_disguises(Reading *reading, const NlSource *source)
{
    const NlBatch *batch = reading->batch;

    nl_find_split_names(batch->wanted, source, refuse_for_disguise, reading);
    if (nl_index_file(batch->index, reading->file)->type == NL_FILE_PYTHON)
        nl_find_unnormalised_names(batch->wanted, source, refuse_for_disguise, reading);
}

static void account_for_text(NlBatch *batch, GHashTable *renames_by_name, NlId file,
                             const NlSource *source)
{
    Cover literals = cover_of(batch->index, NL_MARK_LITERAL, file);
    Cover prose = cover_of(batch->index, NL_MARK_PROSE, file);
    const char *word;

    for (NlPlace place = {.file = file};
         (word = nl_wanted_find(batch->wanted, source->text, source->length, &place.offset));
         place.offset++) {
        NlProseMention mention = {place, nl_index_find_text(batch->index, word)};
        const GPtrArray *renames =
            g_hash_table_lookup(renames_by_name, GUINT_TO_POINTER(mention.name));
        size_t count = 0;
        if (!renames || nl_index_uses_at(batch->index, place, &count) ||
            covers(&literals, place.offset))
            continue;
        if (covers(&prose, place.offset))
            g_array_append_val(batch->prose_mentions, mention);
        else
            refuse_for_token(batch, renames, mention.name, place);
    }
}

static void account_for_file(NlBatch *batch, GHashTable *renames_by_name, NlId file)
{
    const char *path = nl_index_path(batch->index, file);
    g_autoptr(NlSource) source = nl_sources_read(batch->sources, path, NULL);
    g_autoptr(GError) error = NULL;

    /* A file that can't be decoded still shows whether it holds the name. */
    if (!source)
        source = nl_sources_read_raw(batch->sources, path, &error);
    if (!source) {
        bool is_absent = g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
        refuse_for_file(batch, file, is_absent ? "it is not checked out" : error->message);
        return;
    }
    account_for_text(batch, renames_by_name, file, source);
    account_for_disguises(&(Reading){batch, renames_by_name, file}, source);
}

void nl_batch_account_for_tokens(NlBatch *batch)
{
    g_autoptr(GHashTable) renames_by_name = nl_pointer_lists_new(NULL, NULL);

    for (guint i = 0; i < batch->renames->len; i++) {
        NlRename *rename = g_ptr_array_index(batch->renames, i);
        if (nl_rename_is_active(rename) && rename->group) {
            g_ptr_array_add(nl_pointer_list(renames_by_name, GUINT_TO_POINTER(rename->old_name)),
                            rename);
            g_ptr_array_add(nl_pointer_list(renames_by_name, GUINT_TO_POINTER(rename->new_name)),
                            rename);
        }
    }
    if (!g_hash_table_size(renames_by_name))
        return;
    for (NlId file = 1; file < batch->index->files->len; file++) {
        if (nl_index_file(batch->index, file)->type != NL_FILE_OTHER &&
            !g_path_is_absolute(nl_index_path(batch->index, file)))
            account_for_file(batch, renames_by_name, file);
    }
}
