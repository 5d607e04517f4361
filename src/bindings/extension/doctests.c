/* Copies a docstring into a shadow, and finds its bytes among C's escapes and adjacent literals. */
#include "bindings/extension/doctests.h"

#include "bindings/shadows.h"

#include <string.h>

static const char *skip_blanks(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\r\n\\");
        const char *closer = g_str_has_prefix(text, "/*") ? "*/" : "\n";
        const char *end = *text == '/' && text[1] ? strstr(text + 2, closer) : NULL;

        if (!end)
            return text;
        text = end + strlen(closer);
    }
}

/* Passes what adds nothing to a literal: a splice, or the gap before the next one. May be NULL. */
static const char *skip_seams(const char *text)
{
    while (*text == '"' || g_str_has_prefix(text, "\\\n") || g_str_has_prefix(text, "\\\r\n")) {
        const char *last = *text == '"' ? skip_blanks(text + 1) : strchr(text, '\n');
        if (*text == '"' && *last != '"')
            return NULL;
        text = last + 1;
    }
    return text;
}

/* Appends as much of `value` as is written from `place` on, and returns the rest. */
static const char *put_written(NlShadow *shadow, const char *value, const char *text, NlPlace place)
{
    for (const char *at = text + place.offset; *value && (at = skip_seams(at));) {
        bool is_escape = *at == '\\' && at[1] && strchr("abfnrtv\\'\"?", at[1]);
        size_t length = is_escape ? 1 : strcspn(at, "\\\"");

        if (!length || (!is_escape && strncmp(at, value, length) != 0))
            break;
        nl_shadow_append(shadow, value, length, (NlPlace){place.file, at - text});
        value += length;
        at += length + is_escape;
    }
    return value;
}

static void put_docstring(NlShadow *shadow, const NlThing *string, const NlSource *source)
{
    const char *value = string->term->text;
    const char *quotes = strstr(value, "\"\"\"") ? "'''" : "\"\"\"";
    NlPlace whole = nl_string_place(string, 0, strlen(value));

    if (strstr(value, quotes))
        return;
    g_string_append_printf(shadow->text, "def _0doc%u():\n    r%s", string->number, quotes);
    if (whole.file)
        nl_shadow_append(shadow, value, strlen(value), whole);
    else
        g_string_append(shadow->text,
                        put_written(shadow, value, source->text, nl_string_place(string, 0, 0)));
    g_string_append_printf(shadow->text, "\n%s\n", quotes);
}

/* Returns whether any module took it. */
static bool put_in_modules(const NlIndex *index, const NlThing *string, const NlSource *source,
                           NlId near, GArray *shadows)
{
    bool is_taken = false;

    for (guint i = 0; i < shadows->len; i++) {
        NlShadow *shadow = &g_array_index(shadows, NlShadow, i);
        if (shadow->module && (!near || nl_index_files_meet(index, shadow->file, near))) {
            put_docstring(shadow, string, source);
            is_taken = true;
        }
    }
    return is_taken;
}

void nl_render_doctests(const NlSurface *surface, const NlSources *sources, GArray *shadows)
{
    const NlIndex *index = surface->trace->index;

    NL_EACH_THING (string, surface->trace->pool->all) {
        if (string->kind != NL_THING_STRING || !strstr(string->term->text, ">>> "))
            continue;
        NlPlace start = nl_string_place(string, 0, 0);
        g_autoptr(NlSource) source =
            start.file ? nl_sources_read(sources, nl_index_path(index, start.file), NULL) : NULL;

        if (source && start.offset <= source->length &&
            !put_in_modules(index, string, source, start.file, shadows))
            put_in_modules(index, string, source, NL_NONE, shadows);
    }
}
