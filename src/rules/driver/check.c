/* Takes the rules' reports, and drops those that the user has silenced. */
#include "rules/rule.h"

#include <string.h>

bool nl_check_is_suppressed(const NlCheck *check, const NlRule *rule, NlPlace place)
{
    size_t count = 0;
    const NlMark *marks = nl_index_marks_in(check->index, NL_MARK_SUPPRESSION, place.file, &count);

    for (size_t i = 0; i < count && marks[i].start.offset <= place.offset; i++) {
        if (place.offset < marks[i].end &&
            (!marks[i].text || strcmp(nl_index_text(check->index, marks[i].text), rule->name) == 0))
            return true;
    }
    return false;
}

static const char *keep(NlCheck *check, const char *text)
{
    return text ? g_string_chunk_insert(check->output->findings->strings, text) : NULL;
}

void nl_check_report_place(NlCheck *check, NlFinding finding)
{
    if (!nl_survey_covers_file(check->index, finding.place.file) ||
        nl_survey_ignores_name(check->settings, finding.name) ||
        nl_check_is_suppressed(check, check->rule, finding.place))
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&check->output->mutex);
    finding.rule = check->rule;
    finding.name = keep(check, finding.name);
    finding.message = keep(check, finding.message);
    finding.suggestion = keep(check, finding.suggestion);
    finding.insertion = keep(check, finding.insertion);
    g_array_append_val(check->output->findings->items, finding);
}

void nl_check_report(NlCheck *check, NlId symbol, const char *proposal, const char *format, ...)
{
    const NlSymbol *record = nl_index_symbol(check->index, symbol);
    const char *name = nl_index_name(check->index, symbol);
    g_autoptr(GString) message = g_string_new(NULL);
    va_list arguments;

    if (check->survey->vendored[record->place.file] && !nl_check_judges(check, symbol))
        return;

    g_string_printf(message, "%s '%s' ", nl_kind_name(record->kind), name);
    va_start(arguments, format);
    g_string_append_vprintf(message, format, arguments);
    va_end(arguments);
    nl_check_report_place(check, (NlFinding){
                                     .symbol = symbol,
                                     .name = name,
                                     .kind = nl_kind_name(record->kind),
                                     .place = record->place,
                                     .length = record->kind == NL_KIND_MODULE ? 0 : strlen(name),
                                     .message = message->str,
                                     .suggestion = proposal,
                                 });
}

const NlAcronymHabits *nl_check_acronym_habits(NlCheck *check)
{
    NlAcronymHabits **habits = &check->output->acronym_habits;

    if (g_once_init_enter(habits))
        g_once_init_leave(habits, nl_acronym_habits_new(check->survey));
    return *habits;
}

char *nl_check_join(NlCheck *check, NlId symbol, const NlWords *words, NlCase style)
{
    char *name = nl_case_join(words, style);
    /* Only `parse_url` and `PARSE_URL` don't say whether they become `parseUrl` or `parseURL`. */
    if ((style != NL_CASE_CAMEL && style != NL_CASE_PASCAL) ||
        nl_acronym_habits_cover(nl_case_fits(words)))
        return name;

    NlLanguage language = nl_index_symbol(check->index, symbol)->language;
    NlWords joined;
    nl_words_split(&joined, name);
    for (unsigned i = 0; i < joined.count; i++) {
        NlWord word = joined.at[i];
        size_t start = (size_t)(word.text - name);
        bool is_after_capital = start > 0 && g_ascii_isupper(name[start - 1]);

        if (is_after_capital ||
            nl_acronym_habit(nl_check_acronym_habits(check), language, word).shape !=
                NL_SHAPE_UPPER)
            continue;
        for (size_t at = start; at < start + word.length; at++)
            name[at] = g_ascii_toupper(name[at]);
    }
    return name;
}
