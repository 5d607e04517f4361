/* How many findings each rule has, the loudest first. */
#include "report/report.h"

typedef struct {
    const NlRule *rule;
    unsigned count;
} Tally;

static int compare_counts(const void *one, const void *other)
{
    return (int)((const Tally *)other)->count - (int)((const Tally *)one)->count;
}

static GArray *count_by_rule(const NlReport *report)
{
    GArray *tallies = g_array_new(false, false, sizeof(Tally));

    for (unsigned position = 0; position < nl_rule_count(); position++) {
        Tally tally = {nl_rule_at(position), 0};

        for (unsigned i = 0; i < report->entries->len; i++)
            tally.count += nl_report_entry(report, i)->finding->rule == tally.rule;
        if (tally.count)
            g_array_append_val(tallies, tally);
    }
    g_array_sort(tallies, compare_counts);
    return tallies;
}

void nl_write_statistics(const NlReport *report, NlPrinter printer)
{
    g_autoptr(GArray) tallies = count_by_rule(report);

    for (unsigned i = 0; i < tallies->len; i++) {
        Tally tally = g_array_index(tallies, Tally, i);

        nl_print(&printer, "%*u  " NL_RED "%-*s" NL_PLAIN "  %s\n", 6, tally.count, 18,
                 tally.rule->name, tally.rule->summary);
    }
}

void nl_write_statistics_json(const NlReport *report, NlPrinter printer)
{
    g_autoptr(GArray) tallies = count_by_rule(report);

    printer.escaping = NL_ESCAPE_JSON;
    nl_print(&printer, "[");
    for (unsigned i = 0; i < tallies->len; i++) {
        Tally tally = g_array_index(tallies, Tally, i);

        nl_print(&printer, "%s\n  {\"rule\": \"%s\", \"count\": %u}", i ? "," : "",
                 tally.rule->name, tally.count);
    }
    nl_print(&printer, tallies->len ? "\n]\n" : "]\n");
}
