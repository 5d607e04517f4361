/* Lists the commands and their options. */
#include "cli/interface.h"

#include "report/formats.h"

const NlCommand *const nl_commands[] = {
    &nl_command_check, &nl_command_fix,         &nl_command_rename,
    &nl_command_undo,  &nl_command_conventions, &nl_command_init,
    &nl_command_rule,  &nl_command_generate,    NULL,
};

const char *const nl_exit_meanings[] = {
    [NL_EXIT_CLEAN] = "Nothing is left to report",
    [NL_EXIT_FINDINGS] = "Findings remain, a rename was refused, or --diff printed a change",
    [NL_EXIT_FAILURE] = "namelint could not do its job, or not all of it",
};

static const char *const color_modes[] = {"auto", "always", "never", NULL};

const NlOption nl_options[] = {
    [NL_OPTION_OUTPUT_FORMAT] = {.name = "output-format",
                                 .value = {"FORMAT", NL_OFFER_CHOICES, nl_format_names},
                                 .summary = "How to print findings"},
    [NL_OPTION_STATISTICS] = {.name = "statistics",
                              .summary = "Count each rule's findings instead of listing them"},
    [NL_OPTION_PUBLIC] = {.name = "public",
                          .summary = "Also rename names that code outside the project may use"},
    [NL_OPTION_AT] = {.name = "at",
                      .value = {"FILE[:LINE]", NL_OFFER_FILES, NULL},
                      .summary = "Where the symbol is declared or used; :COLUMN may follow"},
    [NL_OPTION_DIFF] = {.name = "diff", .summary = "Print the change as a patch; write nothing"},
    [NL_OPTION_FORMAT] = {.name = "format",
                          .summary = "Lay out changed C and C++ lines by .clang-format"},
    [NL_OPTION_SINCE] = {.name = "since",
                         .value = {.name = "REV"},
                         .summary = "Only names declared on lines changed after a git revision"},
    [NL_OPTION_STAGED] = {.name = "staged",
                          .summary = "Only names on staged lines, as git's index has them"},
    [NL_OPTION_WRITE_BASELINE] = {.name = "write-baseline",
                                  .summary = "Accept today's findings in namelint-baseline.json"},
    [NL_OPTION_NO_BASELINE] = {.name = "no-baseline",
                               .summary = "Include the findings that the baseline accepts"},
    [NL_OPTION_SELECT] = {.name = "select",
                          .is_list = true,
                          .value = {"RULES", NL_OFFER_RULES, NULL},
                          .summary = "Run just these rules, separated by commas, or 'all'"},
    [NL_OPTION_IGNORE] = {.name = "ignore",
                          .is_list = true,
                          .value = {"RULES", NL_OFFER_RULES, NULL},
                          .summary = "Leave out these rules"},
    [NL_OPTION_CONFIG] = {.name = "config",
                          .value = {"FILE", NL_OFFER_FILES, NULL},
                          .summary = "Read this configuration instead of the project's"},
    [NL_OPTION_EXCLUDE] = {.name = "exclude",
                           .is_list = true,
                           .value = {"PATTERNS", NL_OFFER_FILES, NULL},
                           .summary = "Neither report nor edit these paths either"},
    [NL_OPTION_BUILD_DIR] = {.name = "build-dir",
                             .letter = 'p',
                             .value = {"DIR", NL_OFFER_FOLDERS, NULL},
                             .summary = "The folder that holds compile_commands.json"},
    [NL_OPTION_JOBS] = {.name = "jobs",
                        .letter = 'j',
                        .value = {.name = "N"},
                        .summary = "Parse N files at once (default: one for each core)"},
    [NL_OPTION_NO_CACHE] = {.name = "no-cache", .summary = "Neither read nor write the cache"},
    [NL_OPTION_COLOR] = {.name = "color",
                         .value = {"WHEN", NL_OFFER_CHOICES, color_modes},
                         .summary = "When to use colour"},
    [NL_OPTION_VERBOSE] = {.name = "verbose",
                           .letter = 'v',
                           .summary = "Print long lists of warnings and names in full"},
    [NL_OPTION_HELP] = {.name = "help", .letter = 'h', .summary = "Show help"},
    [NL_OPTION_VERSION] = {.name = "version", .letter = 'V', .summary = "Show the version"},
};

bool nl_command_takes(const NlCommand *command, NlOptionId option)
{
    return option >= NL_FIRST_COMMON_OPTION || command->own_options & 1U << option;
}

const char **nl_rule_names(bool with_all)
{
    const char **names = g_new0(const char *, nl_rule_count() + 2);

    for (unsigned i = 0; i < nl_rule_count(); i++)
        names[i] = nl_rule_at(i)->name;
    names[nl_rule_count()] = with_all ? "all" : NULL;
    return names;
}

int nl_choice_position(const char *const *choices, const char *word)
{
    for (int i = 0; choices[i]; i++) {
        if (g_str_equal(choices[i], word))
            return i;
    }
    return -1;
}
