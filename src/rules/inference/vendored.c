/* Tells a copy of other code by its path. */
#include "rules/inference/vendored.h"

#include "words/list.h"
#include "words/words.h"

#include <embedded/bundled_libraries.h>
#include <string.h>

enum {
    README_OPENING_BYTES = 1000
};

static bool is_vendor_folder(NlWord word, NlFileType type)
{
    const char *dash = memrchr(word.text, '-', word.length);
    size_t digit_count = dash ? strspn(dash + 1, "0123456789") : 0;

    /* A Python package's contrib is its own, as Django's is. */
    if (type != NL_FILE_PYTHON && nl_word_in(word, "compat contrib"))
        return true;
    return (digit_count && dash[1 + digit_count] == '.') ||
           nl_word_in(word, "3rd-party 3rd_party 3rdparty _bundled _extern _external _vendor "
                            "_vendored backports bundled deps ext_src extern external externals "
                            "extlib extlibs site-packages subprojects test_data testdata "
                            "third-party third_party thirdparty vendor vendored vendoring");
}

/* `tests/googletest` holds a copy of the framework, while a `googletest` elsewhere may be its home.
 * The data of tests is written to be odd. */
static bool is_foreign_among_tests(NlWord folder)
{
    return nl_word_in(folder,
                      "catch catch2 data doctest gmock googlemock googletest gtest samples unity");
}

static bool lies_in_foreign_folder(const char *path, NlFileType type)
{
    bool is_in_tests = false;

    for (const char *end = strchr(path, '/'); end; path = end + 1, end = strchr(path, '/')) {
        NlWord folder = {.text = path, .length = (uint8_t)MIN(end - path, NL_MAX_NAME_BYTES)};
        if (is_vendor_folder(folder, type) || (is_in_tests && is_foreign_among_tests(folder)))
            return true;
        is_in_tests |= nl_word_in(folder, "test tests");
    }
    return false;
}

static bool is_named_in_readme(const NlSources *sources, const char *name)
{
    static const char *const paths[] = {"README.md", "README.rst", "README.txt", "README"};

    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(NlSource) source = nl_sources_read(sources, paths[i], NULL);
        g_autofree char *opening = source ? g_strndup(source->text, README_OPENING_BYTES) : NULL;
        if (opening)
            return strcasestr(opening, name);
    }
    return false;
}

/* A folder or a file has the name of a library that is handed around, and the project does not
 * introduce itself by that name. */
static bool is_bundled_library(const NlSources *sources, const char *path)
{
    for (const char *part = path; part; part = strchr(part, '/'), part += part != NULL) {
        size_t length = strcspn(part, "/.");
        if (!NL_LIST_FIND(nl_embedded_bundled_libraries, part, length))
            continue;
        g_autofree char *name = g_strndup(part, length);
        if (!is_named_in_readme(sources, name))
            return true;
    }
    return false;
}

/* How many bytes the paths of all checked files share, up to a slash. */
static size_t common_folder_length(const NlIndex *index)
{
    const char *first = NULL;
    size_t length = SIZE_MAX;

    for (NlId file = 1; file < index->files->len; file++) {
        if (!(nl_index_file(index, file)->flags & NL_FILE_CHECKED))
            continue;
        const char *path = nl_index_path(index, file);
        size_t shared = 0;
        first = first ? first : path;
        for (size_t i = 0; path[i] && path[i] == first[i]; i++)
            shared = path[i] == '/' ? i + 1 : shared;
        length = MIN(length, shared);
    }
    return length;
}

bool *nl_vendored_files(const NlIndex *index, const NlSources *sources)
{
    bool *vendored = g_new0(bool, index->files->len);
    size_t skipped = common_folder_length(index);

    for (NlId file = 1; file < index->files->len; file++) {
        if (!(nl_index_file(index, file)->flags & NL_FILE_CHECKED))
            continue;
        const char *path = nl_index_path(index, file) + skipped;
        vendored[file] = g_str_has_suffix(path, ".pyi") || is_bundled_library(sources, path) ||
                         lies_in_foreign_folder(path, nl_index_file(index, file)->type);
    }
    return vendored;
}
