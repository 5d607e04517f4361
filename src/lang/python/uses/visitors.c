/* Pins a class and the method that is looked up by a respelling of its name:
 *
 *     getattr(visitor, "visit_" + to_snake_case(type(node).__name__)) */
#include "lang/python/spelling.h"
#include "lang/python/uses/derived.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/matches.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/stems.h"

#include <string.h>

typedef struct {
    NlPyResolver *resolver;
    const NlPyDerived *text;
    NlPyValues receivers;
    const char *prefix; /* the stems of what stands around the class's name */
    const char *suffix;
} Dispatch;

static bool has_handler(const Dispatch *dispatch, const char *class)
{
    g_auto(GStrv) stems = nl_py_cut_stems(class);
    bool is_cut = dispatch->text->changes & NL_PY_TEXT_CUT;

    for (char **stem = stems; *stem && (is_cut || stem == stems); stem++) {
        g_autofree char *handler = g_strconcat(dispatch->prefix, *stem, dispatch->suffix, NULL);
        if (nl_py_has_stem(dispatch->resolver, handler, NL_PY_STEM_OF_FUNCTION))
            return true;
    }
    return false;
}

static bool is_handler(const Dispatch *dispatch, const char *method)
{
    g_autofree char *stem = nl_py_stem(method);
    size_t around = strlen(dispatch->prefix) + strlen(dispatch->suffix);
    if (strlen(stem) <= around || !g_str_has_prefix(stem, dispatch->prefix) ||
        !g_str_has_suffix(stem, dispatch->suffix))
        return false;

    g_autofree char *class = g_strndup(stem + strlen(dispatch->prefix), strlen(stem) - around);
    return nl_py_has_stem(
        dispatch->resolver, class,
        NL_PY_STEM_OF_CLASS |
            (dispatch->text->changes & NL_PY_TEXT_CUT ? NL_PY_STEM_OF_CUT_CLASS : 0));
}

static void pin_name(const Dispatch *dispatch, NlPyName *name)
{
    NlPyResolver *resolver = dispatch->resolver;
    const NlPyNode *site = dispatch->text->node;
    bool is_function = false;

    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        NlKind kind = nl_index_symbol(resolver->index, symbol)->kind;
        is_function |= kind == NL_KIND_METHOD || kind == NL_KIND_FUNCTION;
        if (kind == NL_KIND_TYPE && has_handler(dispatch, name->spelling))
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_BUILT, site,
                                      "a method is looked up by a respelling of its name", NULL});
    }
    if (is_function && is_handler(dispatch, name->spelling))
        nl_py_pin_attribute(resolver, &dispatch->receivers, name, site,
                            (NlPyObjection){NL_PIN_BUILT, site,
                                            "it may be found by a respelling of a class's name",
                                            NULL});
}

static void pin_dispatch(NlPyResolver *resolver, const NlPyDerived *text, NlPyLookup lookup)
{
    g_auto(NlPySpellings) spellings = nl_py_spell(nl_py_module_of(text->node)->unit, text->node);
    NlPyValues receivers = nl_py_lookup_receivers(resolver, text->node, lookup);

    /* Without any text of its own, a cut name is most likely a part of a dotted one. */
    if (spellings.is_open && (text->changes & NL_PY_TEXT_RECASED))
        g_ptr_array_add(spellings.globs, g_strdup("*"));
    NL_EACH_POINTER (char, glob, spellings.globs) {
        g_autofree char *stem = nl_py_stem(glob);
        const char *last_gap = strrchr(stem, '*');
        if (!last_gap)
            continue;
        g_autofree char *prefix = g_strndup(stem, strcspn(stem, "*"));
        NL_EACH_POINTER (NlPyName, name, resolver->old_names)
            pin_name(&(Dispatch){resolver, text, receivers, prefix, last_gap + 1}, name);
    }
}

void nl_py_pin_visitors(NlPyResolver *resolver)
{
    const GPtrArray *texts = nl_py_name_texts(resolver);

    NL_EACH_POINTER (NlPyDerived, text, texts) {
        NlPyLookup lookup;
        if (text->changes && nl_py_is_looked_up(text->node, &lookup))
            pin_dispatch(resolver, text, lookup);
    }
}
