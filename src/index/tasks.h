/* Runs numbered tasks on several threads, of which the caller's is one. */
#pragma once

typedef void (*NlTask)(void *context, unsigned number);

typedef struct {
    unsigned count;
    unsigned threads; /* at most; 0 counts as 1 */
    NlTask run;       /* on any thread, started in order */
    NlTask prepare;   /* then on any thread, one at a time and in order; may be NULL */
    NlTask finish;    /* then on the caller's thread, in order; may be NULL */
    void *context;
} NlTasks;

/* Returns when all are done. */
void nl_tasks_run(NlTasks tasks);
