/* The text of --help. */
#include "cli/reference/reference.h"

#define LINE_WIDTH 88
#define TERM_WIDTH 26
#define EXAMPLE_WIDTH 29

char *nl_option_synopsis(const NlOption *option)
{
    GString *text = g_string_new(NULL);

    if (option->letter)
        g_string_append_printf(text, "-%c, ", option->letter);
    g_string_append_printf(text, "--%s", option->name);
    if (option->value.name)
        g_string_append_printf(text, " %s", option->value.name);
    return g_string_free(text, false);
}

char *nl_option_description(const NlOption *option)
{
    const char *const *choices = option->value.choices;

    if (!choices)
        return g_strdup(option->summary);
    g_autofree char *others = g_strjoinv(", ", (char **)choices + 1);
    return g_strdup_printf("%s: %s (default), %s", option->summary, choices[0], others);
}

/* The cursor is at `indent`, and later lines start there too. */
static void write_wrapped(const NlPrinter *printer, const char *text, int indent)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    unsigned column = indent;

    for (char **word = words; *word; word++) {
        unsigned width = nl_terminal_width(*word);

        if (word != words && column + 1 + width > LINE_WIDTH) {
            nl_print(printer, "\n%-*s", indent, "");
            column = indent;
        } else if (word != words) {
            nl_print(printer, " ");
            column++;
        }
        nl_print(printer, "%s", *word);
        column += width;
    }
    nl_print(printer, "\n");
}

static void write_heading(const NlPrinter *printer, const char *heading)
{
    nl_print(printer, "\n" NL_BOLD "%s:" NL_PLAIN "\n", heading);
}

static void write_options(const NlPrinter *printer, const NlCommand *command)
{
    if (command->own_options)
        write_heading(printer, "Options");
    for (NlOptionId id = 0; id < NL_OPTION_COUNT; id++) {
        if (!nl_command_takes(command, id))
            continue;
        g_autofree char *synopsis = nl_option_synopsis(&nl_options[id]);
        g_autofree char *description = nl_option_description(&nl_options[id]);
        int indent = nl_options[id].letter ? 0 : 4;

        if (id == NL_FIRST_COMMON_OPTION)
            write_heading(printer, "Common options");
        nl_print(printer, "  %-*s" NL_GREEN "%-*s" NL_PLAIN "  ", indent, "", TERM_WIDTH - indent,
                 synopsis);
        write_wrapped(printer, description, TERM_WIDTH + 4);
    }
}

static void write_example(const NlPrinter *printer, const NlUsageExample *example)
{
    nl_print(printer, "  namelint %-*s  %s\n", EXAMPLE_WIDTH, example->command_line,
             example->effect);
}

static void write_command_help(const NlPrinter *printer, const NlCommand *command)
{
    const char *operands = command->operands.name;

    nl_print(printer, NL_BOLD "Usage:" NL_PLAIN " namelint %s [OPTIONS]%s%s\n\n", command->name,
             operands ? " " : "", operands ? operands : "");
    write_wrapped(printer, command->description, 0);
    write_options(printer, command);
    if (command->examples[0].command_line)
        write_heading(printer, "Examples");
    for (const NlUsageExample *example = command->examples; example->command_line; example++)
        write_example(printer, example);
}

static void write_program_help(const NlPrinter *printer)
{
    nl_print(printer, "namelint: " NL_TAGLINE "\n\n" NL_BOLD "Usage:" NL_PLAIN
                      " namelint COMMAND [OPTIONS]\n");
    write_heading(printer, "Commands");
    for (const NlCommand *const *command = nl_commands; *command; command++)
        nl_print(printer, "  " NL_GREEN "%-*s" NL_PLAIN "  %s\n", 11, (*command)->name,
                 (*command)->summary);
    write_options(printer, &(NlCommand){0});
    write_heading(printer, "Examples");
    for (const NlCommand *const *command = nl_commands; *command; command++) {
        if ((*command)->own_options)
            write_example(printer, (*command)->examples);
    }
    write_heading(printer, "Exit status");
    for (unsigned code = 0; code < G_N_ELEMENTS(nl_exit_meanings); code++)
        nl_print(printer, "  %u  %s\n", code, nl_exit_meanings[code]);
    nl_print(printer, "\n`namelint COMMAND --help` shows a command's own options.\n");
}

void nl_write_help(const NlPrinter *printer, const NlCommand *command)
{
    if (command)
        write_command_help(printer, command);
    else
        write_program_help(printer);
}
