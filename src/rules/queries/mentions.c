/* Finds whole words in text, and looks at the bytes beside them. */
#include "rules/queries/mentions.h"

#include "index/wanted.h"

#include <string.h>

NlSource *nl_symbol_source(const NlIndex *index, const NlSources *sources, const NlSymbol *symbol)
{
    return nl_sources_read(sources, nl_index_path(index, symbol->place.file), NULL);
}

static const char *find_word(const char *text, const char *from, const char *word)
{
    for (const char *at = from; (at = strstr(at, word)); at++) {
        if ((at == text || !nl_is_word_byte(at[-1])) && !nl_is_word_byte(at[strlen(word)]))
            return at;
    }
    return NULL;
}

#define EACH_MENTION(at, text, word) \
    for (const char *(at) = find_word(text, text, word); at; (at) = find_word(text, (at) + 1, word))

static bool follows(const char *text, const char *at, const char *before)
{
    size_t length = strlen(before);

    return (size_t)(at - text) >= length && memcmp(at - length, before, length) == 0;
}

bool nl_text_mentions(const char *text, const char *name)
{
    return *name && find_word(text, text, name);
}

bool nl_text_quotes(const char *text, const char *name)
{
    for (const char *at = text; (at = strstr(at, name)); at++) {
        char next = at[strlen(name)];
        if (at > text && (next == '"' || next == '\'') &&
            (at[-1] == next || strchr(":/}", at[-1]) || follows(text, at, "%s")))
            return true;
    }
    return false;
}

bool nl_text_passes_on(const char *text, const char *name)
{
    g_autofree char *keyword = g_strconcat(name, "=", NULL);

    EACH_MENTION(at, text, name)
    {
        if ((follows(text, at, ".") && !follows(text, at, "self.")) ||
            (follows(text, at, "->") && !follows(text, at, "this->")) || follows(text, at, keyword))
            return true;
    }
    return false;
}

bool nl_text_takes_member(const char *text, const char *name)
{
    EACH_MENTION(at, text, name)
    {
        if (follows(text, at, "."))
            return true;
    }
    return false;
}

bool nl_text_takes_result(const char *text, const char *name)
{
    EACH_MENTION(at, text, name)
    {
        if (at[strlen(name)] == '(' && (follows(text, at, "= ") || follows(text, at, "return ")))
            return true;
    }
    return false;
}

static bool has_hump(const char *start, const char *end)
{
    for (const char *at = start + 1; at < end; at++) {
        if (g_ascii_isupper(*at) && g_ascii_islower(at[-1]))
            return true;
    }
    return false;
}

static const char *word_start(const char *text, const char *at)
{
    while (at > text && nl_is_word_byte(at[-1]))
        at--;
    return at;
}

static void add_name(GPtrArray *names, const char *start)
{
    g_ptr_array_add(names, g_utf8_make_valid(start, nl_word_end(start) - start));
}

GPtrArray *nl_text_names_holding(const char *text, const char *part)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

    for (const char *at = text; (at = strstr(at, part)); at = nl_word_end(at + 1))
        add_name(names, word_start(text, at));
    return names;
}

GPtrArray *nl_text_humped_calls(const char *text)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

    for (const char *end = text; (end = strchr(end, '(')); end++) {
        const char *start = word_start(text, end);
        if (has_hump(start, end))
            add_name(names, start);
    }
    return names;
}
