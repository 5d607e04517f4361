/* Builds the shadows (index/shadow.h) that go to the Python front end. */
#pragma once

#include "index/shadow.h"

/* An array of NlShadow that owns them. */
GArray *nl_shadows_new(void);
/* Adds an empty shadow, which stays where it is until the next is added. */
NlShadow *nl_shadows_add(GArray *shadows, const char *module, NlId file);

/* Appends bytes that are written at `place`, or nowhere if that has no file. */
void nl_shadow_append(NlShadow *shadow, const char *text, size_t length, NlPlace place);
