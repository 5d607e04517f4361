/* A progress bar on a terminal, for work that takes over a second. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Zeroed apart from `start_time`, it is ready. */
typedef struct {
    GMutex lock;
    gint64 start_time; /* from g_get_monotonic_time */
    gint64 drawn_time; /* 0 while no bar is shown */
} NlProgress;

/* Fits NlWorkspace.progress, with an NlProgress as its context. */
void nl_progress_update(void *context, const char *activity, unsigned done, unsigned total);
/* Takes the bar away. Call it before printing anything. */
void nl_progress_erase(NlProgress *progress);
