/* GitHub Actions' workflow commands, which become annotations on a pull request. */
#include "report/report.h"

void nl_write_github(const NlReport *report, NlPrinter printer)
{
    NlPrinter properties = {printer.stream, NL_ESCAPE_GITHUB_PROPERTY, false};

    printer.escaping = NL_ESCAPE_GITHUB_MESSAGE;
    for (unsigned i = 0; i < report->entries->len; i++) {
        const NlEntry *entry = nl_report_entry(report, i);
        g_autofree char *sentence = nl_entry_sentence(entry);

        nl_print(&properties,
                 "::error title=namelint (%s),file=%s,line=%u,endLine=%u,col=%u,endColumn=%u::",
                 entry->finding->rule->name, entry->path, entry->line, entry->line, entry->column,
                 entry->end_column);
        /* The job's log shows only the message, so it repeats the place. */
        nl_print(&printer, "%s:%u:%u: %s\n", entry->path, entry->line, entry->column, sentence);
    }
}
