/* Follows C's names into the extern blocks that declare them, and into the code that uses those. */
#include "bindings/cython/cython.h"
#include "words/words.h"

#include <string.h>

typedef enum {
    ROLE_NONE,
    ROLE_GLOBAL,
    ROLE_MEMBER,
    ROLE_OWN, /* Cython's own: a parameter, or a name that a string gives another spelling in C */
} Role;

typedef struct {
    NlId id;
    GArray *lexemes;
} File;

typedef struct {
    NlJoin *join;
    GHashTable *roles;   /* by place, of the words in extern blocks */
    GHashTable *globals; /* the names that extern blocks declare */
    GHashTable *members;
} Joiner;

/* `record_column` is where the struct or class around the word starts, or negative. */
static Role role_of(const NlLexeme *word, int record_column)
{
    const NlLexeme *bracket = nl_lexeme_bracket(word);
    bool ends_declarator = strchr("\n,)[(=", word[1].kind) || word[1].kind == NL_LEXEME_STRING;
    bool follows_type = word[-1].kind == NL_LEXEME_WORD || strchr("*&],", word[-1].kind);

    if (word->kind == NL_LEXEME_WORD && word[1].kind == NL_LEXEME_STRING)
        return ROLE_OWN;
    if (word->kind == NL_LEXEME_STRING)
        follows_type = true;
    if (bracket && bracket[1].kind != '*')
        return ends_declarator && follows_type && word[-1].kind != ',' &&
                       !nl_lexeme_is(word - 1, "const")
                   ? ROLE_OWN
                   : ROLE_GLOBAL;
    bool is_inside =
        record_column >= 0 && (int)nl_lexeme_column(nl_lexeme_line_start(word)) > record_column;
    return is_inside && ends_declarator && follows_type ? ROLE_MEMBER : ROLE_GLOBAL;
}

/* `cpdef` in an extern block hands Python a function, or an enum with its enumerators. */
static void pin_offered(NlJoin *join, NlId file, const NlLexeme *start)
{
    for (const NlLexeme *at = start, *end = nl_cython_block_end(start); at < end; at++) {
        g_autofree char *name = nl_lexeme_text(at);
        NL_EACH_NAMESAKE (id, join->index, nl_index_find_text(join->index, name)) {
            if (at->kind == NL_LEXEME_WORD && nl_is_shared_c_name(join->index, id) &&
                (nl_lexeme_is(start + 1, "enum") || at[1].kind == '('))
                nl_join_pin(join, id, NL_PIN_UNRESOLVED, (NlPlace){file, at->offset},
                            "cpdef offers it to Python under its C name");
        }
    }
}

static void read_block(const Joiner *joiner, NlId file, const NlLexeme *start)
{
    int record_column = -1;

    for (const NlLexeme *at = start, *end = nl_cython_block_end(start); at < end; at++) {
        bool is_alias = at->kind == NL_LEXEME_STRING && at[-1].kind == NL_LEXEME_WORD &&
                        !nl_lexeme_in(at - 1, "from");
        if (at[-1].kind == '\n' && at->kind != '\n' && (int)nl_lexeme_column(at) <= record_column)
            record_column = -1;
        if (record_column < 0 && nl_lexeme_in(at, "struct union cppclass"))
            record_column = (int)nl_lexeme_column(nl_lexeme_line_start(at));
        if (nl_lexeme_is(at, "cpdef"))
            pin_offered(joiner->join, file, at);
        if (at->kind != NL_LEXEME_WORD && !is_alias)
            continue;
        Role role = role_of(at, record_column);
        g_hash_table_insert(joiner->roles, nl_place_key((NlPlace){file, at->offset}),
                            GUINT_TO_POINTER(role));
        if (role != ROLE_OWN && !is_alias)
            g_hash_table_add(role == ROLE_MEMBER ? joiner->members : joiner->globals,
                             nl_lexeme_text(at));
    }
}

static bool can_mean(const NlIndex *index, NlId id, Role role)
{
    if (nl_is_c_member(index, id))
        return role == ROLE_MEMBER;
    return role == ROLE_GLOBAL && nl_is_own_symbol(index, id, NL_LANGUAGE_C) &&
           nl_index_symbol(index, id)->flags & NL_SYMBOL_EXPORTED;
}

static void use(NlJoin *join, const char *name, NlPlace place, Role role)
{
    bool is_own = false;

    NL_EACH_NAMESAKE (id, join->index, nl_index_find_text(join->index, name)) {
        if (!can_mean(join->index, id, role))
            continue;
        nl_join_use(join, place, id, role == ROLE_MEMBER ? NL_USE_GUESSED : 0);
        nl_join_seize(join, place);
        is_own = true;
        if (nl_index_symbol(join->index, id)->kind == NL_KIND_FIELD)
            nl_join_pin(join, id, NL_PIN_DATA, place,
                        "Cython turns a struct into a dictionary by its fields' names");
    }
    if (!is_own)
        nl_join_use_nothing(join, place, name);
}

static void pin_members(NlJoin *join, const char *name, NlPlace place)
{
    static const char why[] =
        "Cython code takes the name from an object that may be C's or Python's";

    NL_EACH_NAMESAKE (id, join->index, nl_index_find_text(join->index, name)) {
        if (nl_is_c_member(join->index, id))
            nl_join_use(join, place, id, NL_USE_GUESSED);
        if (nl_is_c_member(join->index, id) || nl_join_has_use(join, place, id))
            nl_join_pin(join, id, NL_PIN_UNRESOLVED, place, why);
    }
}

static bool is_cimported(const File *file, const NlLexeme *name)
{
    g_autofree char *text = nl_lexeme_text(name);
    bool is_after_cimport = false;

    NL_EACH_LEXEME (at, file->lexemes) {
        is_after_cimport = at->kind != '\n' && (is_after_cimport || nl_lexeme_is(at, "cimport"));
        if (is_after_cimport && nl_lexeme_is(at, text))
            return true;
    }
    return false;
}

/* Whether the file has `Type name` or `Type *name` for a type of an extern block. */
static bool has_c_type(const Joiner *joiner, const File *file, const NlLexeme *name)
{
    g_autofree char *text = nl_lexeme_text(name);

    NL_EACH_LEXEME (at, file->lexemes) {
        if (!nl_lexeme_is(at, text))
            continue;
        g_autofree char *type = nl_lexeme_text(at[-1].kind == '*' ? at - 2 : at - 1);
        NL_EACH_NAMESAKE (id, joiner->join->index, nl_index_find_text(joiner->join->index, type)) {
            if (g_hash_table_contains(joiner->globals, type) &&
                nl_is_own_symbol(joiner->join->index, id, NL_LANGUAGE_C))
                return true;
        }
    }
    return false;
}

static void join_member(const Joiner *joiner, const File *file, const NlLexeme *word,
                        const char *name)
{
    NlJoin *join = joiner->join;
    NlPlace place = {file->id, word->offset};
    NlWords words;

    nl_words_split(&words, name);
    if (has_c_type(joiner, file, word - 2) ||
        (words.count > 1 && !nl_join_python_symbol_at(join, place)))
        use(join, name, place, ROLE_MEMBER);
    else
        pin_members(join, name, place);
}

/* Scopes in a shadow have no extent, so the engine can't tell which locals a word may mean. */
static void pin_if_unexplained(NlJoin *join, const char *name, NlPlace place)
{
    size_t count = 0;

    NL_EACH_NAMESAKE (id, join->index, nl_index_find_text(join->index, name)) {
        if (nl_index_symbol(join->index, id)->place.file == place.file &&
            !nl_index_uses_at(join->index, place, &count))
            nl_join_pin(join, id, NL_PIN_UNRESOLVED, place,
                        "it may have a use in a Cython declaration");
    }
}

static void join_word(const Joiner *joiner, const File *file, const NlLexeme *word,
                      const char *name)
{
    NlJoin *join = joiner->join;
    NlPlace place = {file->id, nl_lexeme_text_offset(word)};

    bool is_attribute = word[-1].kind == '.' && !is_cimported(file, word - 2);
    bool is_key =
        word->kind == NL_LEXEME_STRING || (word[1].kind == '=' && strchr("(,", word[-1].kind));

    if (nl_join_is_certain(join, place))
        return;
    if (word[-1].kind == '.' && g_hash_table_contains(joiner->members, name))
        join_member(joiner, file, word, name);
    else if (is_key && g_hash_table_contains(joiner->members, name))
        pin_members(join, name, place);
    else if (!is_key && !is_attribute && g_hash_table_contains(joiner->globals, name))
        use(join, name, place, ROLE_GLOBAL);
    else if (word->kind == NL_LEXEME_WORD)
        pin_if_unexplained(join, name, place);
}

static void mark(const Joiner *joiner, NlMarkKind kind, NlPlace start, uint32_t end)
{
    nl_index_add_mark(joiner->join->added, (NlMark){kind, start, .end = end});
}

/* The fields of an f-string are code, and so is the docstring of an extern block. */
static void mark_text(const Joiner *joiner, NlId file, const NlLexeme *lexeme)
{
    uint32_t gap = lexeme[-1].offset + lexeme[-1].length;
    NlPlace place = {file, lexeme->offset};

    if (memchr(lexeme->text - (lexeme->offset - gap), '#', lexeme->offset - gap))
        mark(joiner, NL_MARK_PROSE, (NlPlace){file, gap}, lexeme->offset);
    if (lexeme->kind != NL_LEXEME_STRING || strchr("fF", *lexeme->text))
        return;
    const NlLexeme *above = nl_lexeme_line_start(lexeme - 1);
    if (lexeme[-1].kind != '\n')
        mark(joiner, NL_MARK_LITERAL, place, place.offset + lexeme->length);
    else if (!nl_lexeme_is(above + 1, "extern"))
        mark(joiner, NL_MARK_PROSE, place, place.offset + lexeme->length);
}

/* A word of an extern block, or a string as in `namespace "a::b"` and `int count "ns::size"()`. */
static void join_declared(const Joiner *joiner, NlId file, const NlLexeme *lexeme, Role role)
{
    const char *name;

    for (uint32_t at = 0;
         (name = nl_wanted_find(joiner->join->wanted, lexeme->text, lexeme->length, &at)); at++)
        use(joiner->join, name, (NlPlace){file, lexeme->offset + at}, role);
}

/* The fields of an f-string are code, but are not split into tokens here. */
static void join_formatted(const Joiner *joiner, NlId file, const NlLexeme *string)
{
    NlJoin *join = joiner->join;
    const char *name;

    for (uint32_t at = 1; (name = nl_wanted_find(join->wanted, string->text, string->length, &at));
         at++) {
        NlPlace place = {file, string->offset + at};
        if (nl_join_is_certain(join, place))
            continue;
        if (string->text[at - 1] == '.' && g_hash_table_contains(joiner->members, name))
            pin_members(join, name, place);
        else if (g_hash_table_contains(joiner->globals, name))
            use(join, name, place, ROLE_GLOBAL);
    }
}

static void join_file(const Joiner *joiner, const File *file)
{
    NL_EACH_LEXEME (lexeme, file->lexemes) {
        g_autofree char *text = nl_lexeme_text(lexeme);
        Role role = GPOINTER_TO_UINT(
            g_hash_table_lookup(joiner->roles, nl_place_key((NlPlace){file->id, lexeme->offset})));
        mark_text(joiner, file->id, lexeme);
        if (role)
            join_declared(joiner, file->id, lexeme, role);
        else if (lexeme->kind == NL_LEXEME_STRING && strchr("fF", *lexeme->text))
            join_formatted(joiner, file->id, lexeme);
        else if (nl_join_wants(joiner->join, text))
            join_word(joiner, file, lexeme, text);
    }
}

static void clear_file(void *file)
{
    g_array_unref(((File *)file)->lexemes);
}

void nl_cython_join(NlJoin *join)
{
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(File));
    g_autoptr(GHashTable) roles = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) globals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Joiner joiner = {join, roles, globals, members};

    g_array_set_clear_func(files, clear_file);
    for (NlId id = 1; id < join->index->files->len; id++) {
        if (nl_index_file(join->index, id)->type != NL_FILE_CYTHON)
            continue;
        File file = {id, nl_lexemes_read(nl_join_text(join, id))};
        g_array_append_val(files, file);
        NL_EACH_LEXEME (lexeme, file.lexemes) {
            if (nl_lexeme_is(lexeme, "cdef") && nl_lexeme_is(lexeme + 1, "extern"))
                read_block(&joiner, id, lexeme);
        }
    }
    for (guint i = 0; i < files->len; i++)
        join_file(&joiner, &g_array_index(files, File, i));
}
