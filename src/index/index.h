/* A set of facts: those of one file or unit, or of the whole project.
 *
 * A front end fills a small index for each file, on any thread, and packs it into bytes, which can
 * be cached or sent between processes. The project's index merges those bytes, is linked by each
 * language, and is sealed; from then on it is only read. An index is not thread-safe to write.
 * A pointer to a record lasts until its table grows, and one to text as long as the index. */
#pragma once

#include "index/model.h"

#include <glib.h>

typedef struct NlIndexLookup NlIndexLookup;

/* The tables are open for reading and for changing records in place. Add through the functions. */
typedef struct {
    GPtrArray *texts;
    GArray *files;
    GArray *scopes;
    GArray *symbols;
    /* These five have no record 0. Sealing sorts them by their fields in order, without repeats. */
    GArray *uses;
    GArray *links;
    GArray *pins;
    GArray *marks;
    GArray *inclusions;
    NlIndexLookup *lookup;
} NlIndex;

NlIndex *nl_index_new(void);
/* Gives an empty index room for the facts of so many files, which makes a large one fill faster. */
void nl_index_reserve(NlIndex *index, unsigned file_count);
void nl_index_free(NlIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlIndex, nl_index_free)

NlText nl_index_intern(NlIndex *index, const char *text);
NlText nl_index_intern_bytes(NlIndex *index, const char *bytes, size_t length);
NlText nl_index_intern_printf(NlIndex *index, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Each returns the record's id, which is an earlier record's if the path or key is known. */
NlId nl_index_add_file(NlIndex *index, const char *path, NlFileType type, unsigned flags);
NlId nl_index_add_file_record(NlIndex *index, NlFile file);
NlId nl_index_add_scope(NlIndex *index, NlScope scope);
NlId nl_index_add_symbol(NlIndex *index, NlSymbol symbol);

void nl_index_add_use(NlIndex *index, NlUse use);
void nl_index_add_link(NlIndex *index, NlLinkKind kind, NlId from, NlId to);
void nl_index_add_pin(NlIndex *index, NlPin pin);
void nl_index_add_mark(NlIndex *index, NlMark mark);
void nl_index_add_inclusion(NlIndex *index, NlId file, NlId unit);

/* Texts that no record names are not packed. */
GBytes *nl_index_pack(const NlIndex *index);
/* `left_out` is by symbol. A record that names such a symbol gets NL_NONE instead. */
GBytes *nl_index_pack_without(const NlIndex *index, const bool *left_out);
/* Adds packed facts, with new ids. Records without a key keep their order and are appended.
 * Returns false, having added nothing, if the bytes are damaged. */
bool nl_index_merge(NlIndex *index, GBytes *packed_bytes);
/* The same in two steps, of which the first returns NULL for damage and the second frees `merge`.
 * The first touches only the texts. The second does not unless symbols have keys, so one thread can
 * begin merges while another finishes earlier ones. */
typedef struct NlMerge NlMerge;
NlMerge *nl_index_begin_merge(NlIndex *index, GBytes *packed_bytes);
void nl_index_finish_merge(NlIndex *index, NlMerge *merge);

void nl_index_seal(NlIndex *index);

static inline const char *nl_index_text(const NlIndex *index, NlText text)
{
    return g_ptr_array_index(index->texts, text);
}

static inline NlFile *nl_index_file(const NlIndex *index, NlId file)
{
    return &g_array_index(index->files, NlFile, file);
}

static inline NlScope *nl_index_scope(const NlIndex *index, NlId scope)
{
    return &g_array_index(index->scopes, NlScope, scope);
}

static inline NlSymbol *nl_index_symbol(const NlIndex *index, NlId symbol)
{
    return &g_array_index(index->symbols, NlSymbol, symbol);
}

static inline const char *nl_index_path(const NlIndex *index, NlId file)
{
    return nl_index_text(index, nl_index_file(index, file)->path);
}

static inline const char *nl_index_name(const NlIndex *index, NlId symbol)
{
    return nl_index_text(index, nl_index_symbol(index, symbol)->name);
}

/* A place as the key of a hash table. */
static inline gpointer nl_place_key(NlPlace place)
{
    return GSIZE_TO_POINTER(((uint64_t)place.file << 32U) | place.offset);
}

/* These return NL_NONE for what is not there. */
NlText nl_index_find_text(const NlIndex *index, const char *text);
NlId nl_index_find_file(const NlIndex *index, const char *path);
NlId nl_index_find_keyed(const NlIndex *index, uint64_t symbol_key);
NlId nl_index_find_member(const NlIndex *index, NlId scope, NlText name);
NlId nl_index_first_named(const NlIndex *index, NlText name);

/* Loops over the ids of a scope's symbols, in the order they were added. */
#define NL_EACH_MEMBER(id, index, scope)                             \
    for (NlId id = nl_index_scope(index, scope)->first_member; (id); \
         (id) = nl_index_symbol(index, id)->next_member)

/* Loops over the ids of all symbols with one name, in no useful order. */
#define NL_EACH_NAMESAKE(id, index, name)                   \
    for (NlId id = nl_index_first_named(index, name); (id); \
         (id) = nl_index_symbol(index, id)->next_namesake)

/* "Shape::area" or "pkg.mod.Shape.area": the owners of its scopes, outermost first. Free it. */
char *nl_index_qualified_name(const NlIndex *index, NlId symbol);

/* Runs of records in a sealed index. */
const NlMark *nl_index_marks(const NlIndex *index, uint32_t kind, size_t *count);
const NlMark *nl_index_marks_in(const NlIndex *index, uint32_t kind, NlId file, size_t *count);
const NlLink *nl_index_links(const NlIndex *index, NlLinkKind kind, size_t *count);
const NlLink *nl_index_links_from(const NlIndex *index, NlLinkKind kind, NlId from, size_t *count);
const NlUse *nl_index_uses_at(const NlIndex *index, NlPlace place, size_t *count);
const NlPin *nl_index_pins(const NlIndex *index, NlId symbol, size_t *count);
const NlInclusion *nl_index_inclusions(const NlIndex *index, NlId file, size_t *count);
/* Whether the two are one file, or some translation unit reads both. */
bool nl_index_files_meet(const NlIndex *index, NlId one, NlId other);
/* Likewise, but also true where that is not known: any unit might read a file that none is seen to.
 */
bool nl_index_files_may_meet(const NlIndex *index, NlId one, NlId other);
