/* The tokens and comments of a text, as the first phases of translation see them. */
#include "lang/c/lexer.h"

#include "index/wanted.h"

#include <string.h>
#include <xxhash.h>

enum {
    MAX_RAW_DELIMITER = 16
};

bool nl_c_token_is(const NlCToken *token, const char *text)
{
    return token->length && token->text[0] == text[0] && token->length == strlen(text) &&
           memcmp(token->text, text, token->length) == 0;
}

bool nl_c_token_is_any(const NlCToken *token, const char *kinds)
{
    return token->kind && strchr(kinds, token->kind);
}

bool nl_c_tokens_equal(const NlCToken *one, const NlCToken *other)
{
    return one->length == other->length && memcmp(one->text, other->text, one->length) == 0;
}

static guint hash_token(const void *key)
{
    const NlCToken *token = key;
    return (guint)XXH3_64bits(token->text, token->length);
}

static gboolean keys_equal(const void *one, const void *other)
{
    return nl_c_tokens_equal(one, other);
}

GHashTable *nl_c_token_table_new(GDestroyNotify free_value)
{
    return g_hash_table_new_full(hash_token, keys_equal, NULL, free_value);
}

bool nl_c_token_in(const NlCToken *token, const char *words)
{
    while (token->kind == NL_TOKEN_WORD && *words) {
        size_t length = strcspn(words, " ");
        if (length == token->length && memcmp(words, token->text, length) == 0)
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

const NlCToken *nl_c_directive_start(const NlCToken *token)
{
    while (token->in_directive && !token->opens_directive)
        token--;
    return token;
}

const NlCToken *nl_c_directive_end(const NlCToken *hash)
{
    const NlCToken *token = hash + 1;

    while (token->in_directive && !token->opens_directive)
        token++;
    return token;
}

const NlCToken *nl_c_directive_keyword(const NlCToken *token)
{
    static const NlCToken none = {.text = ""};
    bool has_keyword = token->opens_directive && token[1].in_directive && !token[1].opens_directive;

    return has_keyword ? token + 1 : &none;
}

bool nl_c_is_code_pragma(const NlCToken *token)
{
    const NlCToken *keyword = nl_c_directive_keyword(nl_c_directive_start(token));

    return nl_c_token_is(keyword, "pragma") && nl_c_token_in(keyword + 1, "omp acc");
}

const NlCToken *nl_c_defined_if_absent(const NlCToken *hash)
{
    if (!nl_c_token_in(nl_c_directive_keyword(hash), "if ifndef"))
        return NULL;
    const NlCToken *second = nl_c_directive_end(hash);
    const NlCToken *tested = second[-1].kind == ')' ? second - 2 : second - 1;

    return nl_c_token_is(nl_c_directive_keyword(second), "define") &&
                   nl_c_tokens_equal(second + 2, tested)
               ? second + 2
               : NULL;
}

bool nl_c_conditional_ends_text(const NlCToken *hash)
{
    int depth = 0;

    for (const NlCToken *token = hash; token->kind; token++) {
        if (!token->opens_directive)
            continue;
        const NlCToken *keyword = nl_c_directive_keyword(token);
        depth += nl_c_token_in(keyword, "if ifdef ifndef") - nl_c_token_is(keyword, "endif");
        if (!depth)
            return !nl_c_directive_end(token)->kind;
    }
    return false;
}

const NlCToken *nl_c_list_end(const NlCToken *token)
{
    for (int depth = 0; token->kind; token++) {
        depth += (token->kind == '(') - (token->kind == ')');
        if (!depth)
            break;
    }
    return token;
}

static bool is_newline(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* Past a backslash that joins two lines, or `at` itself. */
static const char *skip_splice(const char *at)
{
    if (*at != '\\')
        return at;
    const char *next = at + 1 + strspn(at + 1, " \t");
    if (!is_newline(*next))
        return at;
    return next + (next[0] == '\r' && next[1] == '\n' ? 2 : 1);
}

static const char *end_of_comment(const char *at, const char *end)
{
    if (at[1] == '*') {
        const char *close = memmem(at + 2, end - at - 2, "*/", 2);
        return close ? close + 2 : end;
    }
    while (at < end && !is_newline(*at))
        at = MAX(at + 1, skip_splice(at));
    return at;
}

/* NULL if the line ends first, as it does after an apostrophe in the prose of an #if 0. */
static const char *end_of_quoted(const char *open, const char *end, char close)
{
    for (const char *at = open + 1; at < end && !is_newline(*at); at++) {
        if (*at == close)
            return at + 1;
        if (*at == '\\' && close != '>')
            at = MAX(at + 1, skip_splice(at) - 1);
    }
    return NULL;
}

static const char *end_of_raw_string(const char *quote, const char *end)
{
    size_t length = strcspn(quote + 1, "( )\\\n");
    if (length > MAX_RAW_DELIMITER || quote[1 + length] != '(')
        return NULL;

    for (const char *at = quote; (at = memchr(at, ')', end - at)); at++) {
        if (strncmp(at + 1, quote + 1, length) == 0 && at[1 + length] == '"')
            return at + length + 2;
    }
    return end;
}

static const char *end_of_number(const char *at)
{
    for (at++;; at++) {
        bool is_sign = (*at == '+' || *at == '-') && strchr("eEpP", at[-1]);
        bool is_separator = *at == '\'' && g_ascii_isalnum(at[1]);
        if (!nl_is_word_byte(*at) && *at != '.' && !is_sign && !is_separator)
            return at;
    }
}

static NlCToken make_token(uint8_t kind, const char *start, const char *end)
{
    return (NlCToken){.text = start, .length = end - start, .kind = kind};
}

/* A word, or a literal that has the word as its prefix. */
static NlCToken read_word(const char *start, const char *end)
{
    const char *at = start;

    while (nl_is_word_byte(*at) || *at == '$')
        at++;
    NlCToken word = make_token(NL_TOKEN_WORD, start, at);
    const char *close = NULL;

    if (*at == '"' && nl_c_token_in(&word, "R LR uR UR u8R"))
        close = end_of_raw_string(at, end);
    else if ((*at == '"' || *at == '\'') && nl_c_token_in(&word, "L u U u8"))
        close = end_of_quoted(at, end, *at);
    if (close)
        return make_token(*at == '"' ? NL_TOKEN_STRING : NL_TOKEN_CHARACTER, start, close);
    return word;
}

static NlCToken read_punctuator(const char *at)
{
    if (at[0] == '-' && at[1] == '>')
        return make_token(NL_TOKEN_ARROW, at, at + 2);
    if (at[0] == ':' && at[1] == ':')
        return make_token(NL_TOKEN_SCOPE, at, at + 2);
    if (at[0] == '#' && at[1] == '#')
        return make_token(NL_TOKEN_PASTE, at, at + 2);
    if (at[0] == '.' && at[1] == '.' && at[2] == '.')
        return make_token(NL_TOKEN_ELLIPSIS, at, at + 3);
    if (at[1] == '=' && strchr("=!<>+-*/%&|^", at[0]))
        return make_token(NL_TOKEN_OPERATOR, at, at + 2);
    return make_token((uint8_t)at[0], at, at + 1);
}

static bool expects_header_name(const GArray *tokens)
{
    const NlCToken *last = &g_array_index(tokens, NlCToken, tokens->len - 1);

    if (!last->in_directive)
        return false;
    if (last->kind == '(')
        return nl_c_token_in(last - 1, "__has_include __has_include_next");
    return last[-1].opens_directive && nl_c_token_in(last, "include include_next import embed");
}

static NlCToken read_token(const GArray *earlier, const char *at, const char *end)
{
    const char *close = NULL;

    if (g_ascii_isdigit(*at) || (*at == '.' && g_ascii_isdigit(at[1])))
        return make_token(NL_TOKEN_NUMBER, at, end_of_number(at));
    if (nl_is_word_byte(*at) || *at == '$')
        return read_word(at, end);
    if (*at == '"' || *at == '\'')
        close = end_of_quoted(at, end, *at);
    if (close)
        return make_token(*at == '"' ? NL_TOKEN_STRING : NL_TOKEN_CHARACTER, at, close);
    if (*at == '<' && expects_header_name(earlier))
        close = end_of_quoted(at, end, '>');
    return close ? make_token(NL_TOKEN_HEADER_NAME, at, close) : read_punctuator(at);
}

NlCTokens nl_c_tokens_read(const NlSource *source)
{
    NlCTokens read = {g_array_sized_new(false, false, sizeof(NlCToken), source->length / 8),
                      g_array_new(false, false, sizeof(NlComment))};
    const char *end = source->text + source->length;
    const char *at = source->text + (g_str_has_prefix(source->text, "\xEF\xBB\xBF") ? 3 : 0);
    NlCToken token = make_token(NL_TOKEN_NONE, at, at);
    bool starts_line = true;

    g_array_append_val(read.tokens, token);
    while (at < end) {
        if ((guchar)*at <= ' ') {
            starts_line |= is_newline(*at++);
        } else if (skip_splice(at) != at) {
            at = skip_splice(at);
        } else if (at[0] == '/' && (at[1] == '*' || at[1] == '/')) {
            NlComment comment = {at - source->text, end_of_comment(at, end) - source->text};
            g_array_append_val(read.comments, comment);
            at = source->text + comment.end;
        } else {
            bool continues_directive = token.in_directive && !starts_line;
            token = read_token(read.tokens, at, end);
            token.opens_directive = starts_line && token.kind == '#';
            token.in_directive = token.opens_directive || continues_directive;
            g_array_append_val(read.tokens, token);
            at += token.length;
            starts_line = false;
        }
    }
    token = make_token(NL_TOKEN_NONE, end, end);
    g_array_append_val(read.tokens, token);
    g_array_append_val(read.tokens, token);
    return read;
}

void nl_c_tokens_clear(NlCTokens *tokens)
{
    g_clear_pointer(&tokens->tokens, g_array_unref);
    g_clear_pointer(&tokens->comments, g_array_unref);
}

bool nl_c_directive_has(const NlCToken *hash, const char *text)
{
    for (const NlCToken *token = nl_c_directive_end(hash) - 1; token > hash; token--) {
        if (nl_c_token_is(token, text))
            return true;
    }
    return false;
}
