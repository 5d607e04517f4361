/* `namelint generate`: prints the files that packages and editors want. */
#include "cli/arguments.h"
#include "cli/reference/reference.h"

static const char *const names[] = {"man", "bash", "zsh", "fish", "schema", NULL};

static void (*const writers[])(FILE *stream) = {
    nl_write_manual,          nl_write_bash_completion, nl_write_zsh_completion,
    nl_write_fish_completion, nl_write_schema,
};

static NlExit run(const NlArguments *arguments, NlConsole *console, GError **error G_GNUC_UNUSED)
{
    writers[nl_choice_position(names, arguments->operands[0])](console->out.stream);
    return NL_EXIT_CLEAN;
}

const NlCommand nl_command_generate = {
    .name = "generate",
    .operands = {"man|bash|zsh|fish|schema", NL_OFFER_CHOICES, names},
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Print the manual page, completions or a JSON Schema",
    .description = "Prints the manual page, a shell's completions, or the JSON Schema of "
                   "namelint.toml.",
    .examples = {{"generate fish | source", "Complete namelint in this fish session"}},
    .run = run,
};
