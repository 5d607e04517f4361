/* Flags members that all repeat the name of their class: `Widget.widget_size`. */
#include "rules/excuses/borrowing.h"
#include "rules/inference/stem.h"
#include "rules/queries/names.h"
#include "rules/rule.h"
#include "words/derive.h"
#include "words/lexicon.h"

enum {
    ENOUGH_MEMBERS = 3,
    /* A class with more wraps an interface whose names have that prefix. */
    MOST_MEMBERS = 12,
};

/* Where the member's words repeat the container's: first, after the letter of `mWidgetSize`, or
 * after the verb of `open_door`. Returns -1 if they don't. */
static int find_container(const NlWords *words, const NlWords *container, NlKind kind)
{
    int position = nl_words_find(words, container);
    unsigned end = (unsigned)position + container->count;

    if (position == 1 && kind == NL_KIND_METHOD)
        return end == words->count && nl_word_is_verb(words->at[0]) ? position : -1;
    if (position < 0 || position > (int)nl_word_in(words->at[0], "f k m") || end == words->count ||
        words->at[end].shape == NL_SHAPE_CASELESS)
        return -1;
    return position;
}

/* The member's name without its container's, or NULL if it does not repeat that. */
static char *shorten(const NlCheck *check, NlId member, const NlWords *container)
{
    const NlTally *tally = nl_survey_tally(check->survey, member);
    const char *name = nl_index_name(check->index, member);
    NlStem stem;

    nl_stem_cut(&stem, name, nl_stem_customary_affix(name, tally, NL_ASPECT_PREFIX), NULL);
    int position =
        find_container(&stem.words, container, nl_survey_expectation(check->survey, member).kind);
    if (position < 0)
        return NULL;
    g_autofree char *rest =
        nl_name_replace_words(&stem.words, (unsigned)position, container->count, NULL, 0);
    return nl_stem_replace(&stem, rest);
}

static bool is_member(const NlCheck *check, NlId id, NlKind kind)
{
    return nl_check_judges(check, id) && nl_index_symbol(check->index, id)->kind == kind;
}

static void check_members(NlCheck *check, NlId scope, NlKind kind, const NlWords *container)
{
    const char *container_name =
        nl_index_name(check->index, nl_index_scope(check->index, scope)->owner);
    unsigned count = 0;

    NL_EACH_MEMBER (id, check->index, scope) {
        if (!is_member(check, id, kind))
            continue;
        g_autofree char *shorter = shorten(check, id, container);
        if (!shorter)
            return;
        count++;
    }
    if (count < ENOUGH_MEMBERS || (count > MOST_MEMBERS && check->survey->is_large))
        return;
    NL_EACH_MEMBER (id, check->index, scope) {
        g_autofree char *shorter =
            is_member(check, id, kind) ? shorten(check, id, container) : NULL;
        if (shorter)
            nl_check_report(check, id, shorter, "repeats '%s', as do all %u of its %ss",
                            container_name, count, nl_kind_name(kind));
    }
}

/* A column has its table's spelling, and an alias that of its target.
 *
 * A large project's enumerators mirror constants of C's, its structs have prefixes as the system's
 * do, its tests each name their subject, and the methods of `Compare` need that verb. */
static bool is_customary(const NlCheck *check, NlId member, const NlWords *container)
{
    const NlSymbol *symbol = nl_index_symbol(check->index, member);
    bool is_for_c =
        nl_index_file(check->index, symbol->place.file)->flags & NL_FILE_SEEN_AS_C ||
        (symbol->language == NL_LANGUAGE_C && symbol->kind == NL_KIND_FIELD &&
         !(symbol->flags & NL_SYMBOL_PRIVATE) && container->at[0].shape == NL_SHAPE_LOWER);
    bool is_constant = symbol->kind == NL_KIND_ENUMERATOR &&
                       nl_survey_fits(check->survey, member) & 1U << NL_CASE_UPPER;
    NlWords words;

    nl_words_split(&words, nl_index_name(check->index, member));
    bool needs_verb = symbol->kind == NL_KIND_METHOD && container->count == 1 && words.count > 1 &&
                      nl_word_equal(words.at[0], container->at[0]) &&
                      nl_word_is_verb(words.at[0]) && !nl_word_is_verb(words.at[1]);
    bool is_column = nl_scope_has_member(check->index, symbol->scope, "__tablename__");
    bool is_binding = symbol->flags & NL_SYMBOL_ALIAS && symbol->detail == symbol->name;

    if (is_column || is_binding)
        return true;
    return check->survey->is_large &&
           (is_constant || needs_verb || is_for_c || nl_symbol_is_in_tests(check->index, symbol) ||
            nl_name_is_borrowed(check->survey, member));
}

/* Only the first member of each tally is looked at, unless it stutters. */
static void check_classes(NlCheck *check)
{
    g_autofree bool *is_seen = g_new0(bool, check->survey->poll->tallies->len);

    NL_EACH_JUDGED (id, check->survey) {
        NlId tally = check->survey->tallies[id];
        NlKind kind = nl_survey_expectation(check->survey, id).kind;
        if (is_seen[tally] ||
            (kind != NL_KIND_FIELD && kind != NL_KIND_METHOD && kind != NL_KIND_ENUMERATOR))
            continue;
        is_seen[tally] = true;

        const NlSymbol *member = nl_index_symbol(check->index, id);
        const NlScope *scope = nl_index_scope(check->index, member->scope);
        /* A plain enum of C has no scope, and needs the prefix. */
        if (kind == NL_KIND_ENUMERATOR && member->language == NL_LANGUAGE_C &&
            scope->kind != NL_SCOPE_ENUM)
            continue;
        /* A Python class that shares its attributes with its users marks its private ones as its
         * own. */
        if (member->language == NL_LANGUAGE_PYTHON && member->flags & NL_SYMBOL_PRIVATE &&
            nl_survey_project_tally(check->survey, id)->is_settled)
            continue;
        NlWords container;
        nl_type_words(&container, nl_index_name(check->index, scope->owner));
        g_autofree char *shorter = shorten(check, id, &container);
        if (shorter && !is_customary(check, id, &container))
            check_members(check, member->scope, kind, &container);
    }
}

const NlRule nl_rule_scope_stutter = {
    .name = "scope-stutter",
    .summary = "Don't repeat the name of a class in every member",
    .explanation =
        "A member is always reached through its container, so `widget.widget_size` says no\n"
        "more than `widget.size`.\n"
        "\n"
        "It takes three or more fields, methods or scoped enumerators, and every one of them\n"
        "must start with the container's whole name, or be a verb and that name, as in\n"
        "`Door.open_door`. C's prefixes on functions and plain enumerators stand in for\n"
        "namespaces, and are not reported. Neither are a table's columns.\n",
    .example = {.path = "widget.c",
                .bad = "struct widget {\n"
                       "    int widget_size, widget_color, widget_depth;\n"
                       "};\n",
                .good = "struct widget {\n"
                        "    int size, color, depth;\n"
                        "};\n"},
    .is_default = true,
    .fix = NL_FIX_JUDGEMENT,
    .check = check_classes,
};
