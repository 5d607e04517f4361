/* Runs the command that the arguments name, and turns its result into the exit code. */
#include "cli/arguments.h"
#include "cli/reference/reference.h"
#include "lang/c/frontend.h"

#include <malloc.h>
#include <poll.h>
#include <signal.h>

static NlExit dispatch(const NlArguments *arguments, NlConsole *console, GError **error)
{
    if (nl_arguments_has(arguments, NL_OPTION_VERSION)) {
        nl_print(&console->out, "namelint " NL_VERSION "\n");
        return NL_EXIT_CLEAN;
    }
    if (nl_arguments_has(arguments, NL_OPTION_HELP)) {
        nl_write_help(&console->out, arguments->command);
        return NL_EXIT_CLEAN;
    }
    if (!arguments->command) {
        nl_write_help(&console->log, NULL);
        return NL_EXIT_FAILURE;
    }
    return arguments->command->run(arguments, console, error);
}

/* A reader that has seen enough, such as `head`, is no failure. The errno of a write that failed
 * is long gone, so the pipe itself is asked. */
static bool finish_output(const NlConsole *console)
{
    FILE *stream = console->out.stream;
    struct pollfd reader = {.fd = fileno(stream)};

    fflush(stream);
    if (!ferror(stream) || (poll(&reader, 1, 0) > 0 && reader.revents & (POLLERR | POLLHUP)))
        return true;
    nl_console_error(console, "cannot write the output; is the disk full?");
    return false;
}

int main(int argc, char **argv)
{
    if (argc == 2 && g_str_equal(argv[1], NL_C_WORKER_ARGUMENT))
        return nl_c_worker_main();

    /* A pipe that closes early, to git or a worker or the user, must not end a run halfway. */
    signal(SIGPIPE, SIG_IGN);
    setvbuf(stderr, NULL, _IOLBF, 0);
    /* Memory that is handed back to the system must be faulted in again by the next stage, and
     * interrupts every thread. Only the index's large tables are mapped, so that they grow in
     * place. */
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_TOP_PAD, 1 << 20);

    g_autoptr(GError) error = NULL;
    g_autoptr(NlArguments) arguments = nl_arguments_parse(argc, argv, &error);
    NlConsole console = arguments ? nl_console_open(nl_arguments_value(arguments, NL_OPTION_COLOR),
                                                    nl_arguments_has(arguments, NL_OPTION_VERBOSE))
                                  : nl_console_open("auto", false);
    NlExit result = arguments ? dispatch(arguments, &console, &error) : NL_EXIT_FAILURE;

    if (error)
        nl_console_error(&console, error->message);
    return finish_output(&console) && !error ? (int)result : NL_EXIT_FAILURE;
}
