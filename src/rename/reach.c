/* Bounds a symbol's reach by its function, its translation units, or its language. */
#include "rename/reach.h"

const NlScope *nl_reach_function(const NlIndex *index, NlId symbol)
{
    const NlScope *scope = nl_index_scope(index, nl_index_symbol(index, symbol)->scope);

    while (scope->kind == NL_SCOPE_BLOCK) {
        const NlScope *parent = nl_index_scope(index, scope->parent);
        if (parent->kind != NL_SCOPE_BLOCK && parent->kind != NL_SCOPE_FUNCTION)
            return scope;
        scope = parent;
    }
    return scope->kind == NL_SCOPE_FUNCTION ? scope : NULL;
}

static bool symbol_covers(const NlIndex *index, NlId id, NlPlace place)
{
    const NlSymbol *symbol = nl_index_symbol(index, id);
    const NlScope *function = nl_reach_function(index, id);
    NlFileType type = nl_index_file(index, place.file)->type;
    bool is_python = symbol->language == NL_LANGUAGE_PYTHON;

    /* A Python parameter is also a keyword, at any call. */
    if (function && !(is_python && symbol->kind == NL_KIND_PARAMETER))
        return nl_scope_holds(function, place);
    if (is_python)
        return type == NL_FILE_PYTHON || type == NL_FILE_CYTHON;
    if (type == NL_FILE_PYTHON)
        return false;
    if (symbol->flags & NL_SYMBOL_LINKED)
        return true;
    if (type == NL_FILE_CYTHON)
        return nl_index_file(index, symbol->place.file)->type == NL_FILE_HEADER;
    return nl_index_files_may_meet(index, symbol->place.file, place.file);
}

bool nl_reach_covers(const NlBatch *batch, NlId group, NlPlace place)
{
    NL_EACH_IN_GROUP (symbol, batch, group) {
        if (symbol_covers(batch->index, symbol, place))
            return true;
    }
    return false;
}
