/* Finds the folders that Python imports outside code from, without running any Python. */
#pragma once

#include <glib.h>

typedef struct {
    char *standard_library; /* NULL if there is no Python on this machine */
    GPtrArray *folders;     /* absolute paths in the order they are searched, that one first */
} NlPyEnvironment;

/* Goes by the project's virtual environments, or else an active one, or else `python3` on PATH. */
NlPyEnvironment *nl_py_environment_new(const char *const *virtual_environments);
void nl_py_environment_free(NlPyEnvironment *environment);
