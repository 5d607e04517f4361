/* Reads an export list as words and shell patterns, with or without C++ qualifiers before them. */
#include "lang/c/study/exports.h"

#include "lang/c/facts.h"
#include "lang/c/study/linker_names.h"

#include <fnmatch.h>
#include <string.h>

typedef struct {
    const NlCStudy *study;
    const char *text;
    bool has_cpp;
    NlPlace place; /* of the entry */
} Reader;

static bool is_pattern_byte(char byte)
{
    return nl_is_word_byte(byte) || (byte && strchr("*?[]", byte));
}

static bool is_listable(const Reader *reader, const NlSymbol *symbol)
{
    return nl_c_has_link_name(symbol) ||
           (reader->has_cpp && (symbol->flags & NL_C_CPP) && symbol->kind != NL_KIND_FIELD &&
            !(symbol->flags & (NL_SYMBOL_OUTSIDE | NL_SYMBOL_ALIAS)) &&
            (symbol->flags & (NL_SYMBOL_EXPORTED | NL_SYMBOL_PRIVATE | NL_SYMBOL_LINKED)));
}

/* Whether exactly the symbol's namespaces and classes are written before the entry. */
static bool has_its_qualifier(const Reader *reader, NlId id)
{
    const NlIndex *index = reader->study->index;
    g_autofree char *qualified = nl_index_qualified_name(index, id);
    size_t length = nl_c_has_link_name(nl_index_symbol(index, id))
                        ? 0
                        : strlen(qualified) - strlen(nl_index_name(index, id));
    if (length > reader->place.offset)
        return false;
    const char *start = reader->text + reader->place.offset - length;

    return strncmp(start, qualified, length) == 0 &&
           (start - reader->text < 2 ||
            (strncmp(start - 2, "::", 2) != 0 && !is_pattern_byte(start[-1])));
}

/* Returns whether the entry moves with some symbol. */
static bool follow_name(const Reader *reader, const char *name)
{
    const NlCStudy *study = reader->study;
    const GArray *symbols = nl_c_wide_symbols(study, nl_index_intern(study->index, name));
    bool is_followed = false;

    for (guint i = 0; i < symbols->len; i++) {
        NlId id = g_array_index(symbols, NlId, i);
        const NlSymbol *symbol = nl_index_symbol(study->index, id);
        if (is_listable(reader, symbol) && has_its_qualifier(reader, id)) {
            nl_index_add_use(study->added,
                             (NlUse){reader->place, symbol->name, id, NL_NONE, NL_USE_IN_STRING});
            is_followed = true;
        }
    }
    for (guint i = 0; !is_followed && i < symbols->len; i++) {
        if (is_listable(reader, nl_index_symbol(study->index, g_array_index(symbols, NlId, i))))
            nl_c_pin(study, g_array_index(symbols, NlId, i), NL_PIN_STRING, reader->place,
                     "an export list may name it among its C++ symbols");
    }
    return is_followed;
}

static bool is_prefix_of_a_word(const NlCStudy *study, const char *prefix)
{
    size_t length = strlen(prefix);

    for (guint i = 0; i < study->texts->len; i++) {
        const NlCText *text = g_ptr_array_index(study->texts, i);
        for (const NlCToken *token = nl_c_tokens_first(&text->tokens);
             !text->is_outside && token->kind; token++) {
            if (token->length > length && memcmp(token->text, prefix, length) == 0)
                return true;
        }
    }
    return false;
}

static void guard_against_pattern(const Reader *reader, const char *pattern, const char *name)
{
    const NlCStudy *study = reader->study;
    const GPtrArray *new_names = nl_wanted_new_names(study->wanted, name);

    for (guint i = 0; new_names && i < new_names->len; i++) {
        if (fnmatch(pattern, name, 0) == fnmatch(pattern, new_names->pdata[i], 0))
            continue;
        const GArray *symbols = nl_c_wide_symbols(study, nl_index_intern(study->index, name));
        for (guint j = 0; j < symbols->len; j++) {
            if (is_listable(reader, nl_index_symbol(study->index, g_array_index(symbols, NlId, j))))
                nl_c_pin_taken(study, g_array_index(symbols, NlId, j),
                               nl_index_intern(study->index, new_names->pdata[i]), reader->place,
                               "a pattern in an export list fits only one of the two names");
        }
    }
}

/* `add*` follows `add` if it can fit nothing else, such as `add_all`. */
static void read_pattern(const Reader *reader, const char *pattern)
{
    const NlCStudy *study = reader->study;
    const GPtrArray *names = nl_wanted_names(study->wanted);
    g_autofree char *stem = g_strndup(pattern, strlen(pattern) - g_str_has_suffix(pattern, "*"));

    if (nl_wanted_has(study->wanted, stem, strlen(stem)) && !is_prefix_of_a_word(study, stem) &&
        follow_name(reader, stem))
        return;
    for (guint i = 0; i < names->len; i++)
        guard_against_pattern(reader, pattern, g_ptr_array_index(names, i));
}

static void read_entry(const Reader *reader, const char *entry)
{
    const NlCStudy *study = reader->study;
    size_t length = strlen(entry);
    const char *after = reader->text + reader->place.offset + length;

    if (after[0] == ':' && after[1] != ':')
        return;
    if (strpbrk(entry, "*?["))
        read_pattern(reader, entry);
    else if (nl_wanted_has(study->wanted, entry, length))
        follow_name(reader, entry);
    else if (entry[0] == '_' && nl_wanted_has(study->wanted, entry + 1, length - 1))
        nl_c_pin_link_name(study, entry + 1, reader->place,
                           "an export list names it with an underscore");
}

void nl_c_follow_export_list(const NlCStudy *study, NlId file, const NlSource *source)
{
    Reader reader = {study, source->text, strstr(source->text, "\"C++\"") != NULL, {file, 0}};

    for (uint32_t end = 0; end < source->length; reader.place.offset = ++end) {
        while (is_pattern_byte(source->text[end]))
            end++;
        g_autofree char *entry =
            g_strndup(source->text + reader.place.offset, end - reader.place.offset);
        if (*entry && strcmp(entry, "*") != 0)
            read_entry(&reader, entry);
    }
}
