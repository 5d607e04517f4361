/* The evaluation of one outline, and of all that it calls. Private to the trace. */
#pragma once

#include "bindings/trace/trace.h"

typedef struct {
    NlTrace *trace;
    NlCallHandler *const *handlers;
    GPtrArray *definitions; /* by symbol: a GSList of terms, as templates and units may differ */
    bool *is_called;        /* by symbol: some outline calls it, and none takes its address */
    bool *is_overridden;    /* by symbol */
    GHashTable *results;    /* of this pass: NlThings, by function and arguments */
    GHashTable *entered;    /* the functions that this pass has evaluated */
    size_t steps_left;
    unsigned nesting;
    unsigned call_depth;
} NlTracer;

/* Adds to `result` what a function returns. `operands` holds NlThings, the receiver's first; it is
 * NULL where the caller is unseen. */
void nl_evaluate_root(NlTracer *tracer, const NlTerm *root, const GPtrArray *operands,
                      NlThings *result);
