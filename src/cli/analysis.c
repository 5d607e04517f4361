/* Lists the files in a new index, runs the front ends over it, and seals it. */
#include "cli/analysis.h"

#include "bindings/bindings.h"
#include "cli/file_types.h"
#include "cli/problems.h"
#include "cli/progress.h"
#include "lang/c/frontend.h"
#include "lang/python/frontend.h"
#include "project/baseline.h"
#include "project/paths.h"
#include "project/state.h"

#include <string.h>

typedef struct {
    const char *path;
    NlFileType type;
    unsigned flags;
} File;

struct NlAnalysis {
    NlSession *session;
    GArray *files; /* File, by path */
    NlProgress progress;
    NlWorkspace workspace;
    NlCFrontend *c;
    NlPythonFrontend *python;
};

/* Public is the safe side: nothing is known of who uses a file that is not the project's. */
static unsigned file_flags(const NlSession *session, NlListedFile file)
{
    const char *path = nl_path_below(file.path, session->locator->root);

    if (file.in_submodule || (path && nl_settings_excludes(session->settings, path)))
        return NL_FILE_PUBLIC;
    if (!path)
        return NL_FILE_PUBLIC | NL_FILE_EDITABLE;
    return NL_FILE_CHECKED | NL_FILE_EDITABLE |
           (nl_settings_publishes(session->settings, path) ? NL_FILE_PUBLIC : 0);
}

static bool excludes(const void *session, const char *path)
{
    return !(file_flags(session, (NlListedFile){.path = path}) & NL_FILE_EDITABLE);
}

static GArray *classify_files(const NlSession *session)
{
    const GArray *listed_files = session->listing->files;
    GArray *files = g_array_sized_new(false, false, sizeof(File), listed_files->len);

    for (unsigned i = 0; i < listed_files->len; i++) {
        NlListedFile listed = g_array_index(listed_files, NlListedFile, i);
        File file = {listed.path, nl_file_type_of(listed.path, session->sources),
                     file_flags(session, listed)};

        /* The baseline spells old names, but is no mention that the user should look at. */
        if (!g_str_has_suffix(file.path, NL_BASELINE_FILE))
            g_array_append_val(files, file);
    }
    return files;
}

static bool has_sources(const GArray *files)
{
    for (unsigned i = 0; i < files->len; i++) {
        if (g_array_index(files, File, i).type != NL_FILE_OTHER)
            return true;
    }
    return false;
}

static NlCache *open_cache(const NlAnalysis *analysis)
{
    const NlSession *session = analysis->session;
    bool is_wanted = !nl_arguments_has(session->arguments, NL_OPTION_NO_CACHE);

    if (session->distrust)
        nl_console_warn(session->console, session->distrust->message);
    bool is_usable =
        is_wanted && !session->distrust && has_sources(analysis->files) && nl_state_create(NULL);
    return nl_cache_open(is_usable ? NL_STATE_FOLDER : NULL);
}

/* A local such as `row` can break a configured style, hide a builtin, or hold the name that
 * `parameter-mismatch` would suggest. */
static bool needs_plain_locals(const NlRuleSettings *rules)
{
    return nl_style_is_set(rules->styles[NL_LANGUAGE_PYTHON][NL_KIND_VARIABLE]) ||
           rules->selected & ~nl_rules_default();
}

NlAnalysis *nl_analysis_new(NlSession *session)
{
    NlAnalysis *analysis = g_new0(NlAnalysis, 1);

    analysis->session = session;
    analysis->files = classify_files(session);
    analysis->progress.start_time = g_get_monotonic_time();
    analysis->workspace = (NlWorkspace){
        .root = session->locator->root,
        .build_folder = session->build_folder,
        .environments = (const char *const *)session->listing->environments->pdata,
        .cache = open_cache(analysis),
        .jobs = session->settings->jobs,
        .needs_plain_locals = needs_plain_locals(&session->settings->rules),
        .excludes = excludes,
        .exclusion_context = session,
        .progress = nl_console_is_terminal(stderr) ? nl_progress_update : NULL,
        .progress_context = &analysis->progress,
    };
    analysis->c = nl_c_frontend_new(&analysis->workspace);
    analysis->python = nl_python_frontend_new(&analysis->workspace);
    return analysis;
}

void nl_analysis_free(NlAnalysis *analysis)
{
    if (!analysis)
        return;
    nl_python_frontend_free(analysis->python);
    nl_c_frontend_free(analysis->c);
    nl_cache_close(analysis->workspace.cache);
    g_array_unref(analysis->files);
    g_free(analysis);
}

static int compare_files(const void *one, const void *other)
{
    return strcmp(((const File *)one)->path, ((const File *)other)->path);
}

static void add_files(const NlAnalysis *analysis, const NlQuery *query, NlIndex *index)
{
    g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
    g_autoptr(GArray) files = g_array_copy(analysis->files);

    for (unsigned i = 0; query->move_count && i < files->len; i++) {
        File *file = &g_array_index(files, File, i);
        g_autofree char *moved = nl_moved_path(query->moves, query->move_count, file->path);

        file->path = g_string_chunk_insert(strings, moved);
    }
    if (query->move_count)
        g_array_sort(files, compare_files);
    for (unsigned i = 0; i < files->len; i++) {
        File file = g_array_index(files, File, i);

        nl_index_add_file(index, file.path, file.type, file.flags);
    }
}

/* No front end can read these, but a rename must know that they may use its name. */
static void add_absent_files(const NlSession *session, NlIndex *index)
{
    for (unsigned i = 0; i < session->listing->absent_files->len; i++) {
        const char *path = g_ptr_array_index(session->listing->absent_files, i);
        nl_index_add_file(index, path, nl_file_type_of(path, session->sources), NL_FILE_PUBLIC);
    }
}

NlIndex *nl_analysis_load(const NlQuery *query, void *context)
{
    NlAnalysis *analysis = context;
    NlIndex *index = nl_index_new();

    if (!query->wanted)
        nl_index_reserve(index, analysis->files->len);
    add_files(analysis, query, index);
    nl_c_frontend_load(analysis->c, query, index);
    g_autoptr(NlBindings) bindings = nl_bindings_new(index, query->sources, query->wanted);
    const GArray *shadows = nl_bindings_shadows(bindings);
    nl_python_frontend_load(analysis->python, query, (const NlShadow *)(void *)shadows->data,
                            shadows->len, index);
    nl_bindings_join(bindings);
    if (query->wanted)
        add_absent_files(analysis->session, index);
    nl_index_seal(index);
    nl_progress_erase(&analysis->progress);
    if (!analysis->session->has_loaded)
        nl_print_problems(analysis->session, index);
    analysis->session->has_loaded = true;
    return index;
}

NlIndex *nl_analysis_declarations(NlAnalysis *analysis)
{
    NlQuery query = {.sources = analysis->session->sources};

    nl_cache_rush(analysis->workspace.cache, true);
    NlIndex *index = nl_analysis_load(&query, analysis);
    nl_cache_rush(analysis->workspace.cache, false);
    return index;
}
