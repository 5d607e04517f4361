/* Pins the C names in scripts that print C, that search a header, or that use what SWIG wraps. */
#include "lang/c/facts.h"
#include "lang/c/study/linker_names.h"
#include "lang/c/units/includes.h"

#include <fnmatch.h>
#include <string.h>

typedef struct {
    const NlCStudy *study;
    GHashTable *wrapped; /* the ids of the symbols in the headers that SWIG is given */
    const NlSource *source;
    bool prints_c;
    bool opens_header;
    bool uses_cffi; /* whose C follows a rename: see src/bindings */
} Script;

static NlSource *read_if_named(const NlCStudy *study, NlId file, const char *pattern)
{
    const char *path = nl_index_path(study->index, file);

    return !nl_c_is_outside(path) && fnmatch(pattern, path, FNM_EXTMATCH) == 0
               ? nl_sources_read(study->sources, path, NULL)
               : NULL;
}

static void add_wrapped(const NlCStudy *study, const char *interface, GHashTable *wrapped)
{
    const NlIndex *index = study->index;
    g_autoptr(GHashTable) headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (const char *line = interface; (line = strstr(line, "%include")); line++) {
        const char *name = line + strlen("%include");
        name += strspn(name, " \t\"<");
        g_autofree char *path = g_strndup(name, strcspn(name, "\"> \r\n"));
        g_hash_table_add(headers, g_path_get_basename(path));
    }
    for (guint i = 0; g_hash_table_size(headers) && i < index->uses->len; i++) {
        const NlUse *use = &g_array_index(index->uses, NlUse, i);
        if (g_hash_table_contains(headers,
                                  nl_c_last_component(nl_index_path(index, use->place.file))))
            g_hash_table_add(wrapped, GUINT_TO_POINTER(use->symbol));
    }
}

/* Why the word may mean the symbol, or NULL. */
static const char *find_reason(const Script *script, NlId id, uint32_t offset)
{
    const NlSymbol *symbol = nl_index_symbol(script->study->index, id);
    const char *name = nl_index_text(script->study->index, symbol->name);
    const char *word = script->source->text + offset;
    bool is_quoted = offset && strchr("\"'", word[-1]) && word[strlen(name)] == word[-1];

    if (g_hash_table_contains(script->wrapped, GUINT_TO_POINTER(id)))
        return "a script may use it through SWIG";
    if (!nl_c_is_distinctive(name) || (script->uses_cffi && !is_quoted))
        return NULL;
    if (script->opens_header && symbol->kind == NL_KIND_MACRO)
        return "a script may search a header for it";
    return script->prints_c && !script->uses_cffi &&
                   (nl_c_has_link_name(symbol) || (symbol->flags & NL_SYMBOL_EXPORTED))
               ? "a script may print C that uses it"
               : NULL;
}

static void read_script(const Script *script, NlId file)
{
    const NlCStudy *study = script->study;
    const char *name = NULL;

    for (uint32_t offset = 0; (name = nl_wanted_find(study->wanted, script->source->text,
                                                     script->source->length, &offset));
         offset++) {
        const GArray *symbols = nl_c_wide_symbols(study, nl_index_intern(study->index, name));
        for (guint i = 0; i < symbols->len; i++) {
            NlId id = g_array_index(symbols, NlId, i);
            const char *why = find_reason(script, id, offset);
            if (why)
                nl_c_pin(study, id, NL_PIN_UNRESOLVED, (NlPlace){file, offset}, why);
        }
    }
}

void nl_c_pin_for_scripts(NlCStudy *study)
{
    g_autoptr(GHashTable) wrapped = g_hash_table_new(NULL, NULL);

    for (NlId file = 1; file < study->index->files->len; file++) {
        g_autoptr(NlSource) interface = read_if_named(study, file, "*.@(i|swg)");
        if (interface)
            add_wrapped(study, interface->text, wrapped);
    }
    for (NlId file = 1; file < study->index->files->len; file++) {
        g_autoptr(NlSource) source = read_if_named(study, file, "*.@(py|pl|pm|rb|lua|tcl|awk)");
        if (!source)
            continue;
        const char *text = source->text;
        Script script = {
            .study = study,
            .wrapped = wrapped,
            .source = source,
            .prints_c = strstr(text, "#include \"") || strstr(text, "#include \\\""),
            .opens_header = (strstr(text, ".h\"") || strstr(text, ".h'")) &&
                            (strstr(text, "open") || strstr(text, "read")),
            .uses_cffi = strstr(text, "cdef") || strstr(text, "set_source"),
        };

        if (script.prints_c || script.opens_header || g_hash_table_size(wrapped))
            read_script(&script, file);
    }
}
