/* The records that both the parser's side and the linking side make. */
#include "lang/c/facts.h"

#include <string.h>
#include <xxhash.h>

uint64_t nl_c_key_text(uint64_t key, const char *text)
{
    return XXH3_64bits_withSeed(text, strlen(text), key) | 1;
}

uint64_t nl_c_key_number(uint64_t key, uint64_t number)
{
    return XXH3_64bits_withSeed(&number, sizeof number, key) | 1;
}

NlId nl_c_global_scope(NlIndex *facts)
{
    return nl_index_add_scope(facts,
                              (NlScope){.key = nl_c_key_text(0, "::"), .kind = NL_SCOPE_GLOBAL});
}

bool nl_c_is_outside(const char *path)
{
    return path[0] == '/' || path[0] == '<';
}

NlFileType nl_c_file_type(const char *path)
{
    NlFileType type = nl_file_type_by_extension(path);

    return type == NL_FILE_C || type == NL_FILE_CPP ? type : NL_FILE_HEADER;
}

NlId nl_c_add_macro(NlIndex *facts, NlText name, NlPlace place, uint32_t flags)
{
    const char *path = nl_index_path(facts, place.file);
    const char *spelling = nl_index_text(facts, name);

    if (nl_c_is_outside(path))
        flags |= NL_SYMBOL_OUTSIDE;
    else if (nl_c_file_type(path) == NL_FILE_HEADER)
        flags |= NL_SYMBOL_EXPORTED;
    if (!(flags & NL_SYMBOL_CALLABLE))
        flags |= NL_C_OBJECT_LIKE;

    NlSymbol macro = {
        .key = nl_c_key_text(nl_c_key_text(nl_c_key_text(0, "#"), path), spelling),
        .name = name,
        .scope = nl_c_global_scope(facts),
        .place = place,
        .flags = flags | NL_SYMBOL_DEFINED,
        .kind = NL_KIND_MACRO,
        .space = NL_SPACE_MACRO,
    };
    return nl_index_add_symbol(facts, macro);
}
