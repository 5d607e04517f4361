/* Python source that stands for what another language declares or looks up.
 *
 * An extension's method table becomes `def get_size(): ...`, and PyObject_GetAttrString(o, "size")
 * becomes an attribute access. The Python front end resolves such text like any module, but places
 * each name where it is really spelled. */
#pragma once

#include "index/model.h"

#include <glib.h>

/* `length` bytes of the shadow from `offset` on are spelled at `place`. */
typedef struct {
    uint32_t offset;
    uint32_t length;
    NlPlace place;
} NlShadowSpan;

typedef struct {
    char *module; /* the dotted name, or its last part, that imports it; NULL if none does */
    NlId file;    /* the file that it stands for */
    GString *text;
    GArray *spans; /* NlShadowSpan, ascending. Names outside them yield no uses or findings */
} NlShadow;
