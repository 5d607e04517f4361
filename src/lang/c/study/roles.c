/* Tells members, tags, labels and declared names by the punctuation around them. */
#include "lang/c/study/roles.h"

/* The bracket whose list the token starts an element of, and that element's position. */
static const NlCToken *list_around(const NlCToken *token, int *position)
{
    enum {
        MAX_DISTANCE = 64
    };
    int depth = 0;

    *position = 0;
    if (!nl_c_token_is_any(token - 1, "([,"))
        return NULL;
    for (const NlCToken *at = token - 1; at->kind && token - at < MAX_DISTANCE; at--) {
        depth += (at->kind == ')' || at->kind == ']') - (at->kind == '(' || at->kind == '[');
        if (depth < 0)
            return at[-1].kind ? at : NULL;
        *position += !depth && at->kind == ',';
    }
    return NULL;
}

static bool is_attribute_list(const NlCToken *open)
{
    if (open->kind == '[')
        return open[-1].kind == '[';
    return nl_c_token_in(open - 1, "__declspec __has_attribute __has_cpp_attribute __has_feature "
                                   "__has_c_attribute __has_extension __has_builtin") ||
           (open[-1].kind == '(' && nl_c_token_in(open - 2, "__attribute__ __attribute"));
}

static NlCRole role_in_list(const NlCToken *token)
{
    int position = 0;
    const NlCToken *open = list_around(token, &position);

    if (!open)
        return NL_C_ROLE_PLAIN;
    if (position == 1 && nl_c_token_in(open - 1, "offsetof __builtin_offsetof"))
        return NL_C_ROLE_MEMBER;
    bool is_asm_operand =
        open->kind == '[' && token[1].kind == ']' && token[2].kind == NL_TOKEN_STRING;
    bool is_attribute_keyword = position == 0 && nl_c_token_in(open - 1, "format mode access") &&
                                open[-2].kind == '(' && is_attribute_list(open - 2);
    return is_asm_operand || is_attribute_keyword || is_attribute_list(open) ? NL_C_ROLE_INERT
                                                                             : NL_C_ROLE_PLAIN;
}

/* The bracket, `=` or `:` that makes the token part of a list or a value within its declaration, or
 * else NULL. */
static const NlCToken *opener_before(const NlCToken *token)
{
    bool is_past_comma = false;
    int depth = 0;

    for (token--; token->kind && !token->in_directive && !nl_c_token_is_any(token, ";{}");
         token--) {
        depth += nl_c_token_is_any(token, ")]") - nl_c_token_is_any(token, "([");
        is_past_comma |= !depth && token->kind == ',';
        if (depth < 0 || (!depth && !is_past_comma && token->kind == '='))
            return token;
        if (!depth && !is_past_comma && token->kind == ':' &&
            !nl_c_token_in(token - 1, "public protected private slots signals Q_SLOTS Q_SIGNALS"))
            return token;
    }
    return NULL;
}

bool nl_c_looks_declared(const NlCToken *token, NlCContext context)
{
    const NlCToken *before = token - 1;

    if (context == NL_C_IN_ENUM)
        return before->in_directive || nl_c_token_is_any(before, "{,");
    if (context == NL_C_IN_CODE || !token[1].kind)
        return false;
    if (token[1].kind == ')')
        return before->kind == '*' && token[2].kind == '(';
    if (nl_c_token_in(before, "struct union class enum") && token[1].kind != '{')
        return false;
    return (nl_c_token_is_any(token + 1, "(;,[={:") ||
            nl_c_token_in(token + 1, "__attribute__ OF")) &&
           (before->kind == NL_TOKEN_WORD || nl_c_token_is_any(before, "*&>},")) &&
           !opener_before(token);
}

static bool is_declarator(const NlCText *text, const NlCToken *site, const NlCToken *token)
{
    const NlCDeclarator *declarator = nl_c_text_declarator(text, site, token, NULL);

    return declarator && declarator->name == site;
}

bool nl_c_declares_type_parameter(const NlCToken *token)
{
    const NlCToken *before = token - 1 - (token[-1].kind == NL_TOKEN_ELLIPSIS);

    return nl_c_token_in(before, "class typename") && nl_c_token_is_any(before - 1, "<,>") &&
           nl_c_token_is_any(token + 1, ",>=");
}

const NlCToken *nl_c_type_parameter(const NlCText *text, const NlCToken *word)
{
    for (const NlCToken *end = word; end->kind; end = nl_c_brace_around(text, end)) {
        for (const NlCToken *token = nl_c_statement_of(text, end); token <= end; token++) {
            if (nl_c_tokens_equal(token, word) && nl_c_declares_type_parameter(token))
                return token;
        }
    }
    return NULL;
}

bool nl_c_statement_has(const NlCText *text, const NlCToken *token, const char *words)
{
    for (const NlCToken *at = nl_c_statement_of(text, token); at < token; at++) {
        if (!at->in_directive && nl_c_token_in(at, words))
            return true;
    }
    return false;
}

bool nl_c_declares_object(const NlCText *text, const NlCToken *token)
{
    NlCContext context = nl_c_setting(text, token)->context;

    if (context == NL_C_IN_ENUM || !nl_c_token_is_any(token + 1, ";,[={") ||
        !nl_c_looks_declared(token, context))
        return false;
    /* After a parenthesis stand macros such as NOEXCEPT. */
    for (const NlCToken *at = nl_c_statement_of(text, token); at < token; at++) {
        if (at->kind == '(' && !at->in_directive)
            return false;
    }
    return !nl_c_statement_has(text, token, "typedef using friend template extern namespace") &&
           (token[1].kind != '{' || !nl_c_statement_has(text, token, "struct union class enum"));
}

bool nl_c_may_name_field(const NlCText *text, const NlCToken *site, const NlCToken *token)
{
    NlCContext context = nl_c_setting(text, site)->context;

    if (context == NL_C_IN_CODE)
        return token[1].kind == ':' && nl_c_token_is_any(token - 1, "{,");
    if (text->is_cpp || context != NL_C_IN_RECORD || nl_c_token_is_any(token - 1, ";{") ||
        token[1].kind == '*')
        return false;
    const NlCToken *opener = opener_before(token);

    return (!opener || opener->kind == '(') && !is_declarator(text, site, token);
}

static bool may_declare_local(const NlCText *text, const NlCToken *token)
{
    const NlCToken *before = token - 1;
    int position = 0;
    const NlCToken *open = text->is_cpp ? list_around(token, &position) : NULL;

    /* A structured binding, or a capture with an initialiser. */
    if (open && open->kind == '[')
        return token[1].kind == '=' || nl_c_token_is(open - 1, "auto") || open[-1].kind == '&';
    if (before->kind == '&' && nl_c_token_is_any(before - 1, "(=") && token[1].kind != '=')
        return false;
    return nl_c_token_is_any(token + 1, ",)=:;[{(") &&
           (nl_c_token_is_any(before, text->is_cpp ? "*&>}" : "*}") ||
            (before->kind == NL_TOKEN_WORD && !nl_c_token_in(before, "return else sizeof delete")));
}

bool nl_c_may_be_shadowed(const NlCText *text, const NlCToken *site, const NlCToken *name)
{
    uint32_t function = nl_c_setting(text, site)->function;

    for (const NlCToken *at = site - 1; at->kind && nl_c_setting(text, at)->function == function;
         at--) {
        if (!nl_c_setting(text, at)->is_skipped || !nl_c_tokens_equal(at, name))
            continue;
        if (is_declarator(text, at, at)) {
            if (site < nl_c_text_declarator(text, at, at, NULL)->sure_end)
                return false;
        } else if (may_declare_local(text, at)) {
            return true;
        }
    }
    return false;
}

/* After `goto`, or as in GNU's `&&done`. */
static bool is_jump_target(const NlCToken *token)
{
    return nl_c_token_is(token - 1, "goto") || (token[-1].kind == '&' && token[-2].kind == '&' &&
                                                nl_c_token_is_any(token - 3, "=,({?:"));
}

static bool is_jumped_to(const NlCText *text, const NlCToken *site, const NlCToken *label)
{
    uint32_t function = nl_c_setting(text, site)->function;

    while (site[-1].kind && nl_c_setting(text, site - 1)->function == function)
        site--;
    for (; site->kind && nl_c_setting(text, site)->function == function; site++) {
        if (nl_c_tokens_equal(site, label) && is_jump_target(site))
            return true;
    }
    return false;
}

static bool follows_question_mark(const NlCToken *token)
{
    while (token->kind && !nl_c_token_is_any(token, "?;{}"))
        token--;
    return token->kind == '?';
}

/* For a word in code that a colon follows. */
static bool is_label(const NlCText *text, const NlCToken *site, const NlCToken *token)
{
    const NlCToken *before = token - 1;
    bool may_start_statement = nl_c_token_is_any(before, "{:)") || nl_c_token_is(before, "else") ||
                               (before->in_directive && !token->in_directive);

    return nl_c_token_is_any(before, ";}") ||
           (may_start_statement && !follows_question_mark(token) &&
            is_jumped_to(text, site, token));
}

NlCRole nl_c_role_of(const NlCText *text, const NlCToken *site, const NlCToken *token)
{
    const NlCToken *before = token - 1;
    const NlCSetting *setting = nl_c_setting(text, site);

    if (nl_c_token_is(before, "template"))
        before--;
    if (before->kind == '.' || before->kind == NL_TOKEN_ARROW)
        return NL_C_ROLE_MEMBER;
    if (before->kind == NL_TOKEN_SCOPE)
        return NL_C_ROLE_QUALIFIED;
    if (!text->is_cpp && nl_c_token_in(before, "struct union enum"))
        return NL_C_ROLE_TAG;
    if (is_jump_target(token) ||
        (setting->context == NL_C_IN_CODE && token[1].kind == ':' && is_label(text, site, token)))
        return NL_C_ROLE_LABEL;
    if (!text->is_cpp && setting->context == NL_C_IN_RECORD && token[1].kind != '(' &&
        nl_c_looks_declared(token, NL_C_IN_RECORD) && !is_declarator(text, site, token))
        return NL_C_ROLE_FIELD;
    if (text->is_cpp && setting->is_in_initialisers && nl_c_token_is_any(token + 1, "({"))
        return NL_C_ROLE_FIELD;
    return role_in_list(token);
}
