/* The output formats that users choose among. */
#pragma once

#include "report/report.h"

typedef struct {
    NlWriteReport write;
    NlWriteReport write_statistics; /* NULL if the format has no way to say them */
    bool is_for_people;             /* a summary may follow, on the log */
} NlFormat;

/* NULL-terminated. The first is the default. */
extern const char *const nl_format_names[];

/* `name` is one of those. */
const NlFormat *nl_format_find(const char *name);
