/* Tells source files by their extensions and shebangs. */
#include "cli/file_types.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* The kernel reads no more of a shebang than this. */
#define MAX_SHEBANG_BYTES 256

static void read_start(const char *path, const NlSources *sources, char start[MAX_SHEBANG_BYTES])
{
    GBytes *overlay = nl_sources_overlaid(sources, path);
    int descriptor = overlay ? -1 : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);

    if (overlay && g_bytes_get_size(overlay))
        memcpy(start, g_bytes_get_data(overlay, NULL),
               MIN(g_bytes_get_size(overlay), MAX_SHEBANG_BYTES));
    if (descriptor < 0)
        return;
    if (read(descriptor, start, MAX_SHEBANG_BYTES) < 0)
        *start = '\0';
    close(descriptor);
}

/* The interpreter may follow `env` and its options, or be `uv run --script`. */
static bool has_python_shebang(const char *path, const NlSources *sources)
{
    char start[MAX_SHEBANG_BYTES + 1] = "";

    read_start(path, sources, start);
    if (!g_str_has_prefix(start, "#!"))
        return false;
    start[strcspn(start, "\r\n")] = '\0';
    g_auto(GStrv) words = g_strsplit_set(start + 2, " \t", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *program = g_path_get_basename(*word);

        if (g_str_has_prefix(program, "python") || g_str_has_prefix(program, "pypy") ||
            g_str_equal(program, "uv"))
            return true;
    }
    return false;
}

NlFileType nl_file_type_of(const char *path, const NlSources *sources)
{
    NlFileType type = nl_file_type_by_extension(path);
    const char *dot = strrchr(path, '.');
    bool has_extension = dot && !strchr(dot, '/');

    if (type != NL_FILE_OTHER)
        return type;
    /* Opening every file would be slow. A template, such as tool.in, is not yet Python. */
    bool may_be_script = !has_extension || g_str_has_suffix(dot, "cgi") ||
                         (!g_str_equal(dot, ".in") && access(path, X_OK) == 0);
    return may_be_script && has_python_shebang(path, sources) ? NL_FILE_PYTHON : NL_FILE_OTHER;
}
