/* The classes and namespaces that skipped C++ opens around a word.
 *
 *     #ifdef _WIN32
 *     struct Console : Stream { void flush() { drain(); } };     // `drain` is sought in Stream
 *     #endif */
#pragma once

#include "lang/c/study/study.h"

/* Adds to `scopes`, an array of NlId, the parsed scopes that a lookup from `site` may search too.
 */
void nl_c_list_surroundings(const NlCStudy *study, const NlCText *text, const NlCToken *site,
                            GArray *scopes);

/* The token after `Shape::`, if `site` lies in the skipped definition of such a method, outside its
 * class; else NULL. */
const NlCToken *nl_c_skipped_method_around(const NlCText *text, const NlCToken *site);
bool nl_c_is_in_skipped_class(const NlCText *text, const NlCToken *site);
/* Whether a skipped `using` stands before `site` in its function. */
bool nl_c_follows_skipped_using(const NlCText *text, const NlCToken *site);
