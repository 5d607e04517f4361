/* What `receiver.name` means.
 *
 * Where the receiver is not known, it means every attribute of that name that the project declares.
 * They then move together, unless outside code has such an attribute too. */
#pragma once

#include "lang/python/uses/values.h"

/* Adds what one receiver is known to have. Where that may not be all, the meaning is a guess. */
void nl_py_find_members(NlPyResolver *resolver, const NlPyValue *receiver, const NlPyName *name,
                        const NlPyNode *site, NlPyMeaning *meaning);
/* All that any of the receivers may have under the name. */
NlPyMeaning nl_py_find_attribute(NlPyResolver *resolver, const NlPyValues *receivers,
                                 NlPyName *name, const NlPyNode *site);
/* What a name or an attribute in code may mean. */
NlPyMeaning nl_py_meaning_of(NlPyResolver *resolver, const NlPyNode *node);
/* Adds all that the project's classes, or its modules, declare under the name. */
void nl_py_add_declared(const NlPyResolver *resolver, const NlPyName *name, NlScopeKind home,
                        GArray *symbols);
/* All that an unknown receiver may have. Borrowed. */
const GArray *nl_py_any_attributes(NlPyResolver *resolver, NlPyName *name);

/* Adds the uses, and any pins, of an attribute whose name starts at `offset`. */
void nl_py_use_attribute(NlPyResolver *resolver, const NlPyValues *receivers, const char *spelling,
                         const NlPyNode *site, uint32_t offset, uint32_t flags);
