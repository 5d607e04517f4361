/* Decides whose library a handle loads, from the strings in the call and from the names taken.
 *
 * No build is run or read, so this is a judgement. Where it is in doubt, renames are refused and
 * nothing is reported. */
#include "bindings/foreign/foreign.h"

#include <string.h>

enum {
    SAMPLE_SIZE = 16,  /* how many of a handle's names are sought in the C files */
    TELLING_COUNT = 3, /* so many names don't all match, or all fail to, by chance */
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
    base +=
        g_str_has_prefix(base, "lib") && g_ascii_isalnum(base[strlen("lib")]) ? strlen("lib") : 0;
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

typedef struct {
    unsigned known; /* to the project's C code */
    unsigned total;
} Share;

/* A rename has parsed only some of the C files, so there the spelling must do. */
static bool is_known(const NlForeign *foreign, NlText name)
{
    NlJoin *join = foreign->join;

    NL_EACH_NAMESAKE (id, join->index, name) {
        if (nl_foreign_exports(foreign, id))
            return true;
    }
    return join->wanted && nl_join_c_spells(join, nl_index_text(join->index, name), false);
}

static Share sample_names(const NlForeign *foreign, const NlMark *handle)
{
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    size_t count = 0;
    const NlMark *marks = nl_index_marks(foreign->join->index, NL_MARK_FOREIGN_USE, &count);
    Share share = {0};

    for (size_t i = 0; i < count && share.total < SAMPLE_SIZE; i++) {
        if (same_handle(&marks[i], handle) &&
            g_hash_table_add(names, GUINT_TO_POINTER(marks[i].text))) {
            share.known += is_known(foreign, marks[i].text);
            share.total++;
        }
    }
    return share;
}

static bool is_system_library(const char *literal)
{
    g_autofree char *stem = stem_of(literal);

    return *literal != '.' &&
           nl_is_among(stem, "c m dl rt util pthread system msvcrt ucrtbase kernel32 user32 ntdll "
                             "advapi32 shell32");
}

static bool names_system_library(char **literals)
{
    while (*literals && !is_system_library(*literals))
        literals++;
    return *literals != NULL;
}

static Owner judge(const NlJoin *join, char **literals, Share share)
{
    bool is_installed = *literals != NULL;
    bool is_built_here = false;
    bool is_relative = false;

    for (char **literal = literals; *literal; literal++) {
        g_autofree char *stem = stem_of(*literal);
        is_built_here |= !g_str_equal(*literal, "lib") && !nl_is_among(stem, "src build") &&
                         has_sources(join->index, stem);
        is_installed &= looks_installed(*literal);
        is_relative |= **literal == '.' && strchr(*literal, '/');
    }
    /* A wrapper's own C file is often named after the library that it wraps, so names count too. */
    if (is_built_here && !is_installed &&
        (is_relative || share.known || share.total < TELLING_COUNT))
        return OWNER_PROJECT;
    if (is_relative && share.known)
        return OWNER_PROJECT;
    unsigned least = is_installed && !is_built_here ? TELLING_COUNT : 1;
    return share.known >= least && 2 * share.known >= share.total ? OWNER_PROJECT : OWNER_UNKNOWN;
}

static Owner find_owner(const NlForeign *foreign, const NlMark *handle)
{
    const NlJoin *join = foreign->join;
    const char *callable = nl_index_text(join->index, handle->detail);
    const char *arguments = nl_index_text(join->index, handle->number);
    g_auto(GStrv) literals = g_strsplit(
        strstr(callable, "dll.") && !*arguments ? strrchr(callable, '.') + 1 : arguments, "\n", -1);

    return names_system_library(literals) ? OWNER_SYSTEM
                                          : judge(join, literals, sample_names(foreign, handle));
}

bool nl_foreign_is_own_library(const NlForeign *foreign, const char *paths, const GPtrArray *names)
{
    g_auto(GStrv) literals = g_strsplit(paths, "\n", -1);
    Share share = {0};

    for (; share.total < MIN(names->len, SAMPLE_SIZE); share.total++)
        share.known +=
            is_known(foreign, nl_index_intern(foreign->join->index, names->pdata[share.total]));
    return !names_system_library(literals) &&
           judge(foreign->join, literals, share) == OWNER_PROJECT;
}

static Owner owner_of(const NlForeign *foreign, GHashTable *owners, const NlMark *handle)
{
    gpointer key = GSIZE_TO_POINTER(((uint64_t)handle->detail << 32U) | handle->number);

    if (!g_hash_table_contains(owners, key))
        g_hash_table_insert(owners, key, GUINT_TO_POINTER(find_owner(foreign, handle)));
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

    if (nl_foreign_use(foreign, name, mark->start, 0))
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
            join_use(foreign, mark, owner_of(foreign, owners, mark));
        else if (!join->wanted && owner_of(foreign, owners, mark) == OWNER_PROJECT)
            check_use(foreign, mark);
    }
}
