/* Adds records to an index, merging those that share a key, and finds them by name. */
#include "index/index.h"

#include "index/lists.h"

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

G_STATIC_ASSERT(sizeof(gpointer) == sizeof(uint64_t)); /* keys are stored as pointers */

enum {
    SYMBOLS_PER_FILE = 150,
    MOST_RESERVED_FILES = 5000,
};

struct NlIndexLookup {
    GStringChunk *characters;
    GString *scratch;
    GHashTable *text_by_spelling;
    GHashTable *file_by_path;
    GHashTable *scope_by_key;
    GHashTable *symbol_by_key;
    GArray *first_by_name; /* NlId, by NlText */
};

static GArray *new_table(unsigned record_size, unsigned length)
{
    return g_array_set_size(g_array_new(false, true, record_size), length);
}

static guint hash_text(const void *text)
{
    return (guint)XXH3_64bits(text, strlen(text));
}

NlIndex *nl_index_new(void)
{
    NlIndex *index = g_new(NlIndex, 1);

    *index = (NlIndex){
        .texts = g_ptr_array_new(),
        .files = new_table(sizeof(NlFile), 1),
        .scopes = new_table(sizeof(NlScope), 1),
        .symbols = new_table(sizeof(NlSymbol), 1),
        .uses = new_table(sizeof(NlUse), 0),
        .links = new_table(sizeof(NlLink), 0),
        .pins = new_table(sizeof(NlPin), 0),
        .marks = new_table(sizeof(NlMark), 0),
        .inclusions = new_table(sizeof(NlInclusion), 0),
        .lookup = g_new(NlIndexLookup, 1),
    };
    *index->lookup = (NlIndexLookup){
        .characters = g_string_chunk_new(4096),
        .scratch = g_string_new(NULL),
        .text_by_spelling = g_hash_table_new(hash_text, g_str_equal),
        .file_by_path = g_hash_table_new(NULL, NULL),
        .scope_by_key = g_hash_table_new(NULL, NULL),
        .symbol_by_key = g_hash_table_new(NULL, NULL),
        .first_by_name = new_table(sizeof(NlId), 0),
    };
    g_ptr_array_add(index->texts, "");
    return index;
}

static void reserve(GArray **table, unsigned length)
{
    GArray *roomy = nl_roomy_array_new(g_array_get_element_size(*table), length);

    g_array_set_size(roomy, (*table)->len);
    g_array_unref(*table);
    *table = roomy;
}

void nl_index_reserve(NlIndex *index, unsigned file_count)
{
    unsigned length = MIN(file_count, MOST_RESERVED_FILES) * SYMBOLS_PER_FILE;

    reserve(&index->symbols, length);
    reserve(&index->scopes, length / 2);
    reserve(&index->marks, length / 2);
}

void nl_index_free(NlIndex *index)
{
    if (!index)
        return;
    GArray *tables[] = {index->files, index->scopes,     index->symbols,
                        index->uses,  index->links,      index->pins,
                        index->marks, index->inclusions, index->lookup->first_by_name};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_array_unref(tables[i]);
    g_ptr_array_unref(index->texts);
    g_string_chunk_free(index->lookup->characters);
    g_string_free(index->lookup->scratch, true);
    g_hash_table_unref(index->lookup->text_by_spelling);
    g_hash_table_unref(index->lookup->file_by_path);
    g_hash_table_unref(index->lookup->scope_by_key);
    g_hash_table_unref(index->lookup->symbol_by_key);
    g_free(index->lookup);
    g_free(index);
}

NlText nl_index_find_text(const NlIndex *index, const char *text)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(index->lookup->text_by_spelling, text));
}

NlText nl_index_intern(NlIndex *index, const char *text)
{
    if (!text || !*text)
        return NL_NONE;
    NlText id = nl_index_find_text(index, text);
    if (id)
        return id;

    char *copy = g_string_chunk_insert(index->lookup->characters, text);
    id = index->texts->len;
    g_ptr_array_add(index->texts, copy);
    g_hash_table_insert(index->lookup->text_by_spelling, copy, GUINT_TO_POINTER(id));
    return id;
}

NlText nl_index_intern_bytes(NlIndex *index, const char *bytes, size_t length)
{
    GString *scratch = g_string_truncate(index->lookup->scratch, 0);
    return nl_index_intern(index, g_string_append_len(scratch, bytes, (gssize)length)->str);
}

NlText nl_index_intern_printf(NlIndex *index, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(index->lookup->scratch, format, arguments);
    va_end(arguments);
    return nl_index_intern(index, index->lookup->scratch->str);
}

/* The id that `key` already has. If it has none, it gets `new_id`, and NL_NONE is returned. */
static NlId claim_key(GHashTable *ids, uint64_t key, NlId new_id)
{
    if (!key)
        return NL_NONE;
    NlId known = GPOINTER_TO_UINT(g_hash_table_lookup(ids, GSIZE_TO_POINTER(key)));
    if (!known)
        g_hash_table_insert(ids, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(new_id));
    return known;
}

NlId nl_index_add_file_record(NlIndex *index, NlFile file)
{
    NlId id = claim_key(index->lookup->file_by_path, file.path, index->files->len);

    if (!id) {
        id = index->files->len;
        g_array_append_val(index->files, file);
    }
    NlFile *kept = nl_index_file(index, id);
    kept->flags |= file.flags;
    if (kept->type == NL_FILE_OTHER)
        kept->type = file.type;
    return id;
}

NlId nl_index_add_file(NlIndex *index, const char *path, NlFileType type, unsigned flags)
{
    return nl_index_add_file_record(index, (NlFile){nl_index_intern(index, path), flags, type});
}

NlId nl_index_add_scope(NlIndex *index, NlScope scope)
{
    NlId known = claim_key(index->lookup->scope_by_key, scope.key, index->scopes->len);
    if (known)
        return known;
    scope.first_member = scope.last_member = NL_NONE;
    g_array_append_val(index->scopes, scope);
    return index->scopes->len - 1;
}

static bool outranks(const NlIndex *index, const NlSymbol *rival, const NlSymbol *kept)
{
    if (rival->rank != kept->rank)
        return rival->rank < kept->rank;
    if (rival->place.file == kept->place.file)
        return rival->place.offset < kept->place.offset;
    return strcmp(nl_index_path(index, rival->place.file), nl_index_path(index, kept->place.file)) <
           0;
}

static bool is_definition(const NlIndex *index, NlId body)
{
    return body && !(nl_index_scope(index, body)->flags & NL_SCOPE_PROTOTYPE);
}

static void merge_symbol(NlIndex *index, NlSymbol *kept, const NlSymbol *other)
{
    kept->flags |= other->flags;
    if (!kept->body || (!is_definition(index, kept->body) && is_definition(index, other->body)))
        kept->body = other->body;
    if (!kept->detail)
        kept->detail = other->detail;
    /* A tag that C++ sees too is an ordinary name there. */
    kept->space = MIN(kept->space, other->space);
    if (outranks(index, other, kept)) {
        kept->place = other->place;
        kept->rank = other->rank;
        kept->kind = other->kind;
        kept->type = other->type;
        kept->value = other->value;
    }
}

static void join_scope(NlIndex *index, NlId scope_id, NlId member)
{
    NlScope *scope = nl_index_scope(index, scope_id);

    if (scope->last_member)
        nl_index_symbol(index, scope->last_member)->next_member = member;
    else
        scope->first_member = member;
    scope->last_member = member;
}

NlId nl_index_find_keyed(const NlIndex *index, uint64_t symbol_key)
{
    return GPOINTER_TO_UINT(
        g_hash_table_lookup(index->lookup->symbol_by_key, GSIZE_TO_POINTER(symbol_key)));
}

NlId nl_index_add_symbol(NlIndex *index, NlSymbol symbol)
{
    NlId id = index->symbols->len;
    NlId known = claim_key(index->lookup->symbol_by_key, symbol.key, id);
    if (known) {
        merge_symbol(index, nl_index_symbol(index, known), &symbol);
        return known;
    }

    GArray *firsts = index->lookup->first_by_name;
    if (symbol.name >= firsts->len)
        g_array_set_size(firsts, (2 * symbol.name) + 1);
    symbol.next_namesake = g_array_index(firsts, NlId, symbol.name);
    g_array_index(firsts, NlId, symbol.name) = id;
    symbol.next_member = NL_NONE;
    g_array_append_val(index->symbols, symbol);
    if (symbol.scope)
        join_scope(index, symbol.scope, id);
    return id;
}

void nl_index_add_use(NlIndex *index, NlUse use)
{
    g_array_append_val(index->uses, use);
}

void nl_index_add_link(NlIndex *index, NlLinkKind kind, NlId from, NlId to)
{
    NlLink link = {.kind = kind, .from = from, .to = to};
    if (from && to && from != to)
        g_array_append_val(index->links, link);
}

void nl_index_add_pin(NlIndex *index, NlPin pin)
{
    g_array_append_val(index->pins, pin);
}

void nl_index_add_mark(NlIndex *index, NlMark mark)
{
    g_array_append_val(index->marks, mark);
}

void nl_index_add_inclusion(NlIndex *index, NlId file, NlId unit)
{
    NlInclusion inclusion = {.file = file, .unit = unit};
    g_array_append_val(index->inclusions, inclusion);
}

NlId nl_index_find_file(const NlIndex *index, const char *path)
{
    gpointer key = GUINT_TO_POINTER(nl_index_find_text(index, path));
    return GPOINTER_TO_UINT(g_hash_table_lookup(index->lookup->file_by_path, key));
}

NlId nl_index_find_member(const NlIndex *index, NlId scope, NlText name)
{
    NL_EACH_MEMBER (member, index, scope) {
        if (nl_index_symbol(index, member)->name == name)
            return member;
    }
    return NL_NONE;
}

NlId nl_index_first_named(const NlIndex *index, NlText name)
{
    const GArray *firsts = index->lookup->first_by_name;
    return name && name < firsts->len ? g_array_index(firsts, NlId, name) : NL_NONE;
}

/* The nearest named thing that holds `symbol`. */
static NlId container_of(const NlIndex *index, NlId symbol)
{
    const NlScope *scope = nl_index_scope(index, nl_index_symbol(index, symbol)->scope);

    while (scope->parent && (scope->owner == symbol || !nl_index_symbol(index, scope->owner)->name))
        scope = nl_index_scope(index, scope->parent);
    return scope->owner == symbol ? NL_NONE : scope->owner;
}

char *nl_index_qualified_name(const NlIndex *index, NlId symbol)
{
    enum {
        MAX_PARTS = 256
    };
    const char *separator = nl_index_symbol(index, symbol)->language == NL_LANGUAGE_C ? "::" : ".";
    GString *name = g_string_new(nl_index_name(index, symbol));
    NlId outer = container_of(index, symbol);

    for (int i = 0; i < MAX_PARTS && *nl_index_name(index, outer); i++) {
        g_string_prepend(g_string_prepend(name, separator), nl_index_name(index, outer));
        outer = container_of(index, outer);
    }
    return g_string_free(name, false);
}
