/* Relates the symbols that different declarations and different units gave. */
#include "lang/c/link.h"

#include "index/lists.h"
#include "lang/c/facts.h"
#include "lang/c/hooks.h"
#include "words/identifier.h"

#include <string.h>

/* Links are gathered aside, since the index can be searched only while it is sealed. */
typedef struct {
    NlIndex *index;
    GArray *links;          /* NlLink */
    GHashTable *lost_bases; /* for a class, its NL_C_MARK_LOST_BASE */
    bool is_for_rename;
} Linker;

static void add_link(const Linker *linker, NlLinkKind kind, NlId from, NlId to)
{
    NlLink link = {kind, from, to};

    if (kind != NL_LINK_SAME || linker->is_for_rename)
        g_array_append_val(linker->links, link);
}

static void commit_links(const Linker *linker)
{
    for (guint i = 0; i < linker->links->len; i++) {
        const NlLink *link = &g_array_index(linker->links, NlLink, i);
        nl_index_add_link(linker->index, link->kind, link->from, link->to);
    }
    g_array_set_size(linker->links, 0);
    nl_index_seal(linker->index);
}

static bool is_c(const NlSymbol *symbol)
{
    return symbol->name && symbol->language == NL_LANGUAGE_C;
}

static NlId owner_of(const NlIndex *index, const NlSymbol *member)
{
    return nl_index_scope(index, member->scope)->owner;
}

void nl_c_list_ancestors(const NlIndex *index, NlId class_symbol, GArray *classes)
{
    guint next = classes->len;

    nl_ids_add(classes, class_symbol);
    for (; next < classes->len; next++) {
        size_t count = 0;
        const NlLink *bases = nl_index_links_from(index, NL_LINK_INHERITS,
                                                  g_array_index(classes, NlId, next), &count);
        for (size_t i = 0; i < count; i++)
            nl_ids_add(classes, bases[i].to);
    }
}

static void settle_bodies(NlIndex *index)
{
    for (NlId id = 1; id < index->scopes->len; id++) {
        const NlScope *scope = nl_index_scope(index, id);
        NlSymbol *owner = nl_index_symbol(index, scope->owner);
        bool is_better =
            !owner->body ||
            (nl_index_scope(index, owner->body)->flags & ~scope->flags) & NL_SCOPE_PROTOTYPE;
        if (scope->owner && owner->language == NL_LANGUAGE_C && is_better)
            owner->body = id;
    }
    /* An unnamed struct goes by the name of its typedef. */
    for (NlId id = 1; id < index->symbols->len; id++) {
        const NlSymbol *alias = nl_index_symbol(index, id);
        NlScope *body = nl_index_scope(index, alias->body);
        if (is_c(alias) && (alias->flags & NL_SYMBOL_ALIAS) && alias->body &&
            !nl_index_symbol(index, body->owner)->name)
            body->owner = id;
    }
}

/* A parameter that repeats its name from the definition, or else the first declaration. */
static void link_parameter(const Linker *linker, NlId id)
{
    NlIndex *index = linker->index;
    NlSymbol *parameter = nl_index_symbol(index, id);
    NlId body = nl_index_symbol(index, owner_of(index, parameter))->body;

    if (!(nl_index_scope(index, parameter->scope)->flags & NL_SCOPE_PROTOTYPE) ||
        body == parameter->scope)
        return;
    NlId leader = nl_index_find_member(index, body, parameter->name);
    if (leader && nl_index_symbol(index, leader)->kind == NL_KIND_PARAMETER) {
        parameter->flags |= NL_SYMBOL_FOLLOWER;
        add_link(linker, NL_LINK_SAME, id, leader);
    }
}

/* The parser can't tell what a method overrides while the bases depend on template parameters. */
static void link_dependent_override(const Linker *linker, NlId id)
{
    NlIndex *index = linker->index;
    NlSymbol *method = nl_index_symbol(index, id);
    g_autoptr(GArray) ancestors = nl_ids_new();
    size_t known = 0;
    guint before = linker->links->len;

    nl_index_links_from(index, NL_LINK_OVERRIDES, id, &known);
    nl_c_list_ancestors(index, owner_of(index, method), ancestors);
    for (guint i = 1; i < ancestors->len; i++) {
        NlId body = nl_index_symbol(index, g_array_index(ancestors, NlId, i))->body;
        NlId base = nl_index_find_member(index, body, method->name);
        if (nl_index_symbol(index, base)->flags & NL_C_VIRTUAL)
            add_link(linker, NL_LINK_OVERRIDES, id, base);
    }
    if (known || linker->links->len > before)
        return;
    if (method->flags & NL_C_SAYS_OVERRIDE)
        method->flags |= NL_SYMBOL_FOLLOWER;
    /* The base may be any class at all. */
    NL_EACH_NAMESAKE (other, index, linker->is_for_rename ? method->name : NL_NONE) {
        const NlSymbol *rival = nl_index_symbol(index, other);
        if (rival->kind == NL_KIND_METHOD && (rival->flags & NL_C_VIRTUAL) && is_c(rival) &&
            nl_index_files_meet(index, rival->place.file, method->place.file))
            add_link(linker, NL_LINK_SAME, id, other);
    }
}

static void rule_out_name(NlIndex *index, NlId symbol, NlId rival)
{
    const NlSymbol *other = nl_index_symbol(index, rival);
    NlPin pin = {symbol, NL_PIN_TAKEN, other->place, other->name,
                 nl_index_intern(index, "in a class template it could become an override")};

    nl_index_add_pin(index, pin);
}

/*     template <class Base> struct Logged : Base { void start(); };     // Base may have a run() */
static void guard_against_overriding(NlIndex *index, const NlWanted *wanted, NlId id)
{
    const NlSymbol *method = nl_index_symbol(index, id);
    const GPtrArray *new_names = nl_wanted_new_names(wanted, nl_index_name(index, id));
    bool has_open_base =
        nl_index_symbol(index, owner_of(index, method))->flags & NL_C_DEPENDENT_BASE;

    for (guint i = 0; new_names && i < new_names->len; i++) {
        NL_EACH_NAMESAKE (other, index, nl_index_find_text(index, new_names->pdata[i])) {
            const NlSymbol *rival = nl_index_symbol(index, other);
            uint32_t owner_flags = nl_index_symbol(index, owner_of(index, rival))->flags;
            bool could_override =
                (has_open_base && (rival->flags & NL_C_VIRTUAL)) ||
                ((method->flags & NL_C_VIRTUAL) && (owner_flags & NL_C_DEPENDENT_BASE));
            if (rival->kind == NL_KIND_METHOD && is_c(rival) && could_override &&
                !(rival->flags & NL_SYMBOL_OUTSIDE) &&
                nl_index_files_meet(index, rival->place.file, method->place.file))
                rule_out_name(index, id, other);
        }
    }
}

/* The parameters of an outside method's override are not judged, though they can be renamed. */
static void spare_parameters(NlIndex *index, const NlSymbol *method)
{
    NL_EACH_MEMBER (id, index, method->body) {
        if (nl_index_symbol(index, id)->kind == NL_KIND_PARAMETER)
            nl_index_symbol(index, id)->flags |= NL_SYMBOL_FOLLOWER;
    }
}

static void flag_overrides(NlIndex *index)
{
    size_t count = 0;
    const NlLink *links = nl_index_links(index, NL_LINK_OVERRIDES, &count);

    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = 0; i < count; i++) {
            NlSymbol *method = nl_index_symbol(index, links[i].from);
            const NlSymbol *base = nl_index_symbol(index, links[i].to);
            uint32_t flags = method->flags | NL_SYMBOL_FOLLOWER;
            if (base->flags & (NL_SYMBOL_OUTSIDE | NL_SYMBOL_IMPOSED))
                flags |= NL_SYMBOL_IMPOSED;
            if (!is_c(method) || flags == method->flags)
                continue;
            method->flags = flags;
            if (flags & NL_SYMBOL_IMPOSED)
                spare_parameters(index, method);
            has_changed = true;
        }
    }
}

static void guard_possible_override(const Linker *linker, NlId id, NlPlace head)
{
    NlIndex *index = linker->index;
    NlSymbol *method = nl_index_symbol(index, id);
    size_t known = 0;

    nl_index_links_from(index, NL_LINK_OVERRIDES, id, &known);
    if (!known && (method->flags & NL_C_SAYS_OVERRIDE)) {
        method->flags |= NL_SYMBOL_IMPOSED;
        spare_parameters(index, method);
    }
    if (linker->is_for_rename)
        nl_index_add_pin(
            index, (NlPin){id, NL_PIN_OUTSIDE, head, NL_NONE,
                           nl_index_intern(
                               index, "it may override a method of a base that an error hides")});
}

/* A base from a missing header may have any virtual method. */
static void guard_against_lost_bases(const Linker *linker, NlId id)
{
    const NlSymbol *method = nl_index_symbol(linker->index, id);
    if (!g_hash_table_size(linker->lost_bases) || method->kind != NL_KIND_METHOD ||
        (method->flags & (NL_SYMBOL_STATIC | NL_SYMBOL_CONSTRUCTOR | NL_C_TEMPLATE)))
        return;
    g_autoptr(GArray) ancestors = nl_ids_new();

    nl_c_list_ancestors(linker->index, owner_of(linker->index, method), ancestors);
    for (guint i = 0; i < ancestors->len; i++) {
        const NlMark *head = g_hash_table_lookup(
            linker->lost_bases, GUINT_TO_POINTER(g_array_index(ancestors, NlId, i)));

        if (head)
            guard_possible_override(linker, id, head->start);
    }
}

/* Nothing in the project defines it, and no header of the project's offers it. */
static bool is_foreign(const NlIndex *index, const NlSymbol *symbol)
{
    if (symbol->flags & NL_SYMBOL_DEFINED)
        return false;
    if (symbol->kind == NL_KIND_TYPE)
        return !(symbol->flags & (NL_SYMBOL_TYPE_PARAMETER | NL_SYMBOL_PRIVATE));
    return (symbol->flags & NL_C_PLAIN_LINK_NAME) &&
           nl_c_file_type(nl_index_path(index, symbol->place.file)) != NL_FILE_HEADER;
}

/* Where a type is unknown, the parser does not join a static function to its prototype. */
static bool is_loose_prototype(const NlIndex *index, const NlSymbol *symbol)
{
    if (symbol->kind != NL_KIND_FUNCTION ||
        symbol->flags & (NL_SYMBOL_DEFINED | NL_SYMBOL_LINKED | NL_SYMBOL_OUTSIDE))
        return false;
    NL_EACH_NAMESAKE (id, index, symbol->name) {
        const NlSymbol *other = nl_index_symbol(index, id);
        if (other->kind == NL_KIND_FUNCTION && other->flags & NL_SYMBOL_DEFINED &&
            other->scope == symbol->scope && other->place.file == symbol->place.file)
            return true;
    }
    return false;
}

/* One token can declare many symbols, in a macro's body or for two languages, but is judged once.
 */
static void flag_repeats(NlIndex *index)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);

    for (NlId id = 1; id < index->symbols->len; id++) {
        NlSymbol *symbol = nl_index_symbol(index, id);
        uint64_t place = ((uint64_t)symbol->place.file << 32U) | symbol->place.offset;
        bool may_repeat = (symbol->flags & NL_SYMBOL_BY_MACRO) || symbol->kind == NL_KIND_TYPE;
        if (is_c(symbol) && may_repeat && !(symbol->flags & NL_SYMBOL_FOLLOWER) &&
            !g_hash_table_add(places, GSIZE_TO_POINTER(place)))
            symbol->flags |= NL_SYMBOL_FOLLOWER;
    }
}

static bool is_callable(const NlSymbol *symbol)
{
    return symbol->kind == NL_KIND_FUNCTION || symbol->kind == NL_KIND_METHOD;
}

static bool is_in_program(const NlIndex *index, const NlSymbol *symbol)
{
    NL_EACH_NAMESAKE (id, index, nl_index_find_text(index, "main")) {
        const NlSymbol *entry = nl_index_symbol(index, id);
        if (entry->place.file == symbol->place.file && (entry->flags & NL_SYMBOL_LINKED))
            return true;
    }
    return false;
}

/* What is defined beside a main() is a symbol of its own, which any other file may mean. */
static bool may_be_linked(const NlIndex *index, const NlSymbol *one, const NlSymbol *other)
{
    return (one->flags & other->flags & NL_SYMBOL_LINKED) &&
           (one->scope == other->scope || (one->flags & other->flags & NL_C_PLAIN_LINK_NAME)) &&
           one->kind != NL_KIND_TYPE && is_in_program(index, one) != is_in_program(index, other);
}

/* Whether two symbols of one name are overloads, redeclarations or specialisations of each other.
 */
static bool are_coupled(const NlIndex *index, const NlSymbol *one, const NlSymbol *other)
{
    const NlScope *home = nl_index_scope(index, one->scope);
    uint32_t shared = one->flags & other->flags;

    if (one->space != other->space || ((one->flags | other->flags) & NL_SYMBOL_TYPE_PARAMETER))
        return false;
    if (home->kind == NL_SCOPE_CLASS)
        return one->scope == other->scope ||
               (home->owner && home->owner == owner_of(index, other) &&
                nl_index_scope(index, other->scope)->kind == NL_SCOPE_CLASS);
    if (one->scope != other->scope)
        return (shared & NL_C_PLAIN_LINK_NAME) != 0;
    if (shared & NL_SYMBOL_LINKED && one->kind == NL_KIND_TYPE && other->kind == NL_KIND_TYPE &&
        !(shared & NL_SYMBOL_DEFINED))
        return true;
    bool are_alike = one->kind == other->kind || one->kind == NL_KIND_IMPORT ||
                     other->kind == NL_KIND_IMPORT || (is_callable(one) && is_callable(other));
    return are_alike && nl_index_files_meet(index, one->place.file, other->place.file);
}

/* Namesakes are listed newest first, so each pair comes up once. */
static void link_namesakes(const Linker *linker, NlId id)
{
    const NlIndex *index = linker->index;
    NlSymbol *symbol = nl_index_symbol(index, id);

    for (NlId other = symbol->next_namesake; other;
         other = nl_index_symbol(index, other)->next_namesake) {
        NlSymbol *rival = nl_index_symbol(index, other);
        if (!is_c(rival) || (rival->flags & symbol->flags & NL_SYMBOL_OUTSIDE))
            continue;
        bool is_linked = may_be_linked(index, symbol, rival);
        if (is_linked || are_coupled(index, symbol, rival))
            add_link(linker, NL_LINK_SAME, id, other);
        if (is_linked) {
            symbol->flags |= rival->flags & NL_SYMBOL_DEFINED;
            rival->flags |= symbol->flags & NL_SYMBOL_DEFINED;
        }
    }
}

static void link_symbol(const Linker *linker, NlId id, const NlWanted *wanted)
{
    NlIndex *index = linker->index;
    NlSymbol *symbol = nl_index_symbol(index, id);
    const char *name = nl_index_name(index, id);
    bool is_member = nl_index_scope(index, symbol->scope)->kind == NL_SCOPE_CLASS;

    if (symbol->kind == NL_KIND_PARAMETER)
        link_parameter(linker, id);
    if (symbol->kind == NL_KIND_METHOD && !(symbol->flags & NL_SYMBOL_CONSTRUCTOR) &&
        (nl_index_symbol(index, owner_of(index, symbol))->flags & NL_C_DEPENDENT_BASE))
        link_dependent_override(linker, id);
    guard_against_lost_bases(linker, id);
    if (wanted && symbol->kind == NL_KIND_METHOD)
        guard_against_overriding(index, wanted, id);
    if (is_foreign(index, symbol) || is_loose_prototype(index, symbol) ||
        (is_callable(symbol) && !nl_name_is_identifier(name)))
        symbol->flags |= NL_SYMBOL_FOLLOWER;
    if (wanted && nl_wanted_has(wanted, name, strlen(name)) &&
        (is_member || !(symbol->flags & NL_C_LOCAL)))
        link_namesakes(linker, id);
}

void nl_c_link(NlIndex *index, const NlWanted *wanted)
{
    g_autoptr(GArray) links = g_array_new(false, false, sizeof(NlLink));
    g_autoptr(GHashTable) lost_bases = g_hash_table_new(NULL, NULL);
    Linker linker = {index, links, lost_bases, wanted != NULL};
    size_t count = 0;

    nl_index_seal(index);
    const NlMark *heads = nl_index_marks(index, NL_C_MARK_LOST_BASE, &count);
    for (size_t i = 0; i < count; i++)
        g_hash_table_insert(lost_bases, GUINT_TO_POINTER(heads[i].symbol), (void *)&heads[i]);
    settle_bodies(index);
    for (NlId id = 1; id < index->symbols->len; id++) {
        if (is_c(nl_index_symbol(index, id)))
            link_symbol(&linker, id, wanted);
    }
    nl_c_flag_hooks(index, wanted);
    commit_links(&linker);
    flag_overrides(index);
    flag_repeats(index);
}
