/* Reads the credits and the copyright at the top of a file. */
#include "rules/excuses/copies.h"

#include "words/words.h"

#include <string.h>

enum {
    OPENING_BYTES = 2000,
    SAMPLED_FILES = 8,
    SHORTEST_HOLDER = 3, /* in bytes, of a word of a name */
};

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
        "adapted from", "backport",     "downloaded from", "obtained from", "borrowed from",
        "copied from",  " ported from", "taken from",      "vendored",      NULL};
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
