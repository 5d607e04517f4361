/* A plain local stays where another name may be mistaken for it, or be mended into it. */
#include "lang/python/thinning.h"

#include "words/words.h"

#include <string.h>

/* `row` or `x2`. In a longer name, a digit may pass for a letter. */
static bool is_plain_word(const char *name)
{
    const char *end = name + strspn(name, "_");

    while (g_ascii_islower(*end))
        end++;
    while (g_ascii_isdigit(*end) && end - name < 4)
        end++;
    return !*end;
}

/* Appends the text without what is easily overlooked in it, and a space. */
static GString *append_looks(GString *looks, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        char letter = g_ascii_tolower(text[i]);
        if (letter != '_')
            g_string_append_c(looks, letter == '1' || letter == 'i' ? 'l' : letter);
    }
    return g_string_append_c(looks, ' ');
}

static void append_name_and_words(GString *looks, const char *name)
{
    NlWords words;

    append_looks(looks, name, strlen(name));
    nl_words_split(&words, name);
    for (unsigned i = 0; words.count > 1 && i < words.count; i++)
        append_looks(looks, words.at[i].text, words.at[i].length);
}

static bool may_be_left_out(const NlSymbol *symbol, const char *name)
{
    return !symbol->body && is_plain_word(name) &&
           (symbol->kind == NL_KIND_VARIABLE || symbol->flags & NL_SYMBOL_RECEIVER);
}

static void thin_scope(const NlIndex *facts, NlId scope, bool *is_plain, GString *others,
                       GString *own)
{
    g_string_assign(others, " ");
    NL_EACH_MEMBER (id, facts, scope) {
        const char *name = nl_index_name(facts, id);
        if (!is_plain_word(name))
            append_name_and_words(others, name);
    }
    if (!g_str_is_ascii(others->str))
        return;
    NL_EACH_MEMBER (id, facts, scope) {
        const char *name = nl_index_name(facts, id);
        is_plain[id] = may_be_left_out(nl_index_symbol(facts, id), name);
        if (is_plain[id] && others->len > 1) {
            append_looks(g_string_assign(own, " "), name, strlen(name));
            is_plain[id] = !strstr(others->str, own->str);
        }
    }
}

bool *nl_py_find_plain_locals(const NlIndex *facts)
{
    bool *is_plain = g_new0(bool, facts->symbols->len);
    /* The bases of a class may be named through the locals around it. */
    g_autofree bool *holds_class = g_new0(bool, facts->scopes->len);
    g_autoptr(GString) others = g_string_new(NULL);
    g_autoptr(GString) own = g_string_new(NULL);

    for (NlId id = facts->scopes->len - 1; id > 0; id--) {
        const NlScope *scope = nl_index_scope(facts, id);

        holds_class[scope->parent] |= holds_class[id] || scope->kind == NL_SCOPE_CLASS;
        if (!holds_class[id] && (scope->kind == NL_SCOPE_FUNCTION || scope->kind == NL_SCOPE_BLOCK))
            thin_scope(facts, id, is_plain, others, own);
    }
    for (unsigned i = 0; i < facts->marks->len; i++)
        is_plain[g_array_index(facts->marks, NlMark, i).symbol] = false;
    return is_plain;
}
