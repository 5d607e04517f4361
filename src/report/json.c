/* A JSON array with one finding on each line. */
#include "report/report.h"

void nl_write_json(const NlReport *report, NlPrinter printer)
{
    printer.escaping = NL_ESCAPE_JSON;
    nl_print(&printer, "[");
    for (unsigned i = 0; i < report->entries->len; i++) {
        const NlEntry *entry = nl_report_entry(report, i);
        const NlFinding *finding = entry->finding;

        nl_print(&printer,
                 "%s\n  {\"rule\": \"%s\", \"name\": \"%s\", \"kind\": \"%s\", \"path\": \"%s\", "
                 "\"line\": %u, \"column\": %u, \"message\": \"%s\", \"suggestion\": ",
                 i ? "," : "", finding->rule->name, finding->name, finding->kind, entry->shown_path,
                 entry->line, entry->column, finding->message);
        if (finding->suggestion)
            nl_print(&printer, "\"%s\"}", finding->suggestion);
        else
            nl_print(&printer, "null}");
    }
    nl_print(&printer, report->entries->len ? "\n]\n" : "]\n");
}
