/* The backend of the summary cache: it keeps bundles of summaries in the cache's file. */
#ifndef ES_CACHE_BUNDLES_H
#define ES_CACHE_BUNDLES_H

#include "base/cache_backend.h"

/* `build` identifies the code that makes the bundles. When the file nears `limit` bytes, no more of them are stored.
 * The backend lives in `arena`. */
es_cache_backend *es_bundles_open(es_arena *arena, const char *root, const char *build, uint64_t limit);
void es_bundles_close(es_cache_backend *backend);

#endif
