/* Compares words by edit distance. */
#include "words/nearest.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define MAX_WORD_BYTES 63

/* Insertions, deletions, substitutions and swaps of neighbours cost one each. Case is free. */
static size_t edit_distance(const char *one, const char *other)
{
    size_t rows = strnlen(one, MAX_WORD_BYTES);
    size_t columns = strnlen(other, MAX_WORD_BYTES);
    unsigned char cost[MAX_WORD_BYTES + 1][MAX_WORD_BYTES + 1] = {{0}};

    for (size_t row = 0; row <= rows; row++) {
        for (size_t column = 0; column <= columns; column++) {
            if (row == 0 || column == 0) {
                cost[row][column] = row + column;
                continue;
            }
            bool differs = g_ascii_tolower(one[row - 1]) != g_ascii_tolower(other[column - 1]);
            int best = MIN(cost[row - 1][column], cost[row][column - 1]) + 1;

            best = MIN(best, cost[row - 1][column - 1] + differs);
            if (row > 1 && column > 1 && one[row - 1] == other[column - 2] &&
                one[row - 2] == other[column - 1])
                best = MIN(best, cost[row - 2][column - 2] + 1);
            cost[row][column] = best;
        }
    }
    return cost[rows][columns];
}

const char *nl_nearest_word(const char *word, const char *const *choices)
{
    size_t length = strnlen(word, MAX_WORD_BYTES);
    size_t limit = MAX(length / 3, 1);
    size_t best = limit + 1;
    const char *nearest = NULL;

    for (; *choices; choices++) {
        bool is_part = length >= 4 && strcasestr(*choices, word);
        size_t distance = MIN(edit_distance(word, *choices), is_part ? limit : SIZE_MAX);

        if (distance < best) {
            best = distance;
            nearest = *choices;
        }
    }
    return nearest;
}
