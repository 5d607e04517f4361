/* Opens the project for a command. */
#include "cli/session.h"

#include "project/error.h"
#include "project/paths.h"
#include "project/state.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool enter_top(const NlSession *session, GError **error)
{
    const char *top = session->locator->top;

    return chdir(top) == 0 || nl_fail(error, "cannot enter %s: %s", top, g_strerror(errno));
}

static bool find_build_folder(NlSession *session, GError **error)
{
    const char *given = nl_arguments_value(session->arguments, NL_OPTION_BUILD_DIR);

    if (!given)
        return true;
    g_autofree char *path = g_canonicalize_filename(given, session->locator->origin);
    bool is_database = g_str_has_suffix(path, "/compile_commands.json");
    session->build_folder = is_database ? g_path_get_dirname(path) : g_strdup(path);
    g_autofree char *database =
        g_build_filename(session->build_folder, "compile_commands.json", NULL);
    return g_file_test(database, G_FILE_TEST_EXISTS) ||
           nl_fail(error,
                   "-p %s: there is no compile_commands.json; CMake writes one with "
                   "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                   given);
}

static bool lists_root(const NlSession *session)
{
    const GArray *files = session->listing->files;

    for (unsigned i = 0; i < files->len; i++) {
        if (nl_path_below(g_array_index(files, NlListedFile, i).path, session->locator->root))
            return true;
    }
    return g_str_equal(session->locator->root, ".");
}

static bool compares_with_git(const NlSession *session)
{
    return nl_arguments_has(session->arguments, NL_OPTION_STAGED) ||
           nl_arguments_has(session->arguments, NL_OPTION_SINCE);
}

bool nl_session_relist(NlSession *session, GError **error)
{
    bool is_staged = nl_arguments_has(session->arguments, NL_OPTION_STAGED);
    NlListMode in_git = is_staged ? NL_LIST_TRACKED : NL_LIST_WORK_TREE;

    nl_listing_free(session->listing);
    session->listing = nl_listing_new(session->locator->in_git ? in_git : NL_LIST_FOLDER, error);
    return session->listing;
}

/* A container often has the checkout but no git, or a git that won't read another user's. Reading
 * can go on, but nothing says whether the state folder came with the checkout. */
static bool list_without_git(NlSession *session, const GError *cause)
{
    nl_fail(&session->distrust,
            "without git, ignored files are checked too, and nothing is cached or "
            "edited: %s",
            cause->message);
    session->listing = nl_listing_new(NL_LIST_FOLDER, NULL);
    return true;
}

static bool list_files(NlSession *session, GError **error)
{
    g_autoptr(GError) cause = NULL;

    if (!enter_top(session, error))
        return false;
    if (!nl_session_relist(session, &cause))
        return compares_with_git(session) ? nl_fail(error, "%s", cause->message)
                                          : list_without_git(session, cause);
    if (!session->locator->in_git || compares_with_git(session) || lists_root(session))
        return true;
    /* The whole project is ignored by a repository that it happens to lie in. */
    nl_locator_leave_git(session->locator);
    return list_files(session, error);
}

static bool resolve_targets(NlSession *session, const char *const *paths)
{
    if (!*paths)
        return true;
    session->targets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *paths; paths++) {
        g_autoptr(GError) error = NULL;
        char *path = nl_locator_resolve(session->locator, *paths, &error);

        if (path) {
            g_hash_table_add(session->targets, path);
        } else {
            nl_console_error(session->console, error->message);
            session->has_failed = true;
        }
    }
    return g_hash_table_size(session->targets) > 0;
}

/* Shows the files as they would be committed, also those that the work tree has lost. */
static bool overlay_staged_files(NlSession *session, GError **error)
{
    g_autoptr(GHashTable) contents = nl_staged_contents(error);
    NlListing *listing = session->listing;
    GHashTableIter iterator;
    void *path;
    void *bytes;

    if (!contents)
        return false;
    for (g_hash_table_iter_init(&iterator, contents);
         g_hash_table_iter_next(&iterator, &path, &bytes);) {
        nl_sources_overlay(session->sources, path, bytes);
        nl_listing_add(listing, path);
    }
    return true;
}

static bool find_changes(NlSession *session, GError **error)
{
    const char *revision = nl_arguments_value(session->arguments, NL_OPTION_SINCE);

    if (!compares_with_git(session))
        return true;
    if (!session->locator->in_git)
        return nl_fail(error, "--%s needs a git work tree", revision ? "since" : "staged");
    session->changes =
        revision ? nl_changed_lines_since(revision, error) : nl_changed_lines_staged(error);
    return session->changes && (revision || overlay_staged_files(session, error));
}

NlSession *nl_session_open(const NlArguments *arguments, const NlConsole *console,
                           const char *const *paths, GError **error)
{
    g_autoptr(NlSession) session = g_new0(NlSession, 1);

    session->arguments = arguments;
    session->console = console;
    session->sources = nl_sources_new();
    session->locator = nl_locator_new(paths, nl_arguments_value(arguments, NL_OPTION_CONFIG),
                                      nl_arguments_has(arguments, NL_OPTION_STAGED), error);
    if (!session->locator)
        return NULL;
    session->settings = nl_settings_new(session->locator, arguments, error);
    if (!session->settings || !find_build_folder(session, error) || !list_files(session, error) ||
        !resolve_targets(session, paths) || !find_changes(session, error))
        return NULL;
    session->settings->rules.sources = session->sources;
    if (!session->distrust)
        nl_state_verify(session->listing->tracks_state, &session->distrust);
    return g_steal_pointer(&session);
}

void nl_session_free(NlSession *session)
{
    if (!session)
        return;
    g_clear_error(&session->distrust);
    g_free(session->build_folder);
    nl_changed_lines_free(session->changes);
    g_clear_pointer(&session->targets, g_hash_table_unref);
    nl_sources_free(session->sources);
    nl_listing_free(session->listing);
    nl_settings_free(session->settings);
    nl_locator_free(session->locator);
    g_free(session);
}

bool nl_session_names(const NlSession *session, const char *path)
{
    if (!session->targets || g_hash_table_contains(session->targets, ""))
        return true;
    g_autofree char *part = g_strdup(path);
    while (!g_hash_table_contains(session->targets, part)) {
        char *slash = strrchr(part, '/');

        if (!slash || slash == part)
            return false;
        *slash = '\0';
    }
    return true;
}

NlExit nl_session_exit(const NlSession *session, NlExit result)
{
    return session->has_failed ? NL_EXIT_FAILURE : result;
}
