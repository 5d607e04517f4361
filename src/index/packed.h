/* The layout of packed facts, which pack.c writes and merge.c reads. Only the build that wrote them
 * reads them.
 *
 * A header comes first, then the tables, then the texts, each ending in NUL. A table is stored by
 * columns, one for each 32 bits of its record. A column is a byte that gives its width, and then
 * its values at that width. One file's ids are small, so this takes a third of the records' room.
 */
#pragma once

#include "index/index.h"

typedef enum {
    NL_TABLE_FILES,
    NL_TABLE_SCOPES,
    NL_TABLE_SYMBOLS,
    NL_TABLE_USES,
    NL_TABLE_LINKS,
    NL_TABLE_PINS,
    NL_TABLE_MARKS,
    NL_TABLE_INCLUSIONS,
    NL_TABLE_TEXTS, /* the only one that has no columns */
    NL_TABLE_COUNT,
} NlTable;

typedef struct {
    uint32_t counts[NL_TABLE_COUNT];
    uint32_t text_bytes;
} NlPackedHeader;

#define NL_COLUMN_OF(Record, field) (offsetof(Record, field) / sizeof(uint32_t))
#define NL_MAX_COLUMNS (sizeof(NlSymbol) / sizeof(uint32_t))

typedef struct {
    bool is_id;
    bool is_chain;  /* the index makes it anew, so it is packed as zeroes */
    uint8_t target; /* the NlTable that an id points into */
} NlColumnRole;

typedef struct {
    size_t table_offset; /* in NlIndex */
    unsigned column_count;
    NlColumnRole roles[NL_MAX_COLUMNS];
} NlLayout;

extern const NlLayout nl_layouts[NL_TABLE_TEXTS];

static inline GArray *nl_index_table(const NlIndex *index, NlTable table)
{
    return G_STRUCT_MEMBER(GArray *, index, nl_layouts[table].table_offset);
}
