/* Compares the edited project, loaded again, with the original. */
#pragma once

#include "rename/edits.h"

/* From the most telling to the least: an error can make the parser lose sound code after it. */
typedef enum {
    NL_FAULT_ERROR,   /* the parser has a new complaint */
    NL_FAULT_REBOUND, /* a token means another symbol, or a new name has a meaning of its own */
    NL_FAULT_LOST,    /* a token is no longer resolved */
} NlFaultKind;

typedef struct {
    NlFaultKind kind;
    NlPlace place;     /* in the original */
    NlRename *culprit; /* NULL if it is not evident */
    NlText what;       /* a clause that follows "after the rename, " */
} NlFault;

/* The differences that the edits may not make, as NlFault. */
GArray *nl_compare(NlBatch *batch, const NlEdits *edits);
