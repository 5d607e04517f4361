/* Keeps the results of units between loads, and between runs.
 *
 * The cache has an entry for each unit, which lists its parts by hash, and an entry for each file,
 * which holds that file's parts. */
#include "lang/c/units/results.h"

#include "index/lists.h"
#include "lang/c/facts.h"
#include "lang/c/units/prefix.h"

#include <string.h>
#include <xxhash.h>

/* The status, the digest, the hash of each part, and their paths, each with its NUL. */
#define UNIT_ENTRY_TYPE "(utatayaay)"
#define PARTS_ENTRY_TYPE "aay"

typedef struct {
    NlCResult *result;
    GHashTable *wanted; /* the names that it was parsed for, or NULL */
    bool is_current;    /* this load has found or kept it */
} Kept;

struct NlCResults {
    NlCache *cache;
    GMutex mutex; /* guards the next two */
    GStringChunk *strings;
    GHashTable *parts;   /* NlCPart, by hash */
    GHashTable *kept;    /* Kept, by unit */
    GHashTable *fetched; /* the paths whose parts the cache has been asked for */
    /* These belong to one load. */
    const NlQuery *query;
    NlCIncludes *includes;
    GHashTable *wanted;
    GHashTable *stale; /* the paths whose parts must be cached anew */
};

static NlCResult *new_result(NlCStatus status)
{
    NlCResult *result = g_new(NlCResult, 1);

    *result = (NlCResult){status, 0, g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()};
    return result;
}

void nl_c_result_free(NlCResult *result)
{
    if (!result)
        return;
    g_ptr_array_unref(result->inputs);
    g_ptr_array_unref(result->missing);
    g_ptr_array_unref(result->parts);
    g_free(result);
}

static void free_part(void *data)
{
    NlCPart *part = data;

    g_bytes_unref(part->facts);
    g_free(part);
}

static void free_kept(void *data)
{
    Kept *kept = data;

    nl_c_result_free(kept->result);
    g_clear_pointer(&kept->wanted, g_hash_table_unref);
    g_free(kept);
}

NlCResults *nl_c_results_new(NlCache *cache)
{
    NlCResults *results = g_new0(NlCResults, 1);

    results->cache = cache;
    g_mutex_init(&results->mutex);
    results->strings = g_string_chunk_new(4096);
    results->parts = g_hash_table_new_full(g_int64_hash, g_int64_equal, free_part, NULL);
    results->kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_kept);
    results->fetched = g_hash_table_new(NULL, NULL);
    results->stale = g_hash_table_new(NULL, NULL);
    return results;
}

void nl_c_results_free(NlCResults *results)
{
    if (!results)
        return;
    g_hash_table_unref(results->stale);
    g_hash_table_unref(results->fetched);
    g_hash_table_unref(results->kept);
    g_hash_table_unref(results->parts);
    g_string_chunk_free(results->strings);
    g_mutex_clear(&results->mutex);
    g_free(results);
}

static char *intern(NlCResults *results, const char *text)
{
    return g_string_chunk_insert_const(results->strings, text);
}

static void intern_all(NlCResults *results, GVariant *texts, GPtrArray *interned)
{
    g_autofree const char **each = g_variant_get_bytestring_array(texts, NULL);

    for (size_t i = 0; each[i]; i++)
        g_ptr_array_add(interned, intern(results, each[i]));
}

static NlCPart *intern_part(NlCResults *results, const char *path, GVariant *facts)
{
    const void *bytes = g_variant_get_data(facts);
    size_t size = g_variant_get_size(facts);
    uint64_t hash = XXH3_64bits_withSeed(bytes, size, nl_c_key_text(0, path));
    NlCPart *part = g_hash_table_lookup(results->parts, &hash);

    if (!part) {
        part = g_new(NlCPart, 1);
        *part = (NlCPart){hash, intern(results, path), g_bytes_new(bytes, size)};
        g_hash_table_add(results->parts, part);
    }
    return part;
}

NlCResult *nl_c_results_open(NlCResults *results, GVariant *reply)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&results->mutex);
    g_autoptr(GVariant) inputs = NULL;
    g_autoptr(GVariant) missing = NULL;
    g_autoptr(GVariantIter) parts = NULL;
    uint32_t status = 0;
    const char *path = NULL;
    GVariant *facts = NULL;

    g_variant_get(reply, "(u@aay@aaya(ayay))", &status, &inputs, &missing, &parts);
    NlCResult *result = new_result(status);
    intern_all(results, inputs, result->inputs);
    intern_all(results, missing, result->missing);
    g_ptr_array_remove(result->inputs, intern(results, NL_C_PREFIX_PATH));
    while (g_variant_iter_next(parts, "(^&ay@ay)", &path, &facts)) {
        g_ptr_array_add(result->parts, intern_part(results, path, facts));
        g_variant_unref(facts);
    }
    return result;
}

void nl_c_results_begin(NlCResults *results, const NlQuery *query, NlCIncludes *includes)
{
    const GPtrArray *names = query->wanted ? nl_wanted_names(query->wanted) : NULL;

    results->query = query;
    results->includes = includes;
    results->wanted = names ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    for (guint i = 0; names && i < names->len; i++)
        g_hash_table_add(results->wanted, intern(results, g_ptr_array_index(names, i)));
}

static char *key_of(const NlCCommand *command)
{
    return g_strdup_printf("c-unit:%u:%s", command->number, command->file->path);
}

static uint64_t hash_of(const NlCResults *results, const char *path)
{
    const NlCFile *file = g_hash_table_lookup(results->includes->by_path, path);
    return file ? file->hash : nl_cache_hash_file(results->cache, results->query->sources, path);
}

static uint64_t digest_of(const NlCResults *results, const NlCCommand *command,
                          const NlCResult *result)
{
    uint64_t digest = nl_c_key_number(command->hash, command->file->hash);

    for (guint i = 0; i < result->inputs->len; i++)
        digest = nl_c_key_number(digest, hash_of(results, g_ptr_array_index(result->inputs, i)));
    return digest;
}

/* A new file may hide a header that the unit reads: so this hashes the paths of all that could. */
static uint64_t variant_of(const NlCResults *results, const NlCCommand *command, uint64_t basis)
{
    g_autoptr(GPtrArray) reached =
        nl_c_command_reach(results->includes, command, NL_C_FOLLOW_POSSIBLE);
    uint64_t digest = nl_c_key_number(command->hash, basis);

    for (guint i = 0; i < reached->len; i++)
        digest = nl_c_key_text(digest, ((const NlCFile *)g_ptr_array_index(reached, i))->path);
    return digest;
}

static GVariant *look_up(const NlCResults *results, const char *key, uint64_t variant,
                         const char *type)
{
    g_autoptr(GBytes) bytes =
        nl_cache_lookup(results->cache, results->query->sources, key, variant);
    return bytes ? g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), bytes, false))
                 : NULL;
}

static NlCPart *fetch_part(NlCResults *results, uint64_t hash, const char *path)
{
    NlCPart *part = g_hash_table_lookup(results->parts, &hash);
    if (part || !g_hash_table_add(results->fetched, intern(results, path)))
        return part;

    g_autofree char *key = g_strconcat("c-parts:", path, NULL);
    g_autoptr(GVariant) entry = look_up(results, key, 0, PARTS_ENTRY_TYPE);
    for (size_t i = 0; entry && i < g_variant_n_children(entry); i++) {
        g_autoptr(GVariant) facts = g_variant_get_child_value(entry, i);
        intern_part(results, path, facts);
    }
    return g_hash_table_lookup(results->parts, &hash);
}

static NlCResult *fetch_unit(NlCResults *results, const char *key, uint64_t variant)
{
    g_autoptr(GVariant) entry = look_up(results, key, variant, UNIT_ENTRY_TYPE);
    if (!entry)
        return NULL;
    g_autoptr(NlCResult) result = new_result(NL_C_PARSED);
    g_autoptr(GVariant) listed_hashes = NULL;
    g_autoptr(GVariant) listed_paths = NULL;
    g_autoptr(GVariant) missing = NULL;
    size_t count = 0;
    size_t size = 0;

    g_variant_get(entry, "(ut@at@ay@aay)", &result->status, &result->digest, &listed_hashes,
                  &listed_paths, &missing);
    intern_all(results, missing, result->missing);
    const uint64_t *hashes = g_variant_get_fixed_array(listed_hashes, &count, sizeof *hashes);
    const char *paths = g_variant_get_fixed_array(listed_paths, &size, 1);
    for (size_t i = 0, at = 0; i < count && at < size && !paths[size - 1];
         i++, at += strlen(paths + at) + 1) {
        NlCPart *part = fetch_part(results, hashes[i], paths + at);
        if (!part)
            return NULL;
        g_ptr_array_add(result->parts, part);
    }
    return g_steal_pointer(&result);
}

/* Whether the file spells a name that is wanted now, and is not among `earlier`. */
static bool spells_new_name(const NlCResults *results, const char *path, GHashTable *earlier)
{
    g_autoptr(NlSource) source = nl_sources_read(results->query->sources, path, NULL);
    const char *name = NULL;

    for (uint32_t offset = 0; source && (name = nl_wanted_find(results->query->wanted, source->text,
                                                               source->length, &offset));
         offset++) {
        if (!g_hash_table_contains(earlier, name))
            return true;
    }
    return false;
}

/* Names are added for locals that derive from a renamed one, and most units have none of those. */
static bool covers_wanted(const NlCResults *results, const Kept *kept)
{
    const GPtrArray *names = nl_wanted_names(results->query->wanted);
    const GPtrArray *inputs = kept->result->inputs;
    guint known = 0;

    while (known < names->len && g_hash_table_contains(kept->wanted, names->pdata[known]))
        known++;
    for (guint i = 0; known < names->len && i < inputs->len; i++) {
        if (!nl_c_is_outside(inputs->pdata[i]) &&
            spells_new_name(results, inputs->pdata[i], kept->wanted))
            return false;
    }
    return true;
}

static void remember(NlCResults *results, const NlCCommand *command, NlCResult *result)
{
    Kept *kept = g_new0(Kept, 1);

    kept->result = result;
    kept->is_current = true;
    kept->wanted = results->wanted ? g_hash_table_ref(results->wanted) : NULL;
    g_hash_table_replace(results->kept, key_of(command), kept);
}

const NlCResult *nl_c_results_find(NlCResults *results, const NlCCommand *command, uint64_t basis)
{
    g_autofree char *key = key_of(command);

    if (!results->wanted) {
        NlCResult *cached = fetch_unit(results, key, variant_of(results, command, basis));
        if (cached)
            remember(results, command, cached);
        return cached;
    }
    Kept *kept = g_hash_table_lookup(results->kept, key);
    if (!kept || !kept->wanted ||
        kept->result->digest != digest_of(results, command, kept->result) ||
        !covers_wanted(results, kept))
        return NULL;
    kept->is_current = true;
    return kept->result;
}

const GPtrArray *nl_c_results_earlier_inputs(const NlCResults *results, const NlCCommand *command)
{
    g_autofree char *key = key_of(command);
    const Kept *kept = g_hash_table_lookup(results->kept, key);
    return kept && kept->result->inputs->len ? kept->result->inputs : NULL;
}

/* A missing header is an input too, in each place where it may turn up. */
static void list_missing(NlCResults *results, const NlCCommand *command, const char *name,
                         GArray *inputs)
{
    g_autofree char *own_folder = g_path_get_dirname(command->file->path);
    g_autoptr(GPtrArray) folders = g_ptr_array_new();

    g_ptr_array_add(folders, own_folder);
    g_ptr_array_add(folders, "/usr/include");
    g_ptr_array_add(folders, "/usr/local/include");
    for (char **argument = command->arguments; argument[0] && argument[1]; argument++) {
        if (g_ascii_tolower(argument[0][1]) == 'i' && argument[1][0] != '-')
            g_ptr_array_add(folders, argument[1]);
    }
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *path = g_build_filename(g_ptr_array_index(folders, i), name, NULL);
        NlCacheInput input = {intern(results, path), hash_of(results, path)};
        g_array_append_val(inputs, input);
    }
}

static void store(const NlCResults *results, const char *key, uint64_t variant,
                  const NlCacheInput *inputs, size_t input_count, GVariant *entry)
{
    g_autoptr(GVariant) value = g_variant_ref_sink(entry);
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(value);

    nl_cache_store(results->cache, results->query->sources, key, variant, inputs, input_count,
                   bytes);
}

static void store_unit(NlCResults *results, const NlCCommand *command, uint64_t basis,
                       const NlCResult *result)
{
    g_autofree char *key = key_of(command);
    g_autoptr(GArray) inputs = g_array_new(false, false, sizeof(NlCacheInput));
    GVariantBuilder hashes = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("at"));
    g_autoptr(GString) paths = g_string_new(NULL);

    for (guint i = 0; i < result->inputs->len; i++) {
        const char *path = g_ptr_array_index(result->inputs, i);
        NlCacheInput input = {path, hash_of(results, path)};
        g_array_append_val(inputs, input);
    }
    for (guint i = 0; i < result->missing->len; i++)
        list_missing(results, command, g_ptr_array_index(result->missing, i), inputs);
    for (guint i = 0; i < result->parts->len; i++) {
        const NlCPart *part = g_ptr_array_index(result->parts, i);
        g_variant_builder_add(&hashes, "t", part->hash);
        g_string_append_len(paths, part->path, (gssize)strlen(part->path) + 1);
        g_hash_table_add(results->stale, (char *)part->path);
    }
    store(results, key, variant_of(results, command, basis), (NlCacheInput *)inputs->data,
          inputs->len,
          g_variant_new("(utat@ay@aay)", result->status, result->digest, &hashes,
                        g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, paths->str, paths->len, 1),
                        g_variant_new_bytestring_array((const char **)result->missing->pdata,
                                                       result->missing->len)));
}

void nl_c_results_keep(NlCResults *results, const NlCCommand *command, uint64_t basis,
                       NlCResult *result)
{
    result->digest = digest_of(results, command, result);
    if (!results->wanted && result->status <= NL_C_PARSED_WITH_ERRORS)
        store_unit(results, command, basis, result);
    remember(results, command, result);
}

/* For each stale path, the set of its parts that this load uses. */
static GHashTable *parts_to_store(const NlCResults *results)
{
    GHashTable *by_path = nl_pointer_lists_new(NULL, NULL);
    GHashTableIter units;
    Kept *kept = NULL;

    g_hash_table_iter_init(&units, results->kept);
    while (g_hash_table_iter_next(&units, NULL, (gpointer *)&kept)) {
        for (guint i = 0; kept->is_current && i < kept->result->parts->len; i++) {
            NlCPart *part = g_ptr_array_index(kept->result->parts, i);
            if (!g_hash_table_contains(results->stale, part->path))
                continue;
            GPtrArray *parts = nl_pointer_list(by_path, part->path);
            if (!g_ptr_array_find(parts, part, NULL))
                g_ptr_array_add(parts, part);
        }
        kept->is_current = false;
    }
    return by_path;
}

static void store_parts(void *path, void *parts_data, void *results)
{
    const GPtrArray *parts = parts_data;
    g_autofree char *key = g_strconcat("c-parts:", path, NULL);
    GVariantBuilder entry = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(PARTS_ENTRY_TYPE));

    for (guint i = 0; i < parts->len; i++)
        g_variant_builder_add_value(
            &entry, nl_c_wrap_bytes(((const NlCPart *)g_ptr_array_index(parts, i))->facts));
    store(results, key, 0, &(NlCacheInput){path, hash_of(results, path)}, 1,
          g_variant_builder_end(&entry));
}

void nl_c_results_end(NlCResults *results)
{
    g_autoptr(GHashTable) by_path = parts_to_store(results);

    g_hash_table_foreach(by_path, store_parts, results);
    g_hash_table_remove_all(results->stale);
    if (!results->wanted) {
        g_hash_table_remove_all(results->kept);
        g_hash_table_remove_all(results->parts);
        g_hash_table_remove_all(results->fetched);
    }
    g_clear_pointer(&results->wanted, g_hash_table_unref);
}
