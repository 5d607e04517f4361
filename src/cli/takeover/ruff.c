/* Takes over the settings of ruff's pep8-naming rules, whose codes start with N. */
#include "cli/takeover/takeover.h"

#include <string.h>

/* The rules that demand one style of a whole kind. */
static const struct {
    const char *code;
    NlKind kind;
    NlCase letter_case;
} demands[] = {
    {"N801", NL_KIND_TYPE, NL_CASE_PASCAL},    {"N802", NL_KIND_FUNCTION, NL_CASE_SNAKE},
    {"N802", NL_KIND_METHOD, NL_CASE_SNAKE},   {"N803", NL_KIND_PARAMETER, NL_CASE_SNAKE},
    {"N806", NL_KIND_VARIABLE, NL_CASE_SNAKE}, {"N999", NL_KIND_MODULE, NL_CASE_SNAKE},
};

/* Ruff reads its linter's settings from the table `lint`, and from the top as it did before. */
static const GPtrArray *find_items(const NlToml *settings, const char *key)
{
    const NlToml *node = nl_toml_find(nl_toml_find(settings, "lint"), key);

    if (!node)
        node = nl_toml_find(settings, key);
    return node ? node->children : NULL;
}

/* How exactly the selectors name the code: 0 if they don't, 1 for ALL, and more for a prefix. */
static size_t specificity(const GPtrArray *selectors, const char *code)
{
    size_t best = 0;

    for (unsigned i = 0; selectors && i < selectors->len; i++) {
        const char *selector = ((const NlToml *)selectors->pdata[i])->string;

        if (g_strcmp0(selector, "ALL") == 0)
            best = MAX(best, 1);
        else if (selector && *selector && g_str_has_prefix(code, selector))
            best = MAX(best, 1 + strlen(selector));
    }
    return best;
}

static bool is_enabled(const NlToml *settings, const char *code)
{
    size_t selected = specificity(find_items(settings, "select"), code);
    size_t extended = specificity(find_items(settings, "extend-select"), code);
    size_t ignored = specificity(find_items(settings, "ignore"), code);
    size_t also_ignored = specificity(find_items(settings, "extend-ignore"), code);

    return MAX(selected, extended) > MAX(ignored, also_ignored);
}

static void take_ignored_names(NlTakeover *takeover, const NlToml *settings, const char *key)
{
    const GPtrArray *names = find_items(settings, key);

    for (unsigned i = 0; names && i < names->len; i++) {
        const char *name = ((const NlToml *)names->pdata[i])->string;

        if (name && strpbrk(name, "[{"))
            nl_takeover_note(takeover, name, "ignore-names can't say this with * and ?");
        else if (name)
            nl_takeover_add(takeover, takeover->ignore_names, name);
    }
}

static void take_ignored_files(NlTakeover *takeover, const NlToml *settings, const char *key)
{
    const GPtrArray *entries = find_items(settings, key);

    for (unsigned i = 0; entries && i < entries->len; i++) {
        const NlToml *entry = entries->pdata[i];
        bool ignores_style = false;

        for (size_t at = 0; at < G_N_ELEMENTS(demands); at++)
            ignores_style |= specificity(entry->children, demands[at].code) > 0;
        if (!entry->key || !ignores_style)
            continue;
        if (strpbrk(entry->key, "!{\\") || g_str_has_prefix(entry->key, "../"))
            nl_takeover_note(takeover, entry->key, "per-file-ignores has no such pattern");
        else
            nl_takeover_add(takeover, takeover->unstyled_paths, entry->key);
    }
}

static void take_settings(NlTakeover *takeover, const NlToml *settings)
{
    for (size_t i = 0; i < G_N_ELEMENTS(demands); i++) {
        if (is_enabled(settings, demands[i].code))
            nl_takeover_set_style(takeover, NL_LANGUAGE_PYTHON, demands[i].kind,
                                  (NlStyle){.letter_case = demands[i].letter_case});
    }
    take_ignored_names(takeover, settings, "pep8-naming.ignore-names");
    take_ignored_names(takeover, settings, "pep8-naming.extend-ignore-names");
    take_ignored_files(takeover, settings, "per-file-ignores");
    take_ignored_files(takeover, settings, "extend-per-file-ignores");
    if (nl_toml_find(settings, "extend"))
        nl_takeover_note(takeover, "extend", "the settings in that file were not read");
    if (find_items(settings, "exclude") || find_items(settings, "extend-exclude"))
        nl_takeover_note(takeover, "exclude",
                         "namelint's exclude also keeps renames out; copy the paths that need it");
}

void nl_take_ruff(NlTakeover *takeover)
{
    static const char *const names[] = {".ruff.toml", "ruff.toml", "pyproject.toml"};

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(NlToml) document = nl_takeover_read_toml(takeover, names[i]);
        bool is_shared = g_str_equal(names[i], "pyproject.toml");
        const NlToml *settings = is_shared ? nl_toml_find(document, "tool.ruff") : document;

        if (settings) {
            take_settings(takeover, settings);
            return;
        }
    }
}
