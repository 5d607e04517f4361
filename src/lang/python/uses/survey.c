/* One look at all the loaded syntax, for what later passes need to know by name. */
#include "lang/python/uses/built.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/loose.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/values.h"

#include <string.h>

/* `--dry-run` and `dest="dry_run"` both make the attribute `dry_run`. */
static void note_option(NlPyResolver *resolver, const NlPyNode *call)
{
    const NlPyNode *destination = nl_py_keyword(call, "dest");

    NL_EACH_NODE (node, destination ? destination : call) {
        if (node->kind != NL_PY_STRING || (!destination && nl_py_parent(node) != call))
            continue;
        g_autofree char *word =
            g_strdelimit(g_strdup(node->text + strspn(node->text, "-")), "-", '_');
        NlPyName *name = nl_py_name(resolver, word);
        name->option = name->option ? name->option : node;
        nl_py_note_text(name, node, true);
    }
}

/* The first argument of a call, or the one value of the variable that stands there. */
static const NlPyNode *code_of(const NlPyResolver *resolver, const NlPyNode *call)
{
    const NlPyNode *code = nl_py_argument(call, 0);
    const NlPyNode *binding =
        nl_py_is(code, NL_PY_NAME) ? nl_py_first_binding(resolver, nl_py_symbol_id(code)) : NULL;

    return binding && !binding->next_binding && nl_py_assigned(binding) ? nl_py_assigned(binding)
                                                                        : code;
}

/* Text that comes straight from a file is not made of the project's strings. */
static void note_running(NlPyResolver *resolver, const NlPyNode *call)
{
    const NlPyNode *code = code_of(resolver, call);
    bool is_read = false;

    if (nl_py_calls(code, "compile") && nl_py_argument(code, 2))
        return;
    NL_EACH_NODE (node, code)
        is_read |= nl_py_calls(node, "read read_text read_bytes");
    resolver->runs_files |= is_read;
    resolver->runs_built_code |= !is_read && !nl_py_is_literal(nl_py_argument(call, 0)) &&
                                 !nl_py_is_test_module(nl_py_module_of(call));
}

/* `setattr(Box, "open", fake)`, `patch.object(Box, "open", fake)` and `patch("a.Box.open", fake)`
 */
static void note_replacement(NlPyResolver *resolver, const NlPyNode *call)
{
    if (!nl_py_calls(call, "setattr patch object addPatch"))
        return;

    const NlPyNode *text = nl_py_patched(call);
    if (nl_py_is_literal(text) && nl_py_next(text))
        g_ptr_array_add(nl_py_last_part(resolver, text)->replacements, (gpointer)text);
}

static void note_call(NlPyResolver *resolver, const NlPyNode *call)
{
    g_ptr_array_add(nl_py_name(resolver, nl_py_last_name(call))->calls, (gpointer)call);
    if (nl_py_calls(call, "exec") || (nl_py_calls(call, "compile") && nl_py_argument(call, 2) &&
                                      !nl_is_among(nl_py_text(nl_py_argument(call, 2)), "eval")))
        note_running(resolver, call);
    if (nl_py_calls(call, "isinstance") && nl_py_is(nl_py_argument(call, 0), NL_PY_NAME))
        g_hash_table_add(resolver->tested,
                         GUINT_TO_POINTER(nl_py_symbol_id(nl_py_argument(call, 0))));
    resolver->runs_reprs |=
        nl_py_calls(call, "eval") && nl_py_calls(code_of(resolver, call), "repr");
    note_replacement(resolver, call);
    resolver->converts_dashes |= nl_py_calls(call, "replace") &&
                                 g_str_equal(nl_py_text(nl_py_argument(call, 0)), "-") &&
                                 g_str_equal(nl_py_text(nl_py_argument(call, 1)), "_");
    if (nl_py_calls(call, "add_argument add_option add_subparsers addoption"))
        note_option(resolver, call);
    NL_EACH_CHILD (keyword, nl_py_calls(call, "set_defaults") ? call : NULL) {
        if (keyword->kind == NL_PY_KEYWORD && !nl_py_name(resolver, keyword->text)->option)
            nl_py_name(resolver, keyword->text)->option = keyword;
    }
}

static void note_class(NlPyResolver *resolver, const NlPyNode *node)
{
    const NlPyClass *class = nl_py_class(resolver->project, nl_py_scope_id(node, node->inner));
    const NlPyClass *outer = nl_py_class(resolver->project, nl_py_scope_id(node, node->scope));

    if (class->flags & NL_PY_CLASS_ENUM)
        nl_py_name(resolver, nl_py_defined_name(node))->is_enumeration = true;
    if (!outer || !((outer->flags & NL_PY_CLASS_FRAMEWORK) || nl_py_has_metaclass(resolver, outer)))
        return;
    /* The options in a model's `class Meta` are read as a table by whatever makes the model. */
    NL_EACH_MEMBER (member, resolver->index, class->scope) {
        nl_py_note_text(nl_py_name_of(resolver, member), nl_py_first_binding(resolver, member),
                        true);
        nl_py_pin(
            resolver, member,
            (NlPyObjection){.reason = NL_PIN_OUTSIDE,
                            .why = "the base of the class around it may read it as an option"});
    }
}

static void note_node(NlPyResolver *resolver, const NlPyNode *node)
{
    if (node->kind == NL_PY_CALL)
        note_call(resolver, node);
    if (node->kind == NL_PY_CLASS)
        note_class(resolver, node);
    nl_py_note_built_name(resolver, node);
    NL_EACH_DECORATOR (decorator,
                       node->kind == NL_PY_CLASS || node->kind == NL_PY_FUNCTION ? node : NULL)
        g_ptr_array_add(nl_py_name(resolver, nl_py_last_name(decorator))->decorated,
                        (gpointer)node);
    if (node->kind == NL_PY_ATTRIBUTE && (node->flags & NL_PY_STORED) && !node->symbol)
        g_ptr_array_add(nl_py_name(resolver, node->text)->stores, (gpointer)node);
    if ((node->kind == NL_PY_NAME || node->kind == NL_PY_ATTRIBUTE) && nl_py_is_passed_around(node))
        g_ptr_array_add(nl_py_name(resolver, node->text)->passes, (gpointer)node);

    bool is_filled =
        nl_py_calls(node, "append appendleft add insert extend update setdefault put*") ||
        (node->kind == NL_PY_SUBSCRIPT && (node->flags & NL_PY_STORED));
    const NlPyNode *container =
        node->kind == NL_PY_CALL ? nl_py_first(node + 1) : nl_py_first(node);
    if (is_filled && (nl_py_is(container, NL_PY_NAME) || nl_py_is(container, NL_PY_ATTRIBUTE)))
        g_ptr_array_add(nl_py_name(resolver, container->text)->containers, (gpointer)container);

    const NlPyNode *imported = nl_py_imported_by_name(node);
    if (imported && !nl_py_is_literal(imported) && !resolver->dynamic_import &&
        !g_str_equal(nl_py_text(imported), "__name__"))
        resolver->dynamic_import = imported;
}

void nl_py_survey(NlPyResolver *resolver)
{
    unsigned first = resolver->modules->len;

    nl_py_classify(resolver->project);
    NL_EACH_POINTER (NlPyModule, module, resolver->project->loaded) {
        if (!module->unit || (module->flags & NL_PY_MODULE_EXAMINED))
            continue;
        module->flags |= NL_PY_MODULE_EXAMINED;
        g_ptr_array_add(resolver->modules, module);
    }
    for (unsigned i = first; i < resolver->modules->len; i++)
        NL_EACH_NODE (node, nl_py_root(resolver->modules->pdata[i]))
            note_node(resolver, node);
    for (unsigned i = first; i < resolver->modules->len; i++)
        NL_EACH_NODE (node, nl_py_root(resolver->modules->pdata[i]))
            nl_py_note_loose_module(resolver, node);
}
