/* Sets up the streams, and words errors and warnings. */
#include "cli/console.h"

#include <unistd.h>

bool nl_console_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static NlPrinter open_printer(FILE *stream, const char *color_mode)
{
    const char *no_color = g_getenv("NO_COLOR");
    bool has_colors = g_str_equal(color_mode, "auto")
                          ? !(no_color && *no_color) && nl_console_is_terminal(stream)
                          : g_str_equal(color_mode, "always");

    return (NlPrinter){stream, NL_ESCAPE_TERMINAL, has_colors};
}

NlConsole nl_console_open(const char *color_mode, bool is_verbose)
{
    return (NlConsole){open_printer(stdout, color_mode), open_printer(stderr, color_mode),
                       is_verbose};
}

const NlPrinter *nl_console_log(const NlConsole *console)
{
    fflush(console->out.stream);
    return &console->log;
}

/* Later lines, such as git's advice, are indented. */
static void print_lines(const NlPrinter *printer, const char *message)
{
    g_auto(GStrv) lines = g_strsplit(message, "\n", -1);

    for (char **line = lines; *line; line++)
        nl_print(printer, "%s%s\n", line == lines ? " " : "  ", *line);
}

void nl_console_error(const NlConsole *console, const char *message)
{
    nl_print(nl_console_log(console), NL_RED "error:" NL_PLAIN);
    print_lines(&console->log, message);
}

void nl_console_warn(const NlConsole *console, const char *message)
{
    nl_print(nl_console_log(console), NL_YELLOW "warning:" NL_PLAIN);
    print_lines(&console->log, message);
}

unsigned nl_console_limit(const NlConsole *console, unsigned count, unsigned few)
{
    /* One more item takes no more room than the line that says it was left out. */
    return console->is_verbose || count <= few + 1 ? count : few;
}

void nl_print_omitted(const NlPrinter *printer, unsigned omitted_count)
{
    if (omitted_count)
        nl_print(printer, "  and %u more; --verbose lists them\n", omitted_count);
}
