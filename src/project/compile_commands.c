/* Finds and reads the JSON compilation database. */
#include "project/compile_commands.h"

#include "project/paths.h"

#include <jansson.h>
#include <string.h>

static const char database_name[] = "compile_commands.json";

static char *database_in(const char *folder, const char *subfolder)
{
    g_autofree char *path = g_build_filename(folder, subfolder, database_name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

/* Of several build folders, the first by name counts. */
static char *find_database(const char *root)
{
    char *found = database_in(root, "");
    g_autoptr(GDir) folder = found ? NULL : g_dir_open(root, 0, NULL);
    g_autofree char *found_in = NULL;

    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (!g_str_has_prefix(name, "build") || (found_in && strcmp(name, found_in) > 0))
            continue;
        char *path = database_in(root, name);
        if (path) {
            g_free(found);
            g_free(found_in);
            found = path;
            found_in = g_strdup(name);
        }
    }
    return found;
}

static char **command_of(const json_t *entry)
{
    const json_t *listed = json_object_get(entry, "arguments");
    const char *line = json_string_value(json_object_get(entry, "command"));
    char **command = NULL;

    if (!json_is_array(listed))
        return line && g_shell_parse_argv(line, NULL, &command, NULL) ? command : NULL;
    command = g_new0(char *, json_array_size(listed) + 1);
    for (size_t i = 0; i < json_array_size(listed); i++)
        command[i] = g_strdup(json_is_string(json_array_get(listed, i))
                                  ? json_string_value(json_array_get(listed, i))
                                  : "");
    return command;
}

static bool add_entry(GArray *commands, const json_t *entry, const char *home, NlRebaser *rebaser)
{
    const char *file = json_string_value(json_object_get(entry, "file"));
    const char *directory = json_string_value(json_object_get(entry, "directory"));
    g_auto(GStrv) arguments = command_of(entry);
    if (!file || !arguments)
        return false;

    const char *folder = nl_rebase(rebaser, home, directory ? directory : ".");
    NlCompileCommand command = {
        .path = g_strdup(nl_rebase(rebaser, folder, file)),
        .flags = nl_flags_allow((const char *const *)arguments, folder, rebaser),
    };
    g_array_append_val(commands, command);
    return true;
}

static void clear_command(void *data)
{
    NlCompileCommand *command = data;

    g_free(command->path);
    g_strfreev(command->flags.arguments);
}

static int compare_commands(const void *one, const void *other)
{
    return strcmp(((const NlCompileCommand *)one)->path, ((const NlCompileCommand *)other)->path);
}

/* Returns what is wrong with the file, or NULL. */
static char *read_database(GArray *commands, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = nl_path_read(path, NULL, &error);

    if (!text)
        return g_strdup(error->message);
    json_error_t syntax;
    json_auto_t *entries = json_loads(text, 0, &syntax);
    g_autoptr(NlRebaser) rebaser = nl_rebaser_new();
    g_autofree char *home = g_path_get_dirname(path);

    if (!entries)
        return g_strdup_printf("%s:%d: %s", path, MAX(syntax.line, 1), syntax.text);
    if (!json_is_array(entries))
        return g_strdup_printf("%s: expected an array of compile commands", path);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        if (!add_entry(commands, json_array_get(entries, i), home, rebaser))
            return g_strdup_printf("%s: entry %zu needs a \"file\", and \"arguments\" or a "
                                   "well-quoted \"command\"",
                                   path, i + 1);
    }
    g_array_sort(commands, compare_commands);
    return NULL;
}

GArray *nl_compile_commands_load(const char *root, const char *build_folder, GError **error)
{
    g_autoptr(GArray) commands = g_array_new(false, false, sizeof(NlCompileCommand));
    g_autofree char *path = build_folder ? database_in(build_folder, "") : find_database(root);
    g_autofree char *problem = NULL;

    g_array_set_clear_func(commands, clear_command);
    if (!path && build_folder && g_file_test(build_folder, G_FILE_TEST_IS_REGULAR))
        path = g_strdup(build_folder);
    if (path)
        problem = read_database(commands, path);
    else if (build_folder)
        problem = g_strdup_printf("there is no %s in %s", database_name, build_folder);
    if (problem)
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, problem);
    return problem ? NULL : g_steal_pointer(&commands);
}

size_t nl_compile_commands_find(const GArray *commands, const char *path,
                                const NlCompileCommand **first)
{
    const NlCompileCommand sought = {.path = (char *)path};
    const NlCompileCommand *all = (const NlCompileCommand *)commands->data;
    guint start = 0;

    if (!g_array_binary_search((GArray *)commands, &sought, compare_commands, &start))
        return 0;
    guint end = start;
    while (start && compare_commands(&all[start - 1], &sought) == 0)
        start--;
    while (end < commands->len && compare_commands(&all[end], &sought) == 0)
        end++;
    *first = all + start;
    return end - start;
}

static int count_slashes(const char *path)
{
    int count = 0;

    for (; *path; path++)
        count += *path == '/';
    return count;
}

int nl_path_nearness(const char *one, const char *other)
{
    int shared = 0;

    for (; *one && *one == *other; one++, other++)
        shared += *one == '/';
    return (shared * 1000) - count_slashes(one) - count_slashes(other);
}
