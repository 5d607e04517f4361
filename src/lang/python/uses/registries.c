/* Pins the functions and classes that are filed under their `__name__`, and what decorators name.
 */
#include "lang/python/uses/registries.h"

#include "lang/python/scopes.h"
#include "lang/python/uses/flow.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/passes.h"

#include <string.h>

enum {
    MAX_VARIABLES = 2 /* through which a name is followed */
};

/* The text that is made from this one, as in `"/" + name.lower()`; else NULL. */
static const NlPyNode *made_from(const NlPyNode *text)
{
    const NlPyNode *parent = nl_py_parent(text);
    const NlPyNode *method = nl_py_headed_by(text, NL_PY_ATTRIBUTE);

    if (method)
        return nl_py_headed_by(method, NL_PY_CALL);
    bool is_part = parent->kind == NL_PY_FIELD || parent->kind == NL_PY_STRING ||
                   parent->kind == NL_PY_BINARY || parent->kind == NL_PY_EITHER ||
                   parent->kind == NL_PY_CONDITIONAL || nl_py_headed_by(text, NL_PY_SUBSCRIPT) ||
                   (parent->kind == NL_PY_SEQUENCE && nl_py_parent(parent)->kind == NL_PY_BINARY);
    return is_part || nl_py_calls(parent, "format join") ? parent : NULL;
}

/* Whether the text, or one that is made from it, becomes the key of a dictionary or the name of
 * an attribute. */
static bool becomes_key(const NlPyNode *text, unsigned variables_left)
{
    NlPyLookup lookup;

    while (made_from(text))
        text = made_from(text);
    if (nl_py_keyed_by(text) || nl_py_headed_by(text, NL_PY_PAIR) ||
        nl_py_is_looked_up(text, &lookup))
        return true;

    const NlPyNode *target = nl_py_first(nl_py_parent(text));
    if (!variables_left || target->kind != NL_PY_NAME || nl_py_assigned(target) != text)
        return false;
    NL_EACH_NODE (node, nl_py_enclosing(text, NL_PY_FUNCTION)) {
        if (node > text && node->kind == NL_PY_NAME && node->symbol == target->symbol &&
            becomes_key(node, variables_left - 1))
            return true;
    }
    return false;
}

/* Whether `x.__name__` is only shown to someone, or handed on to a wrapper. */
static bool is_only_shown(const NlPyNode *name)
{
    const NlPyNode *assignment = nl_py_enclosing(name, NL_PY_ASSIGNMENT);
    const NlPyNode *parent = nl_py_parent(name);

    if (becomes_key(name, MAX_VARIABLES))
        return false;
    return (name->flags & NL_PY_STORED) || nl_py_enclosing(name, NL_PY_RAISE) ||
           nl_is_among(nl_py_last_name(nl_py_first(assignment)), "__name__ __qualname__ __doc__") ||
           parent->kind == NL_PY_FIELD || parent->kind == NL_PY_BINARY ||
           nl_py_is(nl_py_parent(parent), NL_PY_BINARY) ||
           nl_py_calls(parent, "format print warn* debug info error");
}

static const NlPyNode *find_name_as_key(const NlPyNode *function)
{
    NL_EACH_NODE (node, function) {
        if (node->kind == NL_PY_ATTRIBUTE && nl_is_among(node->text, "__name__ __qualname__") &&
            !is_only_shown(node))
            return node;
    }
    return NULL;
}

void nl_py_find_named(NlPyResolver *resolver, const NlPyNode *named, bool follows_flow,
                      GArray *scopes)
{
    NlPyValues values = nl_py_evaluate_with_callers(resolver, named);
    const NlPyNode *loop = nl_py_headed_by(
        named->kind == NL_PY_NAME ? nl_py_first_binding(resolver, nl_py_symbol_id(named)) : NULL,
        NL_PY_FOR);
    const NlPyNode *items = nl_py_child(loop, NL_PY_ROLE_VALUE);
    if (nl_py_is(items, NL_PY_NAME))
        items = nl_py_assigned(nl_py_first_binding(resolver, nl_py_symbol_id(items)));
    if (nl_py_calls(items, "__subclasses__")) {
        values = nl_py_evaluate(resolver, nl_py_first(nl_py_first(items)));
        values.items->may_be_subclass = true;
    }
    g_auto(NlPyFlow) flow = nl_py_flow_to(resolver, follows_flow ? named : NULL, NL_PY_FLOW_ITSELF);
    NL_EACH_ARRIVAL (value, flow)
        nl_ids_add(scopes, value->id);
    NL_EACH_VALUE (value, values) {
        const NlPyClass *class = nl_py_class_of_value(resolver, value);
        nl_ids_add(scopes, value->kind < NL_PY_VALUE_OUTSIDE ? value->id : NL_NONE);
        for (unsigned i = 0; class && value->may_be_subclass && i < class->descendants->len; i++)
            nl_ids_add(scopes, ((NlPyClass *)class->descendants->pdata[i])->scope);
    }
}

/* `registry[handler.__name__] = handler` */
static void pin_registered(NlPyResolver *resolver, const NlPyNode *name)
{
    const NlPyNode *named = nl_py_first(name);
    bool is_key = becomes_key(name, MAX_VARIABLES) || nl_py_is(nl_py_parent(name), NL_PY_PAIR);
    /* What a method does with its own class's name, other than show it, may end up anywhere. */
    if (!is_key &&
        (is_only_shown(name) || !nl_is_among(nl_py_last_name(named), "cls type __class__") ||
         nl_py_is_dunder(nl_py_defined_name(nl_py_enclosing(name, NL_PY_FUNCTION)))))
        return;

    g_autoptr(GArray) scopes = nl_ids_new();
    nl_py_find_named(resolver, named, is_key, scopes);
    NL_EACH_ID (scope, scopes)
        nl_py_pin_data(resolver, nl_index_scope(resolver->index, scope)->owner, name,
                       "the program reads its __name__");
}

/* Whether a decorator may file what it decorates under its name, as commands and routes are. */
static bool may_register(NlPyResolver *resolver, const NlPyNode *decorator)
{
    const NlPyNode *callee = decorator->kind == NL_PY_CALL ? decorator + 1 : decorator;
    if (nl_is_among(nl_py_last_name(callee),
                    "setter getter deleter fixture patch object implementer provider s attrs "
                    "define frozen default validator wraps override final") ||
        g_str_equal(nl_py_last_name(nl_py_first(callee)), "mark"))
        return false;

    NlPyValues values = nl_py_evaluate(resolver, callee);
    NL_EACH_VALUE (value, values) {
        const NlPyModule *maker = nl_py_maker(resolver, value);
        if ((value->kind == NL_PY_VALUE_UNKNOWN &&
             !g_str_equal(nl_py_last_name(callee), "register")) ||
            (nl_py_is_outside_value(resolver, value) &&
             !(maker && (maker->flags & NL_PY_MODULE_STANDARD))))
            return true;
        if ((value->kind == NL_PY_VALUE_FUNCTION || value->kind == NL_PY_VALUE_CLASS) &&
            find_name_as_key(nl_py_opener(resolver, value->id)))
            return true;
    }
    return false;
}

/* `@option("--dry-run")`, `@route("/<user_id>")` and `@given(size=...)` name a parameter. */
static const NlPyNode *find_mention(const NlPyResolver *resolver, const NlPyNode *decorator,
                                    const char *name)
{
    NL_EACH_NODE (node, decorator) {
        if (node->kind == NL_PY_KEYWORD && g_str_equal(node->text, name) &&
            nl_py_parent(node) == decorator)
            return node;
        if (node->kind != NL_PY_STRING || g_hash_table_contains(resolver->explained, node))
            continue;
        g_auto(GStrv) words = g_strsplit_set(node->text, " ,/<>{}:", -1);
        for (char **word = words; *word; word++)
            if (g_str_equal(g_strdelimit(*word + strspn(*word, "-"), "-", '_'), name))
                return node;
    }
    return NULL;
}

static void pin_decorated(NlPyResolver *resolver, NlId symbol, const NlPyNode *binding)
{
    const NlPyNode *parameter = nl_py_parameter_of(binding);
    const NlPyNode *definition = parameter ? nl_py_parent(parameter) : nl_py_definition(binding);

    NL_EACH_DECORATOR (decorator, definition) {
        const NlPyNode *mention =
            parameter ? find_mention(resolver, decorator, binding->text) : NULL;
        if (mention && !nl_py_calls(decorator, "parametrize"))
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_STRING, mention, "a decorator names it", NULL});
        if (!may_register(resolver, decorator))
            continue;
        if (!parameter)
            nl_py_pin_data(resolver, symbol, decorator,
                           "a decorator may register it under its name");
        else if (!nl_py_is_receiver(parameter))
            nl_py_pin(
                resolver, symbol,
                (NlPyObjection){NL_PIN_DATA, decorator, "a decorator may pass it by name", NULL});
    }
}

static bool is_handed_to_a_package(NlPyResolver *resolver, const NlPyNode *mention)
{
    const NlPyNode *keyword = nl_py_headed_by(mention, NL_PY_KEYWORD);
    const NlPyNode *call = nl_py_parent(keyword ? keyword : mention);
    NlPyValues callees = nl_py_evaluate(resolver, call->kind == NL_PY_CALL ? call + 1 : NULL);
    const NlPyModule *maker = nl_py_maker(resolver, callees.items);

    return nl_py_calls(call, "register_function") ||
           (nl_py_is_outside_value(resolver, callees.items) &&
            !(maker && (maker->flags & NL_PY_MODULE_STANDARD)));
}

/* Whoever gets a function may file it under its name, however far from here: `url_for("index")`. */
static void pin_spelled_function(NlPyResolver *resolver, NlId symbol, const NlPyName *name,
                                 bool reads_names)
{
    NlSymbol record = *nl_index_symbol(resolver->index, symbol);
    bool is_in_path =
        (record.flags & NL_SYMBOL_DECORATED) && name->word && !strchr(name->word->text, ' ');
    const NlPyNode *string = is_in_path ? name->word : name->key;
    bool may_be_filed = reads_names && (record.flags & NL_SYMBOL_DECORATED);
    if (record.kind != NL_KIND_FUNCTION || !string)
        return;

    NL_EACH_POINTER (NlPyNode, mention, name->passes) {
        may_be_filed = may_be_filed || (mention->role == NL_PY_ROLE_ARGUMENT && reads_names) ||
                       is_handed_to_a_package(resolver, mention);
    }
    if (may_be_filed)
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){NL_PIN_STRING, string,
                                  "a string spells it, and it may be registered under its name",
                                  NULL});
}

static bool is_name_attribute(const NlPyNode *node)
{
    return node->kind == NL_PY_ATTRIBUTE && g_str_equal(node->text, "__name__");
}

bool nl_py_reads_names_of_arguments(const NlPyResolver *resolver)
{
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (is_name_attribute(node) && node[1].kind == NL_PY_NAME && !is_only_shown(node) &&
            !nl_py_receiver_class(nl_py_module_of(node)->unit, node + 1) &&
            nl_py_parameter_of(nl_py_first_binding(resolver, nl_py_symbol_id(node + 1))))
            return true;
    }
    return false;
}

void nl_py_pin_registries(NlPyResolver *resolver)
{
    bool reads_names = nl_py_reads_names_of_arguments(resolver);

    NL_EACH_PROJECT_NODE (node, resolver) {
        if (is_name_attribute(node))
            pin_registered(resolver, node);
    }
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
            NL_EACH_BINDING (binding, nl_py_first_binding(resolver, symbol))
                pin_decorated(resolver, symbol, binding);
            pin_spelled_function(resolver, symbol, name, reads_names);
        }
    }
}
