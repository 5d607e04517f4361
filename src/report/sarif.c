/* SARIF 2.1.0, for code scanning services. A result carries no `fixes`: changing a name at its
 * declaration alone would break the program. */
#include "report/report.h"

#define SCHEMA                                                    \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/" \
    "schemas/sarif-schema-2.1.0.json"

static void write_rules(const NlPrinter *printer)
{
    for (unsigned i = 0; i < nl_rule_count(); i++) {
        const NlRule *rule = nl_rule_at(i);
        g_autofree char *page = nl_rule_page(rule);

        nl_print(printer,
                 "%s\n        {\"id\": \"%s\", \"shortDescription\": {\"text\": \"%s\"}, "
                 "\"fullDescription\": {\"text\": \"%s.\"}, "
                 "\"help\": {\"text\": \"%s\", \"markdown\": \"%s\"}, "
                 "\"defaultConfiguration\": {\"enabled\": %s, \"level\": \"warning\"}}",
                 i ? "," : "", rule->name, rule->summary, rule->summary, rule->explanation, page,
                 rule->is_default ? "true" : "false");
    }
}

static void write_result(const NlEntry *entry, const char *fingerprint, const NlPrinter *printer)
{
    NlPrinter message_printer = {printer->stream, NL_ESCAPE_SARIF_MESSAGE, false};
    g_autofree char *sentence = nl_entry_sentence(entry);
    g_autofree char *uri = g_uri_escape_string(entry->path, "/", false);

    nl_print(
        &message_printer,
        "\n      {\"ruleId\": \"%s\", \"level\": \"warning\", \"message\": {\"text\": \"%s\"}, ",
        entry->finding->rule->name, sentence);
    nl_print(printer,
             "\"locations\": [{\"physicalLocation\": {"
             "\"artifactLocation\": {\"uri\": \"%s\", \"uriBaseId\": \"%s\"}, "
             "\"region\": {\"startLine\": %u, \"startColumn\": %u, "
             "\"endLine\": %u, \"endColumn\": %u}}}], "
             "\"partialFingerprints\": {\"qualifiedName/v1\": \"%s\"}}",
             uri, "%SRCROOT%", entry->line, entry->column, entry->line, entry->end_column,
             fingerprint);
}

void nl_write_sarif(const NlReport *report, NlPrinter printer)
{
    g_autoptr(GPtrArray) fingerprints = nl_report_fingerprints(report);

    printer.escaping = NL_ESCAPE_JSON;
    nl_print(&printer, "{\n"
                       "  \"$schema\": \"" SCHEMA "\",\n"
                       "  \"version\": \"2.1.0\",\n"
                       "  \"runs\": [{\n"
                       "    \"tool\": {\"driver\": {\n"
                       "      \"name\": \"namelint\",\n"
                       "      \"semanticVersion\": \"" NL_VERSION "\",\n"
                       "      \"rules\": [");
    write_rules(&printer);
    nl_print(&printer,
             "\n      ]\n"
             "    }},\n"
             "    \"invocations\": [{\"executionSuccessful\": %s}],\n"
             "    \"columnKind\": \"unicodeCodePoints\",\n"
             "    \"results\": [",
             report->is_partial ? "false" : "true");
    for (unsigned i = 0; i < report->entries->len; i++) {
        nl_print(&printer, "%s", i ? "," : "");
        write_result(nl_report_entry(report, i), fingerprints->pdata[i], &printer);
    }
    nl_print(&printer, "\n    ]\n  }]\n}\n");
}
