/* Lists the output formats. */
#include "report/formats.h"

enum {
    FULL,
    CONCISE,
    JSON,
    SARIF,
    GITHUB,
    GITLAB,
    JUNIT,
    FORMAT_COUNT
};

const char *const nl_format_names[FORMAT_COUNT + 1] = {
    [FULL] = "full",     [CONCISE] = "concise", [JSON] = "json",   [SARIF] = "sarif",
    [GITHUB] = "github", [GITLAB] = "gitlab",   [JUNIT] = "junit",
};

static const NlFormat formats[FORMAT_COUNT] = {
    [FULL] = {nl_write_full, nl_write_statistics, true},
    [CONCISE] = {nl_write_concise, nl_write_statistics, true},
    [JSON] = {nl_write_json, nl_write_statistics_json, false},
    [SARIF] = {nl_write_sarif, NULL, false},
    [GITHUB] = {nl_write_github, NULL, true},
    [GITLAB] = {nl_write_gitlab, NULL, false},
    [JUNIT] = {nl_write_junit, NULL, false},
};

const NlFormat *nl_format_find(const char *name)
{
    for (int format = 0; format < FORMAT_COUNT; format++) {
        if (g_str_equal(name, nl_format_names[format]))
            return &formats[format];
    }
    g_assert_not_reached();
}
