/* Stages, replaces and moves files. */
#include "rename/files.h"

#include "rename/transaction.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

static bool fail(GError **error, const char *verb, const char *path)
{
    g_set_error(error, NL_TRANSACTION_ERROR, NL_TRANSACTION_FAILED, "cannot %s %s: %s", verb, path,
                g_strerror(errno));
    return false;
}

bool nl_path_is_inside(const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    g_autoptr(GString) walked = g_string_new(".");

    for (char **part = parts; *part; part++) {
        g_string_append(g_string_append_c(walked, '/'), *part);
        if (!**part || g_str_equal(*part, "..") || g_ascii_strcasecmp(*part, ".git") == 0 ||
            g_file_test(walked->str, G_FILE_TEST_IS_SYMLINK))
            return false;
    }
    return *parts != NULL;
}

bool nl_path_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

const char *nl_file_obstacle(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    struct stat status;

    if (!nl_path_is_inside(path))
        return "lies behind a link";
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return "is not there";
    /* Root may write any file, but a read-only one is still not meant to be edited. */
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(path, W_OK) != 0)
        return "is not writable";
    if (access(folder, W_OK) != 0)
        return "lies in a folder that is not writable";
    return NULL;
}

bool nl_file_holds(const char *path, GBytes *bytes)
{
    g_autoptr(NlSources) disk = nl_sources_new();
    g_autoptr(NlSource) source = nl_sources_read_raw(disk, path, NULL);
    g_autoptr(GBytes) found = source ? g_bytes_new_static(source->text, source->length) : NULL;

    return found && g_bytes_equal(found, bytes);
}

bool nl_file_has_hard_links(const char *path)
{
    struct stat status;

    return lstat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink > 1;
}

bool nl_paths_are_one_file(const char *one, const char *other)
{
    struct stat ones;
    struct stat others;

    return lstat(one, &ones) == 0 && lstat(other, &others) == 0 && ones.st_dev == others.st_dev &&
           ones.st_ino == others.st_ino;
}

static bool has_byte_at(GBytes *bytes, size_t offset, char byte)
{
    return offset < g_bytes_get_size(bytes) &&
           ((const char *)g_bytes_get_data(bytes, NULL))[offset] == byte;
}

bool nl_file_is_torn(const char *path, GBytes *one, GBytes *other)
{
    g_autoptr(NlSources) disk = nl_sources_new();
    g_autoptr(NlSource) source =
        nl_file_has_hard_links(path) ? nl_sources_read_raw(disk, path, NULL) : NULL;

    if (!source || source->length < MIN(g_bytes_get_size(one), g_bytes_get_size(other)))
        return false;
    for (size_t i = 0; i < source->length; i++) {
        if (!has_byte_at(one, i, source->text[i]) && !has_byte_at(other, i, source->text[i]))
            return false;
    }
    return true;
}

/* The name has a fixed length, as the file's own may be as long as a name can be. */
static char *staged_path(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, path, -1);

    return g_strdup_printf("%s/.namelint-%s", folder, digest);
}

/* Access control lists are among these. One that can't be set is not ours to set. */
static void copy_extended_attributes(const char *path, int descriptor)
{
    enum {
        MAX_BYTES = 4096
    };
    char names[MAX_BYTES];
    char value[MAX_BYTES];
    ssize_t size = llistxattr(path, names, sizeof names);

    for (ssize_t offset = 0; offset < size; offset += (ssize_t)strlen(names + offset) + 1) {
        ssize_t length = lgetxattr(path, names + offset, value, sizeof value);
        if (length >= 0)
            fsetxattr(descriptor, names + offset, value, length, 0);
    }
}

static bool copy_metadata(const char *path, int descriptor)
{
    struct stat status;

    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    /* Only root may give a file away; others keep its group at least, if they are in it. */
    if (fchown(descriptor, status.st_uid, status.st_gid) != 0 &&
        fchown(descriptor, -1, status.st_gid) != 0 && errno != EPERM && errno != EINVAL)
        return false;
    copy_extended_attributes(path, descriptor);
    return fchmod(descriptor, status.st_mode & ALLPERMS) == 0;
}

static bool write_all(int descriptor, GBytes *bytes)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);

    for (size_t written = 0; written < size;) {
        ssize_t count = write(descriptor, data + written, size - written);
        if (count < 0)
            return false;
        written += count;
    }
    return true;
}

static bool finish_writing(int descriptor, bool is_written, const char *path, GError **error)
{
    if (!is_written)
        fail(error, "write", path);
    if (close(descriptor) != 0 && is_written)
        return fail(error, "write", path);
    return is_written;
}

bool nl_file_stage(const char *path, GBytes *bytes, bool syncs, GError **error)
{
    g_autofree char *staged = staged_path(path);

    unlink(staged);
    int descriptor = open(staged, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0)
        return fail(error, "write", path);

    bool is_written = write_all(descriptor, bytes) && copy_metadata(path, descriptor) &&
                      (!syncs || fsync(descriptor) == 0);
    if (finish_writing(descriptor, is_written, path, error))
        return true;
    unlink(staged);
    return false;
}

bool nl_file_is_staged(const char *path)
{
    g_autofree char *staged = staged_path(path);
    return nl_path_exists(staged);
}

/* The staged file goes first, which leaves its room on the disk for the other to grow into. */
static bool overwrite_with(const char *path, const char *staged, GError **error)
{
    char *contents = NULL;
    size_t size = 0;

    if (!g_file_get_contents(staged, &contents, &size, NULL))
        return fail(error, "read the new text of", path);
    g_autoptr(GBytes) bytes = g_bytes_new_take(contents, size);
    int descriptor = open(path, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0)
        return fail(error, "write", path);
    unlink(staged);
    return finish_writing(descriptor,
                          write_all(descriptor, bytes) && ftruncate(descriptor, (off_t)size) == 0 &&
                              fsync(descriptor) == 0,
                          path, error);
}

bool nl_file_replace_with_staged(const char *path, GError **error)
{
    g_autofree char *staged = staged_path(path);

    if (nl_file_has_hard_links(path))
        return overwrite_with(path, staged, error);
    return rename(staged, path) == 0 || fail(error, "replace", path);
}

void nl_file_discard_staged(const char *path)
{
    g_autofree char *staged = staged_path(path);
    unlink(staged);
}

bool nl_file_move(const char *from, const char *to, GError **error)
{
    return rename(from, to) == 0 || fail(error, "move", from);
}

bool nl_folder_sync(const char *folder, bool whole_disk, GError **error)
{
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return fail(error, "open", folder);

    /* Some file systems can't sync a folder, and say EINVAL. */
    bool is_synced = (whole_disk ? syncfs(descriptor) : fsync(descriptor)) == 0 ||
                     errno == EINVAL || fail(error, "sync", folder);
    close(descriptor);
    return is_synced;
}
