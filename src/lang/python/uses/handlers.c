/* Pins a function whose `__name__` may become part of the name of its handler:
 *
 *     def number(): return digits
 *     def visit_number(self, node): ...
 *     getattr(visitor, "visit_" + node.rule_name)
 *
 * Such a name often travels too far to follow, so it is enough that all the parts are there. */
#include "lang/python/uses/passes.h"
#include "lang/python/uses/reach.h"
#include "lang/python/uses/registries.h"
#include "lang/python/uses/signs.h"

#include <string.h>

typedef struct {
    NlId handler;
    NlPyName *function;
    GPatternSpec *pattern; /* what makes the one's name from the other's */
} Pair;

static void free_pair(void *pair)
{
    g_pattern_spec_free(((Pair *)pair)->pattern);
    g_free(pair);
}

/* The length of the `visit_` before one of the names, or 0. */
static size_t prefix_length(const NlWanted *functions, const char *handler)
{
    const char *end = nl_word_end(handler);

    for (const char *cut = handler + strspn(handler, "_"); (cut = memchr(cut, '_', end - cut));) {
        cut++;
        if (nl_wanted_has(functions, cut, end - cut))
            return cut - handler;
    }
    return 0;
}

static bool defines_handler(const NlSource *source, const void *functions)
{
    for (const char *name = source->text; (name = strstr(name, "def "));) {
        name += strlen("def ");
        if (!g_str_has_prefix(name, "test") && prefix_length(functions, name))
            return true;
    }
    return false;
}

static bool may_dispatch(const NlSource *source, G_GNUC_UNUSED const void *context)
{
    return strstr(source->text, ".__name__") || nl_py_looks_names_up(source->text);
}

static bool is_function(NlPyResolver *resolver, NlId symbol)
{
    return nl_py_is_own(resolver, symbol) &&
           nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_FUNCTION;
}

static void list_pairs(NlPyResolver *resolver, const NlWanted *functions, GPtrArray *pairs)
{
    for (NlId id = 1; id < resolver->index->symbols->len; id++) {
        const char *name = nl_index_name(resolver->index, id);
        size_t length =
            nl_index_symbol(resolver->index, id)->body && !g_str_has_prefix(name, "test")
                ? prefix_length(functions, name)
                : 0;
        if (!length || !nl_py_is_own(resolver, id))
            continue;
        g_autofree char *glob = g_strdup_printf("%.*s*", (int)length, name);
        Pair pair = {id, nl_py_name(resolver, name + length), g_pattern_spec_new(glob)};
        g_ptr_array_add(pairs, g_memdup2(&pair, sizeof pair));
    }
}

static bool is_built(const NlPyResolver *resolver, const Pair *pair)
{
    NL_EACH_POINTER (GPatternSpec, pattern, resolver->patterns) {
        if (g_pattern_spec_equal(pattern, pair->pattern))
            return true;
    }
    return false;
}

static void pin_pair(NlPyResolver *resolver, const Pair *pair)
{
    const char *why =
        NL_PY_WHY(resolver, "'%s' may be looked up by a name that is built from its own",
                  nl_index_name(resolver->index, pair->handler));

    NL_EACH_NAMESAKE (symbol, resolver->index, pair->function->text) {
        if (is_function(resolver, symbol))
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_BUILT, nl_py_first_binding(resolver, pair->handler),
                                      why, NULL});
    }
}

void nl_py_pin_handled(NlPyResolver *resolver)
{
    g_autoptr(NlWanted) functions = nl_wanted_new();
    g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func(free_pair);

    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        if (name->passes->len && nl_py_names_any(resolver, name, is_function))
            nl_py_want(functions, name->spelling);
    }
    if (!nl_wanted_names(functions)->len)
        return;
    nl_py_examine(resolver, defines_handler, functions);
    list_pairs(resolver, functions, pairs);
    if (!pairs->len)
        return;
    nl_py_examine(resolver, may_dispatch, NULL);
    if (!nl_py_reads_names_of_arguments(resolver))
        return;
    NL_EACH_POINTER (Pair, pair, pairs) {
        if (is_built(resolver, pair))
            pin_pair(resolver, pair);
    }
}
