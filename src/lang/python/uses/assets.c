/* Finds the files, other than Python's, that may use a wanted name, and pins what they use. */
#include "lang/python/uses/assets.h"

#include "lang/python/uses/passes.h"
#include "lang/python/uses/strings.h"

#include <string.h>
#include <sys/stat.h>

#define PACKAGING_FILES "pyproject.toml setup.cfg entry_points.txt tox.ini pytest.ini"
#define TOOLING_FILES                                                                        \
    ".* mkdocs* package* compile_commands.json mypy.ini ruff.toml environment.y* tsconfig* " \
    "docker-compose* compose.y* codecov* readthedocs* appveyor* azure-pipelines*"
#define SETTINGS_ENDINGS "yaml yml json jsonl ini cfg conf toml env properties"
#define COMMAND_FILES "Makefile* GNUmakefile Dockerfile* Procfile justfile tox.ini"
#define COMMAND_ENDINGS "sh bash bat mk cmake service yaml yml"
#define MUSTACHE_ENDINGS "mustache hbs handlebars"
#define TEMPLATE_ENDINGS "j2 jinja jinja2 mako mak tmpl tpl template djhtml " MUSTACHE_ENDINGS
/* Files that are templates if they hold a tag. */
#define TEXT_ENDINGS "html htm xhtml txt xml svg tex sql eml rss csv in " SETTINGS_ENDINGS

enum {
    MAX_TEXT_BYTES = 4 << 20
};

static void free_asset(void *data)
{
    nl_source_free(((NlPyAsset *)data)->source);
    g_free(data);
}

static const char *ending_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot + 1 : "";
}

static bool is_surely_template(const char *path)
{
    return nl_is_among(ending_of(path), TEMPLATE_ENDINGS) ||
           (*path != '.' && (g_str_has_prefix(path, "templates/") || strstr(path, "/templates/")));
}

static void add_asset(const NlPyResolver *resolver, NlPyAssetKind kind, NlId file)
{
    const NlPyProject *project = resolver->project;
    const char *path = nl_index_path(resolver->index, file);
    g_autoptr(NlSource) source = NULL;
    struct stat status;
    uint32_t offset = 0;

    if (kind != NL_PY_ASSET_PICKLE) {
        if (lstat(path, &status) == 0 && status.st_size > MAX_TEXT_BYTES)
            return;
        source = nl_sources_read(project->sources, path, NULL);
        if (!source || (kind != NL_PY_ASSET_PACKAGING &&
                        !nl_wanted_find(project->wanted, source->text, source->length, &offset)))
            return;
    }
    if (kind == NL_PY_ASSET_TEMPLATE && !is_surely_template(path) &&
        !nl_text_has_any(source->text, (const char *const[]){"{{", "{%", "<%", NULL}))
        return;
    NlPyAsset asset = {kind, file, g_steal_pointer(&source)};
    g_ptr_array_add(resolver->assets, g_memdup2(&asset, sizeof asset));
}

static void add_file(const NlPyResolver *resolver, NlId file)
{
    const char *path = nl_index_path(resolver->index, file);
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *ending = ending_of(path);
    bool is_tooling = *path == '.' || nl_is_among(name, TOOLING_FILES);

    if (nl_is_among(name, "namelint.toml .namelint.toml"))
        return;
    if (nl_is_among(name, COMMAND_FILES) || nl_is_among(ending, COMMAND_ENDINGS))
        add_asset(resolver, NL_PY_ASSET_COMMANDS, file);
    if (nl_is_among(name, PACKAGING_FILES)) {
        add_asset(resolver, NL_PY_ASSET_PACKAGING, file);
        return;
    }
    if (!is_tooling && (is_surely_template(path) || nl_is_among(ending, TEXT_ENDINGS)))
        add_asset(resolver, NL_PY_ASSET_TEMPLATE, file);
    if (nl_is_among(ending, SETTINGS_ENDINGS))
        add_asset(resolver, is_tooling ? NL_PY_ASSET_TOOLING : NL_PY_ASSET_SETTINGS, file);
    else if (nl_is_among(ending, "xml zcml"))
        add_asset(resolver, NL_PY_ASSET_TOOLING, file);
    else if (g_str_equal(ending, "ipynb"))
        add_asset(resolver, NL_PY_ASSET_NOTEBOOK, file);
    else if (nl_py_is_pickle_file(path))
        add_asset(resolver, NL_PY_ASSET_PICKLE, file);
}

/* Whether the word is all of a key or a value. */
static bool stands_alone(const char *text, const char *word, size_t length)
{
    const char *after = word + length + strspn(word + length, " \t");

    while (word > text && (word[-1] == ' ' || word[-1] == '\t'))
        word--;
    return (word == text || strchr("\"'[{,:=-\n", word[-1])) && strchr("\"']},:=#\r\n", *after);
}

/* A key or a value may become a keyword, or the name in a `getattr`. */
static void note_settings(NlPyResolver *resolver, const NlPyAsset *asset)
{
    const NlSource *source = asset->source;
    bool makes_objects = strstr(source->text, "!!python/object") != NULL;
    bool has_loggers = strstr(source->text, "loggers") != NULL;
    bool has_factories = nl_text_has_any(
        source->text, (const char *const[]){"_target_", "():", "()\":", "()':", NULL});

    NL_EACH_WANTED (name, resolver, source->text) {
        if ((name->loose && !makes_objects && !has_loggers && !has_factories) ||
            !stands_alone(source->text, source->text + name_offset, strlen(name->spelling)))
            continue;
        const NlPyNode *cause = nl_py_cause_at(resolver, (NlPlace){asset->file, name_offset});
        nl_py_note_text(name, cause, true);
        if (has_loggers)
            nl_py_pin_modules(resolver, name, cause, "settings may name its logger");
        if (has_factories)
            nl_py_pin_factory_parameters(resolver, name, cause);
        if (makes_objects)
            nl_py_pin_named(
                resolver, name, NL_SCOPE_CLASS,
                (NlPyObjection){NL_PIN_STRING, cause, "a YAML file sets it on an object", NULL});
    }
}

/* `python tool.py`, `python -m pkg.cli`, and `python -c "import lib; lib.main()"` */
static void pin_commands(NlPyResolver *resolver, const NlPyAsset *asset)
{
    const char *text = asset->source->text;
    bool follows_paths =
        nl_is_among(ending_of(nl_index_path(resolver->index, asset->file)), SETTINGS_ENDINGS);

    NL_EACH_WANTED (name, resolver, text) {
        const char *start = text + name_offset;
        const char *end = start;
        while (start > text && (nl_is_word_byte(start[-1]) || start[-1] == '.'))
            start--;
        while (nl_is_word_byte(*end) || *end == '/')
            end++;
        bool is_followed = follows_paths && (start < text + name_offset || *end == '.');
        bool is_run = start - text >= 3 && g_str_has_prefix(start - 3, "-m ") && !is_followed;
        if (is_run || (g_str_has_prefix(end, ".py") && !nl_is_word_byte(end[3])))
            nl_py_pin_modules(resolver, name,
                              nl_py_cause_at(resolver, (NlPlace){asset->file, name_offset}),
                              "a command may run it or name its file");
    }
    for (const char *code = text; (code = strstr(code, " -c ")); code++) {
        const char *quote = code + strlen(" -c ");
        g_autofree char *script = *quote && strchr("'\"", *quote)
                                      ? g_strndup(quote, strchrnul(quote + 1, *quote) - quote)
                                      : NULL;
        if (script)
            nl_py_pin_script(resolver, script, (NlPlace){asset->file, quote - text});
    }
}

void nl_py_find_assets(NlPyResolver *resolver)
{
    const NlPyProject *project = resolver->project;
    bool has_python = false;

    resolver->assets = g_ptr_array_new_with_free_func(free_asset);
    for (NlId file = 1; file < project->own_file_count; file++)
        has_python |= nl_index_file(resolver->index, file)->type == NL_FILE_PYTHON;
    for (NlId file = 1; has_python && file < project->own_file_count; file++)
        if (nl_index_file(resolver->index, file)->type == NL_FILE_OTHER)
            add_file(resolver, file);
}

static unsigned dialects_of(const NlPyResolver *resolver, const NlPyAsset *template)
{
    const char *path = nl_index_path(resolver->index, template->file);

    if (nl_is_among(ending_of(path), MUSTACHE_ENDINGS))
        return NL_PY_IS_MUSTACHE;
    return is_surely_template(path) || strstr(template->source->text, "<%") ? NL_PY_MAY_BE_MAKO : 0;
}

void nl_py_pin_assets(NlPyResolver *resolver)
{
    NL_EACH_POINTER (NlPyAsset, asset, resolver->assets) {
        NlPlace start = {asset->file, 0};
        if (asset->kind == NL_PY_ASSET_PICKLE) {
            nl_py_pin_pickle_file(resolver, asset->file);
        } else if (asset->kind == NL_PY_ASSET_NOTEBOOK) {
            g_autofree char *text = nl_py_blank_escapes(asset->source->text);
            nl_py_pin_script(resolver, text, start);
        } else if (asset->kind == NL_PY_ASSET_COMMANDS) {
            pin_commands(resolver, asset);
        } else if (asset->kind == NL_PY_ASSET_TEMPLATE) {
            nl_py_pin_template(resolver, asset->source->text, start, dialects_of(resolver, asset));
        } else if (asset->kind == NL_PY_ASSET_SETTINGS) {
            note_settings(resolver, asset);
        }
    }
}
