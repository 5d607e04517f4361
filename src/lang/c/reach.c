/* Narrows a rename to the units that can see its names. */
#include "lang/c/reach.h"

#include "lang/c/facts.h"

static bool spells_wanted(const NlQuery *query, const NlCFile *file)
{
    g_autoptr(NlSource) source = nl_sources_read(query->sources, file->path, NULL);
    uint32_t offset = 0;

    return source && nl_wanted_find(query->wanted, source->text, source->length, &offset);
}

GPtrArray *nl_c_commands_in_reach(NlCIncludes *includes, const GPtrArray *commands,
                                  const NlQuery *query)
{
    g_autoptr(GHashTable) involved = g_hash_table_new(NULL, NULL);
    GPtrArray *selected = g_ptr_array_new();

    for (guint i = 0; i < includes->files->len; i++) {
        NlCFile *file = g_ptr_array_index(includes->files, i);
        if (file->has_computed_include || spells_wanted(query, file))
            g_hash_table_add(involved, file);
    }
    for (guint i = 0; i < commands->len; i++) {
        NlCCommand *command = g_ptr_array_index(commands, i);
        g_autoptr(GPtrArray) reached = nl_c_command_reach(includes, command, NL_C_FOLLOW_POSSIBLE);
        guint next = 0;
        while (next < reached->len && !g_hash_table_contains(involved, reached->pdata[next]))
            next++;
        if (next < reached->len)
            g_ptr_array_add(selected, command);
    }
    return selected;
}

static bool any_includes_python(const GPtrArray *files)
{
    for (guint i = 0; i < files->len; i++) {
        const NlCFile *file = g_ptr_array_index(files, i);
        for (guint j = 0; j < file->includes->len; j++) {
            if (nl_c_is_python_header(g_array_index(file->includes, NlCInclude, j).name))
                return true;
        }
    }
    return false;
}

GPtrArray *nl_c_other_extensions(NlCIncludes *includes, const GPtrArray *commands,
                                 GPtrArray *selected)
{
    GPtrArray *extensions = g_ptr_array_new();

    if (!any_includes_python(includes->files))
        return extensions;
    for (guint i = 0; i < commands->len; i++) {
        NlCCommand *command = g_ptr_array_index(commands, i);
        g_autoptr(GPtrArray) reached = nl_c_command_reach(includes, command, NL_C_FOLLOW_LIKELY);
        if (any_includes_python(reached) && !g_ptr_array_find(selected, command, NULL))
            g_ptr_array_add(extensions, command);
    }
    return extensions;
}

static NlId add_input(NlIndex *index, const NlCCommand *command, const char *path)
{
    NlId file = nl_index_add_file(index, path, NL_FILE_OTHER,
                                  command->is_cpp ? NL_FILE_SEEN_AS_CPP : NL_FILE_SEEN_AS_C);

    /* Whatever its extension, it is C. */
    if (nl_index_file(index, file)->type == NL_FILE_OTHER)
        nl_index_file(index, file)->type = NL_FILE_HEADER;
    nl_index_add_inclusion(index, file, command->file->id);
    return file;
}

void nl_c_add_inputs(NlIndex *index, const NlCCommand *command, const NlCResult *result,
                     GHashTable *parsed)
{
    for (guint i = 0; i < result->inputs->len; i++) {
        NlId file = add_input(index, command, g_ptr_array_index(result->inputs, i));
        g_hash_table_add(parsed, GUINT_TO_POINTER(file));
    }
}

void nl_c_add_possible_inputs(NlIndex *index, NlCIncludes *includes, const NlCCommand *command)
{
    g_autoptr(GPtrArray) reached = nl_c_command_reach(includes, command, NL_C_FOLLOW_LIKELY);

    for (guint i = 0; i < reached->len; i++)
        add_input(index, command, ((const NlCFile *)g_ptr_array_index(reached, i))->path);
}

GArray *nl_c_files_to_study(const NlIndex *index, const NlCIncludes *includes, GHashTable *parsed)
{
    GArray *files = g_array_new(false, false, sizeof(NlId));

    for (NlId file = 1; file < index->files->len; file++) {
        if (g_hash_table_contains(parsed, GUINT_TO_POINTER(file)) ||
            g_hash_table_contains(includes->by_path, nl_index_path(index, file)))
            g_array_append_val(files, file);
    }
    return files;
}
