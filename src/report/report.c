/* Holds the findings to report, and gives them their identities and advice. */
#include "report/report.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

NlReport *nl_report_new(const NlIndex *index, NlFindings *findings)
{
    NlReport *report = g_new0(NlReport, 1);

    report->index = index;
    report->findings = findings;
    report->entries = g_array_sized_new(false, false, sizeof(NlEntry), findings->items->len);
    report->strings = g_ptr_array_new_with_free_func((GDestroyNotify)g_string_chunk_free);
    return report;
}

void nl_report_free(NlReport *report)
{
    if (!report)
        return;
    g_ptr_array_unref(report->strings);
    g_array_unref(report->entries);
    nl_findings_free(report->findings);
    g_free(report);
}

GStringChunk *nl_report_new_strings(NlReport *report)
{
    GStringChunk *strings = g_string_chunk_new(1 << 14);

    g_ptr_array_add(report->strings, strings);
    return strings;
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
