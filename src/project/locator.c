/* Finds the project by walking up from a folder. */
#include "project/locator.h"

#include "project/error.h"
#include "project/git.h"
#include "project/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const config_names[] = {"namelint.toml", ".namelint.toml", "pyproject.toml"};

/* Leaves `config` NULL for a pyproject.toml without our table. */
static bool parse_config(NlLocator *locator, const char *path, const char *text, size_t length,
                         GError **error)
{
    bool is_shared = g_str_has_suffix(path, "pyproject.toml");

    /* Other tools' mistakes are not ours to report. */
    if (is_shared && !memmem(text, length, "namelint", strlen("namelint")))
        return true;
    g_autoptr(NlToml) document = nl_toml_parse(path, text, length, error);
    if (!document)
        return false;
    locator->config = is_shared ? nl_toml_find(document, "tool.namelint") : document;
    if (locator->config) {
        locator->document = g_steal_pointer(&document);
        locator->config_path = g_strdup(path);
    }
    return true;
}

static bool read_config_in(NlLocator *locator, const char *folder, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(config_names) && !locator->config; i++) {
        g_autofree char *path = g_build_filename(folder, config_names[i], NULL);
        g_autofree char *shown = nl_path_relative(path, locator->origin);
        size_t length = 0;
        g_autofree char *text = nl_path_read_optional(shown, locator->is_staged, &length, error);

        if (text ? !parse_config(locator, shown, text, length, error)
                 : g_file_test(path, G_FILE_TEST_EXISTS))
            return false;
    }
    return true;
}

static bool is_work_tree(const char *folder)
{
    g_autofree char *link = g_build_filename(folder, ".git", NULL);
    g_autofree char *head = g_build_filename(link, "HEAD", NULL);

    return g_file_test(head, G_FILE_TEST_EXISTS) || g_file_test(link, G_FILE_TEST_IS_REGULAR);
}

static bool go_up(char *folder)
{
    char *slash = strrchr(folder, '/');

    if (!slash || g_str_equal(folder, "/"))
        return false;
    slash[slash == folder] = '\0';
    return true;
}

/* Errors are kept only if `error` is set: with --config, the project's own file may be broken. */
static NlLocator *search(const char *origin, const char *start, bool is_staged, GError **error)
{
    g_autoptr(NlLocator) locator = g_new0(NlLocator, 1);
    g_autofree char *folder = g_strdup(start);
    g_autofree char *root = NULL;

    locator->origin = g_strdup(origin);
    locator->is_staged = is_staged;
    do {
        bool is_broken = !root && !read_config_in(locator, folder, error);

        if (is_broken && error)
            return NULL;
        if (!root && (locator->config || is_broken))
            root = g_strdup(folder);
        locator->in_git = is_work_tree(folder);
    } while (!locator->in_git && go_up(folder));

    const char *unmarked = nl_path_below(start, origin) ? origin : start;
    locator->top = g_strdup(locator->in_git ? folder : root ? root : unmarked);
    const char *below = root ? nl_path_below(root, locator->top) : "";
    locator->root = g_strdup(*below ? below : ".");
    return g_steal_pointer(&locator);
}

/* Links below the working directory are left alone: they are the checkout's, and not followed. */
static char *absolute_path(const char *origin, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, origin);
    char real[PATH_MAX];

    if (nl_path_below(absolute, origin) || !realpath(absolute, real))
        return g_steal_pointer(&absolute);
    return g_strdup(real);
}

static bool is_real_folder(const char *path)
{
    struct stat status;

    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* The deepest folder that holds all the paths that exist, or the working directory. */
static char *common_folder(const char *origin, const char *const *paths)
{
    g_autofree char *common = NULL;

    for (; *paths; paths++) {
        g_autofree char *path = absolute_path(origin, *paths);

        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        if (!common)
            common = g_strdup(path);
        while (!nl_path_below(path, common))
            go_up(common);
    }
    if (common && !is_real_folder(common))
        go_up(common);
    return g_strdup(common && !g_str_equal(common, "/") ? common : origin);
}

/* Makes a project that was found inside another share its tree, so that a rename sees every use. */
static void share_top(NlLocator *inner, const NlLocator *outer)
{
    g_autofree char *root = g_canonicalize_filename(inner->root, inner->top);
    const char *below = nl_path_below(root, outer->top);

    g_free(inner->root);
    g_free(inner->top);
    inner->root = g_strdup(*below ? below : ".");
    inner->top = g_strdup(outer->top);
}

static NlLocator *search_for_paths(const char *origin, const char *const *paths, bool is_staged,
                                   GError **error)
{
    g_autofree char *common = common_folder(origin, paths);
    g_autoptr(NlLocator) outer = search(origin, origin, is_staged, error);

    if (!outer || !paths[0])
        return g_steal_pointer(&outer);
    if (!(outer->config || outer->in_git) || !nl_path_below(common, outer->top))
        return search(origin, common, is_staged, error);
    /* Files never lead into a nested project: a commit hook must not judge by what it is handed. */
    if (paths[1] || !is_real_folder(paths[0]))
        return g_steal_pointer(&outer);
    g_autoptr(NlLocator) inner = search(origin, common, is_staged, error);
    if (inner && inner->in_git && !g_str_equal(inner->top, outer->top))
        return g_steal_pointer(&outer); /* The folder is in a submodule. */
    if (inner && !inner->in_git && inner->config)
        share_top(inner, outer);
    return g_steal_pointer(&inner);
}

/* The user chose this file, so it may be a pipe or /dev/null. */
static bool replace_config(NlLocator *locator, const char *path, GError **error)
{
    g_autofree char *text = NULL;
    size_t length;

    g_clear_pointer(&locator->document, nl_toml_free);
    g_clear_pointer(&locator->config_path, g_free);
    locator->config = NULL;
    if (!g_file_get_contents(path, &text, &length, error) ||
        !parse_config(locator, path, text, length, error))
        return false;
    return locator->config || nl_fail(error, "%s has no [tool.namelint] table", path);
}

NlLocator *nl_locator_new(const char *const *paths, const char *config_path, bool is_staged,
                          GError **error)
{
    char origin[PATH_MAX];

    if (!getcwd(origin, sizeof origin)) {
        nl_fail(error, "cannot find the working directory: %s", g_strerror(errno));
        return NULL;
    }
    nl_git_anchor_variables();
    g_autoptr(NlLocator) locator =
        search_for_paths(origin, paths, is_staged, config_path ? NULL : error);
    if (config_path && !replace_config(locator, config_path, error))
        return NULL;
    return g_steal_pointer(&locator);
}

void nl_locator_free(NlLocator *locator)
{
    if (!locator)
        return;
    nl_toml_free(locator->document);
    g_free(locator->config_path);
    g_free(locator->root);
    g_free(locator->top);
    g_free(locator->origin);
    g_free(locator);
}

void nl_locator_leave_git(NlLocator *locator)
{
    g_autofree char *top = locator->top;
    g_autofree char *root = locator->root;

    locator->top = g_canonicalize_filename(root, top);
    locator->root = g_strdup(".");
    locator->in_git = false;
}

char *nl_locator_resolve(const NlLocator *locator, const char *path, GError **error)
{
    g_autofree char *absolute = absolute_path(locator->origin, path);
    const char *below = nl_path_below(absolute, locator->top);
    struct stat status;

    if (lstat(absolute, &status) != 0) {
        nl_fail(error, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    if (!below)
        nl_fail(error, "%s lies outside the project in %s", path, locator->top);
    return g_strdup(below);
}

char *nl_locator_show(const NlLocator *locator, const char *path)
{
    if (g_path_is_absolute(path) || g_str_equal(locator->origin, locator->top))
        return g_strdup(path);
    g_autofree char *absolute = g_build_filename(locator->top, path, NULL);
    return nl_path_relative(absolute, locator->origin);
}

char *nl_locator_in_root(const NlLocator *locator, const char *name)
{
    if (g_str_equal(locator->root, "."))
        return g_strdup(name);
    return g_build_filename(locator->root, name, NULL);
}
