/* What pytest and unittest find by name: tests, fixtures and the parameters of `parametrize`. */
#include "lang/python/uses/assets.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/strings.h"

#include <string.h>

#define PYTEST_FIXTURES                                                              \
    "request cache capsys* capfd* caplog monkeypatch pytestconfig recwarn tmp_path " \
    "tmp_path_factory tmpdir tmpdir_factory doctest_namespace record_property"

static bool is_fixture(const NlPyNode *function)
{
    return nl_py_is_decorated_with(function, "fixture yield_fixture");
}

static bool fits_any(const GPtrArray *globs, const char *text)
{
    NL_EACH_POINTER (char, glob, globs) {
        if (g_pattern_match_simple(glob, text))
            return true;
    }
    return false;
}

static bool is_test(const NlPyResolver *resolver, const NlPyNode *function)
{
    if (!nl_py_is(function, NL_PY_FUNCTION) || nl_py_enclosing(function, NL_PY_FUNCTION))
        return false;

    const char *name = nl_py_defined_name(function);
    const NlPyModule *module = nl_py_module_of(function);
    return (g_str_has_prefix(name, "test") || fits_any(resolver->test_functions, name)) &&
           (nl_py_is_test_module(module) ||
            (module->path && fits_any(resolver->test_files, module->path)));
}

/* A fixture goes by its function's name, unless it is given another. */
static bool has_given_name(const NlPyNode *fixture)
{
    NL_EACH_DECORATOR (decorator, fixture) {
        if (nl_py_calls(decorator, "fixture") && nl_py_keyword(decorator, "name"))
            return true;
    }
    return false;
}

static void add_fixtures(const NlPyResolver *resolver, const NlPyName *name, GArray *symbols)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        const NlPyNode *function = nl_py_definition(nl_py_first_binding(resolver, symbol));
        if (is_fixture(function) && !has_given_name(function))
            nl_ids_add(symbols, symbol);
    }
}

/* The parameters that a mark fills: those of the function, class or module that it stands on. */
static void add_marked_parameters(const NlPyResolver *resolver, const NlPyNode *mark,
                                  const NlPyName *name, GArray *symbols)
{
    const NlPyNode *decorated = nl_py_parent(nl_py_headed_by(mark, NL_PY_DECORATOR));

    NL_EACH_NODE (node, decorated ? decorated : mark - mark->index) {
        if (node->kind != NL_PY_NAME || !g_str_equal(node->text, name->spelling))
            continue;
        const NlPyNode *function = nl_py_parent(nl_py_parameter_of(node));
        if (is_test(resolver, function) || (decorated && nl_py_parent(function) == decorated))
            nl_ids_add(symbols, nl_py_symbol_id(node));
    }
}

static void follow_words(NlPyResolver *resolver, const NlPyNode *call, const NlPyNode *string,
                         GHashTable *filled)
{
    NL_EACH_WANTED (name, resolver, string->text) {
        g_auto(NlPyMeaning) meaning = nl_py_meaning_new();
        if (nl_py_calls(call, "parametrize"))
            add_marked_parameters(resolver, call, name, meaning.symbols);
        NL_EACH_ID (symbol, meaning.symbols)
            g_hash_table_add(filled, GUINT_TO_POINTER(symbol));
        /* A parameter overrides a fixture of its name, also for the other fixtures. */
        add_fixtures(resolver, name, meaning.symbols);
        nl_py_add_uses(resolver, string, string->start + name_offset, name, &meaning, 0);
    }
    g_hash_table_add(resolver->explained, (gpointer)string);
}

static void follow_call(NlPyResolver *resolver, const NlPyNode *call, GHashTable *filled)
{
    NL_EACH_CHILD (argument, call) {
        bool lists_names =
            argument->kind == NL_PY_KEYWORD
                ? nl_is_among(argument->text, "argnames indirect")
                : argument == nl_py_argument(call, 0) || nl_py_calls(call, "usefixtures");
        NL_EACH_NODE (node, lists_names && argument != call + 1 ? argument : NULL) {
            if (nl_py_is_literal(node))
                follow_words(resolver, call, node, filled);
        }
    }
}

static void follow_parameter(NlPyResolver *resolver, NlId symbol, const NlPyNode *parameter)
{
    const NlPyNode *function = nl_py_parent(parameter);
    const NlSymbol *record = nl_index_symbol(resolver->index, symbol);
    g_autoptr(GArray) fixtures = nl_ids_new();

    if (g_str_has_prefix(nl_py_defined_name(function), "pytest_"))
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){.reason = NL_PIN_OUTSIDE, .why = "pytest passes it by name"});
    if (!(is_test(resolver, function) || is_fixture(function)) ||
        (record->flags & (NL_SYMBOL_RECEIVER | NL_SYMBOL_VARIADIC)) ||
        nl_py_child(parameter, NL_PY_ROLE_VALUE))
        return;

    add_fixtures(resolver, nl_py_name_of(resolver, symbol), fixtures);
    if (!fixtures->len && !nl_py_is_decorated_with(function, "patch object") &&
        !nl_py_is_decorated_with(nl_py_enclosing(function, NL_PY_CLASS), "patch object"))
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){
                      .reason = NL_PIN_OUTSIDE,
                      .why = "pytest fills it by name, from a fixture that could not be found"});
    nl_ids_add(fixtures, symbol);
    nl_py_tie(resolver, fixtures);
}

/* What tells a runner that a module, class or function holds tests, or NULL. */
static const char *marker_of(const char *name, NlKind kind)
{
    if (kind == NL_KIND_TYPE)
        return g_str_has_prefix(name, "Test") ? "Test" : NULL;
    if (kind == NL_KIND_MODULE)
        return nl_is_among(name, "test tests test_*") || g_str_has_suffix(name, "_test") ? "test_"
                                                                                         : NULL;
    return kind <= NL_KIND_METHOD && g_str_has_prefix(name, "test") ? "test" : NULL;
}

static void keep_discoverable(NlPyResolver *resolver, NlId symbol, const NlPyName *name)
{
    NlSymbol record = *nl_index_symbol(resolver->index, symbol);
    const NlPyModule *module = nl_py_module_of_symbol(resolver->project, symbol);
    const NlPyClass *class = nl_py_class(resolver->project, record.scope);
    bool is_searched =
        record.kind == NL_KIND_MODULE ||
        (nl_py_home_kind(resolver, symbol) != NL_SCOPE_FUNCTION && nl_py_is_test_module(module)) ||
        (class &&
         nl_py_inherited_member(resolver->project, class, nl_py_name(resolver, "setUp")->text, 0));

    NL_EACH_POINTER (char, new_name, name->new_names) {
        if (is_searched &&
            !marker_of(name->spelling, record.kind) != !marker_of(new_name, record.kind))
            nl_py_pin(resolver, symbol,
                      (NlPyObjection){NL_PIN_OUTSIDE, NULL,
                                      "test runners pick tests by how their names start or end",
                                      new_name});
    }
    if (record.body && nl_is_among(name->spelling, "setup teardown") &&
        nl_py_is_test_module(module))
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){.reason = NL_PIN_OUTSIDE, .why = "pytest calls it by name"});
}

/* Fixtures and the parameters of tests share one namespace, whatever files they are in. */
static void keep_fixtures_apart(NlPyResolver *resolver, NlId symbol, const NlPyName *name)
{
    NL_EACH_POINTER (char, new_name, name->new_names) {
        g_autoptr(GArray) fixtures = nl_ids_new();
        add_fixtures(resolver, nl_py_name(resolver, new_name), fixtures);
        if (fixtures->len || nl_is_among(new_name, PYTEST_FIXTURES))
            nl_py_pin(
                resolver, symbol,
                (NlPyObjection){NL_PIN_TAKEN, NULL, "a fixture has that name already", new_name});
    }
}

static void follow_symbol(NlPyResolver *resolver, NlId symbol, const NlPyName *name,
                          GHashTable *filled)
{
    const NlPyNode *binding = nl_py_first_binding(resolver, symbol);

    const NlPyNode *function = nl_py_parent(nl_py_parameter_of(binding));

    if (is_fixture(nl_py_definition(binding)) || is_fixture(function) ||
        is_test(resolver, function))
        keep_fixtures_apart(resolver, symbol, name);
    keep_discoverable(resolver, symbol, name);
    if (nl_py_parameter_of(binding) && !g_hash_table_contains(filled, GUINT_TO_POINTER(symbol)))
        follow_parameter(resolver, symbol, nl_py_parameter_of(binding));
}

/* A test may find its data by its own name, as in `golden/test_totals.txt`. */
static void pin_namesakes_of_data(NlPyResolver *resolver, NlId file)
{
    const char *path = nl_index_path(resolver->index, file);

    NL_EACH_WANTED (name, resolver, path) {
        if (nl_is_among(name->spelling, "test_* Test*") && !strchr(path + name_offset, '/'))
            nl_py_pin_definitions(resolver, name,
                                  (NlPyObjection){NL_PIN_STRING, NULL,
                                                  NL_PY_WHY(resolver, "%s is named after it", path),
                                                  NULL});
    }
}

void nl_py_follow_tests(NlPyResolver *resolver)
{
    static const char *const marks[] = {"parametrize", "usefixtures", "getfixturevalue"};
    g_autoptr(GHashTable) filled = g_hash_table_new(NULL, NULL);

    nl_py_note_test_globs(resolver);
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        NL_EACH_POINTER (NlPyNode, call, nl_py_name(resolver, marks[i])->calls)
            follow_call(resolver, call, filled);
    for (NlId file = 1; file < resolver->project->own_file_count; file++) {
        if (nl_index_file(resolver->index, file)->type == NL_FILE_OTHER)
            pin_namesakes_of_data(resolver, file);
    }
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
            if (nl_py_is_own(resolver, symbol) && nl_py_module_of_symbol(resolver->project, symbol))
                follow_symbol(resolver, symbol, name, filled);
        }
    }
}
