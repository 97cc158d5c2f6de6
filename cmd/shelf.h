/* Keeps the analysis's summaries in the cache's file. */
#ifndef ES_CMD_SHELF_H
#define ES_CMD_SHELF_H

#include "analysis/kept.h"

/* `limit` is the size, in bytes, past which the file takes no more summaries. The shelf lives in `arena`. */
es_shelf *es_shelf_open(es_arena *arena, const char *root, uint64_t limit);
void es_shelf_close(es_shelf *shelf);

/* Of the sources that derive summaries. digest_sources.py writes it at build time. */
extern const char es_analysis_source_digest[];

#endif
