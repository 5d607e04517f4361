/* Draws the progress bar on standard error. */
#include "cli/progress.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define QUIET_TIME G_TIME_SPAN_SECOND
#define FRAME_TIME (G_TIME_SPAN_SECOND / 10)
#define FULL_BAR "=============================="
#define BAR_WIDTH ((int)sizeof FULL_BAR - 1)
#define ERASE_TO_END "\033[K"

/* A line that wrapped could not be drawn over. */
static int usable_columns(void)
{
    struct winsize size = {0};

    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    return (size.ws_col ? size.ws_col : 80) - 1;
}

static void draw(const char *activity, unsigned done, unsigned total)
{
    int filled = total ? (int)((guint64)MIN(done, total) * BAR_WIDTH / total) : 0;
    g_autofree char *line =
        g_strdup_printf("[%-*.*s] %u/%u %s", BAR_WIDTH, filled, FULL_BAR, done, total, activity);

    fprintf(stderr, "\r%.*s" ERASE_TO_END, usable_columns(), line);
    fflush(stderr);
}

void nl_progress_update(void *context, const char *activity, unsigned done, unsigned total)
{
    NlProgress *progress = context;
    gint64 now = g_get_monotonic_time();

    if (now - progress->start_time < QUIET_TIME || !g_mutex_trylock(&progress->lock))
        return;
    if (now - progress->drawn_time >= FRAME_TIME) {
        progress->drawn_time = now;
        draw(activity, done, total);
    }
    g_mutex_unlock(&progress->lock);
}

void nl_progress_erase(NlProgress *progress)
{
    if (!progress->drawn_time)
        return;
    fputs("\r" ERASE_TO_END, stderr);
    fflush(stderr);
    progress->drawn_time = 0;
}
