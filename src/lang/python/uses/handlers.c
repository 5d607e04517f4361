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

#include <string.h>

typedef struct {
    const NlWanted *functions;
    NlWanted *handlers; /* the name of each, with its prefix as the new name */
    NlWanted *prefixes; /* those that a file with lookups joins to something */
} Search;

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

static void list_handlers(const Search *search, const char *text)
{
    for (const char *name = text; (name = strstr(name, "def "));) {
        name += strlen("def ");
        size_t length = g_str_has_prefix(name, "test") ? 0 : prefix_length(search->functions, name);
        if (!length)
            continue;
        g_autofree char *handler = g_strndup(name, nl_word_end(name) - name);
        g_autofree char *prefix = g_strndup(name, length);
        nl_wanted_add(search->handlers, handler, prefix);
    }
}

static void list_prefixes(const Search *search, const char *text)
{
    for (const char *quote = text; (quote = strpbrk(quote, "\"'")); quote++) {
        const char *end = nl_word_end(quote + 1);
        g_autofree char *prefix = end[-1] == '_' && *end && strchr("\"'%{", *end)
                                      ? g_strndup(quote + 1, end - quote - 1)
                                      : NULL;
        if (prefix)
            nl_wanted_add(search->prefixes, prefix, prefix);
    }
}

/* Never passes, so that it gets to see every file. */
static bool search_file(const NlSource *source, const void *search)
{
    list_handlers(search, source->text);
    if (strstr(source->text, "getattr("))
        list_prefixes(search, source->text);
    return false;
}

static bool reads_names(const NlSource *source, G_GNUC_UNUSED const void *context)
{
    return strstr(source->text, ".__name__");
}

static bool is_function(NlPyResolver *resolver, NlId symbol)
{
    return nl_py_is_own(resolver, symbol) &&
           nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_FUNCTION;
}

static bool is_looked_up_by(NlPyResolver *resolver, const char *prefix)
{
    g_autofree char *glob = g_strconcat(prefix, "*", NULL);
    g_autoptr(GPatternSpec) built = g_pattern_spec_new(glob);
    g_autoptr(NlWanted) words = nl_wanted_new();

    nl_py_want(words, prefix);
    nl_py_examine_spellers(resolver, words);
    NL_EACH_POINTER (GPatternSpec, pattern, resolver->patterns) {
        if (g_pattern_spec_equal(pattern, built))
            return true;
    }
    return false;
}

static void pin_function(NlPyResolver *resolver, const char *function, const char *handler)
{
    const char *why =
        NL_PY_WHY(resolver, "'%s' may be looked up by a name that is built from its own", handler);

    NL_EACH_NAMESAKE (symbol, resolver->index, nl_index_find_text(resolver->index, function)) {
        if (is_function(resolver, symbol))
            nl_py_pin(resolver, symbol, (NlPyObjection){.reason = NL_PIN_BUILT, .why = why});
    }
}

static void pin_dispatched(NlPyResolver *resolver, const Search *search)
{
    const GPtrArray *handlers = nl_wanted_names(search->handlers);
    bool has_readers = false;

    NL_EACH_POINTER (char, handler, handlers) {
        const GPtrArray *prefixes = nl_wanted_new_names(search->handlers, handler);
        const char *prefix = prefixes ? prefixes->pdata[0] : "";
        if (!prefixes || !nl_wanted_has(search->prefixes, prefix, strlen(prefix)) ||
            !is_looked_up_by(resolver, prefix))
            continue;
        has_readers = has_readers || nl_py_reads_names_of_arguments(resolver) ||
                      (nl_py_examine(resolver, reads_names, NULL) &&
                       nl_py_reads_names_of_arguments(resolver));
        if (!has_readers)
            return;
        pin_function(resolver, handler + strlen(prefix), handler);
    }
}

void nl_py_pin_handled(NlPyResolver *resolver)
{
    g_autoptr(NlWanted) functions = nl_wanted_new();
    g_autoptr(NlWanted) handlers = nl_wanted_new();
    g_autoptr(NlWanted) prefixes = nl_wanted_new();
    Search search = {functions, handlers, prefixes};

    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        if (name->passes->len && nl_py_names_any(resolver, name, is_function))
            nl_py_want(functions, name->spelling);
    }
    if (!nl_wanted_names(functions)->len)
        return;
    nl_py_any_text_passes(resolver, search_file, &search);
    pin_dispatched(resolver, &search);
}
