/* Tells a vendored folder by its name. */
#include "rules/inference/vendored.h"

#include "words/words.h"

#include <string.h>

static bool is_vendor_folder(const char *name, size_t length, NlFileType type)
{
    const char *dash = memrchr(name, '-', length);
    size_t digit_count = dash ? strspn(dash + 1, "0123456789") : 0;
    NlWord word = {.text = name, .length = (uint8_t)MIN(length, NL_MAX_NAME_BYTES)};

    /* A Python package's contrib is its own, as Django's is. */
    if (type != NL_FILE_PYTHON && nl_word_in(word, "compat contrib"))
        return true;
    return (digit_count && dash[1 + digit_count] == '.') ||
           nl_word_in(word, "3rd-party 3rd_party 3rdparty _vendor _vendored bundled deps extern "
                            "external externals subprojects third-party third_party thirdparty "
                            "vendor vendored vendoring");
}

/* `tests/googletest` holds a copy of the framework, while a `googletest` elsewhere may be its home.
 */
static bool is_in_test_framework(const char *path)
{
    static const char *const folders[] = {
        "test/googletest/", "tests/googletest/", "test/gtest/", "tests/gtest/",
        "test/unity/",      "tests/unity/",      NULL};

    for (const char *const *folder = folders; *folder; folder++) {
        if (g_str_has_prefix(path, *folder))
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

bool *nl_vendored_files(const NlIndex *index)
{
    bool *vendored = g_new0(bool, index->files->len);
    size_t skipped = common_folder_length(index);

    for (NlId file = 1; file < index->files->len; file++) {
        if (!(nl_index_file(index, file)->flags & NL_FILE_CHECKED))
            continue;
        const char *folder = nl_index_path(index, file) + skipped;
        vendored[file] = g_str_has_suffix(folder, ".pyi") || is_in_test_framework(folder);
        for (const char *end = strchr(folder, '/'); end; end = strchr(folder, '/')) {
            vendored[file] |=
                is_vendor_folder(folder, (size_t)(end - folder), nl_index_file(index, file)->type);
            folder = end + 1;
        }
    }
    return vendored;
}
