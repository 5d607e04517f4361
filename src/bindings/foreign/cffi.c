/* The C that cffi reads from Python strings: declarations, source, and the names of types. */
#include "bindings/foreign/foreign.h"
#include "words/words.h"

#include <string.h>

typedef struct {
    const NlForeign *foreign;
    GHashTable *fields; /* the ids of those that cffi is told of */
    bool reads_headers; /* some cdef is given text from a file */
} Joiner;

static bool is_call_of(const NlLexeme *bracket, const char *methods)
{
    return bracket && bracket->kind == '(' && bracket[-2].kind == '.' &&
           nl_lexeme_in(bracket - 1, methods);
}

static bool is_in_call_of(const NlLexeme *lexeme, const char *methods)
{
    while (lexeme && !is_call_of(lexeme, methods))
        lexeme = nl_lexeme_bracket(lexeme);
    return lexeme;
}

/* Such as "int add_one(int n)", which something else gives its semicolon. */
static bool is_prototype(const NlLexeme *string)
{
    g_autofree char *text = nl_lexeme_text(string);

    return g_str_has_suffix(text, ")") &&
           g_regex_match_simple("^\\w[\\w *]*[ *]\\w+\\(\\w[][\\w *,.]*\\)$", text, 0, 0);
}

static bool holds_declarations(const NlLexeme *lexeme)
{
    if (lexeme->kind != NL_LEXEME_STRING || nl_lexeme_is_docstring(lexeme))
        return false;
    /* Without a space, it is more likely the name of a file that holds them. */
    return memchr(lexeme->text, ';', lexeme->length) ||
           g_strstr_len(lexeme->text, lexeme->length, "#define") ||
           (memchr(lexeme->text, ' ', lexeme->length) &&
            (is_in_call_of(lexeme, "cdef") || is_prototype(lexeme)));
}

/* The token's text with blanks for `\n` and its kin, which would run into the next word. */
static char *blank_escapes(const NlLexeme *string)
{
    char *text = g_strndup(string->text, string->length);

    for (char *at = text; (at = strchr(at, '\\')) && at[1]; at += 2) {
        if (strchr("nrt", at[1]))
            at[0] = at[1] = ' ';
    }
    return text;
}

/* The first argument of ffi.new and its kin, or a string such as "struct point" or "point_t *". */
static bool holds_type(const NlLexeme *string)
{
    g_autofree char *text = nl_lexeme_text(string);

    return is_call_of(string - 1,
                      "new cast sizeof typeof alignof offsetof callback getctype from_buffer") ||
           g_regex_match_simple(
               "^(const )?((struct|union|enum) \\w+|\\w+(?= *[*[]))[ *]*(\\[[^]]*\\])?$", text, 0,
               0);
}

/* The start of the word that ends before `at`, with only spaces between. */
static const char *word_before(const char *start, const char *at)
{
    while (at > start && g_ascii_isspace(at[-1]))
        at--;
    while (at > start && nl_is_word_byte(at[-1]))
        at--;
    return at;
}

static bool starts_with_word(const char *text, const char *words)
{
    g_autofree char *word = g_strndup(text, strspn(text, G_CSET_a_2_z "_"));
    return nl_is_among(word, words);
}

static bool is_field_at(const char *start, const char *word, size_t length)
{
    int depth = 0;

    if (word[-1] == '.' || (word[-1] == '>' && word[-2] == '-'))
        return true;
    if (!strchr(";,[:)", word[length + strspn(word + length, " \t")]))
        return false;
    for (const char *at = word; at > start; at--) {
        depth += (*at == '}') - (*at == '{');
        if (depth < 0) {
            const char *before = word_before(start, at);
            return starts_with_word(before, "struct union") ||
                   starts_with_word(word_before(start, before), "struct union");
        }
    }
    return false;
}

static bool mentions_owner(const NlIndex *index, NlId field, const char *text)
{
    const char *owner =
        nl_index_name(index, nl_index_scope(index, nl_index_symbol(index, field)->scope)->owner);
    return strstr(text, owner);
}

static bool can_mean(const Joiner *joiner, const char *text, const char *word, NlId id)
{
    const NlIndex *index = joiner->foreign->join->index;
    const NlSymbol *symbol = nl_index_symbol(index, id);

    if (is_field_at(text, word, strlen(nl_index_name(index, id))))
        return nl_is_c_member(index, id) &&
               (mentions_owner(index, id, text) || !nl_is_word_byte(word[-1]));
    if (!nl_is_shared_c_name(index, id) ||
        g_hash_table_contains(joiner->foreign->borrowed, GUINT_TO_POINTER(symbol->name)))
        return false;
    bool is_tag = symbol->kind == NL_KIND_TYPE && !(symbol->flags & NL_SYMBOL_ALIAS);
    return is_tag == starts_with_word(word_before(text, word), "struct union enum");
}

static void join_words(const Joiner *joiner, NlId file, const NlLexeme *string, bool is_certain)
{
    NlJoin *join = joiner->foreign->join;
    g_autofree char *text = blank_escapes(string);
    bool is_declaring = holds_declarations(string);
    const char *name;

    for (uint32_t at = 1; (name = nl_wanted_find(join->wanted, text, string->length, &at)); at++) {
        NlPlace place = {file, string->offset + at};
        NL_EACH_NAMESAKE (id, join->index, nl_index_find_text(join->index, name)) {
            NlKind kind = nl_index_symbol(join->index, id)->kind;
            /* Elsewhere a string names a type, or is what cffi makes of an enumerator. */
            if (!can_mean(joiner, text, text + at, id) ||
                !(is_declaring || kind == NL_KIND_TYPE || kind == NL_KIND_ENUMERATOR))
                continue;
            if (!is_certain)
                nl_join_pin(join, id, NL_PIN_STRING, place, "a string that cffi may read names it");
            nl_join_use(join, place, id, NL_USE_IN_STRING);
            nl_join_claim(join, place);
            if (nl_is_c_member(join->index, id))
                g_hash_table_add(joiner->fields, GUINT_TO_POINTER(id));
        }
    }
}

/*     @ffi.def_extern()
 *     def on_tick(): ...      # found by its name, which a cdef repeats */
static void pin_callback(NlJoin *join, NlId file, const NlLexeme *decorator)
{
    const NlLexeme *name = decorator;

    while (name->kind && !nl_lexeme_is(name - 1, "def"))
        name++;
    g_autofree char *text = nl_lexeme_text(name);
    NL_EACH_NAMESAKE (id, join->index, nl_index_find_text(join->index, text))
        nl_join_pin(join, id, NL_PIN_STRING, (NlPlace){file, decorator->offset},
                    "cffi ties a Python function to C by this name");
}

static void join_strings(Joiner *joiner, const NlForeignFile *file)
{
    bool has_ffi = strstr(file->text, "ffi") || strstr(file->text, "FFI");

    joiner->reads_headers |= strstr(file->text, "cdef") && strstr(file->text, "read");
    NL_EACH_LEXEME (lexeme, file->lexemes) {
        if (nl_lexeme_is(lexeme, "def_extern"))
            pin_callback(joiner->foreign->join, file->id, lexeme);
        if (lexeme->kind != NL_LEXEME_STRING)
            continue;
        g_autofree char *text = nl_lexeme_text(lexeme);
        if (holds_declarations(lexeme))
            join_words(joiner, file->id, lexeme,
                       strstr(file->text, "cdef") || strstr(file->text, "set_source"));
        else if (has_ffi && (holds_type(lexeme) || nl_join_wants(joiner->foreign->join, text)))
            join_words(joiner, file->id, lexeme, holds_type(lexeme));
    }
}

static bool has_python_attribute(const NlIndex *index, NlText name)
{
    NL_EACH_NAMESAKE (id, index, name) {
        if (nl_index_symbol(index, id)->language == NL_LANGUAGE_PYTHON &&
            nl_home_kind(index, id) != NL_SCOPE_FUNCTION)
            return true;
    }
    return false;
}

static bool is_in_initialiser(const NlLexeme *string)
{
    const NlLexeme *bracket = nl_lexeme_bracket(string);

    while (bracket && bracket->kind != '(')
        bracket = nl_lexeme_bracket(bracket);
    return is_call_of(bracket, "new offsetof addressof") &&
           (string[1].kind == ':' || !nl_lexeme_is(bracket - 1, "new"));
}

/* An attribute is a field if the front end saw cffi make its object, or if nothing else has it. */
static bool is_surely_field(const NlJoin *join, const NlForeignFile *file, NlPlace place,
                            NlText name)
{
    const NlLexeme *lexeme = nl_lexeme_at(file->lexemes, place.offset);
    NlWords words;

    if (nl_join_is_marked(join, NL_MARK_FOREIGN_USE, place))
        return true;
    if (lexeme->kind == NL_LEXEME_STRING)
        return is_in_initialiser(lexeme);
    nl_words_split(&words, nl_index_text(join->index, name));
    return words.count > 1 && strstr(file->text, "ffi") && !has_python_attribute(join->index, name);
}

static void join_field(const Joiner *joiner, const NlForeignFile *file, const char *name,
                       NlPlace place)
{
    NlJoin *join = joiner->foreign->join;
    const NlLexeme *lexeme = nl_lexeme_at(file->lexemes, place.offset);
    bool is_quoted = strchr("'\"", file->text[place.offset - 1]) &&
                     file->text[place.offset + strlen(name)] == file->text[place.offset - 1];
    bool is_keyword = lexeme && lexeme->kind == NL_LEXEME_WORD && lexeme[1].kind == '=' &&
                      strchr("(,", lexeme[-1].kind) && nl_lexeme_bracket(lexeme);

    if (!lexeme || nl_join_is_certain(join, place) ||
        (lexeme->kind == NL_LEXEME_STRING &&
         (holds_declarations(lexeme) || nl_lexeme_is_docstring(lexeme))) ||
        !(file->text[place.offset - 1] == '.' ||
          ((is_quoted || is_keyword) && strstr(file->text, "ffi"))))
        return;
    NL_EACH_NAMESAKE (id, join->index, nl_index_find_text(join->index, name)) {
        const NlSymbol *field = nl_index_symbol(join->index, id);
        if (!g_hash_table_contains(joiner->fields, GUINT_TO_POINTER(id)) &&
            !(joiner->reads_headers && nl_is_c_member(join->index, id) &&
              field->flags & NL_SYMBOL_EXPORTED))
            continue;
        nl_join_use(join, place, id, NL_USE_GUESSED | (is_quoted ? NL_USE_IN_STRING : 0));
        if (!is_keyword && is_surely_field(join, file, place, field->name))
            nl_join_claim(join, place);
        else
            nl_join_pin(join, id, NL_PIN_UNRESOLVED, place,
                        "Python may take the field from one of cffi's objects");
    }
}

void nl_foreign_join_cffi(NlForeign *foreign)
{
    g_autoptr(GHashTable) fields = g_hash_table_new(NULL, NULL);
    Joiner joiner = {foreign, fields, false};
    const char *name;

    NL_EACH_FOREIGN_FILE (file, foreign)
        join_strings(&joiner, file);
    NL_EACH_FOREIGN_FILE (file, foreign) {
        uint32_t length = nl_join_text(foreign->join, file->id)->length;
        for (uint32_t at = 1;
             (name = nl_wanted_find(foreign->join->wanted, file->text, length, &at)); at++)
            join_field(&joiner, file, name, (NlPlace){file->id, at});
    }
}

/* Whether parameters follow, and no body: the source given to `verify` may define functions. */
static bool is_only_declared(const char *after_name)
{
    return after_name[strspn(after_name, " ")] == '(' &&
           after_name[strcspn(after_name, ";{")] != '{';
}

static void list_words(NlForeign *foreign, const NlLexeme *string)
{
    g_autofree char *text = blank_escapes(string);

    for (const char *at = text; *at; at += *at != '\0') {
        const char *word = at;
        while (nl_is_word_byte(*at))
            at++;
        if (at > word)
            g_hash_table_add(is_only_declared(at) ? foreign->declared_functions
                                                  : foreign->declared_others,
                             g_strndup(word, at - word));
    }
}

void nl_foreign_read_declarations(NlForeign *foreign)
{
    NL_EACH_FOREIGN_FILE (file, foreign) {
        NL_EACH_LEXEME (lexeme, file->lexemes) {
            if (holds_declarations(lexeme))
                list_words(foreign, lexeme);
        }
    }
}

/* Whether the file has `from ...module import ..., lib`. */
static bool imports_lib(const NlForeignFile *file, const char *module)
{
    NL_EACH_LEXEME (lexeme, file->lexemes) {
        if (!nl_lexeme_is(lexeme, module) || !nl_lexeme_is(lexeme + 1, "import"))
            continue;
        for (const NlLexeme *name = lexeme; name->kind != '\n'; name++) {
            if (nl_lexeme_is(name, "lib") && !nl_lexeme_is(name + 1, "as"))
                return true;
        }
    }
    return false;
}

static void check_module(const NlForeign *foreign, const NlLexeme *module_string)
{
    g_autofree char *dotted = nl_lexeme_text(module_string);

    NL_EACH_FOREIGN_FILE (file, foreign) {
        if (!imports_lib(file, nl_last_part(dotted)))
            continue;
        NL_EACH_LEXEME (lexeme, file->lexemes) {
            if (!nl_lexeme_is(lexeme, "lib") || lexeme[-1].kind == '.' || lexeme[1].kind != '.')
                continue;
            g_autofree char *name = nl_lexeme_text(lexeme + 2);
            if (!g_hash_table_contains(foreign->declared_functions, name))
                nl_foreign_report(foreign, file->lexemes, name,
                                  (NlPlace){file->id, lexeme[2].offset});
        }
    }
}

/* Where declarations are read from files or put together, they may hold anything. */
static bool are_declarations_literal(const NlForeignFile *file)
{
    NL_EACH_LEXEME (lexeme, file->lexemes) {
        if (is_call_of(lexeme, "include") ||
            (is_call_of(lexeme, "cdef") &&
             (lexeme[1].kind != NL_LEXEME_STRING || lexeme[2].kind != ')' ||
              strchr("fF", *lexeme[1].text))))
            return false;
    }
    return true;
}

void nl_foreign_check_cffi(NlForeign *foreign)
{
    NL_EACH_FOREIGN_FILE (file, foreign) {
        NL_EACH_LEXEME (lexeme, file->lexemes) {
            if (is_call_of(lexeme, "set_source") && lexeme[1].kind == NL_LEXEME_STRING &&
                are_declarations_literal(file))
                check_module(foreign, lexeme + 1);
        }
    }
}
