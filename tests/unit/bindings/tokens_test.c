/* How Python text is split, and what a Cython file's shadow reads like. */
#include "bindings/cython/cython.h"
#include "bindings/shadows.h"

#include <criterion/criterion.h>
#include <string.h>

static GArray *read_text(const char *text)
{
    return nl_lexemes_read(&(NlSource){.text = (char *)text, .length = strlen(text)});
}

static bool is_guarded(const char *text)
{
    g_autoptr(GArray) lexemes = read_text(text);
    return nl_lexeme_is_guarded(lexemes, nl_lexeme_at(lexemes, g_strrstr(text, "name") - text));
}

/* Also checks that each span is the source's own bytes. */
static char *translate(const char *text, size_t length)
{
    g_autoptr(NlIndex) index = nl_index_new();
    g_autoptr(NlSources) sources = nl_sources_new();
    g_autoptr(GBytes) bytes = g_bytes_new(text, length);
    g_autoptr(GArray) shadows = nl_shadows_new();

    nl_index_add_file(index, "a.pyx", NL_FILE_CYTHON, 0);
    nl_sources_overlay(sources, "a.pyx", bytes);
    nl_cython_add_shadows(index, sources, shadows);
    const NlShadow *shadow = &g_array_index(shadows, NlShadow, 0);
    for (guint i = 0; i < shadow->spans->len; i++) {
        NlShadowSpan span = g_array_index(shadow->spans, NlShadowSpan, i);
        cr_assert_leq(span.place.offset + span.length, length);
        cr_assert_arr_eq(shadow->text->str + span.offset, text + span.place.offset, span.length);
    }
    return g_strndup(shadow->text->str,
                     strstr(shadow->text->str, "\ndef _0any") - shadow->text->str);
}

static void expect_translation(const char *cython, const char *python)
{
    g_autofree char *shadow = translate(cython, strlen(cython));
    cr_expect_str_eq(shadow + strlen("\n"), python);
}

Test(lexemes, keep_strings_whole_and_drop_comments)
{
    g_autoptr(GArray) lexemes = read_text("f(rb'a\\'#', # it's\n  '''x\n''')\n");
    g_autoptr(GString) seen = g_string_new(NULL);

    NL_EACH_LEXEME (lexeme, lexemes) {
        g_autofree char *text = nl_lexeme_text(lexeme);
        g_string_append_printf(seen, "%s%s|", nl_lexeme_bracket(lexeme) ? ">" : "", text);
    }
    cr_expect_str_eq(seen->str, "f|(|>a\\'#|>,|>x\n|)|\n||");
}

Test(lexemes, tell_a_guarded_name)
{
    cr_expect(is_guarded("try:\n    if a:\n        lib.name\nexcept E:\n    pass\n"));
    cr_expect(is_guarded("if hasattr(lib, 'name'):\n    lib.name\n"));
    cr_expect(is_guarded("getattr(lib, 'name', None)\n"));
    cr_expect_not(is_guarded("getattr(lib, 'name')\n"));
    cr_expect_not(is_guarded("try:\n    a\nexcept E:\n    lib.name\n"));
}

Test(cython, drops_types_and_casts)
{
    expect_translation(
        "cdef unsigned int *f(Box b, double[:] v=w) except? -1 nogil:\n  return <int>&b",
        "def f(b: Box, v=w, ):\n  return  b");
    expect_translation("def g(list a not None, *rest, **more): pass",
                       "def g(a: list,  *rest,  **more, ): pass");
    expect_translation("cdef long a = 1UL << n, *b", "a: long = 1 << n; b = _0any(); ");
    expect_translation("cdef public class A(B) [object O, type T]:", "class A(B):");
}

Test(cython, leaves_out_c_declarations)
{
    expect_translation("cdef extern from 'a.h':\n  int f()\n\n  int g()\nx = 1", "pass\nx = 1");
    expect_translation("from a cimport b\nctypedef int c", "pass\npass");
}

Test(cython, takes_any_part_of_a_file)
{
    static const char text[] = "cdef class A:\n  cdef:\n    int (*f)(int), c'x'\n  cpdef g(self, "
                               "char *s='''\\\n'''):\n    for i from 0 <= i < sizeof(<a?>&b): ]\n";

    for (size_t start = 0; start < sizeof text; start++) {
        g_free(translate(text + start, sizeof text - 1 - start));
        g_free(translate(text, start));
    }
}

Test(templates, become_globs)
{
    static const char *const pairs[][2] = {{"on_%s", "on_*"}, {"on_{event!s}_x", "on_*_x"},
                                           {"op_", "op_*"},   {"_hook", "*_hook"},
                                           {"name", "none"},  {"%s_%", "none"}};

    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autofree char *glob = nl_glob_of_template(pairs[i][0]);
        cr_expect_str_eq(glob ? glob : "none", pairs[i][1]);
    }
}
