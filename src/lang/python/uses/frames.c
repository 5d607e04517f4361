/* Pins the names that a running function can read of itself and its callers: their locals, and
 * their own names. */
#include "lang/python/uses/outside.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/reach.h"
#include "lang/python/uses/values.h"

#include <string.h>

#define FRAME_FINDERS "currentframe _getframe stack extract_stack"

static void pin_locals(NlPyResolver *resolver, const NlPyNode *call)
{
    const NlPyNode *function = nl_py_enclosing(call, NL_PY_FUNCTION);
    const char *why = nl_py_calls(call, "eval exec") ? "code in a string can read it"
                                                     : "it is read by name through locals()";

    NL_EACH_NODE (node, function ? function : call - call->index) {
        if (node->kind == NL_PY_NAME && node->symbol && node->scope == call->scope &&
            (!function || nl_py_home_kind(resolver, nl_py_symbol_id(node)) != NL_SCOPE_MODULE) &&
            !(node->flags & NL_PY_IN_IMPORT))
            nl_py_pin_data(resolver, nl_py_symbol_id(node), call, why);
    }
}

static bool finds_frame(const NlPyNode *function)
{
    NL_EACH_NODE (node, function) {
        if (nl_py_calls(node, FRAME_FINDERS))
            return true;
    }
    return false;
}

static const GPtrArray *calls_of(NlPyResolver *resolver, const NlPyNode *function)
{
    return nl_py_name(resolver, nl_py_defined_name(function))->calls;
}

/* The frame is most likely the function's own, or its caller's. */
static void pin_locals_of_frame(NlPyResolver *resolver, const NlPyNode *locals)
{
    const NlPyNode *function = nl_py_enclosing(locals, NL_PY_FUNCTION);

    if (!finds_frame(function))
        return;
    pin_locals(resolver, locals);
    NL_EACH_POINTER (NlPyNode, call, calls_of(resolver, function))
        if (call->scope != NL_PY_OWN)
            pin_locals(resolver, call);
}

/* `frame.f_code.co_name`, `stack()[1].function` and `stack()[1][3]` */
static bool reads_function_name(const NlPyNode *node)
{
    if (node->kind == NL_PY_ATTRIBUTE && nl_is_among(node->text, "co_name co_qualname"))
        return true;
    bool picks_name = node->kind == NL_PY_SUBSCRIPT ? nl_py_is(nl_py_next(node + 1), NL_PY_INTEGER)
                                                    : node->kind == NL_PY_ATTRIBUTE &&
                                                          nl_is_among(node->text, "function name");
    return picks_name && node[1].kind == NL_PY_SUBSCRIPT &&
           nl_py_calls(node + 2, "stack extract_stack getouterframes");
}

static void pin_function_around(NlPyResolver *resolver, const NlPyNode *node, const NlPyNode *cause)
{
    const NlPyNode *name = nl_py_child(nl_py_enclosing(node, NL_PY_FUNCTION), NL_PY_ROLE_NAME);

    if (name)
        nl_py_pin_data(resolver, nl_py_symbol_id(name), cause, "a stack frame tells its name");
}

static void pin_name_of_frame(NlPyResolver *resolver, const NlPyNode *reading)
{
    const NlPyNode *function = nl_py_enclosing(reading, NL_PY_FUNCTION);

    if (!finds_frame(function))
        return;
    pin_function_around(resolver, reading, reading);
    NL_EACH_POINTER (NlPyNode, call, calls_of(resolver, function))
        pin_function_around(resolver, call, reading);
}

static bool reads_own_locals(const NlPyNode *node)
{
    if (node->kind != NL_PY_CALL || node[1].kind != NL_PY_NAME)
        return false;
    return (nl_py_calls(node, "locals vars") && !nl_py_argument(node, 0)) ||
           (nl_py_calls(node, "eval exec") && !nl_py_argument(node, 1) &&
            !nl_py_is_literal(nl_py_argument(node, 0)) && node->scope != NL_PY_OWN);
}

static bool may_evaluate_in_frames(const NlSource *source, G_GNUC_UNUSED const void *context)
{
    return strstr(source->text, "f_locals") && strstr(source->text, "eval(");
}

/* Whether some module of the project captures the variables of a frame, and evaluates text. */
static bool evaluates_in_frames(NlPyResolver *resolver)
{
    nl_py_examine(resolver, may_evaluate_in_frames, NULL);
    NL_EACH_POINTER (NlPyNode, call, nl_py_name(resolver, "eval")->calls) {
        const NlPyModule *module = nl_py_module_of(call);
        NL_EACH_NODE (node, nl_py_is_test_module(module) ? NULL : nl_py_root(module)) {
            if (node->kind == NL_PY_ATTRIBUTE && g_str_equal(node->text, "f_locals") &&
                finds_frame(nl_py_enclosing(node, NL_PY_FUNCTION)))
                return true;
        }
    }
    return false;
}

/* `numexpr.evaluate("2 * radius")`, and `table.query("size > @limit")` on any receiver */
static bool is_evaluated_outside(NlPyResolver *resolver, const NlPyNode *string, uint32_t offset)
{
    const NlPyNode *call = nl_py_parent(nl_py_whole_text(string));
    if (call->kind != NL_PY_CALL)
        return false;

    NlPyValues callees = nl_py_evaluate(resolver, call + 1);
    const NlPyModule *maker = nl_py_maker(resolver, callees.items);
    if (nl_py_calls(call, "query"))
        return offset && string->text[offset - 1] == '@';
    return nl_py_calls(call, "evaluate dmatrix dmatrices from_formula ols bmat") &&
           (maker ? nl_py_package_uses(resolver, maker, "f_locals", NL_PY_OUTSIDE_READS)
                  : nl_py_is_outside_value(resolver, callees.items));
}

/* Adds what a name would mean if it were code where the string stands. */
static void find_visible(const NlPyResolver *resolver, const NlPyNode *string, const NlPyName *name,
                         GArray *symbols)
{
    for (NlId scope = nl_py_scope_id(string, string->scope); scope;
         scope = nl_index_scope(resolver->index, scope)->parent) {
        NlScopeKind kind = nl_index_scope(resolver->index, scope)->kind;
        NlId symbol = nl_index_find_member(resolver->index, scope, name->text);
        if (symbol && kind != NL_SCOPE_CLASS)
            nl_ids_add(symbols, symbol);
        if (kind == NL_SCOPE_MODULE)
            return;
    }
}

/* A formula is evaluated among the variables of whoever wrote it, however many calls away. */
static void pin_in_formulas(NlPyResolver *resolver)
{
    int evaluates = -1; /* until it matters */

    NL_EACH_PROJECT_NODE (string, resolver) {
        if (!nl_py_is_literal(string) || nl_py_enclosing(string, NL_PY_RAISE) ||
            (string->flags & (NL_PY_PROSE | NL_PY_EXPORTS | NL_PY_MEMBERS | NL_PY_IN_TYPE)))
            continue;
        NL_EACH_WANTED (name, resolver, string->text) {
            g_autoptr(GArray) symbols = nl_ids_new();
            if (name->new_names)
                find_visible(resolver, string, name, symbols);
            if (symbols->len && evaluates < 0)
                evaluates = evaluates_in_frames(resolver);
            if (symbols->len && (evaluates || is_evaluated_outside(resolver, string, name_offset)))
                nl_py_pin_all(
                    resolver, symbols,
                    (NlPyObjection){NL_PIN_STRING, string,
                                    "a string spells it, and may be evaluated in its frame", NULL});
        }
    }
}

void nl_py_pin_frames(NlPyResolver *resolver)
{
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (reads_own_locals(node))
            pin_locals(resolver, node);
        else if (node->kind == NL_PY_ATTRIBUTE && g_str_equal(node->text, "f_locals"))
            pin_locals_of_frame(resolver, node);
        else if (reads_function_name(node))
            pin_name_of_frame(resolver, node);
    }
    pin_in_formulas(resolver);
}
