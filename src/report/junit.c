/* JUnit XML: a suite for each file, and a failed test for each finding. */
#include "report/report.h"

/* Readers merge tests that share a name, so the name holds the position. */
static void write_test(const NlEntry *entry, const NlPrinter *printer)
{
    const NlFinding *finding = entry->finding;
    g_autofree char *sentence = nl_entry_sentence(entry);

    nl_print(printer,
             "    <testcase name=\"%s: %s at %u:%u\" classname=\"%s\">\n"
             "      <failure type=\"%s\" message=\"%s\">%s:%u:%u: %s</failure>\n"
             "    </testcase>\n",
             finding->rule->name, finding->name, entry->line, entry->column, entry->shown_path,
             finding->rule->name, finding->message, entry->shown_path, entry->line, entry->column,
             sentence);
}

/* Returns the position of the next file's first entry. */
static unsigned write_suite(const NlReport *report, unsigned first, const NlPrinter *printer)
{
    const NlEntry *entry = nl_report_entry(report, first);
    unsigned end = first;

    while (end < report->entries->len && nl_report_entry(report, end)->path == entry->path)
        end++;
    nl_print(printer, "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"0\">\n",
             entry->shown_path, end - first, end - first);
    for (unsigned i = first; i < end; i++)
        write_test(nl_report_entry(report, i), printer);
    nl_print(printer, "  </testsuite>\n");
    return end;
}

/* Jenkins fails a report without tests, and a run that missed files must not look green. */
static void write_run(const NlReport *report, const NlPrinter *printer)
{
    nl_print(printer,
             "  <testsuite name=\"namelint\" tests=\"1\" failures=\"0\" errors=\"%u\">\n"
             "    <testcase name=\"every file was examined\" classname=\"namelint\">",
             (unsigned)report->is_partial);
    if (report->is_partial)
        nl_print(printer, "<error message=\"see namelint's standard error\"/>");
    nl_print(printer, "</testcase>\n  </testsuite>\n");
}

void nl_write_junit(const NlReport *report, NlPrinter printer)
{
    unsigned count = report->entries->len;
    bool shows_run = count == 0 || report->is_partial;

    printer.escaping = NL_ESCAPE_XML;
    nl_print(&printer,
             "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
             "<testsuites name=\"namelint\" tests=\"%u\" failures=\"%u\" errors=\"%u\">\n",
             count + shows_run, count, (unsigned)report->is_partial);
    for (unsigned i = 0; i < count;)
        i = write_suite(report, i, &printer);
    if (shows_run)
        write_run(report, &printer);
    nl_print(&printer, "</testsuites>\n");
}
