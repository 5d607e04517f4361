/* What a call of outside code returns. An object that it made is not ours, but one that it hands
 * back may be. */
#include "lang/python/uses/values.h"

/* Parts of the standard library that store, copy, wrap or make objects for their callers. */
#define CARRIERS                                                                                 \
    "builtins copy pickle _pickle shelve json random _random heapq _heapq itertools "            \
    "functools _functools collections _collections* queue _queue weakref _weakref* typing "      \
    "operator _operator asyncio concurrent contextlib contextvars _contextvars multiprocessing " \
    "unittest dataclasses importlib types inspect abc enum gc sys pkgutil runpy statistics "     \
    "xmlrpc sqlite3 _sqlite3"

/* Builtin functions and methods whose result is always a new string, number or collection. */
#define MAKERS                                                                                    \
    "repr sorted len format ascii chr ord hex bin oct input dir strip lstrip rstrip lower upper " \
    "title capitalize casefold swapcase replace join split rsplit splitlines partition "          \
    "rpartition encode decode center ljust rjust zfill expandtabs removeprefix removesuffix "     \
    "format_map translate keys values items copy union intersection difference"

static bool has_only_outside_arguments(NlPyResolver *resolver, const NlPyNode *call)
{
    NL_EACH_CHILD (argument, call) {
        if (argument->role != NL_PY_ROLE_ARGUMENT)
            continue;
        const NlPyNode *given = argument->kind == NL_PY_KEYWORD ? nl_py_first(argument) : argument;
        NlPyValues values = nl_py_evaluate(resolver, given);
        NL_EACH_VALUE (value, values) {
            if (!nl_py_is_outside_value(resolver, value))
                return false;
        }
    }
    return true;
}

static NlPyValues call_builtin(NlPyResolver *resolver, const NlPyNode *call)
{
    if (nl_py_calls(call, MAKERS))
        return nl_py_builtin_value(resolver);
    if (nl_py_argument(call, 1) || nl_py_keyword(call, "default"))
        return nl_py_unknown();
    if (nl_py_calls(call, "next min max") && nl_py_argument(call, 0))
        return nl_py_evaluate_items(resolver, nl_py_argument(call, 0));
    return nl_py_calls(call, "get pop")
               ? nl_py_evaluate_declared_items(resolver, nl_py_first(call + 1), true)
               : nl_py_unknown();
}

static NlPyValues call_carrier(NlPyResolver *resolver, const char *package, const NlPyNode *call)
{
    const NlPyNode *first = nl_py_argument(call, 0);

    if (g_str_equal(package, "builtins"))
        return call_builtin(resolver, call);
    if (nl_is_among(package, "copy dataclasses") && nl_py_calls(call, "copy deepcopy replace"))
        return nl_py_evaluate(resolver, first);
    if (g_str_equal(package, "typing") && nl_py_calls(call, "cast"))
        return nl_py_narrow(nl_py_evaluate_annotation(resolver, first),
                            nl_py_evaluate(resolver, nl_py_argument(call, 1)));
    if (g_str_equal(package, "asyncio") && nl_py_calls(call, "run"))
        return nl_py_evaluate_awaited(resolver, first);
    /* Without hooks, it makes nothing but builtin objects. */
    if (g_str_equal(package, "json") && first && !nl_py_next(first))
        return nl_py_builtin_value(resolver);
    return nl_py_unknown();
}

bool nl_py_is_carrier(const NlPyModule *module)
{
    return (module->flags & NL_PY_MODULE_STANDARD) &&
           nl_is_among(nl_py_top_package(module)->name, CARRIERS);
}

NlPyValues nl_py_evaluate_outside_call(NlPyResolver *resolver, const NlPyValue *callee,
                                       const NlPyNode *call)
{
    const NlPyModule *maker = nl_py_maker(resolver, callee);
    NlPyValues theirs = nl_py_one_value(NL_PY_VALUE_OUTSIDE, maker ? maker->scope : NL_NONE);

    if (maker && (maker->flags & NL_PY_MODULE_STANDARD)) {
        const char *package = nl_py_top_package(maker)->name;
        return nl_py_is_carrier(maker) && !nl_py_calls(call, "open")
                   ? call_carrier(resolver, package, call)
                   : theirs;
    }
    return !nl_py_calls(call, "get* pop* load* first one next Mock* MagicMock patch") &&
                   has_only_outside_arguments(resolver, call)
               ? theirs
               : nl_py_unknown();
}
