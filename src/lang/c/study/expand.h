/* Expands the macros of a text, in every branch and with each definition that they may have.
 *
 * libclang shows only what one configuration's expansions came to. This shows where each token came
 * from, and which were pasted or turned into strings on the way. It errs towards showing too much.
 */
#pragma once

#include "index/wanted.h"
#include "lang/c/study/macros.h"

typedef enum {
    NL_C_FATE_KEPT,     /* it is part of the expansion */
    NL_C_FATE_EXPANDED, /* it named a macro */
    NL_C_FATE_PASTED,   /* it became part of another token */
    NL_C_FATE_QUOTED,
    NL_C_FATE_ASSERTED, /* the standard `assert` quoted it */
    NL_C_FATE_CHECKED,  /* another macro quoted it for the message of a failed check */
    NL_C_FATE_DROPPED,  /* an argument that one choice among several definitions does not keep */
} NlCFate;

static inline bool nl_c_has_fate(const NlCSetting *setting, NlCFate fate)
{
    return setting->fates & (1U << fate);
}

typedef struct {
    NlCToken token;
    NlCText *text;          /* that it is written in */
    const NlCToken *origin; /* the token there; NULL for what pasting made */
    const NlCToken *site;   /* the token of the text being expanded that it is, or that yields it */
    const NlCMacro *ends;   /* not a token, but the end of this macro's replacement */
    bool has_choices; /* it is kept, by an invocation with a macro that has several definitions */
    bool is_spent;    /* it can no longer be expanded */
} NlCPiece;

/* `context` is the piece's token among its neighbours, or NULL unless it is kept. */
typedef void (*NlCOnPiece)(void *data, const NlCPiece *piece, NlCFate fate,
                           const NlCToken *context);

/* Reports what becomes of each wanted word that any invocation in `text` involves. */
void nl_c_expand_text(NlCMacros *macros, const NlWanted *wanted, NlCText *text, NlCOnPiece report,
                      void *data);
