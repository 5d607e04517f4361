/* Each glob may match too much, which only makes a rename more careful. */
#include "lang/python/uses/listings.h"

#include "lang/python/spelling.h"

#include <string.h>

static bool mentions(const NlPyNode *expression, const NlPyNode *variable)
{
    NL_EACH_NODE (node, expression) {
        if (node->kind == NL_PY_NAME && node->symbol == variable->symbol)
            return true;
    }
    return false;
}

/* `"_hook" in name`, `name[-5:] == "_hook"` and `name.split("_")[0] == "on"` */
static void add_compared(GPtrArray *globs, const NlPyNode *comparison, bool is_of_part)
{
    bool tests_part = is_of_part || nl_py_is_literal(comparison + 1);

    NL_EACH_CHILD (operand, comparison)
        tests_part |= operand->kind == NL_PY_SUBSCRIPT;
    NL_EACH_CHILD (operand, tests_part ? comparison : NULL) {
        const char *part = nl_py_is_literal(operand) ? operand->text : "";
        if (strlen(part + strspn(part, "_")) < 2 || *nl_word_end(part))
            continue;
        g_ptr_array_add(globs, g_strconcat(part, "*", NULL));
        g_ptr_array_add(globs, g_strconcat("*", part, strchr(part, '_') ? "*" : "", NULL));
    }
}

/* `re.match(r"step_\d+", name)`, or the same with a pattern that was compiled. */
static void add_matched(const NlPyResolver *resolver, GPtrArray *globs, const NlPyNode *call)
{
    const NlPyNode *source = call;

    if (!nl_py_argument(call, 1) && nl_py_is(nl_py_first(call + 1), NL_PY_NAME))
        source = nl_py_assigned(nl_py_first_binding(resolver, nl_py_symbol_id(call + 2)));
    const NlPyNode *pattern = nl_py_is(source, NL_PY_CALL) ? nl_py_argument(source, 0) : NULL;
    const char *text = nl_py_is_literal(pattern) ? nl_py_text(pattern) : "";
    text += strspn(text, "^(");
    int length = (int)(nl_word_end(text) - text);
    if (length > 1)
        g_ptr_array_add(globs, g_strdup_printf("%s%.*s*", nl_py_calls(call, "search") ? "*" : "",
                                               length, text));
}

static void add_test(const NlPyResolver *resolver, GPtrArray *globs, const NlPyNode *test)
{
    nl_py_spell_affix(nl_py_module_of(test)->unit, test, globs);
    if (test->kind == NL_PY_COMPARISON)
        add_compared(globs, test, false);
    else if (nl_py_calls(test, "match fullmatch search"))
        add_matched(resolver, globs, test);
}

/* The tests of a variable that holds a part of each name, as after `event = name[cut + 1:]`. */
static void add_tests_of_part(GPtrArray *globs, const NlPyNode *loop, const NlPyNode *part)
{
    NL_EACH_NODE (test, loop) {
        if (test->kind == NL_PY_COMPARISON && mentions(test, part))
            add_compared(globs, test, true);
        if (!nl_py_calls(test, "startswith endswith") || !mentions(test + 1, part))
            continue;
        g_autoptr(GPtrArray) affixes = g_ptr_array_new_with_free_func(g_free);
        nl_py_spell_affix(nl_py_module_of(test)->unit, test, affixes);
        NL_EACH_POINTER (char, affix, affixes)
            g_ptr_array_add(globs, g_strconcat("*", affix + (*affix == '*'), NULL));
    }
}

static bool cuts(const NlPyNode *value, const NlPyNode *variable)
{
    return (nl_py_is(value, NL_PY_SUBSCRIPT) ||
            nl_py_calls(value, "split rsplit partition rpartition removeprefix removesuffix")) &&
           mentions(value + 1, variable);
}

static void add_tests_of_parts(GPtrArray *globs, const NlPyNode *loop, const NlPyNode *variable)
{
    NL_EACH_NODE (statement, loop) {
        if (statement->kind != NL_PY_ASSIGNMENT ||
            !cuts(nl_py_child(statement, NL_PY_ROLE_VALUE), variable))
            continue;
        NL_EACH_NODE (part, statement + 1) {
            if (part->flags & NL_PY_BINDS)
                add_tests_of_part(globs, loop, part);
        }
    }
}

NlPyFilters nl_py_listing_filters(const NlPyResolver *resolver, const NlPyNode *listing)
{
    NlPyFilters filters = {g_ptr_array_new_with_free_func(g_free), false};
    const NlPyNode *loop = nl_py_enclosing(listing, NL_PY_FOR);
    const NlPyNode *items = nl_py_child(loop, NL_PY_ROLE_VALUE);
    if (!items || listing < items || listing >= items + items->size)
        return filters;

    const NlPyNode *variable = loop + 1 + (loop[1].kind == NL_PY_SEQUENCE);
    const NlPyNode *parent = nl_py_parent(loop);
    NL_EACH_NODE (test, parent->kind == NL_PY_COMPREHENSION ? parent : loop) {
        if ((test->kind != NL_PY_CALL && test->kind != NL_PY_COMPARISON) ||
            !mentions(test, variable))
            continue;
        add_test(resolver, filters.globs, test);
        filters.picks_capitals |=
            nl_py_calls(test, "isupper") && nl_py_is(nl_py_first(test + 1), NL_PY_NAME);
    }
    add_tests_of_parts(filters.globs, loop, variable);
    return filters;
}

void nl_py_filters_clear(NlPyFilters *filters)
{
    g_clear_pointer(&filters->globs, g_ptr_array_unref);
}
