/* Finds the renames to blame for a failed proof, in few trials: each parses the edited files. */
#include "rename/proof.h"

#include "rename/comparison.h"

/* After this many trials, whatever is near a fault is dropped without further ado. */
enum {
    CAREFUL_TRIALS = 24
};

typedef struct {
    NlBatch *batch;
    unsigned trial_count;
} Proof;

static GArray *run_trial(Proof *proof, const NlEdits *edits)
{
    proof->trial_count++;
    return nl_compare(proof->batch, edits);
}

static void refuse(const Proof *proof, NlRename *rename, const NlFault *fault)
{
    nl_batch_refuse(proof->batch, rename, fault->place, "after the rename, %s",
                    nl_index_text(proof->batch->index, fault->what));
}

static bool is_near_error(const Proof *proof, const GArray *faults, NlId file)
{
    for (guint i = 0; i < faults->len; i++) {
        const NlFault *fault = &g_array_index(faults, NlFault, i);
        if (fault->kind != NL_FAULT_ERROR)
            break; /* errors come first */
        if (nl_index_files_meet(proof->batch->index, fault->place.file, file))
            return true;
    }
    return false;
}

/* Returns whether any was refused. A fault that may follow from an error waits for the next trial.
 */
static bool refuse_culprits(const Proof *proof, const GArray *faults)
{
    bool has_refused = false;

    for (guint i = 0; i < faults->len; i++) {
        const NlFault *fault = &g_array_index(faults, NlFault, i);
        if (fault->culprit &&
            (fault->kind == NL_FAULT_ERROR || !is_near_error(proof, faults, fault->place.file))) {
            refuse(proof, fault->culprit, fault);
            has_refused = true;
        }
    }
    return has_refused;
}

static bool is_near(const NlBatch *batch, const NlRename *rename, NlId file)
{
    if (rename->request->inserts)
        return rename->cause.file == file;
    NL_EACH_USE (number, batch, rename->group) {
        if (nl_index_files_meet(batch->index, nl_batch_use(batch, number)->place.file, file))
            return true;
    }
    return false;
}

/* The active renames that edit `file` or what it is read with; for NL_NONE, all of them. */
static GPtrArray *list_suspects(const NlBatch *batch, NlId file)
{
    GPtrArray *suspects = g_ptr_array_new();

    for (guint i = 0; i < batch->renames->len; i++) {
        NlRename *rename = g_ptr_array_index(batch->renames, i);
        if (nl_rename_is_active(rename) && (!file || is_near(batch, rename, file)))
            g_ptr_array_add(suspects, rename);
    }
    return suspects;
}

static void hold_back(const GPtrArray *suspects, guint first, bool is_held_back)
{
    for (guint i = first; i < suspects->len; i++)
        ((NlRename *)g_ptr_array_index(suspects, i))->is_held_back = is_held_back;
}

/* Whether the fault remains with only the first `count` of the suspects. */
static bool persists(Proof *proof, const NlFault *fault, const GPtrArray *suspects, guint count)
{
    hold_back(suspects, count, true);
    g_autoptr(NlEdits) edits = nl_edits_new(proof->batch);
    g_autoptr(GArray) faults = edits ? run_trial(proof, edits) : NULL;
    hold_back(suspects, count, false);

    for (guint i = 0; faults && i < faults->len; i++) {
        if (nl_places_equal(g_array_index(faults, NlFault, i).place, fault->place))
            return true;
    }
    return false;
}

static void refuse_by_bisection(Proof *proof, const NlFault *fault)
{
    g_autoptr(GPtrArray) near = list_suspects(proof->batch, fault->place.file);
    g_autoptr(GPtrArray) all = list_suspects(proof->batch, NL_NONE);
    bool is_from_afar =
        !near->len || (near->len < all->len && proof->trial_count < CAREFUL_TRIALS &&
                       persists(proof, fault, near, 0));
    const GPtrArray *suspects = is_from_afar ? all : near;
    guint low = 0;
    guint high = suspects->len;

    while (high - low > 1 && proof->trial_count < CAREFUL_TRIALS) {
        guint middle = low + ((high - low) / 2);
        if (persists(proof, fault, suspects, middle))
            high = middle;
        else
            low = middle;
    }
    for (guint i = low; i < high; i++)
        refuse(proof, g_ptr_array_index(suspects, i), fault);
}

static bool has_active_renames(const NlBatch *batch)
{
    g_autoptr(GPtrArray) active = list_suspects(batch, NL_NONE);
    return active->len > 0;
}

NlEdits *nl_prove(NlBatch *batch)
{
    Proof proof = {.batch = batch};

    /* Each round that does not return refuses at least one rename. */
    for (;;) {
        nl_batch_check_conflicts(batch);
        g_autoptr(NlEdits) edits = nl_edits_new(batch);
        if (!edits)
            continue;
        if (!has_active_renames(batch))
            return g_steal_pointer(&edits);
        g_autoptr(GArray) faults = run_trial(&proof, edits);
        if (!faults->len)
            return g_steal_pointer(&edits);
        g_debug("trial %u of the proof found %u faults, first at %s:%u: %s", proof.trial_count,
                faults->len,
                nl_index_path(batch->index, g_array_index(faults, NlFault, 0).place.file),
                nl_batch_position(batch, g_array_index(faults, NlFault, 0).place).line,
                nl_index_text(batch->index, g_array_index(faults, NlFault, 0).what));
        if (!refuse_culprits(&proof, faults))
            refuse_by_bisection(&proof, &g_array_index(faults, NlFault, 0));
    }
}
