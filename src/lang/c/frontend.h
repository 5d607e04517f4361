/* The C and C++ front end: see lang/frontend.h for what it is given and what it owes.
 *
 * One front end serves all the loads of a run, so that a rename's proof parses only the units that
 * its edits touch. Problems become NL_MARK_WARNING and NL_MARK_FAILURE marks; nothing is printed.
 */
#pragma once

#include "lang/frontend.h"

/* libclang runs in copies of this program, so that a crash or a hang in it costs one file. Started
 * with this as its only argument, the program must do nothing but return nl_c_worker_main(). */
#define NL_C_WORKER_ARGUMENT "--c-worker"
int nl_c_worker_main(void);

typedef struct NlCFrontend NlCFrontend;

/* Costs nothing until a load finds C files. `workspace` must outlive the front end. */
NlCFrontend *nl_c_frontend_new(const NlWorkspace *workspace);
void nl_c_frontend_free(NlCFrontend *frontend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlCFrontend, nl_c_frontend_free)

void nl_c_frontend_load(NlCFrontend *frontend, const NlQuery *query, NlIndex *index);
