/* Words the hint for a misspelt word. */
#include "cli/hint.h"

#include "words/nearest.h"

#include <glib.h>

char *nl_spelling_hint(const char *word, const char *const *choices)
{
    const char *nearest = nl_nearest_word(word, choices);

    if (nearest)
        return g_strdup_printf("; did you mean '%s'?", nearest);
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return g_strdup_printf("; expected one of %s", list);
}
