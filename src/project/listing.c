/* Walks the work tree. Git says which paths count; what they are is read from the folders
 * themselves, so that no link is ever followed and no file needs a stat call. */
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

typedef struct {
    NlListing *listing;
    GHashTable *known; /* the files that git lists and their folders; NULL without git */
    GString *path;     /* of the folder being read, with a final slash; "" at the top */
} Walk;

static const char *const tool_folders[] = {
    ".git",        ".hg",         ".svn",          ".jj",           ".tox",
    ".nox",        ".eggs",       "__pycache__",   "node_modules",  "CMakeFiles",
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
    g_string_truncate(walk->path, 0);
}

/* Each record is a status letter, a space and a path. "?" is for untracked, and "S" for a file
 * that git does not look for in the work tree. */
static void add_known_paths(Walk *walk, const GString *records, NlListMode mode)
{
    const char *end = records->str + records->len;

    for (const char *record = records->str; record < end; record += strlen(record) + 1) {
        const char *path = record + 2;
        bool is_tracked = *record != '?';

        if (is_tracked && nl_path_below(path, NL_STATE_FOLDER))
            walk->listing->tracks_state = true;
        if (*record == 'S' && access(path, F_OK) != 0)
            g_ptr_array_add(walk->listing->absent_files,
                            g_string_chunk_insert(walk->listing->strings, path));
        if (is_tracked || mode == NL_LIST_WORK_TREE)
            add_known_path(walk, path);
    }
}

static bool folder_holds(GString *folder, const char *name)
{
    size_t length = folder->len;

    g_string_append_c(folder, '/');
    bool holds = access(g_string_append(folder, name)->str, F_OK) == 0;
    g_string_truncate(folder, length);
    return holds;
}

static unsigned char entry_type(const struct dirent *entry, const char *path)
{
    struct stat status;

    if (entry->d_type != DT_UNKNOWN || lstat(path, &status) != 0)
        return entry->d_type;
    return IFTODT(status.st_mode);
}

static bool is_known(const Walk *walk, bool in_submodule)
{
    return in_submodule || !walk->known || g_hash_table_contains(walk->known, walk->path->str);
}

static void read_folder(Walk *walk, bool in_submodule);

static void visit_folder(Walk *walk, const char *name, bool in_submodule)
{
    GString *path = walk->path;

    if (g_str_equal(name, ".") || g_str_equal(name, "..") || g_strv_contains(tool_folders, name))
        return;
    if (folder_holds(path, "pyvenv.cfg") || folder_holds(path, "conda-meta")) {
        g_ptr_array_add(walk->listing->environments,
                        g_string_chunk_insert(walk->listing->strings, path->str));
    } else if (is_known(walk, in_submodule)) {
        in_submodule = in_submodule || folder_holds(path, ".git");
        g_string_append_c(path, '/');
        read_folder(walk, in_submodule);
    }
}

static void read_folder(Walk *walk, bool in_submodule)
{
    NlListing *listing = walk->listing;
    size_t length = walk->path->len;
    const char *path = length ? walk->path->str : ".";
    DIR *folder = opendir(path);

    if (!folder) {
        NlClosedFolder closed = {.error_number = errno};

        closed.path = g_string_chunk_insert_len(listing->strings, path, MAX((gssize)length - 1, 1));
        g_array_append_val(listing->closed_folders, closed);
        return;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        g_string_append(g_string_truncate(walk->path, length), entry->d_name);
        unsigned char type = entry_type(entry, walk->path->str);

        if (type == DT_DIR) {
            visit_folder(walk, entry->d_name, in_submodule);
        } else if (type == DT_REG && is_known(walk, in_submodule)) {
            NlListedFile file = {g_string_chunk_insert(listing->strings, walk->path->str),
                                 in_submodule};
            g_array_append_val(listing->files, file);
        }
    }
    closedir(folder);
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
    NlGitCall call = {.arguments = NL_GIT_ARGUMENTS("ls-files", "-z", "-t", "--cached", "--others",
                                                    "--exclude-standard")};
    g_autoptr(GString) records = NULL;

    if (mode != NL_LIST_FOLDER) {
        records = nl_git_run(call, error);
        if (!records)
            return NULL;
    }
    NlListing *listing = g_new0(NlListing, 1);
    listing->files = g_array_new(false, false, sizeof(NlListedFile));
    listing->environments = g_ptr_array_new_null_terminated(1, NULL, true);
    listing->closed_folders = g_array_new(false, false, sizeof(NlClosedFolder));
    listing->absent_files = g_ptr_array_new();
    listing->strings = g_string_chunk_new(1 << 16);

    g_autoptr(GHashTable) known = records ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    g_autoptr(GString) path = g_string_new(NULL);
    Walk walk = {listing, known, path};
    if (records)
        add_known_paths(&walk, records, mode);
    read_folder(&walk, false);
    g_array_sort(listing->files, compare_files);
    g_ptr_array_sort(listing->environments, compare_strings);
    return listing;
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
