/* Cuts Python text into logical lines of tokens, for the skim. It knows no grammar beyond brackets
 * and that operands and operators take turns, and gives up on text that breaks either. */
#pragma once

#include "index/sources.h"
#include "lang/comments.h"
#include "lang/python/skim/tokens.h"

typedef struct {
    const NlSource *source;
    GArray *comments; /* NlComment: gains those that are passed, unless it is NULL */
    GArray *storage;
    uint32_t offset;
    bool has_given_up;
    /* The line that was read last. */
    NlPyToken *tokens;
    uint32_t token_count;
    uint32_t indentation;
} NlPyLines;

void nl_py_lines_init(NlPyLines *lines, const NlSource *source, GArray *comments);
void nl_py_lines_clear(NlPyLines *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NlPyLines, nl_py_lines_clear)

/* Returns false at the end of the text, or after giving up. */
bool nl_py_lines_next(NlPyLines *lines);
