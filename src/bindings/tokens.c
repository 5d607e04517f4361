/* The lexer, and small questions about a token's surroundings. */
#include "bindings/tokens.h"

#include "index/wanted.h"

#include <stdlib.h>
#include <string.h>

static bool is_quote(char byte)
{
    return byte == '"' || byte == '\'';
}

static bool opens(const NlLexeme *lexeme)
{
    return lexeme->kind == '(' || lexeme->kind == '[' || lexeme->kind == '{';
}

static bool closes(const NlLexeme *lexeme)
{
    return lexeme->kind == ')' || lexeme->kind == ']' || lexeme->kind == '}';
}

static size_t quote_length(const char *quote)
{
    return quote[1] == *quote && quote[2] == *quote ? 3 : 1;
}

static const char *string_end(const char *quote, const char *end)
{
    size_t length = quote_length(quote);
    const char *at = quote + length;

    for (; at < end && strncmp(at, quote, length) != 0; at++) {
        if (*at == '\\' && at + 1 < end)
            at += g_str_has_prefix(at, "\\\r\n") ? 2 : 1;
        else if (*at == '\n' && length == 1)
            return at;
    }
    return at < end ? at + length : end;
}

static const char *skip_space(const char *at, const char *end, bool is_in_brackets)
{
    while (at < end) {
        if (*at == '#')
            at += strcspn(at, "\r\n");
        else if (*at == '\\' && (at[1] == '\n' || at[1] == '\r'))
            at += g_str_has_prefix(at, "\\\r\n") ? 3 : 2;
        else if (*at == '\n' ? is_in_brackets : (guchar)*at <= ' ')
            at++;
        else
            break;
    }
    return at;
}

static NlLexeme read_lexeme(const char *start, const char *end)
{
    const char *at = start;

    while (nl_is_word_byte(*at))
        at++;
    if (is_quote(*at) && at - start <= 2 && strspn(start, "bBcfFrRtTuU") >= (size_t)(at - start))
        return (NlLexeme){start, .length = string_end(at, end) - start, .kind = NL_LEXEME_STRING};
    if (at > start)
        return (NlLexeme){start, .length = at - start, .kind = NL_LEXEME_WORD};
    return (NlLexeme){start, .length = 1, .kind = (uint8_t)*start};
}

GArray *nl_lexemes_read(const NlSource *source)
{
    GArray *lexemes = g_array_new(false, false, sizeof(NlLexeme));
    const char *end = source->text + source->length;
    const char *at = source->text + (g_str_has_prefix(source->text, "\xEF\xBB\xBF") ? 3 : 0);
    NlLexeme edge = {at, .kind = '\n'};
    guint bracket = 0;

    g_array_append_val(lexemes, edge);
    g_array_append_val(lexemes, edge);
    while ((at = skip_space(at, end, bracket > 0)) < end) {
        NlLexeme lexeme = read_lexeme(at, end);
        lexeme.offset = at - source->text;
        at += lexeme.length;
        if (closes(&lexeme) && bracket) {
            uint32_t inset = g_array_index(lexemes, NlLexeme, bracket).inset;
            bracket = inset ? bracket - inset : 0;
        }
        lexeme.inset = bracket ? lexemes->len - bracket : 0;
        if (opens(&lexeme))
            bracket = lexemes->len;
        g_array_append_val(lexemes, lexeme);
    }
    for (int i = 0; i < 3; i++) {
        edge = (NlLexeme){end, source->length, .kind = i ? NL_LEXEME_END : '\n'};
        g_array_append_val(lexemes, edge);
    }
    return lexemes;
}

bool nl_lexeme_is(const NlLexeme *lexeme, const char *word)
{
    return lexeme->kind == NL_LEXEME_WORD && strncmp(lexeme->text, word, lexeme->length) == 0 &&
           !word[lexeme->length];
}

bool nl_lexeme_in(const NlLexeme *lexeme, const char *words)
{
    for (const char *word = words; lexeme->kind == NL_LEXEME_WORD && *word;
         word += strcspn(word, " "), word += *word == ' ') {
        if (strcspn(word, " ") == lexeme->length &&
            strncmp(word, lexeme->text, lexeme->length) == 0)
            return true;
    }
    return false;
}

char *nl_lexeme_text(const NlLexeme *lexeme)
{
    size_t before = nl_lexeme_text_offset(lexeme) - lexeme->offset;
    size_t after = before ? before - strcspn(lexeme->text, "'\"") : 0;

    return g_strndup(lexeme->text + before, lexeme->length - MIN(before + after, lexeme->length));
}

uint32_t nl_lexeme_text_offset(const NlLexeme *lexeme)
{
    if (lexeme->kind != NL_LEXEME_STRING)
        return lexeme->offset;
    size_t prefix = strcspn(lexeme->text, "'\"");
    return lexeme->offset + prefix + quote_length(lexeme->text + prefix);
}

const NlLexeme *nl_lexeme_skip(const NlLexeme *lexeme)
{
    int depth = 0;

    for (; lexeme->kind && lexeme->kind != '\n'; lexeme++) {
        depth += opens(lexeme) - closes(lexeme);
        if (depth <= 0)
            return lexeme + 1;
    }
    return lexeme;
}

const NlLexeme *nl_lexeme_line_start(const NlLexeme *lexeme)
{
    while (lexeme[-1].kind != '\n')
        lexeme--;
    return lexeme;
}

static int compare_offset(const void *offset_data, const void *lexeme_data)
{
    const NlLexeme *lexeme = lexeme_data;
    uint32_t offset = *(const uint32_t *)offset_data;

    return offset < lexeme->offset ? -1 : offset >= lexeme->offset + lexeme->length;
}

const NlLexeme *nl_lexeme_at(const GArray *lexemes, uint32_t offset)
{
    return bsearch(&offset, lexemes->data, lexemes->len, sizeof(NlLexeme), compare_offset);
}

unsigned nl_lexeme_column(const NlLexeme *lexeme)
{
    const NlLexeme *line_end = nl_lexeme_line_start(lexeme) - 1;
    return lexeme->text - (line_end->text + line_end->length);
}

static bool is_tried(const GArray *lexemes, const NlLexeme *name)
{
    const NlLexeme *first = &g_array_index(lexemes, NlLexeme, 2);
    const NlLexeme *start = nl_lexeme_line_start(name);
    unsigned column = nl_lexeme_column(start) + 1;

    for (const NlLexeme *at = start; at >= first && column; at--) {
        if (at[-1].kind != '\n' || at->kind == '\n' || nl_lexeme_column(at) >= column)
            continue;
        if (nl_lexeme_is(at, "try") || nl_lexeme_is(at, "def"))
            return nl_lexeme_is(at, "try");
        column = nl_lexeme_column(at);
    }
    return false;
}

bool nl_lexeme_is_guarded(const GArray *lexemes, const NlLexeme *name)
{
    g_autofree char *text = nl_lexeme_text(name);

    NL_EACH_LEXEME (lexeme, lexemes) {
        const NlLexeme *bracket = lexeme->kind == NL_LEXEME_STRING && lexeme[-1].kind == ','
                                      ? nl_lexeme_bracket(lexeme)
                                      : NULL;
        if (!bracket || !nl_lexeme_in(bracket - 1, lexeme[1].kind == ',' ? "getattr" : "hasattr"))
            continue;
        g_autofree char *probed = nl_lexeme_text(lexeme);
        if (g_str_equal(probed, text))
            return true;
    }
    return is_tried(lexemes, name);
}
