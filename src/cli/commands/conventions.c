/* `namelint conventions`: shows how the project writes each kind of name, and the evidence. */
#include "cli/analysis.h"

#define GROUP_WIDTH 24
#define STYLE_WIDTH 22
#define FEW_DIALECTS 4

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

    nl_print(printer, "  %-*s  " NL_GREEN "%-*s" NL_PLAIN "  ", GROUP_WIDTH,
             convention->where ? "" : convention->group, STYLE_WIDTH, style);
    print_evidence(printer, convention);
    nl_print(printer, "%s%s\n", convention->where ? " in " : "",
             convention->where ? convention->where : "");
}

static int compare_sizes(const void *one, const void *other, void *context G_GNUC_UNUSED)
{
    return (int)((const NlConvention *)other)->total - (int)((const NlConvention *)one)->total;
}

/* Prints the project's convention and its dialects, the largest first. Returns how many that is. */
static unsigned print_group(const NlConsole *console, NlConvention *group, unsigned available)
{
    unsigned dialect_count = 0;

    while (1 + dialect_count < available && group[1 + dialect_count].where)
        dialect_count++;
    g_qsort_with_data(group + 1, (int)dialect_count, sizeof *group, compare_sizes, NULL);
    unsigned limit = nl_console_limit(console, dialect_count, FEW_DIALECTS);
    for (unsigned i = 0; i <= limit; i++)
        print_convention(&console->out, &group[i]);
    if (limit < dialect_count)
        nl_print(&console->out, "  %-*s", GROUP_WIDTH, "");
    nl_print_omitted(&console->out, dialect_count - limit);
    return 1 + dialect_count;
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

    for (unsigned i = 0; i < conventions->items->len;) {
        NlConvention *convention = &g_array_index(conventions->items, NlConvention, i);

        if (!last || last->language != convention->language)
            nl_print(&console->out, NL_BOLD "%s" NL_PLAIN "\n",
                     language_titles[convention->language]);
        i += print_group(console, convention, conventions->items->len - i);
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
