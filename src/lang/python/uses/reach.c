/* Picks, by their text alone, the files that a rename must parse.
 *
 * First come those that spell a wanted name or a piece of one. Then those that name its class,
 * function or module, as they may derive from it, serialise it or look into it. */
#include "lang/python/uses/reach.h"

#include "lang/python/spelling.h"
#include "lang/python/uses/assets.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/outside.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/signs.h"

#include <string.h>

enum {
    MAX_ROUNDS = 3 /* of reading further files */
};

typedef struct {
    NlWanted *classes;
    NlWanted *functions;
    NlWanted *modules;
    NlWanted *callees;  /* of the wanted functions and methods */
    GHashTable *pieces; /* of the functions' names */
    bool has_types;     /* or modules */
    bool has_modules;
    bool has_attributes;
    bool has_methods;
    bool has_fields;   /* attributes that are no methods */
    bool needs_users;  /* of the classes, and not only their heirs */
    bool has_keywords; /* parameters or fields */
    bool has_parameters;
    bool has_strings; /* that are a wanted name */
    bool has_code;    /* strings that hold one as code would */
    bool has_functions;
    bool has_decorated;
    bool has_compounds; /* members, or owners of parameters, with an underscore */
    bool has_compound_globals;
    bool needs_star_imports;
} Owners;

static void load_own(NlPyProject *project, NlPyTextTest test, const void *context)
{
    g_autofree NlPyModule **own =
        g_memdup2(project->modules->pdata, project->own_count * sizeof(NlPyModule *));
    nl_py_load_all(project, own, project->own_count, test, context);
}

static bool spells(const NlWanted *names, const NlSource *source)
{
    uint32_t offset = 0;
    return nl_wanted_names(names)->len &&
           nl_wanted_find(names, source->text, source->length, &offset);
}

static bool names_class(const Owners *owners, const NlSource *source)
{
    return spells(owners->classes, source) &&
           (owners->needs_users || owners->has_strings ||
            nl_py_may_derive(owners->classes, source) || nl_py_looks_names_up(source->text));
}

static bool builds_function_name(const Owners *owners, const NlSource *source)
{
    return g_hash_table_size(owners->pieces) && nl_py_looks_names_up(source->text) &&
           nl_py_spells_wanted(source, &(NlPySought){owners->functions, owners->pieces});
}

/* A file that plainly imports a global's module is found by that module's name. */
static bool joins_names(const Owners *owners, const NlSource *source)
{
    static const char *const importers[] = {"import_module(", "__import__(", "sys.modules[", NULL};

    return (owners->has_compounds || owners->has_compound_globals) &&
           nl_py_looks_joined_names_up(source->text) &&
           (owners->has_compounds || nl_text_has_any(source->text, importers));
}

static bool defines_frame_reader(const Owners *owners, const NlSource *source)
{
    if (!nl_wanted_names(owners->callees)->len || !nl_py_reads_frames(source->text))
        return false;
    for (uint32_t offset = 0;
         nl_wanted_find(owners->callees, source->text, source->length, &offset); offset++) {
        if (offset >= strlen("def ") &&
            g_str_has_prefix(source->text + offset - strlen("def "), "def "))
            return true;
    }
    return false;
}

/* What is made of a name may pick its class or function, or find a method. */
static bool respells_owner(const Owners *owners, const NlSource *source)
{
    return (owners->has_types || owners->has_functions ||
            (owners->has_methods && strstr(source->text, "getattr("))) &&
           nl_py_respells_name(source->text);
}

static bool names_owner(const NlSource *source, const void *context)
{
    static const char *const attributes[] = {"add_argument", "add_option", "Namespace)",
                                             "Namespace as ", NULL};
    static const char *const writers[] = {"asdict", "dump", "map_imperatively", "mapper(", NULL};
    static const char *const runners[] = {"exec(", "\"exec\"", "'exec'", NULL};
    static const char *const inspectors[] = {"signature(", "signature as ", "argspec(",
                                             "co_varnames", NULL};
    static const char *const keys[] = {".__name__] =", ".__name__: ", ".__name__.lower()", NULL};
    static const char *const finders[] = {"import_module(", "_packages(", "glob(",
                                          "collect_ignore", "discover(",  NULL};
    const Owners *owners = context;
    const char *word = NULL;

    if (names_class(owners, source) || spells(owners->functions, source) ||
        (owners->has_types && nl_py_builds_from_name(source->text)) ||
        respells_owner(owners, source) ||
        (owners->has_modules && nl_text_has_any(source->text, finders)) ||
        (owners->has_code && (nl_text_has_any(source->text, runners) ||
                              (strstr(source->text, "eval(") && strstr(source->text, "repr(")))) ||
        ((owners->has_types || owners->has_fields) && nl_py_has_pickles(source->text)) ||
        (owners->has_strings && owners->has_functions && strstr(source->text, ".__name__")) ||
        defines_frame_reader(owners, source) ||
        (owners->has_fields && nl_py_makes_rows(source->text)) ||
        (owners->has_decorated && nl_text_has_any(source->text, keys)) ||
        (owners->has_parameters && nl_text_has_any(source->text, inspectors)) ||
        (owners->has_strings && nl_py_looks_names_up(source->text)) ||
        builds_function_name(owners, source) || joins_names(owners, source) ||
        (owners->has_strings && owners->has_keywords && nl_py_spreads_dictionary(source->text)) ||
        (owners->has_attributes && nl_text_has_any(source->text, attributes)) ||
        (owners->has_attributes && nl_py_looks_recased_names_up(source->text)) ||
        (owners->has_fields && nl_text_has_any(source->text, writers)) ||
        (owners->needs_star_imports && nl_py_may_import_all(source->text)))
        return true;
    for (uint32_t offset = 0;
         nl_wanted_names(owners->modules)->len &&
         (word = nl_wanted_find(owners->modules, source->text, source->length, &offset));
         offset++)
        if (nl_py_may_bind_module(source->text, source->text + offset, strlen(word)))
            return true;
    return false;
}

static void want(NlWanted *names, const char *name)
{
    if (*name)
        nl_wanted_add(names, name, name);
}

static void want_descendants(NlPyProject *project, NlId scope, Owners *owners)
{
    const NlPyClass *class = nl_py_class(project, scope);
    if (!class)
        return;
    NL_EACH_CLASS (descendant, class->descendants)
        want(owners->classes,
             nl_index_name(project->index,
                           nl_index_scope(project->index, descendant->scope)->owner));
}

static void collect_owner(NlPyResolver *resolver, NlId id, Owners *owners)
{
    NlPyProject *project = resolver->project;
    const NlIndex *index = project->index;
    NlSymbol symbol = *nl_index_symbol(index, id);
    NlScope home = *nl_index_scope(index, symbol.scope);

    if (symbol.language != NL_LANGUAGE_PYTHON || (symbol.flags & NL_SYMBOL_OUTSIDE))
        return;
    owners->has_keywords |= symbol.kind == NL_KIND_PARAMETER || symbol.kind == NL_KIND_FIELD;
    if (symbol.kind == NL_KIND_PARAMETER && nl_py_is_dunder(nl_index_name(index, home.owner))) {
        owners->needs_users = true;
        want_descendants(project, home.parent, owners);
    } else if (symbol.kind == NL_KIND_PARAMETER) {
        want(owners->functions, nl_index_name(index, home.owner));
        owners->has_compounds |= strchr(nl_index_name(index, home.owner), '_') != NULL;
    } else if (home.kind == NL_SCOPE_CLASS) {
        owners->has_attributes = true;
        owners->has_methods |= symbol.kind == NL_KIND_METHOD;
        owners->has_fields |= symbol.kind != NL_KIND_METHOD;
        /* A user may serialise a field, or hand its object to outside code that calls a method. */
        owners->needs_users =
            owners->needs_users || owners->has_fields ||
            nl_py_outside_user(resolver, nl_index_name(index, id), NL_PY_OUTSIDE_READS);
        want_descendants(project, symbol.scope, owners);
    } else if (home.kind == NL_SCOPE_MODULE && symbol.kind != NL_KIND_IMPORT) {
        want(owners->modules, nl_index_name(index, home.owner));
        owners->has_types |= symbol.kind == NL_KIND_TYPE || symbol.kind == NL_KIND_MODULE;
    }
    /* Whoever gets a member from the enum's module may read its name. */
    if (symbol.kind == NL_KIND_ENUMERATOR)
        want(owners->classes, nl_py_module_of_symbol(project, id)->name);
    bool is_compound = strchr(nl_index_name(index, id), '_');
    owners->has_compounds |= is_compound && home.kind == NL_SCOPE_CLASS;
    owners->has_compound_globals |= is_compound && home.kind == NL_SCOPE_MODULE;
    owners->has_parameters |= symbol.kind == NL_KIND_PARAMETER;
    owners->has_modules |= symbol.kind == NL_KIND_MODULE;
    owners->has_functions |= symbol.kind == NL_KIND_FUNCTION;
    owners->has_decorated |= (symbol.flags & NL_SYMBOL_DECORATED) != 0;
    NL_EACH_NODE (node,
                  symbol.kind <= NL_KIND_METHOD ? nl_py_opener(resolver, symbol.body) : NULL) {
        if (node->kind == NL_PY_CALL)
            want(owners->callees, nl_py_last_name(node));
    }
}

static void collect_string(const NlWanted *wanted, const NlPyNode *node, Owners *owners)
{
    bool is_text = node->kind == NL_PY_STRING ||
                   (node->kind == NL_PY_KEYWORD && nl_py_calls(nl_py_parent(node), "dict"));
    if (!is_text || (node->flags & (NL_PY_EXPORTS | NL_PY_MEMBERS | NL_PY_IN_TYPE | NL_PY_PROSE)))
        return;

    g_autofree char *dashed =
        strchr(node->text, '-') ? g_strdup(node->text + strspn(node->text, "-")) : NULL;
    owners->has_strings |=
        dashed && nl_wanted_has(wanted, g_strdelimit(dashed, "-", '_'), strlen(dashed));

    const char *word = NULL;
    for (uint32_t offset = 0;
         (word = nl_wanted_find(wanted, node->text, strlen(node->text), &offset)); offset++) {
        char after = node->text[offset + strlen(word)];
        owners->has_strings |=
            strchr("\"'", after) || (!offset && after == '(') ||
            (offset && node->text[offset - 1] == '{' && !(node->flags & NL_PY_FORMATTED)) ||
            nl_py_headed_by(node, NL_PY_ATTRIBUTE);
        owners->has_code |= nl_py_reads_as_code(node->text, node->text + offset, strlen(word));
    }
}

/* `table["l" + name] = name` or `keys.append(f"{name}s")`, where that may give a wanted name. */
static bool stores_built_name(const NlWanted *wanted, const NlPyNode *node)
{
    bool is_built = node->kind == NL_PY_BINARY || (node->flags & NL_PY_FORMATTED) ||
                    nl_py_calls(node, "format");
    if (!is_built || !(nl_py_calls(nl_py_call_taking(node, 0), "append add setdefault") ||
                       (nl_py_keyed_by(node) && (nl_py_parent(node)->flags & NL_PY_STORED))))
        return false;

    g_auto(NlPySpellings) spellings = nl_py_spell(nl_py_module_of(node)->unit, node);
    NL_EACH_POINTER (char, glob, spellings.globs) {
        NL_EACH_POINTER (char, name, nl_wanted_names(wanted)) {
            if (g_pattern_match_simple(glob, name))
                return true;
        }
    }
    return false;
}

/* With `public-api`, a star import in a public file makes names public without spelling them. */
static bool is_partly_public(const NlPyProject *project)
{
    unsigned seen = 0;

    for (unsigned i = 0; i < project->own_count; i++) {
        const NlPyModule *module = project->modules->pdata[i];
        unsigned flags = nl_index_file(project->index, module->file)->flags;
        if (flags & NL_FILE_CHECKED)
            seen |= flags & NL_FILE_PUBLIC ? 1 : 2;
    }
    return seen == 3;
}

/* Returns whether there were classes that had not been looked for. */
static bool load_owners(NlPyResolver *resolver, NlWanted *known_classes, bool is_first)
{
    NlPyProject *project = resolver->project;
    g_autoptr(NlWanted) functions = nl_wanted_new();
    g_autoptr(NlWanted) modules = nl_wanted_new();
    g_autoptr(NlWanted) callees = nl_wanted_new();
    Owners owners = {known_classes, functions, modules, callees,
                     .needs_star_imports = project->is_partly_public};
    unsigned class_count = nl_wanted_names(known_classes)->len;

    nl_py_classify(project);
    NL_EACH_POINTER (char, name, nl_wanted_names(project->wanted)) {
        NL_EACH_NAMESAKE (id, project->index, nl_index_find_text(project->index, name))
            collect_owner(resolver, id, &owners);
    }
    if (!is_first && nl_wanted_names(known_classes)->len == class_count)
        return false;
    NL_EACH_POINTER (NlPyAsset, asset, resolver->assets)
        owners.has_strings |=
            asset->kind == NL_PY_ASSET_SETTINGS || asset->kind == NL_PY_ASSET_TEMPLATE;
    NL_EACH_POINTER (NlPyModule, module, project->loaded)
        NL_EACH_NODE (node, nl_py_root(module)) {
            collect_string(project->wanted, node, &owners);
            owners.has_strings = owners.has_strings || stores_built_name(project->wanted, node);
        }
    g_autoptr(GHashTable) pieces = nl_py_list_pieces(functions);
    owners.pieces = pieces;
    if (nl_wanted_names(known_classes)->len || nl_wanted_names(functions)->len ||
        nl_wanted_names(modules)->len || owners.has_modules)
        load_own(project, names_owner, &owners);
    return true;
}

void nl_py_load_reach(NlPyResolver *resolver)
{
    NlPyProject *project = resolver->project;
    g_autoptr(GHashTable) pieces = nl_py_list_pieces(project->wanted);
    g_autoptr(NlWanted) classes = nl_wanted_new();
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();

    project->is_partly_public = is_partly_public(project);
    for (unsigned i = 0; i < project->own_count; i++) {
        if (!project->is_repeat || nl_py_was_read(project, project->modules->pdata[i]))
            g_ptr_array_add(candidates, project->modules->pdata[i]);
    }
    nl_py_load_all(project, (NlPyModule **)candidates->pdata, candidates->len, nl_py_spells_wanted,
                   &(NlPySought){project->wanted, pieces});
    for (unsigned i = 0; i < project->own_count; i++) {
        NlPyModule *module = project->modules->pdata[i];
        if (module->shadow || nl_wanted_has(project->wanted, module->name, strlen(module->name)))
            nl_py_load(project, module);
    }
    for (bool is_first = true; load_owners(resolver, classes, is_first);)
        is_first = false;
}

static bool spells_any(const NlSource *source, const void *words)
{
    return spells(words, source);
}

void nl_py_want(NlWanted *words, const char *word)
{
    if (!nl_py_is_dunder(word))
        want(words, word);
}

bool nl_py_any_text_passes(const NlPyResolver *resolver, NlPyTextTest test, const void *context)
{
    const NlPyProject *project = resolver->project;

    for (unsigned i = 0; i < project->own_count; i++) {
        const NlPyModule *module = project->modules->pdata[i];
        g_autoptr(NlSource) source = module->path && !(module->flags & NL_PY_MODULE_TEXT)
                                         ? nl_sources_read(project->sources, module->path, NULL)
                                         : NULL;
        if (source && test(source, context))
            return true;
    }
    return false;
}

bool nl_py_examine(NlPyResolver *resolver, NlPyTextTest test, const void *context)
{
    unsigned known = resolver->modules->len;

    load_own(resolver->project, test, context);
    nl_py_survey(resolver);
    return resolver->modules->len > known;
}

bool nl_py_examine_spellers(NlPyResolver *resolver, const NlWanted *words)
{
    return nl_wanted_names(words)->len && nl_py_examine(resolver, spells_any, words);
}

void nl_py_look_in_rounds(NlPyResolver *resolver, NlPyLook look, const void *context)
{
    for (unsigned round = 0;; round++) {
        g_autoptr(NlWanted) words = nl_wanted_new();

        look(resolver, context, words);
        if (round == MAX_ROUNDS || !nl_py_examine_spellers(resolver, words))
            return;
    }
}

bool nl_py_is_spelled_elsewhere(NlPyResolver *resolver, NlPyName *word)
{
    const NlPyProject *project = resolver->project;
    if (word->is_wanted || word->is_searched)
        return word->is_elsewhere;

    g_autoptr(NlWanted) words = nl_wanted_new();
    want(words, word->spelling);
    word->is_searched = true;
    for (unsigned i = 0; i < project->own_count && !word->is_elsewhere; i++) {
        const NlPyModule *module = project->modules->pdata[i];
        if (!module->path || (module->flags & (NL_PY_MODULE_EXAMINED | NL_PY_MODULE_TEXT)))
            continue;
        g_autoptr(NlSource) source = nl_sources_read(project->sources, module->path, NULL);
        word->is_elsewhere = source && spells(words, source);
    }
    return word->is_elsewhere;
}
