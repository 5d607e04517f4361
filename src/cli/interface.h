/* The one description of the command line. Parsing, help, the manual page and the shells'
 * completions are all made from it. */
#pragma once

#include "cli/console.h"

#include <stdint.h>

typedef enum {
    NL_EXIT_CLEAN,
    NL_EXIT_FINDINGS,
    NL_EXIT_FAILURE,
} NlExit;

typedef enum {
    NL_OPTION_OUTPUT_FORMAT,
    NL_OPTION_STATISTICS,
    NL_OPTION_PUBLIC,
    NL_OPTION_AT,
    NL_OPTION_DIFF,
    NL_OPTION_FORMAT,
    NL_OPTION_SINCE,
    NL_OPTION_STAGED,
    NL_OPTION_WRITE_BASELINE,
    NL_OPTION_NO_BASELINE,
    /* Every command takes the options from here on. */
    NL_OPTION_SELECT,
    NL_OPTION_IGNORE,
    NL_OPTION_CONFIG,
    NL_OPTION_EXCLUDE,
    NL_OPTION_BUILD_DIR,
    NL_OPTION_JOBS,
    NL_OPTION_NO_CACHE,
    NL_OPTION_COLOR,
    NL_OPTION_VERBOSE,
    NL_OPTION_HELP,
    NL_OPTION_VERSION,
    NL_OPTION_COUNT,
} NlOptionId;
#define NL_FIRST_COMMON_OPTION NL_OPTION_SELECT

/* What a shell should offer for a value. */
typedef enum {
    NL_OFFER_NOTHING,
    NL_OFFER_CHOICES,
    NL_OFFER_RULES,
    NL_OFFER_FILES,
    NL_OFFER_FOLDERS,
} NlOffer;

typedef struct {
    const char *name; /* as help shows it; NULL where no value is taken */
    NlOffer offer;
    const char *const *choices; /* NULL-terminated; if set, nothing else is accepted */
} NlValueSpec;

typedef struct {
    const char *name;
    char letter;  /* 0 if it has no short form */
    bool is_list; /* values are separated by commas, and add up */
    NlValueSpec value;
    const char *summary;
} NlOption;

typedef struct NlArguments NlArguments;

typedef struct {
    const char *command_line;
    const char *effect;
} NlUsageExample;

typedef struct {
    const char *name;
    NlValueSpec operands;
    unsigned min_operands;
    unsigned max_operands;
    uint32_t own_options; /* each as 1 << NlOptionId */
    const char *summary;
    const char *description;
    NlUsageExample examples[4]; /* the first without a command line ends them */
    /* With `error` set, the result counts as NL_EXIT_FAILURE. */
    NlExit (*run)(const NlArguments *arguments, NlConsole *console, GError **error);
} NlCommand;

#define NL_TAGLINE "find and safely fix inconsistent names in C, C++ and Python"

extern const NlOption nl_options[NL_OPTION_COUNT];
extern const NlCommand *const nl_commands[]; /* NULL-terminated */
extern const char *const nl_exit_meanings[NL_EXIT_FAILURE + 1];

/* Each is defined in its own file in commands/. */
extern const NlCommand nl_command_check;
extern const NlCommand nl_command_fix;
extern const NlCommand nl_command_rename;
extern const NlCommand nl_command_undo;
extern const NlCommand nl_command_conventions;
extern const NlCommand nl_command_init;
extern const NlCommand nl_command_rule;
extern const NlCommand nl_command_generate;

bool nl_command_takes(const NlCommand *command, NlOptionId option);

/* NULL-terminated, with "all" at the end if asked. Free the array only. */
const char **nl_rule_names(bool with_all);

/* Where the NULL-terminated `choices` hold the word, or -1. */
int nl_choice_position(const char *const *choices, const char *word);
