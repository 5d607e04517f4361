/* One line for each finding, which editors read as they read a compiler's. */
#include "report/report.h"

void nl_write_concise(const NlReport *report, NlPrinter printer)
{
    for (unsigned i = 0; i < report->entries->len; i++) {
        const NlEntry *entry = nl_report_entry(report, i);
        g_autofree char *sentence = nl_entry_sentence(entry);

        nl_print(&printer, NL_BOLD "%s:%u:%u: " NL_RED "%s" NL_PLAIN ": %s\n", entry->shown_path,
                 entry->line, entry->column, entry->finding->rule->name, sentence);
    }
}
