/* Decides, statement by statement, what the skim keeps. */
#include "lang/python/skim.h"

#include "lang/python/abridge.h"

/* CPython's limit. */
enum {
    MAX_BLOCKS = 100
};

typedef struct {
    uint32_t indentation;
    bool is_function;
    bool is_match;
    bool is_empty;    /* nothing of it has been written */
    bool has_content; /* its statement has to stay */
    /* A function that does anything is no stub, so its body shows where statements are left out. */
    bool owes_filler;
    /* The compound statement that it has last begun, which is taken out again if all is idle. */
    bool has_compound;
    bool compound_has_content;
    NlPyAbridgerState before_compound;
} Block;

typedef struct {
    NlPyAbridger out;
    Block blocks[MAX_BLOCKS + 1];
    unsigned depth;
    bool expects_block;
    bool has_given_up;
} Skim;

static void write_filler(Skim *skim, const char *filler)
{
    nl_py_abridger_start_line(&skim->out, skim->depth);
    nl_py_abridger_insert(&skim->out, filler);
}

static void start_statement(Skim *skim)
{
    Block *block = &skim->blocks[skim->depth];

    if (block->owes_filler)
        write_filler(skim, "0");
    nl_py_abridger_start_line(&skim->out, skim->depth);
}

static void note_statement(Block *block, bool is_kept)
{
    block->owes_filler = !is_kept && block->is_function;
    block->is_empty &= !is_kept;
    block->has_content |= is_kept;
}

static void end_compound(Skim *skim)
{
    Block *block = &skim->blocks[skim->depth];

    if (!block->has_compound)
        return;
    block->has_compound = false;
    if (!block->compound_has_content)
        nl_py_abridger_restore(&skim->out, block->before_compound);
    note_statement(block, block->compound_has_content);
}

static void end_block(Skim *skim)
{
    const Block *block = &skim->blocks[skim->depth];

    end_compound(skim);
    if (block->owes_filler || block->is_empty)
        write_filler(skim, block->owes_filler ? "0" : "pass");
    skim->blocks[--skim->depth].compound_has_content |= block->has_content;
}

/* Writes a simple statement, unless it is idle. Returns whether it did. */
static bool write_simple(Skim *skim, NlPyTokens statement)
{
    NlPyTokenKind first = statement.first->kind;
    bool is_alone = statement.end == statement.first + 1;
    bool shapes_function = skim->blocks[skim->depth].is_function &&
                           (first == NL_PY_TOKEN_RAISE || first == NL_PY_TOKEN_PASS ||
                            (first == NL_PY_TOKEN_NUMBER && is_alone));

    if (!shapes_function && nl_py_is_idle(&skim->out, statement))
        return false;
    start_statement(skim);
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
        if (!nl_py_is_simple_statement(&skim->out, statement))
            skim->has_given_up = true;
        else if (statement.first->kind != NL_PY_TOKEN_STRING ||
                 statement.first + 1 < statement.end ||
                 !block->is_empty) /* a docstring leaves no trace */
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
        block->before_compound = nl_py_abridger_save(&skim->out);
        start_statement(skim);
    } else {
        skim->has_given_up |= !block->has_compound;
        nl_py_abridger_start_line(&skim->out, skim->depth);
    }
    block->compound_has_content |=
        nl_py_abridge_header(&skim->out, (NlPyTokens){line.first, colon});
    skim->blocks[++skim->depth] = (Block){.is_function = kind == NL_PY_TOKEN_DEF,
                                          .is_match = kind == NL_PY_TOKEN_NAME && !block->is_match,
                                          .is_empty = true};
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
