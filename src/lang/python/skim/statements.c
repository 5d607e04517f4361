/* Tells the kinds of statement apart, and abridges each part of one. */
#include "lang/python/skim/statements.h"

static bool is_whole(const NlPyAbridger *out, NlPyTokens tokens)
{
    return out->is_ingredient || nl_py_tokens_marks(tokens) & NL_PY_TOKEN_IDIOM;
}

static void abridge_annotation(const NlPyAbridger *out, NlPyTokens annotation)
{
    enum {
        TOKENS_OF_QUOTED = 3 /* ("Size") */
    };

    if (annotation.end - annotation.first <= TOKENS_OF_QUOTED)
        nl_py_keep_tokens(out, annotation);
    else
        nl_py_abridge_value(out, annotation);
}

void nl_py_abridge_parameter(const NlPyAbridger *out, NlPyTokens parameter)
{
    const NlPyToken *equals = nl_py_tokens_find(parameter, NL_PY_TOKEN_ASSIGN);
    const NlPyToken *colon =
        nl_py_tokens_find((NlPyTokens){parameter.first, equals}, NL_PY_TOKEN_COLON);

    if (is_whole(out, parameter)) {
        nl_py_keep_tokens(out, parameter);
        return;
    }
    nl_py_keep_tokens(out, (NlPyTokens){parameter.first, MIN(colon + 1, equals)});
    if (colon < equals)
        abridge_annotation(out, (NlPyTokens){colon + 1, equals});
    if (nl_py_tokens_marks((NlPyTokens){equals, parameter.end})) {
        nl_py_shape_add_token(out->shape, equals);
        nl_py_abridge_parts(out, (NlPyTokens){equals + 1, parameter.end});
    }
}

bool nl_py_is_marked(const NlPyAbridger *out, NlPyTokens tokens)
{
    return out->is_ingredient || nl_py_tokens_marks(tokens);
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
    if (last >= NL_PY_TOKEN_DOT && last < NL_PY_TOKEN_RETURN && last != NL_PY_TOKEN_COMMA &&
        !nl_py_token_is(out->text, statement.end - 1, "yield"))
        return false;
    return !starts_with_two_operands(statement) ||
           nl_py_token_is(out->text, statement.first, "type");
}

/* `table[key] = value` and `self.box.size = value` declare nothing. */
static bool assigns_only_part(const NlPyAbridger *out, NlPyTokens statement, const NlPyToken *value)
{
    NlPyTokens target = {statement.first, nl_py_tokens_find(statement, NL_PY_TOKEN_ASSIGN)};

    return target.end - target.first > 3 && target.end < statement.end && target.end + 1 == value &&
           !starts_with_two_operands(target) &&
           (nl_py_find_last_dot(target) || (target.first->kind == NL_PY_TOKEN_NAME &&
                                            target.first + 1 + target.first[1].size == target.end &&
                                            out->text[target.first[1].start] == '['));
}

bool nl_py_is_idle(const NlPyAbridger *out, NlPyTokens statement)
{
    if (nl_py_is_marked(out, statement) || statement.first->kind == NL_PY_TOKEN_IMPORT)
        return false;

    const NlPyToken *value = nl_py_tokens_find_value(statement);
    return !value || assigns_only_part(out, statement, value);
}

static void abridge_assignment(const NlPyAbridger *out, NlPyTokens statement,
                               const NlPyToken *value)
{
    NlPyTokens left = {statement.first, value};
    const NlPyToken *colon = nl_py_tokens_find(left, NL_PY_TOKEN_COLON);
    const NlPyToken *equals = nl_py_tokens_find(left, NL_PY_TOKEN_ASSIGN);

    nl_py_abridge_target(out, (NlPyTokens){left.first, MIN(colon + 1, value)});
    if (colon < equals) {
        abridge_annotation(out, (NlPyTokens){colon + 1, equals});
        nl_py_keep_tokens(out, (NlPyTokens){equals, value});
    }
    nl_py_abridge_value(out, (NlPyTokens){value, statement.end});
}

void nl_py_abridge_statement(const NlPyAbridger *out, NlPyTokens statement)
{
    const NlPyToken *value = nl_py_tokens_find_value(statement);
    unsigned marks = nl_py_tokens_marks(statement);

    if (is_whole(out, statement) || statement.first->kind == NL_PY_TOKEN_IMPORT ||
        starts_with_two_operands(statement)) {
        nl_py_keep_tokens(out, statement);
    } else if (value) {
        abridge_assignment(out, statement, value);
    } else if (marks & NL_PY_TOKEN_BINDS) {
        nl_py_abridge_value(out, statement);
    } else {
        if (!marks || statement.first->kind == NL_PY_TOKEN_RAISE)
            nl_py_shape_add_token(out->shape, statement.first);
        if (marks)
            nl_py_abridge_parts(out, statement);
    }
}

void nl_py_abridge_decorator(const NlPyAbridger *out, NlPyTokens decorator)
{
    nl_py_shape_add_token(out->shape, decorator.first++);
    (is_whole(out, decorator) ? nl_py_keep_tokens : nl_py_abridge_value)(out, decorator);
}

static void abridge_signature(const NlPyAbridger *out, NlPyTokens header, const NlPyToken *open)
{
    const NlPyToken *arrow = open + open->size;

    nl_py_keep_tokens(out, (NlPyTokens){header.first, open + 1});
    nl_py_keep_tokens(out, (NlPyTokens){arrow - 1, MIN(arrow + 1, header.end)});
    if (arrow < header.end)
        (is_whole(out, header) ? nl_py_keep_tokens
                               : abridge_annotation)(out, (NlPyTokens){arrow + 1, header.end});
}

const NlPyToken *nl_py_find_parameters(const NlPyAbridger *out, NlPyTokens header)
{
    if (nl_py_tokens_keyword(header)->kind != NL_PY_TOKEN_DEF)
        return NULL;
    NL_EACH_TOKEN (token, header) {
        if (out->text[token->start] == '(')
            return token;
    }
    return NULL;
}

bool nl_py_abridge_header(const NlPyAbridger *out, NlPyTokens header)
{
    const NlPyToken *keyword = nl_py_tokens_keyword(header);
    const NlPyToken *parameters = nl_py_find_parameters(out, header);
    bool is_control = keyword->kind >= NL_PY_TOKEN_IF && keyword->kind <= NL_PY_TOKEN_WITH;
    NlPyTokens rest = {MIN(keyword + 1, header.end), header.end};

    if (parameters) {
        abridge_signature(out, header, parameters);
    } else if (!is_control || is_whole(out, header) ||
               nl_py_tokens_find(rest, NL_PY_TOKEN_ASSIGN) < rest.end) { /* `if a = b` must fail */
        nl_py_keep_tokens(out, header);
    } else if (keyword->kind == NL_PY_TOKEN_FOR) {
        nl_py_abridge_value(out, nl_py_abridge_loop(out, header));
    } else {
        nl_py_keep_tokens(out, (NlPyTokens){header.first, rest.first});
        if (rest.first < rest.end)
            (nl_py_tokens_marks(rest) & NL_PY_TOKEN_BINDS ? nl_py_abridge_value
                                                          : nl_py_abridge_parts)(out, rest);
    }
    nl_py_shape_add_token(out->shape, header.end);
    return !is_control || nl_py_is_marked(out, header);
}
