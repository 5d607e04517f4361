/* Formatted output in which users' text stays text, whatever the format. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum {
    NL_ESCAPE_TERMINAL,
    NL_ESCAPE_JSON, /* inside quotes; serves TOML too */
    NL_ESCAPE_SARIF_MESSAGE,
    NL_ESCAPE_XML,
    NL_ESCAPE_GITHUB_MESSAGE,
    NL_ESCAPE_GITHUB_PROPERTY,
    NL_ESCAPE_ROFF,
} NlEscaping;

typedef struct {
    FILE *stream;
    NlEscaping escaping;
    bool has_colors;
} NlPrinter;

/* For use in formats. A printer without colours drops them. */
#define NL_PLAIN "\033[0m"
#define NL_BOLD "\033[1m"
#define NL_RED "\033[1;31m"
#define NL_GREEN "\033[1;32m"
#define NL_YELLOW "\033[1;33m"
#define NL_BLUE "\033[1;34m"

/* Like fprintf, but every %s is escaped. It knows %s, %u, %-*s and %*u, and nothing else. */
void nl_print(const NlPrinter *printer, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* How many columns the text takes once it is escaped for a terminal. */
unsigned nl_terminal_width(const char *text);

/* The ending of "1 file" and "2 files". */
static inline const char *nl_plural(unsigned count)
{
    return count == 1 ? "" : "s";
}

/* The word as a shell reads it back: in quotes only if it needs them. Free it. */
char *nl_shell_word(const char *word);
