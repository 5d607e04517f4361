/* Turns an index into bytes, and merges such bytes into another index.
 *
 * The bytes are a header, each table's records as they lie in memory, and then the texts, each
 * ending in NUL. Only the build that wrote them reads them. */
#include "index/index.h"

#include <stddef.h>
#include <string.h>

/* Tables with 8-byte keys come first, which keeps every record aligned. */
typedef enum {
    SCOPES,
    SYMBOLS,
    FILES,
    USES,
    LINKS,
    PINS,
    MARKS,
    INCLUSIONS,
    TEXTS
} Table;
enum {
    MAX_ID_FIELDS = 7
};

typedef struct {
    uint32_t counts[TEXTS + 1];
    uint32_t text_bytes;
} Header;

typedef struct {
    uint8_t offset;
    uint8_t target; /* Table */
} IdField;

/* Where a table lies in NlIndex, and which fields of its records are ids. */
typedef struct {
    size_t table_offset;
    size_t record_size;
    size_t field_count;
    IdField fields[MAX_ID_FIELDS];
} Layout;

// clang-format off
static const Layout layouts[TEXTS] = {
    [SCOPES] = {offsetof(NlIndex, scopes), sizeof(NlScope), 3, {
        {offsetof(NlScope, parent), SCOPES}, {offsetof(NlScope, owner), SYMBOLS},
        {offsetof(NlScope, start.file), FILES}}},
    [SYMBOLS] = {offsetof(NlIndex, symbols), sizeof(NlSymbol), 6, {
        {offsetof(NlSymbol, name), TEXTS}, {offsetof(NlSymbol, scope), SCOPES},
        {offsetof(NlSymbol, body), SCOPES}, {offsetof(NlSymbol, place.file), FILES},
        {offsetof(NlSymbol, type), TEXTS}, {offsetof(NlSymbol, detail), TEXTS}}},
    [FILES] = {offsetof(NlIndex, files), sizeof(NlFile), 1, {
        {offsetof(NlFile, path), TEXTS}}},
    [USES] = {offsetof(NlIndex, uses), sizeof(NlUse), 4, {
        {offsetof(NlUse, place.file), FILES}, {offsetof(NlUse, name), TEXTS},
        {offsetof(NlUse, symbol), SYMBOLS}, {offsetof(NlUse, scope), SCOPES}}},
    [LINKS] = {offsetof(NlIndex, links), sizeof(NlLink), 2, {
        {offsetof(NlLink, from), SYMBOLS}, {offsetof(NlLink, to), SYMBOLS}}},
    [PINS] = {offsetof(NlIndex, pins), sizeof(NlPin), 4, {
        {offsetof(NlPin, symbol), SYMBOLS}, {offsetof(NlPin, place.file), FILES},
        {offsetof(NlPin, new_name), TEXTS}, {offsetof(NlPin, why), TEXTS}}},
    [MARKS] = {offsetof(NlIndex, marks), sizeof(NlMark), 5, {
        {offsetof(NlMark, start.file), FILES}, {offsetof(NlMark, symbol), SYMBOLS},
        {offsetof(NlMark, scope), SCOPES}, {offsetof(NlMark, text), TEXTS},
        {offsetof(NlMark, detail), TEXTS}}},
    [INCLUSIONS] = {offsetof(NlIndex, inclusions), sizeof(NlInclusion), 2, {
        {offsetof(NlInclusion, file), FILES}, {offsetof(NlInclusion, unit), FILES}}},
};
// clang-format on

/* Packed bytes, opened. */
typedef struct {
    Header header;
    const char *records[TEXTS + 1];
    NlId *new_ids[TEXTS + 1];
} Packed;

static GArray *table_of(const NlIndex *index, Table table)
{
    return G_STRUCT_MEMBER(GArray *, index, layouts[table].table_offset);
}

GBytes *nl_index_pack(const NlIndex *index)
{
    Header header = {.counts[TEXTS] = index->texts->len};
    size_t size = sizeof header;

    for (NlText text = 0; text < index->texts->len; text++)
        header.text_bytes += strlen(nl_index_text(index, text)) + 1;
    for (Table table = 0; table < TEXTS; table++) {
        header.counts[table] = table_of(index, table)->len;
        size += header.counts[table] * layouts[table].record_size;
    }
    size += header.text_bytes;

    char *bytes = g_malloc(size);
    char *next = mempcpy(bytes, &header, sizeof header);
    for (Table table = 0; table < TEXTS; table++) {
        if (header.counts[table])
            next = mempcpy(next, table_of(index, table)->data,
                           header.counts[table] * layouts[table].record_size);
    }
    for (NlText text = 0; text < index->texts->len; text++)
        next = stpcpy(next, nl_index_text(index, text)) + 1;
    return g_bytes_new_take(bytes, size);
}

static bool open_packed(Packed *packed, const char *bytes, size_t size)
{
    size_t used = sizeof packed->header;

    if (size < used)
        return false;
    memcpy(&packed->header, bytes, used);
    for (Table table = 0; table <= TEXTS && used <= size; table++) {
        packed->records[table] = bytes + used;
        used += table == TEXTS ? packed->header.text_bytes
                               : packed->header.counts[table] * layouts[table].record_size;
    }
    return used == size && packed->header.text_bytes;
}

static bool has_sound_texts(const Packed *packed)
{
    const char *texts = packed->records[TEXTS];
    uint32_t count = 0;

    for (uint32_t i = 0; i < packed->header.text_bytes; i++)
        count += !texts[i];
    return count == packed->header.counts[TEXTS] && !texts[packed->header.text_bytes - 1];
}

static bool has_sound_ids(const Packed *packed, Table table)
{
    const Layout *layout = &layouts[table];
    const char *record = packed->records[table];

    for (uint32_t i = 0; i < packed->header.counts[table]; i++, record += layout->record_size) {
        for (const IdField *field = layout->fields; field < layout->fields + layout->field_count;
             field++) {
            NlId id;
            memcpy(&id, record + field->offset, sizeof id);
            if (id >= packed->header.counts[field->target])
                return false;
        }
    }
    return true;
}

static bool has_sound_symbols(const Packed *packed)
{
    for (uint32_t i = 0; i < packed->header.counts[SYMBOLS]; i++) {
        const char *symbol = packed->records[SYMBOLS] + (i * sizeof(NlSymbol));
        if ((uint8_t)symbol[offsetof(NlSymbol, kind)] > NL_KIND_UNSTYLED ||
            (uint8_t)symbol[offsetof(NlSymbol, language)] >= NL_LANGUAGE_COUNT)
            return false;
    }
    return true;
}

static bool is_sound(const Packed *packed)
{
    for (Table table = 0; table < TEXTS; table++) {
        if (!has_sound_ids(packed, table))
            return false;
    }
    return has_sound_texts(packed) && has_sound_symbols(packed);
}

/* Copies a record out, with its ids translated. Ids of tables not merged yet become NL_NONE. */
static inline void read_record(const Packed *packed, Table table, uint32_t position, void *record)
{
    const Layout *layout = &layouts[table];

    memcpy(record, packed->records[table] + (position * layout->record_size), layout->record_size);
    for (size_t i = 0; i < layout->field_count; i++) {
        NlId *id = G_STRUCT_MEMBER_P(record, layout->fields[i].offset);
        *id = packed->new_ids[layout->fields[i].target][*id];
    }
}

static void merge_texts_and_files(NlIndex *index, const Packed *packed)
{
    const char *text = packed->records[TEXTS];

    for (NlText id = 0; id < packed->header.counts[TEXTS]; id++, text += strlen(text) + 1)
        packed->new_ids[TEXTS][id] = nl_index_intern(index, text);
    for (NlId id = 1; id < packed->header.counts[FILES]; id++) {
        NlFile file;
        read_record(packed, FILES, id, &file);
        packed->new_ids[FILES][id] =
            nl_index_add_file(index, nl_index_text(index, file.path), file.type, file.flags);
    }
}

static void merge_scopes_and_symbols(NlIndex *index, const Packed *packed)
{
    NlId first_new_scope = index->scopes->len;
    NlScope scope;
    NlSymbol symbol;

    for (NlId id = 1; id < packed->header.counts[SCOPES]; id++) {
        read_record(packed, SCOPES, id, &scope);
        packed->new_ids[SCOPES][id] = nl_index_add_scope(index, scope);
    }
    for (NlId id = 1; id < packed->header.counts[SYMBOLS]; id++) {
        read_record(packed, SYMBOLS, id, &symbol);
        packed->new_ids[SYMBOLS][id] = nl_index_add_symbol(index, symbol);
    }
    /* Only now do all parents and owners have ids. */
    for (NlId id = 1; id < packed->header.counts[SCOPES]; id++) {
        NlScope *merged = nl_index_scope(index, packed->new_ids[SCOPES][id]);
        read_record(packed, SCOPES, id, &scope);
        if (packed->new_ids[SCOPES][id] >= first_new_scope)
            merged->parent = scope.parent;
        if (!merged->owner)
            merged->owner = scope.owner;
    }
}

static void append_table(NlIndex *index, const Packed *packed, Table table)
{
    GArray *records = table_of(index, table);
    size_t first = records->len;

    g_array_set_size(records, first + packed->header.counts[table]);
    for (uint32_t i = 0; i < packed->header.counts[table]; i++)
        read_record(packed, table, i, records->data + ((first + i) * layouts[table].record_size));
}

bool nl_index_merge(NlIndex *index, GBytes *packed_bytes)
{
    size_t size = 0;
    const char *bytes = g_bytes_get_data(packed_bytes, &size);
    Packed packed = {0};

    if (!open_packed(&packed, bytes, size) || !is_sound(&packed))
        return false;

    const uint32_t *counts = packed.header.counts;
    g_autofree NlId *ids =
        g_new0(NlId, (size_t)counts[SCOPES] + counts[SYMBOLS] + counts[FILES] + counts[TEXTS]);
    packed.new_ids[SCOPES] = ids;
    packed.new_ids[SYMBOLS] = packed.new_ids[SCOPES] + counts[SCOPES];
    packed.new_ids[FILES] = packed.new_ids[SYMBOLS] + counts[SYMBOLS];
    packed.new_ids[TEXTS] = packed.new_ids[FILES] + counts[FILES];

    merge_texts_and_files(index, &packed);
    merge_scopes_and_symbols(index, &packed);
    for (Table table = USES; table < TEXTS; table++)
        append_table(index, &packed, table);
    return true;
}
