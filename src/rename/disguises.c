/* Joins words across quotes, and normalises those that are not ASCII. */
#include "rename/disguises.h"

#include <string.h>

static const char *word_start(const NlSource *source, const char *inside)
{
    while (inside > source->text && nl_is_word_byte(inside[-1]))
        inside--;
    return inside;
}

void nl_find_split_names(const NlWanted *wanted, const NlSource *source, NlDisguiseVisitor visit,
                         void *context)
{
    for (const char *quote = source->text; (quote = strpbrk(quote, "\"'")); quote++) {
        if (!g_ascii_isspace(quote[1]) && quote[1] != *quote)
            continue;
        const char *reopening = quote + 1 + strspn(quote + 1, " \t\r\n\\");
        if (*reopening != '"' && *reopening != '\'')
            continue;

        const char *start = word_start(source, quote);
        const char *end = nl_word_end(reopening + 1);
        if (start == quote || end == reopening + 1)
            continue;
        g_autoptr(GString) name = g_string_new_len(start, quote - start);
        g_string_append_len(name, reopening + 1, end - reopening - 1);
        if (nl_wanted_has(wanted, name->str, name->len))
            visit(context, name->str, start - source->text);
    }
}

void nl_find_unnormalised_names(const NlWanted *wanted, const NlSource *source,
                                NlDisguiseVisitor visit, void *context)
{
    for (const char *next = source->text; next < source->text + source->length; next++) {
        if ((guchar)*next < 0x80)
            continue;
        const char *start = word_start(source, next);
        next = nl_word_end(next);
        g_autofree char *word = g_strndup(start, next - start);
        g_autofree char *name =
            g_utf8_validate(word, -1, NULL) ? g_utf8_normalize(word, -1, G_NORMALIZE_NFKC) : NULL;
        if (name && !g_str_equal(name, word) && nl_wanted_has(wanted, name, strlen(name)))
            visit(context, name, start - source->text);
    }
}
