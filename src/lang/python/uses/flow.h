/* Which objects are seen to get to an expression, whatever its annotations say.
 *
 * Unlike values.h, the answer is evidence: it may lack some objects, and hold others in excess. */
#pragma once

#include "lang/python/uses/values.h"

/* What is asked about. */
enum {
    NL_PY_FLOW_ITSELF = 1 << 0,
    NL_PY_FLOW_INSIDE = 1 << 1, /* its items, at any depth */
    NL_PY_FLOW_BOTH = NL_PY_FLOW_ITSELF | NL_PY_FLOW_INSIDE,
};

typedef struct {
    GArray *values;          /* NlPyValue: modules, classes, instances and functions */
    GPtrArray *strings;      /* NlPyNode */
    GPtrArray *holders;      /* NlPyName: the globals and attributes that were looked into */
    GPtrArray *callees;      /* NlPyName: the functions and classes whose callers were looked at */
    bool has_unseen_callers; /* one of those is passed around */
} NlPyFlow;

#define NL_EACH_ARRIVAL(each, flow)                                                       \
    for (const NlPyValue *(each) = (const NlPyValue *)(void *)(flow).values->data;        \
         (each) && (each) < &g_array_index((flow).values, NlPyValue, (flow).values->len); \
         (each)++)

NlPyFlow nl_py_flow_to(NlPyResolver *resolver, const NlPyNode *expression, unsigned parts);
NlPyFlow nl_py_flow_to_symbol(NlPyResolver *resolver, NlId symbol, unsigned parts);
/* Adds the words by which a file that has not been read may send more along the same ways. */
void nl_py_want_senders(const NlPyFlow *flow, NlWanted *words);
void nl_py_flow_clear(NlPyFlow *flow);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NlPyFlow, nl_py_flow_clear)
