/* Checks the configuration's keys and values, and lays the command line over them. */
#include "cli/settings.h"

#include "cli/hint.h"
#include "project/error.h"
#include "project/paths.h"

#include <string.h>

#define MAX_JOBS 1024

typedef struct {
    NlSettings *settings;
    const char *path;
    NlRuleSet ignored;
    NlRuleSet extended;
    GError **error;
} Reader;

NlStyleWords nl_style_words(void)
{
    NlStyleWords words = {0};

    for (int language = 0; language < NL_LANGUAGE_COUNT; language++)
        words.languages[language] = nl_language_name(language);
    for (int kind = 0; kind < NL_STYLE_COUNT; kind++)
        words.kinds[kind] = nl_style_key(kind);
    for (int letter_case = NL_CASE_SNAKE; letter_case < NL_CASE_COUNT; letter_case++)
        words.cases[letter_case - NL_CASE_SNAKE] = nl_case_name(letter_case);
    return words;
}

static bool blame(const Reader *reader, const NlToml *node)
{
    g_prefix_error(reader->error, "%s:%u: ", reader->path, node->line);
    return false;
}

static bool expect(const Reader *reader, const NlToml *node, bool holds, const char *what)
{
    if (holds)
        return true;
    nl_fail(reader->error, "'%s' must be %s", node->key, what);
    return blame(reader, node);
}

/* The word's position among the choices, or -1 with an error. */
static int choose(const Reader *reader, const NlToml *node, const char *what, const char *word,
                  const char *const *choices)
{
    int position = nl_choice_position(choices, word);

    if (position < 0) {
        g_autofree char *hint = nl_spelling_hint(word, choices);

        nl_fail(reader->error, "unknown %s '%s'%s", what, word, hint);
        blame(reader, node);
    }
    return position;
}

static bool expect_strings(const Reader *reader, const NlToml *node)
{
    bool holds = node->type == NL_TOML_ARRAY;

    for (unsigned i = 0; holds && i < node->children->len; i++)
        holds = nl_toml_child(node, i)->string;
    return expect(reader, node, holds, "a list of strings, such as [\"one\", \"other\"]");
}

static bool read_strings(const Reader *reader, const NlToml *node, GPtrArray *strings)
{
    if (!expect_strings(reader, node))
        return false;
    for (unsigned i = 0; i < node->children->len; i++)
        g_ptr_array_add(strings, nl_toml_child(node, i)->string);
    return true;
}

/* A pattern that could never match would silently leave files open to edits. */
static bool check_pattern(const char *pattern, GError **error)
{
    if (*pattern == '!')
        return nl_fail(error, "the pattern '%s' is negated, which is not supported", pattern);
    if (g_str_has_prefix(pattern, "../"))
        return nl_fail(error, "the pattern '%s' leaves the project's root", pattern);
    for (const char *at = strchr(pattern, '\\'); at; at = strchr(at + 1, '\\')) {
        if (g_ascii_isalnum(at[1]) || g_str_has_prefix(at + 1, "**"))
            return nl_fail(error, "the pattern '%s' must have / between folders", pattern);
    }
    return true;
}

static bool read_patterns(const Reader *reader, const NlToml *node, GPtrArray *patterns)
{
    if (!read_strings(reader, node, patterns))
        return false;
    for (unsigned i = 0; i < node->children->len; i++) {
        if (!check_pattern(nl_toml_child(node, i)->string, reader->error))
            return blame(reader, nl_toml_child(node, i));
    }
    return true;
}

static bool add_rule(const char *name, NlRuleSet *rules, GError **error)
{
    const NlRule *rule = nl_rule_find(name);

    if (rule || g_ascii_strcasecmp(name, "all") == 0) {
        *rules |= rule ? nl_rule_bit(rule) : nl_rules_all();
        return true;
    }
    g_autofree const char **names = nl_rule_names(true);
    g_autofree char *hint = nl_spelling_hint(name, names);
    return nl_fail(error, "unknown rule '%s'%s", name, hint);
}

static bool read_rules(const Reader *reader, const NlToml *node, NlRuleSet *rules)
{
    if (!expect_strings(reader, node))
        return false;
    *rules = 0;
    for (unsigned i = 0; i < node->children->len; i++) {
        if (!add_rule(nl_toml_child(node, i)->string, rules, reader->error))
            return blame(reader, nl_toml_child(node, i));
    }
    return true;
}

static bool read_table(Reader *reader, const NlToml *node,
                       bool (*read_entry)(Reader *reader, const NlToml *entry))
{
    bool succeeds = expect(reader, node, node->type == NL_TOML_TABLE, "a table");

    for (unsigned i = 0; succeeds && i < node->children->len; i++)
        succeeds = read_entry(reader, nl_toml_child(node, i));
    return succeeds;
}

static bool read_file_ignore(Reader *reader, const NlToml *entry)
{
    NlFileIgnore ignore = {.pattern = entry->key};

    if (!check_pattern(entry->key, reader->error))
        return blame(reader, entry);
    if (!read_rules(reader, entry, &ignore.rules))
        return false;
    g_array_append_val(reader->settings->file_ignores, ignore);
    return true;
}

static bool read_acronym(Reader *reader, const NlToml *entry)
{
    if (!expect(reader, entry, entry->string, "a string: the words that the acronym stands for"))
        return false;
    g_hash_table_insert(reader->settings->rules.acronyms, g_ascii_strdown(entry->key, -1),
                        entry->string);
    return true;
}

static bool read_case(const Reader *reader, const NlToml *node, NlStyle *style)
{
    NlStyleWords words = nl_style_words();

    if (!expect(reader, node, node->string, "a case style, such as \"snake_case\""))
        return false;
    style->letter_case = nl_case_from_name(node->string);
    return choose(reader, node, "case style", node->string, words.cases) >= 0;
}

static bool read_affix(const Reader *reader, const NlToml *node, const char **affix)
{
    const char *end = node->string;

    while (end && (g_ascii_isalnum(*end) || *end == '_'))
        end++;
    *affix = node->string;
    return expect(reader, node, end && !*end, "a string of letters, digits and underscores");
}

static bool read_style(const Reader *reader, const NlToml *node, NlStyle *style)
{
    static const char *const keys[] = {"case", "prefix", "suffix", NULL};

    if (node->type != NL_TOML_TABLE)
        return read_case(reader, node, style);
    for (unsigned i = 0; i < node->children->len; i++) {
        const NlToml *part = nl_toml_child(node, i);
        int key = choose(reader, part, "key", part->key, keys);

        if (key < 0 ||
            !(key == 0 ? read_case(reader, part, style)
                       : read_affix(reader, part, key == 1 ? &style->prefix : &style->suffix)))
            return false;
    }
    return true;
}

static bool read_language(Reader *reader, const NlToml *table)
{
    NlStyleWords words = nl_style_words();
    int language = choose(reader, table, "language", table->key, words.languages);

    if (language < 0 || !expect(reader, table, table->type == NL_TOML_TABLE, "a table"))
        return false;
    for (unsigned i = 0; i < table->children->len; i++) {
        const NlToml *entry = nl_toml_child(table, i);
        int kind = choose(reader, entry, "kind", entry->key, words.kinds);

        if (kind < 0 || !read_style(reader, entry, &reader->settings->rules.styles[language][kind]))
            return false;
    }
    return true;
}

const char *const nl_key_names[NL_KEY_COUNT + 1] = {
    [NL_KEY_SELECT] = "select",
    [NL_KEY_EXTEND_SELECT] = "extend-select",
    [NL_KEY_IGNORE] = "ignore",
    [NL_KEY_EXCLUDE] = "exclude",
    [NL_KEY_IGNORE_NAMES] = "ignore-names",
    [NL_KEY_PUBLIC_API] = "public-api",
    [NL_KEY_PER_FILE_IGNORES] = "per-file-ignores",
    [NL_KEY_STYLE] = "style",
    [NL_KEY_ACRONYMS] = "acronyms",
};

static GPtrArray *new_list(void)
{
    return g_ptr_array_new_null_terminated(1, NULL, true);
}

static bool read_setting(Reader *reader, const NlToml *entry)
{
    NlSettings *settings = reader->settings;

    switch (choose(reader, entry, "key", entry->key, nl_key_names)) {
    case NL_KEY_SELECT:
        return read_rules(reader, entry, &settings->rules.selected);
    case NL_KEY_EXTEND_SELECT:
        return read_rules(reader, entry, &reader->extended);
    case NL_KEY_IGNORE:
        return read_rules(reader, entry, &reader->ignored);
    case NL_KEY_EXCLUDE:
        return read_patterns(reader, entry, settings->exclude);
    case NL_KEY_IGNORE_NAMES:
        return read_strings(reader, entry, settings->ignore_names);
    case NL_KEY_PUBLIC_API:
        settings->public_api = new_list();
        return read_patterns(reader, entry, settings->public_api);
    case NL_KEY_PER_FILE_IGNORES:
        return read_table(reader, entry, read_file_ignore);
    case NL_KEY_STYLE:
        return read_table(reader, entry, read_language);
    case NL_KEY_ACRONYMS:
        return read_table(reader, entry, read_acronym);
    }
    return false;
}

static bool apply_config(NlSettings *settings, const NlLocator *locator, GError **error)
{
    Reader reader = {.settings = settings, .path = locator->config_path, .error = error};

    if (locator->config && !read_table(&reader, locator->config, read_setting))
        return false;
    settings->rules.selected = (settings->rules.selected | reader.extended) & ~reader.ignored;
    return true;
}

static bool add_rules(const char *const *names, NlRuleSet *rules, GError **error)
{
    for (; names && *names; names++) {
        if (!add_rule(*names, rules, error))
            return false;
    }
    return true;
}

/* On the command line, a path with a slash is what the user's shell would take it for. */
static bool add_exclusion(NlSettings *settings, const NlLocator *locator, const char *pattern,
                          GError **error)
{
    g_autofree char *path =
        strchr(pattern, '/') ? nl_locator_resolve(locator, pattern, NULL) : NULL;
    const char *below = path ? nl_path_below(path, locator->root) : NULL;
    g_autofree char *anchored = below ? g_strconcat("/", below, NULL) : g_strdup(pattern);

    g_ptr_array_add(settings->exclude, g_string_chunk_insert(settings->strings, anchored));
    return check_pattern(anchored, error);
}

static bool apply_arguments(NlSettings *settings, const NlLocator *locator,
                            const NlArguments *arguments, GError **error)
{
    const char *const *patterns = nl_arguments_list(arguments, NL_OPTION_EXCLUDE);
    const char *jobs = nl_arguments_value(arguments, NL_OPTION_JOBS);
    guint64 job_count = g_get_num_processors();
    NlRuleSet ignored = 0;

    if (!add_rules(nl_arguments_list(arguments, NL_OPTION_SELECT), &settings->named, error) ||
        !add_rules(nl_arguments_list(arguments, NL_OPTION_IGNORE), &ignored, error))
        return false;
    if (settings->named)
        settings->rules.selected = settings->named;
    settings->rules.selected &= ~ignored;
    for (; patterns && *patterns; patterns++) {
        if (!add_exclusion(settings, locator, *patterns, error))
            return false;
    }
    if (jobs && !g_ascii_string_to_unsigned(jobs, 10, 1, MAX_JOBS, &job_count, NULL))
        return nl_fail(error, "--jobs takes a number from 1 to %d, not '%s'", MAX_JOBS, jobs);
    settings->jobs = settings->rules.jobs = job_count;
    return true;
}

NlSettings *nl_settings_new(const NlLocator *locator, const NlArguments *arguments, GError **error)
{
    g_autoptr(NlSettings) settings = g_new0(NlSettings, 1);

    settings->rules.selected = nl_rules_default();
    settings->rules.acronyms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    settings->strings = g_string_chunk_new(256);
    settings->exclude = new_list();
    settings->ignore_names = new_list();
    settings->file_ignores = g_array_new(false, false, sizeof(NlFileIgnore));
    if (!apply_config(settings, locator, error) ||
        !apply_arguments(settings, locator, arguments, error))
        return NULL;
    settings->rules.applied = settings->rules.selected;
    settings->rules.ignore_names = (const char *const *)settings->ignore_names->pdata;
    return g_steal_pointer(&settings);
}

void nl_settings_free(NlSettings *settings)
{
    if (!settings)
        return;
    g_hash_table_unref(settings->rules.acronyms);
    g_ptr_array_unref(settings->exclude);
    g_ptr_array_unref(settings->ignore_names);
    g_clear_pointer(&settings->public_api, g_ptr_array_unref);
    g_array_unref(settings->file_ignores);
    g_string_chunk_free(settings->strings);
    g_free(settings);
}

bool nl_settings_excludes(const NlSettings *settings, const char *path)
{
    return nl_path_matches(path, (const char *const *)settings->exclude->pdata);
}

bool nl_settings_publishes(const NlSettings *settings, const char *path)
{
    return !settings->public_api ||
           nl_path_matches(path, (const char *const *)settings->public_api->pdata);
}

NlRuleSet nl_settings_rules_for(const NlSettings *settings, const char *path)
{
    NlRuleSet rules = settings->rules.selected;

    for (unsigned i = 0; i < settings->file_ignores->len; i++) {
        NlFileIgnore ignore = g_array_index(settings->file_ignores, NlFileIgnore, i);

        if (nl_path_matches(path, (const char *const[]){ignore.pattern, NULL}))
            rules &= ~ignore.rules;
    }
    return rules;
}
