/* Writes expressions as short as the extractor's needs allow. */
#pragma once

#include "lang/python/skim/shape.h"

typedef struct {
    const char *text;
    NlPyShape *shape;   /* what it writes to */
    bool is_ingredient; /* the line may make a name that is built at run time, so it stays whole */
} NlPyAbridger;

/* Writes them as they are. */
void nl_py_keep_tokens(const NlPyAbridger *out, NlPyTokens tokens);
void nl_py_abridge_value(const NlPyAbridger *out, NlPyTokens value);
void nl_py_abridge_target(const NlPyAbridger *out, NlPyTokens target);
/* Writes an expression that has only the lambdas and comprehensions of the tokens. */
void nl_py_abridge_parts(const NlPyAbridger *out, NlPyTokens tokens);
/* Writes `for target in`, and returns the tokens after it. */
NlPyTokens nl_py_abridge_loop(const NlPyAbridger *out, NlPyTokens clause);

/* The last dot of `a.b(c)[d].e(f)`; NULL for whatever is not such a chain with a dot. */
const NlPyToken *nl_py_find_last_dot(NlPyTokens chain);
/* Whether the extractor surely can't tell the value's type: a name, an attribute, arithmetic. */
bool nl_py_is_unknown_value(const NlPyAbridger *out, NlPyTokens value);
