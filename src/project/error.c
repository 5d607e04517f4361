/* Makes errors, and the hints that go with a misspelt word. */
#include "project/error.h"

#include "words/nearest.h"

bool nl_fail(GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(
        error, g_error_new_valist(g_quark_from_static_string("nl-error"), 0, format, arguments));
    va_end(arguments);
    return false;
}

char *nl_error_hint(const char *word, const char *const *choices)
{
    const char *nearest = nl_nearest_word(word, choices);

    if (nearest)
        return g_strdup_printf("; did you mean '%s'?", nearest);
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return g_strdup_printf("; expected one of %s", list);
}
