/* The two output streams. Results go to `out`, and everything else to `log`. */
#pragma once

#include "report/printer.h"

typedef struct {
    NlPrinter out;
    NlPrinter log;
    bool is_verbose;
} NlConsole;

/* `color_mode` is "always", "never" or "auto": on a terminal, unless NO_COLOR is set. */
NlConsole nl_console_open(const char *color_mode, bool is_verbose);

/* Whether the stream is a terminal that can move its cursor. */
bool nl_console_is_terminal(FILE *stream);

/* The log, once the results so far have been written, so that the two appear in order. */
const NlPrinter *nl_console_log(const NlConsole *console);

void nl_console_error(const NlConsole *console, const char *message);
void nl_console_warn(const NlConsole *console, const char *message);

/* How many of `count` items to list: all if they are few or --verbose was given. */
unsigned nl_console_limit(const NlConsole *console, unsigned count, unsigned few);
/* Ends such a list, if it was cut. */
void nl_print_omitted(const NlPrinter *printer, unsigned omitted_count);
