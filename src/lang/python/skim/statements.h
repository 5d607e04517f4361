/* Writes one statement of the skim, as short as the extractor's needs allow. */
#pragma once

#include "lang/python/skim/expressions.h"

/* False for what is plainly a syntax error, which must reach the parser to be reported. */
bool nl_py_is_simple_statement(const NlPyAbridger *out, NlPyTokens statement);
/* Whether any of the tokens binds a name or belongs to an idiom. */
bool nl_py_is_marked(const NlPyAbridger *out, NlPyTokens tokens);
/* Whether a simple statement neither binds a name nor says anything about one. */
bool nl_py_is_idle(const NlPyAbridger *out, NlPyTokens statement);
void nl_py_abridge_statement(const NlPyAbridger *out, NlPyTokens statement);
void nl_py_abridge_decorator(const NlPyAbridger *out, NlPyTokens decorator);
/* `header` ends before its colon, which is written too. A function's parameters are left out.
 * Returns whether it is not idle. */
bool nl_py_abridge_header(const NlPyAbridger *out, NlPyTokens header);
/* The bracket that opens a function's parameters; NULL for another header. */
const NlPyToken *nl_py_find_parameters(const NlPyAbridger *out, NlPyTokens header);
void nl_py_abridge_parameter(const NlPyAbridger *out, NlPyTokens parameter);
