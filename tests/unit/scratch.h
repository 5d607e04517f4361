/* A scratch folder as the working directory of one test. Criterion runs each in its own process. */
#pragma once

/* For a suite's .init and .fini. */
void scratch_enter(void);
void scratch_leave(void);

/* Creates the folders on the way. */
void scratch_write(const char *path, const char *text);
void scratch_expect(const char *path, const char *text);
