/* Rewrites Cython as Python, line by line. What it misreads ends up as a syntax error or is left
 * out, and either way its names stay unexplained. */
#include "bindings/cython/cython.h"

#include "bindings/shadows.h"

#include <string.h>

#define MODIFIERS "cdef cpdef public api readonly inline packed"
#define C_TYPES "struct union enum cppclass fused extern"

static void put(NlShadow *shadow, const char *text)
{
    g_string_append(shadow->text, text);
}

static void copy(NlShadow *shadow, const NlLexeme *lexeme)
{
    size_t prefix = lexeme->kind == NL_LEXEME_STRING && *lexeme->text == 'c';
    size_t length = lexeme->length - prefix;

    while (g_ascii_isdigit(*lexeme->text) && strchr("uUlL", lexeme->text[length - 1]))
        length--;
    if (lexeme[-1].kind != '\n' && lexeme[-1].text + lexeme[-1].length < lexeme->text)
        put(shadow, " ");
    nl_shadow_append(shadow, lexeme->text + prefix, length,
                     (NlPlace){shadow->file, lexeme->offset + prefix});
}

/* Without a space before it. */
static void copy_name(NlShadow *shadow, const NlLexeme *name)
{
    nl_shadow_append(shadow, name->text, name->length, (NlPlace){shadow->file, name->offset});
}

static const NlLexeme *line_end(const NlLexeme *lexeme)
{
    while (lexeme->kind && lexeme->kind != '\n')
        lexeme++;
    return lexeme;
}

/* The first token outside brackets that is one of the characters, or else `end`. */
static const NlLexeme *find(const NlLexeme *at, const NlLexeme *end, const char *kinds)
{
    while (at < end && !strchr(kinds, at->kind))
        at = nl_lexeme_skip(at);
    return MIN(at, end);
}

const NlLexeme *nl_cython_block_end(const NlLexeme *start)
{
    const NlLexeme *at = line_end(start);

    while (at->kind == '\n' || (at->kind && nl_lexeme_column(at) > nl_lexeme_column(start)))
        at = at->kind == '\n' ? at + 1 : line_end(at);
    return at;
}

static bool expects_operand(const NlLexeme *lexeme)
{
    const NlLexeme *before = lexeme - 1;

    if (before->kind == NL_LEXEME_WORD)
        return nl_lexeme_in(before,
                            "return yield and or not in is if elif else while assert print");
    return !strchr(")]}.", before->kind) && before->kind != NL_LEXEME_STRING &&
           !(before->kind == '<' && before->text + 1 == lexeme->text);
}

/* Drops casts, `&`, `new` and the operand of sizeof. */
static void copy_code(NlShadow *shadow, const NlLexeme *at, const NlLexeme *end)
{
    while (at < end) {
        if (at->kind == '<' && expects_operand(at)) {
            put(shadow, " ");
            at = find(at, end, ">") + 1;
        } else if ((at->kind == '&' && expects_operand(at)) ||
                   (nl_lexeme_is(at, "new") && at[1].kind == NL_LEXEME_WORD &&
                    expects_operand(at))) {
            put(shadow, " ");
            at++;
        } else if (nl_lexeme_is(at, "sizeof") && at[1].kind == '(') {
            put(shadow, " 0");
            at = nl_lexeme_skip(at + 1);
        } else if (nl_lexeme_is(at, "from") && nl_lexeme_is(at - 2, "for")) {
            put(shadow, " in");
            at++;
        } else {
            copy(shadow, at++);
        }
    }
}

/* The name in `unsigned int *rows[8]` or `list items not None`, or NULL. */
static const NlLexeme *find_declared(const NlLexeme *at, const NlLexeme *end)
{
    const NlLexeme *name = NULL;

    for (; at < end && !nl_lexeme_in(at, "not or"); at = nl_lexeme_skip(at)) {
        if (at->kind == '(' && at[1].kind == '*')
            return at[2].kind == NL_LEXEME_WORD ? at + 2 : NULL;
        if (at->kind == NL_LEXEME_WORD)
            name = at;
    }
    return name;
}

/* A type of one word becomes an annotation, as it may be a class. */
static void put_declarator(NlShadow *shadow, const NlLexeme *start, const NlLexeme *end,
                           bool needs_value)
{
    const NlLexeme *rest = find(start, end, "=:");
    const NlLexeme *name = find_declared(start, rest);

    if (!name || (start->kind == '*' && !needs_value)) {
        copy_code(shadow, start, end);
        return;
    }
    copy_name(shadow, name);
    if (name == start + 1 && start->kind == NL_LEXEME_WORD && rest->kind != ':' &&
        !nl_lexeme_is(start, "object")) {
        put(shadow, ": ");
        copy_name(shadow, start);
    }
    if (rest < end)
        copy_code(shadow, rest, end);
    else if (needs_value)
        put(shadow, " = _0any()");
}

static void put_declarators(NlShadow *shadow, const NlLexeme *at, const NlLexeme *end,
                            bool are_variables)
{
    for (const NlLexeme *comma; at < end; at = comma + 1) {
        comma = find(at, end, ",");
        put_declarator(shadow, at, comma, are_variables);
        put(shadow, are_variables ? "; " : ", ");
    }
}

/* C code may call what is public, so such a name is spelled nowhere and keeps its spelling. */
static void put_function(NlShadow *shadow, const NlLexeme *start, const NlLexeme *bracket,
                         const NlLexeme *end)
{
    const NlLexeme *after = nl_lexeme_skip(bracket);
    const NlLexeme *colon = find(after, end, ":");
    bool is_public = nl_lexeme_in(start + 1, "public api");

    put(shadow, nl_lexeme_is(start, "async") ? "async def " : "def ");
    if (nl_lexeme_is(bracket - 1, "__cinit__"))
        put(shadow, "__init__"); /* Both get the constructor's arguments. */
    else
        nl_shadow_append(shadow, bracket[-1].text, bracket[-1].length,
                         is_public ? (NlPlace){0} : (NlPlace){shadow->file, bracket[-1].offset});
    put(shadow, "(");
    put_declarators(shadow, bracket + 1, after - 1, false);
    put(shadow, ")");
    copy_code(shadow, after->kind == '-' ? after : colon, end);
    put(shadow, colon < end ? "" : ": pass");
}

static const NlLexeme *find_parameters(const NlLexeme *at, const NlLexeme *end)
{
    for (at = find(at, end, "(="); at < end && at->kind == '(';
         at = find(nl_lexeme_skip(at), end, "(=")) {
        if (at[-1].kind == NL_LEXEME_WORD && !nl_lexeme_in(at - 1, MODIFIERS) &&
            (at[1].kind != '*' || nl_lexeme_is(at - 2, "def")))
            return at;
    }
    return NULL;
}

static void put_definition(NlShadow *shadow, const NlLexeme *start, const NlLexeme *head,
                           const NlLexeme *end)
{
    const NlLexeme *parameters = find_parameters(head, end);

    if (head->kind == ':') {
        put(shadow, "if 1:");
    } else if (nl_lexeme_is(head, "class")) {
        const NlLexeme *colon = find(head, end, ":");
        put(shadow, "class");
        copy_code(shadow, head + 1, find(head, colon, "["));
        copy_code(shadow, colon, end);
        put(shadow, colon < end ? "" : ": pass");
    } else if (parameters) {
        put_function(shadow, start, parameters, end);
    } else {
        put_declarators(shadow, head, end, true);
    }
}

static bool is_cimport(const NlLexeme *start, const NlLexeme *end)
{
    for (const NlLexeme *at = start; at < end; at++) {
        if (nl_lexeme_is(at, "cimport"))
            return true;
    }
    return nl_lexeme_is(start, "include") && start[1].kind == NL_LEXEME_STRING;
}

/* Returns the token to go on from. Up to `*declarations_end`, lines are in a `cdef:` block. */
static const NlLexeme *put_line(NlShadow *shadow, const NlLexeme *start,
                                const NlLexeme **declarations_end)
{
    const NlLexeme *end = line_end(start);
    const NlLexeme *head = start;
    bool is_c = nl_lexeme_in(start, "cdef cpdef") || start < *declarations_end;

    while (is_c && nl_lexeme_in(head, MODIFIERS))
        head++;
    g_string_append_printf(shadow->text, "\n%*s", (int)nl_lexeme_column(start), "");
    if (nl_lexeme_is(start, "ctypedef") || (is_c && nl_lexeme_in(head, C_TYPES)) ||
        is_cimport(start, end)) {
        put(shadow, "pass");
        return nl_cython_block_end(start);
    }
    if (is_c && head->kind == ':')
        *declarations_end = nl_cython_block_end(start);
    if (is_c || nl_lexeme_is(start + nl_lexeme_is(start, "async"), "def")) {
        put_definition(shadow, start, head, end);
    } else if (nl_lexeme_is(start, "property") && start[2].kind == ':') {
        put(shadow, "def");
        copy(shadow, start + 1);
        put(shadow, "(_0self):");
    } else if (nl_lexeme_in(start, "DEF IF ELIF ELSE")) {
        g_autofree char *keyword = g_ascii_strdown(start->text, start->length);
        put(shadow, nl_lexeme_is(start, "DEF") ? "pass;" : keyword);
        copy_code(shadow, start + 1, end);
    } else {
        copy_code(shadow, start, end);
    }
    return end;
}

static void translate(NlShadow *shadow, const NlSource *source)
{
    g_autoptr(GArray) lexemes = nl_lexemes_read(source);
    const NlLexeme *at = &g_array_index(lexemes, NlLexeme, 0);
    const NlLexeme *declarations_end = at;

    while (at->kind)
        at = at->kind == '\n' ? at + 1 : put_line(shadow, at, &declarations_end);
    put(shadow, "\ndef _0any(*_0rest): return _0rest[0]\n");
}

void nl_cython_add_shadows(const NlIndex *index, const NlSources *sources, GArray *shadows)
{
    for (NlId file = 1; file < index->files->len; file++) {
        const char *path = nl_index_path(index, file);
        if (nl_index_file(index, file)->type != NL_FILE_CYTHON || g_str_has_suffix(path, ".pxd"))
            continue;
        g_autoptr(NlSource) source = nl_sources_read(sources, path, NULL);
        g_autofree char *module = g_path_get_basename(path);
        module[strcspn(module, ".")] = '\0';
        if (source)
            translate(nl_shadows_add(shadows, module, file), source);
    }
}
