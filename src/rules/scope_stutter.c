/* Flags members that all start with the name of their class: `Widget.widget_size`. */
#include "rules/inference/stem.h"
#include "rules/queries/names.h"
#include "rules/rule.h"
#include "words/derive.h"

enum {
    ENOUGH_MEMBERS = 3
};

/* The member's name without its container's, or NULL if it does not start with that. */
static char *shorten(const NlCheck *check, NlId member, const NlWords *container)
{
    const NlTally *tally = nl_poll_tally(check->survey->poll, check->survey->tallies[member]);
    const char *name = nl_index_name(check->index, member);
    NlStem stem;

    nl_stem_cut(&stem, name, nl_stem_customary_affix(name, tally, NL_ASPECT_PREFIX), NULL);
    if (stem.words.count <= container->count || nl_words_find(&stem.words, container) != 0 ||
        stem.words.at[container->count].shape == NL_SHAPE_CASELESS)
        return NULL;
    g_autofree char *rest = nl_name_replace_words(&stem.words, 0, container->count, NULL, 0);
    return nl_stem_replace(&stem, rest);
}

static bool is_member(const NlCheck *check, NlId id, NlKind kind)
{
    return nl_check_judges(check, id) && nl_index_symbol(check->index, id)->kind == kind;
}

static void check_members(NlCheck *check, NlId scope, NlKind kind)
{
    const char *container_name =
        nl_index_name(check->index, nl_index_scope(check->index, scope)->owner);
    NlWords container;
    unsigned count = 0;

    nl_type_words(&container, container_name);
    NL_EACH_MEMBER (id, check->index, scope) {
        if (!is_member(check, id, kind))
            continue;
        g_autofree char *shorter = shorten(check, id, &container);
        if (!shorter)
            return;
        count++;
    }
    if (count < ENOUGH_MEMBERS)
        return;
    NL_EACH_MEMBER (id, check->index, scope) {
        g_autofree char *shorter =
            is_member(check, id, kind) ? shorten(check, id, &container) : NULL;
        if (shorter)
            nl_check_report(check, id, shorter, "repeats '%s', as do all %u of its %ss",
                            container_name, count, nl_kind_name(kind));
    }
}

static void check_scopes(NlCheck *check)
{
    for (NlId id = 1; id < check->index->scopes->len; id++) {
        const NlScope *scope = nl_index_scope(check->index, id);
        if (scope->kind == NL_SCOPE_CLASS) {
            check_members(check, id, NL_KIND_FIELD);
            check_members(check, id, NL_KIND_METHOD);
        }
        /* A plain enum of C has no scope, and needs the prefix. */
        if (scope->kind == NL_SCOPE_ENUM ||
            (scope->kind == NL_SCOPE_CLASS &&
             nl_index_symbol(check->index, scope->owner)->language == NL_LANGUAGE_PYTHON))
            check_members(check, id, NL_KIND_ENUMERATOR);
    }
}

const NlRule nl_rule_scope_stutter = {
    .name = "scope-stutter",
    .summary = "Don't start every member with the name of its class",
    .explanation =
        "A member is always reached through its container, so `widget.widget_size` says no more\n"
        "than `widget.size`.\n"
        "\n"
        "It takes three or more fields, methods or scoped enumerators, and every one of them must\n"
        "start with the container's whole name. C's prefixes on functions and plain enumerators\n"
        "stand in for namespaces, and are not reported.\n",
    .example = {.path = "widget.c",
                .bad = "struct widget {\n    int widget_size, widget_color, widget_depth;\n};\n",
                .good = "struct widget {\n    int size, color, depth;\n};\n"},
    .is_default = true,
    .fix = NL_FIX_JUDGEMENT,
    .check = check_scopes,
};
