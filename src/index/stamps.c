/* File hashes behind a stat check. */
#include "index/stamps.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NANOSECONDS 1000000000LL
/* The coarsest clock of a file system in use, FAT's. */
#define CLOCK_GRAIN_NANOSECONDS (2 * NANOSECONDS)

typedef struct {
    NlStamp stamp;
    bool is_current; /* it was compared with the file in this run */
    bool is_new;
    bool is_gone;
} Entry;

struct NlStamps {
    GMutex mutex;
    GHashTable *entries;
    int64_t settled_nanoseconds; /* a file last changed before this was not changed in this run */
};

NlStamps *nl_stamps_new(void)
{
    NlStamps *stamps = g_new0(NlStamps, 1);

    g_mutex_init(&stamps->mutex);
    stamps->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    stamps->settled_nanoseconds = (g_get_real_time() * 1000) - CLOCK_GRAIN_NANOSECONDS;
    return stamps;
}

void nl_stamps_free(NlStamps *stamps)
{
    g_hash_table_unref(stamps->entries);
    g_mutex_clear(&stamps->mutex);
    g_free(stamps);
}

static void put_entry(NlStamps *stamps, const char *path, Entry entry)
{
    g_mutex_lock(&stamps->mutex);
    Entry *kept = g_hash_table_lookup(stamps->entries, path);
    if (kept)
        *kept = entry;
    else
        g_hash_table_insert(stamps->entries, g_strdup(path), g_memdup2(&entry, sizeof entry));
    g_mutex_unlock(&stamps->mutex);
}

static Entry get_entry(NlStamps *stamps, const char *path)
{
    g_mutex_lock(&stamps->mutex);
    const Entry *kept = g_hash_table_lookup(stamps->entries, path);
    Entry entry = kept ? *kept : (Entry){0};
    g_mutex_unlock(&stamps->mutex);
    return entry;
}

void nl_stamps_restore(NlStamps *stamps, const char *path, const NlStamp *stamp)
{
    put_entry(stamps, path, (Entry){.stamp = *stamp});
}

static NlStamp take_stamp(const NlStamps *stamps, const char *path, uint64_t hash)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return (NlStamp){.hash = hash};

    NlStamp stamp = {
        .size = status.st_size,
        .inode = (int64_t)status.st_ino,
        .modified_nanoseconds =
            (int64_t)(((uint64_t)status.st_mtim.tv_sec * NANOSECONDS) + status.st_mtim.tv_nsec),
        .changed_nanoseconds = (status.st_ctim.tv_sec * NANOSECONDS) + status.st_ctim.tv_nsec,
        .hash = hash,
    };
    return stamp.changed_nanoseconds < stamps->settled_nanoseconds ? stamp
                                                                   : (NlStamp){.hash = hash};
}

void nl_stamps_record(NlStamps *stamps, const char *path, uint64_t hash)
{
    Entry known = get_entry(stamps, path);
    if (known.is_current)
        return;

    NlStamp stamp = take_stamp(stamps, path, hash);
    bool is_new = memcmp(&stamp, &known.stamp, sizeof stamp) != 0;
    put_entry(stamps, path, (Entry){.stamp = stamp, .is_current = true, .is_new = is_new});
}

static uint64_t hash_contents(const NlSources *sources, const char *path)
{
    g_autoptr(NlSource) source = nl_sources_read_raw(sources, path, NULL);
    return source ? source->hash : 0;
}

uint64_t nl_stamps_hash(NlStamps *stamps, const NlSources *sources, const char *path)
{
    if (nl_sources_overlaid(sources, path))
        return hash_contents(sources, path);

    Entry entry = get_entry(stamps, path);
    if (entry.is_current)
        return entry.stamp.hash;
    if (entry.stamp.changed_nanoseconds) {
        NlStamp stamp = take_stamp(stamps, path, entry.stamp.hash);
        if (memcmp(&stamp, &entry.stamp, sizeof stamp) == 0) {
            put_entry(stamps, path, (Entry){.stamp = stamp, .is_current = true});
            return stamp.hash;
        }
    }
    uint64_t hash = hash_contents(sources, path);
    if (hash)
        nl_stamps_record(stamps, path, hash);
    else /* Many units may look for one missing header. A stamp that it had is dropped. */
        put_entry(stamps, path, (Entry){.is_current = true, .is_gone = entry.stamp.hash != 0});
    return hash;
}

void nl_stamps_save(const NlStamps *stamps,
                    void (*save)(void *context, const char *path, const NlStamp *stamp),
                    void *context)
{
    GHashTableIter entries;
    gpointer path;
    gpointer value;

    g_hash_table_iter_init(&entries, stamps->entries);
    while (g_hash_table_iter_next(&entries, &path, &value)) {
        const Entry *entry = value;
        if (entry->is_new)
            save(context, path, &entry->stamp);
        else if (entry->is_gone || (!entry->is_current && access(path, F_OK) != 0))
            save(context, path, NULL);
    }
}
