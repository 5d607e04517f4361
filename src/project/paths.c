/* Compares paths with one another and with patterns, and reads the project's own small files. */
#include "project/paths.h"

#include "project/error.h"
#include "project/git.h"

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#define BOM "\xEF\xBB\xBF"

const char *nl_path_below(const char *path, const char *folder)
{
    if (!*folder || g_str_equal(folder, "."))
        return path;
    size_t length = g_str_equal(folder, "/") ? 0 : strlen(folder);
    if (strncmp(path, folder, length) != 0)
        return NULL;
    if (path[length] == '/')
        return path + length + 1;
    return path[length] ? NULL : path + length;
}

char *nl_path_relative(const char *path, const char *folder)
{
    GString *way = g_string_new(NULL);
    g_autofree char *base = g_strdup(folder);

    while (*base && !nl_path_below(path, base)) {
        char *slash = strrchr(base, '/');

        *(slash ? slash + (slash == base) : base) = '\0';
        g_string_append(way, "../");
    }
    g_string_append(way, nl_path_below(path, base));
    return g_string_free(way, false);
}

static const char *next_name(const char *path)
{
    const char *end = strchrnul(path, '/');

    return *end ? end + 1 : end;
}

static char *copy_first_name(char name[NAME_MAX + 1], const char *path)
{
    size_t length = MIN(strcspn(path, "/"), NAME_MAX);

    memcpy(name, path, length);
    name[length] = '\0';
    return name;
}

static bool first_name_matches(const char *path, const char *pattern)
{
    char name[NAME_MAX + 1];
    char wanted[NAME_MAX + 1];

    return fnmatch(copy_first_name(wanted, pattern), copy_first_name(name, path), 0) == 0;
}

static bool matches(const char *path, const char *pattern)
{
    const char *slash = strchr(pattern, '/');
    /* Only the last `**` ever needs to take more, so one place to go back to is enough. */
    const char *retry_pattern = slash && slash[1] ? NULL : pattern;
    const char *retry_path = path;

    if (!*pattern)
        return false;
    if (*pattern == '/' || g_str_has_prefix(pattern, "./"))
        pattern = next_name(pattern);
    while (*pattern && *path) {
        if (g_str_has_prefix(pattern, "**/")) {
            retry_pattern = pattern = next_name(pattern);
            retry_path = path;
        } else if (first_name_matches(path, pattern)) {
            pattern = next_name(pattern);
            path = next_name(path);
        } else if (retry_pattern) {
            pattern = retry_pattern;
            path = retry_path = next_name(retry_path);
        } else {
            return false;
        }
    }
    return !*pattern;
}

bool nl_path_matches(const char *path, const char *const *patterns)
{
    for (; patterns && *patterns; patterns++) {
        if (matches(path, *patterns))
            return true;
    }
    return false;
}

static char *drop_bom(char *text, size_t size, size_t *length)
{
    if (g_str_has_prefix(text, BOM)) {
        size -= strlen(BOM);
        memmove(text, text + strlen(BOM), size + 1);
    }
    if (length)
        *length = size;
    return text;
}

char *nl_path_read(const char *path, size_t *length, GError **error)
{
    struct stat status;
    char *text = NULL;
    size_t size = 0;

    if (stat(path, &status) != 0)
        nl_fail(error, "%s: %s", path, g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        nl_fail(error, "%s: not a regular file", path);
    else if (g_file_get_contents(path, &text, &size, error))
        return drop_bom(text, size, length);
    return NULL;
}

char *nl_path_read_optional(const char *path, bool is_staged, size_t *length, GError **error)
{
    g_autofree char *object = g_strconcat(":./", path, NULL);
    NlGitCall call = {.arguments = NL_GIT_ARGUMENTS("cat-file", "blob", object)};
    /* Of a link, the index holds only where it leads. */
    GString *staged =
        is_staged && !g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? nl_git_run(call, NULL) : NULL;

    if (!staged)
        return g_file_test(path, G_FILE_TEST_EXISTS) ? nl_path_read(path, length, error) : NULL;
    size_t size = staged->len;
    return drop_bom(g_string_free(staged, false), size, length);
}
