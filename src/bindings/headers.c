/* What a reader picks out of a header is judged by its strings:
 *
 *     body = re.search(r"enum op {(.*?)}", open("ops.h").read(), re.S)[1]
 *     Op = IntEnum("Op", re.findall(r"OP_(\w+)", body))
 *     print(Op.ADD) */
#include "bindings/headers.h"

#include "bindings/tokens.h"

#include <string.h>

enum {
    MIN_PREFIX_BYTES = 3
};

typedef struct {
    NlJoin *join;
    NlId header;
    NlPlace cause;     /* the string that names the header */
    GHashTable *words; /* of the reader's other strings, each to where it stands */
    bool lists_enumerators;
    bool lists_macros;
    bool recases;
} Reader;

/* The words that Python files spell outside comments and docstrings, each to its first place. */
typedef struct {
    GHashTable *exact;
    GHashTable *in_capitals;
} Mentions;

static bool is_header(const NlIndex *index, NlId file)
{
    return nl_is_c_file(index, file) && nl_index_file(index, file)->type == NL_FILE_HEADER;
}

bool nl_headers_may_be_read(const NlIndex *index)
{
    bool has_header = false;
    bool has_python = false;

    for (NlId file = 1; file < index->files->len; file++) {
        has_header |= is_header(index, file);
        has_python |= nl_is_python_file(index, file);
    }
    return has_header && has_python;
}

static GHashTable *words_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* Takes the word. */
static void add_word(GHashTable *words, char *word, NlPlace place)
{
    if (g_hash_table_contains(words, word))
        g_free(word);
    else
        g_hash_table_insert(words, word, g_memdup2(&place, sizeof place));
}

/* The letter of an escape, as in `\bOP_`, is no part of a word. */
static void add_words(GHashTable *words, NlId file, const NlLexeme *lexeme)
{
    const char *end = lexeme->text + lexeme->length;

    for (const char *word = lexeme->text + (nl_lexeme_text_offset(lexeme) - lexeme->offset);
         word < end; word++) {
        size_t length = nl_word_end(word) - word;
        if (length)
            add_word(words, g_strndup(word, length),
                     (NlPlace){file, lexeme->offset + (word - lexeme->text)});
        word += *word == '\\' ? 1 : length;
    }
}

static bool is_text(const NlLexeme *lexeme)
{
    return lexeme->kind == NL_LEXEME_STRING && !nl_lexeme_is_docstring(lexeme);
}

static void list_mentions(NlJoin *join, Mentions *mentions)
{
    GHashTableIter words;
    void *word = NULL;
    void *place = NULL;

    *mentions = (Mentions){words_new(), words_new()};
    for (NlId file = 1; file < join->index->files->len; file++) {
        if (!nl_is_python_file(join->index, file))
            continue;
        g_autoptr(GArray) lexemes = nl_lexemes_read(nl_join_text(join, file));
        NL_EACH_LEXEME (lexeme, lexemes) {
            if (is_text(lexeme) || lexeme->kind == NL_LEXEME_WORD)
                add_words(mentions->exact, file, lexeme);
        }
    }
    for (g_hash_table_iter_init(&words, mentions->exact);
         g_hash_table_iter_next(&words, &word, &place);) {
        char *capitals = g_ascii_strup(word, -1);
        const NlPlace *known = g_hash_table_lookup(mentions->in_capitals, capitals);
        if (known && nl_place_key(*known) > nl_place_key(*(NlPlace *)place))
            g_hash_table_remove(mentions->in_capitals, capitals);
        add_word(mentions->in_capitals, capitals, *(NlPlace *)place);
    }
}

static const NlPlace *find_mention(const Reader *reader, const Mentions *mentions, const char *word)
{
    g_autofree char *capitals = g_ascii_strup(word, -1);

    return reader->recases ? g_hash_table_lookup(mentions->in_capitals, capitals)
                           : g_hash_table_lookup(mentions->exact, word);
}

/* The length of the longest start of the name that the reader spells, as in `OP_(\w+)`; else 0. */
static size_t spelled_prefix(const Reader *reader, const char *name)
{
    for (size_t length = strlen(name); length-- > MIN_PREFIX_BYTES;) {
        g_autofree char *prefix = g_strndup(name, length);
        if (name[length - 1] == '_' && g_hash_table_contains(reader->words, prefix))
            return length;
    }
    return 0;
}

static bool is_listed(const Reader *reader, NlKind kind, const char *name)
{
    return (kind == NL_KIND_ENUMERATOR || kind == NL_KIND_MACRO) &&
           ((kind == NL_KIND_MACRO ? reader->lists_macros : reader->lists_enumerators) ||
            spelled_prefix(reader, name));
}

/* Python may know a name without its first words. */
static const char *next_tail(const char *name)
{
    const char *gap = strchr(name, '_');
    return gap && gap[1] ? gap + 1 : NULL;
}

static void pin_listed(const Reader *reader, const Mentions *mentions, NlId id)
{
    NlJoin *join = reader->join;
    const char *name = nl_index_name(join->index, id);
    const GPtrArray *new_names = nl_wanted_new_names(join->wanted, name);
    size_t prefix = spelled_prefix(reader, name);

    nl_join_pin(join, id, NL_PIN_DATA, reader->cause, "Python takes names from its header's text");
    for (guint i = 0; i < new_names->len; i++) {
        if (strncmp(new_names->pdata[i], name, prefix) != 0)
            nl_index_add_pin(
                join->added,
                (NlPin){id, NL_PIN_BUILT, reader->cause,
                        nl_index_intern(join->index, new_names->pdata[i]),
                        nl_index_intern(join->index,
                                        "Python finds it in its header's text by a prefix")});
    }
    for (const char *tail = name; tail; tail = next_tail(tail)) {
        const NlPlace *mention = find_mention(reader, mentions, tail);
        if (mention)
            nl_join_pin(join, id, NL_PIN_STRING, *mention,
                        "Python takes names from its header's text, and may use this one");
    }
}

static void pin_c_symbol(const Reader *reader, const Mentions *mentions, NlId id)
{
    const NlSymbol *symbol = nl_index_symbol(reader->join->index, id);
    const char *name = nl_index_name(reader->join->index, id);
    const NlPlace *string = g_hash_table_lookup(reader->words, name);

    if (symbol->place.file != reader->header)
        return;
    if (string && (symbol->kind == NL_KIND_ENUMERATOR ||
                   (symbol->kind == NL_KIND_TYPE && reader->lists_enumerators)))
        nl_join_pin(reader->join, id, NL_PIN_STRING, *string,
                    "Python may search its header's text for it");
    if (is_listed(reader, symbol->kind, name))
        pin_listed(reader, mentions, id);
}

/* Adds the words that Python may make of the header's constants. Most are in capitals. */
static void list_offered(const Reader *reader, GHashTable *offered)
{
    const char *text = nl_join_text(reader->join, reader->header)->text;

    for (const char *word = text; *word; word = MAX(nl_word_end(word), word + 1)) {
        g_autofree char *name = g_strndup(word, nl_word_end(word) - word);
        bool is_macro = word - text >= 7 && g_str_has_prefix(word - 7, "define");
        const char *after = nl_word_end(word) + strspn(nl_word_end(word), " \t\r\n");
        if (!*name || !(is_macro || strchr(",=}/", *after)) ||
            (!is_macro && !strpbrk(name, G_CSET_A_2_Z "_")) ||
            !is_listed(reader, is_macro ? NL_KIND_MACRO : NL_KIND_ENUMERATOR, name))
            continue;
        for (const char *tail = name; tail; tail = next_tail(tail))
            g_hash_table_add(offered, reader->recases ? g_ascii_strup(tail, -1) : g_strdup(tail));
    }
}

static void pin_names(const Reader *reader, const Mentions *mentions)
{
    NlJoin *join = reader->join;
    const GPtrArray *names = nl_wanted_names(join->wanted);
    g_autoptr(GHashTable) offered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    list_offered(reader, offered);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *capitals = g_ascii_strup(name, -1);
        if (!nl_wanted_new_names(join->wanted, name))
            continue;
        NL_EACH_NAMESAKE (id, join->index, nl_index_find_text(join->index, name)) {
            if (nl_is_own_symbol(join->index, id, NL_LANGUAGE_C))
                pin_c_symbol(reader, mentions, id);
            else if (nl_is_own_symbol(join->index, id, NL_LANGUAGE_PYTHON) &&
                     nl_home_kind(join->index, id) < NL_SCOPE_FUNCTION &&
                     g_hash_table_contains(offered, reader->recases ? capitals : name))
                nl_join_pin(join, id, NL_PIN_STRING, reader->cause,
                            "Python takes a name like it from the text of a C header");
        }
    }
}

/* `#define (\w+)` fits any macro, unlike `#define LIB_VERSION (.*)` and `"#define %s" % name`. */
static bool fits_any_macro(const NlLexeme *string)
{
    const char *end = string->text + string->length;
    const char *next = g_strstr_len(string->text, string->length, "define");
    if (!next || nl_is_word_byte(next[strlen("define")]))
        return false;

    for (next += strlen("define"); next < end; next++) {
        if (*next == '[')
            next += strcspn(next, "]\n");
        else if (*next == '\\')
            next++;
        else if (nl_is_word_byte(*next) || *next == '%' || *next == '{')
            return next[-1] == '?' && *next == 'P';
    }
    return string[1].kind != '+';
}

static void study_strings(Reader *reader, const GArray *lexemes)
{
    NL_EACH_LEXEME (lexeme, lexemes) {
        reader->recases |= lexeme[-1].kind == '.' && nl_lexeme_in(lexeme, "lower upper title");
        if (!is_text(lexeme) || lexeme->offset == reader->cause.offset)
            continue;
        add_words(reader->words, reader->cause.file, lexeme);
        reader->lists_macros |= fits_any_macro(lexeme);
    }
    reader->lists_enumerators = g_hash_table_contains(reader->words, "enum");
}

/* `depends=["ops.h"]` is for the compiler. */
static bool is_for_build(const NlLexeme *string)
{
    for (const NlLexeme *bracket = string; (bracket = nl_lexeme_bracket(bracket));) {
        if (nl_lexeme_in(bracket - 1, "open read read_text"))
            return false;
        if (nl_lexeme_in(bracket - 1, "Extension Pybind11Extension setup"))
            return true;
    }
    return false;
}

static bool names_file(const char *text, const char *path)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;

    return g_str_equal(strrchr(text, '/') ? strrchr(text, '/') + 1 : text, name);
}

static void pin_for_file(NlJoin *join, NlId file, Mentions *mentions)
{
    g_autoptr(GArray) lexemes = nl_lexemes_read(nl_join_text(join, file));

    NL_EACH_LEXEME (string, lexemes) {
        g_autofree char *text = is_text(string) ? nl_lexeme_text(string) : NULL;
        if (!text || !strchr(text, '.') || strchr(text, ' ') || is_for_build(string))
            continue;
        for (NlId header = 1; header < join->index->files->len; header++) {
            if (!is_header(join->index, header) ||
                !names_file(text, nl_index_path(join->index, header)))
                continue;
            g_autoptr(GHashTable) words = words_new();
            Reader reader = {join, header, {file, string->offset}, words, .recases = false};
            if (!mentions->exact)
                list_mentions(join, mentions);
            study_strings(&reader, lexemes);
            pin_names(&reader, mentions);
        }
    }
}

void nl_pin_read_headers(NlJoin *join)
{
    static const char *const reads[] = {"open(", "read_text(", "read_bytes(", NULL};
    Mentions mentions = {0};

    for (NlId file = 1; file < join->index->files->len; file++) {
        const char *text =
            nl_is_python_file(join->index, file) ? nl_join_text(join, file)->text : "";
        /* What cffi is given follows a rename. */
        if (nl_text_has_any(text, reads) && !strstr(text, "cdef("))
            pin_for_file(join, file, &mentions);
    }
    g_clear_pointer(&mentions.exact, g_hash_table_unref);
    g_clear_pointer(&mentions.in_capitals, g_hash_table_unref);
}
