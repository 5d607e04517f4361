/* Takes a second look at attributes whose receiver is unknown or only annotated, for the objects
 * that are seen to get there. Nothing enforces an annotation:
 *
 *     def measure(shape: Square): return shape.area()
 *     print([measure(each) for each in (Square(), Room())]) */
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/flow.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/passes.h"
#include "lang/python/uses/reach.h"

typedef struct {
    NlPyResolver *resolver;
    GHashTable *flows; /* by the receiver, or by its variable or binding */
    NlWanted *callees; /* whose callers may be in files that have not been read */
} Review;

static void free_flow(void *flow)
{
    nl_py_flow_clear(flow);
    g_free(flow);
}

static const NlPyFlow *flow_to_receiver(const Review *review, const NlPyNode *site)
{
    const NlPyNode *receiver = nl_py_first(site);
    gconstpointer key = nl_py_deciding_binding(review->resolver, receiver);
    if (!key)
        key = receiver->kind == NL_PY_NAME && receiver->symbol
                  ? GUINT_TO_POINTER(nl_py_symbol_id(receiver))
                  : receiver;

    NlPyFlow *flow = g_hash_table_lookup(review->flows, key);

    if (!flow) {
        flow = g_new(NlPyFlow, 1);
        *flow = nl_py_flow_to(review->resolver, receiver, NL_PY_FLOW_ITSELF);
        g_hash_table_insert(review->flows, (gpointer)key, flow);
    }
    return flow;
}

/* `meant` is what the use was taken to mean, and `member` what an object that gets there has. */
static void meet(NlPyResolver *resolver, const NlPyNode *site, NlId meant, NlId member)
{
    if (nl_py_is_own(resolver, meant) && nl_py_is_own(resolver, member)) {
        nl_index_add_link(resolver->index, NL_LINK_SAME, meant, member);
        return;
    }
    nl_py_pin(resolver, nl_py_is_own(resolver, meant) ? meant : member,
              (NlPyObjection){NL_PIN_OUTSIDE, site,
                              "a use may get both an object of the project and an outside one",
                              NULL});
}

static void review_arrival(NlPyResolver *resolver, const NlPyNode *site, const NlPyMeaning *meaning,
                           const NlPyValue *arrival)
{
    const NlPyClass *class = nl_py_class_of_value(resolver, arrival);
    NlId member = class ? nl_py_class_member(resolver, class, site->text) : NL_NONE;

    if (arrival->kind == NL_PY_VALUE_ANY_MODULE && meaning->is_guessed) {
        g_autoptr(GArray) globals = g_array_copy(meaning->symbols);
        nl_py_add_declared(resolver, nl_py_name(resolver, site->text), NL_SCOPE_MODULE, globals);
        nl_py_tie(resolver, globals);
    }
    if (member && !meaning->is_guessed)
        meet(resolver, site, nl_py_first_meant(meaning), member);
    if (!member && arrival->kind == NL_PY_VALUE_INSTANCE && !(site->flags & NL_PY_STORED) &&
        nl_py_computes_attributes(resolver, class))
        nl_py_pin_all(resolver, meaning->symbols,
                      (NlPyObjection){NL_PIN_UNRESOLVED, site, NL_PY_ANSWERED_BY_HOOK, NULL});
}

static void review_site(const Review *review, const NlPyNode *site)
{
    NlPyResolver *resolver = review->resolver;
    const GArray *any = nl_py_any_attributes(resolver, nl_py_name(resolver, site->text));
    if (!any->len)
        return;

    g_auto(NlPyMeaning) meaning = nl_py_meaning_of(resolver, site);
    const NlPyFlow *flow = flow_to_receiver(review, site);
    NL_EACH_ARRIVAL (arrival, *flow)
        review_arrival(resolver, site, &meaning, arrival);
    if (meaning.is_guessed || !nl_py_is_own(resolver, nl_py_first_meant(&meaning)) ||
        any->len <= meaning.symbols->len)
        return;

    /* Other classes have the attribute too, so it matters who else calls. */
    if (flow->has_unseen_callers)
        nl_py_tie(resolver, any);
    NL_EACH_POINTER (NlPyName, callee, flow->callees)
        nl_py_want(review->callees, callee->spelling);
}

static void review_sites(NlPyResolver *resolver, const void *sites, NlWanted *callees)
{
    g_autoptr(GHashTable) flows = g_hash_table_new_full(NULL, NULL, NULL, free_flow);

    NL_EACH_POINTER (NlPyNode, site, (const GPtrArray *)sites)
        review_site(&(Review){resolver, flows, callees}, site);
}

void nl_py_review_receivers(NlPyResolver *resolver)
{
    nl_py_look_in_rounds(resolver, review_sites, resolver->doubtful_sites);
}
