/* A command line, parsed and checked against cli/interface.h. */
#pragma once

#include "cli/interface.h"

struct NlArguments {
    const NlCommand *command;           /* NULL if none was named */
    const char *const *operands;        /* NULL-terminated; borrowed from argv */
    GPtrArray *values[NL_OPTION_COUNT]; /* NULL for an option that was not given */
};

/* Reorders `argv`, which must outlive the result. */
NlArguments *nl_arguments_parse(int argc, char **argv, GError **error);
void nl_arguments_free(NlArguments *arguments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlArguments, nl_arguments_free)

bool nl_arguments_has(const NlArguments *arguments, NlOptionId option);
/* The last value given; else the first choice, or NULL. */
const char *nl_arguments_value(const NlArguments *arguments, NlOptionId option);
/* All values given, NULL-terminated; NULL if the option was not. */
const char *const *nl_arguments_list(const NlArguments *arguments, NlOptionId option);
