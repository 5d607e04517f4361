/* The texts that are made from cli/interface.h, one to a file. */
#pragma once

#include "cli/interface.h"

/* For one command, or with NULL for the program. */
void nl_write_help(const NlPrinter *printer, const NlCommand *command);
void nl_write_manual(FILE *stream);
void nl_write_bash_completion(FILE *stream);
void nl_write_zsh_completion(FILE *stream);
void nl_write_fish_completion(FILE *stream);
/* The JSON Schema of namelint.toml. */
void nl_write_schema(FILE *stream);

/* "-j, --jobs N". Free it. */
char *nl_option_synopsis(const NlOption *option);
/* Its summary, and then its choices. Free it. */
char *nl_option_description(const NlOption *option);
