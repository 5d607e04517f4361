/* Packed facts from earlier runs, each valid while the files that it was made from are unchanged.
 *
 * The cache is disposable: any trouble with it, from damage to a read-only checkout, only makes
 * lookups miss. Entries are tied to this very build of namelint. All functions but _open and _close
 * are thread-safe. Each file is looked at once, so open the cache anew after changing files. */
#pragma once

#include "index/sources.h"

typedef struct NlCache NlCache;

typedef struct {
    const char *path;
    uint64_t hash; /* NlSource.hash */
} NlCacheInput;

/* With a NULL `folder`, nothing is read or kept. */
NlCache *nl_cache_open(const char *folder);
/* Writes what was stored, and drops entries whose first input is gone. */
void nl_cache_close(NlCache *cache);

/* The hash of a file's bytes, from a stat call where it is unchanged; 0 if it can't be read. */
uint64_t nl_cache_hash_file(NlCache *cache, const NlSources *sources, const char *path);

/* Says that many lookups follow, or that they are over. After a hit, other runs can't write until
 * the next miss or store. */
void nl_cache_rush(NlCache *cache, bool is_rushed);
/* `key` names the entry, and `variant` hashes whatever else it depends on, such as flags.
 * Returns a new reference, or NULL. */
GBytes *nl_cache_lookup(NlCache *cache, const NlSources *sources, const char *key,
                        uint64_t variant);
/* Replaces the entry. Facts made from an overlaid file are not kept. */
void nl_cache_store(NlCache *cache, const NlSources *sources, const char *key, uint64_t variant,
                    const NlCacheInput *inputs, size_t input_count, GBytes *facts);
