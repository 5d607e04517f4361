/* Cuts Python text into logical lines of tokens, for the skim. It knows no grammar beyond brackets
 * and that operands and operators take turns, and gives up on text that breaks either. */
#pragma once

#include "index/sources.h"
#include "lang/comments.h"
#include "lang/python/skim/tokens.h"

typedef struct {
    NlPyTokens tokens;
    uint32_t indentation;
    bool is_ingredient; /* see ingredients.h */
} NlPyLine;

typedef struct {
    GArray *all; /* NlPyLine */
    NlPyToken *tokens;
    bool has_lookups; /* some token is NL_PY_WORD_LOOKUP, or an f-string that holds one */
} NlPyLines;

/* Returns NULL if it gives up. `comments` gains an NlComment for each. */
NlPyLines *nl_py_lines_new(const NlSource *source, GArray *comments);
void nl_py_lines_free(NlPyLines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlPyLines, nl_py_lines_free)
