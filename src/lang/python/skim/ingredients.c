/* Starts at the words in a lookup's name, and adds the words that are assigned to those. It goes by
 * hashes and knows only outermost functions, so it may keep too many lines, but never too few. */
#include "lang/python/skim/ingredients.h"

#include "index/wanted.h"
#include "lang/python/spelling.h"

enum {
    HASH_BITS = 15,
    MAX_CALLEE_BYTES = 16,
};

/* A line matters if a name that is looked up is made of the word with this hash. */
typedef struct {
    uint32_t line;
    uint32_t function;
    uint16_t hash;
} Binding;

typedef struct {
    const char *text;
    GArray *bindings;
    uint32_t line;
    uint32_t function; /* the outermost one around the line, as its first line plus one; or 0 */
    bool has_locals;   /* what the line binds is seen only in that function */
    bool has_grown;
    bool is_wanted[1U << HASH_BITS];
} Finder;

static uint16_t hash_word(const char *start, const char *end, uint32_t function)
{
    const uint32_t mixer = 0x9E3779B1U;
    uint32_t hash = function * mixer;

    for (; start < end; start++)
        hash = (hash + (guchar)*start) * mixer;
    return hash >> (32U - HASH_BITS);
}

static void want(Finder *finder, uint16_t hash)
{
    finder->has_grown |= !finder->is_wanted[hash];
    finder->is_wanted[hash] = true;
}

/* A name, or all words of an f-string. */
static void want_words(Finder *finder, const NlPyToken *token)
{
    for (const char *end = finder->text + token->start; end < finder->text + token->end; end++) {
        const char *start = end;

        end = nl_word_end(start);
        if (end == start)
            continue;
        want(finder, hash_word(start, end, 0));
        want(finder, hash_word(start, end, finder->function));
    }
}

static bool has_spelled_arguments(const Finder *finder, const NlPyToken *callee)
{
    char name[MAX_CALLEE_BYTES] = {0};

    if (callee->kind != NL_PY_TOKEN_NAME || callee->end - callee->start >= sizeof name)
        return false;
    memcpy(name, finder->text + callee->start, callee->end - callee->start);
    return callee->word == NL_PY_WORD_FILTER || nl_is_among(name, NL_PY_SPELLED_ARGUMENTS);
}

static bool is_trailer(NlPyTokens tokens, const NlPyToken *open)
{
    return open > tokens.first && open[-1].kind <= NL_PY_TOKEN_CLOSE;
}

static void want_values(Finder *finder, NlPyTokens tokens)
{
    NL_EACH_TOKEN (token, tokens) {
        if (token->kind == NL_PY_TOKEN_NAME || token->kind == NL_PY_TOKEN_F_STRING)
            want_words(finder, token);
        else if (token->kind == NL_PY_TOKEN_OPEN && (!is_trailer(tokens, token) || token->marks ||
                                                     has_spelled_arguments(finder, token - 1)))
            want_values(finder, nl_py_tokens_inside(token));
    }
    /* The empty word stands for the lines of the function that filter names or read a class's. */
    want(finder, hash_word(finder->text, finder->text, finder->function));
}

static void add_binding(Finder *finder, uint32_t start, uint32_t end, uint32_t function)
{
    Binding binding = {finder->line, finder->function,
                       hash_word(finder->text + start, finder->text + end, function)};
    g_array_append_val(finder->bindings, binding);
}

static void bind_targets(Finder *finder, NlPyTokens targets)
{
    NL_EACH_TOKEN (token, targets) {
        bool is_local =
            finder->has_locals && (token == targets.first || token[-1].kind != NL_PY_TOKEN_DOT);

        if (token->kind == NL_PY_TOKEN_NAME &&
            (token[1].kind != NL_PY_TOKEN_DOT && token[1].kind != NL_PY_TOKEN_OPEN))
            add_binding(finder, token->start, token->end, is_local ? finder->function : 0);
        else if (token->kind == NL_PY_TOKEN_OPEN && !is_trailer(targets, token))
            bind_targets(finder, nl_py_tokens_inside(token));
    }
}

/* The tokens that spell the name which a lookup is given; none if it is a plain string. */
static NlPyTokens find_built_name(const char *text, const NlPyToken *callee, const NlPyToken *end)
{
    NlPyTokens none = {callee, callee};

    if (callee->kind == NL_PY_TOKEN_F_STRING)
        return (NlPyTokens){callee, callee + 1};
    if (callee + 1 == end || callee[1].kind != NL_PY_TOKEN_OPEN)
        return none;

    NlPyTokens name = nl_py_tokens_inside(callee + 1);
    const NlPyToken *after = name.end + 1;
    if (nl_py_token_is(text, callee, "globals"))
        return after < end && after->kind == NL_PY_TOKEN_OPEN ? nl_py_tokens_inside(after) : none;
    name.first = MIN(nl_py_tokens_find_separator(name, NL_PY_TOKEN_COMMA) + 1, name.end);
    name.end = nl_py_tokens_find_separator(name, NL_PY_TOKEN_COMMA);
    return name.first + 1 == name.end && name.first->kind == NL_PY_TOKEN_STRING ? none : name;
}

static bool builds_names(const NlPyLines *lines, const char *text)
{
    for (guint i = 0; lines->has_lookups && i < lines->all->len; i++) {
        NlPyTokens line = g_array_index(lines->all, NlPyLine, i).tokens;

        for (const NlPyToken *token = line.first; token < line.end; token++) {
            NlPyTokens name = token->word == NL_PY_WORD_LOOKUP
                                  ? find_built_name(text, token, line.end)
                                  : (NlPyTokens){token, token};
            if (name.first < name.end)
                return true;
        }
    }
    return false;
}

static void read_line(Finder *finder, NlPyLine *line)
{
    const NlPyToken *equals = line->tokens.first;

    NL_EACH_TOKEN (token, line->tokens)
        equals = token->kind == NL_PY_TOKEN_ASSIGN ? token : equals;
    bind_targets(finder, (NlPyTokens){line->tokens.first, equals});
    for (const NlPyToken *token = line->tokens.first; token < line->tokens.end; token++) {
        NlPyTokens rest = {token, line->tokens.end};

        if (token->word == NL_PY_WORD_LOOKUP) {
            NlPyTokens name = find_built_name(finder->text, token, rest.end);
            line->is_ingredient |= name.first < name.end;
            if (name.first < name.end)
                want_values(finder, name);
        }
        if (token->word >= NL_PY_WORD_CLASS_NAME && token->word != NL_PY_WORD_LOOKUP)
            add_binding(finder, 0, 0, finder->function);
        else if (token->kind == NL_PY_TOKEN_FOR &&
                 nl_py_tokens_find(rest, NL_PY_TOKEN_IN) < rest.end)
            bind_targets(finder, (NlPyTokens){token, nl_py_tokens_find(rest, NL_PY_TOKEN_IN)});
        else if (token->kind == NL_PY_TOKEN_OPERATOR && token->marks & NL_PY_TOKEN_IDIOM &&
                 token > line->tokens.first)
            bind_targets(finder, (NlPyTokens){token - 1, token}); /* `name := value` */
    }
}

static void read_lines(Finder *finder, NlPyLine *lines, uint32_t count)
{
    for (; finder->line < count; finder->line++) {
        NlPyLine *line = &lines[finder->line];
        const NlPyToken *first = line->tokens.first;

        if (finder->function && line->indentation <= lines[finder->function - 1].indentation) {
            finder->function = 0;
            finder->has_locals = false;
        }
        if (first->kind == NL_PY_TOKEN_CLASS || nl_py_token_is(finder->text, first, "global"))
            finder->has_locals = false;
        if (!finder->function && nl_py_tokens_keyword(line->tokens)->kind == NL_PY_TOKEN_DEF) {
            finder->function = finder->line + 1;
            finder->has_locals = true;
        }
        read_line(finder, line);
    }
}

void nl_py_find_ingredients(NlPyLines *lines, const char *text)
{
    if (!builds_names(lines, text))
        return;

    g_autoptr(GArray) bindings = g_array_new(false, false, sizeof(Binding));
    Finder finder = {.text = text, .bindings = bindings};
    NlPyLine *all = &g_array_index(lines->all, NlPyLine, 0);

    read_lines(&finder, all, lines->all->len);
    while (finder.has_grown) {
        finder.has_grown = false;
        for (guint i = bindings->len; i-- > 0;) {
            Binding binding = g_array_index(bindings, Binding, i);
            if (!finder.is_wanted[binding.hash])
                continue;
            g_array_remove_index_fast(bindings, i);
            all[binding.line].is_ingredient = true;
            finder.function = binding.function;
            want_values(&finder, all[binding.line].tokens);
        }
    }
}
