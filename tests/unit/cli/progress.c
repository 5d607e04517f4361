/* The progress bar's text, and its silence during quick work. */
#include "cli/progress.h"

#include <criterion/criterion.h>
#include <criterion/redirect.h>

Test(progress, quick_work_shows_nothing, .init = cr_redirect_stderr)
{
    NlProgress progress = {.start_time = g_get_monotonic_time() + G_TIME_SPAN_HOUR};

    nl_progress_update(&progress, "Reading", 1, 3);
    nl_progress_erase(&progress);
    fputs("end", stderr);
    fflush(stderr);
    cr_expect_stderr_eq_str("end");
}

Test(progress, slow_work_shows_a_bar_and_takes_it_away, .init = cr_redirect_stderr)
{
    NlProgress progress = {.start_time = g_get_monotonic_time() - G_TIME_SPAN_HOUR};

    nl_progress_update(&progress, "Reading", 1, 3);
    nl_progress_erase(&progress);
    cr_expect_stderr_eq_str("\r[==========                    ] 1/3 Reading\033[K\r\033[K");
}
