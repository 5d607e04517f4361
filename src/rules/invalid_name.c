/* Flags names made or exported as strings that Python source could not spell. */
#include "rules/queries/names.h"
#include "rules/rule.h"
#include "words/identifier.h"

#include <string.h>

/* Punctuation becomes underscores, and a number in front goes to the end. */
static char *propose(const char *name)
{
    g_autofree char *text = g_strdup(name);
    for (char *at = text; *at; at++) {
        if (g_ascii_ispunct(*at) || g_ascii_isspace(*at))
            *at = '_';
    }
    if (!g_ascii_isdigit(text[0]))
        return g_steal_pointer(&text);

    NlWords words;
    nl_words_split(&words, text);
    if (words.count < 2 || words.at[1].shape == NL_SHAPE_CASELESS)
        return g_strconcat("_", text, NULL);
    return g_strdup_printf("%s_%.*s", words.at[1].text, words.at[0].length, text);
}

/* A type's name may be dotted, or a phrase, as it is only printed. */
static bool is_for_display(const NlIndex *index, NlId symbol)
{
    NlKind kind = nl_index_symbol(index, symbol)->kind;

    return (kind == NL_KIND_TYPE || kind == NL_KIND_GLOBAL) &&
           strpbrk(nl_index_name(index, symbol), ". ");
}

static bool is_declared_beside(const NlIndex *index, NlId symbol, const char *name)
{
    NlText text = nl_index_find_text(index, name);

    NL_EACH_NAMESAKE (id, index, text) {
        const NlSymbol *other = nl_index_symbol(index, id);
        if (text && other->flags & NL_SYMBOL_IN_STRING &&
            other->place.file == nl_index_symbol(index, symbol)->place.file)
            return true;
    }
    return nl_name_is_taken(index, symbol, name);
}

static void judge(NlCheck *check, NlId symbol)
{
    const char *name = nl_index_name(check->index, symbol);
    bool is_keyword = nl_name_is_python_keyword(name);

    if ((!is_keyword && nl_name_is_identifier(name)) || is_for_display(check->index, symbol))
        return;

    g_autofree char *proposal = is_keyword ? g_strconcat(name, "_", NULL) : propose(name);
    /* The old spelling stays beside the new for those who use it. */
    if (is_keyword && is_declared_beside(check->index, symbol, proposal))
        return;
    nl_check_report(check, symbol, proposal, "is %s, so only getattr() can reach it",
                    is_keyword ? "a Python keyword" : "no Python identifier");
}

static void report_counter(NlCheck *check, const NlMark *mark)
{
    const char *callee = nl_index_text(check->index, mark->text);
    g_autofree char *message =
        g_strdup_printf("'%s' is given a bare number as a name, which is no identifier", callee);

    nl_check_report_place(check, (NlFinding){.name = callee,
                                             .kind = "expression",
                                             .place = mark->start,
                                             .length = mark->end - mark->start.offset,
                                             .message = message,
                                             .suggestion = "_val_",
                                             .insertion = "\"_val_\" + "});
}

static void check_names(NlCheck *check)
{
    size_t count = 0;
    const NlMark *marks = nl_index_marks(check->index, NL_MARK_COUNTER_NAME, &count);

    for (size_t i = 0; i < count; i++)
        report_counter(check, &marks[i]);
    NL_EACH_JUDGED (id, check->survey) {
        if (check->survey->spellings[check->survey->names[id]].is_in_string &&
            nl_index_symbol(check->index, id)->flags & NL_SYMBOL_IN_STRING)
            judge(check, id);
    }
}

const NlRule nl_rule_invalid_name = {
    .name = "invalid-name",
    .summary = "Make every generated or exported name an identifier",
    .explanation =
        "A string can name an attribute `2d_conv`, `from` or `0`, but no Python source can\n"
        "spell it, and neither can code that is generated from it.\n"
        "\n"
        "The rule covers names that C declares for Python, and a counter passed as a name to\n"
        "`setattr` or to a setter such as `setDebugName`. The fix for a counter puts `_val_`\n"
        "in front of it, which changes the names that the program makes.\n",
    .example = {.path = "columns.py",
                .bad = "def attach(row, values):\n"
                       "    for i, value in enumerate(values):\n"
                       "        setattr(row, str(i), value)\n",
                .good = "def attach(row, values):\n"
                        "    for i, value in enumerate(values):\n"
                        "        setattr(row, \"_val_\" + str(i), value)\n"},
    .is_default = true,
    .fix = NL_FIX_JUDGEMENT,
    .check = check_names,
};
