/* Ways to get about in the syntax tree. */
#include "lang/python/tree.h"

#include <string.h>

const NlPyNode *nl_py_child(const NlPyNode *node, NlPyRole role)
{
    NL_EACH_CHILD (child, node) {
        if (child->role == role)
            return child;
    }
    return NULL;
}

const NlPyNode *nl_py_enclosing(const NlPyNode *node, NlPyKind kind)
{
    do
        node = nl_py_parent(node);
    while (node && node->kind != kind);
    return node;
}

const NlPyNode *nl_py_headed_by(const NlPyNode *node, NlPyKind kind)
{
    const NlPyNode *parent = nl_py_parent(node);
    return nl_py_is(parent, kind) && parent + 1 == node ? parent : NULL;
}

const NlPyNode *nl_py_argument(const NlPyNode *call, unsigned position)
{
    NL_EACH_CHILD (child, call) {
        if (child->role != NL_PY_ROLE_ARGUMENT || child->kind == NL_PY_KEYWORD ||
            child->kind == NL_PY_DOUBLE_SPLAT)
            continue;
        if (position-- == 0)
            return child;
    }
    return NULL;
}

const NlPyNode *nl_py_keyword(const NlPyNode *call, const char *name)
{
    NL_EACH_CHILD (child, call) {
        if (child->kind == NL_PY_KEYWORD && g_str_equal(child->text, name))
            return nl_py_first(child);
    }
    return NULL;
}

const NlPyNode *nl_py_given(const NlPyNode *call, unsigned position, const char *keyword)
{
    const NlPyNode *argument = nl_py_argument(call, position);
    return argument ? argument : nl_py_keyword(call, keyword);
}

const NlPyNode *nl_py_call_taking(const NlPyNode *node, unsigned position)
{
    const NlPyNode *call = nl_py_parent(node);
    return nl_py_is(call, NL_PY_CALL) && nl_py_argument(call, position) == node ? call : NULL;
}

const char *nl_py_last_name(const NlPyNode *node)
{
    if (nl_py_is(node, NL_PY_CALL) || nl_py_is(node, NL_PY_SUBSCRIPT))
        node = nl_py_first(node);
    return nl_py_is(node, NL_PY_NAME) || nl_py_is(node, NL_PY_ATTRIBUTE) ? node->text : "";
}

bool nl_py_calls(const NlPyNode *node, const char *names)
{
    return nl_py_is(node, NL_PY_CALL) &&
           (nl_is_among(nl_py_last_name(node), names) ||
            (node->origin && nl_is_among((node - node->index + node->origin)->text, names)));
}

bool nl_py_calls_builtin(const NlPyNode *node, const char *names)
{
    return nl_py_calls(node, names) && node[1].kind == NL_PY_NAME && !node[1].symbol;
}

const NlPyNode *nl_py_leftmost(const NlPyNode *node)
{
    while (nl_py_is(node, NL_PY_ATTRIBUTE))
        node = nl_py_first(node);
    return node;
}

char *nl_py_dotted(const NlPyNode *node)
{
    const NlPyNode *part = nl_py_leftmost(node);
    if (!nl_py_is(part, NL_PY_NAME))
        return NULL;

    GString *dotted = g_string_new(part->text);
    while (part != node)
        g_string_append(g_string_append_c(dotted, '.'), (--part)->text);
    return g_string_free(dotted, false);
}

uint32_t nl_py_name_offset(const NlPyNode *node)
{
    return node->kind == NL_PY_ATTRIBUTE ? node->end - strlen(node->text) : node->start;
}

const NlPyNode *nl_py_whole_text(const NlPyNode *string)
{
    return nl_py_is(nl_py_parent(string), NL_PY_STRINGS) ? nl_py_parent(string) : string;
}

bool nl_py_is_literal(const NlPyNode *node)
{
    return nl_py_is(node, NL_PY_STRING) && !nl_py_is(nl_py_first(node), NL_PY_FIELD);
}

const char *nl_py_defined_name(const NlPyNode *definition)
{
    return nl_py_text(nl_py_child(definition, NL_PY_ROLE_NAME));
}

const NlPyNode *nl_py_parameter_name(const NlPyNode *parameter)
{
    while (parameter && parameter->kind != NL_PY_NAME)
        parameter = nl_py_first(parameter);
    return parameter;
}

const NlPyNode *nl_py_parameter_of(const NlPyNode *name)
{
    const NlPyNode *node = name;

    while (node && node->role != NL_PY_ROLE_PARAMETER) {
        const NlPyNode *parent = nl_py_parent(node);
        bool wraps = nl_py_is(parent, NL_PY_PARAMETER) || nl_py_is(parent, NL_PY_SPLAT) ||
                     nl_py_is(parent, NL_PY_DOUBLE_SPLAT);
        node = wraps && parent + 1 == node ? parent : NULL;
    }
    return node;
}

const NlPyNode *nl_py_assigned(const NlPyNode *target)
{
    const NlPyNode *value = nl_py_headed_by(target, NL_PY_ASSIGNMENT);

    if (!value)
        value = nl_py_headed_by(target, NL_PY_WALRUS);
    do
        value = nl_py_child(value, NL_PY_ROLE_VALUE);
    while (nl_py_is(value, NL_PY_ASSIGNMENT));
    return value;
}

static const NlPyNode *decorator_expression(const NlPyNode *node)
{
    return nl_py_is(node, NL_PY_DECORATOR) ? nl_py_first(node) : NULL;
}

const NlPyNode *nl_py_first_decorator(const NlPyNode *definition)
{
    const NlPyNode *parent = nl_py_parent(definition);
    return nl_py_is(parent, NL_PY_DECORATED) ? decorator_expression(nl_py_first(parent)) : NULL;
}

const NlPyNode *nl_py_next_decorator(const NlPyNode *decorator)
{
    return decorator_expression(nl_py_next(nl_py_parent(decorator)));
}

bool nl_py_is_decorated_with(const NlPyNode *definition, const char *names)
{
    NL_EACH_DECORATOR (decorator, definition) {
        if (nl_is_among(nl_py_last_name(decorator), names))
            return true;
    }
    return false;
}

bool nl_py_is_dunder(const char *name)
{
    return name[0] == '_' && name[1] == '_' && name[2] && g_str_has_suffix(name + 2, "__");
}

bool nl_py_is_mangled(const char *name)
{
    return name[0] == '_' && name[1] == '_' && !g_str_has_suffix(name, "__");
}
