/* Runs clang-format over the lines that a batch touches. */
#include "rename/format.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static char *find_program(GError **error)
{
    char *program = g_find_program_in_path("clang-format");

    if (!program)
        program = g_find_program_in_path("clang-format-19");
    if (!program)
        g_set_error_literal(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT,
                            "--format needs the program clang-format, which is not on PATH");
    return program;
}

static GStrv build_command(const char *program, NlBatch *batch, NlId file, const GArray *edits)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_autofree char *name =
        g_strconcat("--assume-filename=", nl_index_path(batch->index, file), NULL);
    NlPosition position = {0};

    g_strv_builder_add_many(command, program, "--style=file", "--fallback-style=none",
                            "--sort-includes=false", name, NULL);
    for (guint i = 0; i < edits->len; i++) {
        nl_source_locate(batch->texts[file], g_array_index(edits, NlEdit, i).offset, &position);
        g_autofree char *lines = g_strdup_printf("--lines=%u:%u", position.line, position.line);
        g_strv_builder_add(command, lines);
    }
    return g_strv_builder_end(command);
}

static bool run(char **command, int input, int output, GError **error)
{
    GPid child = 0;
    int status = 0;

    return g_spawn_async_with_fds(NULL, command, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                  &child, input, output, -1, error) &&
           waitpid(child, &status, 0) == child && g_spawn_check_wait_status(status, error);
}

/* The text goes in and out through files in memory, which never block as pipes do. */
static GBytes *filter(char **command, GBytes *text, GError **error)
{
    int input = memfd_create("input", MFD_CLOEXEC);
    int output = memfd_create("output", MFD_CLOEXEC);
    ssize_t size = (ssize_t)g_bytes_get_size(text);
    g_autoptr(GMappedFile) result = NULL;

    if (output < 0 || pwrite(input, g_bytes_get_data(text, NULL), size, 0) != size)
        g_set_error_literal(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, g_strerror(errno));
    else if (run(command, input, output, error))
        result = g_mapped_file_new_from_fd(output, false, error);
    close(input);
    close(output);
    return result ? g_mapped_file_get_bytes(result) : NULL;
}

bool nl_format_edits(NlEdits *edits, NlBatch *batch, GError **error)
{
    g_autofree char *program = NULL;

    for (NlId id = 1; id < edits->file_count; id++) {
        NlEditedFile *file = &edits->files[id];
        NlFileType type = nl_index_file(batch->index, id)->type;
        if (!file->edits || (type != NL_FILE_C && type != NL_FILE_CPP && type != NL_FILE_HEADER))
            continue;
        program = program ? program : find_program(error);
        if (!program)
            return false;

        g_auto(GStrv) command = build_command(program, batch, id, file->edits);
        g_autoptr(GBytes) formatted = filter(command, file->after, error);
        if (!formatted) {
            g_prefix_error(error, "clang-format failed on %s: ", nl_index_path(batch->index, id));
            return false;
        }
        /* It prints nothing for a file that .clang-format-ignore lists. */
        if (g_bytes_get_size(formatted)) {
            g_bytes_unref(file->after);
            file->after = g_steal_pointer(&formatted);
        }
    }
    return true;
}
