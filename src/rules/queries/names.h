/* Questions about names that several rules ask of the index. */
#pragma once

#include "index/index.h"
#include "words/words.h"

/* Whether `name` is a keyword in a language that sees the symbol. */
bool nl_name_is_keyword_for(const NlIndex *index, NlId symbol, const char *name);
bool nl_scope_has_member(const NlIndex *index, NlId scope, const char *name);
/* Whether something beside the symbol already has that name. A rename checks much more. */
bool nl_name_is_taken(const NlIndex *index, NlId symbol, const char *name);
/* Whether two symbols of one scope are ever seen together: C's statics share a scope, not a unit.
 */
bool nl_symbols_meet(const NlIndex *index, const NlSymbol *one, const NlSymbol *other);
/* Whether the project has a symbol called `name` of one of the `kinds`, each 1 << NlKind. */
bool nl_name_is_declared(const NlIndex *index, const char *name, unsigned kinds);
/* The words of a type's name, without a `_t`, `_s` or `_e`. */
void nl_type_words(NlWords *words, const char *name);

/* Whether the symbol is declared in a file or folder of tests. */
bool nl_symbol_is_in_tests(const NlIndex *index, const NlSymbol *symbol);
