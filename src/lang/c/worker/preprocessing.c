/* The macros that a unit defines and expands, and the branches that it skips. */
#include "lang/c/worker/extract.h"

#include <string.h>

/* Where the macros that the compiler or a -D flag defines are said to be. */
static const char command_line[] = "<command line>";

/* The one word that an object-like macro stands for, as in `#define open_file fopen`. */
static NlText alias_target(NlIndex *facts, const char *body)
{
    const char *start = body + strspn(body, " \t");
    const char *end = start;

    while (nl_is_word_byte(*end))
        end++;
    bool is_alone = strchr("\r\n", end[strspn(end, " \t")]) != NULL;
    return is_alone && !g_ascii_isdigit(*start) ? nl_index_intern_bytes(facts, start, end - start)
                                                : NL_NONE;
}

/* Adds the macro to the current part. */
static NlId add_macro(NlCUnit *unit, NlCSpot spot, const char *name)
{
    NlText text = nl_index_intern(unit->facts, name);

    if (!spot.file) {
        NlPlace nowhere = {nl_index_add_file(unit->facts, command_line, NL_FILE_OTHER, 0), 0};
        return nl_c_add_macro(unit->facts, text, nowhere, 0);
    }
    const char *body = nl_c_unit_text(unit, spot.file) + spot.offset + strlen(name);
    NlId id = nl_c_add_macro(unit->facts, text, nl_c_place(unit, spot),
                             *body == '(' ? NL_SYMBOL_CALLABLE : 0);
    NlText target = alias_target(unit->facts, body);
    if (target) {
        nl_index_symbol(unit->facts, id)->detail = target;
        nl_index_symbol(unit->facts, id)->flags |= NL_SYMBOL_ALIAS;
    }
    return id;
}

static void add_definition(NlCUnit *unit, CXCursor definition)
{
    NlCSpot spot = nl_c_spelling(unit, unit->clang->getCursorLocation(definition));
    bool is_own = spot.file && !spot.file->is_outside;
    if (!is_own && !unit->wanted)
        return;

    g_autofree char *name = nl_c_cursor_name(unit, definition);
    if ((!is_own && !nl_c_unit_wants(unit, name)) || (spot.file && !nl_c_spells(unit, spot, name)))
        return;
    nl_c_unit_enter(unit, spot.file ? spot.file : unit->main_file);
    NlId macro = add_macro(unit, spot, name);
    if (!spot.file) {
        NlIndex *facts = unit->facts;
        nl_index_add_inclusion(facts, nl_index_symbol(facts, macro)->place.file,
                               nl_c_place(unit, (NlCSpot){unit->main_file, 0}).file);
    }
}

static void add_expansion(NlCUnit *unit, CXCursor expansion)
{
    const NlClang *clang = unit->clang;
    g_autofree char *name = nl_c_cursor_name(unit, expansion);
    if (!nl_c_unit_wants(unit, name))
        return;

    NlCSpot spot = nl_c_spelling(unit, clang->getCursorLocation(expansion));
    CXCursor definition = clang->getCursorReferenced(expansion);
    if (definition.kind != CXCursor_MacroDefinition || !nl_c_spells(unit, spot, name))
        return;
    NlCSpot defined = nl_c_spelling(unit, clang->getCursorLocation(definition));
    if (spot.file->is_outside && (!defined.file || defined.file->is_outside))
        return;
    nl_c_unit_enter(unit, spot.file);
    NlUse use = {.symbol = add_macro(unit, defined, name), .scope = unit->scope};
    use.place = nl_c_place(unit, spot);
    use.name = nl_index_intern(unit->facts, name);
    nl_index_add_use(unit->facts, use);
}

/* Shows whether the unit depends on a header that only the prefix includes. */
static void note_origin(NlCUnit *unit, CXCursor expansion)
{
    CXCursor definition = unit->clang->getCursorReferenced(expansion);
    NlCUnitFile *file = nl_c_spelling(unit, unit->clang->getCursorLocation(definition)).file;

    if (file && !file->is_outside)
        file->is_read = true;
}

void nl_c_add_preprocessing(NlCUnit *unit, CXCursor cursor)
{
    if (cursor.kind == CXCursor_MacroDefinition)
        add_definition(unit, cursor);
    else if (cursor.kind == CXCursor_MacroExpansion && unit->wanted)
        add_expansion(unit, cursor);
    else if (cursor.kind == CXCursor_MacroExpansion && unit->has_prefix)
        note_origin(unit, cursor);
}

void nl_c_add_skipped_branches(NlCUnit *unit)
{
    const NlClang *clang = unit->clang;
    CXSourceRangeList *skipped = clang->getAllSkippedRanges(unit->parsed);

    for (unsigned i = 0; i < skipped->count; i++) {
        NlCSpot start = nl_c_spelling(unit, clang->getRangeStart(skipped->ranges[i]));
        NlCSpot end = nl_c_spelling(unit, clang->getRangeEnd(skipped->ranges[i]));
        if (!start.file || start.file->is_outside)
            continue;
        nl_c_unit_enter(unit, start.file);
        nl_index_add_mark(unit->facts, (NlMark){.kind = NL_C_MARK_SKIPPED,
                                                .start = nl_c_place(unit, start),
                                                .end = end.offset});
    }
    clang->disposeSourceRangeList(skipped);
}
