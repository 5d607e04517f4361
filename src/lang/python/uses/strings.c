/* Marks comments and strings that spell a wanted name, and works out which of the strings mean it.
 */
#include "lang/comments.h"
#include "lang/python/describe.h"
#include "lang/python/doctest.h"
#include "lang/python/uses/assets.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/keywords.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/passes.h"

#include <string.h>

static void mark_range(const NlPyResolver *resolver, const NlPyModule *module, NlMarkKind kind,
                       NlComment range)
{
    if (!module->shadow && range.start < range.end)
        nl_index_add_mark(
            resolver->index,
            (NlMark){.kind = kind, .start = {module->file, range.start}, .end = range.end});
}

/* The code within a string is no part of its text. */
static void mark_text(const NlPyResolver *resolver, const NlPyNode *string)
{
    NlMarkKind kind = string->flags & NL_PY_PROSE ? NL_MARK_PROSE : NL_MARK_LITERAL;
    uint32_t start = string->start;

    NL_EACH_CHILD (code, string) {
        if (!(code->flags & NL_PY_IN_DOCTEST) || !(string->flags & NL_PY_PROSE))
            break;
        mark_range(resolver, nl_py_module_of(string), kind, (NlComment){start, code->start});
        start = code->end;
    }
    mark_range(resolver, nl_py_module_of(string), kind, (NlComment){start, string->end});
}

static void use_export(NlPyResolver *resolver, const NlPyNode *string, const NlPyName *name)
{
    g_auto(NlPyMeaning) meaning = nl_py_meaning_new();

    if (!nl_py_find_in_module(resolver->project, nl_py_module_of(string), name->text,
                              meaning.symbols))
        nl_py_pin_named(resolver, name, NL_SCOPE_MODULE,
                        (NlPyObjection){NL_PIN_STRING, string,
                                        "a module lists it in __all__ and gets it at run time",
                                        NULL});
    NL_EACH_ID (symbol, meaning.symbols)
        nl_index_symbol(resolver->index, symbol)->flags |= NL_SYMBOL_EXPORTED;
    nl_py_add_uses(resolver, string, string->start, name, &meaning, 0);
}

/* `T = TypeVar("T")` */
static bool use_own_name(NlPyResolver *resolver, const NlPyNode *string, const NlPyName *name)
{
    const NlPyNode *keyword = nl_py_headed_by(string, NL_PY_KEYWORD);
    const NlPyNode *call = nl_py_among(nl_py_text(keyword), "name typename")
                               ? nl_py_parent(keyword)
                               : nl_py_call_taking(string, 0);
    const NlPyNode *statement = nl_py_parent(call);
    const NlPyNode *named = nl_py_first(statement);

    if (!nl_py_makes_named_type(call) || !nl_py_is(named, NL_PY_NAME) ||
        !g_str_equal(named->text, string->text) || !(named->flags & NL_PY_BINDS))
        return false;
    nl_py_add_use(resolver, string, string->start, name, nl_py_symbol_id(named), 0);
    return true;
}

/* `attrgetter("a.b")` takes a whole chain. */
static void use_looked_up(NlPyResolver *resolver, const NlPyNode *string, NlPyLookup lookup)
{
    NlPyValues receivers = nl_py_lookup_receivers(resolver, string, lookup);
    g_auto(GStrv) parts = g_strsplit(string->text, ".", -1);
    uint32_t offset = string->start;

    for (char **part = parts; *part; part++) {
        nl_py_use_attribute(resolver, &receivers, *part, string, offset,
                            lookup.probes ? NL_USE_PROBES : 0);
        offset += strlen(*part) + 1;
    }
}

static void pin_definitions(NlPyResolver *resolver, const NlPyName *name, NlPyObjection objection)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        if (nl_index_symbol(resolver->index, symbol)->body)
            nl_py_pin(resolver, symbol, objection);
    }
}

static void pin_modules(NlPyResolver *resolver, const NlPyName *name, const NlPyNode *string)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        if (nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_MODULE)
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_STRING, string, "a string may be the path of its file",
                                      NULL});
    }
}

static bool stands_beside_a_name(const NlPyNode *string)
{
    const NlPyNode *around = nl_py_parent(string);

    if (around->kind == NL_PY_SEQUENCE)
        around = nl_py_parent(around);
    if (!nl_py_is(around, NL_PY_COMPARISON) && !nl_py_calls(around, "assert*"))
        return false;
    NL_EACH_NODE (node, around) {
        if (node->kind == NL_PY_ATTRIBUTE &&
            nl_py_among(node->text, "__name__ __qualname__ co_name __module__ __package__"))
            return true;
    }
    return false;
}

/* `helper(widget, "size")` most likely does something with `widget.size`, and
 * `helper(__name__, "size")` with a global. */
static void pin_beside_owner(NlPyResolver *resolver, const NlPyNode *string, const NlPyName *name)
{
    const NlPyNode *call = nl_py_parent(string);
    const NlPyNode *before = string - 1;
    bool follows_module = before->kind == NL_PY_NAME && nl_py_parent(before) == call &&
                          g_str_equal(before->text, "__name__");
    if (call->kind != NL_PY_CALL || nl_py_calls(call, "assert* print") ||
        !(follows_module || nl_py_call_taking(string, 1)))
        return;

    NlPyValues owners = follows_module ? nl_py_evaluate_import(resolver, before)
                                       : nl_py_evaluate(resolver, nl_py_argument(call, 0));
    g_auto(NlPyMeaning) meaning = nl_py_meaning_new();
    NL_EACH_VALUE (owner, owners)
        nl_py_find_members(resolver, owner, name, string, &meaning);
    nl_py_pin_all(
        resolver, meaning.symbols,
        (NlPyObjection){NL_PIN_STRING, string, "a call is given its name beside its owner", NULL});
}

/* `type("Name", bases, {"size": 1})`, or any string in a metaclass, which edits such a table. */
static bool is_key_of_new_class(NlPyResolver *resolver, const NlPyNode *string)
{
    const NlPyNode *table = nl_py_parent(nl_py_headed_by(string, NL_PY_PAIR));
    const NlPyNode *class = nl_py_enclosing(string, NL_PY_CLASS);

    return nl_py_calls(nl_py_call_taking(table, 2), "type") ||
           (class && (nl_py_class(resolver->project, nl_py_scope_id(class, class->inner))->flags &
                      NL_PY_CLASS_META));
}

/* `mock.call_args.kwargs["size"]`, `signature(f).parameters["size"]` and the like. */
static void pin_table_key(NlPyResolver *resolver, const NlPyNode *string, const NlPyName *name)
{
    static const struct {
        const char *tables;
        NlScopeKind home;
    } TABLES[] = {
        {"kwargs call_kwargs call_args await_args arguments parameters __annotations__ "
         "get_type_hints get_annotations __kwdefaults__",
         NL_SCOPE_FUNCTION},
        {"__annotations__ get_type_hints get_annotations __dataclass_fields__ _field_defaults "
         "fields_dict",
         NL_SCOPE_CLASS},
        {"__annotations__ run_path run_module f_globals __globals__", NL_SCOPE_MODULE},
    };
    const NlPyNode *table = nl_py_keyed_by(string);
    const NlPyNode *value =
        nl_py_is(table, NL_PY_NAME)
            ? nl_py_assigned(nl_py_first_binding(resolver, nl_py_symbol_id(table)))
            : NULL;

    for (size_t i = 0; table && i < G_N_ELEMENTS(TABLES); i++) {
        if (!nl_py_among(nl_py_last_name(table), TABLES[i].tables) &&
            !nl_py_among(nl_py_last_name(value), TABLES[i].tables))
            continue;
        NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
            if (nl_py_home_kind(resolver, symbol) == TABLES[i].home &&
                nl_index_symbol(resolver->index, symbol)->kind != NL_KIND_VARIABLE)
                nl_py_pin(resolver, symbol,
                          (NlPyObjection){NL_PIN_STRING, string,
                                          "a string may look it up in a table of names", NULL});
        }
    }
}

/* Whether the string stands where the name of a module, or of a package's folder, may. */
static bool may_name_module(const NlPyNode *string, bool is_package)
{
    const NlPyNode *parent = nl_py_parent(string);
    const NlPyNode *patch = nl_py_call_taking(nl_py_parent(nl_py_headed_by(string, NL_PY_PAIR)), 1);
    const NlPyNode *table = patch ? nl_py_argument(patch, 0) : nl_py_keyed_by(string);

    if (is_package && (nl_py_calls(parent, "join joinpath Path") ||
                       (parent->kind == NL_PY_BINARY && g_str_equal(parent->text, "/"))))
        return true;
    return nl_py_among(nl_py_text(table), "modules sys.modules") ||
           nl_py_calls(nl_py_call_taking(string, 0),
                       "getLogger files get_data read_text read_binary open_text open_binary "
                       "resource_* PackageLoader");
}

static void pin_named_module(NlPyResolver *resolver, const NlPyNode *string, const NlPyName *name)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        NlSymbol record = *nl_index_symbol(resolver->index, symbol);
        if (record.kind == NL_KIND_MODULE &&
            may_name_module(string, nl_py_module_of_scope(resolver->project, record.body)->folder))
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_STRING, string, "a string may name it", NULL});
    }
}

static void use_whole_string(NlPyResolver *resolver, const NlPyNode *string, NlPyName *name)
{
    const char *function = nl_py_defined_name(nl_py_enclosing(string, NL_PY_FUNCTION));
    NlPyObjection objection = {NL_PIN_STRING, string, "its name is compared with a string", NULL};

    if (use_own_name(resolver, string, name) || nl_py_use_keyword_key(resolver, string, name))
        return;
    if (stands_beside_a_name(string))
        pin_definitions(resolver, name, objection);
    if (nl_py_among(function,
                    "__getattr__ __getattribute__ __setattr__ __delattr__ __dir__ __reduce*")) {
        nl_py_pin_named(resolver, name, NL_SCOPE_CLASS, objection);
        nl_py_pin_named(resolver, name, NL_SCOPE_MODULE, objection);
    }
    if (is_key_of_new_class(resolver, string))
        nl_py_pin_named(
            resolver, name, NL_SCOPE_CLASS,
            (NlPyObjection){NL_PIN_STRING, string, "a class is made with that key", NULL});
    if (resolver->runs_files && nl_py_keyed_by(string))
        nl_py_pin_named(resolver, name, NL_SCOPE_MODULE,
                        (NlPyObjection){NL_PIN_STRING, string,
                                        "a string may look it up in a file that is run with exec",
                                        NULL});
    pin_table_key(resolver, string, name);
    pin_named_module(resolver, string, name);
    pin_beside_owner(resolver, string, name);
    const NlPyNode *parent = nl_py_parent(string);
    nl_py_note_text(name, string,
                    (!nl_py_keyed_by(string) || (parent->flags & NL_PY_STORED) ||
                     nl_py_calls(parent, "setdefault")) &&
                        parent->kind != NL_PY_COMPARISON &&
                        !nl_py_calls(parent, "assertEqual* assertIn"));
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

/* Code in a string, which is run with names of the project at hand. */
static void pin_evaluated(NlPyResolver *resolver, const NlPyNode *string, const NlPyName *name)
{
    const NlPyNode *call = nl_py_enclosing(string, NL_PY_CALL);
    while (nl_py_calls(call, "format dedent join strip"))
        call = nl_py_enclosing(call, NL_PY_CALL);
    bool is_run = nl_py_calls(call, "eval exec timeit Timer runctx skipif xfail") ||
                  (nl_py_calls(call, "compile") && nl_py_is(nl_py_first(call), NL_PY_NAME));
    if (is_run || strstr(string->text, ">>> "))
        pin_code(resolver, string, name);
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
    if (nl_py_among(nl_py_last_name(statement + 1), "_order_ _ignore_ _anonymous_") ||
        ((flags & NL_PY_CLASS_FRAMEWORK) && !strchr(string->text, ' ')))
        nl_py_pin_named(resolver, name, NL_SCOPE_CLASS,
                        (NlPyObjection){NL_PIN_STRING, string,
                                        "an option that a class gives its base may name it", NULL});
}

/* `text` is that of the string, with its escapes blanked. */
static void use_word(NlPyResolver *resolver, const NlPyNode *string, const char *text,
                     const char *word, NlPyName *name)
{
    uint32_t offset = string->start + (word - text);
    char before = word > text ? word[-1] : ' ';
    char after = word[strlen(name->spelling)];
    bool is_path = !strpbrk(text, " :");
    bool is_call = word == text && after == '(' && g_str_has_suffix(text, ")");

    if (string->flags & NL_PY_MEMBERS) {
        NlId scope = nl_py_scope_id(string, string->inner);
        nl_py_add_use(resolver, string, offset, name,
                      nl_index_find_member(resolver->index, scope, name->text), NL_USE_DECLARES);
        return;
    }

    if (!name->word || !strchr(text, ' '))
        name->word = string;
    pin_evaluated(resolver, string, name);
    if (before == '.' && after == '(' && strstr(text, "import ") && is_script(text))
        pin_code(resolver, string, name);
    pin_class_option(resolver, string, name);
    if (resolver->runs_built_code && name->new_names &&
        nl_py_reads_as_code(text, word, strlen(name->spelling)))
        pin_generated(resolver, string, name);
    if (g_str_has_prefix(word + strlen(name->spelling), ".py") ||
        (is_path && (before == '/' || after == '/')))
        pin_modules(resolver, name, string);
    /* Messages and tracebacks hold the names of functions and classes. */
    bool is_capitalised = g_ascii_isupper(name->spelling[strspn(name->spelling, "_")]);
    if (nl_py_is_expected_text(string) ||
        (is_capitalised && nl_py_is_test_module(nl_py_module_of(string))))
        pin_definitions(
            resolver, name,
            (NlPyObjection){NL_PIN_DATA, string, "a test expects its name in some text", NULL});
    /* A log format reads the attributes that filters have set on its records. */
    if ((before == '.' && is_in_braces(text, word)) ||
        (before == '(' && after == ')' && name->is_guessed && name->stores->len))
        nl_py_pin_all(resolver, nl_py_any_attributes(resolver, name),
                      (NlPyObjection){NL_PIN_STRING, string, "a format string reads it", NULL});
    else if (before == '{' || before == '$' || (before == '(' && after == ')'))
        nl_py_note_text(name, string, false);
    else if (((before == '.' || before == ':') && !after && !strchr(string->text, ' ')) ||
             (before == after && strchr("'\"", before)) ||
             (after == '=' && is_in_call(text, word)) ||
             (is_call && !nl_py_is_expected_text(string)) ||
             nl_py_calls(nl_py_parent(nl_py_headed_by(string, NL_PY_ATTRIBUTE)), "split"))
        nl_py_note_text(name, string, true);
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

static void use_words(NlPyResolver *resolver, const NlPyNode *string)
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
        nl_py_pin_template(resolver, text, start, strstr(text, "<%") != NULL);
    if (resolver->converts_dashes && strchr(text, '-'))
        note_dashed(resolver, string);
}

/* An example that only parses once Python has read the escapes of its docstring. */
static void pin_escaped_examples(NlPyResolver *resolver, const NlPyNode *docstring)
{
    g_autoptr(GArray) examples = nl_py_find_examples(docstring->text, docstring->start);

    for (unsigned i = 0; i < examples->len; i++) {
        const NlPyExample *example = &g_array_index(examples, NlPyExample, i);
        uint32_t start = g_array_index(example->code.spans, NlShadowSpan, 0).place.offset;
        if (!strchr(example->code.text->str, '\\') || is_in_code(docstring, start))
            continue;
        g_autofree char *text =
            g_strndup(docstring->text + (start - docstring->start), example->output.end - start);
        NL_EACH_WANTED (name, resolver, text)
            pin_evaluated(resolver, docstring, name);
    }
}

static void use_string(NlPyResolver *resolver, const NlPyNode *string)
{
    size_t length = strlen(string->text);
    NlPyName *whole = nl_py_wanted_name(resolver, string->text, length);
    NlPyLookup lookup;
    uint32_t offset = 0;
    const char *word = nl_wanted_find(resolver->project->wanted, string->text, length, &offset);

    if (word)
        mark_text(resolver, string);
    if (word && (string->flags & NL_PY_PROSE) && strchr(string->text, '\\'))
        pin_escaped_examples(resolver, string);
    if ((string->flags & NL_PY_PROSE) || g_hash_table_contains(resolver->explained, string))
        return;
    if ((word || strstr(string->text, "__")) && nl_py_is_literal(string) &&
        nl_py_is_looked_up(string, &lookup)) {
        use_looked_up(resolver, string, lookup);
        return;
    }
    if (whole && (string->flags & NL_PY_EXPORTS)) {
        use_export(resolver, string, whole);
        return;
    }
    if (whole && !(string->flags & NL_PY_MEMBERS) && !nl_py_first(string))
        use_whole_string(resolver, string, whole);
    use_words(resolver, string);
}

/* A doctest's output shows the names of classes, and in a `repr` those of their fields. */
static void pin_output(NlPyResolver *resolver, const NlPyNode *docstring, NlComment output)
{
    const char *text = docstring->text + (output.start - docstring->start);
    const char *word = NULL;

    for (uint32_t offset = 0; (word = nl_wanted_find(resolver->project->wanted, text,
                                                     output.end - output.start, &offset));
         offset++) {
        bool is_field = text[offset + strlen(word)] == '=';
        bool is_function = offset >= strlen("<function ") &&
                           g_str_has_prefix(text + offset - strlen("<function "), "<function ");
        NL_EACH_NAMESAKE (symbol, resolver->index, nl_index_find_text(resolver->index, word)) {
            NlKind kind = nl_index_symbol(resolver->index, symbol)->kind;
            if (kind == NL_KIND_TYPE || kind == NL_KIND_ENUMERATOR ||
                (kind == NL_KIND_MODULE && text[offset + strlen(word)] == '.') ||
                (kind == NL_KIND_FIELD && is_field) || (kind == NL_KIND_FUNCTION && is_function))
                nl_py_pin(resolver, symbol,
                          (NlPyObjection){NL_PIN_STRING, docstring, "a doctest expects to print it",
                                          NULL});
        }
    }
}

/* `forms` has the spellings of classes as the new names of their other forms. */
static void pin_recased_in(NlPyResolver *resolver, const NlPyNode *string, const NlWanted *forms)
{
    size_t length = strlen(string->text);
    const char *word = NULL;

    for (uint32_t offset = 0; (word = nl_wanted_find(forms, string->text, length, &offset));
         offset++) {
        const GPtrArray *classes = nl_wanted_new_names(forms, word);
        if (classes && nl_py_is_test_module(nl_py_module_of(string)) &&
            (g_ascii_isupper(*word) || nl_py_is_expected_text(string)))
            pin_definitions(
                resolver, nl_py_name(resolver, classes->pdata[0]),
                (NlPyObjection){NL_PIN_DATA, string, "a test expects its name in some text", NULL});
    }
}

/* A class's name may be shown in one case: `HashType` as "HASHTYPE". */
static void pin_recased_classes(NlPyResolver *resolver)
{
    g_autoptr(NlWanted) forms = nl_wanted_new();

    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        if (!g_ascii_isupper(*name->spelling) || !strpbrk(name->spelling + 1, G_CSET_A_2_Z) ||
            !strpbrk(name->spelling, G_CSET_a_2_z))
            continue;
        g_autofree char *upper = g_ascii_strup(name->spelling, -1);
        g_autofree char *lower = g_ascii_strdown(name->spelling, -1);
        nl_wanted_add(forms, upper, name->spelling);
        nl_wanted_add(forms, lower, name->spelling);
    }
    if (!nl_wanted_names(forms)->len)
        return;
    NL_EACH_PROJECT_NODE (node, resolver) {
        if (node->kind == NL_PY_STRING && !(node->flags & NL_PY_PROSE))
            pin_recased_in(resolver, node, forms);
    }
}

static void resolve_module(NlPyResolver *resolver, const NlPyModule *module)
{
    const NlPyTree *tree = module->unit->tree;
    unsigned next_output = 0;

    for (unsigned i = 0; i < tree->comments->len; i++)
        mark_range(resolver, module, NL_MARK_PROSE, g_array_index(tree->comments, NlComment, i));
    NL_EACH_NODE (node, nl_py_node(tree, 0)) {
        if (node->kind != NL_PY_STRING)
            continue;
        use_string(resolver, node);
        for (; (node->flags & NL_PY_PROSE) && next_output < tree->outputs->len; next_output++) {
            NlComment output = g_array_index(tree->outputs, NlComment, next_output);
            if (output.end > node->end)
                break;
            mark_range(resolver, module, NL_MARK_LITERAL, output);
            pin_output(resolver, node, output);
        }
    }
}

void nl_py_resolve_strings(NlPyResolver *resolver)
{
    NL_EACH_POINTER (NlPyModule, module, resolver->modules)
        resolve_module(resolver, module);
    pin_recased_classes(resolver);
}
