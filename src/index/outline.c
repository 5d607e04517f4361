/* Outlines as text: the fields of each term in a row, each ended by a separator. */
#include "index/outline.h"

#include <stdlib.h>
#include <string.h>

#define SEPARATOR '\037'

enum {
    FIELDS_PER_TERM = 7
};

static void append_text(GString *outline, const char *text)
{
    for (; text && *text; text++)
        g_string_append_c(outline, *text == SEPARATOR ? ' ' : *text);
    g_string_append_c(outline, SEPARATOR);
}

static void append_number(GString *outline, uint64_t number)
{
    for (; number; number >>= 6U)
        g_string_append_c(outline, '0' + (number & 63U));
    g_string_append_c(outline, SEPARATOR);
}

void nl_outline_append(GString *outline, const NlTerm *term, const char *path)
{
    append_number(outline, term->kind);
    append_number(outline, term->child_count);
    append_number(outline, term->key);
    append_number(outline, term->place.offset);
    append_text(outline, path);
    append_text(outline, term->text);
    append_text(outline, term->type);
}

static const char *take_text(char **rest)
{
    return strsep(rest, (const char[]){SEPARATOR, '\0'});
}

static uint64_t take_number(char **rest)
{
    const char *digits = take_text(rest);
    uint64_t number = 0;

    for (size_t i = strlen(digits); i > 0; i--)
        number = (number << 6U) | ((unsigned)(digits[i - 1] - '0') & 63U);
    return number;
}

static void take_term(const NlIndex *index, char **rest, NlTerm *term)
{
    term->kind = take_number(rest) % NL_TERM_KIND_COUNT;
    term->child_count = take_number(rest);
    term->key = take_number(rest);
    term->symbol = nl_index_find_keyed(index, term->key);
    term->place.offset = take_number(rest);
    const char *path = take_text(rest);
    term->place.file = *path ? nl_index_find_file(index, path) : NL_NONE;
    term->text = take_text(rest);
    term->type = take_text(rest);
}

static void free_outline(void *data)
{
    NlOutline *outline = data;

    g_free(outline->terms);
    g_free((void *)outline->links);
    g_free(outline->strings);
    g_free(outline);
}

static bool has_its_children(const NlTerm *term)
{
    bool is_call = term->kind == NL_TERM_CALL || term->kind == NL_TERM_CONSTRUCT;
    return term->kind == NL_TERM_ASSIGN ? term->child_count == 2 : term->child_count >= is_call;
}

/* Returns false unless the terms form one tree. */
static bool link_terms(NlOutline *outline)
{
    g_autofree const NlTerm **stack = g_new(const NlTerm *, outline->term_count);
    const NlTerm **next_link = outline->links;
    unsigned height = 0;

    for (NlTerm *term = outline->terms; term < outline->terms + outline->term_count; term++) {
        if (term->child_count > height || !has_its_children(term))
            return false;
        height -= term->child_count;
        term->outline = outline;
        term->children = next_link;
        for (unsigned i = 0; i < term->child_count; i++)
            *next_link++ = stack[height + i];
        stack[height++] = term;
    }
    return height == 1;
}

static void read_outline(const NlIndex *index, const NlMark *mark, GPtrArray *outlines)
{
    NlOutline *outline = g_new0(NlOutline, 1);
    char *rest = outline->strings = g_strdup(nl_index_text(index, mark->text));
    unsigned field_count = 0;

    for (const char *byte = rest; *byte; byte++)
        field_count += *byte == SEPARATOR;
    outline->place = mark->start;
    outline->term_count = field_count / FIELDS_PER_TERM;
    outline->terms = g_new0(NlTerm, outline->term_count);
    outline->links = g_new(const NlTerm *, outline->term_count);
    for (unsigned i = 0; i < outline->term_count; i++)
        take_term(index, &rest, &outline->terms[i]);
    if (link_terms(outline))
        g_ptr_array_add(outlines, outline);
    else
        free_outline(outline);
}

GPtrArray *nl_outlines_read(const NlIndex *index)
{
    GPtrArray *outlines = g_ptr_array_new_with_free_func(free_outline);
    size_t count = 0;
    const NlMark *marks = nl_index_marks(index, NL_MARK_OUTLINE, &count);

    for (size_t i = 0; i < count; i++)
        read_outline(index, &marks[i], outlines);
    return outlines;
}
