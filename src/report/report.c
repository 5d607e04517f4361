/* Gives findings their lines, identities and advice. */
#include "report/report.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

/* How much of a long source line is shown on each side of the name. */
#define CONTEXT_BYTES 100

NlReport *nl_report_new(const NlIndex *index, NlFindings *findings)
{
    NlReport *report = g_new0(NlReport, 1);

    report->index = index;
    report->findings = findings;
    report->entries = g_array_sized_new(false, false, sizeof(NlEntry), findings->items->len);
    report->strings = g_string_chunk_new(1 << 16);
    return report;
}

void nl_report_free(NlReport *report)
{
    if (!report)
        return;
    g_string_chunk_free(report->strings);
    g_array_unref(report->entries);
    nl_findings_free(report->findings);
    g_free(report);
}

void nl_report_filter(NlReport *report, bool (*keeps)(const NlEntry *entry, void *context),
                      void *context)
{
    unsigned kept_count = 0;

    for (unsigned i = 0; i < report->entries->len; i++) {
        if (keeps(nl_report_entry(report, i), context))
            *nl_report_entry(report, kept_count++) = *nl_report_entry(report, i);
    }
    g_array_set_size(report->entries, kept_count);
}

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

static void quote_line(NlReport *report, NlEntry *entry, const char *line, const char *name)
{
    const char *start = name - MIN(name - line, CONTEXT_BYTES);
    bool is_whole_file = name == line && g_str_equal(entry->finding->kind, "module");
    size_t length = measure_line(name, is_whole_file ? 0 : entry->finding->length);

    while (start < name && continues_character(*start))
        start++;
    entry->before = g_string_chunk_insert_len(report->strings, start, name - start);
    entry->marked = g_string_chunk_insert_len(report->strings, name, (gssize)length);
    entry->after = g_string_chunk_insert_len(report->strings, name + length,
                                             (gssize)measure_line(name + length, CONTEXT_BYTES));
    for (size_t i = 0; i < length; i++)
        entry->end_column += !continues_character(name[i]);
}

static void locate_entry(NlReport *report, NlEntry *entry, const NlSource *source,
                         NlPosition *position)
{
    uint32_t offset = entry->finding->place.offset;

    entry->line = entry->column = entry->end_column = 1;
    entry->before = entry->marked = entry->after = "";
    /* The file may have changed since it was examined. */
    if (!source || offset > source->length)
        return;
    nl_source_locate(source, offset, position);
    entry->line = position->line;
    entry->column = entry->end_column = position->column;
    quote_line(report, entry, source->text + MIN(position->line_offset, offset),
               source->text + offset);
}

static int compare_shown_paths(const void *one, const void *other)
{
    const char *path = ((const NlEntry *)one)->shown_path;
    const char *other_path = ((const NlEntry *)other)->shown_path;

    return path == other_path ? 0 : strcmp(path, other_path);
}

void nl_report_locate(NlReport *report, const NlSources *sources)
{
    for (unsigned i = 0; i < report->entries->len;) {
        const char *path = nl_report_entry(report, i)->path;
        g_autoptr(NlSource) source = nl_sources_read(sources, path, NULL);
        NlPosition position = {0};

        for (; i < report->entries->len && nl_report_entry(report, i)->path == path; i++)
            locate_entry(report, nl_report_entry(report, i), source, &position);
    }
    g_array_sort(report->entries, compare_shown_paths); /* which is stable */
}

char *nl_report_qualified_name(const NlReport *report, const NlEntry *entry)
{
    NlId symbol = entry->finding->symbol;

    return symbol ? nl_index_qualified_name(report->index, symbol) : g_strdup(entry->finding->name);
}

static uint64_t hash_more(uint64_t hash, const char *text)
{
    return XXH3_64bits_withSeed(text, strlen(text), hash);
}

GPtrArray *nl_report_fingerprints(const NlReport *report)
{
    GPtrArray *fingerprints = g_ptr_array_new_full(report->entries->len, g_free);
    g_autofree uint64_t *hashes = g_new(uint64_t, report->entries->len);
    g_autoptr(GHashTable) counts = g_hash_table_new(g_int64_hash, g_int64_equal);

    for (unsigned i = 0; i < report->entries->len; i++) {
        const NlEntry *entry = nl_report_entry(report, i);
        g_autofree char *name = nl_report_qualified_name(report, entry);

        hashes[i] =
            hash_more(hash_more(hash_more(0, entry->finding->rule->name), entry->path), name);
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, &hashes[i])) + 1;
        g_hash_table_insert(counts, &hashes[i], GUINT_TO_POINTER(count));
        g_ptr_array_add(fingerprints, g_strdup_printf("%016" PRIx64 "-%u", hashes[i], count));
    }
    return fingerprints;
}

static char *rename_command(const NlEntry *entry)
{
    g_autofree char *place = g_strdup_printf("%s:%u", entry->shown_path, entry->line);
    g_autofree char *at = nl_shell_word(place);
    g_autofree char *old_name = nl_shell_word(entry->finding->name);
    g_autofree char *new_name = nl_shell_word(entry->finding->suggestion);

    if (*entry->finding->name == '-')
        return g_strdup_printf("run: namelint rename --at %s -- %s %s", at, old_name, new_name);
    return g_strdup_printf("run: namelint rename %s %s --at %s", old_name, new_name, at);
}

char *nl_entry_advice(const NlEntry *entry)
{
    const NlFinding *finding = entry->finding;

    if (finding->insertion) {
        g_autofree char *path = nl_shell_word(entry->shown_path);

        return g_strdup_printf("run: namelint fix --select %s %s%s", finding->rule->name,
                               *entry->shown_path == '-' ? "./" : "", path);
    }
    if (!finding->suggestion)
        return NULL;
    switch (finding->rule->fix) {
    case NL_FIX_ALWAYS:
        return g_strconcat("rename it to '", finding->suggestion, "'", NULL);
    case NL_FIX_JUDGEMENT:
        return rename_command(entry);
    case NL_FIX_NEVER:
        break;
    }
    return g_strconcat("did you mean '", finding->suggestion, "'?", NULL);
}

char *nl_entry_sentence(const NlEntry *entry)
{
    g_autofree char *advice = nl_entry_advice(entry);

    return g_strconcat(entry->finding->message, advice ? "; " : NULL, advice, NULL);
}
