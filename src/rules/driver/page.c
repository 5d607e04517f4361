/* A rule's page, made from its descriptor. */
#include "rules/rules.h"

#include <string.h>

static const char *describe_fix(const NlRule *rule)
{
    switch (rule->fix) {
    case NL_FIX_ALWAYS:
        return "`fix` applies its suggestions.";
    case NL_FIX_JUDGEMENT:
        return "`fix` applies its suggestions only when `--select` names it.";
    case NL_FIX_NEVER:
        break;
    }
    return "`fix` leaves its findings to you.";
}

static void append_file(GString *page, const char *label, const char *path, const char *text)
{
    const char *extension = strrchr(path, '.') + 1;

    g_string_append_printf(page, "\n%s `%s`:\n\n```%s\n%s```\n", label, path,
                           strcmp(extension, "py") == 0 ? "python" : extension, text);
}

char *nl_rule_page(const NlRule *rule)
{
    GString *page = g_string_new(NULL);
    const NlExample *example = &rule->example;

    g_string_append_printf(page, "# %s\n\n%s.\n\n%s by default. %s\n\n%s\n## Example\n", rule->name,
                           rule->summary, rule->is_default ? "On" : "Off", describe_fix(rule),
                           rule->explanation);
    if (example->other)
        append_file(page, "Given", example->other_path, example->other);
    append_file(page, "Reported in", example->path, example->bad);
    append_file(page, "Accepted in", example->path, example->good);
    return g_string_free(page, FALSE);
}
