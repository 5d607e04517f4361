/* Finds the strings that declare the fields of outside code's records: NumPy's, the rows of a
 * query, and the like. An unknown receiver may be such a record. */
#include "lang/python/uses/records.h"

#include "lang/python/scopes.h"
#include "lang/python/spelling.h"
#include "lang/python/uses/flow.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/reach.h"

#include <string.h>

enum {
    BY_KEYWORD_ONLY = 99,
    MAX_VARIABLES = 4, /* between a record and the call that made it */
};

static const struct {
    const char *callees; /* NULL for any */
    const char *keyword;
    unsigned position;
} DECLARATIONS[] = {
    {NULL, "dtype", BY_KEYWORD_ONLY},
    {"dtype astype view", "dtype", 0},
    {"array asarray recarray zeros ones empty frombuffer fromfile fromiter", "dtype", 1},
    {"array recarray fromarrays fromrecords genfromtxt read_csv", "names", BY_KEYWORD_ONLY},
    {"append_fields rec_append_fields", "names", 1},
    {"DataFrame from_records", "columns", BY_KEYWORD_ONLY},
    {"DataFrame", "data", 0},
    {"Column column label", "name", 0},
};

static void note_words(NlPyResolver *resolver, const char *text, const NlPyNode *fields)
{
    NL_EACH_WANTED (name, resolver, text)
        name->column = name->column ? name->column : fields;
}

static void note_fields(NlPyResolver *resolver, const NlPyNode *fields)
{
    g_auto(NlPySpellings) spellings = nl_py_spell(nl_py_module_of(fields)->unit, fields);
    g_auto(NlPyFlow) flow = nl_py_flow_to(resolver, fields, NL_PY_FLOW_BOTH);

    NL_EACH_POINTER (char, glob, spellings.globs)
        note_words(resolver, glob, fields);
    NL_EACH_POINTER (NlPyNode, string, flow.strings)
        note_words(resolver, string->text, fields);
}

static bool may_call_outside(NlPyResolver *resolver, const NlPyNode *call)
{
    NlPyValues callees = nl_py_evaluate(resolver, call + 1);

    return callees.items->kind == NL_PY_VALUE_UNKNOWN ||
           nl_py_is_outside_value(resolver, callees.items);
}

static void note_call(NlPyResolver *resolver, const NlPyNode *call)
{
    for (size_t i = 0; i < G_N_ELEMENTS(DECLARATIONS); i++) {
        if (DECLARATIONS[i].callees && !nl_py_calls(call, DECLARATIONS[i].callees))
            continue;
        const NlPyNode *fields =
            nl_py_given(call, DECLARATIONS[i].position, DECLARATIONS[i].keyword);
        if (fields && may_call_outside(resolver, call))
            note_fields(resolver, fields);
    }
    /* Under an alias, a named tuple's fields have no symbols. */
    if (call->origin && nl_py_makes_record(call))
        note_fields(resolver, nl_py_argument(call, 1));
}

static bool may_be_attribute(NlPyResolver *resolver, NlId symbol)
{
    return nl_py_name_of(resolver, symbol)->new_names &&
           (nl_py_is_member(resolver, symbol) ||
            ((resolver->loose_modules->len || resolver->dynamic_import) &&
             nl_py_home_kind(resolver, symbol) == NL_SCOPE_MODULE));
}

static bool spells_attribute(NlPyResolver *resolver, const NlPyNode *string)
{
    NL_EACH_WANTED (name, resolver, string->text) {
        if (nl_py_names_any(resolver, name, may_be_attribute))
            return true;
    }
    return false;
}

/* The name by which another file can get the collection or the text that a string is in, or "". */
static const char *holder_of(const NlPyNode *string)
{
    const NlPyNode *user = nl_py_parent(string);

    while (user->kind == NL_PY_SEQUENCE || user->kind == NL_PY_PAIR ||
           user->kind == NL_PY_DICTIONARY || user->kind == NL_PY_BINARY ||
           user->kind == NL_PY_STRINGS)
        user = nl_py_parent(user);
    if (user->kind != NL_PY_RETURN && user->kind != NL_PY_ASSIGNMENT)
        return "";

    const NlPyNode *function = nl_py_enclosing(user, NL_PY_FUNCTION);
    return function && (user->kind == NL_PY_RETURN || user[1].kind == NL_PY_NAME)
               ? nl_py_defined_name(function)
               : nl_py_last_name(user + 1);
}

/* Whether the file may make records whose fields are attributes. */
static bool may_make_tables(const NlSource *source, G_GNUC_UNUSED const void *context)
{
    static const char *const signs[] = {"recarray",  "rec.array(", "rec.from", "np.record",
                                        "DataFrame", "read_csv",   NULL};
    return nl_text_has_any(source->text, signs);
}

static bool may_declare_fields(const NlSource *source, const void *context)
{
    static const char *const signs[] = {"dtype", "genfromtxt", "append_fields", NULL};
    return may_make_tables(source, context) || nl_text_has_any(source->text, signs);
}

/* The fields may be listed in one file, passed on by a second, and made a record in a third. */
static void examine_users(NlPyResolver *resolver)
{
    g_autoptr(NlWanted) holders = nl_wanted_new();

    NL_EACH_PROJECT_NODE (node, resolver) {
        if (node->kind == NL_PY_STRING &&
            !(node->flags & (NL_PY_PROSE | NL_PY_EXPORTS | NL_PY_MEMBERS | NL_PY_IN_TYPE)) &&
            spells_attribute(resolver, node) && !g_str_has_prefix(holder_of(node), "test"))
            nl_py_want(holders, holder_of(node));
    }
    if (nl_wanted_names(holders)->len && nl_py_any_text_passes(resolver, may_make_tables, NULL)) {
        nl_py_examine_spellers(resolver, holders);
        nl_py_examine(resolver, may_declare_fields, NULL);
    }
}

void nl_py_note_records(NlPyResolver *resolver)
{
    examine_users(resolver);
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (node->kind == NL_PY_CALL)
            note_call(resolver, node);
    }
}

/* `np.rec.array(...)`, `np.recarray(...)`, `values.view(np.recarray)` and `pd.DataFrame(...)` */
static bool makes_table(NlPyResolver *resolver, const NlPyNode *call)
{
    const NlPyNode *maker = nl_py_calls(call, "view") ? nl_py_given(call, 0, "type") : call + 1;
    NlPyValues makers = nl_py_evaluate(resolver, maker);

    return makers.count == 1 && nl_py_is_outside_value(resolver, makers.items) &&
           (nl_is_among(nl_py_last_name(maker), "recarray fromarrays fromrecords DataFrame") ||
            (nl_py_is(maker, NL_PY_ATTRIBUTE) && g_str_equal(nl_py_last_name(maker + 1), "rec")));
}

/* The one binding that gives a variable its value there, or NULL. */
static const NlPyNode *only_binding(NlPyResolver *resolver, const NlPyNode *name)
{
    NlId symbol = nl_py_symbol_id(name);
    const NlPyNode *binding = nl_py_deciding_binding(resolver, name);
    if (binding)
        return binding;

    binding = nl_py_first_binding(resolver, symbol);
    return binding && !binding->next_binding && !nl_py_name_of(resolver, symbol)->stores->len
               ? binding
               : NULL;
}

/* A row's own items may be any objects, so only one step leads into the table. */
static bool is_record(NlPyResolver *resolver, const NlPyNode *node, bool may_be_row,
                      unsigned variables_left)
{
    if (nl_py_is(node, NL_PY_CALL))
        return makes_table(resolver, node);
    if (nl_py_is(node, NL_PY_SUBSCRIPT)) {
        bool is_slice = nl_py_is(nl_py_next(node + 1), NL_PY_SLICE);
        return (is_slice || may_be_row) && is_record(resolver, node + 1, false, variables_left);
    }

    const NlPyNode *binding =
        nl_py_is(node, NL_PY_NAME) && variables_left ? only_binding(resolver, node) : NULL;
    const NlPyNode *loop = nl_py_headed_by(binding, NL_PY_FOR);
    if (loop)
        return may_be_row &&
               is_record(resolver, nl_py_child(loop, NL_PY_ROLE_VALUE), false, variables_left - 1);
    return binding && is_record(resolver, nl_py_assigned(binding), may_be_row, variables_left - 1);
}

bool nl_py_is_record_with(NlPyResolver *resolver, const NlPyNode *expression, const NlPyName *field)
{
    return is_record(resolver, expression, field->column != NULL, MAX_VARIABLES);
}
