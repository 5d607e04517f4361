/* What comments say to namelint: suppressions, and that a file is generated. */
#pragma once

#include "index/index.h"
#include "index/sources.h"

/* A byte range of a source, with the comment's delimiters. */
typedef struct {
    uint32_t start;
    uint32_t end;
} NlComment;

/* Whether the source can hold a suppression at all. If not, its comments need not be collected. */
bool nl_comments_may_suppress(const NlSource *source);

/* Adds the NL_MARK_SUPPRESSION marks for a file, given all its comments in order. */
void nl_comments_add_suppressions(NlIndex *facts, NlId file, const NlSource *source,
                                  const NlComment *comments, size_t comment_count);

/* Whether the file opens with a notice that a program wrote it. */
bool nl_comments_say_generated(const NlSource *source);
