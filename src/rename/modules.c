/* Works out and checks the moves that renaming modules takes. */
#include "rename/modules.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* False if no file or folder bears the module's name, as for an extension or a script. */
static bool find_move(NlBatch *batch, const NlRename *rename, NlId module, NlMove *move)
{
    NlIndex *index = batch->index;
    NlId file = nl_index_symbol(index, module)->place.file;
    const char *name = nl_index_name(index, module);
    g_autofree char *path = g_strdup(nl_index_path(index, file));
    char *slash = strrchr(path, '/');

    if (slash && g_str_has_prefix(slash, "/__init__.")) {
        *slash = '\0';
        slash = strrchr(path, '/');
    }
    const char *last = slash ? slash + 1 : path;
    if (nl_index_file(index, file)->type != NL_FILE_PYTHON || !g_str_has_prefix(last, name))
        return false;
    const char *extension = last + strlen(name);
    if (*extension && *extension != '.')
        return false;

    move->from = nl_index_text(index, nl_index_intern(index, path));
    move->to =
        nl_index_text(index, nl_index_intern_printf(index, "%.*s%s%s", (int)(last - path), path,
                                                    rename->request->new_name, extension));
    return true;
}

static void check_moved_files(NlBatch *batch, NlRename *rename, const NlMove *move)
{
    for (NlId id = 1; id < batch->index->files->len; id++) {
        const NlFile *file = nl_index_file(batch->index, id);
        const char *path = nl_index_path(batch->index, id);
        g_autofree char *moved = nl_moved_path(move, 1, path);
        if (g_str_equal(moved, path))
            continue;
        if (!(file->flags & NL_FILE_EDITABLE))
            nl_batch_refuse(batch, rename, (NlPlace){.file = id},
                            "an excluded file would move with it");
        if (file->type != NL_FILE_PYTHON && file->type != NL_FILE_OTHER)
            nl_batch_refuse(batch, rename, (NlPlace){.file = id},
                            "a compiled file would move with it, and the build would not follow");
    }
}

void nl_module_check(NlBatch *batch, NlRename *rename, NlId module)
{
    NlPlace place = nl_index_symbol(batch->index, module)->place;
    NlMove move;
    struct stat status;

    if (!find_move(batch, rename, module, &move)) {
        nl_batch_refuse(batch, rename, place, "no Python file or package folder bears its name");
        return;
    }
    g_autofree char *folder = g_path_get_dirname(move.from);
    if (lstat(move.to, &status) == 0)
        nl_batch_refuse(batch, rename, place, "%s exists already", move.to);
    else if (access(folder, W_OK) != 0)
        nl_batch_refuse(batch, rename, place, "its folder is not writable");
    else
        check_moved_files(batch, rename, &move);
}

static int compare_moves(const void *one, const void *other)
{
    return strcmp(((const NlMove *)other)->from, ((const NlMove *)one)->from);
}

static bool is_listed(const GArray *moves, const NlMove *move)
{
    for (guint i = 0; i < moves->len; i++) {
        if (g_array_index(moves, NlMove, i).from == move->from)
            return true;
    }
    return false;
}

GArray *nl_module_moves(NlBatch *batch)
{
    GArray *moves = g_array_new(false, false, sizeof(NlMove));

    for (guint i = 0; i < batch->renames->len; i++) {
        const NlRename *rename = g_ptr_array_index(batch->renames, i);
        if (!nl_rename_is_active(rename))
            continue;
        NL_EACH_IN_GROUP (symbol, batch, rename->group) {
            NlMove move;
            if (nl_index_symbol(batch->index, symbol)->kind == NL_KIND_MODULE &&
                find_move(batch, rename, symbol, &move) && !is_listed(moves, &move))
                g_array_append_val(moves, move);
        }
    }
    g_array_sort(moves, compare_moves);
    return moves;
}
