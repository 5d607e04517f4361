/* Tells from a stat call that a file still has the hash it had. Private to the cache. */
#pragma once

#include "index/sources.h"

/* Zeroes, apart from the hash, for a file so fresh that another edit might leave it the same. */
typedef struct {
    int64_t size;
    int64_t inode;
    int64_t modified_nanoseconds;
    int64_t changed_nanoseconds;
    uint64_t hash;
} NlStamp;

typedef struct NlStamps NlStamps;

NlStamps *nl_stamps_new(void);
void nl_stamps_free(NlStamps *stamps);

/* Takes a stamp from an earlier run. */
void nl_stamps_restore(NlStamps *stamps, const char *path, const NlStamp *stamp);

/* The file's hash, or 0 if it can't be read. Thread-safe, like nl_stamps_record. */
uint64_t nl_stamps_hash(NlStamps *stamps, const NlSources *sources, const char *path);
/* Notes the hash of a file that was read in this run. */
void nl_stamps_record(NlStamps *stamps, const char *path, uint64_t hash);

/* Calls `save` for each stamp that is new, and with NULL for each file that is gone. */
void nl_stamps_save(const NlStamps *stamps,
                    void (*save)(void *context, const char *path, const NlStamp *stamp),
                    void *context);
