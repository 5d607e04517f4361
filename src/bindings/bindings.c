/* Runs each mechanism that the project shows a sign of. */
#include "bindings/bindings.h"

#include "bindings/cpython/api.h"
#include "bindings/cpython/tables.h"
#include "bindings/cython/cython.h"
#include "bindings/extension/doctests.h"
#include "bindings/extension/render.h"
#include "bindings/extension/ties.h"
#include "bindings/foreign/foreign.h"
#include "bindings/headers.h"
#include "bindings/pybind11.h"
#include "bindings/shadows.h"
#include "bindings/trace/standard.h"

struct NlBindings {
    NlIndex *index;
    const NlSources *sources;
    const NlWanted *wanted;
    GArray *shadows;
    NlTrace *trace;     /* NULL unless some unit uses Python's API */
    NlSurface *surface; /* likewise */
};

static bool uses_python_api(const NlIndex *index)
{
    for (guint i = 0; i < index->marks->len; i++) {
        const NlMark *mark = &g_array_index(index->marks, NlMark, i);
        if (mark->kind == NL_MARK_OUTLINE && !mark->text)
            return true;
    }
    return false;
}

static void read_extensions(NlBindings *bindings)
{
    static NlCallHandler *const handlers[] = {nl_cpython_follow, nl_pybind11_follow,
                                              nl_standard_follow, NULL};

    nl_index_seal(bindings->index);
    bindings->trace = nl_trace_new(bindings->index, handlers);
    nl_cpython_declare_tables(bindings->trace);
    nl_pybind11_relate_classes(bindings->trace);
    bindings->surface = nl_surface_new(bindings->trace);
    nl_render_shadows(bindings->surface, bindings->shadows);
    if (bindings->wanted)
        nl_render_doctests(bindings->surface, bindings->sources, bindings->shadows);
}

NlBindings *nl_bindings_new(NlIndex *index, const NlSources *sources, const NlWanted *wanted)
{
    NlBindings *bindings = g_new(NlBindings, 1);

    *bindings = (NlBindings){index, sources, wanted, .shadows = nl_shadows_new()};
    if (uses_python_api(index))
        read_extensions(bindings);
    if (wanted)
        nl_cython_add_shadows(index, sources, bindings->shadows);
    return bindings;
}

void nl_bindings_free(NlBindings *bindings)
{
    if (!bindings)
        return;
    nl_surface_free(bindings->surface);
    nl_trace_free(bindings->trace);
    g_array_unref(bindings->shadows);
    g_free(bindings);
}

const GArray *nl_bindings_shadows(const NlBindings *bindings)
{
    return bindings->shadows;
}

static void join_extensions(NlJoin *join, NlSurface *surface)
{
    nl_tie_members(join, surface);
    nl_tie_lookups(join, surface);
    nl_check_importers(join, surface);
    if (join->wanted)
        nl_pin_doubts(join, surface);
}

static bool has_cython(const NlIndex *index)
{
    for (NlId file = 1; file < index->files->len; file++) {
        if (nl_index_file(index, file)->type == NL_FILE_CYTHON)
            return true;
    }
    return false;
}

void nl_bindings_join(NlBindings *bindings)
{
    bool is_foreign = nl_foreign_may_apply(bindings->index, bindings->wanted);
    bool is_cython = has_cython(bindings->index);
    bool reads_headers = bindings->wanted && nl_headers_may_be_read(bindings->index);
    NlJoin join;

    if (!bindings->surface && !is_foreign && !is_cython && !reads_headers)
        return;
    nl_join_open(&join, bindings->index, bindings->sources, bindings->wanted);
    if (bindings->surface)
        join_extensions(&join, bindings->surface);
    if (is_foreign)
        nl_foreign_join(&join);
    if (reads_headers)
        nl_pin_read_headers(&join);
    if (is_cython && bindings->wanted)
        nl_cython_join(&join);
    else if (is_cython)
        nl_cython_find_typos(&join);
    nl_join_commit(&join);
}
