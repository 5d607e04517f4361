/* Recognises lookups by their syntax. */
#include "lang/python/uses/lookups.h"

#include "lang/python/spelling.h"

#include <string.h>

bool nl_py_reads_as_code(const char *text, const char *word, size_t length)
{
    return (word > text && word[-1] == '.') || g_str_has_prefix(word + length, " = ") ||
           (word[length] ? strchr("(=[{", word[length]) != NULL : word == text);
}

const NlPyNode *nl_py_keyed_by(const NlPyNode *key)
{
    const NlPyNode *parent = nl_py_parent(key);
    const NlPyNode *call = nl_py_call_taking(key, 0);

    if (nl_py_is(parent, NL_PY_SUBSCRIPT))
        return parent + 1 == key ? NULL : parent + 1;
    if (nl_py_headed_by(key, NL_PY_COMPARISON))
        return nl_py_next(key);
    if (nl_py_calls(nl_py_call_taking(key, 1), "setitem delitem"))
        return nl_py_argument(parent, 0);
    return nl_py_calls(call, "get pop setdefault has_key") ? nl_py_first(call + 1) : NULL;
}

const NlPyNode *nl_py_namespace_owner(const NlPyNode *node)
{
    if (nl_py_is(node, NL_PY_ATTRIBUTE) && g_str_equal(node->text, "__dict__"))
        return nl_py_first(node);
    return nl_py_calls(node, "vars") ? nl_py_argument(node, 0) : NULL;
}

const NlPyNode *nl_py_listed_object(const NlPyNode *node)
{
    return nl_py_calls(node, "dir getmembers") ? nl_py_argument(node, 0)
                                               : nl_py_namespace_owner(node);
}

const NlPyNode *nl_py_imported_by_name(const NlPyNode *node)
{
    if (node->kind == NL_PY_SUBSCRIPT && nl_py_is(node + 1, NL_PY_ATTRIBUTE) &&
        g_str_equal(node[1].text, "modules"))
        return nl_py_next(node + 1);
    return nl_py_calls(node, "import_module __import__ importorskip find_spec run_module "
                             "module_from_spec load_module load_source")
               ? nl_py_argument(node, 0)
               : NULL;
}

const NlPyNode *nl_py_import_anchor(const NlPyNode *call)
{
    if (!nl_py_calls(call, "import_module find_spec"))
        return NULL;
    return nl_py_given(call, 1, "package");
}

const NlPyModule *nl_py_importer_of(NlPyResolver *resolver, const NlPyNode *name,
                                    NlPyModule *stand_in)
{
    const NlPyModule *module = nl_py_module_of(name);
    const NlPyNode *anchor = nl_py_import_anchor(nl_py_call_taking(name, 0));
    if (!anchor)
        return module;

    g_auto(NlPySpellings) spellings = nl_py_spell(module->unit, anchor);
    NlPyValues owners =
        anchor->kind == NL_PY_ATTRIBUTE && nl_is_among(anchor->text, "__name__ __package__")
            ? nl_py_evaluate(resolver, anchor + 1)
            : nl_py_unknown();
    g_autoptr(GPtrArray) packages =
        spellings.globs->len
            ? nl_py_find_modules(resolver->project, module, spellings.globs->pdata[0])
            : g_ptr_array_new();
    if (owners.items->kind == NL_PY_VALUE_MODULE)
        g_ptr_array_add(packages, nl_py_module_of_scope(resolver->project, owners.items->id));
    if (!packages->len)
        return module;
    *stand_in = (NlPyModule){.name = "", .parent = packages->pdata[0]};
    return stand_in;
}

static bool is_argument_looked_up(const NlPyNode *name, NlPyLookup *lookup)
{
    const NlPyNode *call = nl_py_parent(name);
    const NlPyNode *first = nl_py_argument(call, 0);
    const NlPyNode *second = nl_py_argument(call, 1);

    lookup->probes = false;
    if (nl_py_calls(call, "attrgetter") || (name == first && nl_py_calls(call, "methodcaller")))
        return name->kind != NL_PY_KEYWORD;
    bool is_bound = nl_py_calls(call, "__getattribute__ __getattr__ __delattr__")
                        ? !second
                        : nl_py_calls(call, "__setattr__") && !nl_py_argument(call, 2);
    lookup->probes = !nl_py_calls(call, "getattr object patch spy") ||
                     (nl_py_calls(call, "getattr") && nl_py_argument(call, 2));
    lookup->receiver = is_bound ? nl_py_first(call + 1) : first;
    if (is_bound)
        return name == first;
    /* `monkeypatch.setattr("a.b", value)` and `patch("a.b", value)` take a path instead. */
    if (name != second || first->kind == NL_PY_STRING || first->kind == NL_PY_BINARY)
        return false;
    return nl_py_calls(call, "getattr setattr hasattr delattr getattr_static object spy "
                             "__getattribute__ __setattr__ __delattr__") ||
           (nl_py_calls(call, "patch addPatch") && nl_py_argument(call, 2));
}

const NlPyNode *nl_py_original_table(const NlPyNode *table)
{
    const NlPyNode *value =
        nl_py_is(table, NL_PY_NAME) && table->symbol
            ? nl_py_assigned(nl_py_unit_binding(nl_py_module_of(table)->unit, table->symbol))
            : table;

    if (nl_py_calls(value, "dict copy"))
        value =
            nl_py_argument(value, 0) ? nl_py_argument(value, 0) : nl_py_first(nl_py_first(value));
    return value ? value : table;
}

bool nl_py_is_looked_up(const NlPyNode *name, NlPyLookup *lookup)
{
    const NlPyNode *table = name->index ? nl_py_original_table(nl_py_keyed_by(name)) : NULL;

    *lookup = (NlPyLookup){.probes = true};
    if (table) {
        lookup->is_global = nl_py_calls(table, "globals") ||
                            (nl_py_calls(table, "locals") && table->scope == NL_PY_OWN);
        lookup->receiver =
            nl_py_calls(table, "dir") ? nl_py_argument(table, 0) : nl_py_namespace_owner(table);
        return lookup->is_global || lookup->receiver;
    }
    const NlPyNode *call = nl_py_parent(nl_py_headed_by(name, NL_PY_KEYWORD));
    if (nl_py_calls(call, "object setattr delattr") &&
        nl_is_among(name[-1].text, "attribute name")) {
        lookup->receiver = nl_py_given(call, 0, "target");
        return g_str_equal(name[-1].text, "attribute") == nl_py_calls(call, "object");
    }
    return name->role == NL_PY_ROLE_ARGUMENT && nl_py_parent(name)->kind == NL_PY_CALL &&
           is_argument_looked_up(name, lookup);
}

bool nl_py_reads_spelling(const NlPyNode *binding)
{
    const NlPyNode *function = nl_py_definition(binding);
    const NlPyNode *name =
        nl_py_parameter_name(nl_py_next(nl_py_child(function, NL_PY_ROLE_PARAMETER)));
    NlPyLookup lookup;

    NL_EACH_NODE (node, name ? function : NULL) {
        bool is_test = nl_py_parent(node)->kind == NL_PY_COMPARISON ||
                       (nl_py_calls(nl_py_parent(nl_py_parent(node)), "startswith") &&
                        *nl_py_text(nl_py_argument(nl_py_parent(nl_py_parent(node)), 0)) == '_');
        if (node->kind == NL_PY_NAME && node->symbol == name->symbol && node != name && !is_test &&
            !nl_py_is_looked_up(node, &lookup) && !nl_py_enclosing(node, NL_PY_RAISE))
            return true;
    }
    return !name;
}

bool nl_py_computes_attributes(const NlPyResolver *resolver, const NlPyClass *class)
{
    const NlPyNode *hook =
        nl_py_first_binding(resolver, nl_py_class_member(resolver, class, "__getattr__"));
    return hook && nl_py_reads_spelling(hook);
}

const NlPyNode *nl_py_patched(const NlPyNode *call)
{
    return nl_py_argument(call, nl_py_is_literal(nl_py_argument(call, 0)) ? 0 : 1);
}

bool nl_py_is_key_of_modules(const NlPyNode *key)
{
    const NlPyNode *patch = nl_py_call_taking(nl_py_parent(nl_py_headed_by(key, NL_PY_PAIR)), 1);

    return nl_is_among(nl_py_text(patch ? nl_py_argument(patch, 0) : nl_py_keyed_by(key)),
                       "modules sys.modules");
}

NlPyValues nl_py_lookup_receivers(NlPyResolver *resolver, const NlPyNode *name, NlPyLookup lookup)
{
    if (lookup.is_global)
        return nl_py_one_value(NL_PY_VALUE_MODULE, nl_py_module_of(name)->scope);
    return nl_py_evaluate(resolver, lookup.receiver);
}
