/* The form of an identifier, and the words that each language keeps for itself. */
#include "words/identifier.h"

#include "words/list.h"

#include <embedded/c_keywords.h>
#include <embedded/compiler_keywords.h>
#include <embedded/cpp_keywords.h>
#include <embedded/python_builtins.h>
#include <embedded/python_keywords.h>
#include <glib.h>
#include <string.h>

/* The general categories behind Unicode's ID_Start and ID_Continue. */
static bool may_stand_in_identifier(gunichar character, bool is_first)
{
    GUnicodeType type = g_unichar_type(character);

    if (character == '_' || g_unichar_isalpha(character) || type == G_UNICODE_LETTER_NUMBER)
        return true;
    return !is_first && (type == G_UNICODE_DECIMAL_NUMBER || type == G_UNICODE_NON_SPACING_MARK ||
                         type == G_UNICODE_SPACING_MARK || type == G_UNICODE_CONNECT_PUNCTUATION);
}

bool nl_name_is_identifier(const char *name)
{
    const char *plain_end = name;
    while (g_ascii_isalnum(*plain_end) || *plain_end == '_')
        plain_end++;
    if (!*plain_end)
        return *name && !g_ascii_isdigit(*name);
    if (!g_utf8_validate(name, -1, NULL))
        return false;
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        if (!may_stand_in_identifier(g_utf8_get_char(at), at == name))
            return false;
    }
    return true;
}

static bool is_compiler_keyword(const char *name)
{
    return NL_LIST_FIND(nl_embedded_compiler_keywords, name, strlen(name));
}

bool nl_name_is_c_keyword(const char *name)
{
    return NL_LIST_FIND(nl_embedded_c_keywords, name, strlen(name)) || is_compiler_keyword(name);
}

bool nl_name_is_cpp_keyword(const char *name)
{
    return NL_LIST_FIND(nl_embedded_cpp_keywords, name, strlen(name)) || is_compiler_keyword(name);
}

bool nl_name_is_python_keyword(const char *name)
{
    return NL_LIST_FIND(nl_embedded_python_keywords, name, strlen(name));
}

bool nl_name_is_python_builtin(const char *name)
{
    return NL_LIST_FIND(nl_embedded_python_builtins, name, strlen(name));
}
