/* Writes shapes, remembers their nodes, and fills in names and places. */
#include "lang/python/skim/shape.h"

#include "index/wanted.h"
#include "lang/comments.h"

#include <string.h>

#define PLACEHOLDER "a"

/* Long shapes seldom come twice. These bound the memory. */
enum {
    MAX_KNOWN_BYTES = 64,
    MAX_KNOWN_NODES = 1 << 18,
};

/* The shapes that one thread has parsed. */
typedef struct {
    GHashTable *nodes_by_shape;
    GStringChunk *texts;
    size_t node_count;
} Known;

struct NlPyShape {
    NlPyGrammar *grammar;
    const char *source;
    NlPyTree *parsed; /* the last shape that was not known */
    char *text;
    NlComment *ranges; /* what each byte of the text stands for in the source */
    uint32_t length;
    uint32_t capacity;
    uint32_t last_end;
};

static void free_known(void *data)
{
    Known *known = data;

    g_hash_table_unref(known->nodes_by_shape);
    g_string_chunk_free(known->texts);
    g_free(known);
}

static Known *known_to_thread(void)
{
    static GPrivate key = G_PRIVATE_INIT(free_known);
    Known *known = g_private_get(&key);

    if (!known) {
        known = g_new0(Known, 1);
        known->nodes_by_shape = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
        known->texts = g_string_chunk_new(4096);
        g_private_set(&key, known);
    }
    return known;
}

NlPyShape *nl_py_shape_new(NlPyGrammar *grammar, const NlSource *source)
{
    NlPyShape *shape = g_new(NlPyShape, 1);

    *shape = (NlPyShape){.grammar = grammar, .source = source->text};
    return shape;
}

void nl_py_shape_free(NlPyShape *shape)
{
    nl_py_tree_free(shape->parsed);
    g_free(shape->text);
    g_free(shape->ranges);
    g_free(shape);
}

void nl_py_shape_reset(NlPyShape *shape)
{
    shape->length = 0;
}

static inline void add_byte(NlPyShape *shape, char byte, uint32_t start, uint32_t end)
{
    if (shape->length == shape->capacity) {
        shape->capacity = (2 * shape->capacity) + 256;
        shape->text = g_realloc(shape->text, shape->capacity);
        shape->ranges = g_renew(NlComment, shape->ranges, shape->capacity);
    }
    shape->text[shape->length] = byte;
    shape->ranges[shape->length++] = (NlComment){start, end};
}

static bool is_in_operand(char byte)
{
    return nl_is_word_byte(byte) || byte == '\'' || byte == '"';
}

/* Writes a space only where two tokens would run together, whatever the source has there. */
static inline void separate(NlPyShape *shape, char next, uint32_t offset)
{
    char last = shape->length ? shape->text[shape->length - 1] : ' ';

    if (is_in_operand(last) && (is_in_operand(next) || (next == '.' && g_ascii_isdigit(last))))
        add_byte(shape, ' ', offset, offset);
}

void nl_py_shape_insert(NlPyShape *shape, const char *text)
{
    separate(shape, *text, shape->last_end);
    for (; *text; text++)
        add_byte(shape, *text, shape->last_end, shape->last_end);
}

static void add_string(NlPyShape *shape, const NlPyToken *token)
{
    const char *quote = shape->source + token->start;

    while (g_ascii_isalpha(*quote))
        quote++;
    uint32_t width = quote[1] == *quote && quote[2] == *quote ? 3 : 1;
    uint32_t start = quote + width - shape->source;
    add_byte(shape, '\'', token->start, start);
    add_byte(shape, *PLACEHOLDER, start, token->end - width);
    add_byte(shape, '\'', token->end - width, token->end);
}

void nl_py_shape_add_token(NlPyShape *shape, const NlPyToken *token)
{
    const char *text = shape->source + token->start;

    separate(shape, *text, token->start);
    if (token->kind == NL_PY_TOKEN_NAME && token->word != NL_PY_WORD_SPECIAL)
        add_byte(shape, *PLACEHOLDER, token->start, token->end);
    else if (token->kind == NL_PY_TOKEN_STRING)
        add_string(shape, token);
    else if (token->kind == NL_PY_TOKEN_NUMBER &&
             token->start + strspn(text, G_CSET_DIGITS) == token->end)
        add_byte(shape, '0', token->start, token->end);
    else
        for (uint32_t offset = token->start; offset < token->end; offset++)
            add_byte(shape, shape->source[offset], offset, offset + 1);
    shape->last_end = token->end;
}

static void remember(Known *known, const NlPyShape *shape)
{
    const GArray *parsed = shape->parsed->nodes;

    if (shape->length > MAX_KNOWN_BYTES || known->node_count > MAX_KNOWN_NODES)
        return;
    NlPyNode *nodes = g_memdup2(parsed->data, parsed->len * sizeof(NlPyNode));
    for (guint i = 1; i < parsed->len; i++)
        nodes[i].text = g_string_chunk_insert_const(known->texts, nodes[i].text);
    g_hash_table_insert(known->nodes_by_shape, g_string_chunk_insert(known->texts, shape->text),
                        nodes);
    known->node_count += parsed->len;
}

const NlPyNode *nl_py_shape_parse(NlPyShape *shape)
{
    Known *known = known_to_thread();

    add_byte(shape, '\n', shape->last_end, shape->last_end);
    add_byte(shape, '\0', shape->last_end, shape->last_end);
    const NlPyNode *nodes = g_hash_table_lookup(known->nodes_by_shape, shape->text);
    if (nodes)
        return nodes;

    NlSource text = {.text = shape->text, .length = shape->length - 1};
    nl_py_tree_free(shape->parsed);
    shape->parsed = nl_py_parse(shape->grammar, &text, NULL, NULL);
    if (!shape->parsed || shape->parsed->has_error || shape->parsed->nodes->len < 2)
        return NULL;
    remember(known, shape);
    return nl_py_node(shape->parsed, 0);
}

static const char *text_in_file(const NlPyShape *shape, const NlPyNode *node, NlPyTree *tree)
{
    if (!*node->text)
        return "";
    if (node->text[0] != *PLACEHOLDER || node->text[1])
        return g_string_chunk_insert(tree->texts, node->text);

    NlComment range = shape->ranges[node->kind == NL_PY_KEYWORD ? node->start : node->end - 1];
    return g_string_chunk_insert_len(tree->texts, shape->source + range.start,
                                     range.end - range.start);
}

uint32_t nl_py_shape_copy(const NlPyShape *shape, const NlPyNode *first, uint32_t count,
                          NlPyTree *tree, uint32_t parent)
{
    uint32_t index = tree->nodes->len;
    uint32_t shift = index - first->index;

    g_array_append_vals(tree->nodes, first, count);
    for (uint32_t i = 0; i < count; i++) {
        NlPyNode *node = nl_py_node(tree, index + i);
        node->text = text_in_file(shape, &first[i], tree);
        node->start = shape->ranges[first[i].start].start;
        node->end = MAX(node->start, shape->ranges[MAX(first[i].end, 1) - 1].end);
        node->index += shift;
        node->parent = i ? node->parent + shift : parent;
    }
    return index;
}
