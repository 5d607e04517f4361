/* Cuts a stretch of text around a place, and searches it. */
#include "rules/queries/passages.h"

#include "index/wanted.h"
#include "words/words.h"

#include <string.h>

/* In bytes. */
typedef struct {
    uint32_t before;
    uint32_t after;
} Reach;

static const Reach of_neighbours = {600, 900};
static const Reach of_comments = {1200, 600};
static const Reach of_branch = {200, 0};

static char *passage_at(const NlSource *source, uint32_t offset, Reach reach)
{
    size_t end = MIN(offset + reach.after, source->length);
    size_t start = MIN(offset - MIN(offset, reach.before), end);

    return g_utf8_make_valid(source->text + start, (gssize)(end - start));
}

GPtrArray *nl_passage_names(const NlSource *source, uint32_t offset)
{
    g_autofree char *text = passage_at(source, offset, of_neighbours);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

    /* A name at either end may have been cut in two. */
    for (const char *at = nl_word_end(text); *at;) {
        const char *end = nl_word_end(++at);
        if (end > at && *end)
            g_ptr_array_add(names, g_strndup(at, end - at));
        at = end;
    }
    return names;
}

bool nl_passage_credits_source(const NlSource *source, uint32_t offset)
{
    static const char *const credits[] = {
        "activestate",   "adapted from", "borrowed from", "code from",       "copied from",
        "courtesy of",   "derived from", "lifted from",   " ported from",    "stack overflow",
        "stackoverflow", "stolen from",  "taken from",    "translated from", NULL};
    g_autofree char *text = passage_at(source, offset, of_comments);
    g_autofree char *folded = g_ascii_strdown(text, -1);

    return nl_text_has_any(folded, credits);
}

bool nl_passage_is_fallback(const NlSource *source, uint32_t offset)
{
    g_autofree char *text = passage_at(source, offset, of_branch);
    const char *directive = g_strrstr(text, "\n#");

    return strstr(text, "except ImportError") ||
           (directive &&
            (g_str_has_prefix(directive, "\n#if") || g_str_has_prefix(directive, "\n#el")));
}
