/* The file operations of a transaction. Paths are relative to the top of the work tree.
 *
 * A file is replaced by staging its new bytes beside it and renaming them over it, so that it is
 * never seen half written. That would part a file from its other hard links, so such a file is
 * overwritten instead. Errors are NL_TRANSACTION_FAILED, and name the file and the cause. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether the path stays in the work tree, and out of .git, without following a link. */
bool nl_path_is_inside(const char *path);
bool nl_path_exists(const char *path);

/* Why the file can't be replaced, as a clause that follows "a file that"; NULL if it can. */
const char *nl_file_obstacle(const char *path);
bool nl_file_holds(const char *path, GBytes *bytes);
bool nl_file_has_hard_links(const char *path);
bool nl_paths_are_one_file(const char *one, const char *other);
/* Whether overwriting either text with the other, if cut short, can have left the file as it is. */
bool nl_file_is_torn(const char *path, GBytes *one, GBytes *other);

/* Gives the staged file the mode, owner and attributes of `path`, if that exists. Without `syncs`
 * the bytes may not have reached the disk. */
bool nl_file_stage(const char *path, GBytes *bytes, bool syncs, GError **error);
bool nl_file_is_staged(const char *path);
bool nl_file_replace_with_staged(const char *path, GError **error);
void nl_file_discard_staged(const char *path);

bool nl_file_move(const char *from, const char *to, GError **error);
/* Waits for the disk to hold the folder's entries, or with `whole_disk` all of its file system. */
bool nl_folder_sync(const char *folder, bool whole_disk, GError **error);
