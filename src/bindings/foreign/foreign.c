/* Gathers the files in question, runs the steps, and knows what a library exports. */
#include "bindings/foreign/foreign.h"

#include <dlfcn.h>
#include <string.h>

bool nl_foreign_exports(const NlForeign *foreign, NlId id)
{
    const NlIndex *index = foreign->join->index;
    const NlSymbol *symbol = nl_index_symbol(index, id);

    if (!nl_is_shared_c_name(index, id) || symbol->kind == NL_KIND_TYPE ||
        symbol->kind == NL_KIND_NAMESPACE)
        return false;
    return symbol->flags & NL_SYMBOL_LINKED || foreign->uses_cffi;
}

/* A handle has attributes of its own, and a class mangles `__name`. */
static void pin_reserved_names(NlJoin *join, NlId symbol, NlPlace place)
{
    const GPtrArray *names =
        join->wanted ? nl_wanted_new_names(join->wanted, nl_index_name(join->index, symbol)) : NULL;

    for (guint i = 0; names && i < names->len; i++) {
        const char *name = g_ptr_array_index(names, i);
        if (nl_is_among(name, "_name _handle _FuncPtr _func_* __*"))
            nl_index_add_pin(
                join->added,
                (NlPin){symbol, NL_PIN_TAKEN, place, nl_index_intern(join->index, name),
                        nl_index_intern_printf(
                            join->index, "Python cannot take '%s' from a library's handle", name)});
    }
}

bool nl_foreign_use(const NlForeign *foreign, const char *name, NlPlace place, uint32_t flags)
{
    NlIndex *index = foreign->join->index;
    bool is_exported = false;

    NL_EACH_NAMESAKE (id, index, nl_index_find_text(index, name)) {
        if (!nl_foreign_exports(foreign, id))
            continue;
        nl_join_use(foreign->join, place, id, flags);
        nl_join_claim(foreign->join, place);
        pin_reserved_names(foreign->join, id, place);
        is_exported = true;
    }
    return is_exported;
}

bool nl_foreign_pin(const NlForeign *foreign, const char *name, NlPinReason reason, NlPlace place,
                    const char *why)
{
    NlIndex *index = foreign->join->index;
    bool is_exported = false;

    NL_EACH_NAMESAKE (id, index, nl_index_find_text(index, name)) {
        if (!nl_foreign_exports(foreign, id))
            continue;
        nl_join_pin(foreign->join, id, reason, place, why);
        is_exported = true;
    }
    return is_exported;
}

bool nl_foreign_may_be_made(NlJoin *join, const char *name)
{
    return nl_join_c_spells(join, name, false) || nl_join_c_may_paste(join, name, false);
}

/* A static function is spelled in C, but out of reach. What else is spelled there may be made by a
 * macro or in another branch. A handle also finds the C library's names, and a cdef's constants. */
static bool may_exist(const NlForeign *foreign, const char *name)
{
    const NlIndex *index = foreign->join->index;
    bool is_hidden = false;

    NL_EACH_NAMESAKE (id, index, nl_index_find_text(index, name)) {
        const NlSymbol *symbol = nl_index_symbol(index, id);
        if (nl_foreign_exports(foreign, id))
            return true;
        is_hidden |= symbol->language == NL_LANGUAGE_C && symbol->kind == NL_KIND_FUNCTION;
    }
    return dlsym(RTLD_DEFAULT, name) || g_hash_table_contains(foreign->declared_others, name) ||
           (!is_hidden && nl_foreign_may_be_made(foreign->join, name));
}

void nl_foreign_report(const NlForeign *foreign, const GArray *lexemes, const char *name,
                       NlPlace place)
{
    const NlIndex *index = foreign->join->index;
    const NlLexeme *lexeme = nl_lexeme_at(lexemes, place.offset);
    g_autoptr(GPtrArray) choices = g_ptr_array_new();

    /* A handle has attributes of its own, such as `_name`, and may be given more. */
    if (!g_ascii_isalpha(*name) || !lexeme || may_exist(foreign, name) ||
        nl_lexeme_is_guarded(lexemes, lexeme) || nl_join_assigns(foreign->join, place.file, name))
        return;
    for (NlId id = 1; id < index->symbols->len; id++) {
        if (nl_foreign_exports(foreign, id))
            g_ptr_array_add(choices, (char *)nl_index_name(index, id));
    }
    g_autoptr(GList) declared =
        g_list_sort(g_hash_table_get_keys(foreign->declared_functions), (GCompareFunc)strcmp);
    for (const GList *each = declared; each; each = each->next) {
        if (!g_str_equal(each->data, name))
            g_ptr_array_add(choices, each->data);
    }
    nl_join_report_broken(foreign->join, place, name, choices);
}

static bool wants_c_name(const NlIndex *index, const NlWanted *wanted)
{
    const GPtrArray *names = nl_wanted_names(wanted);

    for (guint i = 0; i < names->len; i++) {
        NL_EACH_NAMESAKE (id, index, nl_index_find_text(index, g_ptr_array_index(names, i))) {
            if (nl_is_shared_c_name(index, id) || nl_is_c_member(index, id))
                return true;
        }
    }
    return false;
}

bool nl_foreign_may_apply(const NlIndex *index, const NlWanted *wanted)
{
    bool has_c = false;
    bool has_python = false;

    for (NlId file = 1; file < index->files->len; file++) {
        has_c |= nl_is_c_file(index, file);
        has_python |= nl_is_python_file(index, file);
    }
    for (guint i = 0; (has_c || wanted) && i < index->marks->len; i++) {
        if (g_array_index(index->marks, NlMark, i).kind == NL_MARK_FOREIGN_FILE)
            return true;
    }
    /* A rename reads only the Python files that spell its names. */
    return wanted && has_python && wants_c_name(index, wanted);
}

static bool is_of_interest(const NlJoin *join, const NlSource *source, bool is_about_c)
{
    uint32_t offset = 0;

    if (join->wanted && !is_about_c)
        return strstr(source->text, "def_extern");
    return strstr(source->text, "ctypes") || strstr(source->text, "ffi") ||
           (join->wanted && (strstr(source->text, "getattr") || strstr(source->text, "lib") ||
                             nl_wanted_find(join->wanted, source->text, source->length, &offset)));
}

static void clear_file(void *file)
{
    g_array_unref(((NlForeignFile *)file)->lexemes);
}

/* Returns whether the project loads any library. */
static bool survey(NlForeign *foreign, bool is_about_c)
{
    static const char *const loaders[] = {"DLL", "LoadLibrary", "load_library", "cdll", "windll"};
    NlJoin *join = foreign->join;
    bool uses_ctypes = false;

    for (NlId file = 1; file < join->index->files->len; file++) {
        size_t count = 0;
        if (is_about_c ? !nl_is_python_file(join->index, file)
                       : !nl_index_marks_in(join->index, NL_MARK_FOREIGN_FILE, file, &count))
            continue;
        const char *text = nl_join_text(join, file)->text;
        foreign->uses_cffi |= strstr(text, "cffi") && strstr(text, "cdef");
        for (size_t i = 0; i < G_N_ELEMENTS(loaders) && strstr(text, "ctypes"); i++)
            uses_ctypes |= strstr(text, loaders[i]) != NULL;
    }
    return uses_ctypes || foreign->uses_cffi;
}

static void read_files(NlForeign *foreign, bool is_about_c)
{
    NlJoin *join = foreign->join;

    for (NlId id = 1; id < join->index->files->len; id++) {
        const NlSource *source = nl_is_python_file(join->index, id) ? nl_join_text(join, id) : NULL;
        if (!source || !is_of_interest(join, source, is_about_c))
            continue;
        NlForeignFile file = {id, source->text, nl_lexemes_read(source)};
        g_array_append_val(foreign->files, file);
    }
}

void nl_foreign_join(NlJoin *join)
{
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(NlForeignFile));
    g_autoptr(GHashTable) traced = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) borrowed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) others = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    NlForeign foreign = {join, files, false, traced, borrowed, functions, others};
    bool is_about_c = join->wanted && wants_c_name(join->index, join->wanted);
    bool loads_library = survey(&foreign, is_about_c);

    g_array_set_clear_func(files, clear_file);
    if (is_about_c ? loads_library : foreign.uses_cffi)
        read_files(&foreign, is_about_c);
    if (!join->wanted)
        nl_foreign_read_declarations(&foreign);
    nl_foreign_join_handles(&foreign);
    if (is_about_c)
        nl_foreign_join_untraced(&foreign);
    if (foreign.uses_cffi)
        (join->wanted ? nl_foreign_join_cffi : nl_foreign_check_cffi)(&foreign);
}
