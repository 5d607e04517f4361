/* Checks the names that the whole batch would leave against each other.
 *
 * Two names conflict only if the batch makes them equal: namesakes that got along before still do.
 * Of two renames that conflict, the one whose symbol comes first is kept. */
#include "index/lists.h"
#include "rename/batch.h"
#include "rename/hierarchy.h"
#include "rename/reach.h"

#include <string.h>

/* Places to file a symbol under, besides its scope. */
enum {
    ALL_MACROS = INT32_MAX,
    ALL_ATTRIBUTES = INT32_MAX - 1
};

typedef struct {
    NlBatch *batch;
    NlHierarchy *hierarchy;
    GHashTable *shelves; /* scope and final name to a GArray of symbols */
    bool has_refused;
} Checker;

static gpointer shelf_key(NlId scope, NlText name)
{
    return GSIZE_TO_POINTER(((uint64_t)name << 32) | (scope ^ (name * 2654435761U)));
}

static const GArray *shelf(const Checker *checker, NlId scope, NlText name)
{
    static const GArray empty = {0};
    const GArray *symbols = g_hash_table_lookup(checker->shelves, shelf_key(scope, name));
    return symbols ? symbols : &empty;
}

static void shelve(Checker *checker, NlId scope, NlId symbol)
{
    gpointer key = shelf_key(scope, nl_batch_final_name(checker->batch, symbol));

    g_array_append_val(nl_id_list(checker->shelves, key), symbol);
}

static void shelve_namesakes(Checker *checker, NlText name)
{
    const NlIndex *index = checker->batch->index;

    NL_EACH_NAMESAKE (id, index, name) {
        const NlSymbol *symbol = nl_index_symbol(index, id);
        shelve(checker, symbol->space == NL_SPACE_MACRO ? ALL_MACROS : symbol->scope, id);
        if (symbol->language == NL_LANGUAGE_PYTHON &&
            nl_index_scope(index, symbol->scope)->kind == NL_SCOPE_CLASS)
            shelve(checker, ALL_ATTRIBUTES, id);
    }
}

static char *describe(const NlIndex *index, NlId id)
{
    g_autofree char *name = nl_index_qualified_name(index, id);
    return g_strdup_printf("the %s '%s'", nl_kind_name(nl_index_symbol(index, id)->kind), name);
}

/* The rename to give up, so that the two symbols keep different names. Either may be NL_NONE. */
static NlRename *loser(const Checker *checker, NlId one, NlId other)
{
    NlRename *ones = nl_batch_rename_of(checker->batch, one);
    NlRename *others = nl_batch_rename_of(checker->batch, other);

    if (ones && others)
        return ones->symbol > others->symbol ? ones : others;
    return ones ? ones : others;
}

static NlText final_spelling(const NlBatch *batch, const NlUse *use)
{
    const NlRename *rename = nl_batch_rename_of(batch, use->symbol);
    return rename ? rename->new_name : use->name;
}

static void refuse_duplicate(Checker *checker, NlId one, NlId other, const char *relation)
{
    NlBatch *batch = checker->batch;
    NlRename *rename = loser(checker, one, other);

    if (!rename || nl_batch_final_name(batch, one) != nl_batch_final_name(batch, other))
        return;
    NlId rival = batch->group_of[one] == rename->group ? other : one;
    g_autofree char *description = describe(batch->index, rival);
    nl_batch_refuse(batch, rename, nl_index_symbol(batch->index, rival)->place,
                    nl_batch_rename_of(batch, rival) ? "%s %s becomes '%s' too"
                                                     : "%s %s has the name '%s' already",
                    description, relation, rename->request->new_name);
    checker->has_refused = true;
}

/* After the batch, `use` would mean `captor`. */
static void refuse_capture(Checker *checker, const NlUse *use, NlId captor)
{
    NlBatch *batch = checker->batch;
    NlRename *rename = loser(checker, use->symbol, captor);

    if (!rename || final_spelling(batch, use) != nl_batch_final_name(batch, captor))
        return;
    g_autofree char *description = describe(batch->index, captor);
    if (rename->group == batch->group_of[captor])
        nl_batch_refuse(batch, rename, use->place, "as '%s' it would capture a use of '%s'",
                        rename->request->new_name, nl_index_text(batch->index, use->name));
    else
        nl_batch_refuse(batch, rename, use->place, "as '%s', a use of it would mean %s",
                        rename->request->new_name, description);
    checker->has_refused = true;
}

static bool is_used_near(const NlBatch *batch, NlId symbol, NlId file)
{
    NlId checked = NL_NONE;

    NL_EACH_USE (number, batch, batch->group_of[symbol]) {
        NlId used_in = nl_batch_use(batch, number)->place.file;
        if (used_in != checked && nl_index_files_meet(batch->index, used_in, file))
            return true;
        checked = used_in;
    }
    return false;
}

/* C's file scope and a namespace hold the names of all units, but each unit sees only its own. */
static bool is_shared_by_units(const NlIndex *index, const NlSymbol *symbol)
{
    NlScopeKind kind = nl_index_scope(index, symbol->scope)->kind;
    return symbol->language == NL_LANGUAGE_C &&
           (kind == NL_SCOPE_GLOBAL || kind == NL_SCOPE_NAMESPACE);
}

static bool can_meet(const NlBatch *batch, NlId one_id, NlId other_id)
{
    const NlSymbol *one = nl_index_symbol(batch->index, one_id);
    const NlSymbol *other = nl_index_symbol(batch->index, other_id);

    return !is_shared_by_units(batch->index, one) || one->flags & other->flags & NL_SYMBOL_LINKED ||
           nl_index_files_may_meet(batch->index, one->place.file, other->place.file) ||
           is_used_near(batch, one_id, other->place.file) ||
           is_used_near(batch, other_id, one->place.file);
}

static void check_duplicates_in(Checker *checker, NlId id, NlId scope, const char *relation)
{
    const NlBatch *batch = checker->batch;
    const NlSymbol *symbol = nl_index_symbol(batch->index, id);
    const GArray *rivals = shelf(checker, scope, nl_batch_final_name(batch, id));

    for (guint i = 0; i < rivals->len && nl_batch_rename_of(batch, id); i++) {
        NlId rival_id = g_array_index(rivals, NlId, i);
        const NlSymbol *rival = nl_index_symbol(batch->index, rival_id);
        if (rival->name != symbol->name && rival->space == symbol->space &&
            can_meet(batch, id, rival_id))
            refuse_duplicate(checker, id, rival_id, relation);
    }
}

/*     class Base: def run(self): ...
 *     class Job(Base): def start(self): ...      # as `run`, it would override */
static void check_duplicates(Checker *checker, NlId id)
{
    const NlSymbol *symbol = nl_index_symbol(checker->batch->index, id);
    const NlScope *scope = nl_index_scope(checker->batch->index, symbol->scope);

    check_duplicates_in(checker, id, symbol->space == NL_SPACE_MACRO ? ALL_MACROS : symbol->scope,
                        "in the same scope");
    if (scope->kind != NL_SCOPE_CLASS)
        return;
    const GArray *relatives = nl_hierarchy_relatives(checker->hierarchy, scope->owner);
    for (guint i = 0; i < relatives->len; i++)
        check_duplicates_in(checker, id, g_array_index(relatives, NlId, i), "of a related class");
}

static bool is_visible_to(const NlIndex *index, const NlSymbol *symbol, const NlUse *use)
{
    const NlScope *scope = nl_index_scope(index, symbol->scope);

    if (symbol->space != nl_index_symbol(index, use->symbol)->space)
        return false;
    if (is_shared_by_units(index, symbol))
        return nl_index_files_may_meet(index, symbol->place.file, use->place.file);
    /* A C local exists only from its declaration on. */
    bool is_c_local = symbol->language == NL_LANGUAGE_C && symbol->kind == NL_KIND_VARIABLE;
    return !is_c_local || !nl_scope_holds(scope, use->place) ||
           !nl_scope_holds(scope, symbol->place) || symbol->place.offset < use->place.offset;
}

/* Returns whether lookup ends in this scope, at the use's own symbol. */
static bool look_up_in(Checker *checker, const NlUse *use, NlId scope)
{
    const NlBatch *batch = checker->batch;
    const GArray *found = shelf(checker, scope, final_spelling(batch, use));
    bool is_home = false;

    for (guint i = 0; i < found->len; i++) {
        NlId id = g_array_index(found, NlId, i);
        const NlSymbol *symbol = nl_index_symbol(batch->index, id);
        if (batch->group_of[id] == batch->group_of[use->symbol])
            is_home = true;
        else if (symbol->name != use->name && is_visible_to(batch->index, symbol, use))
            refuse_capture(checker, use, id);
    }
    return is_home;
}

static bool look_up_in_bases(Checker *checker, const NlUse *use, NlId class_symbol)
{
    const GArray *bases = nl_hierarchy_bases(checker->hierarchy, class_symbol);
    bool is_home = false;

    for (guint i = 0; i < bases->len; i++)
        is_home |= look_up_in(checker, use, g_array_index(bases, NlId, i));
    return is_home;
}

/*     int rate;
 *     int tax(int amount) { return amount * rate; }      // neither can take the other's name */
static void check_lookup(Checker *checker, const NlUse *use)
{
    const NlIndex *index = checker->batch->index;

    for (NlId id = use->scope; id; id = nl_index_scope(index, id)->parent) {
        const NlScope *scope = nl_index_scope(index, id);
        bool is_unseen = scope->flags & NL_SCOPE_UNSEEN;
        if ((id == use->scope || !is_unseen) && look_up_in(checker, use, id))
            return;
        if (scope->kind == NL_SCOPE_CLASS && !is_unseen &&
            look_up_in_bases(checker, use, scope->owner))
            return;
    }
}

static bool is_followed_by_parenthesis(NlBatch *batch, const NlUse *use)
{
    const NlSource *source = nl_batch_text(batch, use->place.file);
    size_t end = use->place.offset + strlen(nl_index_text(batch->index, use->name));

    return !source || end > source->length ||
           source->text[end + strspn(source->text + end, " \t\r\n\\")] == '(';
}

/* A macro replaces every token of its name, whatever the scope. */
static void check_macros(Checker *checker, const NlUse *use)
{
    NlBatch *batch = checker->batch;
    const GArray *macros = shelf(checker, ALL_MACROS, final_spelling(batch, use));
    NlFileType type = nl_index_file(batch->index, use->place.file)->type;

    if (use->flags & (NL_USE_IN_STRING | NL_USE_SHIELDED) || type == NL_FILE_PYTHON ||
        type == NL_FILE_OTHER)
        return;
    for (guint i = 0; i < macros->len; i++) {
        NlId id = g_array_index(macros, NlId, i);
        const NlSymbol *macro = nl_index_symbol(batch->index, id);
        if (macro->name != use->name &&
            nl_index_files_may_meet(batch->index, macro->place.file, use->place.file) &&
            (!(macro->flags & NL_SYMBOL_CALLABLE) || is_followed_by_parenthesis(batch, use)))
            refuse_capture(checker, use, id);
    }
}

/*     if hasattr(thing, "close"): ...      # any class that gains a `close` changes this */
static void check_probe(Checker *checker, const NlUse *use)
{
    const GArray *attributes = shelf(checker, ALL_ATTRIBUTES, final_spelling(checker->batch, use));

    for (guint i = 0; i < attributes->len; i++) {
        NlId id = g_array_index(attributes, NlId, i);
        if (nl_index_symbol(checker->batch->index, id)->name != use->name)
            refuse_capture(checker, use, id);
    }
}

static void check_all(Checker *checker)
{
    NlBatch *batch = checker->batch;
    const GPtrArray *names = nl_wanted_names(batch->wanted);

    g_hash_table_remove_all(checker->shelves);
    for (guint i = 0; i < names->len; i++)
        shelve_namesakes(checker, nl_index_find_text(batch->index, g_ptr_array_index(names, i)));
    for (guint i = 0; i < batch->renames->len; i++) {
        const NlRename *rename = g_ptr_array_index(batch->renames, i);
        NL_EACH_IN_GROUP (symbol, batch, rename->group) {
            if (nl_rename_is_active(rename))
                check_duplicates(checker, symbol);
        }
    }
    for (uint32_t number = 1; number <= batch->index->uses->len; number++) {
        const NlUse *use = nl_batch_use(batch, number);
        if (use->flags & NL_USE_LEXICAL)
            check_lookup(checker, use);
        if (use->flags & NL_USE_PROBES)
            check_probe(checker, use);
        check_macros(checker, use);
    }
}

void nl_batch_check_conflicts(NlBatch *batch)
{
    g_autoptr(GHashTable) shelves = nl_id_lists_new();
    g_autoptr(NlHierarchy) hierarchy = nl_hierarchy_new(batch->index);
    Checker checker = {.batch = batch, .hierarchy = hierarchy, .shelves = shelves};

    /* A refused rename keeps its old name, which may be another's new one. */
    do {
        checker.has_refused = false;
        check_all(&checker);
    } while (checker.has_refused);
}
