/* The format for people: each finding with its source line, carets and advice. */
#include "report/report.h"

static int count_digits(unsigned number)
{
    return number < 10 ? 1 : 1 + count_digits(number / 10);
}

static void write_source_line(const NlEntry *entry, const NlPrinter *printer, int gutter)
{
    g_autofree char *carets = g_strnfill(MAX(nl_terminal_width(entry->marked), 1), '^');

    nl_print(printer, NL_BLUE "%*u |" NL_PLAIN " %s%s%s\n", gutter, entry->line, entry->before,
             entry->marked, entry->after);
    nl_print(printer, "%-*s" NL_BLUE " |" NL_PLAIN " %-*s" NL_RED "%s" NL_PLAIN "\n", gutter, "",
             (int)nl_terminal_width(entry->before), "", carets);
}

void nl_write_full(const NlReport *report, NlPrinter printer)
{
    for (unsigned i = 0; i < report->entries->len; i++) {
        const NlEntry *entry = nl_report_entry(report, i);
        g_autofree char *advice = nl_entry_advice(entry);
        int gutter = MAX(count_digits(entry->line) + 1, 5);

        nl_print(&printer, NL_BOLD "%s:%u:%u: " NL_RED "%s" NL_PLAIN ": %s\n", entry->shown_path,
                 entry->line, entry->column, entry->finding->rule->name, entry->finding->message);
        if (*entry->marked)
            write_source_line(entry, &printer, gutter);
        if (advice)
            nl_print(&printer, "%-*s" NL_BLUE " = " NL_GREEN "%s" NL_PLAIN "\n", gutter, "",
                     advice);
        nl_print(&printer, "\n");
    }
}
