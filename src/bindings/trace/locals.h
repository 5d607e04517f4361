/* What the local variables of one call hold. Each is known by a key that outlives the call. */
#pragma once

#include "bindings/trace/things.h"

typedef struct NlLocals NlLocals;

NlLocals *nl_locals_new(void);
void nl_locals_free(NlLocals *locals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlLocals, nl_locals_free)

/* Adds the variable's things to `value`. */
void nl_locals_read(const NlLocals *locals, const uint64_t *key, NlThings *value);
void nl_locals_set(NlLocals *locals, const uint64_t *key, const NlThings *value);
void nl_locals_widen(NlLocals *locals, const uint64_t *key, const NlThings *value);

/* After a branch, a variable that was set in it may still hold what it held before. */
guint nl_locals_begin_branch(const NlLocals *locals);
void nl_locals_end_branch(NlLocals *locals, guint start);
