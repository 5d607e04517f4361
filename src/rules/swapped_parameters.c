/* Flags a parameter that stands elsewhere in the definition, or in the overridden method. */
#include "rules/queries/parameters.h"
#include "rules/rule.h"

/* Where the model has the name of the parameter at `position`, or -1. */
static int position_in_model(const NlIndex *index, const NlParameterPair *pair, unsigned position)
{
    NlId parameter = pair->own.at[position];

    return parameter
               ? nl_parameters_find(&pair->model, index, nl_index_symbol(index, parameter)->name)
               : -1;
}

static void compare(void *context, const NlParameterPair *pair)
{
    NlCheck *check = context;

    /* A test runner passes fixtures by name. */
    if (pair->is_override &&
        g_str_has_prefix(nl_index_name(check->index, pair->model_function), "test"))
        return;
    for (unsigned i = 0; i < pair->own.count; i++) {
        int there = position_in_model(check->index, pair, i);
        if (there < 0 || (unsigned)there == i)
            continue;
        /* Names must shift in a list that is longer or shorter, so there two must trade places. */
        if (pair->own.count != pair->model.count &&
            position_in_model(check->index, pair, (unsigned)there) != (int)i)
            continue;
        g_autofree char *model = nl_parameter_pair_model(check->index, pair);
        nl_check_report(check, pair->own.at[i], NULL, "is at position %u here, but at %d in %s",
                        i + 1, there + 1, model);
        return;
    }
}

static void check_pairs(NlCheck *check)
{
    nl_parameter_pairs_visit(check->index, compare, check);
}

const NlRule nl_rule_swapped_parameters = {
    .name = "swapped-parameters",
    .summary = "Keep each parameter name at one position",
    .explanation =
        "Callers order their arguments by the declaration, or by the base class. If the\n"
        "definition or the override has the names in another order, one of the two is wrong,\n"
        "and no compiler notices as long as the types agree. Only you can tell which.\n",
    .example = {.path = "copy.c",
                .bad = "void copy_row(int *source, int *target);\n"
                       "\n"
                       "void copy_row(int *target, int *source) { *target = *source; }\n",
                .good = "void copy_row(int *target, int *source);\n"
                        "\n"
                        "void copy_row(int *target, int *source) { *target = *source; }\n"},
    .is_default = true,
    .fix = NL_FIX_NEVER,
    .check = check_pairs,
};
