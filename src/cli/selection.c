/* Applies paths, per-file ignores, the baseline and git's changes to findings. */
#include "cli/selection.h"

#include "project/baseline.h"
#include "project/paths.h"

typedef struct {
    const NlSession *session;
    const NlReport *report;
    NlBaseline *baseline;
} Filter;

static const char *from_root(const NlSession *session, const char *path)
{
    const char *below = nl_path_below(path, session->locator->root);

    return below ? below : path;
}

NlReport *nl_select_findings(const NlSession *session, const NlIndex *index)
{
    NlReport *report = nl_report_new(index, nl_rules_run(index, &session->settings->rules));
    const GArray *findings = report->findings->items;
    GStringChunk *strings = nl_report_new_strings(report);
    NlEntry entry = {0};
    NlRuleSet rules = 0;

    report->is_partial = session->has_failed;
    for (unsigned i = 0; i < findings->len; i++) {
        entry.finding = &g_array_index(findings, NlFinding, i);
        const char *path = nl_index_path(index, entry.finding->place.file);

        if (path != entry.path) {
            g_autofree char *shown = nl_locator_show(session->locator, path);

            entry.path = path;
            entry.shown_path = g_string_chunk_insert(strings, shown);
            rules = nl_session_names(session, path)
                        ? nl_settings_rules_for(session->settings, from_root(session, path))
                        : 0;
        }
        if (rules & nl_rule_bit(entry.finding->rule))
            g_array_append_val(report->entries, entry);
    }
    return report;
}

static bool is_not_accepted(const NlEntry *entry, void *context)
{
    const Filter *filter = context;
    g_autofree char *name = nl_report_qualified_name(filter->report, entry);

    return !nl_baseline_take(filter->baseline, from_root(filter->session, entry->path),
                             entry->finding->rule->name, name);
}

/* An entry of a rule that no longer exists is covered by every run. */
static bool covers(const char *path, const char *rule_name, void *context)
{
    const NlSession *session = context;
    const NlRule *rule = nl_rule_find(rule_name);
    g_autofree char *from_top = nl_locator_in_root(session->locator, path);

    return nl_session_names(session, from_top) &&
           (!rule || session->settings->rules.selected & nl_rule_bit(rule));
}

static bool apply_baseline(const NlSession *session, NlReport *report, NlBaselineUse *use,
                           GError **error)
{
    g_autofree char *path = nl_locator_in_root(session->locator, NL_BASELINE_FILE);
    g_autoptr(NlBaseline) baseline = nl_baseline_read(path, session->locator->is_staged, error);
    Filter filter = {session, report, baseline};
    unsigned count = report->entries->len;

    if (!baseline) {
        g_prefix_error(error, "cannot use the baseline, which --write-baseline makes anew: ");
        return false;
    }
    if (!nl_baseline_is_empty(baseline))
        nl_report_filter(report, is_not_accepted, &filter);
    use->accepted_count = count - report->entries->len;
    /* What was not examined may still be there. */
    if (!session->has_failed && !nl_arguments_has(session->arguments, NL_OPTION_EXCLUDE))
        use->stale_count = nl_baseline_drop(baseline, covers, (void *)session);
    return true;
}

/* Removing a definition breaks its users in the other language, whose lines did not change. */
static bool is_broken_by_change(const NlEntry *entry, const NlChangedLines *changes)
{
    return g_str_equal(entry->finding->rule->name, "broken-binding") &&
           nl_changed_lines_removed(changes, entry->finding->name);
}

static bool may_be_changed(const NlEntry *entry, void *changes)
{
    return nl_changed_lines_touch(changes, entry->path) || is_broken_by_change(entry, changes);
}

static bool is_changed(const NlEntry *entry, void *changes)
{
    return nl_changed_lines_hold(changes, entry->path, entry->git_line) ||
           is_broken_by_change(entry, changes);
}

bool nl_select_new_findings(const NlSession *session, NlReport *report, NlBaselineUse *use,
                            GError **error)
{
    *use = (NlBaselineUse){0};
    if (!nl_arguments_has(session->arguments, NL_OPTION_NO_BASELINE) &&
        !apply_baseline(session, report, use, error))
        return false;
    if (session->changes)
        nl_report_filter(report, may_be_changed, session->changes);
    nl_report_locate(report, session->sources, session->settings->jobs);
    if (session->changes)
        nl_report_filter(report, is_changed, session->changes);
    return true;
}

static bool is_narrowed(const NlSession *session)
{
    return session->targets || nl_arguments_has(session->arguments, NL_OPTION_SELECT) ||
           nl_arguments_has(session->arguments, NL_OPTION_IGNORE);
}

bool nl_accept_findings(const NlSession *session, const NlReport *report, GError **error)
{
    g_autofree char *path = nl_locator_in_root(session->locator, NL_BASELINE_FILE);
    /* A full run needs nothing of the old file, so it also mends one with a merge conflict. */
    g_autoptr(NlBaseline) baseline =
        is_narrowed(session) ? nl_baseline_read(path, false, error) : nl_baseline_new();

    if (!baseline)
        return false;
    nl_baseline_drop(baseline, covers, (void *)session);
    for (unsigned i = 0; i < report->entries->len; i++) {
        const NlEntry *entry = nl_report_entry(report, i);
        g_autofree char *name = nl_report_qualified_name(report, entry);

        nl_baseline_add(baseline, from_root(session, entry->path), entry->finding->rule->name,
                        name);
    }
    return nl_baseline_write(baseline, path, error);
}
