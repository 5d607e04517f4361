/* Narrows a rename to the units that can see its names. */
#include "lang/c/units/reach.h"

#include "index/lists.h"
#include "lang/c/facts.h"

static bool spells_wanted(const NlQuery *query, const NlCFile *file)
{
    g_autoptr(NlSource) source = nl_sources_read(query->sources, file->path, NULL);
    uint32_t offset = 0;

    return source && nl_wanted_find(query->wanted, source->text, source->length, &offset);
}

static bool has_involved(const GPtrArray *files)
{
    for (guint i = 0; i < files->len; i++) {
        if (((const NlCFile *)g_ptr_array_index(files, i))->is_involved)
            return true;
    }
    return false;
}

GPtrArray *nl_c_commands_in_reach(NlCIncludes *includes, const GPtrArray *commands,
                                  const NlQuery *query)
{
    GPtrArray *selected = g_ptr_array_new();
    g_autoptr(GPtrArray) starts = g_ptr_array_new();

    for (guint i = 0; i < includes->files->len; i++) {
        NlCFile *file = g_ptr_array_index(includes->files, i);
        file->is_involved = file->has_computed_include || spells_wanted(query, file);
        if (file->is_involved)
            g_ptr_array_add(starts, file);
    }
    for (guint i = 0; i < commands->len; i++) {
        NlCCommand *command = g_ptr_array_index(commands, i);
        g_autoptr(GPtrArray) reached = nl_c_command_reach(includes, command, NL_C_FOLLOW_POSSIBLE);
        if (has_involved(reached)) {
            g_ptr_array_add(selected, command);
            g_ptr_array_add(starts, command->file);
        }
    }

    g_autoptr(GPtrArray) involved =
        nl_c_includes_reach(includes, (NlCFile **)starts->pdata, starts->len, NL_C_FOLLOW_POSSIBLE);
    for (guint i = 0; i < involved->len; i++)
        ((NlCFile *)g_ptr_array_index(involved, i))->is_involved = true;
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

static NlId add_input(NlIndex *index, const NlCCommand *command, const char *path,
                      GHashTable *loose)
{
    NlId file = nl_index_add_file(index, path, NL_FILE_OTHER,
                                  command->is_cpp ? NL_FILE_SEEN_AS_CPP : NL_FILE_SEEN_AS_C);

    /* Whatever its extension, it is C. */
    if (nl_index_file(index, file)->type == NL_FILE_OTHER)
        nl_index_file(index, file)->type = NL_FILE_HEADER;
    if (file != command->file->id || !g_hash_table_contains(loose, command))
        nl_index_add_inclusion(index, file, command->file->id);
    return file;
}

static GHashTable *list_loose(const NlCIncludes *includes, const GPtrArray *selected,
                              const GPtrArray *results)
{
    GHashTable *loose = g_hash_table_new(NULL, NULL);
    bool has_computed_include = false;

    for (guint i = 0; i < includes->files->len; i++)
        has_computed_include |= ((const NlCFile *)includes->files->pdata[i])->has_computed_include;
    for (guint i = 0; i < selected->len; i++) {
        NlCCommand *command = g_ptr_array_index(selected, i);
        if (nl_c_file_type(command->file->path) == NL_FILE_HEADER &&
            (has_computed_include || ((const NlCResult *)results->pdata[i])->status != NL_C_PARSED))
            g_hash_table_add(loose, command);
    }
    return loose;
}

GHashTable *nl_c_add_inclusions(NlIndex *index, NlCIncludes *includes, const GPtrArray *commands,
                                const GPtrArray *selected, const GPtrArray *results)
{
    g_autoptr(GHashTable) loose = list_loose(includes, selected, results);
    GHashTable *readings = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < selected->len; i++) {
        const NlCResult *result = g_ptr_array_index(results, i);
        NlCReading reading =
            result->status == NL_C_PARSED ? NL_C_READ_CLEANLY : NL_C_READ_WITH_ERRORS;
        for (guint j = 0; j < result->inputs->len; j++) {
            gpointer file = GUINT_TO_POINTER(
                add_input(index, selected->pdata[i], result->inputs->pdata[j], loose));
            if (GPOINTER_TO_UINT(g_hash_table_lookup(readings, file)) < reading)
                g_hash_table_insert(readings, file, GUINT_TO_POINTER(reading));
        }
    }
    for (guint i = 0; i < commands->len; i++) {
        g_autoptr(GPtrArray) reached =
            nl_c_command_reach(includes, commands->pdata[i], NL_C_FOLLOW_LIKELY);
        for (guint j = 0; j < reached->len; j++)
            add_input(index, commands->pdata[i], ((const NlCFile *)reached->pdata[j])->path, loose);
    }
    return readings;
}

/* Any file may reach such a symbol without spelling it, by pasting or by a string. */
static bool wants_linked_symbol(const NlIndex *index, const NlWanted *wanted)
{
    for (NlId id = 1; id < index->symbols->len; id++) {
        if ((nl_index_symbol(index, id)->flags & (NL_SYMBOL_LINKED | NL_SYMBOL_EXPORTED)) &&
            nl_wanted_new_names(wanted, nl_index_name(index, id)))
            return true;
    }
    return false;
}

GArray *nl_c_files_to_study(const NlIndex *index, const NlCIncludes *includes,
                            const NlWanted *wanted, GHashTable *readings)
{
    GArray *files = nl_ids_new();
    g_autoptr(GArray) sources = nl_ids_new();
    bool takes_all = wants_linked_symbol(index, wanted);

    for (NlId id = 1; id < index->files->len; id++) {
        const char *path = nl_index_path(index, id);
        const NlCFile *file = g_hash_table_lookup(includes->by_path, path);
        if (g_hash_table_contains(readings, GUINT_TO_POINTER(id)) ||
            (file && (takes_all || file->is_involved)))
            g_array_append_val(nl_c_file_type(path) == NL_FILE_HEADER ? files : sources, id);
    }
    return g_array_append_vals(files, sources->data, sources->len);
}
