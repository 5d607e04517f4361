/* Picks, by their text alone, the files that a rename must parse.
 *
 * First come those that spell a wanted name or a piece of one. Then those that name its class,
 * function or module, as they may derive from it, serialise it or look into it. */
#include "lang/python/uses/assets.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/passes.h"

#include <string.h>

typedef struct {
    const NlWanted *wanted;
    GHashTable *pieces; /* what a wanted name starts or ends with */
} Spellings;

typedef struct {
    NlWanted *classes;
    NlWanted *functions;
    NlWanted *modules;
    bool has_types; /* or modules */
    bool has_modules;
    bool has_attributes;
    bool has_keywords; /* parameters or fields */
    bool has_strings;  /* that are a wanted name */
    bool has_code;     /* strings that hold one as code would */
    bool has_functions;
    bool has_decorated;
    bool needs_star_imports;
} Owners;

static void load_own(NlPyProject *project, NlPyTextTest test, const void *context)
{
    g_autofree NlPyModule **own =
        g_memdup2(project->modules->pdata, project->own_count * sizeof(NlPyModule *));
    nl_py_load_all(project, own, project->own_count, test, context);
}

static GHashTable *list_pieces(const NlWanted *wanted)
{
    GHashTable *pieces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    NL_EACH_POINTER (char, name, nl_wanted_names(wanted)) {
        for (size_t cut = 1; name[cut]; cut++) {
            if (name[cut] == '_' || name[cut - 1] == '_' || g_ascii_isupper(name[cut]) ||
                g_ascii_isdigit(name[cut])) {
                g_hash_table_add(pieces, g_strndup(name, cut));
                g_hash_table_add(pieces, g_strconcat("*", name + cut, NULL));
            }
        }
    }
    return pieces;
}

/* `_Owner__name`, `visit_Name`, and `_Name__secret`. */
static bool holds_wanted_part(const NlWanted *wanted, const char *word, size_t length)
{
    for (const char *cut = word + 1; (cut = memchr(cut, '_', word + length - cut)); cut++) {
        size_t rest = word + length - cut;
        if (g_ascii_isupper(cut[1]) && nl_wanted_has(wanted, cut + 1, rest - 1))
            return true;
        if (*word == '_' && cut[1] == '_' &&
            (nl_wanted_has(wanted, cut, rest) || nl_wanted_has(wanted, word + 1, cut - word - 1) ||
             nl_wanted_has(wanted, word, cut - word)))
            return true;
    }
    return false;
}

static bool is_quote(char byte)
{
    return byte == '"' || byte == '\'';
}

/* Whether the word is text that something is joined to: "on_", "on" + event, "%s_done". */
static bool is_joined_piece(GHashTable *pieces, const char *word, size_t length)
{
    const char *after = word + length;
    bool is_head =
        is_quote(word[-1]) &&
        (*after == '%' || *after == '{' ||
         (is_quote(*after) && (after[-1] == '_' || after[1 + strspn(after + 1, " ")] == '+')));
    bool is_tail = is_quote(*after) && (word[-1] == '}' || word[-1] == '%' ||
                                        (is_quote(word[-1]) && (*word == '_' || word[-3] == '+')));
    if (!is_head && !is_tail)
        return false;

    size_t skipped = word[-1] == '%';
    g_autofree char *head = g_strndup(word, length);
    g_autofree char *tail = g_strconcat("*", head + skipped, NULL);
    return (is_head && g_hash_table_contains(pieces, head)) ||
           (is_tail && g_hash_table_contains(pieces, tail));
}

/* Whether a name follows an escape, as in "pass\nrun()", or is spelled as in "--dry-run". */
static bool spells_disguised(const NlWanted *wanted, const char *text)
{
    for (const char *next = text; (next = strpbrk(next, "\\-")); next++) {
        if (*next == '\\' && next[1] &&
            nl_wanted_has(wanted, next + 2, nl_word_end(next + 2) - next - 2))
            return true;
        if (*next != '-' || next == text || !nl_is_word_byte(next[-1]) || !g_ascii_isalpha(next[1]))
            continue;
        const char *start = next;
        while (start > text && nl_is_word_byte(start[-1]))
            start--;
        while (*next == '-')
            next = nl_word_end(next + 1);
        g_autofree char *word = is_quote(*next) ? g_strndup(start, next - start) : NULL;
        if (word && nl_wanted_has(wanted, g_strdelimit(word, "-", '_'), next - start))
            return true;
        next--;
    }
    return false;
}

/* Whether the file has a `__getattr__` or joins two words, and has a string that a wanted name
 * starts with. */
static bool may_take_apart(GHashTable *pieces, const char *text)
{
    static const char *const signs[] = {"def __getattr__", "}_{", "%s_%s", NULL};

    for (const char *quote = nl_text_has_any(text, signs) ? text : "";
         (quote = strpbrk(quote, "\"'^")); quote++) {
        g_autofree char *piece = g_strndup(quote + 1, nl_word_end(quote + 1) - quote - 1);
        if (strlen(piece) > 2 && g_hash_table_contains(pieces, piece))
            return true;
    }
    return false;
}

static bool spells_wanted(const NlSource *source, const void *context)
{
    const Spellings *spellings = context;
    uint32_t offset = 0;

    if (nl_wanted_find(spellings->wanted, source->text, source->length, &offset) ||
        spells_disguised(spellings->wanted, source->text) ||
        may_take_apart(spellings->pieces, source->text))
        return true;
    /* Both kinds of word have an underscore, or end at a quote or a placeholder. */
    for (const char *next = source->text; *(next += strcspn(next, "_\"'%{"));) {
        const char *word = next;
        while (word > source->text && nl_is_word_byte(word[-1]))
            word--;
        while (nl_is_word_byte(*next))
            next++;
        if (next > word &&
            (holds_wanted_part(spellings->wanted, word, next - word) ||
             (word - source->text >= 3 && is_joined_piece(spellings->pieces, word, next - word))))
            return true;
        next += *next != '\0';
    }
    return false;
}

/* Whether the word may be a module that is bound to a name, unlike `a` in `from a import b`. */
static bool may_bind_module(const char *text, const char *word, size_t length)
{
    const char *line = word;
    const char *after = word + length;

    if (*after == '.' || *after == '(' || g_str_has_prefix(after, " import"))
        return false;
    while (line > text && line[-1] != '\n')
        line--;
    return (word > line && (word[-1] == '.' || (is_quote(word[-1]) && is_quote(*after)))) ||
           memmem(line, word - line, "import ", strlen("import ")) ||
           (line + strspn(line, " \t") == word &&
            (*after == ',' || g_str_has_prefix(after, " as ")));
}

static bool spells(const NlWanted *names, const NlSource *source)
{
    uint32_t offset = 0;
    return nl_wanted_names(names)->len &&
           nl_wanted_find(names, source->text, source->length, &offset);
}

/* Whether some `getattr` or the like is given a name that is not plainly a literal. */
static bool looks_names_up(const char *text)
{
    static const char *const others[] = {
        "attrgetter",    "methodcaller", "__dict__",     "vars(",    "globals()",
        "import_module", "__import__",   "Namespace(**", "getattr,", "namedtuple(",
        "__getattr__",   "dir(",         "\"-\", \"_\"", "'-', '_'", NULL};

    for (const char *call = text; (call = strstr(call, "attr(")); call++) {
        const char *name = call + strcspn(call, ",");
        name += strspn(name, ", \t\r\n");
        const char *end = is_quote(*name) ? strchr(name + 1, *name) : NULL;
        if (!end || !strchr(",)", end[1]))
            return true;
    }
    return nl_text_has_any(text, others);
}

/* Whether some call spreads a dictionary, as opposed to raising to a power. */
static bool spreads_dictionary(const char *text)
{
    for (const char *stars = text; (stars = strstr(stars, "**")); stars += 2) {
        const char *before = stars;
        while (before > text && g_ascii_isspace(before[-1]))
            before--;
        if (before > text && (before[-1] == '(' || before[-1] == ','))
            return true;
    }
    return strstr(text, "kwargs=") != NULL;
}

/* Whether some line joins text to a class's name on the way to a lookup. */
static bool builds_from_name(const char *text)
{
    enum {
        NEARBY_BYTES = 200
    };

    for (const char *name = text; (name = strstr(name, ".__name__")); name++) {
        const char *start = name - MIN(name - text, NEARBY_BYTES / 2);
        size_t length = strnlen(start, NEARBY_BYTES);
        if (memmem(start, length, "getattr(", strlen("getattr(")) ||
            memmem(start, length, "__subclasses__", strlen("__subclasses__")))
            return true;
    }
    return false;
}

/* Whether the file may hold a pickle in a literal, or write one. */
static bool has_pickles(const char *text)
{
    static const char *const literals[] = {"'\\x80\\x0", "\"\\x80\\x0", "'gAS", "\"gAS", NULL};
    static const char *const writers[] = {
        "ickle.dump",  "ickle.loads(b", "ickle import", "dill.dump",
        "joblib.dump", "torch.save",    "shelve.open",  NULL};

    return nl_text_has_any(text, literals) || nl_text_has_any(text, writers);
}

static bool names_owner(const NlSource *source, const void *context)
{
    static const char *const attributes[] = {"add_argument", "add_option", "asdict", "dump", NULL};
    static const char *const runners[] = {"exec(", "\"exec\"", "'exec'", NULL};
    static const char *const inspectors[] = {"signature(", "argspec(", NULL};
    static const char *const keys[] = {".__name__] =", ".__name__: ", ".__name__.lower()", NULL};
    const Owners *owners = context;
    const char *word = NULL;

    if (spells(owners->classes, source) || spells(owners->functions, source) ||
        (owners->has_types && builds_from_name(source->text)) ||
        (owners->has_modules && strstr(source->text, "import_module(")) ||
        (owners->has_code && nl_text_has_any(source->text, runners)) ||
        ((owners->has_types || owners->has_attributes) && has_pickles(source->text)) ||
        (owners->has_strings && owners->has_functions && strstr(source->text, ".__name__")) ||
        (owners->has_decorated && nl_text_has_any(source->text, keys)) ||
        (owners->has_strings && owners->has_keywords &&
         nl_text_has_any(source->text, inspectors)) ||
        (owners->has_strings && looks_names_up(source->text)) ||
        (owners->has_strings && owners->has_keywords && spreads_dictionary(source->text)) ||
        (owners->has_attributes && nl_text_has_any(source->text, attributes)) ||
        (owners->needs_star_imports && strstr(source->text, "import *")))
        return true;
    for (uint32_t offset = 0;
         nl_wanted_names(owners->modules)->len &&
         (word = nl_wanted_find(owners->modules, source->text, source->length, &offset));
         offset++)
        if (may_bind_module(source->text, source->text + offset, strlen(word)))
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

static void collect_owner(NlPyProject *project, NlId id, Owners *owners)
{
    const NlIndex *index = project->index;
    NlSymbol symbol = *nl_index_symbol(index, id);
    NlScope home = *nl_index_scope(index, symbol.scope);

    if (symbol.language != NL_LANGUAGE_PYTHON || (symbol.flags & NL_SYMBOL_OUTSIDE))
        return;
    owners->has_keywords |= symbol.kind == NL_KIND_PARAMETER || symbol.kind == NL_KIND_FIELD;
    if (symbol.kind == NL_KIND_PARAMETER && nl_py_is_dunder(nl_index_name(index, home.owner))) {
        want_descendants(project, home.parent, owners);
    } else if (symbol.kind == NL_KIND_PARAMETER) {
        want(owners->functions, nl_index_name(index, home.owner));
    } else if (home.kind == NL_SCOPE_CLASS) {
        owners->has_attributes = true;
        want_descendants(project, symbol.scope, owners);
    } else if (home.kind == NL_SCOPE_MODULE && symbol.kind != NL_KIND_IMPORT) {
        want(owners->modules, nl_index_name(index, home.owner));
        owners->has_types |= symbol.kind == NL_KIND_TYPE || symbol.kind == NL_KIND_MODULE;
    }
    /* Whoever gets a member from the enum's module may read its name. */
    if (symbol.kind == NL_KIND_ENUMERATOR)
        want(owners->classes, nl_py_module_of_symbol(project, id)->name);
    owners->has_modules |= symbol.kind == NL_KIND_MODULE;
    owners->has_functions |= symbol.kind == NL_KIND_FUNCTION;
    owners->has_decorated |= (symbol.flags & NL_SYMBOL_DECORATED) != 0;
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
        owners->has_strings |= !after || is_quote(after) || (!offset && after == '(') ||
                               nl_py_headed_by(node, NL_PY_ATTRIBUTE);
        owners->has_code |= nl_py_reads_as_code(node->text, node->text + offset, strlen(word));
    }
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
static bool load_owners(const NlPyResolver *resolver, NlWanted *known_classes, bool is_first)
{
    NlPyProject *project = resolver->project;
    g_autoptr(NlWanted) functions = nl_wanted_new();
    g_autoptr(NlWanted) modules = nl_wanted_new();
    Owners owners = {known_classes, functions, modules,
                     .needs_star_imports = project->is_partly_public};
    unsigned class_count = nl_wanted_names(known_classes)->len;

    nl_py_classify(project);
    NL_EACH_POINTER (char, name, nl_wanted_names(project->wanted)) {
        NL_EACH_NAMESAKE (id, project->index, nl_index_find_text(project->index, name))
            collect_owner(project, id, &owners);
    }
    if (!is_first && nl_wanted_names(known_classes)->len == class_count)
        return false;
    NL_EACH_POINTER (NlPyAsset, asset, resolver->assets)
        owners.has_strings |=
            asset->kind == NL_PY_ASSET_SETTINGS || asset->kind == NL_PY_ASSET_TEMPLATE;
    NL_EACH_POINTER (NlPyModule, module, project->loaded)
        NL_EACH_NODE (node, nl_py_root(module))
            collect_string(project->wanted, node, &owners);
    if (nl_wanted_names(known_classes)->len || nl_wanted_names(functions)->len ||
        nl_wanted_names(modules)->len)
        load_own(project, names_owner, &owners);
    return true;
}

void nl_py_load_reach(NlPyResolver *resolver)
{
    NlPyProject *project = resolver->project;
    g_autoptr(GHashTable) pieces = list_pieces(project->wanted);
    g_autoptr(NlWanted) classes = nl_wanted_new();

    project->is_partly_public = is_partly_public(project);
    load_own(project, spells_wanted, &(Spellings){project->wanted, pieces});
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

void nl_py_load_spellers(NlPyProject *project, const NlWanted *words)
{
    load_own(project, spells_any, words);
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
