/* A text that fails, or that may be misread, is parsed again as repair.c rewrites it. */
#include "lang/python/parser.h"

#include "lang/python/arena.h"
#include "lang/python/repair.h"

#include <string.h>

typedef struct {
    const char *text;
    uint32_t length;
} Text;

NlPyParser nl_py_parser_open(NlPyGrammar *grammar)
{
    nl_py_arena_open();
    NlPyParser parser = {
        .inner = ts_parser_new(),
        .deadline = g_get_monotonic_time() + (NL_PY_MAX_PARSE_SECONDS * G_TIME_SPAN_SECOND),
    };

    ts_parser_set_language(parser.inner, nl_py_grammar_language(grammar));
    return parser;
}

void nl_py_parser_close(NlPyParser *parser)
{
    ts_parser_delete(parser->inner);
    nl_py_arena_close();
}

static const char *read_input(void *payload, uint32_t offset, TSPoint point G_GNUC_UNUSED,
                              uint32_t *length)
{
    const Text *input = payload;

    offset = MIN(offset, input->length);
    *length = input->length - offset;
    return input->text + offset;
}

static bool is_past_deadline(TSParseState *state)
{
    NlPyParser *parser = state->payload;

    parser->is_too_slow |= g_get_monotonic_time() > parser->deadline;
    return parser->is_too_slow;
}

static TSTree *run_parser(NlPyParser *parser, const char *text, uint32_t length)
{
    Text input = {.text = text, .length = length};
    TSInput reader = {.payload = &input, .read = read_input, .encoding = TSInputEncodingUTF8};
    TSTree *tree = ts_parser_parse_with_options(parser->inner, NULL, reader,
                                                (TSParseOptions){parser, is_past_deadline});

    /* The next call would go on with a parse that was stopped. */
    if (!tree)
        ts_parser_reset(parser->inner);
    return tree;
}

/* Whether some statement starts with `type(` or `type[`, which may be taken for a type alias. */
static bool may_be_misread(const char *text)
{
    for (const char *word = text; (word = strstr(word, "type")); word++) {
        const char *before = word;
        char after = word[4 + strspn(word + 4, " \t")];
        while (before > text && (before[-1] == ' ' || before[-1] == '\t'))
            before--;
        if ((after == '(' || after == '[') && (before == text || strchr("\n;:", before[-1])))
            return true;
    }
    return false;
}

TSTree *nl_py_parser_run(NlPyParser *parser, const char *text, uint32_t length)
{
    TSTree *plain = run_parser(parser, text, length);
    if (!plain || !(ts_node_has_error(ts_tree_root_node(plain)) || may_be_misread(text)))
        return plain;

    g_autofree char *mended = nl_py_repair(text, length);
    TSTree *repaired = run_parser(parser, mended, length);
    bool is_better = repaired && !ts_node_has_error(ts_tree_root_node(repaired));
    ts_tree_delete(is_better ? plain : repaired);
    return is_better ? repaired : plain;
}

uint32_t nl_py_find_error(TSNode root)
{
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    uint32_t offset = 0;

    for (bool more = true; more;) {
        TSNode node = ts_tree_cursor_current_node(&cursor);
        if (ts_node_has_error(node)) {
            offset = ts_node_start_byte(node);
            more = ts_tree_cursor_goto_first_child(&cursor);
        } else {
            more = ts_tree_cursor_goto_next_sibling(&cursor);
        }
    }
    ts_tree_cursor_delete(&cursor);
    return offset;
}
