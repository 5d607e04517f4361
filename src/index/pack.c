/* Turns an index into bytes. */
#include "index/packed.h"

#include <string.h>

// clang-format off
#define TABLE(name, Record) offsetof(NlIndex, name), sizeof(Record) / sizeof(uint32_t)
#define ID(Record, field, table) [NL_COLUMN_OF(Record, field)] = {true, false, NL_TABLE_##table}
#define CHAIN(Record, field) [NL_COLUMN_OF(Record, field)] = {.is_chain = true}

const NlLayout nl_layouts[NL_TABLE_TEXTS] = {
    [NL_TABLE_FILES] = {TABLE(files, NlFile), {ID(NlFile, path, TEXTS)}},
    [NL_TABLE_SCOPES] = {TABLE(scopes, NlScope), {
        ID(NlScope, parent, SCOPES), ID(NlScope, owner, SYMBOLS), ID(NlScope, start.file, FILES),
        CHAIN(NlScope, first_member), CHAIN(NlScope, last_member)}},
    [NL_TABLE_SYMBOLS] = {TABLE(symbols, NlSymbol), {
        ID(NlSymbol, name, TEXTS), ID(NlSymbol, scope, SCOPES), ID(NlSymbol, body, SCOPES),
        ID(NlSymbol, place.file, FILES), ID(NlSymbol, type, TEXTS), ID(NlSymbol, detail, TEXTS),
        CHAIN(NlSymbol, next_member), CHAIN(NlSymbol, next_namesake)}},
    [NL_TABLE_USES] = {TABLE(uses, NlUse), {
        ID(NlUse, place.file, FILES), ID(NlUse, name, TEXTS), ID(NlUse, symbol, SYMBOLS),
        ID(NlUse, scope, SCOPES)}},
    [NL_TABLE_LINKS] = {TABLE(links, NlLink), {ID(NlLink, from, SYMBOLS), ID(NlLink, to, SYMBOLS)}},
    [NL_TABLE_PINS] = {TABLE(pins, NlPin), {
        ID(NlPin, symbol, SYMBOLS), ID(NlPin, place.file, FILES), ID(NlPin, new_name, TEXTS),
        ID(NlPin, why, TEXTS)}},
    [NL_TABLE_MARKS] = {TABLE(marks, NlMark), {
        ID(NlMark, start.file, FILES), ID(NlMark, symbol, SYMBOLS), ID(NlMark, scope, SCOPES),
        ID(NlMark, text, TEXTS), ID(NlMark, detail, TEXTS)}},
    [NL_TABLE_INCLUSIONS] = {TABLE(inclusions, NlInclusion), {
        ID(NlInclusion, file, FILES), ID(NlInclusion, unit, FILES)}},
};
// clang-format on

typedef struct {
    const NlIndex *index;
    NlPackedHeader header;
    GByteArray *bytes;
    NlId *symbol_ids; /* each symbol's id in the bytes; NL_NONE if it is left out */
    NlText *text_ids; /* likewise; a text gets its id when it is first met */
    GString *texts;
} Packer;

static NlText pack_text(Packer *packer, NlText text)
{
    if (text && !packer->text_ids[text]) {
        const char *spelling = nl_index_text(packer->index, text);

        packer->text_ids[text] = packer->header.counts[NL_TABLE_TEXTS]++;
        g_string_append_len(packer->texts, spelling, (gssize)strlen(spelling) + 1);
    }
    return packer->text_ids[text];
}

static uint32_t pack_value(Packer *packer, NlColumnRole role, uint32_t value)
{
    if (role.is_id && role.target == NL_TABLE_TEXTS)
        return pack_text(packer, value);
    if (role.is_id && role.target == NL_TABLE_SYMBOLS)
        return packer->symbol_ids[value];
    return role.is_chain ? 0 : value;
}

static void write_column(GByteArray *bytes, const uint32_t *values, uint32_t count)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < count; i++)
        bits |= values[i];
    uint8_t width = bits > UINT16_MAX ? 4 : (bits > 0) + (bits > UINT8_MAX);

    g_byte_array_append(bytes, &width, 1);
    size_t start = bytes->len;
    uint8_t *column = g_byte_array_set_size(bytes, start + ((size_t)count * width))->data + start;
    for (size_t i = 0; width == sizeof(uint8_t) && i < count; i++)
        column[i] = (uint8_t)values[i];
    for (size_t i = 0; width == sizeof(uint16_t) && i < count; i++)
        memcpy(column + (i * sizeof(uint16_t)), &(uint16_t){values[i]}, sizeof(uint16_t));
    if (width == sizeof(uint32_t))
        memcpy(column, values, count * sizeof(uint32_t));
}

static void write_table(Packer *packer, NlTable table)
{
    const NlLayout *layout = &nl_layouts[table];
    const GArray *records = nl_index_table(packer->index, table);
    g_autofree uint32_t *values = g_new(uint32_t, records->len);

    for (unsigned column = 0; records->len && column < layout->column_count; column++) {
        uint32_t count = 0;
        for (size_t i = 0; i < records->len; i++) {
            uint32_t value;
            if (table == NL_TABLE_SYMBOLS && i && !packer->symbol_ids[i])
                continue;
            memcpy(&value, records->data + (((i * layout->column_count) + column) * sizeof value),
                   sizeof value);
            values[count++] = pack_value(packer, layout->roles[column], value);
        }
        write_column(packer->bytes, values, count);
        packer->header.counts[table] = count;
    }
}

GBytes *nl_index_pack_without(const NlIndex *index, const bool *left_out)
{
    g_autofree NlId *symbol_ids = g_new0(NlId, index->symbols->len);
    g_autofree NlText *text_ids = g_new0(NlText, index->texts->len);
    g_autoptr(GString) texts = g_string_new_len("", 1);
    Packer packer = {.index = index,
                     .header.counts[NL_TABLE_TEXTS] = 1,
                     .bytes = g_byte_array_set_size(g_byte_array_new(), sizeof packer.header),
                     .symbol_ids = symbol_ids,
                     .text_ids = text_ids,
                     .texts = texts};

    for (NlId id = 1, next = 1; id < index->symbols->len; id++)
        symbol_ids[id] = left_out && left_out[id] ? NL_NONE : next++;
    for (NlTable table = 0; table < NL_TABLE_TEXTS; table++)
        write_table(&packer, table);
    g_byte_array_append(packer.bytes, (const uint8_t *)texts->str, texts->len);
    packer.header.text_bytes = texts->len;
    memcpy(packer.bytes->data, &packer.header, sizeof packer.header);
    return g_byte_array_free_to_bytes(packer.bytes);
}

GBytes *nl_index_pack(const NlIndex *index)
{
    return nl_index_pack_without(index, NULL);
}
