/* Decides which statements the skim keeps, and nests them. */
#include "lang/python/skim/skim.h"

#include "lang/python/skim/ingredients.h"
#include "lang/python/skim/lines.h"
#include "lang/python/skim/statements.h"

/* CPython's limit. */
enum {
    MAX_BLOCKS = 100
};

/* Statements at one indentation. Nodes are named by their indexes in the tree. */
typedef struct Block {
    uint32_t indentation;
    uint32_t parent; /* the node that its statements are children of */
    bool is_match;
    bool is_empty;    /* none of its statements was kept */
    bool has_content; /* its clause has to stay */

    uint32_t decorated;   /* the node that holds the decorators just read, if any */
    uint32_t compound;    /* the compound statement that may have further clauses, if any */
    uint32_t content_end; /* the clauses of that statement from this node on are idle */

    struct Block *function; /* the body of the function that it is in, if any */
    /* The rest is about such a body. */
    bool has_left_out;    /* its last statement so far was idle */
    bool looks_like_stub; /* what was kept ends like a stub or a plain getter */
    bool returns_unknown; /* no further `return` can tell what the function gives */
} Block;

typedef struct {
    NlPyAbridger out;
    NlPyTree *tree;
    Block blocks[MAX_BLOCKS + 1];
    unsigned depth;
    bool expects_block;
    bool has_given_up;
} Skim;

static const NlPyNode *parse_shape(Skim *skim)
{
    const NlPyNode *root = nl_py_shape_parse(skim->out.shape);

    skim->has_given_up |= !root;
    return root;
}

/* Adds `count` nodes of the shape, from `first` on, as the next statement of the block. */
static uint32_t add_statement(Skim *skim, const NlPyNode *first, uint32_t count)
{
    const Block *block = &skim->blocks[skim->depth];
    uint32_t index = nl_py_shape_copy(skim->out.shape, first, count, skim->tree,
                                      block->decorated ? block->decorated : block->parent);

    if (skim->depth && !block->decorated)
        nl_py_node(skim->tree, index)->role = NL_PY_ROLE_BODY;
    return index;
}

/* Returns the index of the statement. */
static uint32_t add_shape(Skim *skim)
{
    const NlPyNode *root = parse_shape(skim);
    uint32_t index = 0;

    NL_EACH_CHILD (statement, root)
        index = add_statement(skim, statement, statement->size);
    return index;
}

/* Parses the parameters of a function, or the names of an import, one at a time. */
static void add_items(Skim *skim, NlPyTokens list, NlPyRole role, uint32_t parent)
{
    bool is_parameter = role == NL_PY_ROLE_PARAMETER;

    while (list.first < list.end && !skim->has_given_up) {
        NlPyTokens item = {list.first, nl_py_tokens_find_separator(list, NL_PY_TOKEN_COMMA)};

        nl_py_shape_reset(skim->out.shape);
        nl_py_shape_insert(skim->out.shape, is_parameter ? "def _(" : "from _ import");
        nl_py_abridge_parameter(&skim->out, item);
        nl_py_shape_insert(skim->out.shape, is_parameter ? "):0" : "");
        const NlPyNode *node = nl_py_child(nl_py_first(parse_shape(skim)), role);
        if (node)
            nl_py_shape_copy(skim->out.shape, node, node->size, skim->tree, parent);
        list.first = item.end + 1;
    }
}

/* A function that does anything is no stub, so its body must show that something was left out. */
static void add_filler(Skim *skim)
{
    nl_py_shape_reset(skim->out.shape);
    nl_py_shape_insert(skim->out.shape, "0");
    add_shape(skim);
}

static void close_node(const Skim *skim, uint32_t index)
{
    NlPyNode *node = nl_py_node(skim->tree, index);

    node->size = skim->tree->nodes->len - index;
    node->end = MAX(node->end, node[node->size - 1].end);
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
    bool is_kept = block->content_end > block->compound;

    if (!block->compound)
        return;
    g_array_set_size(skim->tree->nodes, block->content_end);
    if (is_kept)
        close_node(skim, block->compound);
    if (block->decorated)
        close_node(skim, block->decorated);
    block->compound = block->decorated = 0;
    block->looks_like_stub &= !is_kept;
    note_statement(block, is_kept);
}

static void end_block(Skim *skim)
{
    const Block *block = &skim->blocks[skim->depth];

    end_compound(skim);
    skim->has_given_up |= block->decorated;
    if (block->function == block && block->has_left_out &&
        (block->is_empty || block->looks_like_stub))
        add_filler(skim);
    close_node(skim, block->parent);
    if (block->has_content)
        skim->blocks[skim->depth - 1].content_end = skim->tree->nodes->len;
    skim->depth--;
}

static bool is_needless_return(const Skim *skim, NlPyTokens statement)
{
    Block *function = skim->blocks[skim->depth].function;

    /* The last statement may tell which class the function makes. */
    if (statement.first->kind != NL_PY_TOKEN_RETURN || !function ||
        function == &skim->blocks[skim->depth])
        return false;
    if (function->returns_unknown)
        return !nl_py_is_marked(&skim->out, statement);
    function->returns_unknown =
        nl_py_is_unknown_value(&skim->out, (NlPyTokens){statement.first + 1, statement.end});
    return false;
}

/* `from a import (b, c)` is parsed as `from a import b`, and then its other names. */
static void add_import(Skim *skim, NlPyTokens statement)
{
    NlPyTokens names = {statement.first + 1, statement.end};
    const NlPyToken *keyword = nl_py_tokens_find(names, NL_PY_TOKEN_IMPORT);

    names.first = MIN(keyword + 1, statement.end);
    nl_py_abridge_statement(&skim->out, (NlPyTokens){statement.first, names.first});
    if (names.first < names.end && names.first + names.first->size == names.end &&
        names.first->kind == NL_PY_TOKEN_OPEN)
        names = nl_py_tokens_inside(names.first);

    const NlPyToken *comma = nl_py_tokens_find_separator(names, NL_PY_TOKEN_COMMA);
    nl_py_abridge_parameter(&skim->out, (NlPyTokens){names.first, comma});
    uint32_t index = add_shape(skim);
    if (index && comma < names.end) {
        add_items(skim, (NlPyTokens){comma + 1, names.end}, NL_PY_ROLE_NAME, index);
        close_node(skim, index);
    }
}

/* Adds a simple statement, unless it is idle. Returns whether it did. */
static bool add_simple(Skim *skim, NlPyTokens statement)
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
        add_filler(skim);
    nl_py_shape_reset(skim->out.shape);
    if (first == NL_PY_TOKEN_IMPORT) {
        add_import(skim, statement);
    } else {
        nl_py_abridge_statement(&skim->out, statement);
        add_shape(skim);
    }
    return true;
}

static void skim_simple_statements(Skim *skim, NlPyTokens rest)
{
    Block *block = &skim->blocks[skim->depth];

    end_compound(skim);
    while (rest.first < rest.end) {
        NlPyTokens statement = {rest.first, nl_py_tokens_find(rest, NL_PY_TOKEN_SEMICOLON)};
        rest.first = statement.end + (statement.end < rest.end);
        if (block->decorated || !nl_py_is_simple_statement(&skim->out, statement)) {
            skim->has_given_up = true;
            return;
        }
        bool is_docstring = block->is_empty && statement.first->kind == NL_PY_TOKEN_STRING &&
                            statement.end == statement.first + 1;
        if (!is_docstring)
            note_statement(block, add_simple(skim, statement));
    }
}

static void skim_decorator(Skim *skim, NlPyTokens line)
{
    Block *block = &skim->blocks[skim->depth];

    end_compound(skim);
    nl_py_shape_reset(skim->out.shape);
    nl_py_abridge_decorator(&skim->out, line);
    nl_py_shape_insert(skim->out.shape, "\nclass a:pass");
    const NlPyNode *decorated = nl_py_first(parse_shape(skim));
    if (!decorated)
        return;
    if (!block->decorated)
        block->decorated = add_statement(skim, decorated, 1);
    add_statement(skim, decorated + 1, decorated[1].size);
}

/* What must stand before a clause for it to be parsed alone; "" for a statement's first. */
static const char *lead_in(const Skim *skim, const NlPyToken *keyword)
{
    if (keyword->kind == NL_PY_TOKEN_ELSE)
        return "if 0:pass\n";
    if (keyword->kind == NL_PY_TOKEN_EXCEPT)
        return "try:pass\n";
    return skim->blocks[skim->depth].is_match ? "match 0:\n " : "";
}

/* Adds the clause up to its colon, and opens its block. */
static bool add_header(Skim *skim, NlPyTokens header)
{
    Block *block = &skim->blocks[skim->depth];
    NlPyTokenKind kind = nl_py_tokens_keyword(header)->kind;
    Block inner = {.is_match = kind == NL_PY_TOKEN_NAME && !block->is_match,
                   .is_empty = true,
                   .function = kind == NL_PY_TOKEN_DEF ? block + 1 : block->function};

    nl_py_shape_reset(skim->out.shape);
    nl_py_shape_insert(skim->out.shape, lead_in(skim, header.first));
    inner.has_content = nl_py_abridge_header(&skim->out, header);
    nl_py_shape_insert(skim->out.shape, inner.is_match ? "\n case 0:pass" : "pass");
    const NlPyNode *root = parse_shape(skim);
    if (!root)
        return false;

    const NlPyNode *body = root + root->size - 1;
    if (inner.is_match)
        body = nl_py_parent(body);
    const NlPyNode *clause = nl_py_parent(body);
    if (body->role != NL_PY_ROLE_BODY ||
        (block->decorated && kind != NL_PY_TOKEN_DEF && kind != NL_PY_TOKEN_CLASS))
        return false;
    if (block->compound)
        inner.parent =
            nl_py_shape_copy(skim->out.shape, clause, body - clause, skim->tree, block->compound);
    else
        inner.parent = block->compound = block->content_end =
            add_statement(skim, clause, body - clause);
    skim->blocks[++skim->depth] = inner;

    const NlPyToken *parameters = nl_py_find_parameters(&skim->out, header);
    if (parameters)
        add_items(skim, nl_py_tokens_inside(parameters), NL_PY_ROLE_PARAMETER, inner.parent);
    return true;
}

static void skim_clause(Skim *skim, NlPyTokens line, const NlPyToken *colon)
{
    bool continues = line.first->kind == NL_PY_TOKEN_ELSE || line.first->kind == NL_PY_TOKEN_EXCEPT;

    if (!continues)
        end_compound(skim);
    if ((continues && !skim->blocks[skim->depth].compound) ||
        !add_header(skim, (NlPyTokens){line.first, colon})) {
        skim->has_given_up = true;
        return;
    }
    skim->expects_block = colon + 1 == line.end;
    if (!skim->expects_block) {
        skim_simple_statements(skim, (NlPyTokens){colon + 1, line.end});
        end_block(skim);
    }
}

static void skim_line(Skim *skim, NlPyTokens line)
{
    if (skim->out.text[line.first->start] == '@') {
        skim_decorator(skim, line);
        return;
    }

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

static bool skim_lines(Skim *skim, const GArray *lines)
{
    for (guint i = 0; !skim->has_given_up && i < lines->len; i++) {
        const NlPyLine *line = &g_array_index(lines, NlPyLine, i);

        follow_indentation(skim, line->indentation);
        skim->out.is_ingredient = line->is_ingredient;
        skim_line(skim, line->tokens);
    }
    if (skim->has_given_up || skim->expects_block)
        return false;
    follow_indentation(skim, 0);
    end_compound(skim);
    close_node(skim, 0);
    return !skim->has_given_up && !skim->blocks[0].decorated;
}

NlPyTree *nl_py_skim(NlPyGrammar *grammar, const NlSource *source)
{
    g_autoptr(NlPyShape) shape = nl_py_shape_new(grammar, source);
    Skim skim = {.out = {.text = source->text, .shape = shape},
                 .tree = nl_py_tree_new(source->length)};
    g_autoptr(NlPyLines) lines = nl_py_lines_new(source, skim.tree->comments);

    if (lines)
        nl_py_find_ingredients(lines, source->text);
    if (!lines || !skim_lines(&skim, lines->all))
        g_clear_pointer(&skim.tree, nl_py_tree_free);
    return skim.tree;
}
