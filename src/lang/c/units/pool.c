/* Starts, watches and ends the worker processes. Each has a thread here that waits for it. */
#include "lang/c/units/pool.h"

#include "lang/c/frontend.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    WATCH_MILLISECONDS = 250
};

struct NlCWorker {
    GVariant *greeting;
    GPid process; /* 0 while none runs */
    int socket;
};

typedef struct {
    GVariant *greeting;
    NlCTask task;
    void *context;
    int count;
    int started;
} Pool;

static void stop(NlCWorker *worker)
{
    if (!worker->process)
        return;
    close(worker->socket);
    kill(worker->process, SIGKILL);
    waitpid(worker->process, NULL, 0);
    worker->process = 0;
}

static bool start(NlCWorker *worker)
{
    char *arguments[] = {"/proc/self/exe", NL_C_WORKER_ARGUMENT, NULL};
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN |
                        G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    /* clang fills and frees a large heap for each unit: keep it mapped, and in huge pages. */
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "GLIBC_TUNABLES",
                         "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x1000000:"
                         "glibc.malloc.mmap_threshold=0x1000000:glibc.malloc.arena_max=1",
                         false);
    bool has_started = g_spawn_async_with_fds(NULL, arguments, environment, flags, NULL, NULL,
                                              &worker->process, ends[1], -1, -1, NULL);
    close(ends[1]);
    worker->socket = ends[0];
    if (!has_started)
        close(ends[0]);
    return has_started && nl_c_send(worker->socket, worker->greeting);
}

static bool is_too_large(GPid process)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", process);
    g_autofree char *sizes = NULL;

    if (!g_file_get_contents(path, &sizes, NULL, NULL))
        return false;
    uint64_t resident_pages = g_ascii_strtoull(sizes + strcspn(sizes, " "), NULL, 10);
    return resident_pages * sysconf(_SC_PAGESIZE) > (uint64_t)NL_C_MAX_GIGABYTES << 30U;
}

static int64_t milliseconds_used(GPid process)
{
    clockid_t clock = 0;
    struct timespec used = {0};

    if (clock_getcpuclockid(process, &clock) == 0)
        clock_gettime(clock, &used);
    return (used.tv_sec * 1000) + (used.tv_nsec / 1000000);
}

/* Returns NL_C_PARSED once there is something to read, be it only the end. Time is the worker's
 * own, so that a busy machine gives the same results. */
static NlCStatus wait_for_reply(const NlCWorker *worker)
{
    struct pollfd watched = {.fd = worker->socket, .events = POLLIN};
    int64_t start = milliseconds_used(worker->process);
    int64_t last = start;

    for (int idle = 0; poll(&watched, 1, WATCH_MILLISECONDS) <= 0;) {
        int64_t now = milliseconds_used(worker->process);
        idle = now == last ? idle + WATCH_MILLISECONDS : 0;
        last = now;
        if (idle > NL_C_MAX_IDLE_SECONDS * 1000)
            return NL_C_STALLED;
        if (now - start > NL_C_MAX_SECONDS * 1000L)
            return NL_C_TOO_SLOW;
        if (is_too_large(worker->process))
            return NL_C_TOO_LARGE;
    }
    return NL_C_PARSED;
}

GVariant *nl_c_worker_ask(NlCWorker *worker, GVariant *request)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(request);
    NlCStatus status = NL_C_NO_WORKER;

    if (worker->process || start(worker))
        status = nl_c_send(worker->socket, held) ? wait_for_reply(worker) : NL_C_CRASHED;
    if (status == NL_C_PARSED) {
        GVariant *reply = nl_c_receive(worker->socket, NL_C_REPLY_TYPE);
        if (reply)
            return reply;
        status = NL_C_CRASHED;
    }
    stop(worker);
    return g_variant_ref_sink(g_variant_new(NL_C_REPLY_TYPE, status, NULL, NULL, NULL));
}

static void *run_tasks(void *data)
{
    Pool *pool = data;
    NlCWorker worker = {.greeting = pool->greeting};

    for (int number; (number = g_atomic_int_add(&pool->started, 1)) < pool->count;)
        pool->task(pool->context, number, &worker);
    stop(&worker);
    return NULL;
}

void nl_c_pool_run(unsigned jobs, const NlWanted *wanted, unsigned count, NlCTask task,
                   void *context)
{
    if (!count)
        return;
    const GPtrArray *names = wanted ? nl_wanted_names(wanted) : NULL;
    g_autoptr(GVariant) greeting = g_variant_ref_sink(g_variant_new_bytestring_array(
        names ? (const char **)names->pdata : NULL, names ? names->len : 0));
    Pool pool = {greeting, task, context, (int)count, 0};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();

    for (unsigned i = 1; i < MIN(jobs, count); i++) {
        GThread *thread = g_thread_try_new("c-pool", run_tasks, &pool, NULL);
        if (thread)
            g_ptr_array_add(threads, thread);
    }
    run_tasks(&pool);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(g_ptr_array_index(threads, i));
}
