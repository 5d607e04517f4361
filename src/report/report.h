/* Findings made ready for people and tools, and the formats that print them. */
#pragma once

#include "index/sources.h"
#include "report/printer.h"
#include "rules/rules.h"

typedef struct {
    const NlFinding *finding;
    const char *path;       /* from the top of the work tree, as code hosts want it */
    const char *shown_path; /* from the user's working directory */
    /* The rest is filled in by nl_report_locate. Columns count characters, from 1. */
    uint32_t line;
    uint32_t git_line; /* for git, only LF ends a line */
    uint32_t column;
    uint32_t end_column; /* just past the name */
    const char *before;  /* the source line in three parts, shortened if it is long */
    const char *marked;
    const char *after;
} NlEntry;

typedef struct {
    const NlIndex *index;
    NlFindings *findings;
    GArray *entries;    /* NlEntry: the findings to report, in their order */
    bool is_partial;    /* some file could not be examined */
    GPtrArray *strings; /* GStringChunk */
} NlReport;

/* Takes over `findings`, and has no entries yet. `index` must outlive it. */
NlReport *nl_report_new(const NlIndex *index, NlFindings *findings);
void nl_report_free(NlReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlReport, nl_report_free)

static inline NlEntry *nl_report_entry(const NlReport *report, unsigned position)
{
    return &g_array_index(report->entries, NlEntry, position);
}

/* A place for text that lasts as long as the report; each thread needs its own. */
GStringChunk *nl_report_new_strings(NlReport *report);

/* Keeps the entries that `keeps` accepts, asking for each in order. */
void nl_report_filter(NlReport *report, bool (*keeps)(const NlEntry *entry, void *context),
                      void *context);

/* Reads the entries' files for their lines and columns, and sorts them by shown path. */
void nl_report_locate(NlReport *report, const NlSources *sources, unsigned jobs);

/* What tells a finding from others of its rule and file, wherever its line moves. Free it. */
char *nl_report_qualified_name(const NlReport *report, const NlEntry *entry);

/* For each entry, a text that is unique in the report and stays while lines move. */
GPtrArray *nl_report_fingerprints(const NlReport *report);

/* The new name, or the command that applies a judgement; NULL without a suggestion. Free it. */
char *nl_entry_advice(const NlEntry *entry);
/* The message and the advice in one line. Free it. */
char *nl_entry_sentence(const NlEntry *entry);

typedef void (*NlWriteReport)(const NlReport *report, NlPrinter printer);

void nl_write_full(const NlReport *report, NlPrinter printer);
void nl_write_concise(const NlReport *report, NlPrinter printer);
void nl_write_json(const NlReport *report, NlPrinter printer);
void nl_write_sarif(const NlReport *report, NlPrinter printer);
void nl_write_github(const NlReport *report, NlPrinter printer);
void nl_write_gitlab(const NlReport *report, NlPrinter printer);
void nl_write_junit(const NlReport *report, NlPrinter printer);
/* These two count the findings of each rule, and need no lines. */
void nl_write_statistics(const NlReport *report, NlPrinter printer);
void nl_write_statistics_json(const NlReport *report, NlPrinter printer);
