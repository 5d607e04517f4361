/* Walks the work tree. Git says which paths count; what they are is read from the folders
 * themselves, so that no link is ever followed and no file needs a stat call.
 *
 * Git's own search for untracked files costs more than the walk, so it is asked only about the
 * paths that the walk meets and the index lacks. */
#include "project/listing.h"

#include "project/git.h"
#include "project/paths.h"
#include "project/state.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* With more, git would be slower to match them than to search everywhere. */
#define MAX_PATHSPECS 100

/* A folder or a regular file. */
typedef struct {
    const char *path;
    bool is_folder;
} Entry;

typedef struct {
    NlListing *listing;
    GHashTable *known; /* the files that git lists and their folders; NULL without git */
    GArray *strangers; /* Entry: those that were met, and are not known */
    GString *path;     /* scratch */
} Walk;

/* An old virtualenv has no pyvenv.cfg, but marks its library. */
static const char *const environment_signs[] = {"pyvenv.cfg", "conda-meta", "orig-prefix.txt",
                                                NULL};
static const char *const skipped_folders[] = {
    ".",           "..",          ".git",          ".hg",           ".svn",         ".jj",
    ".tox",        ".nox",        ".eggs",         "__pycache__",   "node_modules", "CMakeFiles",
    ".mypy_cache", ".ruff_cache", ".pytest_cache", NL_STATE_FOLDER, NULL,
};

static void add_known_path(Walk *walk, const char *path)
{
    GStringChunk *strings = walk->listing->strings;

    g_hash_table_add(walk->known, (char *)path);
    for (const char *slash = strrchr(path, '/'); slash; slash = memrchr(path, '/', slash - path)) {
        g_string_append_len(g_string_truncate(walk->path, 0), path, slash - path);
        if (g_hash_table_contains(walk->known, walk->path->str))
            break;
        g_hash_table_add(walk->known, g_string_chunk_insert(strings, walk->path->str));
    }
}

/* Each record is a status letter, a space and a path. "?" is for untracked, and "S" for a file
 * that git does not look for in the work tree. */
static void add_known_paths(Walk *walk, const GString *records)
{
    const char *end = records->str + records->len;

    for (const char *record = records->str; record < end; record += strlen(record) + 1) {
        const char *path = record + 2;

        if (*record != '?' && nl_path_below(path, NL_STATE_FOLDER))
            walk->listing->tracks_state = true;
        if (*record == 'S' && access(path, F_OK) != 0)
            g_ptr_array_add(walk->listing->absent_files,
                            g_string_chunk_insert(walk->listing->strings, path));
        add_known_path(walk, path);
    }
}

static unsigned char entry_type(const struct dirent *entry, const char *path)
{
    struct stat status;

    if (entry->d_type != DT_UNKNOWN || lstat(path, &status) != 0)
        return entry->d_type;
    return IFTODT(status.st_mode);
}

static bool holds_environment(const char *folder)
{
    for (const char *const *sign = environment_signs; *sign; sign++) {
        g_autofree char *path = g_build_filename(folder, *sign, NULL);
        if (access(path, F_OK) == 0)
            return true;
    }
    return false;
}

static void visit(Walk *walk, Entry entry, bool in_submodule);

/* `path` is "" at the top. */
static void read_folder(Walk *walk, const char *path, bool in_submodule)
{
    NlListing *listing = walk->listing;
    DIR *folder = opendir(*path ? path : ".");
    bool is_environment = false;

    if (!folder) {
        NlClosedFolder closed = {*path ? path : ".", errno};
        g_array_append_val(listing->closed_folders, closed);
        return;
    }
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(Entry));
    for (const struct dirent *found; (found = readdir(folder));) {
        const char *name = found->d_name;

        is_environment |= *path && g_strv_contains(environment_signs, name);
        in_submodule |= *path && g_str_equal(name, ".git");
        g_string_append(g_string_assign(walk->path, path), *path ? "/" : "");
        unsigned char type = entry_type(found, g_string_append(walk->path, name)->str);
        if (type != DT_REG && (type != DT_DIR || g_strv_contains(skipped_folders, name)))
            continue;
        Entry entry = {g_string_chunk_insert(listing->strings, walk->path->str), type == DT_DIR};
        g_array_append_val(entries, entry);
    }
    closedir(folder);
    if (is_environment)
        g_ptr_array_add(listing->environments, (char *)path);
    for (unsigned i = 0; !is_environment && i < entries->len; i++)
        visit(walk, g_array_index(entries, Entry, i), in_submodule);
}

static void visit(Walk *walk, Entry entry, bool in_submodule)
{
    NlListedFile file = {entry.path, in_submodule};

    if (!in_submodule && walk->known && !g_hash_table_contains(walk->known, entry.path)) {
        if (entry.is_folder && holds_environment(entry.path))
            g_ptr_array_add(walk->listing->environments, (char *)entry.path);
        else
            g_array_append_val(walk->strangers, entry);
    } else if (entry.is_folder) {
        read_folder(walk, entry.path, in_submodule);
    } else {
        g_array_append_val(walk->listing->files, file);
    }
}

/* Visits those strangers that git does not ignore. */
static bool add_untracked(Walk *walk, GError **error)
{
    g_autoptr(GArray) strangers = g_array_copy(walk->strangers);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    g_strv_builder_add_many(builder, "ls-files", "-z", "-t", "--others", "--exclude-standard", "--",
                            NULL);
    for (unsigned i = 0; strangers->len <= MAX_PATHSPECS && i < strangers->len; i++) {
        g_autofree char *pathspec =
            g_strconcat(":(literal)", g_array_index(strangers, Entry, i).path, NULL);
        g_strv_builder_add(builder, pathspec);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autoptr(GString) records =
        nl_git_run((NlGitCall){.arguments = (const char *const *)arguments}, error);
    if (!records)
        return false;
    add_known_paths(walk, records);
    for (unsigned i = 0; i < strangers->len; i++)
        visit(walk, g_array_index(strangers, Entry, i), false);
    return true;
}

static int compare_files(const void *one, const void *other)
{
    return strcmp(((const NlListedFile *)one)->path, ((const NlListedFile *)other)->path);
}

static int compare_strings(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

NlListing *nl_listing_new(NlListMode mode, GError **error)
{
    NlGitCall call = {.arguments = NL_GIT_ARGUMENTS("ls-files", "-z", "-t", "--cached")};
    g_autoptr(GString) records = NULL;

    if (mode != NL_LIST_FOLDER) {
        records = nl_git_run(call, error);
        if (!records)
            return NULL;
    }
    g_autoptr(NlListing) listing = g_new0(NlListing, 1);
    listing->files = g_array_new(false, false, sizeof(NlListedFile));
    listing->environments = g_ptr_array_new_null_terminated(1, NULL, true);
    listing->closed_folders = g_array_new(false, false, sizeof(NlClosedFolder));
    listing->absent_files = g_ptr_array_new();
    listing->strings = g_string_chunk_new(1 << 16);

    g_autoptr(GHashTable) known = records ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GArray) strangers = g_array_new(false, false, sizeof(Entry));
    Walk walk = {listing, known, strangers, path};
    if (records)
        add_known_paths(&walk, records);
    read_folder(&walk, "", false);
    if (mode == NL_LIST_WORK_TREE && strangers->len && !add_untracked(&walk, error))
        return NULL;
    g_array_sort(listing->files, compare_files);
    g_ptr_array_sort(listing->environments, compare_strings);
    return g_steal_pointer(&listing);
}

void nl_listing_free(NlListing *listing)
{
    if (!listing)
        return;
    g_array_unref(listing->files);
    g_ptr_array_unref(listing->environments);
    g_array_unref(listing->closed_folders);
    g_ptr_array_unref(listing->absent_files);
    g_string_chunk_free(listing->strings);
    g_free(listing);
}

void nl_listing_add(NlListing *listing, const char *path)
{
    NlListedFile file = {.path = path};
    unsigned position = listing->files->len;

    if (g_array_binary_search(listing->files, &file, compare_files, NULL))
        return;
    while (position &&
           strcmp(g_array_index(listing->files, NlListedFile, position - 1).path, path) > 0)
        position--;
    file.path = g_string_chunk_insert(listing->strings, path);
    g_array_insert_val(listing->files, position, file);
}
