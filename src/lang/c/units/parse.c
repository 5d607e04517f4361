/* Hands the units that need parsing to the workers: prefixes before their members, and long files
 * before short ones. */
#include "lang/c/units/parse.h"

#include "lang/c/facts.h"
#include "lang/c/units/pool.h"
#include "lang/c/units/prefix.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* This many precompiled headers exist at a time. */
enum {
    PREFIXES_PER_WAVE = 16
};

typedef struct {
    const NlCPrefix *prefix;
    const NlCResult *result;
    bool is_needed; /* some member must be parsed */
    int descriptor; /* of the precompiled header, or -1 */
} Shared;

typedef enum {
    PARSE_UNIT,
    PARSE_PREFIX,
    PRECOMPILE_PREFIX,
} Action;

typedef struct {
    Action action;
    const NlCCommand *command;
    Shared *shared; /* NULL for a unit without a prefix */
    guint position; /* of a unit, among all commands */
    NlCResult *result;
} Job;

typedef struct {
    const NlCProject *project;
    const NlQuery *query;
    NlCResults *results;
    GHashTable *overlays; /* GBytes by path: the texts that libclang can't take from disk */
    GMutex mutex;         /* guards searches of the includes */
    Shared *shares;
    GPtrArray *rounds; /* each a GArray of Job */
    GPtrArray *found;  /* NlCResult, by position */
    GArray *jobs;      /* those of the round that is running */
    unsigned done;
    unsigned total;
} Batch;

/* libclang copies every overlay for every parse, so a unit gets only those that it has read before.
 */
static GVariant *overlays_for(const Batch *batch, const Job *job)
{
    const GPtrArray *inputs = nl_c_results_earlier_inputs(batch->results, job->command);
    GVariantBuilder overlays = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayay)"));
    g_autoptr(GList) all = g_hash_table_get_keys(batch->overlays);

    for (const GList *path = all; path; path = path->next) {
        if (!inputs ||
            g_ptr_array_find_with_equal_func((GPtrArray *)inputs, path->data, g_str_equal, NULL))
            g_variant_builder_add(
                &overlays, "(^ay@ay)", path->data,
                nl_c_wrap_bytes(g_hash_table_lookup(batch->overlays, path->data)));
    }
    if (job->action != PARSE_UNIT)
        g_variant_builder_add(&overlays, "(^ay@ay)", NL_C_PREFIX_PATH,
                              nl_c_wrap_bytes(job->shared->prefix->text));
    return g_variant_builder_end(&overlays);
}

/* What lacks a header has errors however it is parsed. */
static bool is_sound(const NlCResult *result)
{
    return result->status == NL_C_PARSED || result->missing->len;
}

static NlCResult *ask(const Batch *batch, const Job *job, NlCWorker *worker,
                      const char *precompiled, NlCMode mode)
{
    const char *path = job->action == PARSE_UNIT ? job->command->file->path : NL_C_PREFIX_PATH;
    g_autoptr(GVariant) reply = nl_c_worker_ask(
        worker, g_variant_new("(^ay^aay@a(ayay)^ayu)", path, job->command->arguments,
                              overlays_for(batch, job), precompiled, mode));

    return nl_c_results_open(batch->results, reply);
}

/* The file loses its name at once, so that a run which is killed leaves nothing behind. */
static void precompile(const Batch *batch, const Job *job, NlCWorker *worker)
{
    g_autofree char *folder = g_dir_make_tmp("namelint-XXXXXX", NULL);
    if (!folder)
        return;
    g_autofree char *path = g_build_filename(folder, "prefix.pch", NULL);

    nl_c_result_free(ask(batch, job, worker, path, NL_C_MODE_PRECOMPILE));
    job->shared->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    g_unlink(path);
    g_rmdir(folder);
}

static GPtrArray *reach_of(Batch *batch, const Job *job)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&batch->mutex);

    return nl_c_command_reach(batch->project->includes, job->command, NL_C_FOLLOW_POSSIBLE);
}

static bool includes_any(const GPtrArray *files, GPtrArray *names)
{
    for (guint i = 0; names->len && i < files->len; i++) {
        const GArray *includes = ((const NlCFile *)g_ptr_array_index(files, i))->includes;

        for (guint j = 0; j < includes->len; j++) {
            if (g_ptr_array_find_with_equal_func(names, g_array_index(includes, NlCInclude, j).name,
                                                 g_str_equal, NULL))
                return true;
        }
    }
    return false;
}

/* Whether the unit took a macro from a header of the project's that it does not include. */
static bool has_borrowed(const Batch *batch, GPtrArray *reach, const NlCResult *result)
{
    for (guint i = 0; i < result->inputs->len; i++) {
        NlCFile *file = g_hash_table_lookup(batch->project->includes->by_path,
                                            g_ptr_array_index(result->inputs, i));
        if (file && !g_ptr_array_find(reach, file, NULL))
            return true;
    }
    return false;
}

static NlCResult *parse_on_prefix(Batch *batch, const Job *job, NlCWorker *worker)
{
    const Shared *shared = job->shared;
    if (!shared || shared->descriptor < 0 || !is_sound(shared->result))
        return NULL;

    g_autofree char *path = g_strdup_printf("/proc/%d/fd/%d", getpid(), shared->descriptor);
    g_autoptr(GPtrArray) reach = reach_of(batch, job);
    bool is_lacking = includes_any(reach, shared->result->missing);
    g_autoptr(NlCResult) result =
        ask(batch, job, worker, path, is_lacking ? NL_C_MODE_LACKING : NL_C_MODE_PLAIN);
    bool is_faithful =
        (is_sound(result) || (is_lacking && result->status == NL_C_PARSED_WITH_ERRORS)) &&
        !has_borrowed(batch, reach, result);
    bool is_hopeless = result->status > NL_C_CRASHED;
    if (!is_faithful)
        g_debug("%s does not fit the shared headers", job->command->file->path);
    return is_faithful || is_hopeless ? g_steal_pointer(&result) : NULL;
}

static void run_job(void *context, unsigned number, NlCWorker *worker)
{
    Batch *batch = context;
    const NlWorkspace *workspace = batch->project->workspace;
    Job *job = &g_array_index(batch->jobs, Job, number);

    if (job->action == PRECOMPILE_PREFIX) {
        precompile(batch, job, worker);
        return;
    }
    if (job->action == PARSE_UNIT)
        job->result = parse_on_prefix(batch, job, worker);
    if (!job->result)
        job->result = ask(batch, job, worker, "",
                          job->command->is_isolated ? NL_C_MODE_ISOLATED : NL_C_MODE_PLAIN);
    if (job->action == PARSE_UNIT && workspace->progress)
        workspace->progress(workspace->progress_context, "Parsing C and C++",
                            g_atomic_int_add(&batch->done, 1) + 1, batch->total);
}

static int compare_jobs(const void *one_job, const void *other_job)
{
    const Job *one = one_job;
    const Job *other = other_job;

    if (one->action != other->action)
        return (int)other->action - (int)one->action;
    return (int)other->command->file->length - (int)one->command->file->length;
}

/* A member's result holds for one state of its prefix. */
static uint64_t basis_of(const Job *job)
{
    return job->action == PARSE_UNIT && job->shared ? job->shared->result->digest : 0;
}

static void run_round(Batch *batch, GArray *jobs)
{
    batch->jobs = jobs;
    g_array_sort(jobs, compare_jobs);
    nl_c_pool_run(batch->project->workspace->jobs, batch->query->wanted, jobs->len, run_job, batch);
    for (guint i = 0; i < jobs->len; i++) {
        Job *job = &g_array_index(jobs, Job, i);
        if (job->action == PRECOMPILE_PREFIX)
            continue;
        nl_c_results_keep(batch->results, job->command, basis_of(job), job->result);
        if (job->action == PARSE_PREFIX)
            job->shared->result = job->result;
        else
            batch->found->pdata[job->position] = job->result;
    }
}

/* The jobs that run side by side. Each wave of prefixes has two rounds. */
static GArray *round_of(const Batch *batch, const Shared *shared, bool is_second)
{
    size_t wave = shared ? (shared - batch->shares) / PREFIXES_PER_WAVE : 0;
    return g_ptr_array_index(batch->rounds, (2 * wave) + is_second);
}

static void plan_unit(Batch *batch, Job job)
{
    if (!job.shared || job.shared->result)
        batch->found->pdata[job.position] =
            (void *)nl_c_results_find(batch->results, job.command, basis_of(&job));
    if (batch->found->pdata[job.position])
        return;
    if (job.shared)
        job.shared->is_needed = true;
    g_array_append_val(round_of(batch, job.shared, job.shared != NULL), job);
    batch->total++;
}

static void plan_prefix(const Batch *batch, Shared *shared)
{
    Job job = {.action = PARSE_PREFIX, .command = &shared->prefix->command, .shared = shared};

    if (!shared->result)
        g_array_append_val(round_of(batch, shared, false), job);
    job.action = PRECOMPILE_PREFIX;
    if (shared->is_needed && (!shared->result || is_sound(shared->result)))
        g_array_append_val(round_of(batch, shared, false), job);
}

static void plan_rounds(Batch *batch, const GPtrArray *commands, const GPtrArray *prefixes)
{
    g_autoptr(GHashTable) share_of = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < 2 * ((prefixes->len / PREFIXES_PER_WAVE) + 1); i++)
        g_ptr_array_add(batch->rounds, g_array_new(false, false, sizeof(Job)));
    for (guint i = 0; i < prefixes->len; i++) {
        const NlCPrefix *prefix = g_ptr_array_index(prefixes, i);
        batch->shares[i] =
            (Shared){prefix, nl_c_results_find(batch->results, &prefix->command, 0), false, -1};
        for (guint j = 0; j < prefix->members->len; j++)
            g_hash_table_insert(share_of, g_ptr_array_index(prefix->members, j), &batch->shares[i]);
    }
    for (guint i = 0; i < commands->len; i++) {
        NlCCommand *command = g_ptr_array_index(commands, i);
        plan_unit(batch,
                  (Job){PARSE_UNIT, command, g_hash_table_lookup(share_of, command), i, NULL});
    }
    for (guint i = 0; i < prefixes->len; i++)
        plan_prefix(batch, &batch->shares[i]);
}

static void run_wave(Batch *batch, guint wave, guint prefix_count)
{
    run_round(batch, g_ptr_array_index(batch->rounds, 2 * wave));
    run_round(batch, g_ptr_array_index(batch->rounds, (2 * wave) + 1));
    for (guint i = wave * PREFIXES_PER_WAVE; i < MIN((wave + 1) * PREFIXES_PER_WAVE, prefix_count);
         i++) {
        const Shared *shared = &batch->shares[i];
        if (shared->descriptor >= 0)
            close(shared->descriptor);
        if (is_sound(shared->result))
            g_ptr_array_add(batch->found, (void *)shared->result);
        else
            g_debug("the headers that %u units share do not parse together",
                    shared->prefix->members->len);
    }
}

static void add_overlay(GHashTable *overlays, const NlSources *sources, const char *path)
{
    g_autoptr(NlSource) source = nl_sources_read(sources, path, NULL);
    if (!source)
        return;
    GBytes *text = g_bytes_new(source->text, source->length);

    g_hash_table_insert(overlays, g_strdup(path), text);
    /* libclang knows a file that is not on disk only by the very name that it is given. */
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        g_hash_table_insert(overlays, g_strconcat("./", path, NULL), g_bytes_ref(text));
}

static GHashTable *list_overlays(const NlCIncludes *includes, const NlSources *sources)
{
    GHashTable *overlays =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autoptr(GPtrArray) overlaid = nl_sources_overlaid_paths(sources);

    for (guint i = 0; i < overlaid->len; i++)
        add_overlay(overlays, sources, g_ptr_array_index(overlaid, i));
    for (guint i = 0; i < includes->files->len; i++) {
        const NlCFile *file = g_ptr_array_index(includes->files, i);
        if (file->is_converted)
            add_overlay(overlays, sources, file->path);
    }
    return overlays;
}

GPtrArray *nl_c_parse_units(const NlCProject *project, const NlQuery *query,
                            const GPtrArray *commands, NlCResults *results)
{
    g_autoptr(GHashTable) overlays = list_overlays(project->includes, query->sources);
    g_autoptr(GPtrArray) prefixes =
        query->wanted ? g_ptr_array_new() : nl_c_plan_prefixes(project->includes, commands);
    g_autofree Shared *shares = g_new(Shared, prefixes->len + 1);
    g_autoptr(GPtrArray) rounds = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Batch batch = {.project = project,
                   .query = query,
                   .results = results,
                   .overlays = overlays,
                   .shares = shares,
                   .rounds = rounds,
                   .found = g_ptr_array_new()};

    g_mutex_init(&batch.mutex);
    g_ptr_array_set_size(batch.found, (int)commands->len);
    plan_rounds(&batch, commands, prefixes);
    g_debug("parsing %u of %u C and C++ units", batch.total, commands->len);
    for (guint wave = 0; 2 * wave < rounds->len; wave++)
        run_wave(&batch, wave, prefixes->len);
    g_mutex_clear(&batch.mutex);
    return batch.found;
}
