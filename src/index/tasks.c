/* Each thread takes the next task that is left, so that a long one holds up no other. */
#include "index/tasks.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    NlTasks tasks;
    int next;
    int *is_done;
} Queue;

/* Returns false if no task is left to take. */
static bool run_next(Queue *queue)
{
    unsigned number = (unsigned)g_atomic_int_add(&queue->next, 1);

    if (number >= queue->tasks.count)
        return false;
    queue->tasks.run(queue->tasks.context, number);
    g_atomic_int_set(&queue->is_done[number], true);
    return true;
}

static void *work(void *queue)
{
    while (run_next(queue))
        continue;
    return NULL;
}

/* Finishes the tasks that are done, from `number` on. Returns the first that is not. */
static unsigned finish_done(const Queue *queue, unsigned number)
{
    const NlTasks *tasks = &queue->tasks;

    while (tasks->finish && number < tasks->count && g_atomic_int_get(&queue->is_done[number]))
        tasks->finish(tasks->context, number++);
    return number;
}

void nl_tasks_run(NlTasks tasks)
{
    g_autofree int *is_done = g_new0(int, tasks.count);
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    Queue queue = {.tasks = tasks, .is_done = is_done};
    unsigned unfinished = 0;

    for (unsigned i = 1; i < MIN(tasks.threads, tasks.count); i++)
        g_ptr_array_add(threads, g_thread_new("task", work, &queue));
    /* Finishing comes first, so that results do not pile up. */
    while (run_next(&queue))
        unfinished = finish_done(&queue, unfinished);
    for (unsigned i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    finish_done(&queue, unfinished);
}
