/* What Sphinx, Django and their like find by name, in modules that they load themselves. */
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/reach.h"

#include <string.h>

/* A module that has one of `signs` is the tool's settings, with all its public globals. */
static const struct {
    const char *tool;
    const char *modules;
    const char *signs[4];
} SETTINGS[] = {
    {"Sphinx", "conf", {"project", "extensions", "html_theme", "master_doc"}},
    {"Django", NULL, {"INSTALLED_APPS", "ROOT_URLCONF", "DATABASES"}},
    {"Gunicorn", "gunicorn*", {"bind", "workers"}},
    {"Alembic", NULL, {"down_revision"}},
};

/* Django imports these modules of an application, and any in these packages. */
#define DJANGO_MODULES "models admin apps urls wsgi asgi manage management " DJANGO_PACKAGES
#define DJANGO_PACKAGES "migrations commands templatetags"
#define DJANGO_GLOBALS                                                                       \
    "urlpatterns app_name handler400 handler403 handler404 handler500 application register " \
    "Command Migration default_app_config"

static const char *find_tool(NlPyResolver *resolver, NlPyModule *module)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SETTINGS); i++) {
        if (SETTINGS[i].modules && !nl_is_among(module->name, SETTINGS[i].modules))
            continue;
        for (size_t j = 0; j < G_N_ELEMENTS(SETTINGS[i].signs) && SETTINGS[i].signs[j]; j++) {
            NlText sign = nl_index_find_text(resolver->index, SETTINGS[i].signs[j]);
            if (sign && nl_py_find_global(resolver->project, module, sign))
                return SETTINGS[i].tool;
        }
    }
    return NULL;
}

static bool uses_django(NlPyResolver *resolver)
{
    NL_EACH_POINTER (NlPyModule, module, resolver->modules) {
        if (nl_py_imports(resolver, module, "django django.*"))
            return true;
    }
    return nl_py_is_spelled_elsewhere(resolver, nl_py_name(resolver, "DJANGO_SETTINGS_MODULE")) ||
           nl_py_is_spelled_elsewhere(resolver, nl_py_name(resolver, "INSTALLED_APPS"));
}

static void pin_global(NlPyResolver *resolver, NlId symbol, const NlPyName *name)
{
    NlSymbol record = *nl_index_symbol(resolver->index, symbol);
    NlPyModule *home = nl_py_module_of_symbol(resolver->project, symbol);
    bool is_module = record.kind == NL_KIND_MODULE;
    bool is_conventional = is_module ? nl_is_among(name->spelling, DJANGO_MODULES) ||
                                           nl_is_among(home->name, DJANGO_PACKAGES)
                                     : nl_is_among(name->spelling, DJANGO_GLOBALS);
    const char *tool =
        is_conventional && uses_django(resolver)
            ? "Django"
            : find_tool(resolver,
                        is_module ? nl_py_module_of_scope(resolver->project, record.body) : home);

    if (tool)
        nl_py_pin(resolver, symbol,
                  (NlPyObjection){.reason = NL_PIN_OUTSIDE,
                                  .why = NL_PY_WHY(resolver, "%s finds it by name", tool)});
}

static bool holds_only_values(const NlPyResolver *resolver, NlId scope)
{
    NL_EACH_MEMBER (member, resolver->index, scope) {
        if (nl_index_symbol(resolver->index, member)->body)
            return false;
    }
    return true;
}

static void pin_settings(NlPyResolver *resolver, NlId scope, const NlPyNode *cause)
{
    NL_EACH_MEMBER (member, resolver->index, scope) {
        const NlSymbol *symbol = nl_index_symbol(resolver->index, member);
        if (!(symbol->flags & NL_SYMBOL_PRIVATE) && !symbol->body && symbol->kind != NL_KIND_IMPORT)
            nl_py_pin_data(resolver, member, cause, "it may be loaded as a setting");
    }
}

/* `config.from_object(Defaults)`, or the dotted name of a module that holds nothing but values. */
static void pin_loaded_settings(NlPyResolver *resolver, const NlPyNode *node)
{
    bool is_loaded = nl_py_calls(nl_py_call_taking(node, 0), "from_object config_from_object");
    bool is_path =
        nl_py_is_literal(node) && *node->text != '.' && strchr(node->text, '.') &&
        g_hash_table_contains(resolver->project->namesakes, strrchr(node->text, '.') + 1) &&
        !nl_py_imported_by_name(nl_py_parent(node));
    if (!is_loaded && !is_path)
        return;

    NlPyValues values = node->kind == NL_PY_STRING ? nl_py_evaluate_import(resolver, node)
                                                   : nl_py_evaluate(resolver, node);
    NL_EACH_VALUE (value, values) {
        const NlPyClass *class = nl_py_class_of_value(resolver, value);
        if (value->kind == NL_PY_VALUE_MODULE &&
            (is_loaded || holds_only_values(resolver, value->id)))
            pin_settings(resolver, value->id, node);
        for (unsigned i = 0; class && i < class->ancestors->len; i++)
            pin_settings(resolver, ((NlPyClass *)class->ancestors->pdata[i])->scope, node);
    }
}

void nl_py_pin_for_tools(NlPyResolver *resolver)
{
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        NL_EACH_NAMESAKE (symbol, resolver->index, *name->spelling == '_' ? NL_NONE : name->text) {
            if (nl_py_is_own(resolver, symbol) &&
                nl_py_home_kind(resolver, symbol) == NL_SCOPE_MODULE &&
                nl_index_symbol(resolver->index, symbol)->kind != NL_KIND_IMPORT)
                pin_global(resolver, symbol, name);
        }
    }
    NL_EACH_PROJECT_NODE (node, resolver)
        pin_loaded_settings(resolver, node);
}
