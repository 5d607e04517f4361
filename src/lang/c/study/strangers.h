/* Finds strangers: classes from a header that is missing, or that only a skipped branch includes.
 *
 *     #ifdef _WIN32
 *     #include <sdk.h>
 *     typedef sdk::Frame Picture;      // nothing here declares Frame,
 *     Picture first;                   // so Picture and `first` may stand for a stranger
 *     #endif */
#pragma once

#include "lang/c/study/study.h"

typedef struct NlCStrangers NlCStrangers;

/* The study must outlive it. */
NlCStrangers *nl_c_strangers_new(const NlCStudy *study);
void nl_c_strangers_free(NlCStrangers *strangers);

/* Whether the word may name such a class, or an object or a function that has its type from one. */
bool nl_c_may_be_stranger(NlCStrangers *strangers, const NlCText *text, const NlCToken *word);
