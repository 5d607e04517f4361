/* Loads a project's Python files, for `check` or for a rename. */
#include "lang/python/frontend.h"

#include "lang/python/authors.h"
#include "lang/python/uses/mangling.h"
#include "lang/python/uses/passes.h"

struct NlPythonFrontend {
    NlPySession session;
};

NlPythonFrontend *nl_python_frontend_new(const NlWorkspace *workspace)
{
    NlPythonFrontend *frontend = g_new0(NlPythonFrontend, 1);

    frontend->session.workspace = workspace;
    frontend->session.grammar = nl_py_grammar_new();
    frontend->session.readings = nl_py_readings_new();
    return frontend;
}

void nl_python_frontend_free(NlPythonFrontend *frontend)
{
    if (!frontend)
        return;
    nl_py_grammar_free(frontend->session.grammar);
    nl_py_environment_free(frontend->session.environment);
    g_hash_table_unref(frontend->session.readings);
    g_free(frontend);
}

static void load_for_check(NlPyProject *project)
{
    g_autoptr(GPtrArray) checked = g_ptr_array_new();

    for (unsigned i = 0; i < project->own_count; i++) {
        NlPyModule *module = project->modules->pdata[i];
        if (module->shadow || nl_index_file(project->index, module->file)->flags & NL_FILE_CHECKED)
            g_ptr_array_add(checked, module);
    }
    nl_py_load_all(project, (NlPyModule **)checked->pdata, checked->len, NULL, NULL);
    nl_py_flag_chosen_names(project);
    nl_py_mark_foreign_uses_for_check(project);
}

/* These passes add only what a proof does not look at. */
static void find_obstacles(NlPyResolver *resolver)
{
    nl_py_pin_splats(resolver);
    nl_py_pin_what_is_read(resolver);
    nl_py_pin_signatures(resolver);
    nl_py_pin_frames(resolver);
    nl_py_pin_enumerations(resolver);
    nl_py_pin_registries(resolver);
    nl_py_pin_visitors(resolver);
    nl_py_pin_picked_classes(resolver);
    nl_py_pin_pickled(resolver);
    nl_py_pin_mapped(resolver);
    nl_py_pin_exposed(resolver);
    nl_py_pin_wrappers(resolver);
    nl_py_pin_for_tools(resolver);
    nl_py_link_kin(resolver);
    nl_py_review_receivers(resolver);
    /* The files that these read concern no other pass. */
    nl_py_pin_read_by_compiled(resolver);
    nl_py_pin_handled(resolver);
}

static void load_for_rename(NlPyProject *project, bool is_proof)
{
    g_autoptr(NlPyResolver) resolver = nl_py_resolver_new(project);

    nl_py_find_assets(resolver);
    nl_py_load_reach(resolver);
    nl_py_survey(resolver);
    nl_py_note_records(resolver);
    nl_py_resolve_references(resolver);
    nl_py_follow_tests(resolver);
    nl_py_follow_paths(resolver);
    nl_py_resolve_strings(resolver);
    nl_py_pin_assets(resolver);
    nl_py_pin_selected(resolver);
    nl_py_pin_reflection(resolver);
    nl_py_pin_pieces(resolver);
    nl_py_pin_models(resolver);
    nl_py_pin_mangled(resolver);
    nl_py_link_families(resolver);
    nl_py_mark_foreign_uses(resolver);
    if (!is_proof)
        find_obstacles(resolver);
}

/* They have done their work, and are too many to sort for nothing. */
static void drop_private_marks(NlIndex *index)
{
    unsigned kept = 0;

    for (unsigned i = 0; i < index->marks->len; i++) {
        NlMark mark = g_array_index(index->marks, NlMark, i);
        if (mark.kind < NL_MARK_FIRST_OF_PYTHON || mark.kind >= NL_MARK_FIRST_OF_BINDINGS)
            g_array_index(index->marks, NlMark, kept++) = mark;
    }
    g_array_set_size(index->marks, kept);
}

void nl_python_frontend_load(NlPythonFrontend *frontend, const NlQuery *query,
                             const NlShadow *shadows, size_t shadow_count, NlIndex *index)
{
    g_autoptr(NlPyProject) project =
        nl_py_project_new(&frontend->session, query, shadows, shadow_count, index);

    project->is_repeat = query->is_proof && !query->move_count;
    if (query->wanted)
        load_for_rename(project, query->is_proof);
    else
        load_for_check(project);
    drop_private_marks(index);
}
