/* `namelint init`: writes the project's conventions down as namelint.toml. */
#include "cli/analysis.h"
#include "cli/takeover/takeover.h"
#include "project/error.h"
#include "project/paths.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define CONFIG_NAME "namelint.toml"

/* The folder that a file shows to be offered to other projects, or NULL. Free it. */
static char *public_folder(const char *path, NlFileType type)
{
    const char *inner = g_str_has_prefix(path, "src/") ? path + strlen("src/") : path;
    const char *slash = strchr(inner, '/');
    const char *headers = g_str_has_prefix(path, "include/") ? path : strstr(path, "/include/");

    if (type == NL_FILE_HEADER && headers)
        return g_strndup(path, strchr(headers + 1, '/') - path);
    if (slash && g_str_equal(slash, "/__init__.py") && !g_str_has_prefix(inner, "test"))
        return g_strndup(path, slash - path);
    return NULL;
}

static GPtrArray *propose_public_api(const NlSession *session, const NlIndex *index)
{
    GPtrArray *patterns = g_ptr_array_new_with_free_func(g_free);

    for (NlId id = 1; id < index->files->len; id++) {
        const NlFile *file = nl_index_file(index, id);
        const char *path = nl_path_below(nl_index_path(index, id), session->locator->root);
        g_autofree char *folder =
            file->flags & NL_FILE_CHECKED ? public_folder(path, file->type) : NULL;
        g_autofree char *pattern = folder ? g_strconcat(folder, "/**", NULL) : NULL;

        if (pattern && !g_ptr_array_find_with_equal_func(patterns, pattern, g_str_equal, NULL))
            g_ptr_array_add(patterns, g_steal_pointer(&pattern));
    }
    return patterns;
}

static void write_list(const NlPrinter *toml, const char *key, const GPtrArray *items)
{
    nl_print(toml, "%s = [", key);
    for (unsigned i = 0; i < items->len; i++)
        nl_print(toml, "%s\"%s\"", i ? ", " : "", (const char *)items->pdata[i]);
    nl_print(toml, "]\n");
}

static void write_style(const NlPrinter *toml, int kind, NlStyle style, const char *source)
{
    const char *const parts[][2] = {
        {"case", style.letter_case ? nl_case_name(style.letter_case) : NULL},
        {"prefix", style.prefix},
        {"suffix", style.suffix},
    };
    const char *separator = "{ ";

    nl_print(toml, "%s = ", nl_style_key(kind));
    if (style.prefix || style.suffix) {
        for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
            if (!parts[i][1])
                continue;
            nl_print(toml, "%s%s = \"%s\"", separator, parts[i][0], parts[i][1]);
            separator = ", ";
        }
        nl_print(toml, " }");
    } else {
        nl_print(toml, "\"%s\"", parts[0][1]);
    }
    nl_print(toml, "%s%s\n", source ? " # from " : "", source ? source : "");
}

/* What another tool was told wins over what the code shows. */
static void write_styles(const NlPrinter *toml, NlLanguage language, const NlTakeover *takeover,
                         const NlConventions *conventions)
{
    bool has_heading = false;

    for (int kind = 0; kind < NL_STYLE_COUNT; kind++) {
        const char *source = takeover->style_sources[language][kind];
        NlStyle style =
            source ? takeover->styles[language][kind] : conventions->settled[language][kind];

        if (!nl_style_is_set(style))
            continue;
        if (!has_heading)
            nl_print(toml, "\n[style.%s]\n", nl_language_name(language));
        has_heading = true;
        write_style(toml, kind, style, source);
    }
}

static void write_settings(const NlPrinter *toml, const NlSession *session, const NlIndex *index,
                           const NlTakeover *takeover)
{
    g_autoptr(NlConventions) conventions = nl_conventions_new(index, &session->settings->rules);
    g_autoptr(GPtrArray) public_api = propose_public_api(session, index);

    nl_print(toml,
             "# Settings for namelint. A kind of name without a style here has it inferred.\n\n"
             "# Without --public, `namelint fix` leaves every name that other projects could "
             "use.\n# This would narrow those to the names declared in these paths; [] suits "
             "an application.\n");
    write_list(toml, "# public-api", public_api);
    if (session->settings->exclude->len)
        write_list(toml, "exclude", session->settings->exclude);
    if (takeover->ignore_names->len)
        write_list(toml, "ignore-names", takeover->ignore_names);
    if (takeover->unstyled_paths->len)
        nl_print(toml, "\n[per-file-ignores]\n");
    for (unsigned i = 0; i < takeover->unstyled_paths->len; i++)
        nl_print(toml, "\"%s\" = [\"case-style\"]\n",
                 (const char *)takeover->unstyled_paths->pdata[i]);
    for (int language = 0; language < NL_LANGUAGE_COUNT; language++)
        write_styles(toml, language, takeover, conventions);
}

static bool write_config(const char *path, const NlSession *session, const NlIndex *index,
                         const NlTakeover *takeover, GError **error)
{
    /* With "x" it neither overwrites a file nor follows a link. */
    NlPrinter toml = {fopen(path, "wx"), NL_ESCAPE_JSON, false};

    if (!toml.stream)
        return nl_fail(error, "cannot create %s: %s", path, g_strerror(errno));
    write_settings(&toml, session, index, takeover);
    bool is_written = !ferror(toml.stream);
    if (fclose(toml.stream) == 0 && is_written)
        return true;
    nl_fail(error, "cannot write %s: %s", path, g_strerror(errno));
    unlink(path);
    return false;
}

static NlExit run(const NlArguments *arguments, NlConsole *console, GError **error)
{
    g_autoptr(NlSession) session = nl_session_open(arguments, console, arguments->operands, error);

    if (!session)
        return NL_EXIT_FAILURE;
    if (session->locator->config) {
        nl_fail(error, "%s already configures this project", session->locator->config_path);
        return NL_EXIT_FAILURE;
    }
    g_autoptr(NlAnalysis) analysis = nl_analysis_new(session);
    g_autoptr(NlIndex) index = nl_analysis_declarations(analysis);
    g_autoptr(NlTakeover) takeover = nl_takeover_new(session->locator->root);
    g_autofree char *path = nl_locator_in_root(session->locator, CONFIG_NAME);
    g_autofree char *shown = nl_locator_show(session->locator, path);

    if (!write_config(path, session, index, takeover, error))
        return NL_EXIT_FAILURE;
    nl_print(&console->out, "Wrote %s. It proposes a public-api setting, in a comment.\n", shown);
    if (takeover->notes->len)
        nl_print(&console->out, NL_YELLOW "Not carried over:" NL_PLAIN "\n");
    for (unsigned i = 0; i < takeover->notes->len; i++)
        nl_print(&console->out, "  %s\n", (const char *)takeover->notes->pdata[i]);
    return nl_session_exit(session, NL_EXIT_CLEAN);
}

const NlCommand nl_command_init = {
    .name = "init",
    .summary = "Write the conventions as namelint.toml",
    .description =
        "Writes the inferred conventions as namelint.toml in the project's root, with "
        "the naming settings of .clang-tidy, ruff and pylint, and says which of those it "
        "could not carry over. It never replaces a configuration.",
    .run = run,
};
