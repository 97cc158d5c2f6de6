/* What the analysis, which knows no files, needs of the cache. */
#ifndef ES_BASE_CACHE_BACKEND_H
#define ES_BASE_CACHE_BACKEND_H

#include "base/arena.h"

#include <stdint.h>

typedef struct es_bundle_key {
    uint64_t file;     /* that holds the functions */
    uint64_t premises; /* the rules, mostly */
} es_bundle_key;

/* Where bundles of summaries lie between runs. It must serve them only to the build that stored them, undamaged. */
typedef struct es_cache_backend {
    /* The bytes stored under `key`, to last as long as `arena`; NULL when there are none. */
    const void *(*fetch)(void *context, es_bundle_key key, es_arena *arena, size_t *size);
    void (*store)(void *context, es_bundle_key key, const void *bytes, size_t size);
    void *context;
} es_cache_backend;

#endif
