/* Finds a literal's bytes in the source: between quotes, or as the argument of a macro. */
#include "lang/c/worker/literals.h"

#include "index/outline.h"

#include <string.h>

typedef struct {
    NlCUnit *unit;
    CXCursor cursor;
    const char *value;
    GString *outline;
    unsigned piece_count;
} Literal;

static bool is_own(NlCSpot spot)
{
    return spot.file && !spot.file->is_outside;
}

static void add_piece(Literal *literal, NlTermKind kind, NlCSpot spot, size_t start, size_t length)
{
    g_autofree char *text = g_strndup(literal->value + start, length);
    NlTerm piece = {.kind = kind, .text = text, .key = start, .place.offset = spot.offset};

    nl_outline_append(literal->outline, &piece, spot.file->path);
    literal->piece_count++;
}

/* Returns how many bytes the piece covers. */
static size_t add_start(Literal *literal)
{
    NlCUnit *unit = literal->unit;
    NlCSpot spot = nl_c_spelling(unit, unit->clang->getCursorLocation(literal->cursor));
    if (!is_own(spot))
        return 0;

    const char *text = nl_c_unit_text(unit, spot.file);
    const char *quote = text + spot.offset + strspn(text + spot.offset, "u8UL");
    const char *start = *quote == 'R' ? strchr(quote, '(') : quote;
    size_t length = 0;
    if (!start || (*quote != 'R' && *quote != '"'))
        return 0;
    start++;
    while (literal->value[length] && literal->value[length] == start[length])
        length++;
    spot.offset = start - text;
    add_piece(literal, NL_TERM_PIECE, spot, 0, length);
    return length;
}

static bool add_quoted_end(Literal *literal, size_t start)
{
    NlCUnit *unit = literal->unit;
    CXSourceRange extent = unit->clang->getCursorExtent(literal->cursor);
    NlCSpot spot = nl_c_spelling(unit, unit->clang->getRangeEnd(extent));
    size_t length = strlen(literal->value + start);

    if (!is_own(spot) || spot.offset <= length ||
        nl_c_unit_text(unit, spot.file)[spot.offset - 1] != '"')
        return false;
    spot.offset -= length + 1;
    if (!nl_c_spells(unit, spot, literal->value + start))
        return false;
    add_piece(literal, NL_TERM_PIECE, spot, start, length);
    return true;
}

/* Looks in the text of a macro's invocation or definition, which must hold the word just once. */
static bool add_word_in(Literal *literal, CXCursor macro, size_t start)
{
    NlCUnit *unit = literal->unit;
    CXSourceRange extent = unit->clang->getCursorExtent(macro);
    NlCSpot spot = nl_c_spelling(unit, unit->clang->getRangeStart(extent));
    uint32_t end = nl_c_spelling(unit, unit->clang->getRangeEnd(extent)).offset;
    const char *word = literal->value + start;
    NlCSpot found = {0};
    if (!is_own(spot))
        return false;

    const char *text = nl_c_unit_text(unit, spot.file);
    for (spot.offset++; spot.offset < end; spot.offset++) {
        if (text[spot.offset] != *word || nl_is_word_byte(text[spot.offset - 1]) ||
            !nl_c_spells(unit, spot, word))
            continue;
        if (found.file)
            return false;
        found = spot;
    }
    if (found.file)
        add_piece(literal, text[found.offset + strlen(word)] == '"' ? NL_TERM_PIECE : NL_TERM_TOKEN,
                  found, start, strlen(word));
    return found.file != NULL;
}

/*     #define EXPORT(function) {#function, function}
 *     #define ALL(X) X(add) X(subtract)
 *     EXPORT(negate), ALL(EXPORT) */
static bool add_macro_argument(Literal *literal, NlCSpot invocation, size_t start)
{
    const NlClang *clang = literal->unit->clang;
    CXTranslationUnit parsed = literal->unit->parsed;
    if (!is_own(invocation))
        return false;

    CXCursor macro = clang->getCursor(
        parsed, clang->getLocationForOffset(parsed, invocation.file->handle, invocation.offset));
    return macro.kind == CXCursor_MacroExpansion &&
           (add_word_in(literal, macro, start) ||
            add_word_in(literal, clang->getCursorReferenced(macro), start));
}

/* A macro may be invoked in the arguments of another, so the inner invocation is tried first. */
static void add_end(Literal *literal, size_t start)
{
    NlCUnit *unit = literal->unit;
    CXSourceLocation location = unit->clang->getCursorLocation(literal->cursor);
    CXFile file = NULL;
    unsigned offset = 0;

    unit->clang->getFileLocation(location, &file, NULL, NULL, &offset);
    if (!add_quoted_end(literal, start) &&
        !add_macro_argument(literal, (NlCSpot){nl_c_unit_file(unit, file), offset}, start))
        add_macro_argument(literal, nl_c_expansion(unit, location), start);
}

static char *value_of(const NlCUnit *unit, CXCursor literal)
{
    g_autofree char *quoted = nl_c_cursor_name(unit, literal);
    char *start = strchr(quoted, '"');
    char *end = strrchr(quoted, '"');

    if (start == end)
        return g_strdup("");
    *end = '\0';
    return g_strcompress(start + 1);
}

void nl_c_outline_literal(NlCUnit *unit, CXCursor cursor, GString *outline)
{
    g_autofree char *value = value_of(unit, cursor);
    Literal literal = {unit, cursor, value, outline, 0};
    size_t length = strlen(value);
    size_t last_word = length;

    while (last_word && nl_is_word_byte(value[last_word - 1]))
        last_word--;
    if (add_start(&literal) < length && last_word < length && !strchr(value, ' '))
        add_end(&literal, last_word);

    NlCSpot spot = nl_c_expansion(unit, unit->clang->getCursorLocation(cursor));
    NlTerm string = {.kind = NL_TERM_STRING,
                     .child_count = literal.piece_count,
                     .text = value,
                     .place.offset = spot.offset};
    nl_outline_append(outline, &string, spot.file ? spot.file->path : NULL);
}
