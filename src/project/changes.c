/* Reads git's patches and staged blobs. */
#include "project/changes.h"

#include "project/error.h"
#include "project/git.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    unsigned first;
    unsigned count;
} LineRange;

struct NlChangedLines {
    GHashTable *ranges; /* from path to a GArray of LineRange */
    GString *removed;
    NlChangedLines *from_other_parent; /* during a merge, a line is new only if it is to both */
};

static GArray *add_file(NlChangedLines *changes, char *path)
{
    GArray *ranges = g_array_new(false, false, sizeof(LineRange));

    g_hash_table_replace(changes->ranges, path, ranges);
    return ranges;
}

/* Git puts a tab after a path with a space, and quotes an unusual one as C would. */
static char *parse_path(const char *text)
{
    g_autofree char *path = g_strndup(text, strcspn(text, "\t\n"));

    if (*path != '"')
        return g_steal_pointer(&path);
    path[strlen(path) - 1] = '\0';
    return g_strcompress(path + 1);
}

/* "@@ -3,2 +4,5 @@", where a count of 1 is left out. */
static LineRange parse_hunk(const char *header)
{
    char *rest;
    LineRange range = {strtoul(header + strcspn(header, "+"), &rest, 10), 1};

    if (*rest == ',')
        range.count = strtoul(rest + 1, NULL, 10);
    return range;
}

static void parse_patch(NlChangedLines *changes, const GString *patch)
{
    const char *end = patch->str + patch->len;
    GArray *ranges = NULL;
    bool in_hunk = false;

    for (const char *line = patch->str, *next; line < end; line = next) {
        next = memchr(line, '\n', end - line);
        next = next ? next + 1 : end;
        if (*line == 'd') { /* "diff --git" */
            in_hunk = false;
        } else if (*line == '@' && ranges) {
            LineRange range = parse_hunk(line);

            g_array_append_val(ranges, range);
            in_hunk = true;
        } else if (*line == '+' && !in_hunk) {
            ranges = add_file(changes, parse_path(line + strlen("+++ ")));
        } else if (*line == '-' && in_hunk) {
            g_string_append_len(changes->removed, line, next - line);
        }
    }
}

/* The options undo whatever the user's settings would change in a patch. */
#define DIFF_ARGUMENTS(...)                                                                       \
    NL_GIT_ARGUMENTS("diff", "--unified=0", "--inter-hunk-context=0", "--text", "--find-renames", \
                     "--ignore-cr-at-eol", "--no-prefix", "--no-color", "--no-ext-diff",          \
                     "--no-textconv", "--ignore-submodules", "-O/dev/null", __VA_ARGS__, "--")

static NlChangedLines *compare(NlGitCall call, GError **error)
{
    g_autoptr(GString) patch = nl_git_run(call, error);

    if (!patch)
        return NULL;
    NlChangedLines *changes = g_new0(NlChangedLines, 1);
    changes->ranges =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    changes->removed = g_string_new(NULL);
    parse_patch(changes, patch);
    return changes;
}

static bool add_untracked_files(NlChangedLines *changes, GError **error)
{
    NlGitCall call = {.arguments =
                          NL_GIT_ARGUMENTS("ls-files", "-z", "--others", "--exclude-standard")};
    g_autoptr(GString) paths = nl_git_run(call, error);
    LineRange everything = {1, UINT_MAX};

    for (size_t at = 0; paths && at < paths->len; at += strlen(paths->str + at) + 1)
        g_array_append_val(add_file(changes, g_strdup(paths->str + at)), everything);
    return paths;
}

/* A shallow clone may hold the revision, but not the commit where the two lines of work parted. */
static GString *find_base(const char *revision)
{
    g_autofree char *commit = g_strconcat(revision, "^{commit}", NULL);
    NlGitCall shared = {.arguments =
                            NL_GIT_ARGUMENTS("merge-base", "--end-of-options", commit, "HEAD")};
    NlGitCall itself = {.arguments =
                            NL_GIT_ARGUMENTS("rev-parse", "--verify", "--end-of-options", commit)};
    NlGitCall empty_tree = {.arguments = NL_GIT_ARGUMENTS("hash-object", "-t", "tree", "--stdin")};
    GString *base = nl_git_run(shared, NULL);

    if (!base)
        base = nl_git_run(itself, NULL);
    /* Before the first commit, all is new. */
    return !base && g_str_equal(revision, "HEAD") ? nl_git_run(empty_tree, NULL) : base;
}

NlChangedLines *nl_changed_lines_since(const char *revision, GError **error)
{
    g_autoptr(GString) base = find_base(revision);

    if (!base) {
        nl_fail(error, "git knows no commit '%s'; in a shallow clone, fetch it first", revision);
        return NULL;
    }
    NlGitCall call = {.arguments = DIFF_ARGUMENTS(g_strchomp(base->str)), .reads_work_tree = true};
    g_autoptr(NlChangedLines) changes = compare(call, error);
    return changes && add_untracked_files(changes, error) ? g_steal_pointer(&changes) : NULL;
}

NlChangedLines *nl_changed_lines_staged(GError **error)
{
    NlGitCall merge = {.arguments = DIFF_ARGUMENTS("--cached", "MERGE_HEAD")};
    NlChangedLines *changes = compare((NlGitCall){.arguments = DIFF_ARGUMENTS("--cached")}, error);

    if (changes)
        changes->from_other_parent = compare(merge, NULL);
    return changes;
}

void nl_changed_lines_free(NlChangedLines *changes)
{
    if (!changes)
        return;
    nl_changed_lines_free(changes->from_other_parent);
    g_hash_table_unref(changes->ranges);
    g_string_free(changes->removed, true);
    g_free(changes);
}

bool nl_changed_lines_touch(const NlChangedLines *changes, const char *path)
{
    return g_hash_table_contains(changes->ranges, path);
}

bool nl_changed_lines_hold(const NlChangedLines *changes, const char *path, unsigned line)
{
    const GArray *ranges = g_hash_table_lookup(changes->ranges, path);

    for (unsigned i = 0; ranges && i < ranges->len; i++) {
        LineRange range = g_array_index(ranges, LineRange, i);

        if (line >= range.first && line - range.first < range.count)
            return !changes->from_other_parent ||
                   nl_changed_lines_hold(changes->from_other_parent, path, line);
    }
    return false;
}

bool nl_changed_lines_removed(const NlChangedLines *changes, const char *text)
{
    return memmem(changes->removed->str, changes->removed->len, text, strlen(text));
}

/* Each record is ":MODE MODE OBJECT OBJECT STATUS", a NUL, the path and a NUL. The first mode and
 * object are the index's; the mode of a regular file starts with 100. */
static void list_blobs(const GString *records, GString *objects, GPtrArray *paths)
{
    for (const char *record = records->str; record < records->str + records->len;) {
        const char *path = record + strlen(record) + 1;
        const char *object = record + strlen(":100644 100644 ");

        if (g_str_has_prefix(record, ":100")) {
            g_string_append_printf(objects, "%.*s\n", (int)strcspn(object, " "), object);
            g_ptr_array_add(paths, (char *)path);
        }
        record = path + strlen(path) + 1;
    }
}

/* Each answer is a line with the size, that many bytes and a newline; or "OBJECT missing". */
static GHashTable *split_blobs(const GString *answers, const GPtrArray *paths)
{
    GHashTable *contents =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    const char *end = answers->str + answers->len;
    const char *answer = answers->str;

    for (unsigned i = 0; i < paths->len && answer < end; i++) {
        char *after;
        size_t size = strtoull(answer, &after, 10);

        answer = strchrnul(answer, '\n') + 1;
        if (*after != '\n' || size >= (size_t)(end - answer))
            continue;
        g_hash_table_insert(contents, g_strdup(paths->pdata[i]), g_bytes_new(answer, size));
        answer += size + 1;
    }
    return contents;
}

GHashTable *nl_staged_contents(GError **error)
{
    NlGitCall differing = {
        .arguments = NL_GIT_ARGUMENTS("diff-files", "--raw", "-z", "--ignore-submodules"),
        .reads_work_tree = true,
    };
    g_autoptr(GString) records = nl_git_run(differing, error);
    g_autoptr(GString) objects = g_string_new(NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();

    if (!records)
        return NULL;
    list_blobs(records, objects, paths);
    NlGitCall reading = {.arguments = NL_GIT_ARGUMENTS("cat-file", "--batch=%(objectsize)"),
                         .input = objects};
    g_autoptr(GString) answers = paths->len ? nl_git_run(reading, error) : g_string_new(NULL);
    return answers ? split_blobs(answers, paths) : NULL;
}
