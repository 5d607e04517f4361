/* A lexer that is built for speed: it runs over every byte that `check` reads. */
#include "lang/python/skim/lines.h"

#include "index/wanted.h"

#include <string.h>

/* CPython allows 200 brackets, and 150 nested f-strings. */
enum {
    MAX_BRACKETS = 200,
    MAX_STRING_DEPTH = 16
};

typedef struct {
    const char *text;
    uint8_t length;
    uint8_t kind;
    uint8_t marks;
    uint8_t word;
} Word;

#define WORD(text, kind, marks, word) \
    {text, sizeof(text) - 1, NL_PY_TOKEN_##kind, marks, NL_PY_WORD_##word}
#define KEYWORD(text, kind, marks) WORD(text, kind, marks, SPECIAL)
#define IDIOM(text) WORD(text, NAME, NL_PY_TOKEN_IDIOM, OTHER)
#define NAME(text, word) WORD(text, NAME, 0, word)
#define SPECIAL(text) KEYWORD(text, NAME, 0)
#define WORDS(...)       \
    (const Word[])       \
    {                    \
        __VA_ARGS__, {0} \
    }

/* By first letter. */
static const Word *const words[128] = {
    ['F'] = WORDS(SPECIAL("False")),
    ['T'] = WORDS(SPECIAL("True")),
    ['N'] = WORDS(SPECIAL("None"), IDIOM("NamedTuple")),
    ['_'] = WORDS(SPECIAL("_"), NAME("__name__", CLASS_NAME), SPECIAL("__future__")),
    ['a'] = WORDS(KEYWORD("assert", ASSERT, 0), KEYWORD("and", OPERATOR, 0),
                  KEYWORD("as", AS, NL_PY_TOKEN_BINDS), KEYWORD("async", ASYNC, 0),
                  KEYWORD("await", OPERATOR, 0)),
    ['b'] = WORDS(KEYWORD("break", ASSERT, 0)),
    ['c'] = WORDS(SPECIAL("case"), KEYWORD("class", CLASS, 0), KEYWORD("continue", ASSERT, 0)),
    ['d'] = WORDS(KEYWORD("def", DEF, 0), KEYWORD("del", IMPORT, 0)),
    ['e'] = WORDS(SPECIAL("exec"), KEYWORD("else", ELSE, 0), KEYWORD("elif", ELSE, 0),
                  KEYWORD("except", EXCEPT, 0), NAME("endswith", FILTER)),
    ['f'] = WORDS(KEYWORD("for", FOR, NL_PY_TOKEN_SCOPES), KEYWORD("from", IMPORT, 0),
                  KEYWORD("finally", EXCEPT, 0)),
    ['g'] = WORDS(KEYWORD("global", IMPORT, 0), NAME("getattr", LOOKUP), NAME("globals", LOOKUP)),
    ['h'] = WORDS(NAME("hasattr", LOOKUP)),
    ['i'] = WORDS(KEYWORD("if", IF, 0), KEYWORD("in", IN, 0), KEYWORD("is", OPERATOR, 0),
                  KEYWORD("import", IMPORT, 0), IDIOM("implementer"), IDIOM("implementer_only")),
    ['l'] = WORDS(KEYWORD("lambda", LAMBDA, NL_PY_TOKEN_SCOPES)),
    ['m'] = WORDS(SPECIAL("match"), IDIOM("make_dataclass")),
    ['n'] = WORDS(KEYWORD("not", OPERATOR, 0), KEYWORD("nonlocal", IMPORT, 0), IDIOM("namedtuple")),
    ['o'] = WORDS(KEYWORD("or", OPERATOR, 0)),
    ['p'] = WORDS(SPECIAL("print"), KEYWORD("pass", PASS, 0)),
    ['r'] = WORDS(KEYWORD("return", RETURN, 0), KEYWORD("raise", RAISE, 0)),
    ['s'] = WORDS(IDIOM("setattr"), NAME("startswith", FILTER)),
    ['t'] = WORDS(SPECIAL("type"), KEYWORD("try", WITH, 0)),
    ['w'] = WORDS(KEYWORD("with", WITH, 0), KEYWORD("while", IF, 0)),
    ['y'] = WORDS(KEYWORD("yield", OPERATOR, NL_PY_TOKEN_BINDS)),
};

typedef struct {
    NlPyLines *lines;
    const char *text;
    GArray *comments;
    NlPyToken *first; /* of the line that is being read */
    NlPyToken *next;
    uint32_t indentation;
    uint32_t depth;
    NlPyToken *open[MAX_BRACKETS]; /* the brackets that are open */
} Lexer;

static inline void classify_word(NlPyToken *token, const char *start, const char *end)
{
    const Word *word = (guchar)*start < G_N_ELEMENTS(words) ? words[(guchar)*start] : NULL;

    for (; word && word->text; word++) {
        if (word->length == end - start && memcmp(start, word->text, word->length) == 0) {
            token->kind = word->kind;
            token->marks |= word->marks;
            token->word = word->word;
            return;
        }
    }
    /* setDebugName(str(i)) */
    if (end - start > 3 && end[0] == '(' && end[-1] == 'e' && g_str_has_prefix(end - 3, "ame") &&
        g_str_has_prefix(start + strspn(start, "_"), "set"))
        token->marks |= NL_PY_TOKEN_IDIOM;
}

static const char *read_string(NlPyToken *token, const char *prefix, const char *quote,
                               unsigned depth);

static bool is_string_prefix(const char *start, const char *end)
{
    return (*end == '"' || *end == '\'') && end - start <= 2 &&
           strspn(start, "rRbBuUfFtT") == (size_t)(end - start);
}

/* Reads the expression of an f-string's field, up to its `}` or its format's `:`. */
static const char *read_field(NlPyToken *token, const char *next, unsigned depth)
{
    for (int brackets = 0; next && *next && *next != '#';) {
        const char *end = nl_word_end(next);
        NlPyToken inner = {0};
        if (is_string_prefix(next, end)) {
            end = read_string(&inner, next, end, depth + 1);
        } else if (end > next) {
            classify_word(&inner, next, end);
        } else if (!brackets && (*next == '}' || *next == ':')) {
            return next + 1;
        } else {
            brackets += (strchr("([{", *end) != NULL) - (strchr(")]}", *end) != NULL);
            inner.marks = end[0] == ':' && end[1] == '=' ? NL_PY_TOKEN_IDIOM : 0;
            end++;
        }
        token->marks |= inner.marks ? NL_PY_TOKEN_IDIOM : 0;
        token->word = MAX(token->word, inner.word);
        next = end;
    }
    return NULL;
}

/* A backslash does not hide the brace that opens a field. */
static const char *skip_escape(const char *backslash)
{
    if (backslash[1] == '{')
        return backslash + 1;
    return backslash + (g_str_has_prefix(backslash, "\\\r\n") ? 3 : 2);
}

/* Returns the end of the string, or NULL if it has none. */
static const char *read_string(NlPyToken *token, const char *prefix, const char *quote,
                               unsigned depth)
{
    bool is_long = quote[1] == *quote && quote[2] == *quote;
    bool has_fields = strcspn(prefix, "fFtT\"'") < (size_t)(quote - prefix);
    const char stops[] = {*quote, '\\', is_long ? '\\' : '\n', has_fields ? '{' : '\0', '\0'};

    token->kind = has_fields ? NL_PY_TOKEN_F_STRING : NL_PY_TOKEN_STRING;
    for (const char *next = quote + (is_long ? 3 : 1); next && depth < MAX_STRING_DEPTH;) {
        next += strcspn(next, stops);
        if (*next == '\\' && next[1])
            next = skip_escape(next);
        else if (*next == '{')
            next = next[1] == '{' ? next + 2 : read_field(token, next + 1, depth);
        else if (*next != *quote)
            return NULL;
        else if (!is_long || (next[1] == *quote && next[2] == *quote))
            return next + (is_long ? 3 : 1);
        else
            next++;
    }
    return NULL;
}

static const char *read_number(NlPyToken *token, const char *start)
{
    const char *end = start;

    token->kind = NL_PY_TOKEN_NUMBER;
    for (;;) {
        end = nl_word_end(end);
        bool has_sign = (*end == '+' || *end == '-') && (end[-1] == 'e' || end[-1] == 'E') &&
                        start[1] != 'x' && start[1] != 'X';
        if (*end != '.' && !has_sign)
            return end;
        end++;
    }
}

static const char *read_operator(NlPyToken *token, const char *start)
{
    const char *end = start + 1;
    bool is_doubled = *end == *start && strchr("*/<>", *start);

    end += is_doubled;
    token->kind = strchr("+-*/", *start) ? NL_PY_TOKEN_ARITHMETIC : NL_PY_TOKEN_OPERATOR;
    if (*end == '=') {
        if (is_doubled || !strchr("=!<>", *start))
            token->kind = NL_PY_TOKEN_ASSIGN;
        return end + 1;
    }
    if (*start == '=')
        token->kind = NL_PY_TOKEN_ASSIGN;
    if (*start == '-' && *end == '>') {
        token->kind = NL_PY_TOKEN_OPERATOR;
        return end + 1;
    }
    return *start == '!' ? NULL : end;
}

static const char *read_word(NlPyToken *token, const char *start)
{
    const char *end = nl_word_end(start);

    if (is_string_prefix(start, end))
        return read_string(token, start, end, 0);
    classify_word(token, start, end);
    return end > start ? end : NULL;
}

static const char *read_single(NlPyToken *token, const char *start, NlPyTokenKind kind)
{
    token->kind = kind;
    return start + 1;
}

/* Returns the token's end, or NULL if none starts there. */
static const char *read_token(NlPyToken *token, const char *start)
{
    switch (*start) {
    case '(':
    case '[':
    case '{':
        return read_single(token, start, NL_PY_TOKEN_OPEN);
    case ')':
    case ']':
    case '}':
        return read_single(token, start, NL_PY_TOKEN_CLOSE);
    case ',':
        return read_single(token, start, NL_PY_TOKEN_COMMA);
    case ';':
        return read_single(token, start, NL_PY_TOKEN_SEMICOLON);
    case ':':
        if (start[1] != '=')
            return read_single(token, start, NL_PY_TOKEN_COLON);
        token->marks = NL_PY_TOKEN_IDIOM;
        return read_single(token, start + 1, NL_PY_TOKEN_OPERATOR);
    case '.':
        if (start[1] == '.' && start[2] == '.')
            return read_single(token, start + 2, NL_PY_TOKEN_NUMBER);
        return g_ascii_isdigit(start[1]) ? read_number(token, start)
                                         : read_single(token, start, NL_PY_TOKEN_DOT);
    case '+':
    case '-':
    case '*':
    case '/':
    case '%':
    case '@':
    case '&':
    case '|':
    case '^':
    case '~':
    case '<':
    case '>':
    case '=':
    case '!':
        return read_operator(token, start);
    default:
        return g_ascii_isdigit(*start) ? read_number(token, start) : read_word(token, start);
    }
}

/* Whether an item of a list may end with the token: `f(a, *, b)`, `a[1:]` and `(yield)` are legal.
 */
static bool may_end_item(const char *text, const NlPyToken *token)
{
    if (token->kind == NL_PY_TOKEN_ARITHMETIC)
        return token[-1].kind > NL_PY_TOKEN_CLOSE && strchr("*/", text[token->start]);
    return token->kind <= NL_PY_TOKEN_CLOSE || token->kind == NL_PY_TOKEN_COLON ||
           nl_py_token_is(text, token, "yield");
}

/* A line may open with a soft keyword and an operand, as in `match x`; and `from ...a` is legal. */
static bool may_follow(const char *text, const NlPyToken *token, uint32_t position)
{
    const NlPyToken *previous = token - 1;

    if (previous->kind <= NL_PY_TOKEN_CLOSE)
        return token->kind >= NL_PY_TOKEN_CLOSE || position <= 2 ||
               (nl_py_token_is_string(previous) && nl_py_token_is_string(token));
    if (token->kind == NL_PY_TOKEN_CLOSE &&
        (previous->kind == NL_PY_TOKEN_OPEN || previous->kind == NL_PY_TOKEN_COMMA))
        return true;
    return (token->kind != NL_PY_TOKEN_CLOSE && token->kind != NL_PY_TOKEN_COMMA) ||
           (position > 1 && may_end_item(text, previous));
}

static bool close_bracket(Lexer *lexer, const NlPyToken *closing)
{
    if (!lexer->depth)
        return false;
    NlPyToken *opening = lexer->open[--lexer->depth];
    opening->size = closing - opening + 1;
    if (lexer->depth)
        lexer->open[lexer->depth - 1]->marks |= opening->marks;
    /* In ASCII, each closing bracket comes one or two after its opening one. */
    return (unsigned)(lexer->text[closing->start] - lexer->text[opening->start]) <= 2;
}

/* Returns the token's end, or NULL to give up. */
static const char *add_token(Lexer *lexer, const char *start)
{
    NlPyToken *token = lexer->next++;

    *token = (NlPyToken){.start = start - lexer->text, .size = 1};
    const char *end = read_token(token, start);
    if (!end || (token > lexer->first && !may_follow(lexer->text, token, token - lexer->first)))
        return NULL;

    token->end = end - lexer->text;
    lexer->lines->has_lookups |= token->word == NL_PY_WORD_LOOKUP;
    if (token->marks && lexer->depth)
        lexer->open[lexer->depth - 1]->marks |=
            token->marks & NL_PY_TOKEN_BINDS ? NL_PY_TOKEN_IDIOM : token->marks;
    if (token->kind == NL_PY_TOKEN_CLOSE)
        return close_bracket(lexer, token) ? end : NULL;
    if (token->kind == NL_PY_TOKEN_OPEN) {
        if (lexer->depth == MAX_BRACKETS)
            return NULL;
        lexer->open[lexer->depth++] = token;
    }
    return end;
}

static const char *skip_comment(const Lexer *lexer, const char *start)
{
    NlComment comment = {start - lexer->text, start - lexer->text + strcspn(start, "\r\n")};

    g_array_append_val(lexer->comments, comment);
    return lexer->text + comment.end;
}

static const char *skip_indentation(Lexer *lexer, const char *start)
{
    enum {
        TAB_WIDTH = 8
    };
    const char *next = start + strspn(start, " ");
    uint32_t width = next - start;

    for (; *next == ' ' || *next == '\t' || *next == '\f'; next++)
        width = *next == ' ' ? width + 1 : *next == '\t' ? (width | (TAB_WIDTH - 1)) + 1 : 0;
    lexer->indentation = width;
    return next;
}

static void end_line(Lexer *lexer)
{
    NlPyLine line = {{lexer->first, lexer->next}, .indentation = lexer->indentation};

    if (lexer->next > lexer->first)
        g_array_append_val(lexer->lines->all, line);
    lexer->first = lexer->next;
}

/* Reads what starts no token. Returns where it ends, or NULL to give up. */
static const char *read_layout(Lexer *lexer, const char *next)
{
    switch (*next) {
    case '\n':
        if (lexer->depth)
            return next + 1 + strspn(next + 1, " ");
        end_line(lexer);
        return skip_indentation(lexer, next + 1);
    case '#':
        return skip_comment(lexer, next);
    case '\\':
        next += 1 + g_str_has_prefix(next, "\\\r\n");
        return *next == '\n' && lexer->next > lexer->first ? next + 1 : NULL;
    default:
        return *next == '\t' || *next == '\f' || (*next == '\r' && next[1] == '\n') ? next + 1
                                                                                    : NULL;
    }
}

NlPyLines *nl_py_lines_new(const NlSource *source, GArray *comments)
{
    NlPyLines *lines = g_new(NlPyLines, 1);
    const char *next = source->text + (g_str_has_prefix(source->text, "\xEF\xBB\xBF") ? 3 : 0);

    /* There is room for a token at each byte. Pages that are not touched cost nothing. */
    *lines = (NlPyLines){g_array_new(false, false, sizeof(NlPyLine)),
                         .tokens = g_new(NlPyToken, source->length)};
    Lexer lexer = {lines, source->text, comments, .first = lines->tokens, .next = lines->tokens};
    for (next = skip_indentation(&lexer, next); next && *next;) {
        if (*next == ' ')
            next++;
        else if ((guchar)*next < ' ' || *next == '#' || *next == '\\')
            next = read_layout(&lexer, next);
        else
            next = add_token(&lexer, next);
    }
    end_line(&lexer);
    if (next != source->text + source->length || lexer.depth)
        g_clear_pointer(&lines, nl_py_lines_free);
    return lines;
}

void nl_py_lines_free(NlPyLines *lines)
{
    g_array_unref(lines->all);
    g_free(lines->tokens);
    g_free(lines);
}
