/* Builds, encodes and decodes journals. */
#include "rename/journal.h"

#include "rename/transaction.h"

#include <string.h>
#include <xxhash.h>

#define MAGIC "namelint journal "
#define HEADING MAGIC "1\n"
/* Whether it is an undo; each file's path and bytes before and after; each move's two paths. */
#define BODY_TYPE "(ba(ayayay)a(ayay))"

static void clear_file(void *file)
{
    g_bytes_unref(((NlJournalFile *)file)->before);
    g_bytes_unref(((NlJournalFile *)file)->after);
}

static NlJournal *new_journal(bool is_undo)
{
    NlJournal *journal = g_new(NlJournal, 1);

    *journal = (NlJournal){.is_undo = is_undo,
                           .files = g_array_new(false, false, sizeof(NlJournalFile)),
                           .moves = g_array_new(false, false, sizeof(NlMove)),
                           .paths = g_string_chunk_new(4096)};
    g_array_set_clear_func(journal->files, clear_file);
    return journal;
}

static void add_file(NlJournal *journal, const char *path, GBytes *before, GBytes *after)
{
    NlJournalFile file = {g_string_chunk_insert(journal->paths, path), g_bytes_ref(before),
                          g_bytes_ref(after)};
    g_array_append_val(journal->files, file);
}

static void add_move(NlJournal *journal, const char *from, const char *to)
{
    NlMove move = {g_string_chunk_insert(journal->paths, from),
                   g_string_chunk_insert(journal->paths, to)};
    g_array_append_val(journal->moves, move);
}

NlJournal *nl_journal_new(const NlPlan *plan)
{
    NlJournal *journal = new_journal(false);

    for (guint i = 0; i < plan->changes->len; i++) {
        const NlChange *change = &g_array_index(plan->changes, NlChange, i);
        if (change->after)
            add_file(journal, change->path, change->before, change->after);
    }
    for (guint i = 0; i < plan->moves->len; i++) {
        const NlMove *move = &g_array_index(plan->moves, NlMove, i);
        add_move(journal, move->from, move->to);
    }
    return journal;
}

NlJournal *nl_journal_new_undo(const NlJournal *journal)
{
    NlJournal *undo = new_journal(true);
    const NlMove *moves = (const NlMove *)(void *)journal->moves->data;

    for (guint i = 0; i < journal->files->len; i++) {
        const NlJournalFile *file = &g_array_index(journal->files, NlJournalFile, i);
        g_autofree char *path = nl_moved_path(moves, journal->moves->len, file->path);
        add_file(undo, path, file->after, file->before);
    }
    for (guint i = journal->moves->len; i--;)
        add_move(undo, moves[i].to, moves[i].from);
    return undo;
}

void nl_journal_free(NlJournal *journal)
{
    if (!journal)
        return;
    g_array_unref(journal->files);
    g_array_unref(journal->moves);
    g_string_chunk_free(journal->paths);
    g_free(journal);
}

static GVariant *byte_array(GBytes *bytes)
{
    return g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, true);
}

static GVariant *build_body(const NlJournal *journal)
{
    GVariantBuilder files = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayayay)"));
    GVariantBuilder moves = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayay)"));

    for (guint i = 0; i < journal->files->len; i++) {
        const NlJournalFile *file = &g_array_index(journal->files, NlJournalFile, i);
        g_variant_builder_add(&files, "(^ay@ay@ay)", file->path, byte_array(file->before),
                              byte_array(file->after));
    }
    for (guint i = 0; i < journal->moves->len; i++) {
        const NlMove *move = &g_array_index(journal->moves, NlMove, i);
        g_variant_builder_add(&moves, "(^ay^ay)", move->from, move->to);
    }
    return g_variant_ref_sink(g_variant_new(BODY_TYPE, journal->is_undo, &files, &moves));
}

GBytes *nl_journal_encode(const NlJournal *journal)
{
    g_autoptr(GVariant) body = build_body(journal);
    size_t size = g_variant_get_size(body);
    char *bytes = g_malloc(strlen(HEADING) + sizeof(uint64_t) + size);
    char *stored = stpcpy(bytes, HEADING) + sizeof(uint64_t);

    g_variant_store(body, stored);
    uint64_t checksum = GUINT64_TO_LE(XXH3_64bits(stored, size));
    memcpy(stored - sizeof checksum, &checksum, sizeof checksum);
    return g_bytes_new_take(bytes, stored + size - bytes);
}

static NlJournal *read_body(GVariant *body)
{
    gboolean is_undo = false;
    g_autoptr(GVariantIter) files = NULL;
    g_autoptr(GVariantIter) moves = NULL;
    const char *paths[2];
    GVariant *texts[2];

    g_variant_get(body, BODY_TYPE, &is_undo, &files, &moves);
    NlJournal *journal = new_journal(is_undo);
    while (g_variant_iter_next(files, "(^&ay@ay@ay)", &paths[0], &texts[0], &texts[1])) {
        g_autoptr(GBytes) before = g_variant_get_data_as_bytes(texts[0]);
        g_autoptr(GBytes) after = g_variant_get_data_as_bytes(texts[1]);
        add_file(journal, paths[0], before, after);
        g_variant_unref(texts[0]);
        g_variant_unref(texts[1]);
    }
    while (g_variant_iter_next(moves, "(^&ay^&ay)", &paths[0], &paths[1]))
        add_move(journal, paths[0], paths[1]);
    return journal;
}

static bool starts_with(GBytes *bytes, const char *text)
{
    return g_bytes_get_size(bytes) >= strlen(text) &&
           memcmp(g_bytes_get_data(bytes, NULL), text, strlen(text)) == 0;
}

NlJournal *nl_journal_decode(GBytes *bytes, GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    size_t start = strlen(HEADING) + sizeof(uint64_t);

    if (size >= start && starts_with(bytes, HEADING)) {
        uint64_t checksum = GUINT64_TO_LE(XXH3_64bits(data + start, size - start));
        if (memcmp(data + strlen(HEADING), &checksum, sizeof checksum) == 0) {
            g_autoptr(GBytes) stored = g_bytes_new_from_bytes(bytes, start, size - start);
            g_autoptr(GVariant) body = g_variant_ref_sink(
                g_variant_new_from_bytes(G_VARIANT_TYPE(BODY_TYPE), stored, false));
            return read_body(body);
        }
    }
    g_set_error_literal(error, NL_TRANSACTION_ERROR, NL_TRANSACTION_FAILED,
                        starts_with(bytes, MAGIC) && !starts_with(bytes, HEADING)
                            ? "a later release of namelint wrote it"
                            : "it is damaged");
    return NULL;
}
