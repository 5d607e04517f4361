/* Judges a node by its role and its parent, while the tree is still being built. */
#include "lang/python/context.h"

static bool is_stored(const NlPyNode *parent, NlPyRole role)
{
    switch (parent->kind) {
    case NL_PY_ASSIGNMENT:
    case NL_PY_AUGMENTED:
    case NL_PY_FOR:
        return role == NL_PY_ROLE_TARGET;
    case NL_PY_AS:
    case NL_PY_EXCEPT:
        return role == NL_PY_ROLE_ALIAS;
    case NL_PY_WALRUS:
        return role == NL_PY_ROLE_NAME;
    case NL_PY_DELETE:
        return true;
    case NL_PY_SEQUENCE:
    case NL_PY_SPLAT:
        return parent->flags & NL_PY_STORED;
    default:
        return false;
    }
}

/* Whether the next child of `parent` stands where a type is expected. The nodes that are still open
 * have no sizes yet, so only first children can be asked for. */
static bool is_in_type(const NlPyNode *parent, uint32_t index, NlPyRole role)
{
    if (role == NL_PY_ROLE_ANNOTATION || role == NL_PY_ROLE_TYPE_PARAMETERS ||
        parent->kind == NL_PY_TYPE_ALIAS)
        return true;
    const NlPyNode *subscript = parent->kind == NL_PY_BRACKETS ? nl_py_parent(parent) : parent;
    if (index == parent->index + 1 && subscript == parent)
        return parent->flags & NL_PY_IN_TYPE;

    const NlPyNode *head = subscript + 1;
    const char *name = head->kind == NL_PY_NAME || head->kind == NL_PY_ATTRIBUTE ? head->text : "";
    bool is_first = index == (subscript == parent ? head->index + head->size : parent->index + 1);
    if (parent->kind == NL_PY_CALL)
        return nl_is_among(name, is_first ? "cast ForwardRef" : "TypeVar NewType assert_type");
    if (parent->kind == NL_PY_ASSIGNMENT && head->size < index - head->index)
        return g_str_equal(head[head->size].text, "TypeAlias");
    if (subscript->kind != NL_PY_SUBSCRIPT)
        return parent->flags & NL_PY_IN_TYPE;
    if (g_str_equal(name, "Literal") || (g_str_equal(name, "Annotated") && !is_first))
        return false;
    return (parent->flags & NL_PY_IN_TYPE) ||
           (subscript->role == NL_PY_ROLE_ARGUMENT &&
            nl_py_parent(subscript)->kind == NL_PY_CLASS) ||
           nl_is_among(name, "Optional Union List Dict Set Tuple Type Callable Sequence Iterable "
                             "Iterator Mapping Awaitable Annotated list dict set tuple type");
}

/* A string that is a statement, or that is assigned to `__doc__` or the like. */
static bool holds_prose(const NlPyNode *parent, NlPyRole role)
{
    if (parent->kind == NL_PY_ASSIGNMENT && role == NL_PY_ROLE_VALUE)
        return g_str_equal(parent[1].text, "__doc__") || g_str_has_suffix(parent[1].text, "_doc") ||
               g_str_has_suffix(parent[1].text, "docstring");
    return !parent->index || (role == NL_PY_ROLE_BODY && parent->kind != NL_PY_LAMBDA &&
                              parent->kind != NL_PY_COMPREHENSION);
}

uint16_t nl_py_context_flags(const NlPyNode *parent, const NlPyNode *node, bool is_for_rename)
{
    uint16_t flags = is_stored(parent, node->role) ? NL_PY_STORED : 0;

    if (is_for_rename && parent->index && is_in_type(parent, node->index, node->role))
        flags |= NL_PY_IN_TYPE;
    if (node->kind == NL_PY_STRING && (is_for_rename || parent->kind != NL_PY_ASSIGNMENT) &&
        holds_prose(parent, node->role))
        flags |= NL_PY_PROSE;
    return flags;
}
