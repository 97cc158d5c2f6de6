/* A shelf in the cache's file, for the analysis's summaries. */
#ifndef ES_CACHE_BUNDLES_H
#define ES_CACHE_BUNDLES_H

#include "base/cache_backend.h"

/* `build` names the code that makes the bundles. Near `limit` bytes the file takes no more of them. The shelf lives in
 * `arena`. */
es_cache_backend *es_bundles_open(es_arena *arena, const char *root, const char *build, uint64_t limit);
void es_bundles_close(es_cache_backend *backend);

#endif
