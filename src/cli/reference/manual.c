/* The manual page, in roff. */
#include "cli/reference/reference.h"

#include "project/baseline.h"
#include "project/state.h"
#include "rules/rules.h"

static void write_item(const NlPrinter *printer, const char *term, const char *text)
{
    nl_print(printer, ".TP\n\\fB%s\\fR\n%s.\n", term, text);
}

static void write_option(const NlPrinter *printer, const NlOption *option)
{
    g_autofree char *synopsis = nl_option_synopsis(option);
    g_autofree char *description = nl_option_description(option);

    write_item(printer, synopsis, description);
}

static void write_command(const NlPrinter *printer, const NlCommand *command)
{
    const char *operands = command->operands.name;

    nl_print(printer, ".SS \"%s%s%s\"\n%s\n", command->name, operands ? " " : "",
             operands ? operands : "", command->description);
    for (NlOptionId id = 0; id < NL_FIRST_COMMON_OPTION; id++) {
        if (nl_command_takes(command, id))
            write_option(printer, &nl_options[id]);
    }
}

static void write_surroundings(const NlPrinter *printer)
{
    nl_print(printer, ".SH \"EXIT STATUS\"\n");
    for (unsigned code = 0; code < G_N_ELEMENTS(nl_exit_meanings); code++)
        nl_print(printer, ".TP\n.B %u\n%s.\n", code, nl_exit_meanings[code]);
    nl_print(printer, ".SH ENVIRONMENT\n");
    write_item(printer, "NO_COLOR", "If it is set and not empty, --color auto means never");
    nl_print(printer, ".SH FILES\n");
    write_item(printer, "namelint.toml, .namelint.toml, pyproject.toml",
               "The configuration, which is optional; in the last, the table [tool.namelint]. The "
               "nearest folder upwards that has one is the project's root");
    write_item(printer, NL_BASELINE_FILE, "Findings that are accepted, in the project's root");
    write_item(printer, NL_STATE_FOLDER "/",
               "The cache and the undo journal, at the top of the work tree");
}

void nl_write_manual(FILE *stream)
{
    const NlPrinter printer = {stream, NL_ESCAPE_ROFF, false};

    nl_print(&printer,
             ".TH NAMELINT 1 \"\" \"namelint " NL_VERSION "\" \"User Commands\"\n"
             ".SH NAME\nnamelint \\- " NL_TAGLINE "\n"
             ".SH SYNOPSIS\n.B namelint\n.I command\n.RI [ options ]\n.RI [ operands ]\n"
             ".SH DESCRIPTION\n"
             "namelint learns how a project writes its names, reports those that depart from it,\n"
             "and renames them wherever they are used.\n"
             "A rename is complete, or it is refused with the reason.\n"
             "Results go to standard output, and all else to standard error.\n"
             ".SH COMMANDS\n");
    for (const NlCommand *const *command = nl_commands; *command; command++)
        write_command(&printer, *command);
    nl_print(&printer, ".SH \"COMMON OPTIONS\"\n");
    for (NlOptionId id = NL_FIRST_COMMON_OPTION; id < NL_OPTION_COUNT; id++)
        write_option(&printer, &nl_options[id]);
    nl_print(&printer, ".SH RULES\n");
    for (unsigned i = 0; i < nl_rule_count(); i++) {
        write_item(&printer, nl_rule_at(i)->name, nl_rule_at(i)->summary);
        if (!nl_rule_at(i)->is_default)
            nl_print(&printer, "Off by default.\n");
    }
    write_surroundings(&printer);
    nl_print(&printer, ".SH EXAMPLES\n");
    for (const NlCommand *const *command = nl_commands; *command; command++) {
        for (const NlUsageExample *example = (*command)->examples; example->command_line; example++)
            nl_print(&printer, ".TP\n\\fBnamelint %s\\fR\n%s.\n", example->command_line,
                     example->effect);
    }
}
