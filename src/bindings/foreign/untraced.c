/* Accounts for the tokens that may reach a library through a handle that was not traced: one that
 * is passed around, or the `lib` of a module that cffi compiles. */
#include "bindings/foreign/foreign.h"
#include "words/identifier.h"
#include "words/words.h"

#include <string.h>

#define PROTOTYPE_FIELDS "argtypes restype errcheck"

/* What some file of the project does with a handle. */
typedef struct {
    bool computes_names;
    bool takes_function_names;
} Habits;

bool nl_foreign_is_named_like_handle(const NlLexeme *last)
{
    NlWords words;

    if (last->kind == ')' && last[-1].kind == '(')
        last -= 2;
    g_autofree char *name = last->kind == NL_LEXEME_WORD ? nl_lexeme_text(last) : g_strdup("");
    nl_words_split(&words, name);
    return words.count && nl_word_in(words.at[words.count - 1], "lib clib library dll cdll so");
}

static bool is_imported_module(const NlForeignFile *file, const NlLexeme *name)
{
    g_autofree char *text = nl_lexeme_text(name);

    NL_EACH_LEXEME (lexeme, file->lexemes) {
        if (name[-1].kind != '.' && nl_lexeme_is(lexeme, text) &&
            nl_lexeme_is(nl_lexeme_line_start(lexeme), "import"))
            return true;
    }
    return false;
}

static void join_attribute(const NlForeign *foreign, const NlForeignFile *file,
                           const NlLexeme *lexeme, const char *name)
{
    NlJoin *join = foreign->join;
    NlPlace place = {file->id, lexeme->offset};
    NlId python = nl_join_python_symbol_at(join, place);
    bool is_handle = nl_foreign_is_named_like_handle(lexeme - 2) ||
                     (lexeme[1].kind == '.' && nl_lexeme_in(lexeme + 2, PROTOTYPE_FIELDS));

    if (nl_join_is_certain(join, place) || is_imported_module(file, lexeme - 2))
        return;
    if (is_handle && !python &&
        !g_hash_table_contains(foreign->borrowed,
                               GUINT_TO_POINTER(nl_index_find_text(join->index, name)))) {
        nl_foreign_use(foreign, name, place, NL_USE_GUESSED);
        return;
    }
    static const char why[] = "Python takes the name from an object that may be a library's handle";
    if (nl_foreign_pin(foreign, name, NL_PIN_UNRESOLVED, place, why) && is_handle && python)
        nl_join_pin(join, python, NL_PIN_UNRESOLVED, place, why);
}

static bool is_whole_literal(const NlLexeme *lexeme)
{
    return lexeme->kind == NL_LEXEME_STRING && !strchr("fF", *lexeme->text) &&
           strchr(",)]", lexeme[1].kind);
}

const NlLexeme *nl_foreign_receiver(const NlLexeme *name)
{
    const NlLexeme *bracket = name[-1].kind == '[' || name[-1].kind == '(' || name[-1].kind == ','
                                  ? nl_lexeme_bracket(name)
                                  : NULL;
    if (!bracket)
        return NULL;

    if (name[-1].kind == ',')
        return nl_lexeme_in(bracket - 1, "getattr hasattr in_dll addressof") ? name - 2 : NULL;
    const NlLexeme *receiver = name[-1].kind == '[' ? name - 2 : NULL;
    if (name[-1].kind == '(' && name[-2].kind == '(' && name[1].kind == ',')
        receiver = nl_lexeme_skip(bracket) - 2;
    /* What is called or given a prototype may be a function, whatever its container is named. */
    const NlLexeme *after = nl_lexeme_skip(bracket);
    bool may_be_function = name->kind == NL_LEXEME_STRING &&
                           (bracket->kind == '(' || after->kind == '(' || !is_whole_literal(name) ||
                            (after->kind == '.' && nl_lexeme_in(after + 1, PROTOTYPE_FIELDS)));
    return receiver && (may_be_function || nl_foreign_is_named_like_handle(receiver)) ? receiver
                                                                                      : NULL;
}

/* `dir(lib)` or `getmembers(lib, is_constant)`: the first such call, or NULL. */
static const NlLexeme *find_listing(const NlForeignFile *file)
{
    NL_EACH_LEXEME (lexeme, file->lexemes) {
        const NlLexeme *bracket = nl_lexeme_bracket(lexeme);
        if (bracket && nl_lexeme_in(bracket - 1, "dir vars getmembers") &&
            strchr(",)", lexeme[1].kind) && nl_foreign_is_named_like_handle(lexeme))
            return bracket - 1;
    }
    return NULL;
}

/*     partial(getattr, lib)       ffi.cdef(f"int {name}(int);") */
static bool hides_names(const NlForeignFile *file, const NlLexeme *lexeme)
{
    if (lexeme->kind != NL_LEXEME_STRING)
        return nl_lexeme_is(lexeme, "getattr") && lexeme[1].kind == ',';
    return strchr("fF", *lexeme->text) && g_strstr_len(lexeme->text, lexeme->length, "}(") &&
           strstr(file->text, "cdef");
}

/* Whether the file takes a name that is computed from what may be a handle. */
static bool computes_names(const NlForeignFile *file)
{
    bool is_about_libraries = strstr(file->text, "ctypes") || strstr(file->text, "ffi");

    NL_EACH_LEXEME (lexeme, file->lexemes) {
        const NlLexeme *receiver = is_whole_literal(lexeme) ? NULL : nl_foreign_receiver(lexeme);
        if (is_about_libraries && hides_names(file, lexeme))
            return true;
        /* The third argument of getattr is a default. */
        if (receiver && receiver->kind != NL_LEXEME_STRING &&
            (is_about_libraries || nl_foreign_is_named_like_handle(receiver)))
            return true;
    }
    return false;
}

/*     attrgetter("add_one")       bind(lib, "add_one")        bind("add_one", CDLL(path)) */
static bool is_given_to_lookup(const NlLexeme *string)
{
    const NlLexeme *bracket = nl_lexeme_bracket(string);

    if (!bracket || bracket->kind != '(')
        return false;
    const NlLexeme *end = nl_lexeme_skip(bracket);
    for (const NlLexeme *at = bracket + 1, *next; at < end; at = next) {
        next = nl_lexeme_skip(at);
        if (nl_lexeme_in(at, "CDLL LoadLibrary dlopen") ||
            (strchr(",)", next->kind) && nl_foreign_is_named_like_handle(next - 1)))
            return true;
    }
    return nl_lexeme_in(bracket - 1, "attrgetter methodcaller dlsym GetProcAddress __getattr__ "
                                     "__getitem__");
}

static void join_string(const NlForeign *foreign, const NlForeignFile *file, const NlLexeme *lexeme,
                        const char *name, NlPlace place, bool may_be_looked_up)
{
    const NlLexeme *receiver = nl_foreign_receiver(lexeme);

    if (g_hash_table_contains(foreign->traced, nl_place_key(place)) ||
        nl_join_python_symbol_at(foreign->join, place))
        return;
    if ((receiver && nl_foreign_is_named_like_handle(receiver)) ||
        nl_foreign_is_bound_by_helper(foreign, file, lexeme))
        nl_foreign_use(foreign, name, place, NL_USE_GUESSED | NL_USE_IN_STRING);
    else if (receiver || is_given_to_lookup(lexeme) || may_be_looked_up)
        nl_foreign_pin(
            foreign, name, NL_PIN_STRING, place,
            "Python may look the string up in a library, in a way that cannot be followed");
}

static void pin_matching(const NlForeign *foreign, const char *glob, NlPlace place)
{
    const GPtrArray *names = nl_wanted_names(foreign->join->wanted);

    for (guint i = 0; glob && i < names->len; i++) {
        if (g_pattern_match_simple(glob, g_ptr_array_index(names, i)))
            nl_foreign_pin(foreign, g_ptr_array_index(names, i), NL_PIN_BUILT, place,
                           "Python may find the name in a library without spelling it");
    }
}

/* Whether the string is code or a path that takes the name at `offset` from a handle. */
static bool follows_handle(const NlLexeme *string, uint32_t offset)
{
    NlLexeme word = {string->text + offset - 1, .kind = NL_LEXEME_WORD};

    if (*word.text != '.' || nl_lexeme_is_docstring(string))
        return false;
    for (; nl_is_word_byte(word.text[-1]); word.text--)
        word.length++;
    return nl_foreign_is_named_like_handle(&word);
}

/* The names in "open close".split(), in "kit.lib.open", and in the fields of an f-string. */
static void pin_inside(const NlForeign *foreign, const NlLexeme *lexeme, NlId file, bool is_list)
{
    const char *name;

    for (uint32_t at = 1;
         (name = nl_wanted_find(foreign->join->wanted, lexeme->text, lexeme->length, &at)); at++) {
        NlPlace place = {file, lexeme->offset + at};
        bool is_field = strchr("fF", *lexeme->text) && lexeme->text[at - 1] == '.';
        if ((is_list || is_field || follows_handle(lexeme, at)) &&
            !g_hash_table_contains(foreign->traced, nl_place_key(place)) &&
            !nl_join_is_certain(foreign->join, place))
            nl_foreign_pin(foreign, name, NL_PIN_STRING, place,
                           "a string may take the name from a library");
    }
}

/* `_Z7add_onei` holds each part of a C++ name after its length. */
static void pin_mangled(NlJoin *join, const char *mangled, NlPlace place)
{
    const GPtrArray *names = nl_wanted_names(join->wanted);

    for (guint i = 0; i < names->len; i++) {
        const char *name = g_ptr_array_index(names, i);
        g_autofree char *part = g_strdup_printf("%zu%s", strlen(name), name);
        if (!strstr(mangled, part))
            continue;
        NL_EACH_NAMESAKE (id, join->index, nl_index_find_text(join->index, name)) {
            if (nl_is_shared_c_name(join->index, id) || nl_is_c_member(join->index, id))
                nl_join_pin(join, id, NL_PIN_BUILT, place, "Python spells it in a mangled name");
        }
    }
}

/* Where names are computed, one of Python's own may become the string that is looked up:
 *
 *     dict(add_one=c_int)         @native            # returns getattr(lib, function.__name__)
 *     add_one: Callable           def add_one(n): ... */
static void pin_word(const NlForeign *foreign, const NlLexeme *word, const char *name,
                     NlPlace place, const Habits *habits)
{
    static const char why[] = "Python may make a string of this name, and look it up in a library";
    bool is_key = nl_lexeme_bracket(word) ? word[1].kind == '=' && word[2].kind != '='
                                          : word[1].kind == ':' && word[-1].kind == '\n';
    bool is_decorated = nl_lexeme_is(word - 1, "def") && word[-2].kind == '\n' &&
                        nl_lexeme_line_start(word - 2)->kind == '@';
    NlId python = nl_join_python_symbol_at(foreign->join, place);

    if ((is_key && habits->computes_names) || (is_decorated && habits->takes_function_names)) {
        if (nl_foreign_pin(foreign, name, NL_PIN_BUILT, place, why) && is_decorated && python)
            nl_join_pin(foreign->join, python, NL_PIN_BUILT, place, why);
    }
}

static void join_word(const NlForeign *foreign, const NlForeignFile *file, const NlLexeme *word,
                      const char *name, const Habits *habits)
{
    const NlLexeme *first = nl_lexeme_line_start(word);
    NlPlace place = {file->id, word->offset};

    if (word[-1].kind == '.' && !nl_lexeme_in(first, "import from"))
        join_attribute(foreign, file, word, name);
    else if (foreign->uses_cffi && nl_lexeme_is(first, "from") && strstr(file->text, ".lib import"))
        nl_foreign_pin(foreign, name, NL_PIN_UNRESOLVED, place,
                       "Python may import it from the `lib` of a compiled module");
    else
        pin_word(foreign, word, name, place, habits);
}

static void join_file(const NlForeign *foreign, const NlForeignFile *file, const Habits *habits)
{
    const NlLexeme *listing = find_listing(file);
    bool builds_names = listing || (habits->computes_names && computes_names(file));

    /* What picks names by a prefix leaves the others alone. */
    if (listing && !strstr(file->text, ".startswith("))
        pin_matching(foreign, "*", (NlPlace){file->id, listing->offset});

    NL_EACH_LEXEME (lexeme, file->lexemes) {
        g_autofree char *text = nl_lexeme_text(lexeme);
        NlPlace place = {file->id, nl_lexeme_text_offset(lexeme)};
        bool is_wanted = nl_join_wants(foreign->join, text) &&
                         !g_hash_table_contains(foreign->traced, nl_place_key(place));
        if (lexeme->kind == NL_LEXEME_STRING && is_wanted)
            join_string(foreign, file, lexeme, text, place, habits->computes_names);
        else if (lexeme->kind == NL_LEXEME_STRING)
            pin_inside(foreign, lexeme, file->id,
                       habits->computes_names && nl_lexeme_is(lexeme + 2, "split"));
        else if (is_wanted)
            join_word(foreign, file, lexeme, text, habits);
        if (g_str_has_prefix(text, "_Z"))
            pin_mangled(foreign->join, text, place);
        if (builds_names && lexeme->kind == NL_LEXEME_STRING) {
            g_autofree char *glob =
                nl_lexeme_is(lexeme - 2, "startswith") && nl_name_is_identifier(text)
                    ? g_strconcat(text, "*", NULL)
                    : nl_glob_of_template(text);
            pin_matching(foreign, glob, place);
        }
    }
}

void nl_foreign_join_untraced(NlForeign *foreign)
{
    Habits habits = {0};

    NL_EACH_FOREIGN_FILE (file, foreign) {
        bool computes = computes_names(file);
        habits.computes_names |= computes;
        habits.takes_function_names |= computes && strstr(file->text, ".__name__");
    }
    NL_EACH_FOREIGN_FILE (file, foreign)
        join_file(foreign, file, &habits);
}
