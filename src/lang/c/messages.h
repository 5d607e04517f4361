/* What passes between namelint and its workers: GVariants, each after its size, over a socket. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sent once: the wanted names, which are none for `check`. */
#define NL_C_GREETING_TYPE "aay"
/* A file, its arguments, the overlays that it may read, the path of a precompiled header or "", and
 * an NlCMode. */
#define NL_C_REQUEST_TYPE "(ayaaya(ayay)ayu)"
/* An NlCStatus, the files that were read, the headers that were not found, and for some files their
 * part of the facts. */
#define NL_C_REPLY_TYPE "(uaayaaya(ayay))"

typedef enum {
    NL_C_MODE_PLAIN,
    NL_C_MODE_ISOLATED,   /* most headers are withheld, so errors are expected and not reported */
    NL_C_MODE_LACKING,    /* errors may follow from a header that the precompiled ones lack */
    NL_C_MODE_PRECOMPILE, /* write the precompiled header instead of reading it */
} NlCMode;

typedef enum {
    NL_C_PARSED,
    NL_C_PARSED_WITH_ERRORS,
    NL_C_NO_LIBCLANG,
    NL_C_REJECTED, /* libclang gave up before reading the file */
    NL_C_CRASHED,
    NL_C_STALLED,
    NL_C_TOO_SLOW,
    NL_C_TOO_LARGE,
    NL_C_NO_WORKER,
} NlCStatus;

/* Consumes a floating `message`. */
bool nl_c_send(int socket, GVariant *message);
/* NULL once the other end has gone. */
GVariant *nl_c_receive(int socket, const char *type);

/* Bytes as a floating value of the type "ay". */
GVariant *nl_c_wrap_bytes(GBytes *bytes);
