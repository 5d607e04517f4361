/* Checks packed facts, and adds them to an index under new ids. */
#include "index/packed.h"

#include <limits.h>
#include <string.h>

typedef struct {
    const uint8_t *values;
    uint8_t width;
} Column;

/* Packed bytes, opened. */
struct NlMerge {
    GBytes *bytes;
    NlPackedHeader header;
    Column columns[NL_TABLE_TEXTS][NL_MAX_COLUMNS];
    const char *texts;
    NlId *new_ids[NL_TABLE_COUNT];
};

/* With a constant `width` this is one load, which is why loops are written out for each. */
static inline uint32_t value_at(const uint8_t *values, unsigned width, size_t row)
{
    uint16_t narrow;
    uint32_t wide;

    if (width == sizeof narrow)
        return *(uint16_t *)memcpy(&narrow, values + (row * width), sizeof narrow);
    if (width == sizeof wide)
        return *(uint32_t *)memcpy(&wide, values + (row * width), sizeof wide);
    return width ? values[row] : 0;
}

#define EACH_VALUE_AT_WIDTH(value, row, column, count, size, statement)          \
    for (size_t row = 0; (column).width == (size) && (row) < (count); (row)++) { \
        uint32_t value = value_at((column).values, size, row);                   \
        statement;                                                               \
    }

/* Runs `statement` for each value of a column, unless all are zero. */
#define EACH_VALUE(value, row, column, count, statement)                        \
    EACH_VALUE_AT_WIDTH(value, row, column, count, sizeof(uint8_t), statement)  \
    EACH_VALUE_AT_WIDTH(value, row, column, count, sizeof(uint16_t), statement) \
    EACH_VALUE_AT_WIDTH(value, row, column, count, sizeof(uint32_t), statement)

static uint32_t largest_value(Column column, uint32_t count)
{
    uint32_t largest = 0;

    EACH_VALUE(value, row, column, count, largest = MAX(largest, value))
    return largest;
}

/* Moves `next` past the table. Returns false if it runs over `end`, or an id leads nowhere. */
static bool open_table(NlMerge *packed, NlTable table, const uint8_t **next, const uint8_t *end)
{
    const uint32_t *counts = packed->header.counts;
    size_t row_bytes = 0;

    for (unsigned i = 0; counts[table] && i < nl_layouts[table].column_count; i++) {
        NlColumnRole role = nl_layouts[table].roles[i];
        if (*next == end)
            return false;
        Column column = {*next + 1, **next};
        size_t size = (size_t)column.width * counts[table];
        if (column.width > sizeof(uint32_t) || column.width & (column.width - 1) ||
            size > (size_t)(end - column.values) ||
            (role.is_id && largest_value(column, counts[table]) >= counts[role.target]))
            return false;
        packed->columns[table][i] = column;
        *next = column.values + size;
        row_bytes += column.width;
    }
    /* Otherwise a few bytes could ask for billions of empty records. */
    return row_bytes || counts[table] <= 1;
}

static bool has_sound_texts(const NlMerge *packed)
{
    uint32_t size = packed->header.text_bytes;
    uint32_t count = 0;

    for (uint32_t i = 0; i < size; i++)
        count += !packed->texts[i];
    return size && count == packed->header.counts[NL_TABLE_TEXTS] && !packed->texts[size - 1];
}

/* The largest value of a symbol's one-byte field. */
static uint8_t largest_byte(const NlMerge *packed, size_t offset)
{
    Column column = packed->columns[NL_TABLE_SYMBOLS][offset / sizeof(uint32_t)];
    unsigned shift = offset % sizeof(uint32_t) * CHAR_BIT;
    uint8_t largest = 0;

    EACH_VALUE(value, row, column, packed->header.counts[NL_TABLE_SYMBOLS],
               largest = MAX(largest, (uint8_t)(GUINT32_TO_LE(value) >> shift)))
    return largest;
}

static bool open_packed(NlMerge *packed, const uint8_t *bytes, size_t size)
{
    if (size < sizeof packed->header)
        return false;
    const uint8_t *next = bytes + sizeof packed->header;

    memcpy(&packed->header, bytes, sizeof packed->header);
    for (NlTable table = 0; table < NL_TABLE_TEXTS; table++) {
        if (!open_table(packed, table, &next, bytes + size))
            return false;
    }
    packed->texts = (const char *)next;
    return next - bytes + (size_t)packed->header.text_bytes == size && has_sound_texts(packed) &&
           largest_byte(packed, offsetof(NlSymbol, kind)) <= NL_KIND_UNSTYLED &&
           largest_byte(packed, offsetof(NlSymbol, language)) < NL_LANGUAGE_COUNT;
}

static inline void put_value(char *field, uint32_t value)
{
    memcpy(field, &value, sizeof value);
}

/* Fills zeroed records, with their ids translated. Ids of tables not merged yet become NL_NONE. */
static void *read_table(const NlMerge *packed, NlTable table, void *records)
{
    const NlLayout *layout = &nl_layouts[table];
    size_t count = packed->header.counts[table];
    size_t size = layout->column_count * sizeof(uint32_t);

    for (unsigned i = 0; count && i < layout->column_count; i++) {
        Column column = packed->columns[table][i];
        const NlId *ids = packed->new_ids[layout->roles[i].target];
        char *fields = (char *)records + (i * sizeof(uint32_t));

        if (layout->roles[i].is_id) {
            EACH_VALUE(value, row, column, count, put_value(fields + (row * size), ids[value]))
        } else {
            EACH_VALUE(value, row, column, count, put_value(fields + (row * size), value))
        }
    }
    return records;
}

static void merge_files(NlIndex *index, const NlMerge *packed)
{
    const uint32_t *counts = packed->header.counts;
    g_autofree NlFile *files =
        read_table(packed, NL_TABLE_FILES, g_new0(NlFile, counts[NL_TABLE_FILES]));
    for (NlId id = 1; id < counts[NL_TABLE_FILES]; id++)
        packed->new_ids[NL_TABLE_FILES][id] = nl_index_add_file_record(index, files[id]);
}

static NlId scope_field(const NlMerge *packed, NlId scope, size_t column_number)
{
    Column column = packed->columns[NL_TABLE_SCOPES][column_number];
    NlTable target = nl_layouts[NL_TABLE_SCOPES].roles[column_number].target;

    return packed->new_ids[target][value_at(column.values, column.width, scope)];
}

static void merge_scopes_and_symbols(NlIndex *index, const NlMerge *packed)
{
    uint32_t scope_count = packed->header.counts[NL_TABLE_SCOPES];
    uint32_t symbol_count = packed->header.counts[NL_TABLE_SYMBOLS];
    NlId *scope_ids = packed->new_ids[NL_TABLE_SCOPES];
    NlId first_new_scope = index->scopes->len;

    g_autofree NlScope *scopes = read_table(packed, NL_TABLE_SCOPES, g_new0(NlScope, scope_count));
    for (NlId id = 1; id < scope_count; id++)
        scope_ids[id] = nl_index_add_scope(index, scopes[id]);

    g_autofree NlSymbol *symbols =
        read_table(packed, NL_TABLE_SYMBOLS, g_new0(NlSymbol, symbol_count));
    for (NlId id = 1; id < symbol_count; id++)
        packed->new_ids[NL_TABLE_SYMBOLS][id] = nl_index_add_symbol(index, symbols[id]);

    /* Only now do all parents and owners have ids. */
    for (NlId id = 1; id < scope_count; id++) {
        NlScope *merged = nl_index_scope(index, scope_ids[id]);
        if (scope_ids[id] >= first_new_scope)
            merged->parent = scope_field(packed, id, NL_COLUMN_OF(NlScope, parent));
        if (!merged->owner)
            merged->owner = scope_field(packed, id, NL_COLUMN_OF(NlScope, owner));
    }
}

static void append_table(NlIndex *index, const NlMerge *packed, NlTable table)
{
    GArray *records = nl_index_table(index, table);
    size_t first = records->len;

    if (!packed->header.counts[table])
        return;
    g_array_set_size(records, first + packed->header.counts[table]);
    read_table(packed, table, records->data + (first * g_array_get_element_size(records)));
}

NlMerge *nl_index_begin_merge(NlIndex *index, GBytes *packed_bytes)
{
    g_autofree NlMerge *merge = g_new0(NlMerge, 1);

    if (!open_packed(merge, g_bytes_get_data(packed_bytes, NULL), g_bytes_get_size(packed_bytes)))
        return NULL;

    uint32_t count = merge->header.counts[NL_TABLE_TEXTS];
    const char *text = merge->texts;
    merge->bytes = g_bytes_ref(packed_bytes);
    merge->new_ids[NL_TABLE_TEXTS] = g_new(NlText, count);
    for (NlText id = 0; id < count; id++, text += strlen(text) + 1)
        merge->new_ids[NL_TABLE_TEXTS][id] = nl_index_intern(index, text);
    return g_steal_pointer(&merge);
}

void nl_index_finish_merge(NlIndex *index, NlMerge *merge)
{
    for (NlTable table = 0; table < NL_TABLE_USES; table++)
        merge->new_ids[table] = g_new0(NlId, merge->header.counts[table]);
    merge_files(index, merge);
    merge_scopes_and_symbols(index, merge);
    for (NlTable table = NL_TABLE_USES; table < NL_TABLE_TEXTS; table++)
        append_table(index, merge, table);

    for (NlTable table = 0; table < NL_TABLE_COUNT; table++)
        g_free(merge->new_ids[table]);
    g_bytes_unref(merge->bytes);
    g_free(merge);
}

bool nl_index_merge(NlIndex *index, GBytes *packed_bytes)
{
    NlMerge *merge = nl_index_begin_merge(index, packed_bytes);

    if (!merge)
        return false;
    nl_index_finish_merge(index, merge);
    return true;
}
