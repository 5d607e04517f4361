/* Finds wanted names that are written so that no search for the word shows them:
 *
 *     patch("store.fetch_" "data")      adjacent literals are one string
 *     ﬁle_name                          Python compares identifiers in NFKC */
#pragma once

#include "index/sources.h"
#include "index/wanted.h"

typedef void (*NlDisguiseVisitor)(void *context, const char *name, uint32_t offset);

void nl_find_split_names(const NlWanted *wanted, const NlSource *source, NlDisguiseVisitor visit,
                         void *context);
void nl_find_unnormalised_names(const NlWanted *wanted, const NlSource *source,
                                NlDisguiseVisitor visit, void *context);
