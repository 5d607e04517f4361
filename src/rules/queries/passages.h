/* What the text around a place in a file shows. Nothing is parsed, so it is evidence, not proof. */
#pragma once

#include "index/sources.h"

/* The names there, in code and prose alike. */
GPtrArray *nl_passage_names(const NlSource *source, uint32_t offset);
/* Whether it says that code was taken from somewhere. */
bool nl_passage_credits_source(const NlSource *source, uint32_t offset);
/* Whether the place opens a branch for when something is missing: of `#if` or a failed import. */
bool nl_passage_is_fallback(const NlSource *source, uint32_t offset);
