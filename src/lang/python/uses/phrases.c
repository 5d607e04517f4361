/* Names inside longer strings: code, formats, paths and messages. */
#include "lang/python/doctest.h"
#include "lang/python/uses/assets.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/strings.h"

#include <string.h>

void nl_py_pin_modules(NlPyResolver *resolver, const NlPyName *name, const NlPyNode *cause,
                       const char *why)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        if (nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_MODULE)
            nl_py_pin(resolver, symbol, (NlPyObjection){NL_PIN_STRING, cause, why, NULL});
    }
}

static bool is_in_braces(const char *text, const char *word)
{
    while (word > text && (nl_is_word_byte(word[-1]) || strchr(".[]() ", word[-1])))
        word--;
    return word > text && word[-1] == '{';
}

/* Whether it may be a keyword in a call that a template makes. */
static bool is_in_call(const char *text, const char *word)
{
    while (word > text && word[-1] == ' ')
        word--;
    return word > text && strchr("(,", word[-1]) && memchr(text, '{', word - text);
}

/* Text that has lines and an import is most likely written out, for another interpreter to run. */
static bool is_script(const char *text)
{
    return g_regex_match_simple("^\\s*(from [\\w.]+ )?import [\\w., *]+$", text,
                                G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

/* Code in a string is run with the names of the project at hand. */
static void pin_code(NlPyResolver *resolver, const NlPyNode *string, const NlPyName *name)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        const NlPyNode *home =
            nl_py_opener(resolver, nl_index_symbol(resolver->index, symbol)->scope);
        if (nl_py_home_kind(resolver, symbol) != NL_SCOPE_FUNCTION ||
            (home && nl_py_module_of(home) == nl_py_module_of(string) && home < string &&
             string < home + home->size))
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_STRING, string, "code in a string uses it", NULL});
    }
}

static bool is_run(const NlPyNode *text)
{
    const NlPyNode *call = nl_py_enclosing(text, NL_PY_CALL);

    while (nl_py_calls(call, "format dedent join strip"))
        call = nl_py_enclosing(call, NL_PY_CALL);
    return nl_py_calls(call, "eval exec timeit Timer runctx skipif xfail") ||
           (nl_py_calls(call, "compile") && nl_py_is(nl_py_first(call), NL_PY_NAME));
}

static bool is_run_later(NlPyResolver *resolver, const NlPyNode *string)
{
    const NlPyNode *variable = nl_py_first(nl_py_parent(string));
    if (variable->kind != NL_PY_NAME || nl_py_assigned(variable) != string)
        return false;

    NL_EACH_POINTER (NlPyNode, mention, nl_py_name(resolver, variable->text)->passes) {
        if (mention->kind == NL_PY_NAME && nl_py_symbol_id(mention) == nl_py_symbol_id(variable) &&
            is_run(mention))
            return true;
    }
    return false;
}

/* `exec(changes.as_script())` runs what the strings of `as_script` are made into. */
static bool is_run_by_caller(NlPyResolver *resolver, const NlPyNode *string)
{
    const char *function = nl_py_defined_name(nl_py_enclosing(string, NL_PY_FUNCTION));

    NL_EACH_POINTER (NlPyNode, call, nl_py_name(resolver, function)->calls) {
        if (*function && is_run(call))
            return true;
    }
    return false;
}

/* A project that writes Python and runs it has pieces of code in its strings. */
static void pin_generated(NlPyResolver *resolver, const NlPyNode *string, const NlPyName *name)
{
    if (nl_py_is_test_module(nl_py_module_of(string)) || nl_py_enclosing(string, NL_PY_RAISE))
        return;
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        if (nl_py_home_kind(resolver, symbol) < NL_SCOPE_FUNCTION ||
            nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_PARAMETER)
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){
                          NL_PIN_STRING, string,
                          "a string spells it as code, and the project runs code that it builds",
                          NULL});
    }
}

/* `list_display = ["full_name"]` in a model's class, and the `_order_` of an enum. */
static void pin_class_option(NlPyResolver *resolver, const NlPyNode *string, const NlPyName *name)
{
    const NlPyClass *class = nl_py_class(resolver->project, nl_py_scope_id(string, string->scope));
    const NlPyNode *statement = nl_py_enclosing(string, NL_PY_ASSIGNMENT);
    if (!statement)
        return;

    const NlPyNode *outer =
        class ? nl_py_enclosing(nl_py_opener(resolver, class->scope), NL_PY_CLASS) : NULL;
    unsigned flags =
        (class ? class->flags : 0) | (outer ? nl_py_class_at(resolver, outer)->flags : 0);
    if (nl_is_among(nl_py_last_name(statement + 1), "_order_ _ignore_ _anonymous_") ||
        ((flags & NL_PY_CLASS_FRAMEWORK) && !strchr(string->text, ' ')))
        nl_py_pin_named(resolver, name, NL_SCOPE_CLASS,
                        (NlPyObjection){NL_PIN_STRING, string,
                                        "an option that a class gives its base may name it", NULL});
}

/* An unknown receiver may be the enum of `Enum("Colour", "RED GREEN")`. */
static void pin_listed_member(NlPyResolver *resolver, const NlPyNode *string, NlPyName *name)
{
    const NlPyNode *call = nl_py_enclosing(string, NL_PY_CALL);

    if (name->is_guessed && nl_py_calls(call, "Enum IntEnum StrEnum Flag IntFlag") &&
        string != nl_py_argument(call, 0))
        nl_py_pin_all(resolver, nl_py_any_attributes(resolver, name),
                      (NlPyObjection){NL_PIN_STRING, string,
                                      "a use may mean a member of the enum that a call makes",
                                      NULL});
}

/* A log format reads what filters, or a subclass, set on its records. */
static bool may_be_logged(NlPyResolver *resolver, NlPyName *name)
{
    const GArray *attributes = nl_py_any_attributes(resolver, name);

    NL_EACH_ID (attribute, attributes) {
        const NlPyClass *class =
            nl_py_class(resolver->project, nl_index_symbol(resolver->index, attribute)->scope);
        if (class && nl_py_class_member(resolver, class, "getMessage"))
            return true;
    }
    return name->is_guessed && name->stores->len;
}

static bool is_receiver_of(const NlPyNode *string, const char *methods)
{
    return nl_py_calls(nl_py_parent(nl_py_headed_by(nl_py_whole_text(string), NL_PY_ATTRIBUTE)),
                       methods);
}

static void note_as_field_or_key(NlPyResolver *resolver, const NlPyNode *string, const char *text,
                                 const char *word, NlPyName *name)
{
    char before = word > text ? word[-1] : ' ';
    char after = word[strlen(name->spelling)];
    bool is_call = word == text && after == '(' && g_str_has_suffix(text, ")");

    if (before == '{' && after && strchr("}:!", after) && !name->placeholder &&
        !(string->flags & NL_PY_FORMATTED) && !is_receiver_of(string, "format"))
        name->placeholder = string;
    if ((before == '.' && is_in_braces(text, word)) ||
        (before == '(' && after == ')' && may_be_logged(resolver, name)))
        nl_py_pin_all(resolver, nl_py_any_attributes(resolver, name),
                      (NlPyObjection){NL_PIN_STRING, string, "a format string reads it", NULL});
    else if (before == '{' || before == '$' || (before == '(' && after == ')'))
        nl_py_note_text(name, string, false);
    else if ((((before == '-' && word == text + 1) || before == '.' || before == ':') && !after &&
              !strchr(string->text, ' ')) ||
             (before == '<' && after == '>' && word - text > 1 &&
              word[-2] == 'P') || /* a regex's group */
             (before == after && strchr("'\"", before)) ||
             (after == '=' && is_in_call(text, word)) ||
             (is_call && !nl_py_is_expected_text(string)) || is_receiver_of(string, "split"))
        nl_py_note_text(name, string, true);
}

/* Whether the string's file reads the source of functions, in which it may look for the string. */
static bool reads_source(NlPyResolver *resolver, const NlPyNode *string)
{
    static const char *const readers[] = {"getsource", "getsourcelines"};

    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        NL_EACH_POINTER (NlPyNode, call, nl_py_name(resolver, readers[i])->calls) {
            if (nl_py_module_of(call) == nl_py_module_of(string))
                return !nl_py_enclosing(string, NL_PY_RAISE);
        }
    }
    return false;
}

/* `text` is that of the string, with its escapes blanked. */
static void use_word(NlPyResolver *resolver, const NlPyNode *string, const char *text,
                     const char *word, NlPyName *name)
{
    uint32_t offset = string->start + (word - text);
    char before = word > text ? word[-1] : ' ';
    char after = word[strlen(name->spelling)];
    bool is_path = !strpbrk(text, " :");

    if (string->flags & NL_PY_MEMBERS) {
        NlId scope = nl_py_scope_id(string, string->inner);
        nl_py_add_use(resolver, string, offset, name,
                      nl_index_find_member(resolver->index, scope, name->text), NL_USE_DECLARES);
        return;
    }

    if (!name->word || !strchr(text, ' '))
        name->word = string;
    if (is_run(string) || is_run_later(resolver, string) ||
        (strstr(text, ">>> ") && !nl_py_is_remark(string->text, word - text)) ||
        (before == '.' && after == '(' && strstr(text, "import ") && is_script(text)))
        pin_code(resolver, string, name);
    if ((before == '@' || (word - text >= 4 && g_str_has_prefix(word - 4, "def "))) &&
        reads_source(resolver, string))
        nl_py_pin_definitions(resolver, name,
                              (NlPyObjection){NL_PIN_STRING, string,
                                              "the program may look for it in its own source",
                                              NULL});
    pin_class_option(resolver, string, name);
    pin_listed_member(resolver, string, name);
    bool may_be_run =
        resolver->runs_built_code ||
        (resolver->runs_reprs &&
         g_str_equal(nl_py_defined_name(nl_py_enclosing(string, NL_PY_FUNCTION)), "__repr__"));
    if (name->new_names && nl_py_reads_as_code(text, word, strlen(name->spelling)) &&
        (may_be_run || is_run_by_caller(resolver, string)))
        pin_generated(resolver, string, name);
    if (g_str_has_prefix(word + strlen(name->spelling), ".py") ||
        (is_path && (before == '/' || after == '/')))
        nl_py_pin_modules(resolver, name, string, "a string may be the path of its file");
    /* Messages and tracebacks hold the names of functions and classes. */
    bool is_capitalised = g_ascii_isupper(name->spelling[strspn(name->spelling, "_")]);
    if (nl_py_is_expected_text(string) ||
        (is_capitalised && nl_py_is_test_module(nl_py_module_of(string))))
        nl_py_pin_definitions(
            resolver, name,
            (NlPyObjection){NL_PIN_DATA, string, "a test expects its name in some text", NULL});
    note_as_field_or_key(resolver, string, text, word, name);
}

static bool is_in_code(const NlPyNode *string, uint32_t offset)
{
    NL_EACH_CHILD (code, string) {
        if (offset >= code->start && offset < code->end)
            return true;
    }
    return false;
}

/* `"--dry-run"` and `"dry-run"`, where the project turns dashes into underscores. */
static void note_dashed(NlPyResolver *resolver, const NlPyNode *string)
{
    g_autofree char *word =
        g_strdelimit(g_strdup(string->text + strspn(string->text, "-")), "-", '_');
    NlPyName *name = nl_py_wanted_name(resolver, word, strlen(word));

    if (name)
        nl_py_note_text(name, string, true);
}

/* As setup.py does with a version: `re.search("VERSION = (.*)", open("shop/about.py").read())`. */
static void pin_globals_read_as_text(NlPyResolver *resolver, const NlPyNode *path)
{
    g_autofree char *file = g_path_get_basename(path->text);

    NL_EACH_NODE (string, nl_py_root(nl_py_module_of(path))) {
        if (!nl_py_is_literal(string) || (string->flags & NL_PY_PROSE))
            continue;
        NL_EACH_WANTED (name, resolver, string->text) {
            NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
                const NlSymbol *record = nl_index_symbol(resolver->index, symbol);
                if (nl_py_home_kind(resolver, symbol) == NL_SCOPE_MODULE && !record->body &&
                    g_str_has_suffix(nl_index_path(resolver->index, record->place.file), file))
                    nl_py_pin(resolver, symbol,
                              (NlPyObjection){NL_PIN_STRING, string,
                                              "its file is read as text, and a string spells it",
                                              NULL});
            }
        }
    }
}

static bool is_opened(const NlPyNode *path)
{
    const NlPyNode *call = nl_py_enclosing(path, NL_PY_CALL);

    while (call && !nl_py_calls(call, "open read* get_version find_version"))
        call = nl_py_enclosing(call, NL_PY_CALL);
    return call != NULL;
}

void nl_py_use_words(NlPyResolver *resolver, const NlPyNode *string)
{
    g_autofree char *blanked =
        strchr(string->text, '\\') ? nl_py_blank_escapes(string->text) : NULL;
    const char *text = blanked ? blanked : string->text;
    NlPlace start = nl_py_place(nl_py_module_of(string), string->start);
    bool has_words = false;

    NL_EACH_WANTED (name, resolver, text) {
        if (is_in_code(string, string->start + name_offset))
            continue;
        use_word(resolver, string, text, text + name_offset, name);
        has_words = true;
    }
    if (has_words)
        nl_py_pin_script(resolver, text, start);
    if (has_words && !(string->flags & NL_PY_FORMATTED))
        nl_py_pin_template(resolver, text, start, strstr(text, "<%") ? NL_PY_MAY_BE_MAKO : 0);
    if (g_str_has_suffix(text, ".py") && is_opened(string))
        pin_globals_read_as_text(resolver, string);
    if (resolver->converts_dashes && strchr(text, '-'))
        note_dashed(resolver, string);
}

/* An example that only parses once Python has read the escapes of its docstring. */
void nl_py_pin_escaped_examples(NlPyResolver *resolver, const NlPyNode *docstring)
{
    g_autoptr(GArray) examples = nl_py_find_examples(docstring->text, docstring->start);

    for (unsigned i = 0; i < examples->len; i++) {
        const NlPyExample *example = &g_array_index(examples, NlPyExample, i);
        uint32_t start = g_array_index(example->code.spans, NlShadowSpan, 0).place.offset;
        if (!strchr(example->code.text->str, '\\') || is_in_code(docstring, start))
            continue;
        g_autofree char *text =
            g_strndup(docstring->text + (start - docstring->start), example->output.end - start);
        NL_EACH_WANTED (name, resolver, text) {
            if (!nl_py_is_remark(docstring->text, start - docstring->start + name_offset))
                pin_code(resolver, docstring, name);
        }
    }
}
