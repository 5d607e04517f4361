/* Each thread takes the next step that it may, so that a long task holds up no other. */
#include "index/tasks.h"

#include <glib.h>
#include <stdbool.h>

/* Each counter is how many tasks have got that far. */
typedef struct {
    NlTasks tasks;
    GMutex mutex; /* guards the rest */
    GCond has_moved;
    bool *has_run;
    unsigned started;
    unsigned prepared;
    unsigned finished;
    bool is_preparing;
    bool is_waiting; /* the caller's thread is; a signal costs a system call even if not */
} Queue;

static void perform(Queue *queue, NlTask step, unsigned number)
{
    if (!step)
        return;
    g_mutex_unlock(&queue->mutex);
    step(queue->tasks.context, number);
    g_mutex_lock(&queue->mutex);
    if (queue->is_waiting)
        g_cond_signal(&queue->has_moved);
}

/* These three return whether there was such a step to take. */
static bool run_next(Queue *queue)
{
    if (queue->started == queue->tasks.count)
        return false;
    unsigned number = queue->started++;
    perform(queue, queue->tasks.run, number);
    queue->has_run[number] = true;
    return true;
}

static bool prepare_next(Queue *queue)
{
    if (queue->is_preparing || queue->prepared == queue->started ||
        !queue->has_run[queue->prepared])
        return false;
    queue->is_preparing = true;
    perform(queue, queue->tasks.prepare, queue->prepared);
    queue->is_preparing = false;
    queue->prepared++;
    return true;
}

static bool finish_next(Queue *queue)
{
    if (queue->finished == queue->prepared)
        return false;
    perform(queue, queue->tasks.finish, queue->finished++);
    return true;
}

static void *help(void *data)
{
    Queue *queue = data;

    g_mutex_lock(&queue->mutex);
    while (prepare_next(queue) || run_next(queue))
        continue;
    g_mutex_unlock(&queue->mutex);
    return NULL;
}

void nl_tasks_run(NlTasks tasks)
{
    g_autofree bool *has_run = g_new0(bool, tasks.count);
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    Queue queue = {.tasks = tasks, .has_run = has_run};

    g_mutex_init(&queue.mutex);
    g_cond_init(&queue.has_moved);
    for (unsigned i = 1; i < MIN(tasks.threads, tasks.count); i++)
        g_ptr_array_add(threads, g_thread_new("task", help, &queue));
    g_mutex_lock(&queue.mutex);
    /* The later steps come first, so that results do not pile up. */
    while (queue.finished < tasks.count) {
        if (finish_next(&queue) || prepare_next(&queue) || run_next(&queue))
            continue;
        queue.is_waiting = true;
        g_cond_wait(&queue.has_moved, &queue.mutex);
        queue.is_waiting = false;
    }
    g_mutex_unlock(&queue.mutex);
    for (unsigned i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    g_cond_clear(&queue.has_moved);
    g_mutex_clear(&queue.mutex);
}
