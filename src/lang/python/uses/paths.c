/* Follows dotted names in text: patch targets, imports by name, and entry points.
 *
 * A string is such a name when all of it leads from one of the project's modules to a symbol. */
#include "lang/python/spelling.h"
#include "lang/python/uses/assets.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/passes.h"

#include <string.h>

#define FILE_ENDINGS "log db json yaml yml ini cfg conf toml txt csv html xml sql pid sock env lock"

typedef struct {
    const char *text; /* "pkg.mod.name" or "pkg.mod:name" */
    size_t length;
    const NlPyModule *importer;
    const NlPyNode *site; /* NULL in a file that is not Python */
    NlPlace place;
    bool is_reference; /* its place says so, even if it does not lead all the way */
    bool is_doubtful;  /* it may as well be a key, or a file's name: it is pinned, not followed */
} Path;

static size_t path_length(const char *text)
{
    const char *end = text;

    while (nl_is_word_byte(*end) || *end == '.')
        end++;
    /* An entry point may have spaces around its colon. */
    const char *colon = end + strspn(end, " ");
    const char *rest =
        *colon == ':' && end > text ? colon + 1 + (colon > end ? strspn(colon + 1, " ") : 0) : "";
    return nl_is_word_byte(*rest)
               ? rest - text + strspn(rest, "." G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")
               : (size_t)(end - text);
}

static void find_part(NlPyResolver *resolver, const Path *path, const char *part,
                      const NlPyName *name, const NlPyValues *owners, NlPyMeaning *meaning)
{
    size_t end = part - path->text + strlen(name->spelling);
    bool is_last = end == path->length;
    bool wants_module = !is_last || !owners->count ||
                        (path->site && nl_py_imported_by_name(nl_py_parent(path->site)));

    if (wants_module && !memchr(path->text, ':', part - path->text)) {
        g_autofree char *dotted = g_strndup(path->text, end);
        g_autoptr(GPtrArray) modules =
            nl_py_find_modules(resolver->project, path->importer, dotted);
        NL_EACH_POINTER (NlPyModule, module, modules)
            nl_ids_add(meaning->symbols, module->symbol);
    }
    if (!meaning->symbols->len)
        NL_EACH_VALUE (owner, *owners)
            nl_py_find_members(resolver, owner, name, NULL, meaning);
    if (!meaning->symbols->len && nl_py_has_value(owners, NL_PY_VALUE_ANY_MODULE))
        nl_py_add_declared(resolver, name, NL_SCOPE_MODULE, meaning->symbols);
}

static void use_part(NlPyResolver *resolver, const Path *path, NlPlace place, const NlPyName *name,
                     NlId symbol)
{
    if (path->is_doubtful)
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){NL_PIN_STRING, nl_py_cause_at(resolver, place),
                                  "some text may be its dotted name, or something else", NULL});
    else if (path->site)
        nl_py_add_use(resolver, path->site, place.offset, name, symbol, 0);
    else
        nl_index_add_use(resolver->index,
                         (NlUse){place, name->text, symbol, NL_NONE, NL_USE_IN_STRING});
}

/* Returns whether the path leads to a symbol. Only with `adds_uses` does it change anything. */
static bool walk(NlPyResolver *resolver, const Path *path, bool adds_uses)
{
    const char *part = path->text + strspn(path->text, ".");
    NlPyValues owners = {0};

    /* The program that is run is most likely the file itself, but may be any. */
    if (g_str_has_prefix(part, "__main__.") || g_str_has_prefix(part, "__main__:")) {
        part += strlen("__main__.");
        owners = nl_py_one_value(NL_PY_VALUE_ANY_MODULE, NL_NONE);
        if (path->site)
            nl_py_add_values(&owners, nl_py_one_value(NL_PY_VALUE_MODULE, path->importer->scope));
    }
    while (part < path->text + path->length) {
        g_autofree char *word =
            g_strndup(part, MIN(strcspn(part, ".: "), (size_t)(path->text + path->length - part)));
        NlPyName *name = nl_py_name(resolver, word);
        g_auto(NlPyMeaning) meaning = nl_py_meaning_new();
        NlPlace place = {path->place.file, path->place.offset + (part - path->text)};

        find_part(resolver, path, part, name, &owners, &meaning);
        if (adds_uses && name->is_wanted && !meaning.symbols->len && owners.count && path->site)
            nl_py_use_attribute(resolver, &owners, word, path->site, place.offset, 0);
        if (!meaning.symbols->len ||
            (!owners.count && !nl_py_is_own(resolver, g_array_index(meaning.symbols, NlId, 0))))
            return false;

        owners.count = 0;
        NL_EACH_ID (symbol, meaning.symbols) {
            nl_py_add_values(&owners, nl_py_evaluate_symbol(resolver, symbol));
            if (adds_uses && name->is_wanted)
                use_part(resolver, path, place, name, symbol);
        }
        if (!owners.count)
            owners = nl_py_unknown();
        part += strlen(word);
        part += MAX(1, strspn(part, ": "));
    }
    return true;
}

static bool follow(NlPyResolver *resolver, const Path *path)
{
    uint32_t offset = 0;

    if (!nl_wanted_find(resolver->project->wanted, path->text, path->length, &offset) ||
        !(path->is_reference || walk(resolver, path, false)))
        return false;
    walk(resolver, path, true);
    return true;
}

static bool names_module_or_target(const NlPyNode *node)
{
    const NlPyNode *call = nl_py_call_taking(node, 0);
    const NlPyNode *list = nl_py_parent(node);
    const NlPyNode *setting = list->kind == NL_PY_SEQUENCE ? nl_py_parent(list) : list;

    bool is_run = list->kind == NL_PY_SEQUENCE && node[-1].kind == NL_PY_STRING &&
                  g_str_equal(node[-1].text, "-m");
    const NlPyNode *importing = list->kind == NL_PY_KEYWORD ? nl_py_parent(list) : list;

    return is_run || nl_py_imported_by_name(list) == node ||
           (nl_py_import_anchor(importing) == node &&
            !nl_is_among(nl_py_text(node), "__name__ __package__")) ||
           (nl_py_calls(call, "patch setattr delattr multiple dict") &&
            (node->kind == NL_PY_STRING || node->kind == NL_PY_STRINGS ||
             node->kind == NL_PY_BINARY) &&
            !(nl_py_calls(call, "dict") && call[1].kind == NL_PY_NAME)) ||
           nl_is_among(nl_py_text(setting->kind == NL_PY_ASSIGNMENT ? setting + 1 : setting),
                       "pytest_plugins packages py_modules INSTALLED_APPS");
}

/* `app.log` may be a file, and `app.title` in `app.title = "Shop"` a key. */
static bool may_be_plain_text(const Path *path, bool is_key)
{
    const char *dot = memchr(path->text, '.', path->length);
    g_autofree char *tail = dot ? g_strndup(dot + 1, path->text + path->length - dot - 1) : NULL;

    return tail && !strpbrk(tail, ".:") &&
           (nl_is_among(tail, FILE_ENDINGS) || (is_key && g_ascii_islower(*tail)));
}

static bool is_dotted(const Path *path)
{
    return strcspn(path->text, ".:") < path->length;
}

static bool is_key_in_settings(const Path *path)
{
    const char *after = path->text + path->length;

    after += strspn(after, "\"' ");
    return *after == ':' || *after == '=';
}

static void follow_string(NlPyResolver *resolver, const NlPyNode *string)
{
    /* In setup.py, an entry point reads "command = pkg.mod:main". */
    const char *equals = strchr(string->text, '=');
    const char *text = equals ? equals + 1 + strspn(equals + 1, " ") : string->text;
    NlPyModule stand_in;
    Path path = {.text = text,
                 .length = path_length(text),
                 .importer = nl_py_importer_of(resolver, string, &stand_in),
                 .site = string,
                 .place = {nl_py_module_of(string)->file, string->start + (text - string->text)}};
    NlPyLookup lookup;

    if (!path.length || (text[path.length] && !equals) ||
        (equals && !memchr(text, ':', path.length)) || nl_py_is_looked_up(string, &lookup))
        return;
    path.is_reference = names_module_or_target(string);
    if (!path.is_reference &&
        (*text == '.' || nl_py_is_expected_text(string) || !text[strcspn(text, ".:")]))
        return;
    path.is_doubtful = !path.is_reference && may_be_plain_text(&path, false);
    if (follow(resolver, &path))
        g_hash_table_add(resolver->explained, (gpointer)string);
}

/* Whether the path is all of a quoted item, or the value on a line of INI or YAML. */
static bool is_whole_value(const char *text, const Path *path)
{
    const char *before = path->text;
    const char *after = path->text + path->length;

    if (before > text && before[-1] == '"')
        return *after == '"';
    while (before > text && before[-1] == ' ')
        before--;
    return before > text && strchr("=:", before[-1]) &&
           (strchr("\r\n", *after) || g_str_has_prefix(after, "\\n"));
}

/* A string that is JSON, or has several lines, may be read as settings. */
static void follow_settings(NlPyResolver *resolver, const NlPyNode *string)
{
    const char *text = string->text;
    const NlPyModule *module = nl_py_module_of(string);
    if ((*text != '{' && *text != '[' && !strchr(text, '\n') && !strstr(text, "\\n")) ||
        g_hash_table_contains(resolver->explained, string))
        return;

    for (uint32_t offset = 0; text[offset];) {
        Path path = {.text = text + offset,
                     .length = path_length(text + offset),
                     .importer = module,
                     .site = string,
                     .place = {module->file, string->start + offset}};
        offset += MAX(path.length, 1);
        if (!path.length || *path.text == '.' || !is_dotted(&path) || !is_whole_value(text, &path))
            continue;
        path.is_doubtful = may_be_plain_text(&path, is_key_in_settings(&path));
        follow(resolver, &path);
    }
}

static void pin_built_modules(NlPyResolver *resolver, const NlPyNode *node, const char *glob)
{
    g_autofree char *start = g_strndup(glob, strcspn(glob, "*"));
    char *dot = strrchr(start, '.');
    if (!dot || !strchr(glob, '*'))
        return;

    g_autofree char *pattern = g_strdup(glob + (dot + 1 - start));
    dot[dot == start] = '\0';
    NlPyModule stand_in;
    g_autoptr(GPtrArray) packages =
        nl_py_find_modules(resolver->project, nl_py_importer_of(resolver, node, &stand_in), start);
    NL_EACH_POINTER (NlPyModule, package, packages) {
        NL_EACH_MEMBER (member, resolver->index, package->scope) {
            if (g_pattern_match_simple(pattern, nl_index_name(resolver->index, member)) &&
                (nl_index_symbol(resolver->index, member)->kind == NL_KIND_MODULE) ==
                    (package->folder != NULL))
                nl_py_pin(resolver, member,
                          (NlPyObjection){
                              NL_PIN_BUILT, node,
                              NL_PY_WHY(resolver,
                                        "it may be imported by a name that is built as '%s'", glob),
                              NULL});
        }
    }
}

/* Each word of a path that is put together at run time may be a module or a global. */
static void pin_built_path(NlPyResolver *resolver, const NlPyNode *node)
{
    g_auto(NlPySpellings) spellings = nl_py_spell(nl_py_module_of(node)->unit, node);
    NlPyObjection objection = {NL_PIN_BUILT, node, "it is part of a dotted name that is built",
                               NULL};

    /* import_module("." + name, __name__), and import_module(f"{__name__}.{name}") */
    NL_EACH_NODE (part, spellings.is_open ? nl_py_parent(node) : NULL) {
        if (part != node && part->kind == NL_PY_NAME && !nl_py_is(node, NL_PY_NAME) &&
            (g_str_equal(part->text, "__package__") ||
             (g_str_equal(part->text, "__name__") && nl_py_module_of(node)->folder)))
            pin_built_modules(resolver, node, ".*");
    }
    NL_EACH_POINTER (char, glob, spellings.globs) {
        pin_built_modules(resolver, node, glob);
        NL_EACH_WANTED (name, resolver, glob) {
            nl_py_pin_named(resolver, name, NL_SCOPE_MODULE, objection);
            if (!nl_py_imported_by_name(nl_py_parent(node)))
                nl_py_pin_named(resolver, name, NL_SCOPE_CLASS, objection);
        }
    }
}

/* `__import__("pkg", fromlist=["util"])` loads the submodules that it lists. */
static void pin_listed_imports(NlPyResolver *resolver, const NlPyNode *call)
{
    const NlPyNode *list = nl_py_given(call, 3, "fromlist");

    NL_EACH_NODE (item, list) {
        if (nl_py_is_literal(item))
            nl_py_pin_named(
                resolver, nl_py_name(resolver, item->text), NL_SCOPE_MODULE,
                (NlPyObjection){NL_PIN_STRING, item, "__import__ is asked for it", NULL});
    }
}

static bool starts_module_list(const char *line)
{
    g_autofree char *key = g_strndup(line, strcspn(line, " =\n"));
    return nl_is_among(key, "py-modules py_modules packages");
}

static NlPyModule *folder_of(NlPyProject *project, NlId file)
{
    g_auto(GStrv) parts = g_strsplit(nl_index_path(project->index, file), "/", -1);
    NlPyModule *folder = project->top;

    for (char **part = parts; part[1] && nl_py_submodule(project, folder, *part); part++)
        folder = nl_py_submodule(project, folder, *part);
    return folder;
}

static void follow_asset(NlPyResolver *resolver, const NlPyAsset *asset)
{
    /* Modules are looked for as a file in that folder would look for them. */
    NlPyModule importer = {.name = "", .parent = folder_of(resolver->project, asset->file)};
    bool is_packaging = asset->kind == NL_PY_ASSET_PACKAGING;
    bool lists_modules = false;
    bool is_heading = false;

    for (uint32_t offset = 0; offset < asset->source->length; offset++) {
        const char *text = asset->source->text + offset;
        Path path = {.text = text,
                     .length = path_length(text),
                     .importer = &importer,
                     .place = {asset->file, offset}};
        const char *after = text + path.length;
        if (!offset || text[-1] == '\n') {
            lists_modules = is_packaging &&
                            (starts_module_list(text) || (lists_modules && g_ascii_isspace(*text)));
            is_heading = *text == '[' && g_ascii_isalpha(text[1]);
        }
        if (*text != '.' && path.length && (lists_modules || is_dotted(&path)) && !is_heading &&
            *after != '/' && *after != '-' && !(offset && strchr("/-@", text[-1]))) {
            path.is_doubtful = !is_packaging && may_be_plain_text(&path, is_key_in_settings(&path));
            follow(resolver, &path);
        }
        offset += path.length;
    }
}

void nl_py_follow_paths(NlPyResolver *resolver)
{
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (nl_py_is_literal(node) && !(node->flags & (NL_PY_PROSE | NL_PY_IN_TYPE))) {
            follow_string(resolver, node);
            follow_settings(resolver, node);
        } else if (node->index &&
                   (node->role == NL_PY_ROLE_ARGUMENT ||
                    nl_py_parent(node)->kind == NL_PY_SUBSCRIPT) &&
                   names_module_or_target(node)) {
            pin_built_path(resolver, node);
        }
        if (nl_py_calls(node, "__import__"))
            pin_listed_imports(resolver, node);
    }
    NL_EACH_POINTER (NlPyAsset, asset, resolver->assets) {
        if (asset->kind >= NL_PY_ASSET_SETTINGS)
            follow_asset(resolver, asset);
    }
}
