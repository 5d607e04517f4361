/* Decides which files are parsed as translation units, and with which flags. */
#pragma once

#include "lang/c/units/includes.h"

typedef struct {
    NlCFile *file;
    unsigned number; /* tells apart the commands of a file that is compiled several times */
    bool is_cpp;
    char **arguments;
    uint64_t hash; /* of the language and the arguments */
} NlCCommand;

typedef struct {
    const NlWorkspace *workspace;
    const GArray *database; /* NlCompileCommand */
    const NlIndex *index;
    NlCIncludes *includes;
    bool covers_unchecked;
} NlCProject;

/* The project's files that the unit leads to, by its text and by its flags. Free the array only. */
GPtrArray *nl_c_command_reach(NlCIncludes *includes, const NlCCommand *command, NlCFollow follow);

/* The commands for each source, and for each header that none of them leads to. The array of
 * NlCCommand is ordered by file and owns them. */
GPtrArray *nl_c_plan_commands(const NlCProject *project);
