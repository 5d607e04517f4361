/* Parses a statement by its shape, which is the statement with a placeholder for each name, number
 * and string: `size = len()` and `rows = load()` are both `a = a()`.
 *
 * Most statements have one of a few thousand shapes. tree-sitter parses each shape once on each
 * thread, and its nodes are copied for every statement, with that one's names and places. */
#pragma once

#include "lang/python/parse.h"
#include "lang/python/skim/tokens.h"

/* The shape that is being written. One serves all the statements of a file, in turn. */
typedef struct NlPyShape NlPyShape;

NlPyShape *nl_py_shape_new(NlPyGrammar *grammar, const NlSource *source);
void nl_py_shape_free(NlPyShape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlPyShape, nl_py_shape_free)

/* Starts the next statement. */
void nl_py_shape_reset(NlPyShape *shape);
void nl_py_shape_add_token(NlPyShape *shape, const NlPyToken *token);
/* Text of our own, which counts as standing where the last token ends. */
void nl_py_shape_insert(NlPyShape *shape, const char *text);

/* The root of the shape's nodes, which last until the next call; NULL for a syntax error. */
const NlPyNode *nl_py_shape_parse(NlPyShape *shape);

/* Appends `count` of those nodes, from `first` on, as the file has them. `first` becomes a child of
 * `parent`. Returns its index in the tree. */
uint32_t nl_py_shape_copy(const NlPyShape *shape, const NlPyNode *first, uint32_t count,
                          NlPyTree *tree, uint32_t parent);
