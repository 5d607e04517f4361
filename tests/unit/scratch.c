/* Makes, fills and removes scratch folders. */
#include "scratch.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

void scratch_enter(void)
{
    g_autofree char *folder = g_dir_make_tmp("namelint-test-XXXXXX", NULL);
    cr_assert(folder && chdir(folder) == 0);
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *walk G_GNUC_UNUSED)
{
    return remove(path);
}

void scratch_leave(void)
{
    g_autofree char *folder = g_get_current_dir();

    if (strstr(folder, "/namelint-test-"))
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void scratch_write(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);

    g_mkdir_with_parents(folder, 0755);
    cr_assert(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
}

void scratch_expect(const char *path, const char *text)
{
    g_autofree char *found = NULL;

    cr_assert(g_file_get_contents(path, &found, NULL, NULL), "%s is missing", path);
    cr_expect_str_eq(found, text);
}
