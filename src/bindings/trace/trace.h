/* Follows strings and Python objects through the project's C code, to where they become names.
 *
 * Outlines are evaluated with sets of things for values. Locals are followed in the order of the
 * code; a global or a field has one set for the whole program. A call of a project function is
 * evaluated with its own arguments, so a helper that forwards a string needs no special care. Calls
 * of outside functions go to the handlers. All is repeated until nothing more is learnt. */
#pragma once

#include "bindings/trace/things.h"

typedef struct {
    NlIndex *index;
    GPtrArray *outlines;
    NlThingPool *pool;
    /* Until this last pass, an empty set may only be a value that is not known yet. */
    bool is_closing;
    /* Something is looked up, or declared, under a name that could not be traced. It may be any
     * string that is NL_THING_LOST. */
    bool has_untraced_lookup;
    bool has_untraced_export;
} NlTrace;

/* A call of an outside function. */
typedef struct {
    NlTrace *trace;
    const NlTerm *term;
    NlThings *const *operands; /* settled: the receiver, then the arguments */
    NlThings *result;
} NlCall;

/* Returns whether it knows the callee. If none does, the call's strings are lost. */
typedef bool NlCallHandler(const NlCall *call);

/* `handlers` ends with NULL. The index must be sealed. */
NlTrace *nl_trace_new(NlIndex *index, NlCallHandler *const *handlers);
void nl_trace_free(NlTrace *trace);

/* Counts from 0; -1 is the receiver. An argument that is not there has no things. */
const NlThings *nl_call_argument(const NlCall *call, int position);

static inline int nl_call_argument_count(const NlCall *call)
{
    return (int)call->term->child_count - 1;
}
