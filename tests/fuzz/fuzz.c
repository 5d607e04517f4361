/* libFuzzer's way into each reader that namelint has of its own. NL_FUZZ_TARGET names one.
 *
 * An input must cause no crash, leak or hang; what the reader makes of it does not matter. */
#include "bindings/bindings.h"
#include "lang/c/lexer.h"
#include "lang/python/frontend.h"
#include "project/baseline.h"
#include "rename/journal.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>

/* Stands in for the C front end, so that what Python takes from C has something to match. */
static void add_c_names(NlIndex *index)
{
    static const NlKind kinds[] = {NL_KIND_FUNCTION, NL_KIND_TYPE, NL_KIND_FIELD};
    NlId file = nl_index_add_file(index, "a.h", NL_FILE_HEADER, NL_FILE_EDITABLE);
    NlId scope = nl_index_add_scope(index, (NlScope){.kind = NL_SCOPE_GLOBAL});

    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        nl_index_add_symbol(index, (NlSymbol){.name = nl_index_intern(index, "size"),
                                              .scope = scope,
                                              .place = {.file = file},
                                              .flags = NL_SYMBOL_EXPORTED | NL_SYMBOL_LINKED,
                                              .kind = kinds[i],
                                              .language = NL_LANGUAGE_C});
}

/* Loads one file as the pipeline does, at both depths. */
static void load(const char *path, NlFileType type, GBytes *bytes)
{
    g_autoptr(NlSources) sources = nl_sources_new();
    g_autoptr(NlWanted) wanted = nl_wanted_new();
    NlWorkspace workspace = {.root = ".",
                             .environments = (const char *const[]){NULL},
                             .cache = nl_cache_open(NULL),
                             .jobs = 1};
    NlPythonFrontend *python = nl_python_frontend_new(&workspace);

    nl_sources_overlay(sources, path, bytes);
    nl_wanted_add(wanted, "size", "name");
    for (int is_deep = 0; is_deep < 2; is_deep++) {
        NlQuery query = {.sources = sources, .wanted = is_deep ? wanted : NULL};
        g_autoptr(NlIndex) index = nl_index_new();
        nl_index_add_file(index, path, type, NL_FILE_CHECKED | NL_FILE_EDITABLE);
        add_c_names(index);
        g_autoptr(NlBindings) bindings = nl_bindings_new(index, sources, query.wanted);
        const GArray *shadows = nl_bindings_shadows(bindings);
        nl_python_frontend_load(python, &query, (const NlShadow *)(void *)shadows->data,
                                shadows->len, index);
        nl_bindings_join(bindings);
    }
    nl_python_frontend_free(python);
    nl_cache_close(workspace.cache);
}

static GBytes *enclose(const char *head, size_t head_size, GBytes *bytes, const char *tail)
{
    GString *text = g_string_new_len(head, (gssize)head_size);

    g_string_append_len(text, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    return g_string_free_to_bytes(g_string_append(text, tail));
}

static void fuzz_python(GBytes *bytes)
{
    load("a.py", NL_FILE_PYTHON, bytes);
}

static void fuzz_cython(GBytes *bytes)
{
    load("a.pyx", NL_FILE_CYTHON, bytes);
}

static void fuzz_cdef(GBytes *bytes)
{
    const char *head = "import cffi\nffi = cffi.FFI()\nffi.cdef('''";
    g_autoptr(GBytes) python = enclose(head, strlen(head), bytes, "''')\nffi.dlopen('a').size\n");

    fuzz_python(python);
}

static void fuzz_comments(GBytes *bytes)
{
    g_autoptr(NlSources) sources = nl_sources_new();
    g_autoptr(NlIndex) facts = nl_index_new();

    nl_sources_overlay(sources, "a.c", bytes);
    g_autoptr(NlSource) source = nl_sources_read(sources, "a.c", NULL);
    if (!source)
        return;
    g_auto(NlCTokens) tokens = nl_c_tokens_read(source);
    nl_comments_say_generated(source);
    nl_comments_add_suppressions(facts, NL_NONE, source, (NlComment *)(void *)tokens.comments->data,
                                 tokens.comments->len);
}

static void fuzz_facts(GBytes *bytes)
{
    g_autoptr(NlIndex) index = nl_index_new();

    nl_index_merge(index, bytes);
    nl_index_seal(index);
}

/* The checksum is supplied, or no input would get past it. */
static void fuzz_journal(GBytes *bytes)
{
    g_autoptr(GString) head = g_string_new("namelint journal 1\n");
    uint64_t checksum =
        GUINT64_TO_LE(XXH3_64bits(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)));

    g_string_append_len(head, (const char *)&checksum, sizeof checksum);
    g_autoptr(GBytes) stored = enclose(head->str, head->len, bytes, "");
    g_autoptr(NlJournal) journal = nl_journal_decode(stored, NULL);
    nl_journal_free(nl_journal_new_undo(journal));
}

static void fuzz_baseline(GBytes *bytes)
{
    int descriptor = memfd_create("baseline", 0);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", descriptor);

    if (write(descriptor, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) >= 0)
        nl_baseline_free(nl_baseline_read(path, false, NULL));
    close(descriptor);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) // namelint: ignore
{
    static const struct {
        const char *name;
        void (*run)(GBytes *bytes);
    } targets[] = {{"python", fuzz_python},     {"cython", fuzz_cython}, {"cdef", fuzz_cdef},
                   {"comments", fuzz_comments}, {"facts", fuzz_facts},   {"journal", fuzz_journal},
                   {"baseline", fuzz_baseline}};
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);

    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        if (g_strcmp0(getenv("NL_FUZZ_TARGET"), targets[i].name) == 0) {
            targets[i].run(bytes);
            return 0;
        }
    }
    g_error("NL_FUZZ_TARGET names no target");
}
