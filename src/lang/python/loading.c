/* Reads modules, on several threads, and merges their facts into the index in a fixed order.
 *
 * Facts at the depth of `check` come from the cache, and outside code is never read any deeper. In
 * a rename, the project's own units are kept for the next load, which rereads only edited files. */
#include "index/tasks.h"
#include "lang/python/native.h"
#include "lang/python/project.h"
#include "lang/python/thinning.h"

#include <string.h>
#include <xxhash.h>

enum {
    JOBS_WORTH_A_THREAD = 4
};

/* A unit, and a hash of all that it was made from. */
typedef struct {
    uint64_t hash;
    NlPyUnit *unit;
} Reading;

typedef struct {
    NlPyModule *module;
    uint64_t key;
    Reading reading; /* at first, that of the last load */
    bool is_new;     /* the job owns the unit */
    GBytes *facts;
    GError *error;
    NlMerge *merge; /* of the facts */
    NlText failure; /* the error's message */
} Job;

typedef struct {
    NlPyProject *project;
    NlPyTextTest test;
    const void *context;
    uint64_t wanted_hash;
    Job *jobs;
    unsigned job_count;
} Batch;

static void free_reading(void *data)
{
    nl_py_unit_free(((Reading *)data)->unit);
    g_free(data);
}

GHashTable *nl_py_readings_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, free_reading);
}

bool nl_py_was_read(const NlPyProject *project, const NlPyModule *module)
{
    return g_hash_table_contains(
        project->session->readings,
        GSIZE_TO_POINTER(nl_index_scope(project->index, module->scope)->key));
}

static NlSource *read_source(const NlPyProject *project, Job *job)
{
    const NlShadow *shadow = job->module->shadow;
    if (!shadow)
        return nl_sources_read(project->sources, job->module->path, &job->error);

    NlSource *source = g_new0(NlSource, 1);
    source->text = g_memdup2(shadow->text->str, shadow->text->len + 1);
    source->length = shadow->text->len;
    source->hash = XXH3_64bits(source->text, source->length);
    return source;
}

static bool is_read_deeply(const NlPyProject *project, const NlPyModule *module)
{
    return project->wanted && !project->is_shallow && !(module->flags & NL_PY_MODULE_OUTSIDE);
}

static bool is_thinned(const NlPyProject *project, const NlPyModule *module)
{
    return (module->flags & NL_PY_MODULE_OUTSIDE) ||
           !(is_read_deeply(project, module) || module->shadow ||
             project->session->workspace->needs_plain_locals);
}

static GBytes *pack(const NlPyProject *project, const Job *job, const NlPyUnit *unit)
{
    g_autofree bool *left_out =
        is_thinned(project, job->module) ? nl_py_find_plain_locals(unit->facts) : NULL;

    nl_index_scope(unit->facts, NL_PY_OWN)->key = job->key;
    return nl_index_pack_without(unit->facts, left_out);
}

static char *cache_key(const NlPyProject *project, const NlPyModule *module)
{
    return g_strconcat(is_thinned(project, module) ? "python-thin:" : "python:", module->path,
                       NULL);
}

/* `known` is the module's text if it has been read, or else NULL. */
static void extract_declarations(const NlPyProject *project, Job *job, const NlSource *known)
{
    const char *path = job->module->path;
    g_autofree char *key = cache_key(project, job->module);
    g_autoptr(NlSource) fresh = known ? NULL : read_source(project, job);
    const NlSource *source = known ? known : fresh;
    g_autoptr(NlPyUnit) unit =
        source ? nl_py_unit_new(project->session->grammar, path, source, NULL, &job->error) : NULL;

    if (!unit)
        return;
    job->facts = pack(project, job, unit);
    if (!job->module->shadow)
        nl_cache_store(project->session->workspace->cache, project->sources, key, 0,
                       &(NlCacheInput){path, source->hash}, 1, job->facts);
}

static void read_declarations(const NlPyProject *project, Job *job, const NlSource *known)
{
    g_autofree char *key = cache_key(project, job->module);

    if (!job->module->shadow)
        job->facts = nl_cache_lookup(project->session->workspace->cache, project->sources, key, 0);
    if (!job->facts)
        extract_declarations(project, job, known);
}

static void read_deeply(const Batch *batch, Job *job, const NlSource *source)
{
    const NlPyProject *project = batch->project;
    uint64_t hash = source->hash ^ batch->wanted_hash;

    job->is_new = !job->reading.unit || job->reading.hash != hash;
    if (job->is_new)
        job->reading = (Reading){hash, nl_py_unit_new(project->session->grammar, job->module->path,
                                                      source, project->wanted, &job->error)};
    if (job->reading.unit)
        job->facts = pack(project, job, job->reading.unit);
}

static void run_job(void *context, unsigned number)
{
    const Batch *batch = context;
    Job *job = &batch->jobs[number];
    bool is_deep = is_read_deeply(batch->project, job->module);
    g_autoptr(NlSource) source = NULL;

    if (is_deep || batch->test) {
        source = read_source(batch->project, job);
        if ((job->module->flags & NL_PY_MODULE_TEXT) && !(source && strstr(source->text, ">>> "))) {
            g_clear_error(&job->error);
            return;
        }
        if (!source || (batch->test && !batch->test(source, batch->context)))
            return;
    }
    if (is_deep)
        read_deeply(batch, job, source);
    else
        read_declarations(batch->project, job, source);
}

static void place_shadow(NlIndex *index, const NlPyModule *module)
{
    for (NlId id = module->first_scope; id < module->end_scope; id++) {
        nl_index_scope(index, id)->start.offset = 0;
        nl_index_scope(index, id)->end = 0;
    }
    for (NlId id = module->first_symbol; id < module->end_symbol; id++) {
        NlSymbol *symbol = nl_index_symbol(index, id);
        symbol->place = nl_py_place(module, symbol->place.offset);
        symbol->flags |= NL_SYMBOL_IN_STRING | (symbol->place.file ? 0 : NL_SYMBOL_IMPOSED);
    }
}

/* Keeps only the marks that link the project, as nobody is told about this module. */
static void drop_public_marks(NlIndex *index, const NlPyModule *module, uint32_t first)
{
    uint32_t kept = first;

    for (uint32_t i = first; i < index->marks->len; i++) {
        NlMark mark = g_array_index(index->marks, NlMark, i);
        if (module->shadow)
            mark.start = nl_py_place(module, mark.start.offset);
        if (mark.kind >= NL_MARK_FIRST_OF_PYTHON)
            g_array_index(index->marks, NlMark, kept++) = mark;
    }
    g_array_set_size(index->marks, kept);
}

static void find_kinds_of_marks(const NlIndex *index, NlPyModule *module, uint32_t next)
{
    const NlMark *marks = (const NlMark *)(void *)index->marks->data;

    for (unsigned kind = 0; kind <= NL_PY_MARK_KIND_COUNT; kind++) {
        for (; next < index->marks->len && marks[next].kind < NL_MARK_FIRST_OF_PYTHON + kind;
             next++)
            module->flags |= marks[next].kind == NL_MARK_FOREIGN_FILE ? NL_PY_MODULE_FOREIGN : 0;
        module->marks[kind] = next;
    }
}

static bool is_reported(const NlPyProject *project, const NlPyModule *module)
{
    return !module->shadow && !(module->flags & NL_PY_MODULE_OUTSIDE) &&
           (project->wanted ||
            nl_index_file(project->index, module->file)->flags & NL_FILE_CHECKED);
}

/* Does all of a merge that touches the index's texts. */
static void prepare_job(void *context, unsigned number)
{
    const Batch *batch = context;
    NlIndex *index = batch->project->index;
    Job *job = &batch->jobs[number];

    job->merge = job->facts ? nl_index_begin_merge(index, job->facts) : NULL;
    if (job->facts && !job->merge) {
        /* The cache was damaged. */
        g_clear_pointer(&job->facts, g_bytes_unref);
        extract_declarations(batch->project, job, NULL);
        job->merge = job->facts ? nl_index_begin_merge(index, job->facts) : NULL;
    }
    if (job->error)
        job->failure =
            nl_index_intern_printf(index, "%s: %s", job->module->path, job->error->message);
}

static void add_facts(NlIndex *index, const Job *job)
{
    const NlPyModule *module = job->module;
    NlMark failure = {.kind = NL_MARK_FAILURE, .start.file = module->file, .text = job->failure};

    if (module->flags & NL_PY_MODULE_NATIVE)
        nl_py_declare_native(index, module->name, module->scope);
    else if (job->failure)
        nl_index_add_mark(index, failure);
    else if (job->merge)
        nl_index_finish_merge(index, job->merge);
}

static void merge(NlPyProject *project, const Job *job)
{
    NlIndex *index = project->index;
    NlPyModule *module = job->module;
    uint32_t first_mark = index->marks->len;

    module->flags |= NL_PY_MODULE_LOADED;
    module->first_scope = index->scopes->len;
    module->first_symbol = index->symbols->len;
    add_facts(index, job);
    if (!is_reported(project, module))
        drop_public_marks(index, module, first_mark);
    module->end_scope = index->scopes->len;
    module->end_symbol = index->symbols->len;
    find_kinds_of_marks(index, module, first_mark);

    g_ptr_array_add(project->loaded, module);
    g_ptr_array_set_size(project->module_of_scope, module->end_scope);
    for (NlId id = module->first_scope; id < module->end_scope; id++)
        project->module_of_scope->pdata[id] = module;
    if (module->shadow)
        place_shadow(index, module);
    if (module->flags & NL_PY_MODULE_OUTSIDE)
        for (NlId id = module->first_symbol; id < module->end_symbol; id++)
            nl_index_symbol(index, id)->flags |= NL_SYMBOL_OUTSIDE;

    module->unit = job->facts && is_read_deeply(project, module) ? job->reading.unit : NULL;
    if (module->unit)
        nl_py_node(module->unit->tree, 0)->module = module;
    if (module->unit && job->is_new)
        g_hash_table_insert(project->session->readings, GSIZE_TO_POINTER(job->key),
                            g_memdup2(&job->reading, sizeof(Reading)));
}

static void finish_job(void *context, unsigned number)
{
    const Batch *batch = context;
    const NlWorkspace *workspace = batch->project->session->workspace;
    Job *job = &batch->jobs[number];

    if (job->facts || job->error)
        merge(batch->project, job);
    g_clear_pointer(&job->facts, g_bytes_unref);
    g_clear_error(&job->error);
    if (workspace->progress && batch->job_count > 1)
        workspace->progress(workspace->progress_context, "Reading Python", number + 1,
                            batch->job_count);
}

static uint64_t hash_names(const NlWanted *wanted)
{
    const GPtrArray *names = wanted ? nl_wanted_names(wanted) : NULL;
    uint64_t hash = 0;

    for (unsigned i = 0; names && i < names->len; i++)
        hash += XXH3_64bits(names->pdata[i], strlen(names->pdata[i]));
    return hash;
}

void nl_py_load_all(NlPyProject *project, NlPyModule *const *modules, size_t count,
                    NlPyTextTest test, const void *context)
{
    g_autofree Job *jobs = g_new0(Job, count);
    Batch batch = {project, test, context, hash_names(project->wanted), jobs, 0};

    for (size_t i = 0; i < count; i++) {
        if (modules[i]->flags & NL_PY_MODULE_LOADED)
            continue;
        Job job = {.module = modules[i],
                   .key = nl_index_scope(project->index, modules[i]->scope)->key};
        const Reading *last =
            g_hash_table_lookup(project->session->readings, GSIZE_TO_POINTER(job.key));
        if (last)
            job.reading = *last;
        if (modules[i]->path)
            jobs[batch.job_count++] = job;
        else
            merge(project, &job);
    }
    nl_tasks_run((NlTasks){
        .count = batch.job_count,
        .threads = MIN(project->session->workspace->jobs, batch.job_count / JOBS_WORTH_A_THREAD),
        .run = run_job,
        .prepare = prepare_job,
        .finish = finish_job,
        .context = &batch,
    });
}

void nl_py_load(NlPyProject *project, NlPyModule *module)
{
    if (!(module->flags & NL_PY_MODULE_LOADED))
        nl_py_load_all(project, &module, 1, NULL, NULL);
}
