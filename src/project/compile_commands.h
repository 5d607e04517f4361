/* The project's compile_commands.json. The working directory is the top of the work tree. */
#pragma once

#include "project/flags.h"

typedef struct {
    char *path; /* of the source */
    NlFlags flags;
} NlCompileCommand;

/* Reads the database in `build_folder`, if that is given, else the one in `root` or in a folder
 * `root`/build*. Returns an array of NlCompileCommand, sorted by path, which is empty if there is
 * no database, or NULL with an error that names the file. */
GArray *nl_compile_commands_load(const char *root, const char *build_folder, GError **error);

/* The commands for one source, which lie in a row. Returns how many there are. */
size_t nl_compile_commands_find(const GArray *commands, const char *path,
                                const NlCompileCommand **first);

/* How near two files are: the more folders they share, and the fewer they don't, the higher. */
int nl_path_nearness(const char *one, const char *other);
