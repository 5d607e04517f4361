/* Matches words against lists, and reads strings as templates. */
#include "bindings/text.h"

#include <glib.h>
#include <string.h>

const char *nl_last_part(const char *dotted)
{
    const char *dot = strrchr(dotted, '.');
    return dot ? dot + 1 : dotted;
}

char *nl_glob_of_template(const char *text)
{
    GString *glob = g_string_new(*text == '_' && text[1] != '_' ? "*" : "");
    size_t letter_count = 0;

    for (const char *at = text; *at; at += *at != 0) {
        letter_count += g_ascii_isalpha(*at);
        g_string_append_c(glob, strchr("%{", *at) ? '*' : *at);
        if (*at == '%')
            at += 1 + strspn(at + 1, "0123456789.lz");
        else if (*at == '{')
            at += strcspn(at, "}");
    }
    if (g_str_has_suffix(text, "_") && !g_str_has_suffix(text, "__"))
        g_string_append_c(glob, '*');
    return g_string_free(glob, letter_count < 2 || !strchr(glob->str, '*') || strchr(text, '*') ||
                                   !g_utf8_validate(glob->str, -1, NULL));
}
