/* Runs the rules, and narrows their findings to those that the user asked about. */
#pragma once

#include "cli/session.h"
#include "report/report.h"

/* The findings in the named paths that `per-file-ignores` leaves. They are not yet located. */
NlReport *nl_select_findings(const NlSession *session, const NlIndex *index);

typedef struct {
    unsigned accepted_count; /* findings that the baseline hides */
    unsigned stale_count;    /* its entries that no finding matched, though one could have */
} NlBaselineUse;

/* Drops what the baseline accepts and what --since or --staged leave out, and locates the rest. */
bool nl_select_new_findings(const NlSession *session, NlReport *report, NlBaselineUse *use,
                            GError **error);

/* Makes the baseline accept the report's findings. Entries for other paths and rules stay. */
bool nl_accept_findings(const NlSession *session, const NlReport *report, GError **error);
