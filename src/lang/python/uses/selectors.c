/* Pins the modules and tests that a glob picks, or that the settings of pytest or setuptools list.
 * A glob of setuptools that is meant for one package follows it instead. */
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

/* `followed` is the symbol, if any, with which the glob changes. */
static void keep_matching(NlPyResolver *resolver, const char *glob, NlKind kind,
                          const NlPyNode *cause, NlId followed)
{
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        NL_EACH_POINTER (char, new_name, name->new_names) {
            if (g_pattern_match_simple(glob, name->spelling) ==
                g_pattern_match_simple(glob, new_name))
                continue;
            NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
                if (symbol != followed &&
                    is_of_kind(nl_index_symbol(resolver->index, symbol), kind))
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
            keep_matching(resolver, *part, NL_KIND_MODULE, cause, NL_NONE);
        else if (nl_py_wanted_name(resolver, *part, strlen(*part)))
            nl_py_pin_modules(resolver, nl_py_name(resolver, *part), cause,
                              "a list of paths or packages names it");
    }
}

/* The only package of that name that is in no other; else NULL. */
static const NlPyModule *find_top_package(const NlPyResolver *resolver, const NlPyName *name)
{
    const GPtrArray *namesakes = g_hash_table_lookup(resolver->project->namesakes, name->spelling);
    const NlPyModule *found = NULL;

    for (unsigned i = 0; namesakes && i < namesakes->len; i++) {
        const NlPyModule *module = namesakes->pdata[i];
        if (!module->folder || module->parent->path)
            continue;
        if (found)
            return NULL;
        found = module;
    }
    return found;
}

/* Nothing beside the package may start with `start`, now or after its own rename. */
static void keep_alone(NlPyResolver *resolver, const NlPyModule *package, const char *start,
                       NlPyObjection objection)
{
    g_autofree char *glob = g_strconcat(start, "*", NULL);

    keep_matching(resolver, glob, NL_KIND_MODULE, objection.cause, package->symbol);
    NL_EACH_POINTER (NlPyModule, other, resolver->project->modules) {
        if (other != package && other->parent == package->parent && other->folder &&
            g_str_has_prefix(other->name, start))
            nl_py_pin(resolver, package->symbol, objection);
    }
}

/* Follows the `shop` of "shop", "shop.*" or "shop*". Returns whether the glob is such a one. */
static bool follow_package(NlPyResolver *resolver, const char *glob, NlPlace place)
{
    const char *rest = nl_word_end(glob);
    const NlPyName *name = nl_py_wanted_name(resolver, glob, rest - glob);
    const NlPyModule *package = name ? find_top_package(resolver, name) : NULL;
    bool is_prefix = g_str_equal(rest, "*");
    if (!package || (*rest && *rest != '.' && !is_prefix))
        return false;

    NlPyObjection objection = {NL_PIN_BUILT, nl_py_cause_at(resolver, place),
                               "the glob that picks it would gain or lose another package", NULL};
    nl_index_add_use(resolver->index,
                     (NlUse){place, name->text, package->symbol, NL_NONE, NL_USE_IN_STRING});
    if (!is_prefix) {
        keep_modules_matching(resolver, rest, objection.cause);
        return true;
    }
    keep_alone(resolver, package, name->spelling, objection);
    for (unsigned i = 0; name->new_names && i < name->new_names->len; i++) {
        objection.new_name = name->new_names->pdata[i];
        keep_alone(resolver, package, objection.new_name, objection);
    }
    return true;
}

/* One value of an option in a packaging file. */
typedef struct {
    const char *option;
    const char *value;
    NlPlace place;
    bool finds_packages;
} Setting;

typedef void (*SettingUser)(NlPyResolver *resolver, const Setting *setting);

/* Without a star, pytest takes a prefix. Free it. */
static char *glob_of_tests(const char *value)
{
    return g_strconcat(value, strchr(value, '*') ? "" : "*", NULL);
}

static void pin_setting(NlPyResolver *resolver, const Setting *setting)
{
    const char *option = setting->option;
    const char *value = setting->value;
    if (setting->finds_packages && follow_package(resolver, value, setting->place))
        return;

    const NlPyNode *cause = nl_py_cause_at(resolver, setting->place);
    if (nl_is_among(option, "python_functions python_classes")) {
        g_autofree char *glob = glob_of_tests(value);
        keep_matching(resolver, glob,
                      g_str_equal(option, "python_classes") ? NL_KIND_TYPE : NL_KIND_FUNCTION,
                      cause, NL_NONE);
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
static void read_options(NlPyResolver *resolver, const NlPyAsset *asset, SettingUser use)
{
    static const char gaps[] = " \t\r\n,=[]\"'";
    const char *text = asset->source->text;
    g_autofree char *option = g_strdup("");
    bool finds_packages = false;

    for (const char *word = text; *(word += strspn(word, gaps));) {
        g_autofree char *value = g_strndup(word, strcspn(word, gaps));
        NlPlace place = {asset->file, word - text};
        const char *line = word - (word > text && word[-1] == '[');

        word = *word == '#' ? strchrnul(word, '\n') : word + strlen(value);
        if (*value != '#' && (line == text || line[-1] == '\n')) {
            if (*line == '[')
                finds_packages = g_str_has_suffix(value, ".packages.find");
            g_free(option);
            option = g_steal_pointer(&value);
        } else if (*value != '#' && nl_is_among(option, OPTIONS)) {
            use(resolver, &(Setting){option, value, place, finds_packages});
        }
    }
}

static void read_settings(NlPyResolver *resolver, SettingUser use)
{
    NL_EACH_POINTER (NlPyAsset, asset, resolver->assets) {
        if (asset->kind == NL_PY_ASSET_PACKAGING)
            read_options(resolver, asset, use);
    }
}

static void note_tests(NlPyResolver *resolver, const Setting *setting)
{
    if (g_str_equal(setting->option, "python_functions"))
        g_ptr_array_add(resolver->test_functions, glob_of_tests(setting->value));
    else if (g_str_equal(setting->option, "python_files"))
        g_ptr_array_add(resolver->test_files, g_strconcat("*", setting->value, NULL));
}

void nl_py_note_test_globs(NlPyResolver *resolver)
{
    read_settings(resolver, note_tests);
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

static void use_glob(NlPyResolver *resolver, const NlPyNode *string)
{
    const NlPyNode *keyword = nl_py_parent(nl_py_parent(string));
    bool finds_packages =
        nl_py_is(keyword, NL_PY_KEYWORD) && nl_is_among(keyword->text, "include exclude") &&
        nl_py_calls(nl_py_parent(keyword), "find_packages find_namespace_packages");

    if (!finds_packages || !follow_package(resolver, string->text,
                                           nl_py_place(nl_py_module_of(string), string->start)))
        keep_modules_matching(resolver, string->text, string);
}

void nl_py_pin_selected(NlPyResolver *resolver)
{
    read_settings(resolver, pin_setting);
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (nl_py_is_literal(node) && !(node->flags & NL_PY_PROSE) && picks_modules(node))
            use_glob(resolver, node);
    }
}
