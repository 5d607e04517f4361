/* Pins the modules and tests that a glob picks, or that the settings of pytest or setuptools list.
 */
#include "lang/python/uses/assets.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/strings.h"

#include <string.h>

#define OPTIONS                                                                             \
    "python_functions python_classes testpaths norecursedirs python_files include exclude " \
    "addopts usefixtures"

static bool is_of_kind(const NlSymbol *symbol, NlKind kind)
{
    return symbol->kind == kind || (kind == NL_KIND_FUNCTION && symbol->kind == NL_KIND_METHOD);
}

static void keep_matching(NlPyResolver *resolver, const char *glob, NlKind kind,
                          const NlPyNode *cause)
{
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        NL_EACH_POINTER (char, new_name, name->new_names) {
            if (g_pattern_match_simple(glob, name->spelling) ==
                g_pattern_match_simple(glob, new_name))
                continue;
            NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
                if (is_of_kind(nl_index_symbol(resolver->index, symbol), kind))
                    nl_py_pin(resolver, symbol,
                              (NlPyObjection){NL_PIN_BUILT, cause,
                                              "a glob fits only one of the two names", new_name});
            }
        }
    }
}

/* Each part of `plugins/csv_*.py` or `shop.tests*` may stand for a module or a package. */
static void keep_modules_matching(NlPyResolver *resolver, const char *glob, const NlPyNode *cause)
{
    g_auto(GStrv) parts = g_strsplit_set(glob, "/.", -1);

    for (char **part = parts; *part; part++) {
        if (strchr(*part, '*'))
            keep_matching(resolver, *part, NL_KIND_MODULE, cause);
        else if (nl_py_wanted_name(resolver, *part, strlen(*part)))
            nl_py_pin_modules(resolver, nl_py_name(resolver, *part), cause,
                              "a list of paths or packages names it");
    }
}

static void pin_value(NlPyResolver *resolver, const char *option, const char *value, NlPlace place)
{
    const NlPyNode *cause = nl_py_cause_at(resolver, place);

    if (nl_is_among(option, "python_functions python_classes")) {
        g_autofree char *glob = g_strconcat(value, strchr(value, '*') ? "" : "*", NULL);
        keep_matching(resolver, glob,
                      g_str_equal(option, "python_classes") ? NL_KIND_TYPE : NL_KIND_FUNCTION,
                      cause);
    } else if (strstr(value, "::") || g_str_equal(option, "usefixtures")) {
        NL_EACH_WANTED (name, resolver, value)
            nl_py_pin_definitions(
                resolver, name,
                (NlPyObjection){NL_PIN_STRING, cause, "pytest's settings name it", NULL});
    } else if (strpbrk(value, "*/") || !strchr(value, '.') || g_str_has_suffix(value, ".py")) {
        /* Any other is a dotted name, which follows the rename. */
        keep_modules_matching(resolver, value, cause);
    }
}

/* In INI and in TOML, a value goes on over the lines that are indented. */
static void read_options(NlPyResolver *resolver, const NlPyAsset *asset)
{
    static const char gaps[] = " \t\r\n,=[]\"'";
    const char *text = asset->source->text;
    g_autofree char *option = g_strdup("");

    for (const char *word = text; *(word += strspn(word, gaps));) {
        g_autofree char *value = g_strndup(word, strcspn(word, gaps));
        NlPlace place = {asset->file, word - text};
        const char *line = word - (word > text && word[-1] == '[');

        word = *word == '#' ? strchrnul(word, '\n') : word + strlen(value);
        if (*value != '#' && (line == text || line[-1] == '\n')) {
            g_free(option);
            option = g_steal_pointer(&value);
        } else if (*value != '#' && nl_is_among(option, OPTIONS)) {
            pin_value(resolver, option, value, place);
        }
    }
}

static bool picks_modules(const NlPyNode *string)
{
    const NlPyNode *call = nl_py_enclosing(string, NL_PY_CALL);

    while (nl_py_calls(call, "join"))
        call = nl_py_enclosing(call, NL_PY_CALL);
    return nl_py_calls(call, "find_packages find_namespace_packages") ||
           (nl_py_calls(call, "glob iglob rglob discover") &&
            g_str_has_suffix(string->text, ".py")) ||
           nl_is_among(nl_py_text(nl_py_first(nl_py_enclosing(string, NL_PY_ASSIGNMENT))),
                       "collect_ignore collect_ignore_glob");
}

void nl_py_pin_selected(NlPyResolver *resolver)
{
    NL_EACH_POINTER (NlPyAsset, asset, resolver->assets) {
        if (asset->kind == NL_PY_ASSET_PACKAGING)
            read_options(resolver, asset);
    }
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (nl_py_is_literal(node) && !(node->flags & NL_PY_PROSE) && picks_modules(node))
            keep_modules_matching(resolver, node->text, node);
    }
}
