/* `namelint conventions`: shows how the project writes each kind of name, and the evidence. */
#include "cli/analysis.h"

#define GROUP_WIDTH 30
#define STYLE_WIDTH 26

static const char *const language_titles[] = {
    [NL_LANGUAGE_C] = "C and C++",
    [NL_LANGUAGE_PYTHON] = "Python",
};

static char *describe_style(NlStyle style)
{
    GString *text = g_string_new(style.letter_case ? nl_case_name(style.letter_case) : "-");

    if (style.prefix && *style.prefix)
        g_string_append_printf(text, ", prefix %s", style.prefix);
    if (style.suffix && *style.suffix)
        g_string_append_printf(text, ", suffix %s", style.suffix);
    return g_string_free(text, false);
}

static void print_evidence(const NlPrinter *printer, const NlConvention *convention)
{
    switch (convention->origin) {
    case NL_ORIGIN_NONE:
        nl_print(printer, "no clear majority among %u", convention->total);
        return;
    case NL_ORIGIN_CONFIGURED:
        nl_print(printer, "configured; ");
        break;
    case NL_ORIGIN_PEP8:
        nl_print(printer, "PEP 8, for lack of evidence; ");
        break;
    case NL_ORIGIN_INFERRED:
        break;
    }
    nl_print(printer, "%u of %u agree", convention->agreeing, convention->total);
}

static void print_convention(const NlPrinter *printer, const NlConvention *convention)
{
    g_autofree char *style = describe_style(convention->style);
    g_autofree char *group = convention->where ? g_strconcat("  in ", convention->where, NULL)
                                               : g_strdup(convention->group);

    nl_print(printer, "  %-*s  " NL_GREEN "%-*s" NL_PLAIN "  ", GROUP_WIDTH, group, STYLE_WIDTH,
             style);
    print_evidence(printer, convention);
    nl_print(printer, "\n");
}

static NlExit run(const NlArguments *arguments, NlConsole *console, GError **error)
{
    g_autoptr(NlSession) session = nl_session_open(arguments, console, arguments->operands, error);

    if (!session)
        return NL_EXIT_FAILURE;
    g_autoptr(NlAnalysis) analysis = nl_analysis_new(session);
    g_autoptr(NlIndex) index = nl_analysis_declarations(analysis);
    g_autoptr(NlConventions) conventions = nl_conventions_new(index, &session->settings->rules);
    const NlConvention *last = NULL;

    for (unsigned i = 0; i < conventions->items->len; i++) {
        const NlConvention *convention = &g_array_index(conventions->items, NlConvention, i);

        if (!last || last->language != convention->language)
            nl_print(&console->out, NL_BOLD "%s" NL_PLAIN "\n",
                     language_titles[convention->language]);
        print_convention(&console->out, convention);
        last = convention;
    }
    if (!last)
        nl_print(&console->log, "The project declares no C, C++ or Python names.\n");
    return nl_session_exit(session, NL_EXIT_CLEAN);
}

const NlCommand nl_command_conventions = {
    .name = "conventions",
    .summary = "Show the conventions that the project follows",
    .description = "Shows the style that each kind of name is held to, and how many of the names "
                   "that show a style agree. A folder, file or class with a dialect of its own is "
                   "listed under its kind.",
    .run = run,
};
