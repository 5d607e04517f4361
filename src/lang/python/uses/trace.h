/* Follows a keyword from a call to each parameter or field that it may fill. */
#pragma once

#include "lang/python/uses/values.h"

typedef struct {
    NlPyResolver *resolver;
    NlPyName *name;
    NlPyMeaning meaning;
    GHashTable *visited; /* functions and calls */
    bool is_open;        /* it reaches a callee that is not known */
    bool is_recorded;    /* by a mock, which may stand in for any function */
    bool is_kept;        /* it ends up in a dictionary, or with outside code */
    bool is_stored;      /* that dictionary is the project's, which may spread it later */
    GPtrArray *keys;
    /* strings that take it from some `**kwargs` on its way */
    const NlPyNode *free_key;  /* a key that is no literal, and may do so */
    const char *outside_taker; /* an outside package that may take it as a parameter */
} NlPyTrace;

NlPyTrace nl_py_trace_new(NlPyResolver *resolver, NlPyName *name);
void nl_py_trace_clear(NlPyTrace *trace);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NlPyTrace, nl_py_trace_clear)

void nl_py_trace_call(NlPyTrace *trace, const NlPyNode *call);
/* Starts in a function's `**kwargs`. */
void nl_py_trace_kwargs(NlPyTrace *trace, const NlPyNode *function);
/* Starts at a method of the receiver. Returns whether that has a parameter of the name. */
bool nl_py_trace_method(NlPyTrace *trace, const NlPyValue *receiver, const char *method,
                        const NlPyNode *call);
/* Ends a trace that is open: an unknown callee may be any function that the project passes around.
 */
void nl_py_trace_unknown_callees(NlPyTrace *trace);

/* The function whose `**kwargs` the node is, or NULL. */
const NlPyNode *nl_py_kwargs_owner(const NlPyResolver *resolver, const NlPyNode *node);
/* Whether a mention of `**kwargs` tests it, or uses a literal key, and lets it go nowhere. */
bool nl_py_is_only_inspected(const NlPyNode *kwargs);
