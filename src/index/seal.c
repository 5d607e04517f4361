/* Sorts the tables that have no ids, and finds runs of records in them.
 *
 * Their records consist of 32-bit fields alone, so one ordering serves them all. */
#include "index/index.h"

#include <stdlib.h>
#include <string.h>

static int compare_fields(const uint32_t *one, const uint32_t *other, size_t field_count)
{
    for (size_t i = 0; i < field_count; i++) {
        if (one[i] != other[i])
            return one[i] < other[i] ? -1 : 1;
    }
    return 0;
}

static int compare_records(const void *one, const void *other, void *record_size)
{
    return compare_fields(one, other, *(size_t *)record_size / sizeof(uint32_t));
}

static void sort_without_repeats(GArray *table)
{
    size_t size = g_array_get_element_size(table);
    size_t kept = 0;

    g_array_sort_with_data(table, compare_records, &size);
    for (size_t i = 0; i < table->len; i++) {
        const char *record = table->data + (i * size);
        if (!kept || memcmp(table->data + ((kept - 1) * size), record, size) != 0)
            memmove(table->data + (kept++ * size), record, size);
    }
    g_array_set_size(table, kept);
}

void nl_index_seal(NlIndex *index)
{
    GArray *tables[] = {index->uses, index->links, index->pins, index->marks, index->inclusions};

    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        sort_without_repeats(tables[i]);
}

/* The position of the first record whose leading fields compare with `key` as `least` or more. */
static size_t bound(GArray *table, const uint32_t *key, size_t field_count, int least)
{
    size_t size = g_array_get_element_size(table);
    size_t low = 0;
    size_t high = table->len;

    while (low < high) {
        size_t middle = low + ((high - low) / 2);
        const void *record = table->data + (middle * size);
        if (compare_fields(record, key, field_count) < least)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const void *find_run(GArray *table, const uint32_t *key, size_t field_count, size_t *count)
{
    size_t first = bound(table, key, field_count, 0);

    *count = bound(table, key, field_count, 1) - first;
    return *count ? table->data + (first * g_array_get_element_size(table)) : NULL;
}

const NlMark *nl_index_marks(const NlIndex *index, uint32_t kind, size_t *count)
{
    return find_run(index->marks, &kind, 1, count);
}

const NlMark *nl_index_marks_in(const NlIndex *index, uint32_t kind, NlId file, size_t *count)
{
    return find_run(index->marks, (uint32_t[]){kind, file}, 2, count);
}

const NlLink *nl_index_links(const NlIndex *index, NlLinkKind kind, size_t *count)
{
    return find_run(index->links, (uint32_t[]){kind}, 1, count);
}

const NlLink *nl_index_links_from(const NlIndex *index, NlLinkKind kind, NlId from, size_t *count)
{
    return find_run(index->links, (uint32_t[]){kind, from}, 2, count);
}

const NlUse *nl_index_uses_at(const NlIndex *index, NlPlace place, size_t *count)
{
    return find_run(index->uses, (uint32_t[]){place.file, place.offset}, 2, count);
}

const NlPin *nl_index_pins(const NlIndex *index, NlId symbol, size_t *count)
{
    return find_run(index->pins, &symbol, 1, count);
}

const NlInclusion *nl_index_inclusions(const NlIndex *index, NlId file, size_t *count)
{
    return find_run(index->inclusions, &file, 1, count);
}

bool nl_index_files_meet(const NlIndex *index, NlId one, NlId other)
{
    size_t one_count = 0;
    size_t other_count = 0;
    const NlInclusion *ones = nl_index_inclusions(index, one, &one_count);
    const NlInclusion *others = nl_index_inclusions(index, other, &other_count);

    for (size_t i = 0, j = 0; i < one_count && j < other_count;) {
        if (ones[i].unit == others[j].unit)
            return true;
        if (ones[i].unit < others[j].unit)
            i++;
        else
            j++;
    }
    return one == other;
}

static bool is_main_file(const NlIndex *index, NlId file)
{
    NlFileType type = nl_index_file(index, file)->type;

    return type == NL_FILE_C || type == NL_FILE_CPP;
}

bool nl_index_files_may_meet(const NlIndex *index, NlId one, NlId other)
{
    size_t count = 0;

    if (nl_index_files_meet(index, one, other))
        return true;
    return !(is_main_file(index, one) && is_main_file(index, other)) &&
           (!nl_index_inclusions(index, one, &count) || !nl_index_inclusions(index, other, &count));
}
