/* Decides, statement by statement, what the skim keeps. */
#include "lang/python/skim.h"

#include "lang/python/abridge.h"

/* CPython's limit. */
enum {
    MAX_BLOCKS = 100
};

typedef struct Block {
    uint32_t indentation;
    bool is_match;
    bool is_empty;    /* nothing of it has been written */
    bool has_content; /* its clause has to stay */
    /* The compound statement that it has last begun. Its idle clauses are taken out again. */
    bool has_compound;
    bool compound_has_content;
    NlPyAbridgerState after_content;

    struct Block *function; /* the body of the function that it is in, if any */
    /* The rest is about such a body. */
    bool has_left_out;    /* its last statement so far was idle */
    bool looks_like_stub; /* what has been written ends like a stub or a plain getter */
    bool returns_unknown; /* no further `return` can tell what the function gives */
} Block;

typedef struct {
    NlPyAbridger out;
    Block blocks[MAX_BLOCKS + 1];
    unsigned depth;
    bool expects_block;
    bool has_given_up;
} Skim;

static void write_filler(Skim *skim)
{
    nl_py_abridger_start_line(&skim->out, skim->depth);
    nl_py_abridger_insert(&skim->out, skim->blocks[skim->depth].has_left_out ? "0" : "pass");
}

static void note_statement(Block *block, bool is_kept)
{
    block->has_left_out = !is_kept;
    block->is_empty &= !is_kept;
    block->has_content |= is_kept;
}

static void end_compound(Skim *skim)
{
    Block *block = &skim->blocks[skim->depth];

    if (!block->has_compound)
        return;
    block->has_compound = false;
    block->looks_like_stub &= !block->compound_has_content;
    nl_py_abridger_restore(&skim->out, block->after_content);
    note_statement(block, block->compound_has_content);
}

static void end_block(Skim *skim)
{
    const Block *block = &skim->blocks[skim->depth];

    end_compound(skim);
    if (block->is_empty || (block->has_left_out && block->looks_like_stub))
        write_filler(skim);
    Block *outer = &skim->blocks[--skim->depth];
    if (block->has_content) {
        outer->compound_has_content = true;
        outer->after_content = nl_py_abridger_save(&skim->out);
    }
}

static bool is_needless_return(const Skim *skim, NlPyTokens statement)
{
    Block *function = skim->blocks[skim->depth].function;

    if (statement.first->kind != NL_PY_TOKEN_RETURN || !function)
        return false;
    if (function->returns_unknown)
        return !nl_py_is_marked(&skim->out, statement);
    function->returns_unknown =
        nl_py_is_unknown_value(&skim->out, (NlPyTokens){statement.first + 1, statement.end});
    return false;
}

/* Writes a simple statement, unless it is idle. Returns whether it did. */
static bool write_simple(Skim *skim, NlPyTokens statement)
{
    Block *block = &skim->blocks[skim->depth];
    NlPyTokenKind first = statement.first->kind;
    bool may_be_stub = first == NL_PY_TOKEN_RAISE || first == NL_PY_TOKEN_PASS ||
                       (first == NL_PY_TOKEN_NUMBER && statement.end == statement.first + 1);
    bool is_body = block->function == block;

    if (is_needless_return(skim, statement) ||
        (!(is_body && may_be_stub) && nl_py_is_idle(&skim->out, statement)))
        return false;
    block->looks_like_stub = is_body && (may_be_stub || first == NL_PY_TOKEN_RETURN);
    if (block->looks_like_stub && block->is_empty && block->has_left_out)
        write_filler(skim);
    nl_py_abridger_start_line(&skim->out, skim->depth);
    nl_py_abridge_statement(&skim->out, statement);
    return true;
}

static void skim_simple_statements(Skim *skim, NlPyTokens rest)
{
    Block *block = &skim->blocks[skim->depth];

    end_compound(skim);
    while (rest.first < rest.end) {
        NlPyTokens statement = {rest.first, nl_py_tokens_find(rest, NL_PY_TOKEN_SEMICOLON)};
        rest.first = statement.end + (statement.end < rest.end);
        if (!nl_py_is_simple_statement(&skim->out, statement)) {
            skim->has_given_up = true;
            return;
        }
        bool is_docstring = block->is_empty && statement.first->kind == NL_PY_TOKEN_STRING &&
                            statement.end == statement.first + 1;
        if (!is_docstring)
            note_statement(block, write_simple(skim, statement));
    }
}

static void skim_clause(Skim *skim, NlPyTokens line, const NlPyToken *colon)
{
    Block *block = &skim->blocks[skim->depth];
    NlPyTokenKind kind = line.first[line.first->kind == NL_PY_TOKEN_ASYNC].kind;

    if (kind != NL_PY_TOKEN_ELIF && kind != NL_PY_TOKEN_ELSE) {
        end_compound(skim);
        block->has_compound = true;
        block->compound_has_content = false;
        block->after_content = nl_py_abridger_save(&skim->out);
    }
    skim->has_given_up |= !block->has_compound;
    nl_py_abridger_start_line(&skim->out, skim->depth++);
    block[1] = (Block){
        .is_match = kind == NL_PY_TOKEN_NAME && !block->is_match,
        .is_empty = true,
        .has_content = nl_py_abridge_header(&skim->out, (NlPyTokens){line.first, colon}),
        .function = kind == NL_PY_TOKEN_DEF ? block + 1 : block->function,
    };
    skim->expects_block = colon + 1 == line.end;
    if (!skim->expects_block) {
        skim_simple_statements(skim, (NlPyTokens){colon + 1, line.end});
        end_block(skim);
    }
}

static void skim_line(Skim *skim, NlPyTokens line)
{
    NlPyTokenKind first = line.first->kind;
    bool is_clause = (first >= NL_PY_TOKEN_IF && first <= NL_PY_TOKEN_ASYNC) ||
                     line.end[-1].kind == NL_PY_TOKEN_COLON || skim->blocks[skim->depth].is_match;
    if (!is_clause) {
        skim_simple_statements(skim, line);
        return;
    }

    const NlPyToken *colon = line.end[-1].kind == NL_PY_TOKEN_COLON
                                 ? line.end - 1
                                 : nl_py_tokens_find(line, NL_PY_TOKEN_COLON);
    if (colon == line.end || colon == line.first || skim->depth == MAX_BLOCKS)
        skim->has_given_up = true;
    else
        skim_clause(skim, line, colon);
}

static void follow_indentation(Skim *skim, uint32_t indentation)
{
    if (skim->expects_block) {
        skim->blocks[skim->depth].indentation = indentation;
        skim->has_given_up |= indentation <= skim->blocks[skim->depth - 1].indentation;
        skim->expects_block = false;
    }
    while (indentation < skim->blocks[skim->depth].indentation)
        end_block(skim);
    skim->has_given_up |= indentation != skim->blocks[skim->depth].indentation;
}

static bool skim_file(Skim *skim, const NlSource *source, GArray *comments)
{
    g_auto(NlPyLines) lines;

    nl_py_lines_init(&lines, source, comments);
    while (!skim->has_given_up && nl_py_lines_next(&lines)) {
        follow_indentation(skim, lines.indentation);
        skim_line(skim, (NlPyTokens){lines.tokens, lines.tokens + lines.token_count});
    }
    if (skim->has_given_up || skim->expects_block || lines.has_given_up)
        return false;
    follow_indentation(skim, 0);
    end_compound(skim);
    nl_py_abridger_start_line(&skim->out, 0);
    return true;
}

bool nl_py_skim(const NlSource *source, NlPyExcerpt *excerpt, GArray *comments)
{
    Skim skim = {.out = nl_py_abridger_new(source, excerpt)};
    return skim_file(&skim, source, comments);
}
