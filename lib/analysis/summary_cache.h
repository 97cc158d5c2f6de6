/* Summaries kept between runs. One is used again when its body and every answer that it rests on are unchanged, so the
 * results are those of a run without them. */
#ifndef ES_ANALYSIS_SUMMARY_CACHE_H
#define ES_ANALYSIS_SUMMARY_CACHE_H

#include "base/cache_backend.h"

typedef struct es_kept es_kept;

/* Of the sources that derive summaries. The build of the program writes it. */
extern const char es_analysis_source_digest[];

/* Any number of analyses may use it in turn. The shelf must outlive it. */
es_kept *es_kept_open(const es_shelf *shelf);

/* Stores the bundles that have gained a summary, less those in them that no analysis has used. */
void es_kept_store(const es_kept *kept);
void es_kept_close(es_kept *kept);

typedef struct es_kept_counts {
    uint32_t reused, derived;
} es_kept_counts;

es_kept_counts es_kept_count(const es_kept *kept);

#endif
