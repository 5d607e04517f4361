/* Runs tasks side by side, each of which may ask a worker process to parse. */
#pragma once

#include "index/wanted.h"
#include "lang/c/messages.h"

/* What one unit may cost before it is given up. */
#define NL_C_MAX_SECONDS 180 /* of processor time */
#define NL_C_MAX_IDLE_SECONDS 10
#define NL_C_MAX_GIGABYTES 4

/* A worker process, started when it is first asked and again after it has died. */
typedef struct NlCWorker NlCWorker;

/* Consumes the floating request. Returns the reply, which tells of a crash or a hang too. */
GVariant *nl_c_worker_ask(NlCWorker *worker, GVariant *request);

typedef void (*NlCTask)(void *context, unsigned number, NlCWorker *worker);

/* Calls `task` for each number below `count`, starting them in order, and waits for all. */
void nl_c_pool_run(unsigned jobs, const NlWanted *wanted, unsigned count, NlCTask task,
                   void *context);
