/* Reads the files of a report's entries, for their lines, columns and source text. */
#include "report/report.h"

#include "index/tasks.h"

#include <string.h>

/* How much of a long source line is shown on each side of the name. */
#define CONTEXT_BYTES 100
/* Fewer entries than this are not worth a thread. */
#define BATCH_SIZE 64

typedef struct {
    NlEntry *first;
    NlEntry *end;
    const NlSources *sources;
    GStringChunk *strings;
} Batch;

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* How many bytes of the line's rest fit in `limit`, without cutting a character. */
static size_t measure_line(const char *text, size_t limit)
{
    size_t length = 0;

    while (text[length] && text[length] != '\n' && text[length] != '\r' &&
           (length < limit || continues_character(text[length])))
        length++;
    return length;
}

static void quote_line(GStringChunk *strings, NlEntry *entry, const char *line, const char *name)
{
    const char *start = name - MIN(name - line, CONTEXT_BYTES);
    bool is_whole_file = name == line && g_str_equal(entry->finding->kind, "module");
    size_t length = measure_line(name, is_whole_file ? 0 : entry->finding->length);

    while (start < name && continues_character(*start))
        start++;
    entry->before = g_string_chunk_insert_len(strings, start, name - start);
    entry->marked = g_string_chunk_insert_len(strings, name, (gssize)length);
    entry->after = g_string_chunk_insert_len(strings, name + length,
                                             (gssize)measure_line(name + length, CONTEXT_BYTES));
    for (size_t i = 0; i < length; i++)
        entry->end_column += !continues_character(name[i]);
}

static void locate_entry(GStringChunk *strings, NlEntry *entry, const NlSource *source,
                         NlPosition *position)
{
    uint32_t offset = entry->finding->place.offset;

    entry->line = entry->git_line = entry->column = entry->end_column = 1;
    entry->before = entry->marked = entry->after = "";
    /* The file may have changed since it was examined. */
    if (!source || offset > source->length)
        return;
    nl_source_locate(source, offset, position);
    entry->line = position->line;
    entry->git_line = source->ends_lines_with_cr ? 1 : position->line;
    entry->column = entry->end_column = position->column;
    quote_line(strings, entry, source->text + MIN(position->line_offset, offset),
               source->text + offset);
}

static int compare_shown_paths(const void *one, const void *other)
{
    const char *path = ((const NlEntry *)one)->shown_path;
    const char *other_path = ((const NlEntry *)other)->shown_path;

    return path == other_path ? 0 : strcmp(path, other_path);
}

static void locate_batch(void *batches, unsigned number)
{
    const Batch *batch = (Batch *)batches + number;

    for (NlEntry *entry = batch->first; entry < batch->end;) {
        const char *path = entry->path;
        g_autoptr(NlSource) source = nl_sources_read(batch->sources, path, NULL);
        NlPosition position = {0};

        for (; entry < batch->end && entry->path == path; entry++)
            locate_entry(batch->strings, entry, source, &position);
    }
}

void nl_report_locate(NlReport *report, const NlSources *sources, unsigned jobs)
{
    unsigned count = report->entries->len;
    g_autoptr(GArray) batches = g_array_new(false, false, sizeof(Batch));

    for (unsigned start = 0, end; start < count; start = end) {
        /* A batch ends with a file, so that none is read twice. */
        end = MIN(start + BATCH_SIZE, count);
        while (end < count &&
               nl_report_entry(report, end)->path == nl_report_entry(report, end - 1)->path)
            end++;
        Batch batch = {nl_report_entry(report, start), nl_report_entry(report, end), sources,
                       nl_report_new_strings(report)};
        g_array_append_val(batches, batch);
    }
    nl_tasks_run((NlTasks){
        .count = batches->len, .threads = jobs, .run = locate_batch, .context = batches->data});
    g_array_sort(report->entries, compare_shown_paths); /* which is stable */
}
