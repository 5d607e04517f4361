/* Prints the front ends' warnings and failures, in a few lines however many there are. */
#include "cli/problems.h"

#include "project/error.h"
#include "project/paths.h"

#include <string.h>

#define FEW_WARNINGS 5
#define FEW_FAILURES 10

static bool is_asked_about(const NlSession *session, const NlIndex *index, NlId file)
{
    const char *path = nl_index_path(index, file);

    return !file || (nl_session_names(session, path) &&
                     (!session->changes || nl_changed_lines_touch(session->changes, path)));
}

/* Texts name their file from the top of the work tree, which may not be where the user is. */
static char *describe(const NlSession *session, const NlIndex *index, const NlMark *mark)
{
    const char *text = nl_index_text(index, mark->text);
    const char *path = nl_index_path(index, mark->start.file);

    if (!mark->start.file)
        return g_strdup(text);
    g_autofree char *shown = nl_locator_show(session->locator, path);
    if (g_str_has_prefix(text, path))
        return g_strconcat(shown, text + strlen(path), NULL);
    return strstr(text, path) ? g_strdup(text) : g_strconcat(shown, ": ", text, NULL);
}

/* Returns how many different ones there are. */
static unsigned print_marks(const NlSession *session, const NlIndex *index, NlMarkKind kind)
{
    size_t count;
    const NlMark *marks = nl_index_marks(index, kind, &count);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) distinct = g_ptr_array_new();
    bool is_failure = kind == NL_MARK_FAILURE;

    for (size_t i = 0; i < count; i++) {
        if (is_asked_about(session, index, marks[i].start.file) &&
            g_hash_table_add(seen, GUINT_TO_POINTER(marks[i].text)))
            g_ptr_array_add(distinct, (void *)&marks[i]);
    }
    unsigned limit =
        nl_console_limit(session->console, distinct->len, is_failure ? FEW_FAILURES : FEW_WARNINGS);
    for (unsigned i = 0; i < limit; i++) {
        g_autofree char *message = describe(session, index, distinct->pdata[i]);

        (is_failure ? nl_console_error : nl_console_warn)(session->console, message);
    }
    nl_print_omitted(&session->console->log, distinct->len - limit);
    return distinct->len;
}

bool nl_verify_folders(const NlSession *session, bool only_named, GError **error)
{
    const GArray *folders = session->listing->closed_folders;

    for (unsigned i = 0; i < folders->len; i++) {
        NlClosedFolder folder = g_array_index(folders, NlClosedFolder, i);
        const char *path = nl_path_below(folder.path, session->locator->root);

        if ((path && nl_settings_excludes(session->settings, path)) ||
            (only_named && !(path && nl_session_names(session, folder.path))))
            continue;
        g_autofree char *shown = nl_locator_show(session->locator, folder.path);
        return nl_fail(error, "cannot read the folder %s: %s; exclude it if it holds no source",
                       shown, g_strerror(folder.error_number));
    }
    return true;
}

void nl_print_problems(NlSession *session, const NlIndex *index)
{
    g_autoptr(GError) error = NULL;

    if (!nl_verify_folders(session, true, &error)) {
        nl_console_error(session->console, error->message);
        session->has_failed = true;
    }
    print_marks(session, index, NL_MARK_WARNING);
    if (print_marks(session, index, NL_MARK_FAILURE))
        session->has_failed = true;
}
