/* Finds the functions that an extern block asks of one of the project's headers in vain. */
#include "bindings/cython/cython.h"
#include "bindings/foreign/foreign.h"
#include "words/nearest.h"

#include <string.h>

/* The project's header that an extern block names, or NL_NONE. */
static NlId find_header(const NlIndex *index, const NlLexeme *string)
{
    g_autofree char *included = nl_lexeme_text(string);

    for (NlId file = 1; file < index->files->len; file++) {
        const char *path = nl_index_path(index, file);
        if (!nl_is_c_file(index, file) || !g_str_has_suffix(path, included))
            continue;
        size_t start = strlen(path) - strlen(included);
        if (start == 0 || path[start - 1] == '/')
            return file;
    }
    return NL_NONE;
}

static bool is_declared_in_c(const NlIndex *index, const char *name)
{
    NlText text = nl_index_find_text(index, name);

    NL_EACH_NAMESAKE (id, index, text) {
        if (text && nl_index_symbol(index, id)->language == NL_LANGUAGE_C)
            return true;
    }
    return false;
}

/* A header passes on whatever it includes, so only a near miss of its own names is sure to be
 * broken. */
static void check_function(NlJoin *join, NlId header, NlPlace place, const char *name)
{
    const NlIndex *index = join->index;
    g_autoptr(GPtrArray) choices = g_ptr_array_new_null_terminated(1, NULL, true);

    if (is_declared_in_c(index, name))
        return;
    for (NlId id = 1; id < index->symbols->len; id++) {
        const NlSymbol *symbol = nl_index_symbol(index, id);
        if (symbol->kind == NL_KIND_FUNCTION && symbol->flags & NL_SYMBOL_EXPORTED &&
            nl_index_files_meet(index, symbol->place.file, header))
            g_ptr_array_add(choices, (char *)nl_index_name(index, id));
    }
    if (nl_nearest_word(name, (const char *const *)choices->pdata) &&
        !nl_foreign_may_be_made(join, name))
        nl_join_report_broken(join, place, name, choices);
}

static void check_block(NlJoin *join, NlId file, const NlLexeme *start, NlId header)
{
    const NlLexeme *end = nl_cython_block_end(start);
    const NlLexeme *first = start;

    while (first < end && first[-1].kind != ':')
        first++;
    for (const NlLexeme *at = first; at < end; at++) {
        const NlLexeme *line = nl_lexeme_line_start(at);
        bool is_function = at->kind == NL_LEXEME_WORD && at[1].kind == '(' && at != line &&
                           at[2].kind != '*' && !nl_lexeme_bracket(at);
        if (!is_function || nl_lexeme_is(line, "ctypedef") ||
            nl_lexeme_column(line) != nl_lexeme_column(first + (first->kind == '\n')))
            continue;
        g_autofree char *name = nl_lexeme_text(at);
        check_function(join, header, (NlPlace){file, at->offset}, name);
    }
}

void nl_cython_find_typos(NlJoin *join)
{
    for (NlId file = 1; file < join->index->files->len; file++) {
        if (nl_index_file(join->index, file)->type != NL_FILE_CYTHON ||
            !strstr(nl_join_text(join, file)->text, "extern from"))
            continue;
        g_autoptr(GArray) lexemes = nl_lexemes_read(nl_join_text(join, file));
        NL_EACH_LEXEME (at, lexemes) {
            bool opens_block = nl_lexeme_is(at, "extern") && nl_lexeme_is(at + 1, "from") &&
                               at[2].kind == NL_LEXEME_STRING;
            NlId header = opens_block ? find_header(join->index, at + 2) : NL_NONE;
            if (header)
                check_block(join, file, nl_lexeme_line_start(at), header);
        }
    }
}
