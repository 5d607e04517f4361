/* Looks for keywords, namesakes and tests. */
#include "rules/queries/names.h"

#include "rules/queries/parameters.h"
#include "words/case.h"
#include "words/identifier.h"
#include "words/lexicon.h"

#include <string.h>

bool nl_name_is_keyword_for(const NlIndex *index, NlId symbol, const char *name)
{
    const NlSymbol *record = nl_index_symbol(index, symbol);

    if (record->language == NL_LANGUAGE_PYTHON)
        return nl_name_is_python_keyword(name);
    bool is_plain_c = nl_index_file(index, record->place.file)->type == NL_FILE_C;
    return nl_name_is_c_keyword(name) || (!is_plain_c && nl_name_is_cpp_keyword(name));
}

bool nl_scope_has_member(const NlIndex *index, NlId scope, const char *name)
{
    NlText text = nl_index_find_text(index, name);

    return scope && text && nl_index_find_member(index, scope, text);
}

/* C's statics share a scope but not a unit, and its tags have a space of their own. */
static bool can_collide(const NlIndex *index, const NlSymbol *one, const NlSymbol *other)
{
    bool shares_space = one->space == other->space || one->space == NL_SPACE_MACRO ||
                        other->space == NL_SPACE_MACRO;

    return one->scope == other->scope && shares_space &&
           (one->flags & other->flags & NL_SYMBOL_LINKED ||
            nl_index_files_meet(index, one->place.file, other->place.file));
}

NlId nl_symbol_neighbour(const NlIndex *index, NlId symbol, NlText name)
{
    const NlSymbol *record = nl_index_symbol(index, symbol);
    NlScopeKind scope = nl_index_scope(index, record->scope)->kind;

    if (scope != NL_SCOPE_GLOBAL && scope != NL_SCOPE_NAMESPACE)
        return nl_index_find_member(index, record->scope, name);
    NL_EACH_NAMESAKE (id, index, name) {
        if (can_collide(index, record, nl_index_symbol(index, id)))
            return id;
    }
    return NL_NONE;
}

bool nl_name_is_taken(const NlIndex *index, NlId symbol, const char *name)
{
    NlText text = nl_index_find_text(index, name);

    return text && nl_symbol_neighbour(index, symbol, text);
}

bool nl_name_is_declared(const NlIndex *index, const char *name, unsigned kinds)
{
    NlText text = nl_index_find_text(index, name);

    NL_EACH_NAMESAKE (id, index, text) {
        if (text && kinds & 1U << nl_index_symbol(index, id)->kind)
            return true;
    }
    return false;
}

void nl_type_words(NlWords *words, const char *name)
{
    nl_words_split(words, name);
    if (words->count > 1 && words->at[words->count - 1].underscores &&
        nl_word_in(words->at[words->count - 1], "t s e"))
        words->count--;
}

bool nl_name_is_letter(const char *name)
{
    NlWords words;

    nl_words_split(&words, name);
    return words.count == 1 && nl_word_letters(words.at[0]).length == 1;
}

const char *nl_name_after_prefix(const char *name, NlWord prefix)
{
    name += strspn(name, "_");
    bool has_prefix = g_ascii_strncasecmp(name, prefix.text, prefix.length) == 0 &&
                      !g_ascii_islower(name[prefix.length]);

    return has_prefix ? name + prefix.length : NULL;
}

bool nl_symbol_file_is_named(const NlIndex *index, const NlSymbol *symbol, const char *name)
{
    g_autofree char *file = g_path_get_basename(nl_index_path(index, symbol->place.file));

    file[strcspn(file, ".")] = '\0';
    return g_ascii_strcasecmp(g_strdelimit(file, "-", '_'), name) == 0;
}

/* `test` is a verb, but not where there is a class `Test`. */
static bool is_noun(const NlIndex *index, NlWord word)
{
    g_autoptr(GString) type = g_string_new(NULL);

    nl_case_append_word(type, word, NL_SHAPE_CAPITAL);
    return !nl_word_is_verb(word) || nl_name_is_declared(index, type->str, 1U << NL_KIND_TYPE);
}

bool nl_symbol_is_accessor(const NlIndex *index, const NlSymbol *function)
{
    NlParameters parameters;
    NlWords words;

    nl_words_split(&words, nl_index_text(index, function->name));
    if (words.count == 0 || nl_word_is(words.at[0], "get"))
        return false;
    bool has_verb = words.count > 1 && nl_word_in(words.at[0], "clear has is mutable set");
    g_autofree char *member = g_strconcat(words.at[has_verb].text, "_", NULL);

    nl_parameters_of(&parameters, index, function->body);
    return function->detail || nl_scope_has_member(index, function->scope, member) ||
           (has_verb && nl_scope_has_member(index, function->scope, words.at[1].text)) ||
           (function->value != NL_VALUE_NOTHING && is_noun(index, words.at[0]) &&
            (parameters.count == 0 || !nl_word_in(words.at[0], "can has is should to")));
}

static bool path_has_word(const char *path, const char *words)
{
    while (*path) {
        size_t length = strcspn(path, "/_-.");
        NlWord word = {.text = path, .length = (uint8_t)MIN(length, NL_MAX_NAME_BYTES)};
        if (nl_word_in(word, words))
            return true;
        path += length + (path[length] != '\0');
    }
    return false;
}

bool nl_symbol_is_in_tests(const NlIndex *index, const NlSymbol *symbol)
{
    const char *path = nl_index_path(index, symbol->place.file);

    return path_has_word(path,
                         "test testbase tests testing testsuite unittest unittests conftest") ||
           strstr(path, "Test.") || strstr(path, "Tests.") || g_str_has_prefix(path, "t/");
}

bool nl_symbol_is_test_title(const NlIndex *index, const NlSymbol *symbol)
{
    return symbol->flags & NL_SYMBOL_BY_MACRO && nl_symbol_is_in_tests(index, symbol);
}

bool nl_symbol_is_for_platform(const NlIndex *index, const NlSymbol *symbol)
{
    return path_has_word(nl_index_path(index, symbol->place.file),
                         "amiga android apple beos cocoa compat cygwin darwin dos emscripten haiku "
                         "iocp ios jni mac macos macosx mingw msdos msvc os2 os400 osx vms w32 win "
                         "win32 win64 winapi wince windows winrt") ||
           strstr(nl_index_path(index, symbol->place.file), "win32");
}
