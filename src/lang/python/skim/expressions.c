/* Of a value, the extractor reads only the outermost operation, the name that it calls, and the
 * scopes inside it. All else becomes `0`, so that few shapes remain:
 *
 *     total = box.lid().weigh(unit="kg")        becomes      total = box().weigh()
 *     size = 2 * max(len(row) for row in rows)  becomes      size = 0 * ((0 for row in 0),) */
#include "lang/python/skim/expressions.h"

void nl_py_keep_tokens(const NlPyAbridger *out, NlPyTokens tokens)
{
    for (const NlPyToken *token = tokens.first; token < tokens.end; token++)
        nl_py_shape_add_token(out->shape, token);
}

static void abridge_brackets(const NlPyAbridger *out, const NlPyToken *open, bool is_trailer)
{
    NlPyTokens inside = nl_py_tokens_inside(open);

    nl_py_shape_add_token(out->shape, open);
    if (open->marks)
        nl_py_abridge_parts(out, (NlPyTokens){open, inside.end + 1});
    else if (is_trailer && out->text[open->start] == '[')
        nl_py_shape_insert(out->shape, "0");
    nl_py_shape_add_token(out->shape, inside.end);
}

void nl_py_abridge_target(const NlPyAbridger *out, NlPyTokens target)
{
    NL_EACH_TOKEN (token, target) {
        if (token->kind != NL_PY_TOKEN_OPEN) {
            nl_py_shape_add_token(out->shape, token);
        } else if (token > target.first && token[-1].kind <= NL_PY_TOKEN_CLOSE) {
            abridge_brackets(out, token, true);
        } else {
            nl_py_shape_add_token(out->shape, token);
            nl_py_abridge_target(out, nl_py_tokens_inside(token));
            nl_py_shape_add_token(out->shape, token + token->size - 1);
        }
    }
}

/* Writes the lambda that `tokens` start with, and returns where it ends. */
static const NlPyToken *abridge_lambda(const NlPyAbridger *out, NlPyTokens tokens, bool is_value)
{
    const NlPyToken *colon =
        nl_py_tokens_find_separator((NlPyTokens){tokens.first + 1, tokens.end}, NL_PY_TOKEN_COLON);
    NlPyTokens body = {MIN(colon + 1, tokens.end), tokens.end};

    body.end = nl_py_tokens_find_separator(body, NL_PY_TOKEN_COMMA);
    nl_py_keep_tokens(out, (NlPyTokens){tokens.first, body.first});
    (is_value ? nl_py_abridge_value : nl_py_abridge_parts)(out, body);
    return body.end;
}

NlPyTokens nl_py_abridge_loop(const NlPyAbridger *out, NlPyTokens clause)
{
    const NlPyToken *value = MIN(nl_py_tokens_find(clause, NL_PY_TOKEN_IN) + 1, clause.end);

    nl_py_abridge_target(out, (NlPyTokens){clause.first, value});
    return (NlPyTokens){value, clause.end};
}

static void abridge_comprehension(const NlPyAbridger *out, const NlPyToken *open)
{
    NlPyTokens rest = nl_py_tokens_inside(open);
    const NlPyToken *loop = nl_py_tokens_find(rest, NL_PY_TOKEN_FOR);

    nl_py_shape_add_token(out->shape, open);
    nl_py_abridge_parts(out, (NlPyTokens){rest.first, loop});
    while (loop < rest.end) {
        const NlPyToken *next =
            nl_py_tokens_find((NlPyTokens){loop + 1, rest.end}, NL_PY_TOKEN_FOR);
        NlPyTokens value = nl_py_abridge_loop(out, (NlPyTokens){loop, next});
        NlPyTokens filters = {nl_py_tokens_find(value, NL_PY_TOKEN_IF), next};

        nl_py_abridge_parts(out, (NlPyTokens){value.first, filters.first});
        if (nl_py_tokens_marks(filters)) {
            nl_py_shape_add_token(out->shape, filters.first);
            nl_py_abridge_parts(out, filters);
        }
        loop = next;
    }
    nl_py_shape_add_token(out->shape, rest.end);
}

/* Writes each outermost lambda and comprehension, with a comma after it. */
static void list_scopes(const NlPyAbridger *out, NlPyTokens tokens)
{
    for (const NlPyToken *token = tokens.first; token < tokens.end;) {
        const NlPyToken *end = token + token->size;

        if (token->kind == NL_PY_TOKEN_LAMBDA) {
            end = abridge_lambda(out, (NlPyTokens){token, tokens.end}, false);
            nl_py_shape_insert(out->shape, ",");
        } else if (token->kind == NL_PY_TOKEN_OPEN && token->marks) {
            if (nl_py_tokens_find(nl_py_tokens_inside(token), NL_PY_TOKEN_FOR) == end - 1) {
                list_scopes(out, nl_py_tokens_inside(token));
            } else {
                abridge_comprehension(out, token);
                nl_py_shape_insert(out->shape, ",");
            }
        }
        token = end;
    }
}

void nl_py_abridge_parts(const NlPyAbridger *out, NlPyTokens tokens)
{
    if (!nl_py_tokens_marks(tokens)) {
        nl_py_shape_insert(out->shape, "0");
        return;
    }
    nl_py_shape_insert(out->shape, "(");
    list_scopes(out, tokens);
    nl_py_shape_insert(out->shape, ")");
}

static const NlPyToken *find_operator(NlPyTokens tokens)
{
    NL_EACH_TOKEN (token, tokens) {
        if (token->kind > NL_PY_TOKEN_DOT)
            return token;
    }
    return tokens.end;
}

const NlPyToken *nl_py_find_last_dot(NlPyTokens chain)
{
    const NlPyToken *dot = NULL;

    NL_EACH_TOKEN (token, chain) {
        if (token->kind == NL_PY_TOKEN_DOT)
            dot = token;
        else if (token->marks || (token->kind != NL_PY_TOKEN_NAME &&
                                  (token->kind != NL_PY_TOKEN_OPEN || token == chain.first)))
            return NULL;
    }
    return dot;
}

/* Parentheses that make no tuple and no generator. */
static bool only_groups(const NlPyAbridger *out, const NlPyToken *open)
{
    NlPyTokens inside = nl_py_tokens_inside(open);

    return out->text[open->start] == '(' && inside.first < inside.end &&
           nl_py_tokens_find(inside, NL_PY_TOKEN_FOR) == inside.end &&
           nl_py_tokens_find_separator(inside, NL_PY_TOKEN_COMMA) == inside.end;
}

/* Keeps the shape of an operand, and empties its strings and brackets. */
static void abridge_chain(const NlPyAbridger *out, NlPyTokens chain)
{
    NL_EACH_TOKEN (token, chain) {
        if (nl_py_token_is_string(token)) {
            if (token < chain.first + 2)
                nl_py_shape_insert(out->shape, "''");
        } else if (token->kind != NL_PY_TOKEN_OPEN) {
            nl_py_shape_add_token(out->shape, token);
        } else if (token == chain.first && only_groups(out, token)) {
            nl_py_shape_add_token(out->shape, token);
            nl_py_abridge_value(out, nl_py_tokens_inside(token));
            nl_py_shape_add_token(out->shape, token + token->size - 1);
        } else if (token == chain.first && token->marks) {
            nl_py_abridge_parts(out, (NlPyTokens){token, token + token->size});
        } else if (token > chain.first && nl_py_token_is(out->text, token - 1, "type")) {
            /* With three arguments, it makes a class. */
            nl_py_keep_tokens(out, (NlPyTokens){token, token + token->size});
        } else {
            abridge_brackets(out, token, token > chain.first);
        }
    }
}

/* A dotted name stays, as it may be an alias. Other chains keep their first and last name. */
static void abridge_operand(const NlPyAbridger *out, NlPyTokens operand)
{
    const NlPyToken *dot = nl_py_find_last_dot(operand);

    if (dot > operand.first + 1 &&
        (nl_py_tokens_find((NlPyTokens){operand.first, dot}, NL_PY_TOKEN_OPEN) < dot ||
         (dot + 2 < operand.end && out->text[dot[2].start] == '('))) {
        nl_py_shape_add_token(out->shape, operand.first);
        nl_py_shape_insert(out->shape, "()");
        operand.first = dot;
    }
    abridge_chain(out, operand);
}

/* Of one operand among several, it matters only whether it is a string. */
static void abridge_term(const NlPyAbridger *out, NlPyTokens term, bool is_starred)
{
    bool is_group =
        term.first + term.first->size == term.end && out->text[term.first->start] == '(';
    const NlPyToken *last = term.end - 1;

    while (is_group && last > term.first && last->kind == NL_PY_TOKEN_CLOSE)
        last--;
    if (nl_py_token_is_string(last))
        abridge_chain(out, term);
    else if (nl_py_tokens_marks(term))
        nl_py_abridge_parts(out, term);
    else /* The grammar rejects `a = *0, 0`. */
        nl_py_shape_insert(out->shape, is_starred ? "_" : "0");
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

static bool is_star(const NlPyAbridger *out, NlPyTokens value, const NlPyToken *token)
{
    return out->text[token->start] == '*' &&
           (token == value.first || token[-1].kind == NL_PY_TOKEN_COMMA);
}

void nl_py_abridge_value(const NlPyAbridger *out, NlPyTokens value)
{
    const NlPyToken *end = find_operator(value);

    if (end < value.end && is_arithmetic(value)) {
        nl_py_shape_insert(out->shape, "0+0");
        return;
    }
    /* `str(a) if b else "c"` is a string. */
    if (end == value.end || end->kind == NL_PY_TOKEN_IF) {
        abridge_operand(out, (NlPyTokens){value.first, end});
        value.first = end;
    }
    for (const NlPyToken *token = value.first; token < value.end; token = end) {
        NlPyTokens rest = {token, value.end};

        end = MAX(find_operator(rest), token + 1);
        if (token->kind == NL_PY_TOKEN_LAMBDA)
            end = abridge_lambda(out, rest, token == value.first);
        else if (token->kind > NL_PY_TOKEN_DOT)
            nl_py_shape_add_token(out->shape, token);
        else if (token > value.first && token[-1].kind == NL_PY_TOKEN_AS)
            nl_py_abridge_target(out, (NlPyTokens){token, end});
        else
            abridge_term(out, (NlPyTokens){token, end},
                         token > value.first && is_star(out, value, token - 1));
    }
}

bool nl_py_is_unknown_value(const NlPyAbridger *out, NlPyTokens value)
{
    if (value.end != value.first + 1)
        return nl_py_find_last_dot(value) || is_arithmetic(value);
    return value.first->kind == NL_PY_TOKEN_NAME &&
           !nl_py_token_is(out->text, value.first, "None") &&
           !nl_py_token_is(out->text, value.first, "True") &&
           !nl_py_token_is(out->text, value.first, "False");
}
