/* Makes the state folder, and decides whether it can be believed. */
#include "project/state.h"

#include "project/error.h"

#include <errno.h>
#include <sys/stat.h>

#define IGNORE_FILE NL_STATE_FOLDER "/.gitignore"

/* Anything but files and folders could lead a write elsewhere, or block a read. */
static bool is_plain(const char *path)
{
    struct stat status;

    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode))
        return true;
    if (!S_ISDIR(status.st_mode))
        return false;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *entry = g_build_filename(path, name, NULL);

        if (!is_plain(entry))
            return false;
    }
    return true;
}

bool nl_state_verify(bool is_tracked, GError **error)
{
    if (is_tracked)
        return nl_fail(error, "git tracks " NL_STATE_FOLDER ", so it is not trusted; remove it "
                              "with `git rm -r " NL_STATE_FOLDER "`");
    if (!is_plain(NL_STATE_FOLDER))
        return nl_fail(error, NL_STATE_FOLDER " is a link or holds one, so it is not trusted; "
                                              "remove it");
    return true;
}

bool nl_state_create(GError **error)
{
    struct stat status;

    if (stat(IGNORE_FILE, &status) == 0 && status.st_size > 0)
        return true;
    if (mkdir(NL_STATE_FOLDER, 0777) != 0 && errno != EEXIST)
        return nl_fail(error, "cannot create " NL_STATE_FOLDER ": %s", g_strerror(errno));
    return g_file_set_contents_full(IGNORE_FILE, "*\n", -1, G_FILE_SET_CONTENTS_NONE, 0666, error);
}
