/* Derives search folders from what is included. Nothing is run to find them. */
#include "lang/c/units/search.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

static void add_folder(GPtrArray *flags, const char *option, const char *folder)
{
    for (guint i = 1; i < flags->len; i++) {
        if (strcmp(g_ptr_array_index(flags, i), folder) == 0 &&
            strcmp(g_ptr_array_index(flags, i - 1), option) == 0)
            return;
    }
    g_ptr_array_add(flags, g_strdup(option));
    g_ptr_array_add(flags, g_strdup(folder));
}

static bool holds(const NlCIncludes *includes, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_hash_table_contains(includes->by_path, strcmp(folder, ".") ? path : name);
}

/* A folder of stand-ins for the C library must not hide the real one. */
static const char *option_for(const NlCIncludes *includes, const NlCInclude *include,
                              const char *folder)
{
    static const char *const common[] = {"errno.h",  "limits.h", "math.h",   "signal.h",
                                         "stdint.h", "stdio.h",  "stdlib.h", "string.h",
                                         "time.h",   "unistd.h", "assert.h", "sys/types.h"};

    if (!include->is_angled)
        return "-iquote";
    for (size_t i = 0; i < G_N_ELEMENTS(common); i++) {
        if (holds(includes, folder, common[i]))
            return "-idirafter";
    }
    return "-I";
}

static void add_own_folder(GPtrArray *flags, const NlCIncludes *includes, const NlCFile *file,
                           const NlCInclude *include)
{
    g_autofree char *folder = nl_c_folder_holding(include->target->path, include->name);
    g_autofree char *own_folder = g_path_get_dirname(file->path);

    if (folder && (include->is_angled || strcmp(folder, own_folder) != 0))
        add_folder(flags, option_for(includes, include, folder), folder);
}

/* Adds the folder of the last match of `prefix`/`pattern`/`name`, if there is one. */
static bool add_installed_folder(GPtrArray *flags, const char *prefix, const char *pattern,
                                 const char *name)
{
    g_autofree char *path = g_build_filename(prefix, pattern, name, NULL);
    glob_t matches;

    if (glob(path, GLOB_BRACE, NULL, &matches) != 0)
        return false;
    g_autofree char *folder = nl_c_folder_holding(matches.gl_pathv[matches.gl_pathc - 1], name);
    if (folder)
        add_folder(flags, "-isystem", folder);
    globfree(&matches);
    return folder != NULL;
}

/* Where Python may be installed, the likeliest first. */
static GPtrArray *python_prefixes(const NlWorkspace *workspace)
{
    GPtrArray *prefixes = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *program = g_find_program_in_path("python3");
    g_autofree char *real = program ? realpath(program, NULL) : NULL;

    for (const char *const *folder = workspace->environments; folder && *folder; folder++)
        g_ptr_array_add(prefixes, g_strdup(*folder));
    if (real)
        g_ptr_array_add(prefixes, g_canonicalize_filename("../..", real));
    g_ptr_array_add(prefixes, g_strdup("/usr/local"));
    g_ptr_array_add(prefixes, g_strdup("/usr"));
    return prefixes;
}

static void add_python_folders(GPtrArray *flags, const NlWorkspace *workspace)
{
    static const struct {
        const char *pattern;
        const char *name;
    } libraries[] = {
        {"include/python3*", "Python.h"},
        {"lib/python3*/*-packages/pybind11/include", "pybind11/pybind11.h"},
        {"lib/python3*/*-packages/nanobind/include", "nanobind/nanobind.h"},
        {"lib/python3*/*-packages/numpy/{_core,core}/include", "numpy/arrayobject.h"},
    };
    g_autoptr(GPtrArray) prefixes = python_prefixes(workspace);

    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++) {
        for (guint j = 0; j < prefixes->len; j++) {
            if (add_installed_folder(flags, g_ptr_array_index(prefixes, j), libraries[i].pattern,
                                     libraries[i].name))
                break;
        }
    }
}

void nl_c_add_search_flags(GPtrArray *flags, NlCIncludes *includes, const GPtrArray *files,
                           const NlWorkspace *workspace)
{
    g_autoptr(GPtrArray) reached =
        nl_c_includes_reach(includes, (NlCFile **)files->pdata, files->len, NL_C_FOLLOW_LIKELY);
    bool uses_python = false;

    for (guint i = 0; i < reached->len; i++) {
        const NlCFile *file = g_ptr_array_index(reached, i);
        for (guint j = 0; j < file->includes->len; j++) {
            const NlCInclude *include = &g_array_index(file->includes, NlCInclude, j);
            if (include->target)
                add_own_folder(flags, includes, file, include);
            else
                uses_python |= nl_c_is_python_header(include->name);
        }
    }
    if (uses_python)
        add_python_folders(flags, workspace);
}
