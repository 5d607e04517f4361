/* Searches the lines of a text by halves, and the words of a line in turn. */
#include "words/list.h"

#include <string.h>

const char *nl_list_find(const char *list, size_t list_length, const char *key, size_t key_length)
{
    const char *low = list;
    const char *high = list + list_length;

    while (low < high) {
        const char *end_before = memrchr(low, '\n', (size_t)(high - low) / 2);
        const char *line = end_before ? end_before + 1 : low;
        int order = strncmp(line, key, key_length);
        if (order == 0 && (line[key_length] == '\n' || line[key_length] == ' '))
            return line + key_length;
        if (order < 0)
            low = strchrnul(line, '\n') + 1;
        else
            high = line;
    }
    return NULL;
}

bool nl_is_among(const char *word, const char *words)
{
    for (const char *start = words; *word && (start = strchr(start, *word)); start++) {
        if (start > words && start[-1] != ' ')
            continue;
        size_t i = 1;
        while (word[i] && word[i] != ' ' && word[i] == start[i])
            i++;
        if (start[i] == '*' || (!word[i] && (start[i] == ' ' || !start[i])))
            return true;
    }
    return false;
}
