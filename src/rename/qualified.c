/* Takes qualified names apart, and compares them. */
#include "rename/qualified.h"

#include <glib.h>
#include <string.h>

const char *nl_unqualified(const char *name)
{
    const char *last = name + strlen(name);

    while (last > name && last[-1] != '.' && last[-1] != ':')
        last--;
    return last;
}

/* The name with a dot before each part. */
static char *dotted(const char *name)
{
    GString *text = g_string_new(name);

    if (!g_str_has_prefix(name, "::"))
        g_string_prepend_c(text, '.');
    g_string_replace(text, "::", ".", 0);
    return g_string_free(text, FALSE);
}

NlQualifiedMatch nl_qualified_match(const char *whole, const char *given)
{
    g_autofree char *dotted_whole = dotted(whole);
    g_autofree char *dotted_given = dotted(given);

    if (g_str_equal(dotted_whole, dotted_given))
        return NL_QUALIFIED_EQUAL;
    if (!g_str_has_prefix(given, "::") && g_str_has_suffix(dotted_whole, dotted_given))
        return NL_QUALIFIED_TAIL;
    return NL_QUALIFIED_DIFFERENT;
}
