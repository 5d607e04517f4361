/* Copies tree-sitter's tree into ours, in one walk that does not recurse. */
#include "lang/python/parse.h"

#include "index/shadow.h"
#include "lang/python/arena.h"
#include "lang/python/context.h"
#include "lang/python/doctest.h"
#include "lang/python/parser.h"

#include <string.h>

#define PARSE_ERROR g_quark_from_static_string("nl-python-parse-error")

typedef struct {
    NlPyGrammar *grammar;
    const NlWanted *wanted;
    NlPyParser parser;
    NlPyTree *tree;
    bool is_too_deep;
} Parse;

/* A text to parse: the file, or an excerpt of it. */
typedef struct {
    const char *text;
    uint32_t length;
    const GArray *spans; /* NULL for the file itself */
} Input;

/* What the children of a tree-sitter node become part of. */
typedef struct {
    uint32_t parent;
    uint8_t role; /* for those that have none of their own */
    uint16_t flags;
    bool closes; /* `parent` was made for this very node */
} Frame;

static bool copy_text(Parse *parse, const Input *input, Frame frame, bool may_be_broken);

NlPlace nl_py_place_in_spans(const GArray *spans, uint32_t offset)
{
    uint32_t low = 0;
    uint32_t high = spans->len;

    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const NlShadowSpan *span = &g_array_index(spans, NlShadowSpan, middle);
        if (offset < span->offset)
            high = middle;
        else if (offset >= span->offset + span->length)
            low = middle + 1;
        else
            return (NlPlace){span->place.file, span->place.offset + offset - span->offset};
    }
    return (NlPlace){0};
}

static NlComment file_range(const Input *input, uint32_t start, uint32_t end)
{
    if (!input->spans)
        return (NlComment){start, end};
    uint32_t first = nl_py_place_in_spans(input->spans, start).offset;
    uint32_t last = nl_py_place_in_spans(input->spans, end - 1).offset;
    return (NlComment){first, end > start ? MAX(first, last + 1) : first};
}

static NlComment range_of(const Input *input, TSNode node)
{
    return file_range(input, ts_node_start_byte(node), ts_node_end_byte(node));
}

static const char *keep_text(const Parse *parse, const Input *input, uint32_t start, uint32_t end)
{
    return g_string_chunk_insert_len(parse->tree->texts, input->text + start, end - start);
}

static const char *text_of(const Parse *parse, const Input *input, TSNode node)
{
    return keep_text(parse, input, ts_node_start_byte(node), ts_node_end_byte(node));
}

static NlPyNode *add_node(const Parse *parse, NlPyKind kind, Frame frame, NlComment range)
{
    GArray *nodes = parse->tree->nodes;
    const NlPyNode *parent = nl_py_node(parse->tree, frame.parent);
    NlPyNode node = {.text = "",
                     .start = range.start,
                     .end = range.end,
                     .index = nodes->len,
                     .parent = frame.parent,
                     .size = 1,
                     .flags = frame.flags,
                     .kind = kind,
                     .role = frame.role};

    node.flags |= nl_py_context_flags(parent, &node, parse->wanted);
    g_array_append_val(nodes, node);
    return nl_py_node(parse->tree, node.index);
}

static void close_node(const Parse *parse, uint32_t index)
{
    nl_py_node(parse->tree, index)->size = parse->tree->nodes->len - index;
}

/* `a.b.c` in an import or a pattern gets the shape that it has in an expression. */
static void copy_dotted_name(const Parse *parse, const Input *input, TSNode dotted, Frame frame)
{
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(TSNode));
    TSTreeCursor cursor = ts_tree_cursor_new(dotted);

    for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;
         more = ts_tree_cursor_goto_next_sibling(&cursor)) {
        TSNode part = ts_tree_cursor_current_node(&cursor);
        if (nl_py_grammar_kind(parse->grammar, ts_node_symbol(part)) == NL_PY_NAME)
            g_array_append_val(parts, part);
    }
    ts_tree_cursor_delete(&cursor);

    for (uint32_t count = parts->len; count; count--) {
        TSNode part = g_array_index(parts, TSNode, count - 1);
        NlComment range = file_range(input, ts_node_start_byte(dotted), ts_node_end_byte(part));
        NlPyNode *node = add_node(parse, count > 1 ? NL_PY_ATTRIBUTE : NL_PY_NAME, frame, range);
        node->text = text_of(parse, input, part);
        node->size = count;
        frame = (Frame){.parent = node->index, .flags = frame.flags};
    }
}

/* Makes code that stands in a string a child of the string. Code that does not parse stays text. */
static bool graft(Parse *parse, uint32_t string, const NlPyExcerpt *code, uint16_t flags)
{
    Input input = {code->text->str, code->text->len, code->spans};
    Frame frame = {.parent = string, .flags = flags | NL_PY_IN_STRING};
    uint32_t example =
        add_node(parse, NL_PY_EXAMPLE, frame, file_range(&input, 0, input.length))->index;

    frame.parent = example;
    if (!copy_text(parse, &input, frame, false)) {
        g_array_set_size(parse->tree->nodes, example);
        return false;
    }
    close_node(parse, example);
    return true;
}

static void graft_annotation(Parse *parse, const NlPyNode *string)
{
    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(NlShadowSpan));
    g_autoptr(GString) text = g_string_new(NULL);
    NlShadowSpan span = {1, strlen(string->text), {.offset = string->start}};

    g_string_printf(text, "(%s)", string->text);
    g_array_append_val(spans, span);
    graft(parse, string->index, &(NlPyExcerpt){text, spans}, string->flags & NL_PY_IN_DOCTEST);
}

static void graft_doctests(Parse *parse, const NlPyNode *docstring)
{
    uint32_t string = docstring->index;
    uint32_t offset = 0;

    if (!strstr(docstring->text, ">>>") ||
        !nl_wanted_find(parse->wanted, docstring->text, strlen(docstring->text), &offset))
        return;
    g_autoptr(GArray) examples = nl_py_find_examples(docstring->text, docstring->start);
    for (unsigned i = 0; i < examples->len; i++) {
        const NlPyExample *example = &g_array_index(examples, NlPyExample, i);
        if (graft(parse, string, &example->code, NL_PY_IN_DOCTEST))
            g_array_append_val(parse->tree->outputs, example->output);
    }
}

/* Until the string is closed, `symbol` holds where its text starts in the input. */
static void open_string(const Input *input, NlPyNode *string, TSNode quote)
{
    string->symbol = ts_node_end_byte(quote);
    string->start = range_of(input, quote).end;
    for (uint32_t i = ts_node_start_byte(quote); i < string->symbol; i++)
        if (strchr("fFtT", input->text[i]))
            string->flags = (string->flags | NL_PY_FORMATTED) & ~NL_PY_PROSE;
}

static void close_string(Parse *parse, const Input *input, NlPyNode *string, TSNode quote)
{
    /* The closing token takes in the backslashes that end a raw string. */
    uint32_t end = ts_node_start_byte(quote);
    while (end < ts_node_end_byte(quote) && !strchr("'\"`", input->text[end]))
        end++;
    uint32_t start = MIN(string->symbol, end);

    string->symbol = NL_NONE;
    string->end = end > start ? file_range(input, start, end).end : string->start;
    if (parse->wanted || !(string->flags & NL_PY_PROSE))
        string->text = keep_text(parse, input, start, end);
    if (!parse->wanted || (string->flags & NL_PY_FORMATTED) ||
        string->end - string->start != end - start)
        return;
    if ((string->flags & NL_PY_PROSE) && !(string->flags & NL_PY_IN_STRING))
        graft_doctests(parse, string);
    else if (string->flags & NL_PY_IN_TYPE)
        graft_annotation(parse, string);
}

/* Takes in a token that is no node of its own, but tells something about its parent. */
static void absorb(Parse *parse, const Input *input, TSNode node, unsigned kind, NlPyNode *parent)
{
    if (kind == NL_PY_SYNTAX_COMMENT) {
        NlComment comment = range_of(input, node);
        g_array_append_val(parse->tree->comments, comment);
    } else if (kind == NL_PY_SYNTAX_OPENING_QUOTE && parent->kind == NL_PY_STRING) {
        open_string(input, parent, node);
    } else if (kind == NL_PY_SYNTAX_CLOSING_QUOTE && parent->kind == NL_PY_STRING) {
        close_string(parse, input, parent, node);
    } else if (kind == NL_PY_SYNTAX_DOTS && parent->kind == NL_PY_RELATIVE) {
        parent->text = text_of(parse, input, node);
    } else if ((parent->kind == NL_PY_BINARY || parent->kind == NL_PY_EITHER) &&
               !ts_node_is_named(node)) {
        if (!strchr("()", *ts_node_type(node)))
            parent->text = ts_node_type(node);
    } else if (parent->kind == NL_PY_YIELD || parent->kind == NL_PY_FUNCTION) {
        if (nl_is_among(ts_node_type(node), "from async"))
            parent->text = ts_node_type(node);
    } else if (parent->kind == NL_PY_FIELD && g_str_equal(ts_node_type(node), "=")) {
        parent->flags |= NL_PY_ECHOED;
    }
}

/* Whether an identifier is the name that its parent carries as text. */
static bool names_parent(const NlPyTree *tree, const NlPyNode *parent)
{
    if (parent->kind == NL_PY_ATTRIBUTE)
        return tree->nodes->len > parent->index + 1;
    return parent->kind == NL_PY_KEYWORD && !*parent->text;
}

/* Copies the node under the cursor. Returns whether its children are wanted, and their frame. */
static bool enter(Parse *parse, const Input *input, const TSTreeCursor *cursor, Frame *frame)
{
    TSNode node = ts_tree_cursor_current_node(cursor);
    unsigned kind = nl_py_grammar_kind(parse->grammar, ts_node_symbol(node));
    NlPyNode *parent = nl_py_node(parse->tree, frame->parent);

    if (kind >= NL_PY_SYNTAX_DOTS) {
        absorb(parse, input, node, kind, parent);
        return false;
    }
    if (kind == NL_PY_NAME && names_parent(parse->tree, parent)) {
        parent->text = text_of(parse, input, node);
        return false;
    }

    NlPyRole role = nl_py_grammar_role(parse->grammar, ts_tree_cursor_current_field_id(cursor));
    frame->role = kind == NL_PY_SYNTAX_BLOCK ? NL_PY_ROLE_BODY : role ? role : frame->role;
    frame->closes = false;
    if (kind == NL_PY_SYNTAX_PATTERN)
        frame->flags |= NL_PY_IN_PATTERN;
    if (kind == NL_PY_SYNTAX_DOTTED)
        copy_dotted_name(parse, input, node, *frame);
    if (kind >= NL_PY_SYNTAX_WRAPPER)
        return kind != NL_PY_SYNTAX_DOTTED;

    NlPyNode *copy = add_node(parse, kind, *frame, range_of(input, node));
    if (kind == NL_PY_NAME)
        copy->text = text_of(parse, input, node);
    if (kind == NL_PY_IMPORT || kind == NL_PY_IMPORT_FROM)
        frame->flags |= NL_PY_IN_IMPORT;
    *frame = (Frame){.parent = copy->index, .flags = frame->flags, .closes = true};
    return kind != NL_PY_NAME;
}

static void copy_tree(Parse *parse, const Input *input, TSNode root, Frame frame)
{
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(Frame));
    TSTreeCursor cursor = ts_tree_cursor_new(root);

    do {
        Frame inner = frame;
        parse->is_too_deep |= stack->len > NL_PY_MAX_NESTING;
        if (!parse->is_too_deep && enter(parse, input, &cursor, &inner) &&
            ts_tree_cursor_goto_first_child(&cursor)) {
            g_array_append_val(stack, frame);
            frame = inner;
            continue;
        }
        while (stack->len && !ts_tree_cursor_goto_next_sibling(&cursor)) {
            if (frame.closes)
                close_node(parse, frame.parent);
            ts_tree_cursor_goto_parent(&cursor);
            frame = g_array_index(stack, Frame, stack->len - 1);
            g_array_set_size(stack, stack->len - 1);
        }
    } while (stack->len);
    ts_tree_cursor_delete(&cursor);
}

static void apply_capture(const NlPyTree *tree, NlComment range, uint16_t flag)
{
    NlPyNode *node = nl_py_node(tree, 0);
    const NlPyNode *end = node + tree->nodes->len;

    for (node++; node < end && node->start < range.end;) {
        if (node->start >= range.start && node->end <= range.end)
            node->flags |= flag;
        node += node->end < range.start ? node->size : 1;
    }
}

static void apply_queries(const Parse *parse, const Input *input, TSNode root)
{
    g_autoptr(GArray) captures = nl_py_grammar_capture(parse->grammar, root, input->text);

    for (unsigned i = 0; i < captures->len; i++) {
        NlPyCapture capture = g_array_index(captures, NlPyCapture, i);
        apply_capture(parse->tree, file_range(input, capture.start, capture.end), capture.flag);
    }
}

/* Returns whether the text was copied. */
static bool copy_text(Parse *parse, const Input *input, Frame frame, bool may_be_broken)
{
    TSTree *syntax = nl_py_parser_run(&parse->parser, input->text, input->length);
    if (!syntax)
        return false;

    TSNode root = ts_tree_root_node(syntax);
    bool is_broken = ts_node_has_error(root);
    if (!is_broken || may_be_broken)
        copy_tree(parse, input, root, frame);
    if (is_broken && may_be_broken) {
        parse->tree->has_error = true;
        parse->tree->error_offset = nl_py_find_error(root);
    }
    if (parse->wanted && nl_wanted_names(parse->wanted)->len && !frame.parent &&
        !parse->is_too_deep)
        apply_queries(parse, input, root);
    if (!nl_py_arena_holds_all())
        ts_tree_delete(syntax);
    return !is_broken || may_be_broken;
}

NlPyTree *nl_py_tree_new(uint32_t length)
{
    NlPyTree *tree = g_new0(NlPyTree, 1);
    NlPyNode root = {.kind = NL_PY_MODULE, .end = length};

    tree->nodes = g_array_new(false, false, sizeof(NlPyNode));
    tree->comments = g_array_new(false, false, sizeof(NlComment));
    tree->outputs = g_array_new(false, false, sizeof(NlComment));
    tree->texts = g_string_chunk_new(4096);
    g_array_append_val(tree->nodes, root);
    return tree;
}

static void copy_prose(Parse *parse, const NlSource *source)
{
    NlPyNode *string = add_node(parse, NL_PY_STRING, (Frame){0}, (NlComment){0, source->length});
    uint32_t index = string->index;

    string->text = g_string_chunk_insert(parse->tree->texts, source->text);
    graft_doctests(parse, string);
    close_node(parse, index);
}

static NlPyTree *build_tree(NlPyGrammar *grammar, const NlSource *source, const NlWanted *wanted,
                            bool is_prose, GError **error)
{
    Parse parse = {
        .grammar = grammar,
        .wanted = wanted,
        .parser = nl_py_parser_open(grammar),
        .tree = nl_py_tree_new(source->length),
    };

    if (is_prose)
        copy_prose(&parse, source);
    else
        copy_text(&parse, &(Input){source->text, source->length, NULL}, (Frame){0}, true);
    close_node(&parse, 0);
    nl_py_parser_close(&parse.parser);

    if (parse.is_too_deep)
        g_set_error(error, PARSE_ERROR, 0, "it is nested more than %d deep", NL_PY_MAX_NESTING);
    else if (parse.parser.is_too_slow)
        g_set_error(error, PARSE_ERROR, 0, "parsing took over %d seconds", NL_PY_MAX_PARSE_SECONDS);
    else
        return parse.tree;
    nl_py_tree_free(parse.tree);
    return NULL;
}

NlPyTree *nl_py_parse(NlPyGrammar *grammar, const NlSource *source, const NlWanted *wanted,
                      GError **error)
{
    return build_tree(grammar, source, wanted, false, error);
}

NlPyTree *nl_py_parse_prose(NlPyGrammar *grammar, const NlSource *source, const NlWanted *wanted,
                            GError **error)
{
    return build_tree(grammar, source, wanted, true, error);
}

void nl_py_tree_free(NlPyTree *tree)
{
    if (!tree)
        return;
    g_array_unref(tree->nodes);
    g_array_unref(tree->comments);
    g_array_unref(tree->outputs);
    g_string_chunk_free(tree->texts);
    g_free(tree);
}
