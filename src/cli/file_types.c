/* Tells source files by their extensions and shebangs. */
#include "cli/file_types.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* The kernel reads no more of a shebang than this. */
#define MAX_SHEBANG_BYTES 256

static const struct {
    const char *extension;
    NlFileType type;
} extensions[] = {
    {".py", NL_FILE_PYTHON},  {".c", NL_FILE_C},        {".h", NL_FILE_HEADER},
    {".cpp", NL_FILE_CPP},    {".cc", NL_FILE_CPP},     {".cxx", NL_FILE_CPP},
    {".c++", NL_FILE_CPP},    {".C", NL_FILE_CPP},      {".hpp", NL_FILE_HEADER},
    {".hh", NL_FILE_HEADER},  {".hxx", NL_FILE_HEADER}, {".h++", NL_FILE_HEADER},
    {".H", NL_FILE_HEADER},   {".inc", NL_FILE_HEADER}, {".inl", NL_FILE_HEADER},
    {".ipp", NL_FILE_HEADER}, {".tcc", NL_FILE_HEADER}, {".tpp", NL_FILE_HEADER},
    {".pyi", NL_FILE_PYTHON}, {".pyw", NL_FILE_PYTHON}, {".wsgi", NL_FILE_PYTHON},
    {".pyx", NL_FILE_CYTHON}, {".pxd", NL_FILE_CYTHON}, {".pxi", NL_FILE_CYTHON},
};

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
    const char *dot = strrchr(path, '.');
    bool has_extension = dot && !strchr(dot, '/');

    for (size_t i = 0; has_extension && i < G_N_ELEMENTS(extensions); i++) {
        if (g_str_equal(dot, extensions[i].extension))
            return extensions[i].type;
    }
    /* Opening every file would be slow. A template, such as tool.in, is not yet Python. */
    bool may_be_script = !has_extension || g_str_has_suffix(dot, "cgi") ||
                         (!g_str_equal(dot, ".in") && access(path, X_OK) == 0);
    return may_be_script && has_python_shebang(path, sources) ? NL_FILE_PYTHON : NL_FILE_OTHER;
}
