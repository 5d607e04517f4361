/* Adding, packing, merging and sealing facts. */
#include "index/index.h"

#include <criterion/criterion.h>

enum {
    GLOBAL_KEY = 1,
    FUNCTION_KEY = 2
};

/* One declaration of `int area(int side)`, as a unit would report it. */
static GBytes *pack_declaration(const char *path, uint16_t rank, bool is_definition)
{
    g_autoptr(NlIndex) facts = nl_index_new();
    NlId file = nl_index_add_file(facts, path, NL_FILE_C, 0);
    NlId global = nl_index_add_scope(facts, (NlScope){.key = GLOBAL_KEY});
    NlId body =
        nl_index_add_scope(facts, (NlScope){.parent = global,
                                            .kind = NL_SCOPE_FUNCTION,
                                            .flags = is_definition ? 0 : NL_SCOPE_PROTOTYPE});
    NlText name = nl_index_intern(facts, "area");
    NlId function =
        nl_index_add_symbol(facts, (NlSymbol){.key = FUNCTION_KEY,
                                              .name = name,
                                              .scope = global,
                                              .body = body,
                                              .place = {file, 4},
                                              .rank = rank,
                                              .flags = is_definition ? NL_SYMBOL_DEFINED : 0});

    nl_index_scope(facts, body)->owner = function;
    nl_index_add_symbol(facts, (NlSymbol){.name = nl_index_intern(facts, "side"),
                                          .scope = body,
                                          .place = {file, 13},
                                          .kind = NL_KIND_PARAMETER});
    nl_index_add_use(facts, (NlUse){.place = {file, 4}, .name = name, .symbol = function});
    nl_index_add_inclusion(facts, file, file);
    return nl_index_pack(facts);
}

static NlId named(const NlIndex *index, const char *name)
{
    return nl_index_first_named(index, nl_index_find_text(index, name));
}

Test(index, merges_declarations_alike_in_either_order)
{
    g_autoptr(GBytes) header = pack_declaration("area.h", 0, false);
    g_autoptr(GBytes) source = pack_declaration("area.c", 1, true);

    for (int order = 0; order < 2; order++) {
        g_autoptr(NlIndex) index = nl_index_new();
        cr_assert(nl_index_merge(index, order ? header : source));
        cr_assert(nl_index_merge(index, order ? source : header));

        const NlSymbol *area = nl_index_symbol(index, named(index, "area"));
        NlId parameter = nl_index_scope(index, area->body)->first_member;
        g_autofree char *qualified = nl_index_qualified_name(index, parameter);
        cr_expect_eq(area->next_namesake, NL_NONE);
        cr_expect_eq(area->flags, NL_SYMBOL_DEFINED);
        cr_expect_str_eq(nl_index_path(index, area->place.file), "area.h");
        cr_expect_str_eq(nl_index_path(index, nl_index_symbol(index, parameter)->place.file),
                         "area.c");
        cr_expect_str_eq(qualified, "area::side");
    }
}

Test(index, sealing_drops_repeats)
{
    g_autoptr(GBytes) header = pack_declaration("area.h", 0, false);
    g_autoptr(NlIndex) index = nl_index_new();
    size_t count = 0;

    nl_index_merge(index, header);
    nl_index_merge(index, header);
    nl_index_seal(index);
    const NlUse *use = nl_index_uses_at(index, (NlPlace){1, 4}, &count);
    cr_assert_eq(count, 1);
    cr_expect_eq(use->symbol, named(index, "area"));
    cr_expect_null(nl_index_uses_at(index, (NlPlace){1, 5}, &count));
}

Test(index, files_meet_in_a_unit_that_reads_both)
{
    g_autoptr(NlIndex) index = nl_index_new();
    NlId header = nl_index_add_file(index, "shared.h", NL_FILE_HEADER, 0);
    NlId one = nl_index_add_file(index, "one.c", NL_FILE_C, 0);
    NlId two = nl_index_add_file(index, "two.c", NL_FILE_C, 0);

    nl_index_add_inclusion(index, two, two);
    nl_index_add_inclusion(index, header, two);
    nl_index_add_inclusion(index, one, one);
    nl_index_seal(index);
    cr_expect(nl_index_files_meet(index, header, two));
    cr_expect_not(nl_index_files_meet(index, header, one));
    cr_expect_not(nl_index_files_meet(index, one, two));
}

Test(index, truncated_bytes_add_nothing)
{
    g_autoptr(GBytes) packed = pack_declaration("area.h", 0, false);
    g_autoptr(NlIndex) index = nl_index_new();

    for (size_t size = 0; size < g_bytes_get_size(packed); size++) {
        g_autoptr(GBytes) part = g_bytes_new_from_bytes(packed, 0, size);
        cr_expect_not(nl_index_merge(index, part));
    }
    cr_expect_eq(index->symbols->len, 1);
}

Test(index, damaged_bytes_never_give_ids_out_of_range)
{
    g_autoptr(GBytes) packed = pack_declaration("area.h", 0, false);
    size_t size = g_bytes_get_size(packed);

    for (size_t i = 0; i < size; i++) {
        guchar *bytes = g_memdup2(g_bytes_get_data(packed, NULL), size);
        bytes[i] ^= 0x40;
        g_autoptr(GBytes) damaged = g_bytes_new_take(bytes, size);
        g_autoptr(NlIndex) index = nl_index_new();
        nl_index_merge(index, damaged);
        for (NlId id = 0; id < index->symbols->len; id++) {
            const NlSymbol *symbol = nl_index_symbol(index, id);
            cr_expect(symbol->name < index->texts->len && symbol->scope < index->scopes->len &&
                      symbol->place.file < index->files->len && symbol->kind <= NL_KIND_UNSTYLED);
        }
    }
}
