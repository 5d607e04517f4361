/* Finds the strings that declare the fields of outside code's records: NumPy's, the rows of a
 * query, and the like. An unknown receiver may be such a record. */
#include "lang/python/scopes.h"
#include "lang/python/spelling.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/values.h"

#include <string.h>

enum {
    BY_KEYWORD_ONLY = 99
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

static void note_fields(NlPyResolver *resolver, const NlPyNode *fields)
{
    g_auto(NlPySpellings) spellings = nl_py_spell(nl_py_module_of(fields)->unit, fields);

    NL_EACH_POINTER (char, glob, spellings.globs) {
        NL_EACH_WANTED (name, resolver, glob)
            name->column = name->column ? name->column : fields;
    }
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

void nl_py_note_records(NlPyResolver *resolver)
{
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (node->kind == NL_PY_CALL)
            note_call(resolver, node);
    }
}
