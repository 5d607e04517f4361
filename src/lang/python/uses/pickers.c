/* Pins the classes and functions that are picked by a part, or a respelling, of their names:
 *
 *     next(each for each in Reader.__subclasses__() if each.__name__.lower().startswith(kind)) */
#include "lang/python/spelling.h"
#include "lang/python/uses/derived.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/registries.h"
#include "lang/python/uses/stems.h"

#include <string.h>

enum {
    MIN_PART_BYTES = 3
};

typedef struct {
    const NlPyDerived *text;
    const NlPyNode *operand; /* NULL where the text is a key */
    bool has_free_start;     /* the name may have more before the operand */
    bool has_free_end;
} Test;

static bool find_test(const NlPyDerived *text, Test *test)
{
    const NlPyNode *parent = nl_py_parent(text->node);
    const NlPyNode *call =
        nl_py_headed_by(nl_py_headed_by(text->node, NL_PY_ATTRIBUTE), NL_PY_CALL);

    if (nl_py_calls(call, "startswith endswith"))
        *test = (Test){text, nl_py_argument(call, 0), nl_py_calls(call, "endswith"),
                       nl_py_calls(call, "startswith")};
    else if (nl_py_headed_by(text->node, NL_PY_COMPARISON))
        *test = (Test){text, nl_py_next(text->node), false, false};
    else if (parent->kind == NL_PY_COMPARISON)
        *test = (Test){text, parent + 1, true, true};
    else
        *test = (Test){.text = text};
    if (test->operand)
        return test->operand->kind != NL_PY_NONE &&
               !g_str_equal(nl_py_text(test->operand), "__name__");
    return text->changes && (nl_py_keyed_by(text->node) || nl_py_headed_by(text->node, NL_PY_PAIR));
}

static bool passes(const Test *test, const char *name, const char *operand)
{
    bool is_cut = test->text->changes & NL_PY_TEXT_CUT;
    g_autofree char *glob = g_strconcat(test->has_free_start || is_cut ? "*" : "", operand,
                                        test->has_free_end || is_cut ? "*" : "", NULL);
    if (!(test->text->changes & NL_PY_TEXT_RECASED))
        return g_pattern_match_simple(glob, name);

    g_autofree char *glob_stem = nl_py_stem(glob);
    g_autofree char *stem = nl_py_stem(name);
    return g_pattern_match_simple(glob_stem, stem);
}

/* Whether a string is the name in another case or in the plural, or a start or an end of it that
 * the new name lacks. */
static bool is_spelled(NlPyResolver *resolver, const Test *test, const char *name,
                       const char *new_name)
{
    g_autofree char *stem = nl_py_stem(name);
    g_autofree char *new_stem = nl_py_stem(new_name);
    g_autofree char *plural = g_strconcat(stem, "s", NULL);
    bool takes_parts =
        test->has_free_start || test->has_free_end || (test->text->changes & NL_PY_TEXT_CUT);

    for (size_t length = MIN_PART_BYTES; takes_parts && length < strlen(stem); length++) {
        g_autofree char *start = g_strndup(stem, length);
        const char *end = stem + strlen(stem) - length;
        if ((!g_str_has_prefix(new_stem, start) &&
             nl_py_has_stem(resolver, start, NL_PY_STEM_OF_STRING)) ||
            (!g_str_has_suffix(new_stem, end) &&
             nl_py_has_stem(resolver, end, NL_PY_STEM_OF_STRING)))
            return true;
    }
    return nl_py_has_stem(resolver, stem, NL_PY_STEM_OF_STRING) ||
           nl_py_has_stem(resolver, plural, NL_PY_STEM_OF_STRING);
}

/* For a test against text that is not known. */
static void pin_class(NlPyResolver *resolver, const Test *test, NlId class)
{
    const NlPyNode *site = test->text->node;
    const NlPyName *name = nl_py_name_of(resolver, class);

    nl_py_pin_data(resolver, class, site, "the program picks classes by their names");
    NL_EACH_POINTER (char, new_name, name->new_names) {
        if (is_spelled(resolver, test, name->spelling, new_name))
            nl_py_pin(
                resolver, class,
                (NlPyObjection){NL_PIN_STRING, site,
                                "the program picks classes by their names, and a string spells "
                                "a part or a form of this one",
                                new_name});
    }
}

static void keep_outcome(NlPyResolver *resolver, const Test *test, const GPtrArray *operands,
                         NlId symbol)
{
    const NlPyName *name = nl_py_name_of(resolver, symbol);

    NL_EACH_POINTER (char, new_name, name->new_names) {
        NL_EACH_POINTER (char, operand, operands) {
            if (passes(test, name->spelling, operand) != passes(test, new_name, operand))
                nl_py_pin(resolver, symbol,
                          (NlPyObjection){NL_PIN_BUILT, test->text->node,
                                          "a test of its __name__ fits only one of the two names",
                                          new_name});
        }
    }
}

static void pin_named(NlPyResolver *resolver, const Test *test, const NlPyNode *named)
{
    g_autoptr(GArray) scopes = nl_ids_new();
    g_auto(NlPySpellings) operands =
        nl_py_spell(nl_py_module_of(test->text->node)->unit, test->operand);

    nl_py_find_named(resolver, named, true, scopes);
    NL_EACH_ID (scope, scopes) {
        NlScope inside = *nl_index_scope(resolver->index, scope);
        if (inside.kind == NL_SCOPE_MODULE || !nl_py_name_of(resolver, inside.owner)->new_names)
            continue;
        keep_outcome(resolver, test, operands.globs, inside.owner);
        if (operands.is_open && nl_py_class(resolver->project, scope))
            pin_class(resolver, test, inside.owner);
    }
}

void nl_py_pin_picked_classes(NlPyResolver *resolver)
{
    const GPtrArray *texts = nl_py_name_texts(resolver);

    NL_EACH_POINTER (NlPyDerived, text, texts) {
        Test test;
        if (find_test(text, &test))
            pin_named(resolver, &test, text->source + 1);
    }
}
