/* One load, from the list of files to linked facts. */
#include "lang/c/frontend.h"

#include "lang/c/copies.h"
#include "lang/c/facts.h"
#include "lang/c/link.h"
#include "lang/c/study/study.h"
#include "lang/c/units/parse.h"
#include "lang/c/units/pool.h"
#include "lang/c/units/reach.h"
#include "project/compile_commands.h"

struct NlCFrontend {
    const NlWorkspace *workspace;
    GArray *database; /* NlCompileCommand; NULL until it is read */
    NlCResults *results;
    NlCResults *extensions; /* see add_extensions */
};

NlCFrontend *nl_c_frontend_new(const NlWorkspace *workspace)
{
    NlCFrontend *frontend = g_new0(NlCFrontend, 1);

    frontend->workspace = workspace;
    return frontend;
}

void nl_c_frontend_free(NlCFrontend *frontend)
{
    if (!frontend)
        return;
    g_clear_pointer(&frontend->database, g_array_unref);
    nl_c_results_free(frontend->results);
    nl_c_results_free(frontend->extensions);
    g_free(frontend);
}

static void add_failure(NlIndex *index, NlId file, NlText text)
{
    nl_index_add_mark(index, (NlMark){.kind = NL_MARK_FAILURE, .start = {file, 0}, .text = text});
}

/* Why a unit could not be examined, or NULL if it could. */
static const char *explain(NlCStatus status)
{
    switch (status) {
    case NL_C_PARSED:
    case NL_C_PARSED_WITH_ERRORS:
        break;
    case NL_C_NO_LIBCLANG:
        return "C and C++ files need libclang 19 or newer; on Debian and Ubuntu, install "
               "libclang1-19 and libclang-common-19-dev";
    case NL_C_NO_WORKER:
        return "cannot start a process to parse C and C++ in";
    case NL_C_REJECTED:
        return "libclang rejects the file or its compile flags";
    case NL_C_CRASHED:
        return "libclang crashed on the file";
    case NL_C_STALLED:
        return "it includes something that cannot be read to its end, such as a pipe";
    case NL_C_TOO_SLOW:
        return "parsing takes more than " G_STRINGIFY(NL_C_MAX_SECONDS) " seconds";
    case NL_C_TOO_LARGE:
        return "parsing takes more than " G_STRINGIFY(NL_C_MAX_GIGABYTES) " GB of memory";
    }
    return NULL;
}

static void report_status(NlIndex *index, const NlCFile *file, NlCStatus status)
{
    if (status == NL_C_NO_LIBCLANG || status == NL_C_NO_WORKER)
        add_failure(index, NL_NONE, nl_index_intern(index, explain(status)));
    else if (explain(status))
        add_failure(index, file->id,
                    nl_index_intern_printf(index, "%s: %s", file->path, explain(status)));
}

static void merge_results(NlIndex *index, const GPtrArray *commands, const GPtrArray *results)
{
    g_autoptr(GHashTable) merged = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < results->len; i++) {
        const NlCResult *result = g_ptr_array_index(results, i);
        if (i < commands->len)
            report_status(index, ((const NlCCommand *)commands->pdata[i])->file, result->status);
        for (guint j = 0; j < result->parts->len; j++) {
            NlCPart *part = g_ptr_array_index(result->parts, j);
            if (g_hash_table_add(merged, part))
                nl_index_merge(index, part->facts);
        }
    }
}

static bool has_c_files(const NlIndex *index)
{
    for (NlId id = 1; id < index->files->len; id++) {
        NlFileType type = nl_index_file(index, id)->type;
        if (type == NL_FILE_C || type == NL_FILE_CPP || type == NL_FILE_HEADER)
            return true;
    }
    return false;
}

/* The build may compile sources that git ignores, such as generated ones. Their uses count too. */
static void add_ignored_sources(const GArray *database, NlIndex *index)
{
    for (guint i = 0; i < database->len; i++) {
        const char *path = g_array_index(database, NlCompileCommand, i).path;
        if (!nl_c_is_outside(path) && nl_c_file_type(path) != NL_FILE_HEADER &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR))
            nl_index_add_file(index, path, nl_c_file_type(path), 0);
    }
}

static bool prepare(NlCFrontend *frontend, NlIndex *index)
{
    const NlWorkspace *workspace = frontend->workspace;
    g_autoptr(GError) error = NULL;

    if (!frontend->database)
        frontend->database =
            nl_compile_commands_load(workspace->root, workspace->build_folder, &error);
    if (error)
        add_failure(index, NL_NONE, nl_index_intern(index, error->message));
    if (!frontend->results) {
        frontend->results = nl_c_results_new(workspace->cache);
        frontend->extensions = nl_c_results_new(workspace->cache);
    }
    return !error;
}

static void warn_of_isolation(NlIndex *index, const GPtrArray *commands)
{
    unsigned count = 0;

    for (guint i = 0; i < commands->len; i++)
        count += ((const NlCCommand *)g_ptr_array_index(commands, i))->is_isolated;
    if (!count)
        return;
    NlText text = nl_index_intern_printf(
        index,
        "%u C and C++ files have no compile command, which is too many to guess flags for; each "
        "was read with only the headers beside it, so some names went unseen",
        count);
    nl_index_add_mark(index, (NlMark){.kind = NL_MARK_WARNING, .text = text});
}

static void load_for_check(const NlCFrontend *frontend, const NlCProject *project,
                           const NlQuery *query, const GPtrArray *commands, NlIndex *index)
{
    g_autoptr(GPtrArray) results = nl_c_parse_units(project, query, commands, frontend->results);

    merge_results(index, commands, results);
    nl_c_results_end(frontend->results);
    warn_of_isolation(index, commands);
    nl_c_link(index, NULL);
}

/* A unit that uses Python's API may forward or build a name that it does not spell, so a rename
 * needs its outlines too. Those that `check` has cached will do. */
static void add_extensions(const NlCFrontend *frontend, const NlCProject *project,
                           const NlQuery *query, const GPtrArray *commands, NlIndex *index)
{
    NlQuery shallow = *query;

    if (!commands->len)
        return;
    shallow.wanted = NULL;
    nl_c_results_begin(frontend->extensions, &shallow, project->includes);
    g_autoptr(GPtrArray) results =
        nl_c_parse_units(project, &shallow, commands, frontend->extensions);
    merge_results(index, commands, results);
    nl_c_results_end(frontend->extensions);
}

static void load_for_rename(const NlCFrontend *frontend, const NlCProject *project,
                            const NlQuery *query, const GPtrArray *commands, NlIndex *index)
{
    g_autoptr(GPtrArray) selected = nl_c_commands_in_reach(project->includes, commands, query);
    g_autoptr(GPtrArray) results = nl_c_parse_units(project, query, selected, frontend->results);

    merge_results(index, selected, results);
    g_autoptr(GHashTable) readings =
        nl_c_add_inclusions(index, project->includes, commands, selected, results);
    nl_c_results_end(frontend->results);
    g_autoptr(GPtrArray) extensions = nl_c_other_extensions(project->includes, commands, selected);
    add_extensions(frontend, project, query, extensions, index);
    nl_c_link(index, query->wanted);

    g_autoptr(GArray) files =
        nl_c_files_to_study(index, project->includes, query->wanted, readings);
    nl_c_study(index, query, files, readings);
}

void nl_c_frontend_load(NlCFrontend *frontend, const NlQuery *query, NlIndex *index)
{
    const NlWorkspace *workspace = frontend->workspace;
    NlId first_unlisted = index->files->len;

    if (!has_c_files(index) || !prepare(frontend, index))
        return;

    if (query->wanted)
        add_ignored_sources(frontend->database, index);
    g_autoptr(NlCIncludes) includes = nl_c_includes_new(workspace->cache, query->sources, index);
    NlCProject project = {workspace, frontend->database, index, includes, query->wanted != NULL};
    g_autoptr(GPtrArray) commands = nl_c_plan_commands(&project);

    nl_c_results_begin(frontend->results, query, includes);
    if (!query->wanted) {
        load_for_check(frontend, &project, query, commands, index);
        return;
    }
    load_for_rename(frontend, &project, query, commands, index);
    nl_c_tie_copies(index, workspace, query->sources, first_unlisted);
}
