/* Flags a parameter that stands elsewhere in the definition, or in the overridden method. */
#include "rules/queries/names.h"
#include "rules/queries/parameters.h"
#include "rules/rule.h"

/* Few calls pass more than these without their keywords. */
enum {
    POSITIONAL_ARGUMENTS = 3
};

/* Where the model has the name of the parameter at `position`, or -1. */
static int position_in_model(const NlIndex *index, const NlParameterPair *pair, unsigned position)
{
    NlId parameter = pair->own.at[position];

    return parameter
               ? nl_parameters_find(&pair->model, index, nl_index_symbol(index, parameter)->name)
               : -1;
}

static bool is_reordering(const NlIndex *index, const NlParameterPair *pair)
{
    for (unsigned i = 0; i < pair->own.count; i++) {
        if (position_in_model(index, pair, i) < 0)
            return false;
    }
    return pair->own.count == pair->model.count;
}

/* Names shift where an override adds, drops or renames a parameter, so two must trade places. */
static bool has_moved(const NlIndex *index, const NlParameterPair *pair, unsigned position,
                      unsigned there)
{
    /* In C one name is enough, unless it is a parameter of another type that has it there. */
    const NlSymbol *own = nl_index_symbol(index, pair->own.at[position]);
    const NlSymbol *model = nl_index_symbol(index, pair->model.at[there]);
    bool keeps_signature = own->value == model->value && own->type == model->type &&
                           !pair->is_override && pair->own.count == pair->model.count &&
                           nl_index_symbol(index, pair->model_function)->language == NL_LANGUAGE_C;

    return position_in_model(index, pair, there) == (int)position || keeps_signature ||
           is_reordering(index, pair);
}

/* Callers pass the tail of a long list by keyword, and in a formula `x` is whatever is varied. */
static bool is_harmless(const NlCheck *check, const NlParameterPair *pair, unsigned position)
{
    NlId parameter = pair->own.at[position];
    bool is_python = nl_index_symbol(check->index, parameter)->language == NL_LANGUAGE_PYTHON;

    return check->survey->is_large && ((is_python && position >= POSITIONAL_ARGUMENTS) ||
                                       nl_name_is_letter(nl_index_name(check->index, parameter)));
}

/* The first parameter that has moved, or -1. */
static int find_swap(const NlCheck *check, const NlParameterPair *pair)
{
    /* A test runner passes fixtures by name. */
    if (pair->is_override &&
        g_str_has_prefix(nl_index_name(check->index, pair->model_function), "test"))
        return -1;
    for (unsigned i = 0; i < pair->own.count; i++) {
        int there = position_in_model(check->index, pair, i);
        if (there >= 0 && (unsigned)there != i &&
            has_moved(check->index, pair, i, (unsigned)there) && !is_harmless(check, pair, i))
            return (int)i;
    }
    return -1;
}

typedef struct {
    NlCheck *check;
    GArray *pairs; /* NlParameterPair, each with a swap */
} Swaps;

static void collect(void *context, const NlParameterPair *pair)
{
    Swaps *swaps = context;

    if (find_swap(swaps->check, pair) >= 0)
        g_array_append_val(swaps->pairs, *pair);
}

/* Where several overrides of one method reorder it and the program works, it is called by keyword.
 */
static bool is_called_by_keyword(const Swaps *swaps, NlId method)
{
    unsigned count = 0;

    if (nl_index_symbol(swaps->check->index, method)->language != NL_LANGUAGE_PYTHON ||
        !swaps->check->survey->is_large)
        return false;
    for (unsigned i = 0; i < swaps->pairs->len && count < 2; i++)
        count += g_array_index(swaps->pairs, NlParameterPair, i).model_function == method;
    return count > 1;
}

/* Programs that are never linked together may each have a function of the name. */
static bool has_rival_definitions(const NlIndex *index, NlId function)
{
    NlId file = nl_index_scope(index, nl_index_symbol(index, function)->body)->start.file;

    for (NlId id = 1; id < index->scopes->len; id++) {
        const NlScope *scope = nl_index_scope(index, id);
        if (scope->owner == function && !(scope->flags & NL_SCOPE_PROTOTYPE) &&
            scope->start.file != file)
            return true;
    }
    return false;
}

static void check_pairs(NlCheck *check)
{
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(NlParameterPair));
    Swaps swaps = {check, pairs};

    nl_parameter_pairs_visit(check->index, collect, &swaps);
    nl_parameter_stubs_visit(check->index, collect, &swaps);
    for (unsigned i = 0; i < pairs->len; i++) {
        const NlParameterPair *pair = &g_array_index(pairs, NlParameterPair, i);
        if (is_called_by_keyword(&swaps, pair->model_function) ||
            has_rival_definitions(check->index, pair->model_function))
            continue;
        unsigned position = (unsigned)find_swap(check, pair);
        g_autofree char *model = nl_parameter_pair_model(check->index, pair);
        nl_check_report(check, pair->own.at[position], NULL,
                        "is at position %u here, but at %d in %s", position + 1,
                        position_in_model(check->index, pair, position) + 1, model);
    }
}

const NlRule nl_rule_swapped_parameters = {
    .name = "swapped-parameters",
    .summary = "Keep each parameter name at one position",
    .explanation =
        "Callers order their arguments by the declaration, the .pyi stub or the base class.\n"
        "If the definition or the override has the names in another order, one of the two is\n"
        "wrong, and no compiler notices as long as the types agree. Only you can tell which.\n",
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
