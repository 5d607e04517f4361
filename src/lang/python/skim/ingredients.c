/* Starts at the words in a lookup's name, and adds the words that are assigned to those. It goes by
 * hashes and knows no scopes, so it may keep too many lines, but never too few. */
#include "lang/python/skim/ingredients.h"

#include "index/wanted.h"
#include "lang/python/skim/lines.h"
#include "lang/python/spelling.h"

enum {
    WORD_BITS = 13,
    MAX_WORD_BYTES = 16,
};

typedef uint16_t Word;

/* Each line's words follow the last line's: first those that it binds, then those that it reads. */
typedef struct {
    uint32_t targets_end;
    uint32_t end;
    bool is_kept;
} Line;

typedef struct {
    const char *text;
    GArray *lines;
    GArray *words;
    bool is_wanted[1U << WORD_BITS];
} Finder;

/* Whether some lookup may be given a name that is not spelled out in the call. */
static bool may_build_names(const char *text)
{
    for (const char *call = text; (call = strstr(call, "attr")); call++) {
        if (call - text < 3 ||
            !(g_str_has_prefix(call - 3, "get") || g_str_has_prefix(call - 3, "has")) ||
            nl_is_word_byte(call[4]))
            continue;
        const char *name = call[4] == '(' ? call + 5 + strcspn(call + 5, ",([{'\"#") : "";
        if (*name != ',')
            return true;
        name += strspn(name, ", ");
        if (*name != '"' && *name != '\'')
            return true;
        name += 1 + strcspn(name + 1, "\"'");
        if (!*name || !strchr(",)", name[1]))
            return true;
    }
    return strstr(text, "globals()[");
}

static Word hash_word(const char *start, const char *end)
{
    uint32_t hash = 0;

    for (; start < end; start++)
        hash = (hash + (unsigned char)*start) * 0x9E3779B1U;
    return hash >> (32U - WORD_BITS);
}

static void add_word(Finder *finder, const char *start, const char *end)
{
    Word word = hash_word(start, end);
    g_array_append_val(finder->words, word);
}

static void add_token(Finder *finder, const NlPyToken *token)
{
    const char *end = finder->text + token->end;

    for (const char *word = finder->text + token->start; word < end; word++) {
        const char *start = word;
        word = nl_word_end(start);
        if (word > start)
            add_word(finder, start, word);
    }
}

static bool is_among(const Finder *finder, const NlPyToken *token, const char *words)
{
    char word[MAX_WORD_BYTES] = {0};

    if (token->kind != NL_PY_TOKEN_NAME || token->end - token->start >= sizeof word)
        return false;
    memcpy(word, finder->text + token->start, token->end - token->start);
    return nl_py_among(word, words);
}

static void add_values(Finder *finder, NlPyTokens tokens)
{
    NL_EACH_TOKEN (token, tokens) {
        if (token->kind == NL_PY_TOKEN_NAME || token->kind == NL_PY_TOKEN_F_STRING)
            add_token(finder, token);
        else if (token->kind == NL_PY_TOKEN_OPEN &&
                 (token == tokens.first || token[-1].kind > NL_PY_TOKEN_CLOSE || token->marks ||
                  is_among(finder, token - 1, NL_PY_SPELLED_ARGUMENTS)))
            add_values(finder, nl_py_tokens_inside(token));
    }
}

static void add_targets(Finder *finder, NlPyTokens tokens)
{
    NL_EACH_TOKEN (token, tokens) {
        if (token->kind == NL_PY_TOKEN_NAME)
            add_token(finder, token);
        else if (token->kind == NL_PY_TOKEN_OPEN &&
                 (token == tokens.first || token[-1].kind > NL_PY_TOKEN_CLOSE))
            add_targets(finder, nl_py_tokens_inside(token));
    }
}

static void add_bound_words(Finder *finder, NlPyTokens line)
{
    const NlPyToken *equals = line.first;
    bool is_marked = nl_py_tokens_marks(line);

    NL_EACH_TOKEN (token, line)
        equals = token->kind == NL_PY_TOKEN_ASSIGN ? token : equals;
    add_targets(finder, (NlPyTokens){line.first, equals});
    for (const NlPyToken *token = line.first; is_marked && token < line.end; token++) {
        NlPyTokens rest = {token, line.end};
        if (token->kind == NL_PY_TOKEN_FOR)
            add_targets(finder, (NlPyTokens){token, nl_py_tokens_find(rest, NL_PY_TOKEN_IN)});
        else if (token > line.first && nl_py_token_is(finder->text, token, ":="))
            add_token(finder, token - 1);
    }
}

/* The tokens that spell a name, if `callee` starts a lookup or a filter of names; else none. */
static NlPyTokens find_built_name(const Finder *finder, const NlPyToken *callee,
                                  const NlPyToken *end)
{
    NlPyTokens name = nl_py_tokens_inside(callee + 1);
    const NlPyToken *after = name.end + 1;

    if (nl_py_token_is(finder->text, callee, "globals") && after < end &&
        after->kind == NL_PY_TOKEN_OPEN)
        return nl_py_tokens_inside(after);
    if (!nl_py_token_is(finder->text, callee, "getattr") &&
        !nl_py_token_is(finder->text, callee, "hasattr"))
        return (NlPyTokens){0};
    name.first = MIN(nl_py_tokens_find_comma(name) + 1, name.end);
    name.end = nl_py_tokens_find_comma(name);
    return name.first + 1 == name.end && name.first->kind == NL_PY_TOKEN_STRING ? (NlPyTokens){0}
                                                                                : name;
}

static void want_values(Finder *finder, NlPyTokens tokens)
{
    guint known = finder->words->len;

    add_values(finder, tokens);
    for (guint i = known; i < finder->words->len; i++)
        finder->is_wanted[g_array_index(finder->words, Word, i)] = true;
    g_array_set_size(finder->words, known);
}

static bool holds(const Finder *finder, const NlPyToken *token, const char *word)
{
    return memmem(finder->text + token->start, token->end - token->start, word, strlen(word));
}

/* Returns whether the line looks up a built name, or says what kind of name it is. */
static bool seek_lookups(Finder *finder, NlPyTokens line)
{
    bool is_found = false;

    for (const NlPyToken *token = line.first; token < line.end; token++) {
        if (token->kind == NL_PY_TOKEN_F_STRING && holds(finder, token, "attr")) {
            want_values(finder, (NlPyTokens){token, token + 1});
            is_found = true;
        }
        is_found |= token->kind == NL_PY_TOKEN_F_STRING
                        ? holds(finder, token, "__name__")
                        : nl_py_token_is(finder->text, token, "__name__");
        if (token->kind != NL_PY_TOKEN_NAME || token + 1 == line.end ||
            token[1].kind != NL_PY_TOKEN_OPEN)
            continue;

        NlPyTokens name = nl_py_token_is(finder->text, token, "startswith") ||
                                  nl_py_token_is(finder->text, token, "endswith")
                              ? nl_py_tokens_inside(token + 1)
                              : find_built_name(finder, token, line.end);
        want_values(finder, name);
        is_found |= name.first < name.end;
    }
    return is_found;
}

static void read_line(Finder *finder, NlPyTokens tokens)
{
    Line line = {.is_kept = seek_lookups(finder, tokens)};
    guint start = finder->words->len;

    add_bound_words(finder, tokens);
    line.targets_end = finder->words->len;
    if (line.targets_end > start)
        add_values(finder, tokens);
    line.end = finder->words->len;
    g_array_append_val(finder->lines, line);
}

/* Returns whether more words are wanted than before. */
static bool spread(Finder *finder)
{
    const Word *words = (const Word *)finder->words->data;
    bool has_grown = false;

    for (guint i = finder->lines->len; i-- > 0;) {
        Line *line = &g_array_index(finder->lines, Line, i);
        bool binds_wanted = false;

        for (uint32_t j = i ? line[-1].end : 0; j < line->targets_end; j++)
            binds_wanted |= finder->is_wanted[words[j]];
        for (uint32_t j = line->targets_end; binds_wanted && j < line->end; j++) {
            has_grown |= !finder->is_wanted[words[j]];
            finder->is_wanted[words[j]] = true;
        }
        line->is_kept |= binds_wanted;
    }
    return has_grown;
}

bool *nl_py_find_ingredients(const NlSource *source)
{
    if (!may_build_names(source->text))
        return NULL;

    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(Line));
    g_autoptr(GArray) words = g_array_new(false, false, sizeof(Word));
    Finder finder = {.text = source->text, .lines = lines, .words = words};
    g_auto(NlPyLines) lexer;

    nl_py_lines_init(&lexer, source, NULL);
    while (nl_py_lines_next(&lexer))
        read_line(&finder, (NlPyTokens){lexer.tokens, lexer.tokens + lexer.token_count});
    while (spread(&finder))
        continue;

    bool *is_kept = g_new(bool, lines->len);
    for (guint i = 0; i < lines->len; i++)
        is_kept[i] = g_array_index(lines, Line, i).is_kept;
    return is_kept;
}
