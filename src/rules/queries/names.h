/* Questions about names that several rules ask of the index. */
#pragma once

#include "index/index.h"
#include "words/words.h"

static inline bool nl_symbol_is_variable(const NlSymbol *symbol)
{
    return symbol->kind == NL_KIND_VARIABLE || symbol->kind == NL_KIND_PARAMETER ||
           symbol->kind == NL_KIND_GLOBAL || symbol->kind == NL_KIND_FIELD;
}

/* Whether `name` is a keyword in a language that sees the symbol. */
bool nl_name_is_keyword_for(const NlIndex *index, NlId symbol, const char *name);
bool nl_scope_has_member(const NlIndex *index, NlId scope, const char *name);
/* Whether something beside the symbol already has that name. A rename checks much more. */
bool nl_name_is_taken(const NlIndex *index, NlId symbol, const char *name);
/* What is called `name` in the symbol's own scope, and is seen together with it; or NL_NONE. */
NlId nl_symbol_neighbour(const NlIndex *index, NlId symbol, NlText name);
/* Whether the project has a symbol called `name` of one of the `kinds`, each 1 << NlKind. */
bool nl_name_is_declared(const NlIndex *index, const char *name, unsigned kinds);
/* What follows a name's first word, if that is `prefix` in any case; else NULL. */
const char *nl_name_after_prefix(const char *name, NlWord prefix);
/* The words of a type's name, without a `_t`, `_s` or `_e`. */
void nl_type_words(NlWords *words, const char *name);

/* Whether a C++ function is named after the member or the quantity that it hands out or sets. */
bool nl_symbol_is_accessor(const NlIndex *index, const NlSymbol *function);
/* Whether the symbol is declared in a file or folder of tests. */
bool nl_symbol_is_in_tests(const NlIndex *index, const NlSymbol *symbol);
/* Whether a macro declares it there, which makes it the title of a test. */
bool nl_symbol_is_test_title(const NlIndex *index, const NlSymbol *symbol);
/* Whether its file or folder adapts the project to a system with customs of its own. */
bool nl_symbol_is_for_platform(const NlIndex *index, const NlSymbol *symbol);
/* Whether it is one letter, with any digits and outer underscores: `x1`, `p_`. */
bool nl_name_is_letter(const char *name);
/* Whether the symbol's file has that name before its extension, in any case and with `-` for `_`.
 */
bool nl_symbol_file_is_named(const NlIndex *index, const NlSymbol *symbol, const char *name);
