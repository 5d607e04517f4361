/* Outlines come back as they were written, and damaged ones are dropped. */
#include "index/outline.h"

#include <criterion/criterion.h>

static GPtrArray *write_and_read(NlIndex *index, const NlTerm *terms, size_t count)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (size_t i = 0; i < count; i++)
        nl_outline_append(text, &terms[i], "a.c");
    nl_index_add_mark(index, (NlMark){NL_MARK_OUTLINE, .text = nl_index_intern(index, text->str)});
    nl_index_seal(index);
    return nl_outlines_read(index);
}

Test(outline, keeps_its_tree_symbols_and_places)
{
    g_autoptr(NlIndex) index = nl_index_new();
    NlId file = nl_index_add_file(index, "a.c", NL_FILE_C, 0);
    NlId symbol = nl_index_add_symbol(index, (NlSymbol){.key = UINT64_MAX});
    NlTerm terms[] = {{NL_TERM_GLOBAL, .key = UINT64_MAX},
                      {NL_TERM_STRING, .text = "two\nlines", .place.offset = 70000},
                      {NL_TERM_ASSIGN, .child_count = 2}};
    g_autoptr(GPtrArray) outlines = write_and_read(index, terms, G_N_ELEMENTS(terms));

    cr_assert_eq(outlines->len, 1);
    const NlTerm *root = nl_outline_root(g_ptr_array_index(outlines, 0));
    cr_expect_eq(root->children[0]->symbol, symbol);
    cr_expect_str_eq(root->children[1]->text, "two\nlines");
    cr_expect(nl_places_equal(root->children[1]->place, (NlPlace){file, 70000}));
}

Test(outline, is_dropped_unless_it_is_one_tree)
{
    g_autoptr(NlIndex) index = nl_index_new();
    NlTerm damaged[][2] = {{{.kind = NL_TERM_LOCAL}, {.kind = NL_TERM_LOCAL}},
                           {{.kind = NL_TERM_LOCAL}, {NL_TERM_GROUP, .child_count = 2}},
                           {{.kind = NL_TERM_LOCAL}, {NL_TERM_ASSIGN, .child_count = 1}},
                           {{.kind = NL_TERM_CALL}, {NL_TERM_GROUP, .child_count = 1}}};

    for (size_t i = 0; i < G_N_ELEMENTS(damaged); i++) {
        g_autoptr(GPtrArray) outlines = write_and_read(index, damaged[i], 2);
        cr_expect_eq(outlines->len, 0);
    }
}
