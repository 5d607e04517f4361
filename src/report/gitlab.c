/* GitLab's Code Quality report. */
#include "report/report.h"

void nl_write_gitlab(const NlReport *report, NlPrinter printer)
{
    g_autoptr(GPtrArray) fingerprints = nl_report_fingerprints(report);

    printer.escaping = NL_ESCAPE_JSON;
    nl_print(&printer, "[");
    for (unsigned i = 0; i < report->entries->len; i++) {
        const NlEntry *entry = nl_report_entry(report, i);
        g_autofree char *sentence = nl_entry_sentence(entry);

        nl_print(&printer,
                 "%s\n  {\"check_name\": \"%s\", \"description\": \"%s\", \"severity\": \"minor\", "
                 "\"fingerprint\": \"%s\", "
                 "\"location\": {\"path\": \"%s\", \"lines\": {\"begin\": %u}}}",
                 i ? "," : "", entry->finding->rule->name, sentence,
                 (const char *)fingerprints->pdata[i], entry->path, entry->line);
    }
    nl_print(&printer, report->entries->len ? "\n]\n" : "]\n");
}
