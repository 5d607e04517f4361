/* The cache, as one SQLite file.
 *
 * It is written without a journal or syncs, so a crash may damage it. Each entry carries a
 * checksum, which also covers the build that wrote it, and a file that SQLite rejects is deleted.
 */
#include "index/cache.h"

#include "index/stamps.h"

#include <sqlite3.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    BUSY_MILLISECONDS = 2000,
    PENDING_BYTES_LIMIT = 4 << 20
};

static const char schema[] =
    "PRAGMA page_size = 16384; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;"
    "PRAGMA cache_size = 32; BEGIN;"
    "CREATE TABLE IF NOT EXISTS stamps (path TEXT PRIMARY KEY, stamp BLOB) WITHOUT ROWID;"
    "CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, source TEXT, checksum INTEGER,"
    "                                    inputs BLOB, facts BLOB);"
    "CREATE INDEX IF NOT EXISTS entries_by_source ON entries (source);";

typedef enum {
    LIST_STAMPS,
    PUT_STAMP,
    DROP_STAMP,
    GET_ENTRY,
    PUT_ENTRY,
    DROP_ENTRIES,
    STATEMENT_COUNT,
} Statement;

static const char *const statement_texts[STATEMENT_COUNT] = {
    [LIST_STAMPS] = "SELECT path, stamp FROM stamps",
    [PUT_STAMP] = "REPLACE INTO stamps VALUES (?, ?)",
    [DROP_STAMP] = "DELETE FROM stamps WHERE path = ?",
    [GET_ENTRY] = "SELECT checksum, inputs, facts FROM entries WHERE key = ?",
    [PUT_ENTRY] = "REPLACE INTO entries VALUES (?, ?, ?, ?, ?)",
    [DROP_ENTRIES] = "DELETE FROM entries WHERE source = ?",
};

typedef struct {
    char *key;
    uint64_t checksum;
    GBytes *inputs; /* for each, its hash and then its path with the NUL */
    GBytes *facts;
} Entry;

struct NlCache {
    NlStamps *stamps;
    uint64_t build;
    char *path;
    GMutex mutex;      /* guards the rest */
    sqlite3 *database; /* NULL for a run without a cache */
    sqlite3_stmt *statements[STATEMENT_COUNT];
    GArray *pending; /* Entry */
    size_t pending_bytes;
    bool is_rushed;
    bool is_damaged;
};

static void clear_entry(Entry *entry)
{
    g_free(entry->key);
    g_bytes_unref(entry->inputs);
    g_bytes_unref(entry->facts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Entry, clear_entry)

static uint64_t hash_own_program(void)
{
    g_autoptr(GMappedFile) program = g_mapped_file_new("/proc/self/exe", false, NULL);
    /* The linker puts the build ID, a hash of the whole program, in the first page. */
    size_t size = program ? MIN(g_mapped_file_get_length(program), 4096) : 0;

    return size ? XXH3_64bits(g_mapped_file_get_contents(program), size) : 0;
}

static int note_result(NlCache *cache, int result)
{
    if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB || result == SQLITE_ERROR)
        cache->is_damaged = true;
    return result;
}

static bool execute(NlCache *cache, const char *script)
{
    return note_result(cache, sqlite3_exec(cache->database, script, NULL, NULL, NULL)) == SQLITE_OK;
}

/* The statement, reset, with `key` as its first parameter. */
static sqlite3_stmt *start(NlCache *cache, Statement which, const char *key)
{
    sqlite3_stmt **statement = &cache->statements[which];

    if (!*statement)
        note_result(cache, sqlite3_prepare_v2(cache->database, statement_texts[which], -1,
                                              statement, NULL));
    if (*statement && key)
        sqlite3_bind_text(*statement, 1, key, -1, SQLITE_STATIC);
    return *statement;
}

/* Whether there is a row. If not, the statement is ready for its next use. */
static bool step(NlCache *cache, sqlite3_stmt *statement)
{
    if (statement && note_result(cache, sqlite3_step(statement)) == SQLITE_ROW)
        return true;
    sqlite3_reset(statement);
    return false;
}

static void close_database(NlCache *cache)
{
    for (size_t i = 0; i < STATEMENT_COUNT; i++)
        g_clear_pointer(&cache->statements[i], sqlite3_finalize);
    g_clear_pointer(&cache->database, sqlite3_close);
    if (cache->is_damaged)
        unlink(cache->path);
    cache->is_damaged = false;
}

static bool open_database(NlCache *cache)
{
    int flags =
        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOFOLLOW | SQLITE_OPEN_NOMUTEX;

    if (sqlite3_open_v2(cache->path, &cache->database, flags, NULL) == SQLITE_OK) {
        sqlite3_db_config(cache->database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
        sqlite3_db_config(cache->database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
        sqlite3_busy_timeout(cache->database, BUSY_MILLISECONDS);
        if (execute(cache, schema) && execute(cache, "COMMIT"))
            return true;
    }
    close_database(cache);
    return false;
}

static void restore_stamps(NlCache *cache)
{
    sqlite3_stmt *list = start(cache, LIST_STAMPS, NULL);

    while (step(cache, list)) {
        const char *path = (const char *)sqlite3_column_text(list, 0);
        const void *bytes = sqlite3_column_blob(list, 1);
        NlStamp stamp;
        if (path && sqlite3_column_bytes(list, 1) == sizeof stamp)
            nl_stamps_restore(cache->stamps, path, memcpy(&stamp, bytes, sizeof stamp));
    }
}

NlCache *nl_cache_open(const char *folder)
{
    NlCache *cache = g_new0(NlCache, 1);

    g_mutex_init(&cache->mutex);
    cache->stamps = nl_stamps_new();
    cache->pending = g_array_new(false, false, sizeof(Entry));
    g_array_set_clear_func(cache->pending, (GDestroyNotify)clear_entry);
    cache->build = folder ? hash_own_program() : 0;
    if (!cache->build)
        return cache;

    cache->path = g_build_filename(folder, "cache.sqlite", NULL);
    /* The first try deletes a damaged file. */
    for (int tries = 0; tries < 2 && !cache->database; tries++) {
        if (open_database(cache))
            restore_stamps(cache);
    }
    return cache;
}

static void bind_bytes(sqlite3_stmt *statement, int parameter, GBytes *bytes)
{
    sqlite3_bind_blob64(statement, parameter, g_bytes_get_data(bytes, NULL),
                        g_bytes_get_size(bytes), SQLITE_STATIC);
}

static void write_entry(NlCache *cache, const Entry *entry)
{
    sqlite3_stmt *put = start(cache, PUT_ENTRY, entry->key);
    const char *inputs = g_bytes_get_data(entry->inputs, NULL);

    if (!put)
        return;
    sqlite3_bind_text(put, 2, inputs ? inputs + sizeof(uint64_t) : "", -1, SQLITE_STATIC);
    sqlite3_bind_int64(put, 3, (sqlite3_int64)entry->checksum);
    bind_bytes(put, 4, entry->inputs);
    bind_bytes(put, 5, entry->facts);
    step(cache, put);
}

static void write_stamp(void *context, const char *path, const NlStamp *stamp)
{
    NlCache *cache = context;
    sqlite3_stmt *statement = start(cache, stamp ? PUT_STAMP : DROP_STAMP, path);

    if (!stamp)
        step(cache, start(cache, DROP_ENTRIES, path));
    else if (statement)
        sqlite3_bind_blob(statement, 2, stamp, sizeof *stamp, SQLITE_STATIC);
    step(cache, statement);
}

static void stop_reading(NlCache *cache)
{
    if (!sqlite3_get_autocommit(cache->database))
        execute(cache, "COMMIT");
}

/* Writes in short bursts, so that runs side by side do not wait for each other. */
static void flush(NlCache *cache, bool with_stamps)
{
    stop_reading(cache);
    if (execute(cache, "BEGIN")) {
        for (guint i = 0; i < cache->pending->len; i++)
            write_entry(cache, &g_array_index(cache->pending, Entry, i));
        if (with_stamps)
            nl_stamps_save(cache->stamps, write_stamp, cache);
        if (!sqlite3_get_autocommit(cache->database) && !execute(cache, "COMMIT"))
            sqlite3_exec(cache->database, "ROLLBACK", NULL, NULL, NULL);
    }
    g_array_set_size(cache->pending, 0);
    cache->pending_bytes = 0;
}

void nl_cache_close(NlCache *cache)
{
    if (!cache)
        return;
    if (cache->database) {
        flush(cache, true);
        close_database(cache);
    }
    g_array_unref(cache->pending);
    nl_stamps_free(cache->stamps);
    g_mutex_clear(&cache->mutex);
    g_free(cache->path);
    g_free(cache);
}

uint64_t nl_cache_hash_file(NlCache *cache, const NlSources *sources, const char *path)
{
    return nl_stamps_hash(cache->stamps, sources, path);
}

static uint64_t checksum_of(const NlCache *cache, const char *key, uint64_t variant,
                            const Entry *entry)
{
    uint64_t sum = XXH3_64bits_withSeed(key, strlen(key), cache->build ^ variant);
    GBytes *parts[] = {entry->inputs, entry->facts};

    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        sum =
            XXH3_64bits_withSeed(g_bytes_get_data(parts[i], NULL), g_bytes_get_size(parts[i]), sum);
    return sum;
}

static GBytes *column_bytes(sqlite3_stmt *statement, int column)
{
    const void *bytes = sqlite3_column_blob(statement, column);
    return g_bytes_new(bytes, sqlite3_column_bytes(statement, column));
}

static bool read_entry(NlCache *cache, const char *key, Entry *entry)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&cache->mutex);
    sqlite3_stmt *get = start(cache, GET_ENTRY, key);

    /* Locking the file for each lookup would take longer than reading. */
    if (cache->is_rushed && sqlite3_get_autocommit(cache->database))
        execute(cache, "BEGIN");
    if (!step(cache, get))
        return false;
    entry->checksum = (uint64_t)sqlite3_column_int64(get, 0);
    entry->inputs = column_bytes(get, 1);
    entry->facts = column_bytes(get, 2);
    sqlite3_reset(get);
    return true;
}

static bool are_unchanged(NlCache *cache, const NlSources *sources, GBytes *inputs)
{
    size_t size = 0;
    const char *bytes = g_bytes_get_data(inputs, &size);

    for (size_t offset = 0; offset < size;) {
        uint64_t hash;
        if (size - offset <= sizeof hash || bytes[size - 1])
            return false;
        const char *path = bytes + offset + sizeof hash;
        memcpy(&hash, bytes + offset, sizeof hash);
        if (nl_cache_hash_file(cache, sources, path) != hash)
            return false;
        offset += sizeof hash + strlen(path) + 1;
    }
    return true;
}

void nl_cache_rush(NlCache *cache, bool is_rushed)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&cache->mutex);

    cache->is_rushed = is_rushed;
    if (cache->database)
        stop_reading(cache);
}

GBytes *nl_cache_lookup(NlCache *cache, const NlSources *sources, const char *key, uint64_t variant)
{
    g_auto(Entry) entry = {0};

    if (!cache->database)
        return NULL;
    if (read_entry(cache, key, &entry) &&
        entry.checksum == checksum_of(cache, key, variant, &entry) &&
        are_unchanged(cache, sources, entry.inputs))
        return g_steal_pointer(&entry.facts);

    /* The caller has slow work ahead, for which other runs should not wait. */
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&cache->mutex);
    stop_reading(cache);
    return NULL;
}

void nl_cache_store(NlCache *cache, const NlSources *sources, const char *key, uint64_t variant,
                    const NlCacheInput *inputs, size_t input_count, GBytes *facts)
{
    if (!cache->database)
        return;
    for (size_t i = 0; i < input_count; i++) {
        if (nl_sources_overlaid(sources, inputs[i].path))
            return;
    }

    GByteArray *listed = g_byte_array_new();
    for (size_t i = 0; i < input_count; i++) {
        g_byte_array_append(listed, (const guint8 *)&inputs[i].hash, sizeof inputs[i].hash);
        g_byte_array_append(listed, (const guint8 *)inputs[i].path, strlen(inputs[i].path) + 1);
        nl_stamps_record(cache->stamps, inputs[i].path, inputs[i].hash);
    }
    Entry entry = {g_strdup(key), 0, g_byte_array_free_to_bytes(listed), g_bytes_ref(facts)};
    entry.checksum = checksum_of(cache, key, variant, &entry);

    g_mutex_lock(&cache->mutex);
    stop_reading(cache);
    g_array_append_val(cache->pending, entry);
    cache->pending_bytes += g_bytes_get_size(facts);
    if (cache->pending_bytes > PENDING_BYTES_LIMIT)
        flush(cache, false);
    g_mutex_unlock(&cache->mutex);
}
