/* How a file's text mentions names. Nothing is parsed, so an answer is evidence and not proof. */
#pragma once

#include "index/index.h"
#include "index/sources.h"

/* The text of the file that declares a symbol, or NULL if it can no longer be read. */
NlSource *nl_symbol_source(const NlIndex *index, const NlSources *sources, const NlSymbol *symbol);

bool nl_text_mentions(const char *text, const char *name);
/* Whether a string holds just the name, as a key does, or the name after a path or a
 * namespace, as a tag does. */
bool nl_text_quotes(const char *text, const char *name);
/* Whether the name is a member of something other than `self` or `this`, or is passed under its own
 * keyword: `node.publicId`, `publicId=publicId`. */
bool nl_text_passes_on(const char *text, const char *name);
/* Whether the name follows a dot. */
bool nl_text_takes_member(const char *text, const char *name);
/* Whether a call of the function is assigned or returned. */
bool nl_text_takes_result(const char *text, const char *name);

/* The names that have `part` in them. */
GPtrArray *nl_text_names_holding(const char *text, const char *part);
/* The names that are called and have a capital after a small letter. */
GPtrArray *nl_text_humped_calls(const char *text);
