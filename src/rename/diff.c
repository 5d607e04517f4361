/* Writes a plan as a patch in git's format. */
#include "rename/rename.h"

#include <string.h>

enum {
    CONTEXT_LINES = 3
};

typedef struct {
    const char *text;
    size_t length; /* with the line end, if it has one */
} Line;

/* A line of the patch: ' ', '-' or '+', and how many lines of each side come before it. */
typedef struct {
    char sign;
    Line line;
    guint old_count;
    guint new_count;
} Row;

typedef struct {
    const GArray *old_lines;
    const GArray *new_lines;
    guint old_count; /* of the lines that have their rows */
    guint new_count;
    GArray *rows;
} Aligner;

static GArray *split_lines(GBytes *bytes)
{
    GArray *lines = g_array_new(false, false, sizeof(Line));
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);

    for (size_t offset = 0; offset < size;) {
        const char *end = memchr(text + offset, '\n', size - offset);
        Line line = {text + offset, (end ? (size_t)(end - text) + 1 : size) - offset};
        g_array_append_val(lines, line);
        offset += line.length;
    }
    return lines;
}

/* Whether the sides agree after skipping so many lines; the ends of the files agree too. */
static bool agree_after(const Aligner *aligner, guint old_skipped, guint new_skipped)
{
    guint old_at = aligner->old_count + old_skipped;
    guint new_at = aligner->new_count + new_skipped;

    if (old_at >= aligner->old_lines->len || new_at >= aligner->new_lines->len)
        return old_at == aligner->old_lines->len && new_at == aligner->new_lines->len;
    Line before = g_array_index(aligner->old_lines, Line, old_at);
    Line after = g_array_index(aligner->new_lines, Line, new_at);
    return before.length == after.length && memcmp(before.text, after.text, before.length) == 0;
}

static void add_rows(Aligner *aligner, char sign, guint count)
{
    for (guint i = 0; i < count; i++) {
        Row row = {sign,
                   sign == '+' ? g_array_index(aligner->new_lines, Line, aligner->new_count)
                               : g_array_index(aligner->old_lines, Line, aligner->old_count),
                   aligner->old_count, aligner->new_count};
        g_array_append_val(aligner->rows, row);
        aligner->old_count += sign != '+';
        aligner->new_count += sign != '-';
    }
}

/* Skips the fewest lines after which the sides agree. A rename keeps every line in its place, so
 * only clang-format makes the numbers differ. */
static void add_difference(Aligner *aligner)
{
    bool keeps_lines = aligner->old_lines->len == aligner->new_lines->len;

    for (guint total = 1;; total++) {
        guint last = keeps_lines ? total / 2 : total;
        for (guint removed = keeps_lines ? (total + 1) / 2 : 0; removed <= last; removed++) {
            if (agree_after(aligner, removed, total - removed)) {
                add_rows(aligner, '-', removed);
                add_rows(aligner, '+', total - removed);
                return;
            }
        }
    }
}

static void write_hunk(GString *patch, const Row *first, const Row *last)
{
    guint old_count = last->old_count + (last->sign != '+') - first->old_count;
    guint new_count = last->new_count + (last->sign != '-') - first->new_count;

    g_string_append_printf(patch, "@@ -%u,%u +%u,%u @@\n", first->old_count + (old_count > 0),
                           old_count, first->new_count + (new_count > 0), new_count);
    for (const Row *row = first; row <= last; row++) {
        g_string_append_c(patch, row->sign);
        g_string_append_len(patch, row->line.text, (gssize)row->line.length);
        if (row->line.text[row->line.length - 1] != '\n')
            g_string_append(patch, "\n\\ No newline at end of file\n");
    }
}

static void write_hunks(GString *patch, const NlChange *change)
{
    g_autoptr(GArray) old_lines = split_lines(change->before);
    g_autoptr(GArray) new_lines = split_lines(change->after);
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(Row));
    Aligner aligner = {.old_lines = old_lines, .new_lines = new_lines, .rows = rows};

    while (aligner.old_count < old_lines->len || aligner.new_count < new_lines->len) {
        if (agree_after(&aligner, 0, 0))
            add_rows(&aligner, ' ', 1);
        else
            add_difference(&aligner);
    }
    for (guint first = 0; first < rows->len; first++) {
        if (g_array_index(rows, Row, first).sign == ' ')
            continue;
        guint last = first;
        for (guint i = first; i < rows->len && i <= last + (2 * CONTEXT_LINES) + 1; i++) {
            if (g_array_index(rows, Row, i).sign != ' ')
                last = i;
        }
        write_hunk(patch, &g_array_index(rows, Row, first - MIN(first, CONTEXT_LINES)),
                   &g_array_index(rows, Row, MIN(last + CONTEXT_LINES, rows->len - 1)));
        first = last;
    }
}

/* As git writes a path: in C's quotes, unless it is plain. */
static char *quote_path(const char *prefix, const char *path)
{
    g_autofree char *escaped = g_strescape(path, NULL);
    const char *quote = g_str_equal(escaped, path) && !strchr(path, ' ') ? "" : "\"";

    return g_strconcat(quote, prefix, escaped, quote, NULL);
}

static void write_change(GString *patch, const NlChange *change)
{
    g_autofree char *old_path = quote_path("a/", change->path);
    g_autofree char *new_path = quote_path("b/", change->new_path);

    g_string_append_printf(patch, "diff --git %s %s\n", old_path, new_path);
    if (!g_str_equal(change->path, change->new_path)) {
        g_autofree char *from = quote_path("", change->path);
        g_autofree char *to = quote_path("", change->new_path);
        g_string_append_printf(patch, "rename from %s\nrename to %s\n", from, to);
    }
    if (change->after) {
        g_string_append_printf(patch, "--- %s\n+++ %s\n", old_path, new_path);
        write_hunks(patch, change);
    }
}

GString *nl_plan_diff(const NlPlan *plan)
{
    GString *patch = g_string_new(NULL);

    for (guint i = 0; i < plan->changes->len; i++)
        write_change(patch, &g_array_index(plan->changes, NlChange, i));
    return patch;
}
