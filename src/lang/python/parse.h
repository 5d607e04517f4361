/* From source text to the syntax tree of tree.h. */
#pragma once

#include "index/sources.h"
#include "index/wanted.h"
#include "lang/python/grammar.h"

/* Deeper input is not examined. */
#define NL_PY_MAX_NESTING 10000

/* Text that is parsed in place of a stretch of a file. */
typedef struct {
    GString *text;
    GArray *spans; /* NlShadowSpan, ascending: where in the file each piece of it stands */
} NlPyExcerpt;

typedef struct {
    GArray *nodes;    /* NlPyNode; the first is the root */
    GArray *comments; /* NlComment, in order */
    GArray *outputs;  /* NlComment: what doctests expect */
    GStringChunk *texts;
    bool has_error;
    uint32_t error_offset;
} NlPyTree;

/* With `wanted`, the tree is for a rename: it holds quoted annotations, and the doctests of the
 * docstrings that spell a wanted name. Fails only where a limit is passed. Thread-safe. */
NlPyTree *nl_py_parse(NlPyGrammar *grammar, const NlSource *source, const NlWanted *wanted,
                      GError **error);
/* Takes all of the source for one docstring. */
NlPyTree *nl_py_parse_prose(NlPyGrammar *grammar, const NlSource *source, const NlWanted *wanted,
                            GError **error);
/* A tree that holds only the root, for a file of that length. */
NlPyTree *nl_py_tree_new(uint32_t length);
void nl_py_tree_free(NlPyTree *tree);

static inline NlPyNode *nl_py_node(const NlPyTree *tree, uint32_t index)
{
    return &g_array_index(tree->nodes, NlPyNode, index);
}

/* Where an offset of a shadow or excerpt stands. No file, if it lies in none of the spans. */
NlPlace nl_py_place_in_spans(const GArray *spans, uint32_t offset);
