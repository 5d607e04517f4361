/* The part of a name that its case is judged on: `m_fooBar` and `test_fooBar` are camelCase. */
#pragma once

#include "rules/inference/poll.h"

/* It borrows from the name and from itself, so it can't be copied. */
typedef struct {
    const char *name;
    size_t start;
    size_t end;
    char text[NL_MAX_NAME_BYTES + 1];
    NlWords words;
} NlStem;

/* Cuts off each affix that is not NULL and that the name has. */
void nl_stem_cut(NlStem *stem, const char *name, const char *prefix, const char *suffix);

/* The affix that such a name may have whatever its case, or NULL: `m_`, `_t`, `test_`, `_co`. */
const char *nl_stem_customary_affix(const char *name, const NlTally *tally, NlAspect aspect);
/* Cuts those off. Returns false, leaving `stem` unset, if the name has neither. */
bool nl_stem_cut_customary(NlStem *stem, const char *name, const NlTally *tally);

/* The name with another stem between its affixes. Free it. */
char *nl_stem_replace(const NlStem *stem, const char *text);
