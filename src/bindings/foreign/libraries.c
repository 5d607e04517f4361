/* Decides whose library a handle loads, from the strings in the call and from the names taken.
 *
 * No build is run or read, so this is a judgement. Where it is in doubt, renames are refused and
 * nothing is reported. */
#include "bindings/foreign/foreign.h"

#include <string.h>

enum {
    SAMPLE_SIZE = 16, /* how many of a handle's names are sought in the C files */
};

typedef enum {
    OWNER_UNKNOWN,
    OWNER_PROJECT,
    OWNER_SYSTEM,
} Owner;

/* "build/libcounter.so.1" gives "counter". */
static char *stem_of(const char *path)
{
    const char *base = path + strlen(path);

    while (base > path && !strchr("/\\", base[-1]))
        base--;
    base += strspn(base, "_");
    base += g_str_has_prefix(base, "lib") ? strlen("lib") : 0;
    return g_ascii_strdown(base, (gssize)strcspn(base, ".-%{"));
}

/* Whether a C file, or a folder above one, is named like the library. */
static bool has_sources(const NlIndex *index, const char *stem)
{
    for (NlId file = 1; *stem && file < index->files->len; file++) {
        if (!nl_is_c_file(index, file) || nl_index_file(index, file)->type == NL_FILE_HEADER)
            continue;
        g_auto(GStrv) parts = g_strsplit(nl_index_path(index, file), "/", -1);
        for (char **part = parts; *part; part++) {
            g_autofree char *other = stem_of(*part);
            if (g_str_equal(other, stem))
                return true;
        }
    }
    return false;
}

/* "libz.so.1", "/usr/lib/libz.so", or the "z" that find_library takes. */
static bool looks_installed(const char *literal)
{
    if (g_str_has_prefix(literal, "/usr/") || g_str_has_prefix(literal, "/lib"))
        return true;
    return !strchr(literal, '/') && (strstr(literal, ".so.") || !strchr(literal, '.'));
}

static bool same_handle(const NlMark *one, const NlMark *other)
{
    return one->detail == other->detail && one->number == other->number;
}

/* Whether the project's C files have at least `least` of the names, and at least half. */
static bool knows_names(NlJoin *join, const NlMark *handle, unsigned least)
{
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    size_t count = 0;
    const NlMark *marks = nl_index_marks(join->index, NL_MARK_FOREIGN_USE, &count);
    unsigned known = 0;

    for (size_t i = 0; i < count && g_hash_table_size(names) < SAMPLE_SIZE; i++) {
        if (same_handle(&marks[i], handle) &&
            g_hash_table_add(names, GUINT_TO_POINTER(marks[i].text)))
            known += nl_join_c_spells(join, nl_index_text(join->index, marks[i].text), false);
    }
    return known >= least && 2 * known >= g_hash_table_size(names);
}

static Owner find_owner(NlJoin *join, const NlMark *handle)
{
    const char *callable = nl_index_text(join->index, handle->detail);
    const char *arguments = nl_index_text(join->index, handle->number);
    g_auto(GStrv) literals = g_strsplit(
        strstr(callable, "dll.") && !*arguments ? strrchr(callable, '.') + 1 : arguments, "\n", -1);
    bool is_installed = *literals != NULL;
    bool is_built_here = false;

    for (char **literal = literals; *literal; literal++) {
        g_autofree char *stem = stem_of(*literal);
        if (nl_is_among(stem, "c m dl rt util pthread system msvcrt ucrtbase kernel32 user32 ntdll "
                              "advapi32 shell32") &&
            !g_str_has_prefix(*literal, "."))
            return OWNER_SYSTEM;
        is_built_here |= !nl_is_among(stem, "src build") && has_sources(join->index, stem);
        is_installed &= looks_installed(*literal);
    }
    /* A wrapper's own C file is often named after the installed library that it wraps. */
    if (is_built_here && !is_installed)
        return OWNER_PROJECT;
    return knows_names(join, handle, is_installed && !is_built_here ? 3 : 1) ? OWNER_PROJECT
                                                                             : OWNER_UNKNOWN;
}

static Owner owner_of(NlJoin *join, GHashTable *owners, const NlMark *handle)
{
    gpointer key = GSIZE_TO_POINTER(((uint64_t)handle->detail << 32U) | handle->number);

    if (!g_hash_table_contains(owners, key))
        g_hash_table_insert(owners, key, GUINT_TO_POINTER(find_owner(join, handle)));
    return GPOINTER_TO_UINT(g_hash_table_lookup(owners, key));
}

static void join_use(NlForeign *foreign, const NlMark *mark, Owner owner)
{
    NlJoin *join = foreign->join;
    const char *name = nl_index_text(join->index, mark->text);
    bool is_quoted =
        strchr("'\"", nl_join_text(join, mark->start.file)->text[mark->start.offset - 1]);

    if (owner == OWNER_PROJECT &&
        nl_foreign_use(foreign, name, mark->start, is_quoted ? NL_USE_IN_STRING : 0))
        return;
    if (owner == OWNER_UNKNOWN)
        nl_foreign_pin(foreign, name, NL_PIN_UNRESOLVED, mark->start,
                       "Python takes the name from a library that may or may not be the project's");
    if (owner == OWNER_SYSTEM)
        g_hash_table_add(foreign->borrowed, GUINT_TO_POINTER(mark->text));
    nl_join_use_nothing(join, mark->start, name);
}

static void check_use(const NlForeign *foreign, const NlMark *mark)
{
    const char *name = nl_index_text(foreign->join->index, mark->text);

    /* cffi itself provides the constants that a cdef declares. */
    if (nl_foreign_use(foreign, name, mark->start, 0) || nl_cffi_declares(foreign, name, false))
        return;
    g_autoptr(GArray) lexemes = nl_lexemes_read(nl_join_text(foreign->join, mark->start.file));
    nl_foreign_report(foreign, lexemes, name, mark->start);
}

void nl_foreign_join_handles(NlForeign *foreign)
{
    NlJoin *join = foreign->join;
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    size_t count = 0;
    const NlMark *marks = nl_index_marks(join->index, NL_MARK_FOREIGN_USE, &count);

    for (const NlMark *mark = marks; count && mark < marks + count; mark++) {
        const char *callable = nl_index_text(join->index, mark->detail);
        const char *name = nl_index_text(join->index, mark->text);
        if (g_str_has_prefix(callable, "cffi.") &&
            !nl_is_among(callable, "cffi.FFI.dlopen cffi.FFI.verify"))
            continue;
        g_hash_table_add(foreign->traced, nl_place_key(mark->start));
        if (nl_join_wants(join, name))
            join_use(foreign, mark, owner_of(join, owners, mark));
        else if (!join->wanted && owner_of(join, owners, mark) == OWNER_PROJECT)
            check_use(foreign, mark);
    }
}
