/* Runs tree-sitter within a time limit, and works around what its grammar gets wrong. */
#pragma once

#include "lang/python/grammar.h"

/* For all the texts of one file together. */
#define NL_PY_MAX_PARSE_SECONDS 30

typedef struct {
    TSParser *inner;
    gint64 deadline;
    bool is_too_slow;
} NlPyParser;

/* A thread has one open at a time, and its trees last until it is closed. */
NlPyParser nl_py_parser_open(NlPyGrammar *grammar);
void nl_py_parser_close(NlPyParser *parser);

/* NULL once the time is up. */
TSTree *nl_py_parser_run(NlPyParser *parser, const char *text, uint32_t length);
/* Where the innermost node of the first error starts. */
uint32_t nl_py_find_error(TSNode root);
