/* Hands the units that need parsing to the workers, the longest first.
 *
 * There are two rounds: the prefixes and the units that have none, and then the prefixes' members.
 */
#include "lang/c/parse.h"

#include "lang/c/facts.h"
#include "lang/c/pool.h"
#include "lang/c/prefix.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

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
    Shared *shared;   /* NULL for a unit without a prefix */
    GPtrArray *reach; /* for a member: the files that its text may lead to */
    guint position;   /* of a unit, among all commands */
    NlCResult *result;
} Job;

typedef struct {
    const NlCProject *project;
    const NlQuery *query;
    NlCResults *results;
    GPtrArray *overlaid; /* paths */
    GPtrArray *found;    /* NlCResult, by position */
    GArray *jobs;        /* those of the round that is running */
    unsigned done;
    unsigned total;
} Batch;

/* libclang copies every overlay for every parse, so a unit gets only those that it has read before.
 */
static GVariant *overlays_for(const Batch *batch, const Job *job)
{
    const GPtrArray *paths = nl_c_results_earlier_inputs(batch->results, job->command);
    GVariantBuilder overlays = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayay)"));

    if (!paths)
        paths = batch->overlaid;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        GBytes *bytes = nl_sources_overlaid(batch->query->sources, path);
        if (bytes)
            g_variant_builder_add(&overlays, "(^ay@ay)", path, nl_c_wrap_bytes(bytes));
    }
    if (job->action != PARSE_UNIT)
        g_variant_builder_add(&overlays, "(^ay@ay)", NL_C_PREFIX_PATH,
                              nl_c_wrap_bytes(job->shared->prefix->text));
    return g_variant_builder_end(&overlays);
}

static NlCResult *ask(const Batch *batch, const Job *job, NlCWorker *worker,
                      const char *precompiled)
{
    const char *path = job->action == PARSE_UNIT ? job->command->file->path : NL_C_PREFIX_PATH;
    g_autoptr(GVariant) reply =
        nl_c_worker_ask(worker, g_variant_new("(^ay^aay@a(ayay)^ayb)", path,
                                              job->command->arguments, overlays_for(batch, job),
                                              precompiled, job->action == PRECOMPILE_PREFIX));

    return nl_c_results_open(batch->results, reply);
}

/* The file loses its name at once, so that a run which is killed leaves nothing behind. */
static void precompile(const Batch *batch, const Job *job, NlCWorker *worker)
{
    g_autofree char *folder = g_dir_make_tmp("namelint-XXXXXX", NULL);
    if (!folder)
        return;
    g_autofree char *path = g_build_filename(folder, "prefix.pch", NULL);

    nl_c_result_free(ask(batch, job, worker, path));
    job->shared->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    g_unlink(path);
    g_rmdir(folder);
}

/* Whether the unit took a macro from a header of the project's that it does not include. */
static bool has_borrowed(const Batch *batch, const Job *job, const NlCResult *result)
{
    for (guint i = 0; i < result->inputs->len; i++) {
        NlCFile *file = g_hash_table_lookup(batch->project->includes->by_path,
                                            g_ptr_array_index(result->inputs, i));
        if (file && !g_ptr_array_find(job->reach, file, NULL))
            return true;
    }
    return false;
}

static NlCResult *parse_on_prefix(const Batch *batch, const Job *job, NlCWorker *worker)
{
    const Shared *shared = job->shared;
    if (!shared || shared->descriptor < 0 || shared->result->status != NL_C_PARSED)
        return NULL;

    g_autofree char *path = g_strdup_printf("/proc/%d/fd/%d", getpid(), shared->descriptor);
    g_autoptr(NlCResult) result = ask(batch, job, worker, path);
    bool is_faithful = result->status == NL_C_PARSED && !has_borrowed(batch, job, result);
    bool is_hopeless = result->status == NL_C_TOO_SLOW || result->status == NL_C_TOO_LARGE;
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
        job->result = ask(batch, job, worker, "");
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
        g_clear_pointer(&job->reach, g_ptr_array_unref);
        if (job->action == PRECOMPILE_PREFIX)
            continue;
        nl_c_results_keep(batch->results, job->command, basis_of(job), job->result);
        if (job->action == PARSE_PREFIX)
            job->shared->result = job->result;
        else
            batch->found->pdata[job->position] = job->result;
    }
}

static void plan_unit(Batch *batch, Job job, GArray *first_round, GArray *second_round)
{
    if (!job.shared || job.shared->result)
        batch->found->pdata[job.position] =
            (void *)nl_c_results_find(batch->results, job.command, basis_of(&job));
    if (batch->found->pdata[job.position])
        return;
    if (job.shared) {
        job.shared->is_needed = true;
        job.reach = nl_c_command_reach(batch->project->includes, job.command, NL_C_FOLLOW_POSSIBLE);
    }
    g_array_append_val(job.shared ? second_round : first_round, job);
    batch->total++;
}

static void plan_prefix(Shared *shared, GArray *first_round)
{
    Job job = {.action = PARSE_PREFIX, .command = &shared->prefix->command, .shared = shared};

    if (!shared->result)
        g_array_append_val(first_round, job);
    job.action = PRECOMPILE_PREFIX;
    if (shared->is_needed && (!shared->result || shared->result->status == NL_C_PARSED))
        g_array_append_val(first_round, job);
}

static void parse_all(Batch *batch, const GPtrArray *commands, Shared *shares, guint share_count)
{
    g_autoptr(GHashTable) share_of = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) first_round = g_array_new(false, false, sizeof(Job));
    g_autoptr(GArray) second_round = g_array_new(false, false, sizeof(Job));

    for (Shared *shared = shares; shared < shares + share_count; shared++) {
        shared->result = nl_c_results_find(batch->results, &shared->prefix->command, 0);
        for (guint i = 0; i < shared->prefix->members->len; i++)
            g_hash_table_insert(share_of, g_ptr_array_index(shared->prefix->members, i), shared);
    }
    for (guint i = 0; i < commands->len; i++) {
        Job job = {.action = PARSE_UNIT, .command = g_ptr_array_index(commands, i), .position = i};
        job.shared = g_hash_table_lookup(share_of, job.command);
        plan_unit(batch, job, first_round, second_round);
    }
    for (guint i = 0; i < share_count; i++)
        plan_prefix(&shares[i], first_round);
    run_round(batch, first_round);
    run_round(batch, second_round);
}

GPtrArray *nl_c_parse_units(const NlCProject *project, const NlQuery *query,
                            const GPtrArray *commands, NlCResults *results)
{
    g_autoptr(GPtrArray) overlaid = nl_sources_overlaid_paths(query->sources);
    g_autoptr(GPtrArray) prefixes =
        query->wanted ? g_ptr_array_new() : nl_c_plan_prefixes(project->includes, commands);
    g_autofree Shared *shares = g_new(Shared, prefixes->len + 1);
    Batch batch = {project, query, results, overlaid, g_ptr_array_new(), NULL, 0, 0};

    g_ptr_array_set_size(batch.found, (int)commands->len);
    for (guint i = 0; i < prefixes->len; i++)
        shares[i] = (Shared){.prefix = g_ptr_array_index(prefixes, i), .descriptor = -1};
    parse_all(&batch, commands, shares, prefixes->len);
    for (guint i = 0; i < prefixes->len; i++) {
        if (shares[i].descriptor >= 0)
            close(shares[i].descriptor);
        if (shares[i].result->status == NL_C_PARSED)
            g_ptr_array_add(batch.found, (void *)shares[i].result);
        else
            g_debug("the headers that %u units share do not parse together",
                    shares[i].prefix->members->len);
    }
    return batch.found;
}
