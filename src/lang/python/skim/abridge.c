/* Copies tokens, and empties the brackets and strings that hold nothing of interest.
 *
 *     total = weigh(box, unit="kg")[0]      becomes      total = weigh()[0]
 *
 * The extractor looks at the outermost operation of a value and at the name that it calls. */
#include "lang/python/skim/abridge.h"

#include <string.h>

#define NEEDED (NL_PY_TOKEN_BINDS | NL_PY_TOKEN_IDIOM)
#define NL_EACH_TOKEN(token, tokens)                                        \
    for (const NlPyToken *(token) = (tokens).first; (token) < (tokens).end; \
         (token) += (token)->size)

typedef enum {
    VALUE,
    TARGET,    /* strings are annotations here, and brackets that follow no operand hold targets */
    SIGNATURE, /* like TARGET, and the outermost brackets stay */
} Context;

/* Whether some getattr or hasattr is given a name that is not spelled out in the call. */
static bool builds_names(const char *text)
{
    for (const char *call = text; (call = strstr(call, "attr(")); call++) {
        if (call - text < 3 ||
            !(g_str_has_prefix(call - 3, "get") || g_str_has_prefix(call - 3, "has")))
            continue;
        const char *name = call + strcspn(call, ",");
        name += strspn(name, ", ");
        if (*name != '"' && *name != '\'')
            return true;
        name += 1 + strcspn(name + 1, "\"'");
        if (!*name || !strchr(",)", name[1]))
            return true;
    }
    return false;
}

NlPyAbridger nl_py_abridger_new(const NlSource *source, NlPyShape *shape)
{
    return (NlPyAbridger){
        .text = source->text, .shape = shape, .builds_names = builds_names(source->text)};
}

static void copy_all(const NlPyAbridger *out, NlPyTokens tokens)
{
    for (const NlPyToken *token = tokens.first; token < tokens.end; token++)
        nl_py_shape_add_token(out->shape, token);
}

const NlPyToken *nl_py_tokens_find(NlPyTokens tokens, NlPyTokenKind kind)
{
    NL_EACH_TOKEN (token, tokens) {
        if (token->kind == kind)
            return token;
    }
    return tokens.end;
}

static unsigned marks_of(const NlPyAbridger *out, NlPyTokens tokens)
{
    unsigned marks = 0;

    NL_EACH_TOKEN (token, tokens)
        marks |= token->marks;
    return out->builds_names && marks & NL_PY_TOKEN_FILTERS ? marks | NL_PY_TOKEN_IDIOM : marks;
}

static bool is_word(const NlPyAbridger *out, const NlPyToken *token, const char *word)
{
    return token->end - token->start == strlen(word) &&
           memcmp(out->text + token->start, word, strlen(word)) == 0;
}

static void abridge(const NlPyAbridger *out, NlPyTokens tokens, Context context);

static void abridge_brackets(const NlPyAbridger *out, const NlPyToken *open, bool is_trailer,
                             Context context)
{
    NlPyTokens inside = {open + 1, open + open->size - 1};
    char bracket = out->text[open->start];
    bool only_groups =
        bracket == '(' && !is_trailer && nl_py_tokens_find(inside, NL_PY_TOKEN_COMMA) == inside.end;

    nl_py_shape_add_token(out->shape, open);
    if (context == SIGNATURE || (context == TARGET && !is_trailer))
        abridge(out, inside, TARGET);
    else if (only_groups || open->marks & NL_PY_TOKEN_BINDS ||
             (is_trailer && is_word(out, open - 1, "type")))
        abridge(out, inside, VALUE);
    else if (is_trailer && bracket == '[')
        nl_py_shape_insert(out->shape, "0");
    nl_py_shape_add_token(out->shape, inside.end);
}

static void abridge(const NlPyAbridger *out, NlPyTokens tokens, Context context)
{
    Context current = context;

    NL_EACH_TOKEN (token, tokens) {
        bool follows_operand = token > tokens.first && token[-1].kind <= NL_PY_TOKEN_CLOSE;
        bool is_string = token->kind == NL_PY_TOKEN_STRING || token->kind == NL_PY_TOKEN_F_STRING;
        if (token->kind == NL_PY_TOKEN_OPEN)
            abridge_brackets(out, token, follows_operand, current);
        else if (is_string && !(token->marks & NL_PY_TOKEN_BINDS) && current == VALUE)
            nl_py_shape_insert(out->shape, " ''");
        else
            nl_py_shape_add_token(out->shape, token);
        if (token->kind == NL_PY_TOKEN_FOR || (token->marks && is_word(out, token, "as")))
            current = TARGET;
        else if (token->kind == NL_PY_TOKEN_OPERATOR && is_word(out, token, "in"))
            current = context;
    }
}

/* Of `a * b(c) + d`, it matters only that it is arithmetic. */
static bool is_arithmetic(NlPyTokens value)
{
    bool has_operator = false;

    NL_EACH_TOKEN (token, value) {
        if (token->kind == NL_PY_TOKEN_ARITHMETIC && token > value.first)
            has_operator = true;
        else if (token->marks ||
                 (token->kind != NL_PY_TOKEN_NAME && token->kind != NL_PY_TOKEN_NUMBER &&
                  token->kind != NL_PY_TOKEN_OPEN && token->kind != NL_PY_TOKEN_DOT))
            return false;
    }
    return has_operator && value.first->kind != NL_PY_TOKEN_OPEN; /* ("a") + b is a string */
}

/* The last dot of `a.b(c)[d].e(f)`; NULL for whatever is not such a chain with a dot. */
static const NlPyToken *find_last_dot(NlPyTokens chain)
{
    const NlPyToken *dot = NULL;

    NL_EACH_TOKEN (token, chain) {
        if (token->kind == NL_PY_TOKEN_DOT)
            dot = token;
        else if (token->marks & NEEDED ||
                 (token->kind != NL_PY_TOKEN_NAME &&
                  (token->kind != NL_PY_TOKEN_OPEN || token == chain.first)))
            return NULL;
    }
    return dot;
}

static void abridge_value(const NlPyAbridger *out, NlPyTokens value)
{
    const NlPyToken *dot = find_last_dot(value);

    if (is_arithmetic(value)) {
        nl_py_shape_insert(out->shape, " 0+0");
    } else if (dot && dot + 2 < value.end && out->text[dot[2].start] == '(') {
        nl_py_shape_add_token(out->shape, value.first);
        abridge(out, (NlPyTokens){dot, value.end}, VALUE);
    } else {
        abridge(out, value, VALUE);
    }
}

bool nl_py_is_marked(const NlPyAbridger *out, NlPyTokens tokens)
{
    return marks_of(out, tokens) & NEEDED;
}

bool nl_py_is_unknown_value(const NlPyAbridger *out, NlPyTokens value)
{
    if (value.end != value.first + 1)
        return find_last_dot(value) || is_arithmetic(value);
    return value.first->kind == NL_PY_TOKEN_NAME && !is_word(out, value.first, "None") &&
           !is_word(out, value.first, "True") && !is_word(out, value.first, "False");
}

static bool starts_with_two_operands(NlPyTokens tokens)
{
    return tokens.end > tokens.first + 1 && tokens.first->kind == NL_PY_TOKEN_NAME &&
           tokens.first[1].kind < NL_PY_TOKEN_CLOSE;
}

bool nl_py_is_simple_statement(const NlPyAbridger *out, NlPyTokens statement)
{
    if (statement.first == statement.end)
        return false;
    if (statement.first->kind == NL_PY_TOKEN_IMPORT)
        return true;

    NlPyTokenKind last = statement.end[-1].kind;
    if (last >= NL_PY_TOKEN_DOT && last < NL_PY_TOKEN_RETURN &&
        !is_word(out, statement.end - 1, "yield"))
        return false;
    return !starts_with_two_operands(statement) || is_word(out, statement.first, "type");
}

/* Where the value of an assignment or a `return` starts; NULL for other statements. */
static const NlPyToken *find_value(NlPyTokens statement)
{
    const NlPyToken *value =
        statement.first->kind == NL_PY_TOKEN_RETURN ? statement.first + 1 : NULL;

    NL_EACH_TOKEN (token, statement) {
        if (token->kind == NL_PY_TOKEN_OPERATOR && token->marks)
            break; /* a lambda has colons and defaults of its own */
        if (token->kind == NL_PY_TOKEN_ASSIGN)
            value = token + 1;
        else if (token->kind == NL_PY_TOKEN_COLON)
            value = statement.end; /* an annotation, unless a value follows */
    }
    return value;
}

/* `table[key] = value` and `self.box.size = value` declare nothing. */
static bool assigns_only_part(const NlPyAbridger *out, NlPyTokens statement)
{
    NlPyTokens target = {statement.first, nl_py_tokens_find(statement, NL_PY_TOKEN_ASSIGN)};

    return target.end - target.first > 3 && target.end < statement.end &&
           target.end + 1 == find_value(statement) && !starts_with_two_operands(target) &&
           (find_last_dot(target) || (target.first->kind == NL_PY_TOKEN_NAME &&
                                      target.first + 1 + target.first[1].size == target.end &&
                                      out->text[target.first[1].start] == '['));
}

bool nl_py_is_idle(const NlPyAbridger *out, NlPyTokens statement)
{
    if (nl_py_is_marked(out, statement) || statement.first->kind == NL_PY_TOKEN_IMPORT)
        return false;
    return !find_value(statement) || assigns_only_part(out, statement);
}

void nl_py_abridge_statement(const NlPyAbridger *out, NlPyTokens statement)
{
    const NlPyToken *value = find_value(statement);
    unsigned marks = marks_of(out, statement);

    if (marks & NL_PY_TOKEN_IDIOM || statement.first->kind == NL_PY_TOKEN_IMPORT ||
        starts_with_two_operands(statement) ||
        (out->builds_names && value && statement.first->kind != NL_PY_TOKEN_RETURN)) {
        copy_all(out, statement);
    } else if (value) {
        abridge(out, (NlPyTokens){statement.first, value}, TARGET);
        abridge_value(out, (NlPyTokens){value, statement.end});
    } else if (marks & NL_PY_TOKEN_BINDS) {
        abridge(out, statement, VALUE);
    } else {
        nl_py_shape_add_token(out->shape, statement.first);
    }
}

void nl_py_abridge_decorator(const NlPyAbridger *out, NlPyTokens decorator)
{
    if (marks_of(out, decorator) & NL_PY_TOKEN_IDIOM)
        copy_all(out, decorator);
    else
        abridge(out, decorator, VALUE);
}

bool nl_py_abridge_header(const NlPyAbridger *out, NlPyTokens header)
{
    NlPyTokenKind kind = header.first[header.first->kind == NL_PY_TOKEN_ASYNC].kind;
    unsigned marks = marks_of(out, header);
    bool is_control = kind >= NL_PY_TOKEN_IF && kind <= NL_PY_TOKEN_WITH;
    bool is_idle = is_control && !(marks & NEEDED);

    if (is_idle && header.first->kind != NL_PY_TOKEN_ASYNC) {
        nl_py_shape_add_token(out->shape, header.first);
        if (header.end > header.first + 1)
            nl_py_shape_insert(out->shape, " 0");
    } else if (marks & NL_PY_TOKEN_IDIOM || !(is_control || kind == NL_PY_TOKEN_DEF) ||
               (out->builds_names && kind == NL_PY_TOKEN_FOR)) {
        copy_all(out, header);
    } else {
        abridge(out, header, is_control ? VALUE : SIGNATURE);
    }
    nl_py_shape_add_token(out->shape, header.end);
    return !is_idle;
}
