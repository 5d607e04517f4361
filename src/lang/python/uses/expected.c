/* Pins the names that doctests and tests expect to see printed. */
#include "lang/python/uses/strings.h"

#include <string.h>

/* A doctest's output shows the names of classes, and in a `repr` those of their fields. */
void nl_py_pin_output(NlPyResolver *resolver, const NlPyNode *docstring, NlComment output)
{
    const char *text = docstring->text + (output.start - docstring->start);
    const char *word = NULL;

    for (uint32_t offset = 0; (word = nl_wanted_find(resolver->project->wanted, text,
                                                     output.end - output.start, &offset));
         offset++) {
        bool is_field = text[offset + strlen(word)] == '=';
        bool is_function = offset >= strlen("<function ") &&
                           g_str_has_prefix(text + offset - strlen("<function "), "<function ");
        NL_EACH_NAMESAKE (symbol, resolver->index, nl_index_find_text(resolver->index, word)) {
            NlKind kind = nl_index_symbol(resolver->index, symbol)->kind;
            if (kind == NL_KIND_TYPE || kind == NL_KIND_ENUMERATOR ||
                (kind == NL_KIND_MODULE && text[offset + strlen(word)] == '.') ||
                (kind == NL_KIND_FIELD && is_field) || (kind == NL_KIND_FUNCTION && is_function))
                nl_py_pin(resolver, symbol,
                          (NlPyObjection){NL_PIN_STRING, docstring, "a doctest expects to print it",
                                          NULL});
        }
    }
}

/* `forms` has the spellings of classes as the new names of their other forms. */
static void pin_recased_in(NlPyResolver *resolver, const NlPyNode *string, const NlWanted *forms)
{
    size_t length = strlen(string->text);
    const char *word = NULL;

    for (uint32_t offset = 0; (word = nl_wanted_find(forms, string->text, length, &offset));
         offset++) {
        const GPtrArray *classes = nl_wanted_new_names(forms, word);
        if (classes && nl_py_is_test_module(nl_py_module_of(string)) &&
            (g_ascii_isupper(*word) || nl_py_is_expected_text(string)))
            nl_py_pin_definitions(
                resolver, nl_py_name(resolver, classes->pdata[0]),
                (NlPyObjection){NL_PIN_DATA, string, "a test expects its name in some text", NULL});
    }
}

/* A class's name may be shown in one case: `HashType` as "HASHTYPE". */
void nl_py_pin_recased_classes(NlPyResolver *resolver)
{
    g_autoptr(NlWanted) forms = nl_wanted_new();

    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        if (!g_ascii_isupper(*name->spelling) || !strpbrk(name->spelling + 1, G_CSET_A_2_Z) ||
            !strpbrk(name->spelling, G_CSET_a_2_z))
            continue;
        g_autofree char *upper = g_ascii_strup(name->spelling, -1);
        g_autofree char *lower = g_ascii_strdown(name->spelling, -1);
        nl_wanted_add(forms, upper, name->spelling);
        nl_wanted_add(forms, lower, name->spelling);
    }
    if (!nl_wanted_names(forms)->len)
        return;
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (node->kind == NL_PY_STRING && !(node->flags & NL_PY_PROSE))
            pin_recased_in(resolver, node, forms);
    }
}
