/* Starts git with safe settings and gathers its output. */
#include "project/git.h"

#include "project/error.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A pipe for each of git's standard streams. */
#define STREAM_COUNT 3

static const char *const safe_settings[] = {
    "core.fsmonitor=false",
    "core.hooksPath=/dev/null",
    "diff.autoRefreshIndex=false",
};

/* Filters can only be turned off one by one. Their names may hold "=", which rules out -c. */
static void disable_filters(GStrvBuilder *command)
{
    NlGitCall call = {
        .arguments = NL_GIT_ARGUMENTS("config", "-z", "--name-only", "--get-regexp", "^filter\\.")};
    g_autoptr(GString) keys = nl_git_run(call, NULL);

    for (size_t at = 0; keys && at < keys->len; at += strlen(keys->str + at) + 1) {
        g_autofree char *option = g_strdup_printf("--config-env=%s=NL_NOTHING", keys->str + at);

        g_strv_builder_add(command, option);
    }
}

static char **command_line(NlGitCall call)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();

    g_strv_builder_add_many(command, "git", "--no-optional-locks", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(safe_settings); i++)
        g_strv_builder_add_many(command, "-c", safe_settings[i], NULL);
    if (call.reads_work_tree)
        disable_filters(command);
    g_strv_builder_addv(command, (const char **)call.arguments);
    return g_strv_builder_end(command);
}

void nl_git_anchor_variables(void)
{
    static const char *const names[] = {"GIT_DIR", "GIT_WORK_TREE"};

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *path = g_getenv(names[i]);
        g_autofree char *absolute = path ? g_canonicalize_filename(path, NULL) : NULL;

        if (absolute)
            g_setenv(names[i], absolute, true);
    }
}

static char **environment(void)
{
    char **variables = g_environ_setenv(g_get_environ(), "NL_NOTHING", "", true);

    /* A partial clone would fetch what it lacks, by a command of the checkout's choice. */
    variables = g_environ_setenv(variables, "GIT_ALLOW_PROTOCOL", "", true);
    variables = g_environ_unsetenv(variables, "GIT_LITERAL_PATHSPECS");
    return g_environ_unsetenv(variables, "GIT_DIFF_OPTS");
}

/* Both return whether the pipe has more to do. */
static bool feed(int descriptor, const GString *input, size_t *sent)
{
    size_t length = input ? MIN(input->len - *sent, PIPE_BUF) : 0;
    ssize_t count = length ? write(descriptor, input->str + *sent, length) : 0;

    *sent += MAX(count, 0);
    return count > 0;
}

static bool drain(int descriptor, GString *output)
{
    char block[1 << 16];
    ssize_t count = read(descriptor, block, sizeof block);

    g_string_append_len(output, block, MAX(count, 0));
    return count > 0;
}

static void converse(struct pollfd *pipes, const GString *input, GString *output,
                     GString *complaint)
{
    size_t sent = 0;

    for (int open_count = STREAM_COUNT; open_count > 0;) {
        if (poll(pipes, STREAM_COUNT, -1) < 0)
            continue;
        for (int i = 0; i < STREAM_COUNT; i++) {
            if (!pipes[i].revents)
                continue;
            if (i == STDIN_FILENO ? feed(pipes[i].fd, input, &sent)
                                  : drain(pipes[i].fd, i == STDOUT_FILENO ? output : complaint))
                continue;
            close(pipes[i].fd);
            pipes[i].fd = -1;
            open_count--;
        }
    }
}

GString *nl_git_run(NlGitCall call, GError **error)
{
    g_auto(GStrv) command = command_line(call);
    g_auto(GStrv) variables = environment();
    struct pollfd pipes[] = {{.events = POLLOUT}, {.events = POLLIN}, {.events = POLLIN}};
    /* These flags let GLib use posix_spawn, which is quicker than fork. */
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    GPid child;
    int status = -1;

    if (!g_spawn_async_with_pipes(NULL, command, variables, flags, NULL, NULL, &child, &pipes[0].fd,
                                  &pipes[1].fd, &pipes[2].fd, error)) {
        g_prefix_error(error, "cannot run git: ");
        return NULL;
    }
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GString) complaint = g_string_new(NULL);
    converse(pipes, call.input, output, complaint);
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    if (status == 0)
        return g_steal_pointer(&output);
    nl_fail(error, "git %s failed: %s", call.arguments[0], g_strchomp(complaint->str));
    return NULL;
}
