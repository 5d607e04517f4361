/* Pins what a lookup may find when its text is no literal. */
#pragma once

#include "lang/python/uses/values.h"

/* By what is known of the text: any that the expression may spell, a glob, or nothing. */
void nl_py_pin_lookup(NlPyResolver *resolver, NlPyValues receivers, const NlPyNode *text);
void nl_py_pin_pattern(NlPyResolver *resolver, const NlPyValues *receivers, const char *glob,
                       const NlPyNode *site);
void nl_py_pin_open_lookup(NlPyResolver *resolver, const NlPyValues *receivers,
                           const NlPyNode *site);

/* Pins whatever the receivers may have under the name. */
void nl_py_pin_attribute(NlPyResolver *resolver, const NlPyValues *receivers, NlPyName *name,
                         const NlPyNode *site, NlPyObjection objection);

/* `getattr(owner, "_" + name)` on an unknown owner finds the fields whose own file has that name.
 * Call it once, after all lookups. */
void nl_py_pin_backing_fields(NlPyResolver *resolver);
