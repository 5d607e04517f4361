/* Writes one statement of the skim, as short as the extractor's needs allow. */
#pragma once

#include "lang/python/lines.h"
#include "lang/python/parse.h"

/* Tokens with no bracket left open. */
typedef struct {
    const NlPyToken *first;
    const NlPyToken *end;
} NlPyTokens;

typedef struct {
    const char *text;
    NlPyExcerpt *excerpt;
    bool builds_names; /* then any value that is assigned or filtered may be part of one */
    uint32_t copied_until;
} NlPyAbridger;

typedef struct {
    uint32_t text_length;
    uint32_t span_count;
} NlPyAbridgerState;

NlPyAbridger nl_py_abridger_new(const NlSource *source, NlPyExcerpt *excerpt);
void nl_py_abridger_start_line(NlPyAbridger *out, unsigned depth);
/* Text of our own, which counts as standing where the last copied token ends. */
void nl_py_abridger_insert(NlPyAbridger *out, const char *text);
/* To take back whole lines. */
NlPyAbridgerState nl_py_abridger_save(const NlPyAbridger *out);
void nl_py_abridger_restore(NlPyAbridger *out, NlPyAbridgerState state);

/* The first token of the kind outside brackets, or `tokens.end`. */
const NlPyToken *nl_py_tokens_find(NlPyTokens tokens, NlPyTokenKind kind);

/* False for what is plainly a syntax error, which must reach the parser to be reported. */
bool nl_py_is_simple_statement(const NlPyAbridger *out, NlPyTokens statement);
/* Whether any of the tokens binds a name or belongs to an idiom. */
bool nl_py_is_marked(const NlPyAbridger *out, NlPyTokens tokens);
/* Whether the extractor surely can't tell the value's type: a name, an attribute, arithmetic. */
bool nl_py_is_unknown_value(const NlPyAbridger *out, NlPyTokens value);
/* Whether a simple statement neither binds a name nor says anything about one. */
bool nl_py_is_idle(const NlPyAbridger *out, NlPyTokens statement);
void nl_py_abridge_statement(NlPyAbridger *out, NlPyTokens statement);
/* `header` ends before its colon, which is written too. Returns whether it is not idle. */
bool nl_py_abridge_header(NlPyAbridger *out, NlPyTokens header);
