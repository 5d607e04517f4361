/* `namelint rule`: lists the rules, or explains one. */
#include "cli/arguments.h"
#include "cli/hint.h"
#include "project/error.h"
#include "rules/rules.h"

static const char *const fix_names[] = {
    [NL_FIX_ALWAYS] = "yes",
    [NL_FIX_JUDGEMENT] = "judgement",
    [NL_FIX_NEVER] = "never",
};

#define ROW "%-*s  %-*s  %-*s  %s"

static void list_rules(const NlPrinter *printer)
{
    nl_print(printer, NL_BOLD ROW NL_PLAIN "\n", 18, "Rule", 7, "Default", 9, "Fix", "Summary");
    for (unsigned i = 0; i < nl_rule_count(); i++) {
        const NlRule *rule = nl_rule_at(i);

        nl_print(printer, ROW "\n", 18, rule->name, 7, rule->is_default ? "on" : "off", 9,
                 fix_names[rule->fix], rule->summary);
    }
}

static NlExit run(const NlArguments *arguments, NlConsole *console, GError **error)
{
    const char *name = arguments->operands[0];

    if (!name) {
        list_rules(&console->out);
        return NL_EXIT_CLEAN;
    }
    const NlRule *rule = nl_rule_find(name);
    if (!rule) {
        g_autofree const char **names = nl_rule_names(false);
        g_autofree char *hint = nl_spelling_hint(name, names);

        nl_fail(error, "unknown rule '%s'%s", name, hint);
        return NL_EXIT_FAILURE;
    }
    g_autofree char *page = nl_rule_page(rule);
    fputs(page, console->out.stream);
    return NL_EXIT_CLEAN;
}

const NlCommand nl_command_rule = {
    .name = "rule",
    .operands = {"[NAME]", NL_OFFER_RULES, NULL},
    .max_operands = 1,
    .summary = "List the rules, or explain one",
    .description = "Without a name, lists the rules, whether each is on by default, and what fix "
                   "does with its suggestions. With one, explains that rule with an example.",
    .examples = {{"rule acronym-stutter", "Explain a rule"}},
    .run = run,
};
