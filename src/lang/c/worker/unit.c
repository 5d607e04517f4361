/* The files of a parsed unit, their parts, and small questions about cursors. */
#include "lang/c/worker/unit.h"

#include <string.h>

NlCUnitFile *nl_c_unit_file(NlCUnit *unit, CXFile handle)
{
    if (!handle)
        return NULL;
    NlCUnitFile *file = g_hash_table_lookup(unit->file_by_handle, handle);
    if (file)
        return file;

    g_autofree char *name = nl_clang_take(unit->clang, unit->clang->getFileName(handle));
    const char *path = nl_rebase(unit->rebaser, ".", name);
    file = g_new(NlCUnitFile, 1);
    *file = (NlCUnitFile){
        .handle = handle,
        .path = path,
        .key = nl_c_key_text(0, path),
        .is_outside = nl_c_is_outside(path),
        .is_header = nl_c_file_type(path) == NL_FILE_HEADER,
    };
    g_ptr_array_add(unit->files, file);
    g_hash_table_insert(unit->file_by_handle, handle, file);
    return file;
}

static void free_file(void *data)
{
    NlCUnitFile *file = data;

    nl_source_free(file->source);
    nl_index_free(file->part);
    g_clear_pointer(&file->symbols, g_hash_table_unref);
    g_free(file);
}

static void note_inclusion(CXFile handle, CXSourceLocation *stack, unsigned depth, void *data)
{
    (void)stack, (void)depth;
    if (handle)
        nl_c_unit_file(data, handle)->is_read = true;
}

void nl_c_unit_open(NlCUnit *unit)
{
    const NlClang *clang = unit->clang;
    CXSourceRange whole = clang->getCursorExtent(clang->getTranslationUnitCursor(unit->parsed));

    unit->file_by_handle = g_hash_table_new(NULL, NULL);
    unit->files = g_ptr_array_new_with_free_func(free_file);
    unit->errors = g_array_new(false, false, sizeof(NlCSpot));
    unit->main_file = nl_c_expansion(unit, clang->getRangeEnd(whole)).file;
    clang->getInclusions(unit->parsed, note_inclusion, unit);
}

void nl_c_unit_close(NlCUnit *unit)
{
    g_array_unref(unit->errors);
    g_ptr_array_unref(unit->files);
    g_hash_table_unref(unit->file_by_handle);
    unit->clang->disposeTranslationUnit(unit->parsed);
    if (unit->session)
        unit->clang->IndexAction_dispose(unit->session);
}

/* libclang has the text too, but loads all of a precompiled header's locations to find it. */
const NlSource *nl_c_unit_source(const NlCUnit *unit, NlCUnitFile *file)
{
    static const NlSource empty = {.text = ""};

    if (!file->source)
        file->source = nl_sources_read_raw(unit->sources, file->path, NULL);
    return file->source ? file->source : &empty;
}

const char *nl_c_unit_text(const NlCUnit *unit, NlCUnitFile *file)
{
    return nl_c_unit_source(unit, file)->text;
}

void nl_c_unit_enter(NlCUnit *unit, NlCUnitFile *file)
{
    if (!file->part) {
        file->part = nl_index_new();
        nl_index_add_file(file->part, file->path, NL_FILE_OTHER,
                          unit->is_cpp ? NL_FILE_SEEN_AS_CPP : NL_FILE_SEEN_AS_C);
    }
    unit->current = file;
    unit->facts = file->part;
    unit->scope = nl_c_global_scope(file->part);
}

static NlCSpot find_spot(NlCUnit *unit, __typeof__(clang_getFileLocation) *decompose,
                         CXSourceLocation location)
{
    CXFile handle = NULL;
    unsigned offset = 0;

    decompose(location, &handle, NULL, NULL, &offset);
    return (NlCSpot){nl_c_unit_file(unit, handle), handle ? offset : 0};
}

NlCSpot nl_c_spelling(NlCUnit *unit, CXSourceLocation location)
{
    return find_spot(unit, unit->clang->getSpellingLocation, location);
}

NlCSpot nl_c_expansion(NlCUnit *unit, CXSourceLocation location)
{
    return find_spot(unit, unit->clang->getExpansionLocation, location);
}

NlCSpot nl_c_extent(NlCUnit *unit, CXCursor cursor, uint32_t *end)
{
    const NlClang *clang = unit->clang;
    CXSourceRange extent = clang->getCursorExtent(cursor);
    NlCSpot first = find_spot(unit, clang->getFileLocation, clang->getRangeStart(extent));
    NlCSpot last = find_spot(unit, clang->getFileLocation, clang->getRangeEnd(extent));

    *end = last.file == first.file ? MAX(last.offset, first.offset) : first.offset;
    return first;
}

bool nl_c_spells(const NlCUnit *unit, NlCSpot spot, const char *name)
{
    if (!spot.file || !*name)
        return false;
    const NlSource *source = nl_c_unit_source(unit, spot.file);
    const char *text = source->text;
    size_t length = strlen(name);

    return spot.offset + length <= source->length &&
           memcmp(text + spot.offset, name, length) == 0 &&
           !nl_is_word_byte(text[spot.offset + length]);
}

NlPlace nl_c_place(NlCUnit *unit, NlCSpot spot)
{
    if (!spot.file)
        return (NlPlace){0};
    return (NlPlace){nl_index_add_file(unit->facts, spot.file->path, NL_FILE_OTHER, 0),
                     spot.offset};
}

char *nl_c_cursor_name(const NlCUnit *unit, CXCursor cursor)
{
    return nl_clang_take(unit->clang, unit->clang->getCursorSpelling(cursor));
}

bool nl_c_unit_wants(const NlCUnit *unit, const char *name)
{
    return unit->wanted && nl_wanted_has(unit->wanted, name, strlen(name));
}

typedef struct {
    CXCursor *children;
    unsigned limit;
    unsigned count;
} Collection;

static enum CXChildVisitResult collect_child(CXCursor child, CXCursor parent, void *data)
{
    Collection *collection = data;

    (void)parent;
    if (collection->count < collection->limit)
        collection->children[collection->count] = child;
    collection->count++;
    return CXChildVisit_Continue;
}

unsigned nl_c_children(const NlCUnit *unit, CXCursor parent, CXCursor *children, unsigned limit)
{
    Collection collection = {children, limit, 0};

    unit->clang->visitChildren(parent, collect_child, &collection);
    return collection.count;
}

static enum CXChildVisitResult find_child(CXCursor child, CXCursor parent, void *data)
{
    CXCursor *sought = data;

    (void)parent;
    if (child.kind != sought->kind)
        return CXChildVisit_Continue;
    *sought = child;
    return CXChildVisit_Break;
}

CXCursor nl_c_child_of_kind(const NlCUnit *unit, CXCursor parent, enum CXCursorKind kind)
{
    CXCursor sought = {.kind = kind};

    if (!unit->clang->visitChildren(parent, find_child, &sought))
        sought.kind = CXCursor_InvalidFile;
    return sought;
}
