/* Whole packages are far too much to parse, so their text is scanned for words and what stands
 * around them. That finds too much rather than too little, which only makes a rename more careful.
 */
#include "lang/python/uses/outside.h"

#include "lang/python/uses/reach.h"
#include "lang/python/uses/values.h"

#include <string.h>

/* Methods that the interpreter and its C modules call on objects they are handed. */
#define NATIVE_PROTOCOLS                                                                      \
    "read readline readlines readinto read1 peek write writelines flush close closed fileno " \
    "seek tell isatty readable writable seekable encoding keys items values get send throw "  \
    "utcoffset dst tzname find_spec exec_module create_module"

/* All that the methods of builtin types and of files take by name. */
#define BUILTIN_KEYWORDS                                                                \
    "key reverse sep maxsplit encoding errors keepends tabsize count length byteorder " \
    "signed delete newline"

/* Packages whose functions return objects of another. */
static const char *const COMPANIONS[][2] = {
    {"urllib", "http"},    {"http", "email"}, {"http", "socket"},         {"asyncio", "concurrent"},
    {"asyncio", "socket"}, {"ssl", "socket"}, {"socketserver", "socket"}, {"mailbox", "email"},
};

typedef struct {
    const NlPyModule *module;
    GHashTable *uses; /* by name */
} Package;

struct NlPyOutside {
    NlPyProject *project;
    GPtrArray *packages;
    GStringChunk *names;
    GString *word;
};

typedef struct {
    NlPyOutside *outside;
    Package *package;
    const char *line; /* its first byte that is no space */
    size_t indent;
    size_t class_indent; /* of the members of the innermost class, or 0 */
    bool opens_class;
    bool in_signature;
    int depth;
} Scan;

static void free_package(void *data)
{
    g_hash_table_unref(((Package *)data)->uses);
    g_free(data);
}

void nl_py_outside_free(NlPyOutside *outside)
{
    if (!outside)
        return;
    g_ptr_array_unref(outside->packages);
    g_string_chunk_free(outside->names);
    g_string_free(outside->word, true);
    g_free(outside);
}

static Package *add_package(NlPyOutside *outside, const NlPyModule *module)
{
    NL_EACH_POINTER (Package, known, outside->packages) {
        if (known->module == module)
            return known;
    }
    Package *package = g_new(Package, 1);
    *package = (Package){module, g_hash_table_new(g_str_hash, g_str_equal)};
    g_ptr_array_add(outside->packages, package);
    return package;
}

static void note(NlPyOutside *outside, const Package *package, const char *word, size_t length,
                 unsigned uses)
{
    gpointer name = NULL;
    gpointer known = NULL;

    g_string_append_len(g_string_truncate(outside->word, 0), word, (gssize)length);
    if (!g_hash_table_lookup_extended(package->uses, outside->word->str, &name, &known))
        name = g_string_chunk_insert(outside->names, outside->word->str);
    g_hash_table_insert(package->uses, name, GUINT_TO_POINTER(GPOINTER_TO_UINT(known) | uses));
}

static size_t word_length(const char *word)
{
    size_t length = 0;

    while (nl_is_word_byte(word[length]))
        length++;
    return length;
}

/* Objects of a package's private helpers get out, and so do those of what a library builds on. */
static bool brings_along(const NlPyModule *importer, const NlPyModule *imported)
{
    if (!(importer->flags & NL_PY_MODULE_OUTSIDE))
        return true;
    if (!(importer->flags & NL_PY_MODULE_STANDARD))
        return *imported->name == '_' && !(imported->flags & NL_PY_MODULE_STANDARD);
    return *imported->name == '_' || g_str_equal(imported->name, "posix");
}

static void add_imported(NlPyOutside *outside, const NlPyModule *importer, const char *word)
{
    g_autofree char *name = g_strndup(word, word_length(word));
    g_autoptr(GPtrArray) found = nl_py_find_modules(outside->project, importer, name);

    NL_EACH_POINTER (NlPyModule, module, found) {
        if ((module->flags & NL_PY_MODULE_OUTSIDE) && brings_along(importer, module))
            add_package(outside, module);
    }
}

static void scan_imports(NlPyOutside *outside, const NlPyModule *importer, const char *text)
{
    for (const char *word = text; (word = strstr(word, "import ")); word++) {
        const char *line = word;
        while (line > text && line[-1] != '\n')
            line--;
        line += strspn(line, " \t>");
        if (g_str_has_prefix(line, "from "))
            add_imported(outside, importer, line + strlen("from "));
        for (const char *item = word + strlen("import"); line == word && *item && *item != '\n';
             item += strcspn(item, ",\n")) {
            item += strspn(item, ", ");
            add_imported(outside, importer, item);
        }
    }
}

static bool follows(const Scan *scan, const char *word, const char *before)
{
    size_t length = strlen(before);
    return (size_t)(word - scan->line) >= length && strncmp(word - length, before, length) == 0;
}

static unsigned classify_word(const Scan *scan, const char *word, size_t length)
{
    const char *next = word + length + strspn(word + length, " ");
    bool is_set = (*next == '=' && next[1] != '=') || *next == ':';

    if (follows(scan, word, "self.") || follows(scan, word, "cls."))
        return NL_PY_OUTSIDE_READS | NL_PY_OUTSIDE_READS_SELF |
               (is_set || *next == ',' ? NL_PY_OUTSIDE_DEFINES : 0);
    if (follows(scan, word, "."))
        return is_set && *next == '=' ? NL_PY_OUTSIDE_DEFINES : NL_PY_OUTSIDE_READS;
    if (follows(scan, word, "def ") || follows(scan, word, "class "))
        return scan->indent ? NL_PY_OUTSIDE_DEFINES : 0;
    if (scan->depth)
        return scan->in_signature ? NL_PY_OUTSIDE_TAKES
                                  : (is_set && *next == '=') * NL_PY_OUTSIDE_PASSES;
    return is_set && word == scan->line && scan->indent && scan->indent == scan->class_indent
               ? NL_PY_OUTSIDE_DEFINES
               : 0;
}

/* Returns what follows the string. Its words count where they are plainly names of attributes. */
static const char *scan_string(const Scan *scan, const char *quote)
{
    size_t width = quote[1] == *quote && quote[2] == *quote ? 3 : 1;
    const char *end = quote + width;

    while (*end && strncmp(end, quote, width) != 0 && (width == 3 || *end != '\n'))
        end += *end == '\\' && end[1] ? 2 : 1;
    bool lists_fields =
        g_str_has_prefix(scan->line, "__slots__") ||
        memmem(scan->line, MIN(quote - scan->line, 200), "namedtuple(", strlen("namedtuple("));
    for (const char *word = quote + width; word < end && (lists_fields || word == quote + 1);) {
        size_t length = word_length(word);
        if (length && lists_fields)
            note(scan->outside, scan->package, word, length, NL_PY_OUTSIDE_DEFINES);
        else if (length && word + length == end && scan->depth &&
                 memmem(scan->line, MIN(quote - scan->line, 200), "attr(", strlen("attr(")))
            note(scan->outside, scan->package, word, length,
                 NL_PY_OUTSIDE_READS | NL_PY_OUTSIDE_READS_SELF);
        word += length + 1;
    }
    return *end == *quote ? end + width : end;
}

static const char *start_line(Scan *scan, const char *start)
{
    size_t indent = strspn(start, " \t");
    const char *line = start + indent;
    if (scan->depth || strchr("#\r\n", *line))
        return line;

    scan->line = line;
    scan->indent = indent;
    if (scan->opens_class || !indent)
        scan->class_indent = indent;
    scan->opens_class = g_str_has_prefix(line, "class ");
    scan->in_signature = g_str_has_prefix(line, "def ") || g_str_has_prefix(line, "async def ");
    return line;
}

static void scan_source(NlPyOutside *outside, Package *package, const char *text)
{
    Scan scan = {.outside = outside, .package = package, .line = text};

    for (const char *next = start_line(&scan, text); *next;) {
        size_t length = word_length(next);
        unsigned uses = length ? classify_word(&scan, next, length) : 0;
        if (uses)
            note(outside, package, next, length, uses);
        if (strchr("([{", *next))
            scan.depth++;
        else if (strchr(")]}", *next) && scan.depth)
            scan.depth--;

        if (*next == '"' || *next == '\'')
            next = scan_string(&scan, next);
        else if (*next == '#')
            next = strchrnul(next, '\n');
        else
            next = *next == '\n' ? start_line(&scan, next + 1) : next + MAX(length, 1);
    }
}

/* An extension has the name of each of its attributes among its C strings. */
static void scan_extension(NlPyOutside *outside, const Package *package, const char *bytes,
                           size_t size)
{
    for (const char *word = bytes; word < bytes + size; word += strlen(word) + 1) {
        size_t length = word_length(word);
        if (length > 2 && !word[length])
            note(outside, package, word, length,
                 NL_PY_OUTSIDE_DEFINES | NL_PY_OUTSIDE_TAKES | NL_PY_OUTSIDE_COMPILED);
    }
}

static void scan_path(NlPyOutside *outside, Package *package, const char *path, unsigned depth)
{
    enum {
        MAX_FOLDER_DEPTH = 8,
        MAX_EXTENSION_DEPTH = 1
    };
    bool is_source = g_str_has_suffix(path, ".py") || g_str_has_suffix(path, ".pyi");
    g_autofree char *text = NULL;
    size_t size = 0;

    if (is_source || (g_str_has_suffix(path, ".so") && depth <= MAX_EXTENSION_DEPTH)) {
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
            !g_file_get_contents(path, &text, &size, NULL))
            return;
        if (is_source) {
            scan_source(outside, package, text);
            scan_imports(outside, package->module, text);
        } else {
            scan_extension(outside, package, text, size);
        }
        return;
    }

    g_autoptr(GDir) folder = depth < MAX_FOLDER_DEPTH ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inside = g_build_filename(path, name, NULL);
        if (!nl_is_among(name, "tests test __pycache__ _vendor"))
            scan_path(outside, package, inside, depth + 1);
    }
}

static void scan_package(NlPyOutside *outside, Package *package)
{
    NlPyProject *project = outside->project;
    NlPyModule *module = (NlPyModule *)package->module;

    for (size_t i = 0; i < G_N_ELEMENTS(COMPANIONS); i++) {
        const NlPyModule *companion =
            g_str_equal(module->name, COMPANIONS[i][0])
                ? nl_py_submodule(project, project->outside, COMPANIONS[i][1])
                : NULL;
        if (companion)
            add_package(outside, companion);
    }
    if (!(module->flags & NL_PY_MODULE_NATIVE)) {
        scan_path(outside, package, module->folder ? module->folder : module->path, 0);
        return;
    }
    nl_py_load(project, module);
    for (NlId id = module->first_symbol; id < module->end_symbol; id++) {
        const char *name = nl_index_name(project->index, id);
        if (nl_index_symbol(project->index, id)->scope != module->scope)
            note(outside, package, name, strlen(name),
                 NL_PY_OUTSIDE_DEFINES | NL_PY_OUTSIDE_COMPILED);
    }
}

static NlPyOutside *read_outside(NlPyResolver *resolver)
{
    if (resolver->outside)
        return resolver->outside;

    NlPyProject *project = resolver->project;
    NlPyOutside *outside = resolver->outside = g_new(NlPyOutside, 1);
    *outside = (NlPyOutside){project, g_ptr_array_new_with_free_func(free_package),
                             g_string_chunk_new(1 << 16), g_string_new(NULL)};
    add_imported(outside, project->top, "builtins");
    add_imported(outside, project->top, "_io");
    for (unsigned i = 0; i < project->own_count; i++) {
        const NlPyModule *module = project->modules->pdata[i];
        g_autoptr(NlSource) source =
            module->path && !module->shadow && !(module->flags & NL_PY_MODULE_TEXT)
                ? nl_sources_read(project->sources, module->path, NULL)
                : NULL;
        if (source)
            scan_imports(outside, module, source->text);
    }
    NL_EACH_POINTER (Package, package, outside->packages)
        scan_package(outside, package);
    return outside;
}

static bool does(const Package *package, const char *name, unsigned uses)
{
    if ((package->module->flags & NL_PY_MODULE_STANDARD) && (uses & NL_PY_OUTSIDE_READS) &&
        nl_is_among(name, NATIVE_PROTOCOLS))
        return true;
    if ((uses & NL_PY_OUTSIDE_READS) && nl_is_among(package->module->name, "sqlite3 _sqlite3") &&
        nl_is_among(name, "step inverse value finalize"))
        return true;
    return GPOINTER_TO_UINT(g_hash_table_lookup(package->uses, name)) & uses;
}

const char *nl_py_outside_user(NlPyResolver *resolver, const char *name, unsigned uses)
{
    const GPtrArray *packages = read_outside(resolver)->packages;

    NL_EACH_POINTER (Package, package, packages) {
        if (does(package, name, uses))
            return package->module->name;
    }
    return NULL;
}

bool nl_py_may_take_natively(NlPyResolver *resolver, const char *method, const char *keyword)
{
    const GPtrArray *packages = read_outside(resolver)->packages;
    bool is_lowercase = *keyword != '_' && !strpbrk(keyword, G_CSET_A_2_Z);

    NL_EACH_POINTER (Package, package, packages) {
        if ((package->module->flags & NL_PY_MODULE_NATIVE) &&
            does(package, method, NL_PY_OUTSIDE_DEFINES))
            return nl_is_among(package->module->name, "builtins _io")
                       ? nl_is_among(keyword, BUILTIN_KEYWORDS)
                       : is_lowercase;
    }
    return false;
}

bool nl_py_package_uses(NlPyResolver *resolver, const NlPyModule *module, const char *name,
                        unsigned uses)
{
    NlPyOutside *outside = read_outside(resolver);
    unsigned scanned = outside->packages->len;
    const Package *package = add_package(outside, nl_py_top_package(module));

    for (; scanned < outside->packages->len; scanned++)
        scan_package(outside, outside->packages->pdata[scanned]);
    return does(package, name, uses);
}

bool nl_py_is_compiled_in(NlPyResolver *resolver, const NlPyModule *module, const char *name)
{
    NlPyProject *project = resolver->project;
    g_autofree char *hidden = g_strconcat("_", nl_py_top_package(module)->name, NULL);
    const NlPyModule *helper = nl_py_submodule(project, project->outside, hidden);

    return nl_py_package_uses(resolver, module, name, NL_PY_OUTSIDE_COMPILED) ||
           (helper && nl_py_package_uses(resolver, helper, name, NL_PY_OUTSIDE_COMPILED));
}

bool nl_py_want_compiled_with(NlPyResolver *resolver, const char *name, NlWanted *packages)
{
    const GPtrArray *imported = read_outside(resolver)->packages;
    bool is_found = false;

    NL_EACH_POINTER (Package, package, imported) {
        if (!does(package, name, NL_PY_OUTSIDE_COMPILED) || nl_py_is_carrier(package->module))
            continue;
        nl_py_want(packages, package->module->name);
        nl_py_want(packages, package->module->name + (*package->module->name == '_'));
        is_found = true;
    }
    return is_found;
}
