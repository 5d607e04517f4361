/* An installation keeps its library in PREFIX/lib/python3.N, beside PREFIX/bin/python3. */
#include "lang/python/environment.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static void add_folder(NlPyEnvironment *environment, const char *start, const char *rest)
{
    g_autofree char *joined = g_build_filename(start, rest, NULL);

    if (g_file_test(joined, G_FILE_TEST_IS_DIR))
        g_ptr_array_add(environment->folders, g_canonicalize_filename(joined, NULL));
}

/* The newest PREFIX/lib/python3.N that holds `landmark`, or NULL. */
static char *find_library(const char *prefix, const char *landmark)
{
    g_autofree char *lib = g_build_filename(prefix, "lib", NULL);
    g_autoptr(GDir) folder = g_dir_open(lib, 0, NULL);
    char *newest = NULL;

    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (!g_str_has_prefix(name, "python3."))
            continue;
        g_autofree char *library = g_build_filename(lib, name, NULL);
        g_autofree char *inside = g_build_filename(library, landmark, NULL);
        if (g_file_test(inside, G_FILE_TEST_EXISTS) &&
            (!newest || strverscmp(library, newest) > 0)) {
            g_free(newest);
            newest = g_steal_pointer(&library);
        }
    }
    return newest;
}

/* A version manager's shim is a script with no library beside it, and yields NULL. */
static char *find_standard_library(const char *programs, const char *program)
{
    g_autofree char *link = g_build_filename(programs, program, NULL);
    g_autofree char *real = realpath(link, NULL);
    g_autofree char *prefix = real ? g_canonicalize_filename("../..", real) : NULL;

    return prefix ? find_library(prefix, "os.py") : NULL;
}

static void add_virtual_environment(NlPyEnvironment *environment, const char *folder)
{
    g_autofree char *library = find_library(folder, "site-packages");

    if (library)
        add_folder(environment, library, "site-packages");
    if (!environment->standard_library)
        environment->standard_library = find_standard_library(folder, "bin/python3");
}

static void add_installed_packages(NlPyEnvironment *environment, const char *library)
{
    const char *version = strrchr(library, '/') + 1;
    g_autofree char *user = g_build_filename(g_get_home_dir(), ".local/lib", version, NULL);
    g_autofree char *local = g_build_filename(library, "../../local/lib", version, NULL);

    add_folder(environment, user, "site-packages");
    add_folder(environment, library, "site-packages");
    /* Debian's places. */
    add_folder(environment, local, "dist-packages");
    add_folder(environment, library, "../python3/dist-packages");
}

NlPyEnvironment *nl_py_environment_new(const char *const *virtual_environments)
{
    NlPyEnvironment *environment = g_new0(NlPyEnvironment, 1);
    g_auto(GStrv) path = g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "", ":", -1);

    environment->folders = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *folder = virtual_environments; folder && *folder; folder++)
        add_virtual_environment(environment, *folder);
    if (!environment->folders->len && g_getenv("VIRTUAL_ENV"))
        add_virtual_environment(environment, g_getenv("VIRTUAL_ENV"));
    for (char **folder = path; *folder && !environment->standard_library; folder++)
        environment->standard_library = find_standard_library(*folder, "python3");

    if (environment->standard_library) {
        if (!environment->folders->len)
            add_installed_packages(environment, environment->standard_library);
        g_ptr_array_insert(environment->folders, 0, g_strdup(environment->standard_library));
    }
    return environment;
}

void nl_py_environment_free(NlPyEnvironment *environment)
{
    if (!environment)
        return;
    g_free(environment->standard_library);
    g_ptr_array_unref(environment->folders);
    g_free(environment);
}
