/* Flags a parameter that has another name in the definition, or in the overridden method. */
#include "rules/queries/parameters.h"
#include "rules/rule.h"

static bool says_unused(const char *name)
{
    NlWords words;

    nl_words_split(&words, name);
    return words.count == 0 || nl_word_in(words.at[0], "dummy ignored unused");
}

/* A name that stands elsewhere in the other list has moved, which is another fault. */
static bool differs(const NlIndex *index, const NlParameterPair *pair, unsigned position)
{
    NlText own = nl_index_symbol(index, pair->own.at[position])->name;
    NlText model = nl_index_symbol(index, pair->model.at[position])->name;

    return !says_unused(nl_index_text(index, own)) && !says_unused(nl_index_text(index, model)) &&
           nl_parameters_find(&pair->model, index, own) < 0 &&
           nl_parameters_find(&pair->own, index, model) < 0;
}

static void compare(void *context, const NlParameterPair *pair)
{
    NlCheck *check = context;

    for (unsigned i = 0; i < pair->own.count; i++) {
        if (!differs(check->index, pair, i))
            continue;
        g_autofree char *model = nl_parameter_pair_model(check->index, pair);
        const char *name = nl_index_name(check->index, pair->model.at[i]);
        nl_check_report(check, pair->own.at[i], name, "is called '%s' in %s", name, model);
    }
}

static void check_pairs(NlCheck *check)
{
    nl_parameter_pairs_visit(check->index, compare, check);
}

const NlRule nl_rule_parameter_mismatch = {
    .name = "parameter-mismatch",
    .summary = "Give a parameter one name in every declaration and override",
    .explanation =
        "A declaration that differs from its definition documents something else than the\n"
        "code does. In Python, a keyword argument that suits the base class fails on the\n"
        "override.\n"
        "\n"
        "Parameters without a name, or with one that says they are unused, and those of\n"
        "constructors are not compared.\n",
    .example = {.path = "buffer.c",
                .bad = "int reserve(int len);\n"
                       "\n"
                       "int reserve(int capacity) { return capacity; }\n",
                .good = "int reserve(int capacity);\n"
                        "\n"
                        "int reserve(int capacity) { return capacity; }\n"},
    .fix = NL_FIX_JUDGEMENT,
    .check = check_pairs,
};
