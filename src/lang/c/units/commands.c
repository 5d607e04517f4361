/* Picks the units, and gives each its own flags, a neighbour's, or guessed ones. */
#include "lang/c/units/commands.h"

#include "lang/c/facts.h"
#include "lang/c/units/search.h"
#include "project/compile_commands.h"

#include <string.h>

typedef struct {
    const NlCProject *project;
    GPtrArray *commands;
    GHashTable *reached;  /* the files that the commands so far lead to */
    GHashTable *unlisted; /* for each folder, its units that the database lacks */
    bool is_mostly_cpp;
    bool isolates; /* the units that the database lacks */
} Plan;

static NlFileType type_of(const Plan *plan, const NlCFile *file)
{
    return nl_index_file(plan->project->index, file->id)->type;
}

static bool is_covered(const Plan *plan, const NlCFile *file)
{
    return file->hash && (plan->project->is_for_rename ||
                          (nl_index_file(plan->project->index, file->id)->flags & NL_FILE_CHECKED));
}

/* Fragments such as .inc files make no sense on their own. */
static bool can_stand_alone(const Plan *plan, const NlCFile *file)
{
    const char *extension = strrchr(file->path, '.');

    if (type_of(plan, file) == NL_FILE_HEADER)
        return extension && g_ascii_tolower(extension[1]) == 'h';
    return type_of(plan, file) == NL_FILE_C || type_of(plan, file) == NL_FILE_CPP;
}

static void free_command(void *data)
{
    NlCCommand *command = data;

    g_strfreev(command->arguments);
    g_free(command);
}

static uint64_t hash_arguments(const GPtrArray *arguments)
{
    uint64_t hash = 0;

    for (guint i = 0; i < arguments->len; i++)
        hash = nl_c_key_text(hash, g_ptr_array_index(arguments, i));
    return hash;
}

static const char *default_standard(const NlCCommand *command)
{
    if (!command->is_cpp)
        return "-std=gnu17";
    return command->needs_cpp20 ? "-std=gnu++20" : "-std=gnu++17";
}

/* A standard of the other language is an error, and without one clang's default could change. */
static void set_arguments(NlCCommand *command, char *const *flags, const GPtrArray *more)
{
    GPtrArray *arguments = g_ptr_array_new();

    g_ptr_array_add(arguments, g_strdup(command->is_cpp ? "-xc++" : "-xc"));
    g_ptr_array_add(arguments, g_strdup(default_standard(command)));
    for (; flags && *flags; flags++) {
        bool is_standard = g_str_has_prefix(*flags, "-std=") || g_str_has_prefix(*flags, "--std=");
        bool is_repeat = g_str_has_prefix(*flags, "-D") && flags[1] &&
                         g_strv_contains((const char **)flags + 1, *flags);
        if (!is_repeat && (!is_standard || (strstr(*flags, "++") != NULL) == command->is_cpp))
            g_ptr_array_add(arguments, g_strdup(*flags));
    }
    if (flags && more)
        command->borrowed_hash = hash_arguments(arguments);
    for (guint i = 0; more && i < more->len; i++)
        g_ptr_array_add(arguments, g_strdup(g_ptr_array_index(more, i)));
    command->hash = hash_arguments(arguments);
    g_ptr_array_add(arguments, NULL);
    command->arguments = (char **)g_ptr_array_free(arguments, false);
}

GPtrArray *nl_c_command_reach(NlCIncludes *includes, const NlCCommand *command, NlCFollow follow)
{
    g_autoptr(GPtrArray) starts = g_ptr_array_new();

    g_ptr_array_add(starts, command->file);
    for (char **argument = command->arguments; argument && argument[0] && argument[1]; argument++) {
        if (strcmp(argument[0], "-Xclang") == 0)
            g_ptr_array_add(starts, g_hash_table_lookup(includes->by_path, argument[1]));
    }
    return nl_c_includes_reach(includes, (NlCFile **)starts->pdata, starts->len,
                               command->is_isolated ? NL_C_FOLLOW_BESIDE : follow);
}

static NlCCommand *add_command(Plan *plan, NlCFile *file, bool is_cpp, char *const *flags)
{
    NlCCommand *command = g_new0(NlCCommand, 1);

    command->file = file;
    command->is_cpp = is_cpp;
    command->is_isolated = plan->isolates;
    if (flags)
        set_arguments(command, flags, NULL);
    g_ptr_array_add(plan->commands, command);

    g_autoptr(GPtrArray) reached =
        nl_c_command_reach(plan->project->includes, command, NL_C_FOLLOW_LIKELY);
    for (guint i = 0; i < reached->len; i++) {
        g_hash_table_add(plan->reached, g_ptr_array_index(reached, i));
        command->needs_cpp20 |= ((const NlCFile *)g_ptr_array_index(reached, i))->needs_cpp20;
    }
    return command;
}

static bool is_cpp_entry(const NlCompileCommand *entry)
{
    return entry->flags.says_cpp ||
           (!entry->flags.says_c && nl_c_file_type(entry->path) == NL_FILE_CPP);
}

static void add_listed(Plan *plan, NlCFile *file)
{
    const NlCompileCommand *entries = NULL;
    size_t count = nl_compile_commands_find(plan->project->database, file->path, &entries);
    guint first = plan->commands->len;

    for (size_t i = 0; i < count; i++) {
        NlCCommand *command =
            add_command(plan, file, is_cpp_entry(&entries[i]), entries[i].flags.arguments);
        command->number = i;
        for (guint j = first; j + 1 < plan->commands->len; j++) {
            if (((NlCCommand *)g_ptr_array_index(plan->commands, j))->hash == command->hash) {
                g_ptr_array_remove_index(plan->commands, plan->commands->len - 1);
                break;
            }
        }
    }
}

static void add_unlisted(Plan *plan, NlCFile *file)
{
    bool is_cpp = type_of(plan, file) == NL_FILE_CPP;
    g_autofree char *folder = g_path_get_dirname(file->path);
    GPtrArray *neighbours = g_hash_table_lookup(plan->unlisted, folder);

    if (type_of(plan, file) == NL_FILE_HEADER)
        is_cpp = !g_str_has_suffix(file->path, ".h") || file->looks_like_cpp || plan->is_mostly_cpp;
    if (plan->isolates) {
        add_command(plan, file, is_cpp, (char *[]){"-nostdinc", NULL});
        return;
    }
    if (!neighbours) {
        neighbours = g_ptr_array_new();
        g_hash_table_insert(plan->unlisted, g_steal_pointer(&folder), neighbours);
    }
    g_ptr_array_add(neighbours, add_command(plan, file, is_cpp, NULL));
}

/* One of the same language if there is any. */
static char **borrowed_flags(const Plan *plan, const NlCCommand *command)
{
    const GArray *database = plan->project->database;
    char **flags = NULL;
    int64_t best = INT64_MIN;

    for (guint i = 0; i < database->len; i++) {
        const NlCompileCommand *entry = &g_array_index(database, NlCompileCommand, i);
        int64_t score = nl_path_nearness(command->file->path, entry->path) +
                        (is_cpp_entry(entry) == command->is_cpp ? (int64_t)INT32_MAX : 0);
        if (score > best && !nl_c_is_outside(entry->path)) {
            best = score;
            flags = entry->flags.arguments;
        }
    }
    return flags;
}

/* The units of a folder share their search folders, and so can share precompiled headers. */
static void guess_flags(void *folder, void *commands_data, void *plan_data)
{
    const Plan *plan = plan_data;
    const GPtrArray *commands = commands_data;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GPtrArray) search = g_ptr_array_new_with_free_func(g_free);
    char **borrowed[2] = {NULL, NULL}; /* for C and for C++ */

    (void)folder;
    for (guint i = 0; i < commands->len; i++)
        g_ptr_array_add(files, ((NlCCommand *)g_ptr_array_index(commands, i))->file);
    nl_c_add_search_flags(search, plan->project->includes, files, plan->project->workspace);
    for (guint i = 0; i < commands->len; i++) {
        NlCCommand *command = g_ptr_array_index(commands, i);
        if (!borrowed[command->is_cpp])
            borrowed[command->is_cpp] = borrowed_flags(plan, command);
        set_arguments(command, borrowed[command->is_cpp], search);
    }
}

/* The files that some file which no command leads to includes. */
static GHashTable *included_by_unreached(const Plan *plan)
{
    const GPtrArray *files = plan->project->includes->files;
    GHashTable *included = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < files->len; i++) {
        NlCFile *file = g_ptr_array_index(files, i);
        if (!is_covered(plan, file) || g_hash_table_contains(plan->reached, file))
            continue;
        for (guint j = 0; j < file->includes->len; j++) {
            const NlCInclude *include = &g_array_index(file->includes, NlCInclude, j);

            if (include->is_beside || !plan->isolates)
                g_hash_table_add(included, include->target);
        }
    }
    return included;
}

/* A file that only gathers others is not worth parsing once they are all covered. */
static bool adds_anything(const Plan *plan, const NlCFile *file)
{
    for (guint i = 0; i < file->includes->len; i++) {
        NlCFile *target = g_array_index(file->includes, NlCInclude, i).target;
        if (target && !g_hash_table_contains(plan->reached, target))
            return true;
    }
    return file->has_names || file->has_computed_include;
}

/* Adds the files that are not reached yet and not in `postponed`. */
static void add_unreached(Plan *plan, bool with_headers, GHashTable *postponed)
{
    const GPtrArray *files = plan->project->includes->files;

    for (guint i = 0; i < files->len; i++) {
        NlCFile *file = g_ptr_array_index(files, i);
        if (is_covered(plan, file) && can_stand_alone(plan, file) &&
            (with_headers || type_of(plan, file) != NL_FILE_HEADER) &&
            !g_hash_table_contains(plan->reached, file) && adds_anything(plan, file) &&
            !(postponed && g_hash_table_contains(postponed, file)))
            add_unlisted(plan, file);
    }
}

static bool is_too_much_to_guess(const Plan *plan)
{
    NlCIncludes *includes = plan->project->includes;
    const uint64_t limit = (uint64_t)NL_C_MAX_GUESSED_GIGABYTES << 30U;
    uint64_t byte_count = 0;

    for (guint i = 0; i < includes->files->len && byte_count <= limit; i++) {
        NlCFile *file = g_ptr_array_index(includes->files, i);

        if (!is_covered(plan, file) || !can_stand_alone(plan, file) ||
            type_of(plan, file) == NL_FILE_HEADER || g_hash_table_contains(plan->reached, file))
            continue;
        g_autoptr(GPtrArray) reached = nl_c_includes_reach(includes, &file, 1, NL_C_FOLLOW_LIKELY);
        for (guint j = 0; j < reached->len; j++)
            byte_count += ((const NlCFile *)g_ptr_array_index(reached, j))->length;
    }
    return byte_count > limit;
}

static int compare_commands(const void *one_data, const void *other_data)
{
    const NlCCommand *one = *(NlCCommand *const *)one_data;
    const NlCCommand *other = *(NlCCommand *const *)other_data;
    return (int)one->file->id - (int)other->file->id;
}

GPtrArray *nl_c_plan_commands(const NlCProject *project)
{
    const GPtrArray *files = project->includes->files;
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) unlisted =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    Plan plan = {project, g_ptr_array_new_with_free_func(free_command), reached, unlisted, false,
                 false};
    int cpp_lead = 0;

    for (guint i = 0; i < files->len; i++) {
        NlCFile *file = g_ptr_array_index(files, i);
        cpp_lead += (type_of(&plan, file) == NL_FILE_CPP) - (type_of(&plan, file) == NL_FILE_C);
        if (is_covered(&plan, file) && type_of(&plan, file) != NL_FILE_OTHER)
            add_listed(&plan, file);
    }
    plan.is_mostly_cpp = cpp_lead > 0;
    plan.isolates = !project->is_for_rename && is_too_much_to_guess(&plan);

    /* What another file includes is best seen there. Only a cycle is left for the last call. */
    g_autoptr(GHashTable) included = included_by_unreached(&plan);
    add_unreached(&plan, false, included);
    add_unreached(&plan, true, included);
    add_unreached(&plan, true, NULL);
    g_hash_table_foreach(unlisted, guess_flags, &plan);
    g_ptr_array_sort(plan.commands, compare_commands);
    return plan.commands;
}
