/* Rewrites, byte for byte:
 *
 *     a lone CR                  to a newline
 *     a newline within brackets  to a space, with the comment before it
 *     class A[K = int]           to class A[K : int]
 *     type(x).count = 1          to typE(x).count = 1, so that it is no type alias
 *     a, *[b]                    to a,  [b] */
#include "lang/python/repair.h"

#include "index/wanted.h"

#include <string.h>

typedef struct {
    char *text;
    uint32_t length;
    uint32_t depth;
    bool in_header;          /* after `def`, `class` or `type`, before any bracket */
    bool in_type_parameters; /* the outermost open bracket holds them */
    char last;               /* the last byte that was no space */
} Repair;

static uint32_t skip_string(const Repair *repair, uint32_t offset)
{
    const char *opening = repair->text + offset;
    size_t width = opening[1] == opening[0] && opening[2] == opening[0] ? 3 : 1;

    for (offset += width; offset < repair->length; offset++) {
        if (repair->text[offset] == '\\')
            offset++;
        else if (strncmp(repair->text + offset, opening, width) == 0)
            return offset + width;
    }
    return offset;
}

static uint32_t repair_comment(const Repair *repair, uint32_t offset)
{
    size_t length = strcspn(repair->text + offset, "\n");

    if (repair->depth)
        memset(repair->text + offset, ' ', length);
    return offset + length;
}

static uint32_t repair_word(Repair *repair, uint32_t offset)
{
    char *word = repair->text + offset;
    size_t length = 0;

    while (nl_is_word_byte(word[length]))
        length++;
    bool is_type = length == 4 && g_str_has_prefix(word, "type");
    if (is_type && !nl_is_word_byte(word[length + strspn(word + length, " \t")]))
        word[3] = 'E';
    else if (is_type || g_str_has_prefix(word, "def ") || g_str_has_prefix(word, "class "))
        repair->in_header = !repair->depth;
    return offset + length;
}

static void repair_punctuation(Repair *repair, char *byte)
{
    if (*byte == '(' || *byte == '[' || *byte == '{') {
        if (repair->depth++ == 0)
            repair->in_type_parameters = repair->in_header && *byte == '[';
        repair->in_header = false;
    } else if ((*byte == ')' || *byte == ']' || *byte == '}') && repair->depth) {
        repair->depth--;
    } else if (*byte == '=' && repair->depth == 1 && repair->in_type_parameters) {
        *byte = ':';
    } else if (repair->depth ? *byte == '\n' || (*byte == '\\' && g_ascii_isspace(byte[1]))
                             : *byte == '*' && repair->last == ',' && !nl_is_word_byte(byte[1]) &&
                                   byte[1] != '*' && byte[1] != ',') {
        *byte = ' ';
    } else if (*byte == '=' || *byte == '\n') {
        repair->in_header = false;
    }
}

char *nl_py_repair(const char *text, uint32_t length)
{
    Repair repair = {.text = g_malloc0(length + 1), .length = length};

    for (uint32_t i = 0; i < length; i++)
        repair.text[i] = text[i] == '\r' && text[i + 1] != '\n' ? '\n' : text[i];
    for (uint32_t offset = 0; offset < length;) {
        char byte = repair.text[offset];
        if (byte == '"' || byte == '\'')
            offset = skip_string(&repair, offset);
        else if (byte == '#')
            offset = repair_comment(&repair, offset);
        else if (nl_is_word_byte(byte))
            offset = repair_word(&repair, offset);
        else
            repair_punctuation(&repair, repair.text + offset++);
        if (!g_ascii_isspace(byte))
            repair.last = byte;
    }
    return repair.text;
}
