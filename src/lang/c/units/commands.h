/* Decides which files are parsed as translation units, and with which flags. */
#pragma once

#include "lang/c/units/includes.h"

/* Units without a compile command are isolated for `check` if, with their headers, they come to
 * more text than this. Parsing that much takes about five minutes of processor time. */
#define NL_C_MAX_GUESSED_GIGABYTES 8

typedef struct {
    NlCFile *file;
    unsigned number; /* tells apart the commands of a file that is compiled several times */
    bool is_cpp;
    bool needs_cpp20; /* by its text, which counts only where the flags are guessed */
    bool is_isolated; /* it gets only the headers that it names by their path from its folder */
    char **arguments;
    uint64_t hash;          /* of the language and the arguments */
    uint64_t borrowed_hash; /* that of the listed command whose flags it adds to, or 0 */
} NlCCommand;

typedef struct {
    const NlWorkspace *workspace;
    const GArray *database; /* NlCompileCommand */
    const NlIndex *index;
    NlCIncludes *includes;
    bool is_for_rename; /* which covers unchecked files too, and isolates none */
} NlCProject;

/* The project's files that the unit leads to, by its text and by its flags. Free the array only. */
GPtrArray *nl_c_command_reach(NlCIncludes *includes, const NlCCommand *command, NlCFollow follow);

/* The commands for each source, and for each header that none of them leads to. The array of
 * NlCCommand is ordered by file and owns them. */
GPtrArray *nl_c_plan_commands(const NlCProject *project);
