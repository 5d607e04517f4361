/* Decides which mentions in comments and docstrings follow a rename. */
#pragma once

#include "rename/batch.h"

/* `rate` may be plain English; `tax_rate`, `rate()` and the same in backquotes are not. */
bool nl_prose_is_plain_word(const NlSource *source, uint32_t offset, const char *name);
/* The active rename that the mention can only mean, or NULL. */
NlRename *nl_prose_rename(NlBatch *batch, const NlProseMention *mention);
