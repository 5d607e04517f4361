/* Tells a vendored folder by its name, and a copied file by its opening. */
#include "rules/inference/vendored.h"

#include "words/words.h"

#include <string.h>

enum {
    OPENING_BYTES = 2000,
    SAMPLED_FILES = 8,
    SHORTEST_HOLDER = 3, /* in bytes, of a word of a name */
};

static bool is_vendor_folder(const char *name, size_t length, NlFileType type)
{
    const char *dash = memrchr(name, '-', length);
    size_t digit_count = dash ? strspn(dash + 1, "0123456789") : 0;
    NlWord word = {.text = name, .length = (uint8_t)MIN(length, NL_MAX_NAME_BYTES)};

    /* A Python package's contrib is its own, as Django's is. */
    if (type != NL_FILE_PYTHON && nl_word_in(word, "compat contrib"))
        return true;
    return (digit_count && dash[1 + digit_count] == '.') ||
           nl_word_in(word, "3rdparty _vendor deps extern external externals subprojects "
                            "third-party third_party thirdparty vendor vendored");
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
        vendored[file] = g_str_has_suffix(folder, ".pyi");
        for (const char *end = strchr(folder, '/'); end; end = strchr(folder, '/')) {
            vendored[file] |=
                is_vendor_folder(folder, (size_t)(end - folder), nl_index_file(index, file)->type);
            folder = end + 1;
        }
    }
    return vendored;
}

static char *opening_of(const char *text)
{
    return g_ascii_strdown(text, (gssize)strnlen(text, OPENING_BYTES));
}

/* Whether `opening` has one of the words that name the holder in a line of copyright. */
static bool names_holder(const char *opening, char **words)
{
    for (; *words; words++) {
        NlWord word = {.text = *words, .length = (uint8_t)strnlen(*words, NL_MAX_NAME_BYTES)};
        if (word.length >= SHORTEST_HOLDER && strstr(opening, *words) &&
            !nl_word_in(
                word, "all and authors com contributors copyright inc ltd org reserved rights the"))
            return true;
    }
    return false;
}

static bool holds_other_files(const NlIndex *index, const NlSources *sources, NlId own,
                              char **holder)
{
    unsigned step = (index->files->len / SAMPLED_FILES) + 1;

    for (NlId file = 1; file < index->files->len; file++) {
        if (file == own || !(nl_index_file(index, file)->flags & NL_FILE_CHECKED))
            continue;
        g_autoptr(NlSource) source = nl_sources_read(sources, nl_index_path(index, file), NULL);
        g_autofree char *opening = source ? opening_of(source->text) : NULL;
        if (opening && names_holder(opening, holder))
            return true;
        file += step - 1;
    }
    return false;
}

bool nl_file_is_copied(const NlIndex *index, const NlSources *sources, NlId file, const char *text)
{
    static const char *const credits[] = {
        "adapted from", "backport",   "borrowed from", "copied from",
        " ported from", "taken from", "vendored",      NULL};
    g_autofree char *opening = opening_of(text);
    const char *notice = strstr(opening, "copyright ");

    if (nl_text_has_any(opening, credits))
        return true;
    if (!notice)
        return false;
    g_autofree char *line = g_strndup(notice, strcspn(notice, "\n"));
    g_auto(GStrv) holder = g_strsplit(g_strcanon(line, G_CSET_a_2_z, ' '), " ", -1);
    return names_holder(opening, holder) && !holds_other_files(index, sources, file, holder);
}
