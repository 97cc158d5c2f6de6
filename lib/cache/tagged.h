/* Rows of the store that are known by a tag within their slot. A slot keeps only its newest few. */
#ifndef ES_CACHE_TAGGED_H
#define ES_CACHE_TAGGED_H

#include "base/tree.h"
#include "cache/store.h"

typedef struct es_tagged_key {
    uint64_t slot, tool, tag;
} es_tagged_key;

/* An empty blob is not kept. */
void es_tagged_put(es_store *store, es_tagged_key key, es_blob bytes);

/* It has no text when the row is missing or damaged. */
es_blob es_tagged_find(es_store *store, es_arena *arena, es_tagged_key key);

#endif
