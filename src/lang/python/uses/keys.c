/* Strings that are just a name: as a key, beside its owner, or compared with a `__name__`. */
#include "lang/python/describe.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/keywords.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/strings.h"

/* `T = TypeVar("T")` */
static bool use_own_name(NlPyResolver *resolver, const NlPyNode *string, const NlPyName *name)
{
    const NlPyNode *keyword = nl_py_headed_by(string, NL_PY_KEYWORD);
    const NlPyNode *call = nl_is_among(nl_py_text(keyword), "name typename")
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

static bool stands_beside_a_name(const NlPyNode *string)
{
    const NlPyNode *around = nl_py_parent(string);

    if (around->kind == NL_PY_SEQUENCE)
        around = nl_py_parent(around);
    if (!nl_py_is(around, NL_PY_COMPARISON) && !nl_py_calls(around, "assert*"))
        return false;
    NL_EACH_NODE (node, around) {
        if (node->kind == NL_PY_ATTRIBUTE &&
            nl_is_among(node->text, "__name__ __qualname__ co_name __module__ __package__"))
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
        bool has_locals;
    } TABLES[] = {
        {"kwargs call_kwargs call_args await_args arguments parameters __annotations__ "
         "get_type_hints get_annotations __kwdefaults__ fixturenames funcargs callspec",
         NL_SCOPE_FUNCTION, false},
        {"f_locals", NL_SCOPE_FUNCTION, true},
        {"__annotations__ get_type_hints get_annotations __dataclass_fields__ _field_defaults "
         "fields_dict",
         NL_SCOPE_CLASS, false},
        {"__annotations__ run_path run_module f_globals __globals__", NL_SCOPE_MODULE, false},
    };
    const NlPyNode *table = nl_py_keyed_by(string);
    if (nl_py_is(table, NL_PY_ATTRIBUTE) && g_str_equal(table->text, "params"))
        table = nl_py_first(table);
    const NlPyNode *value =
        nl_py_is(table, NL_PY_NAME)
            ? nl_py_assigned(nl_py_first_binding(resolver, nl_py_symbol_id(table)))
            : NULL;

    for (size_t i = 0; table && i < G_N_ELEMENTS(TABLES); i++) {
        if (!nl_is_among(nl_py_last_name(table), TABLES[i].tables) &&
            !nl_is_among(nl_py_last_name(value), TABLES[i].tables))
            continue;
        NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
            if (nl_py_home_kind(resolver, symbol) == TABLES[i].home &&
                (TABLES[i].has_locals ||
                 nl_index_symbol(resolver->index, symbol)->kind != NL_KIND_VARIABLE))
                nl_py_pin(resolver, symbol,
                          (NlPyObjection){NL_PIN_STRING, string,
                                          "a string may look it up in a table of names", NULL});
        }
    }
}

static void pin_parameters(NlPyResolver *resolver, const NlPyName *name, NlPyObjection objection)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        if (nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_PARAMETER)
            nl_py_pin(resolver, symbol, objection);
    }
}

/* `ast.Attribute(value, attr="size")` is code that the program puts together, and may compile. */
static void pin_syntax_node(NlPyResolver *resolver, const NlPyNode *string, NlPyName *name)
{
    const NlPyNode *call =
        nl_py_parent(nl_py_headed_by(string, NL_PY_KEYWORD) ? string - 1 : string);
    NlPyObjection objection = {NL_PIN_STRING, string, "a syntax tree that is built uses it", NULL};
    if (!nl_py_calls(call, "Attribute Name keyword") ||
        !nl_py_imports(resolver, nl_py_module_of(string), "ast") || nl_py_is_expected_text(string))
        return;

    if (nl_py_calls(call, "keyword")) {
        pin_parameters(resolver, name, objection);
        return;
    }
    nl_py_pin_named(resolver, name, NL_SCOPE_MODULE, objection);
    if (nl_py_calls(call, "Attribute"))
        nl_py_pin_all(resolver, nl_py_any_attributes(resolver, name), objection);
}

void nl_py_pin_factory_parameters(NlPyResolver *resolver, const NlPyName *name, const NlPyNode *key)
{
    pin_parameters(resolver, name,
                   (NlPyObjection){NL_PIN_STRING, key,
                                   "settings may pass it to a callable that they name", NULL});
}

static bool is_key_beside_factory(const NlPyNode *string)
{
    NL_EACH_CHILD (pair, nl_py_parent(nl_py_headed_by(string, NL_PY_PAIR))) {
        if (pair->kind == NL_PY_PAIR && nl_is_among(nl_py_text(pair + 1), "() _target_"))
            return true;
    }
    return false;
}

/* A logger and a warning go by the `__name__` of their module. */
static bool names_logger(const NlPyNode *string)
{
    const NlPyNode *table = nl_py_parent(nl_py_headed_by(string, NL_PY_PAIR));
    const NlPyNode *keyword = nl_py_headed_by(string, NL_PY_KEYWORD);

    return nl_py_calls(nl_py_parent(keyword ? keyword : string),
                       "getLogger assertLogs assertNoLogs at_level set_level filterwarnings") ||
           (nl_py_is(nl_py_parent(table), NL_PY_PAIR) &&
            g_str_equal(nl_py_text(nl_py_parent(table) + 1), "loggers"));
}

/* Whether the string stands where the name of a module, or of a package's folder, may. */
static bool may_name_module(const NlPyNode *string, bool is_package)
{
    const NlPyNode *parent = nl_py_parent(string);

    if (is_package && (nl_py_calls(parent, "join joinpath Path") ||
                       (parent->kind == NL_PY_BINARY && g_str_equal(parent->text, "/"))))
        return true;
    return nl_py_is_key_of_modules(string) || names_logger(string) ||
           nl_py_calls(nl_py_call_taking(string, 0),
                       "files get_data read_text read_binary open_text open_binary "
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

void nl_py_use_whole_string(NlPyResolver *resolver, const NlPyNode *string, NlPyName *name)
{
    const char *function = nl_py_defined_name(nl_py_enclosing(string, NL_PY_FUNCTION));
    NlPyObjection objection = {NL_PIN_STRING, string, "its name is compared with a string", NULL};

    if (use_own_name(resolver, string, name) || nl_py_use_keyword_key(resolver, string, name))
        return;
    if (stands_beside_a_name(string))
        nl_py_pin_definitions(resolver, name, objection);
    if (nl_is_among(function,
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
    if (is_key_beside_factory(string))
        nl_py_pin_factory_parameters(resolver, name, string);
    pin_table_key(resolver, string, name);
    pin_syntax_node(resolver, string, name);
    pin_named_module(resolver, string, name);
    pin_beside_owner(resolver, string, name);
    const NlPyNode *parent = nl_py_parent(string);
    nl_py_note_text(name, string,
                    (!nl_py_keyed_by(string) || (parent->flags & NL_PY_STORED) ||
                     nl_py_calls(parent, "setdefault")) &&
                        parent->kind != NL_PY_COMPARISON &&
                        !nl_py_calls(parent, "assertEqual* assertIn"));
}
