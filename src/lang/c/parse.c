/* Hands the units that need parsing to the workers, the longest first. */
#include "lang/c/parse.h"

#include "lang/c/pool.h"

typedef struct {
    const NlCCommand *command;
    guint position; /* among all commands */
    NlCResult *result;
} Job;

typedef struct {
    const NlQuery *query;
    NlCResults *results;
    GPtrArray *overlaid; /* paths */
    GArray *jobs;
} Batch;

/* libclang copies every overlay for every parse, so a unit gets only those that it has read before.
 */
static GVariant *overlays_for(const Batch *batch, const NlCCommand *command)
{
    const GPtrArray *paths = nl_c_results_earlier_inputs(batch->results, command);
    GVariantBuilder overlays = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayay)"));

    if (!paths)
        paths = batch->overlaid;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        GBytes *bytes = nl_sources_overlaid(batch->query->sources, path);
        if (bytes)
            g_variant_builder_add(&overlays, "(^ay@ay)", path, nl_c_wrap_bytes(bytes));
    }
    return g_variant_builder_end(&overlays);
}

static void run_job(void *context, unsigned number, NlCWorker *worker)
{
    const Batch *batch = context;
    Job *job = &g_array_index(batch->jobs, Job, number);
    const NlCCommand *command = job->command;
    g_autoptr(GVariant) reply = nl_c_worker_ask(
        worker, g_variant_new("(^ay^aay@a(ayay)^ay)", command->file->path, command->arguments,
                              overlays_for(batch, command), ""));

    job->result = nl_c_results_open(batch->results, reply);
}

static int compare_jobs(const void *one, const void *other)
{
    return (int)((const Job *)other)->command->file->length -
           (int)((const Job *)one)->command->file->length;
}

GPtrArray *nl_c_parse_units(const NlCProject *project, const NlQuery *query,
                            const GPtrArray *commands, NlCResults *results)
{
    GPtrArray *found = g_ptr_array_sized_new(commands->len);
    g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(Job));
    g_autoptr(GPtrArray) overlaid = nl_sources_overlaid_paths(query->sources);
    Batch batch = {query, results, overlaid, jobs};

    for (guint i = 0; i < commands->len; i++) {
        Job job = {g_ptr_array_index(commands, i), i, NULL};
        g_ptr_array_add(found, (void *)nl_c_results_find(results, job.command));
        if (!g_ptr_array_index(found, i))
            g_array_append_val(jobs, job);
    }
    g_array_sort(jobs, compare_jobs);
    nl_c_pool_run(project->workspace, query->wanted, jobs->len, run_job, &batch);
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = &g_array_index(jobs, Job, i);
        nl_c_results_keep(results, job->command, job->result);
        found->pdata[job->position] = job->result;
    }
    return found;
}
