/* Prints the summary of `fix` and `rename`. What needs a person comes last, and is never cut. */
#include "cli/outcomes.h"

#define FEW_NAMES 10
#define FEW_MENTIONS 20

typedef struct {
    const NlSession *session;
    const NlPrinter *printer;
    const NlPlan *plan;
    bool is_preview;
} Summary;

const NlPrinter *nl_outcome_printer(const NlSession *session)
{
    bool is_preview = nl_arguments_has(session->arguments, NL_OPTION_DIFF);

    return is_preview ? nl_console_log(session->console) : &session->console->out;
}

unsigned nl_count_outcomes(const NlPlan *plan, NlOutcomeKind kind)
{
    unsigned count = 0;

    for (unsigned i = 0; i < plan->outcomes->len; i++)
        count += g_array_index(plan->outcomes, NlOutcome, i).kind == kind;
    return count;
}

/* To `fix`, a name that is not found or not unique is one more refusal. */
static NlOutcomeKind section_of(const NlOutcome *outcome)
{
    return MIN(outcome->kind, NL_OUTCOME_REFUSED);
}

static unsigned count_section(const NlPlan *plan, NlOutcomeKind section)
{
    unsigned count = 0;

    for (unsigned i = 0; i < plan->outcomes->len; i++)
        count += section_of(&g_array_index(plan->outcomes, NlOutcome, i)) == section;
    return count;
}

static void print_location(const Summary *summary, NlLocation location)
{
    g_autofree char *shown = nl_locator_show(summary->session->locator, location.path);

    nl_print(summary->printer, NL_BOLD "%s", shown);
    if (location.line)
        nl_print(summary->printer, ":%u:%u", location.line, location.column);
    nl_print(summary->printer, NL_PLAIN);
}

static bool is_caused_elsewhere(const NlOutcome *outcome)
{
    return outcome->cause.path && (outcome->cause.line != outcome->declaration.line ||
                                   g_strcmp0(outcome->cause.path, outcome->declaration.path) != 0);
}

static void print_outcome(const Summary *summary, const NlOutcome *outcome)
{
    const NlPrinter *printer = summary->printer;
    bool is_explained = outcome->reason && outcome->kind != NL_OUTCOME_PUBLIC;

    nl_print(printer, "  ");
    if (outcome->declaration.path) {
        print_location(summary, outcome->declaration);
        nl_print(printer, ": ");
    }
    nl_print(printer, "%s -> %s", outcome->old_name, outcome->new_name);
    if (outcome->kind == NL_OUTCOME_RENAMED)
        nl_print(printer, " (%u place%s%s)", outcome->use_count, nl_plural(outcome->use_count),
                 outcome->is_derived ? "; it follows another name" : "");
    if (is_explained)
        nl_print(printer, "\n      %s%s",
                 outcome->kind == NL_OUTCOME_RENAMED ? "this may change behaviour: " : "",
                 outcome->reason);
    if (is_explained && is_caused_elsewhere(outcome)) {
        nl_print(printer, "\n      see ");
        print_location(summary, outcome->cause);
    }
    nl_print(printer, "\n");
}

static void print_section(const Summary *summary, NlOutcomeKind section, const char *heading)
{
    const GArray *outcomes = summary->plan->outcomes;
    unsigned count = count_section(summary->plan, section);
    unsigned limit = section == NL_OUTCOME_REFUSED
                         ? count
                         : nl_console_limit(summary->session->console, count, FEW_NAMES);

    if (!count)
        return;
    nl_print(summary->printer,
             section == NL_OUTCOME_RENAMED   ? NL_GREEN "%s:" NL_PLAIN "\n"
             : section == NL_OUTCOME_REFUSED ? NL_RED "%s:" NL_PLAIN "\n"
                                             : NL_YELLOW "%s:" NL_PLAIN "\n",
             heading);
    for (unsigned i = 0, printed_count = 0; printed_count < limit; i++) {
        const NlOutcome *outcome = &g_array_index(outcomes, NlOutcome, i);

        if (section_of(outcome) == section) {
            print_outcome(summary, outcome);
            printed_count++;
        }
    }
    nl_print_omitted(summary->printer, count - limit);
}

static void print_mentions(const Summary *summary)
{
    const GArray *mentions = summary->plan->mentions;
    unsigned limit = nl_console_limit(summary->session->console, mentions->len, FEW_MENTIONS);

    if (mentions->len)
        nl_print(summary->printer,
                 NL_YELLOW "Old names left in other text, for you to look at:" NL_PLAIN "\n");
    for (unsigned i = 0; i < limit; i++) {
        NlMention mention = g_array_index(mentions, NlMention, i);

        nl_print(summary->printer, "  ");
        print_location(summary, mention.location);
        nl_print(summary->printer, ": %s\n", mention.name);
    }
    nl_print_omitted(summary->printer, mentions->len - limit);
}

static void print_totals(const Summary *summary)
{
    const NlPrinter *printer = summary->printer;
    unsigned renamed_count = count_section(summary->plan, NL_OUTCOME_RENAMED);
    unsigned public_count = count_section(summary->plan, NL_OUTCOME_PUBLIC);
    unsigned data_count = count_section(summary->plan, NL_OUTCOME_DATA);
    unsigned refused_count = count_section(summary->plan, NL_OUTCOME_REFUSED);
    unsigned file_count = summary->plan->changes->len;

    if (file_count)
        nl_print(printer, "%s %u name%s in %u file%s",
                 summary->is_preview ? "Would rename" : "Renamed", renamed_count,
                 nl_plural(renamed_count), file_count, nl_plural(file_count));
    else
        nl_print(printer, "Nothing %s changed", summary->is_preview ? "would be" : "was");
    if (public_count)
        nl_print(printer, "; %u waiting for --public", public_count);
    if (data_count)
        nl_print(printer, "; %u left alone", data_count);
    if (refused_count)
        nl_print(printer, "; %u refused", refused_count);
    nl_print(printer, ".%s\n",
             file_count && !summary->is_preview ? " `namelint undo` takes it back." : "");
}

void nl_print_outcomes(const NlSession *session, const NlPlan *plan)
{
    Summary summary = {session, nl_outcome_printer(session), plan,
                       nl_arguments_has(session->arguments, NL_OPTION_DIFF)};

    print_section(&summary, NL_OUTCOME_RENAMED, summary.is_preview ? "Would rename" : "Renamed");
    print_section(&summary, NL_OUTCOME_PUBLIC,
                  "Waiting for --public, as code outside the project may use them");
    print_section(&summary, NL_OUTCOME_DATA, "Left alone; `namelint rename` can change them");
    print_section(&summary, NL_OUTCOME_REFUSED, "Refused");
    print_mentions(&summary);
    print_totals(&summary);
}
