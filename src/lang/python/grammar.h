/* What tree-sitter's Python grammar means in the terms of tree.h, and the queries on it. */
#pragma once

#include "lang/python/tree.h"

#include <tree_sitter/api.h>

/* Kinds of tree-sitter nodes that become no node of their own. */
enum {
    NL_PY_SYNTAX_WRAPPER = 128, /* its children take its place */
    NL_PY_SYNTAX_BLOCK,         /* wrappers that also say something of their children */
    NL_PY_SYNTAX_PATTERN,
    NL_PY_SYNTAX_DOTTED,
    NL_PY_SYNTAX_DOTS,
    NL_PY_SYNTAX_COMMENT,
    NL_PY_SYNTAX_OPENING_QUOTE,
    NL_PY_SYNTAX_CLOSING_QUOTE,
    NL_PY_SYNTAX_IGNORED,
};

/* A range of the parsed text whose nodes get a flag. */
typedef struct {
    uint32_t start;
    uint32_t end;
    uint16_t flag;
} NlPyCapture;

/* Thread-safe. */
typedef struct NlPyGrammar NlPyGrammar;

NlPyGrammar *nl_py_grammar_new(void);
void nl_py_grammar_free(NlPyGrammar *grammar);

const TSLanguage *nl_py_grammar_language(const NlPyGrammar *grammar);
/* An NlPyKind or one of the kinds above. */
unsigned nl_py_grammar_kind(const NlPyGrammar *grammar, TSSymbol symbol);
NlPyRole nl_py_grammar_role(const NlPyGrammar *grammar, TSFieldId field);

/* Runs each of queries/ where the text has one of its trigger words, and returns their NlPyCapture.
 */
GArray *nl_py_grammar_capture(NlPyGrammar *grammar, TSNode root, const char *text);
