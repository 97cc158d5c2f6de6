/* Summaries kept between runs. One is used again when its body and every answer that it rests on are unchanged, so the
 * results are those of a run without them. */
#ifndef ES_ANALYSIS_SUMMARY_CACHE_H
#define ES_ANALYSIS_SUMMARY_CACHE_H

#include "base/cache_backend.h"

typedef struct es_summary_cache es_summary_cache;

/* Of the sources that derive summaries. The build of the program writes it. */
extern const char es_analysis_source_digest[];

/* Any number of analyses may use it in turn. The shelf must outlive it. */
es_summary_cache *es_summary_cache_open(const es_cache_backend *backend);

/* Stores the bundles that have gained a summary, less those in them that no analysis has used. */
void es_summary_cache_store(const es_summary_cache *cache);
void es_summary_cache_close(es_summary_cache *cache);

typedef struct es_summary_cache_counts {
    uint32_t reused, derived;
} es_summary_cache_counts;

es_summary_cache_counts es_summary_cache_count(const es_summary_cache *cache);

#endif
