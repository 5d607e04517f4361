/* Runs passes over all outlines until they learn nothing more. */
#include "bindings/trace/evaluate.h"

enum {
    MAX_PASSES = 6,
    /* How often a pass may evaluate the average term. Further calls lose their arguments. */
    STEPS_PER_TERM = 40,
    BASE_STEPS = 200000,
};

/* With `is_sweep`, whatever the pass has not reached; else what no outline calls. */
static void enter_roots(NlTracer *tracer, bool is_sweep)
{
    const GPtrArray *outlines = tracer->trace->outlines;

    for (guint i = 0; i < outlines->len; i++) {
        const NlTerm *root = nl_outline_root(g_ptr_array_index(outlines, i));
        if (is_sweep ? g_hash_table_contains(tracer->entered, root)
                     : tracer->is_called[root->symbol])
            continue;
        g_autoptr(NlThings) result = g_ptr_array_new();
        nl_evaluate_root(tracer, root, NULL, result);
        if (root->kind != NL_TERM_FUNCTION)
            continue;
        nl_things_flag_strings(result, NL_THING_LOST);
        NL_EACH_THING (thing, result)
            thing->flags |= NL_THING_RETURNED;
    }
}

static void run_pass(NlTracer *tracer, size_t term_count)
{
    g_hash_table_remove_all(tracer->results);
    g_hash_table_remove_all(tracer->entered);
    tracer->steps_left = BASE_STEPS + (term_count * STEPS_PER_TERM);
    enter_roots(tracer, false);
    enter_roots(tracer, true);
}

/* Sets `is_called` for the symbols that terms of one kind name. Returns how many terms there are.
 */
static size_t note_terms(NlTracer *tracer, NlTermKind kind, bool is_called)
{
    size_t count = 0;

    for (guint i = 0; i < tracer->trace->outlines->len; i++) {
        const NlOutline *outline = g_ptr_array_index(tracer->trace->outlines, i);
        for (unsigned j = 0; j < outline->term_count; j++) {
            if (outline->terms[j].kind == kind && outline->terms[j].symbol)
                tracer->is_called[outline->terms[j].symbol] = is_called;
        }
        count += outline->term_count;
    }
    return count;
}

static void note_module_slot(const NlTrace *trace, const NlTerm *slot)
{
    for (unsigned i = 0; i < slot->child_count; i++) {
        const NlTerm *field = slot->children[i];
        if (field->child_count)
            nl_thing(trace->pool, (NlThing){NL_THING_SYMBOL, .symbol = field->children[0]->symbol,
                                            .flags = NL_THING_EXECUTED});
    }
}

static void note_functions(NlTracer *tracer)
{
    size_t count = 0;
    const NlLink *overrides = nl_index_links(tracer->trace->index, NL_LINK_OVERRIDES, &count);

    for (size_t i = 0; i < count; i++)
        tracer->is_overridden[overrides[i].to] = true;
    for (guint i = 0; i < tracer->trace->outlines->len; i++) {
        const NlTerm *root = nl_outline_root(g_ptr_array_index(tracer->trace->outlines, i));
        for (const NlTerm *term = root->outline->terms; term < root; term++) {
            if (term->kind == NL_TERM_RECORD && g_str_equal(term->type, "PyModuleDef_Slot"))
                note_module_slot(tracer->trace, term);
        }
        void **known = &tracer->definitions->pdata[root->symbol];
        if (root->kind == NL_TERM_FUNCTION && root->symbol)
            *known = g_slist_prepend(*known, (void *)root);
    }
}

static void run_passes(NlTracer *tracer)
{
    size_t measure = 0;

    note_functions(tracer);
    note_terms(tracer, NL_TERM_CALL, true);
    note_terms(tracer, NL_TERM_CONSTRUCT, true);
    size_t term_count = note_terms(tracer, NL_TERM_GLOBAL, false);
    for (unsigned i = 0; i < MAX_PASSES; i++) {
        size_t before = measure;
        run_pass(tracer, term_count);
        measure = nl_thing_pool_measure(tracer->trace->pool);
        if (measure == before)
            break;
    }
    /* Only what is still lost with all that is known counts. */
    NL_EACH_THING (thing, tracer->trace->pool->all)
        thing->flags &= ~(unsigned)NL_THING_LOST;
    tracer->trace->is_closing = true;
    run_pass(tracer, term_count);
}

NlTrace *nl_trace_new(NlIndex *index, NlCallHandler *const *handlers)
{
    NlTrace *trace = g_new(NlTrace, 1);
    g_autoptr(GPtrArray) definitions = g_ptr_array_new_with_free_func((GDestroyNotify)g_slist_free);
    g_autofree bool *is_called = g_new0(bool, index->symbols->len);
    g_autofree bool *is_overridden = g_new0(bool, index->symbols->len);
    g_autoptr(GHashTable) entered = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) results =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);

    g_ptr_array_set_size(definitions, (gint)index->symbols->len);
    *trace = (NlTrace){index, nl_outlines_read(index), .pool = nl_thing_pool_new()};
    run_passes(&(NlTracer){trace, handlers, definitions, is_called, is_overridden, results,
                           .entered = entered});
    return trace;
}

void nl_trace_free(NlTrace *trace)
{
    if (!trace)
        return;
    nl_thing_pool_free(trace->pool);
    g_ptr_array_unref(trace->outlines);
    g_free(trace);
}

const NlThings *nl_call_argument(const NlCall *call, int position)
{
    static const NlThings nothing = {0};
    return position < nl_call_argument_count(call) ? call->operands[position + 1] : &nothing;
}
