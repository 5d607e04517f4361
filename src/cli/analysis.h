/* The pipeline from a session's files to a sealed index. */
#pragma once

#include "cli/session.h"
#include "lang/frontend.h"

typedef struct NlAnalysis NlAnalysis;

/* Opens the cache. `session` must outlive the analysis. */
NlAnalysis *nl_analysis_new(NlSession *session);
/* Writes the cache. */
void nl_analysis_free(NlAnalysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlAnalysis, nl_analysis_free)

/* An NlLoad, whose context is an NlAnalysis. A session's first load prints its problems. */
NlIndex *nl_analysis_load(const NlQuery *query, void *context);

/* The declarations of the project as it stands: what the rules need. */
NlIndex *nl_analysis_declarations(NlAnalysis *analysis);
