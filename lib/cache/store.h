/* The cache's file: blobs under keys, in SQLite. Errors are never reported: a store that is missing, locked,
 * read-only or damaged only finds and keeps fewer rows. A row may be damaged too, so the caller checks its seal, which
 * is a checksum. */
#ifndef ES_CACHE_STORE_H
#define ES_CACHE_STORE_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct es_store es_store;

typedef struct es_stored_row {
    uint64_t slot; /* the key; a slot keeps only its newest few rows */
    uint64_t tool;
    uint64_t seal;
    const void *bytes;
    size_t size;
    bool supersedes; /* putting it deletes the rows of its slot and tool */
} es_stored_row;

/* The checksum of a row's slot, tool and bytes. */
uint64_t es_store_seal(const es_stored_row *row);

/* Opens `root`/.esaudit/cache.sqlite, making it if it can. The store lives in `arena`. Never NULL. */
es_store *es_store_open(es_arena *arena, const char *root);
void es_store_close(es_store *store);

/* Offers the rows of `slot` and `tool`, the newest first, until `accept` takes one. Their bytes last for that call. */
bool es_store_find(es_store *store, uint64_t slot, uint64_t tool,
                   bool (*accept)(void *context, const es_stored_row *row), void *context);

void es_store_put(es_store *store, const es_stored_row *row);

/* Brings the file within `limit` bytes. The oldest rows go first, and last those found or put since it was opened. */
void es_store_prune(es_store *store, uint64_t limit);

/* The size of the file, in bytes. */
uint64_t es_store_size(const es_store *store);

#endif
