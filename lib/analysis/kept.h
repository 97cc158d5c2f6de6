/* Summaries kept between runs. One is used again when its body and every answer that it rests on are unchanged, so the
 * results are those of a run without them. */
#ifndef ES_ANALYSIS_KEPT_H
#define ES_ANALYSIS_KEPT_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct es_bundle_key {
    uint64_t file;     /* that holds the functions */
    uint64_t premises; /* the rules, mostly */
} es_bundle_key;

/* Where bundles of summaries lie between runs. It must serve them only to the build that stored them, undamaged. */
typedef struct es_shelf {
    /* The bytes stored under `key`, to last as long as `arena`; NULL when there are none. */
    const void *(*fetch)(void *context, es_bundle_key key, es_arena *arena, size_t *size);
    void (*store)(void *context, es_bundle_key key, const void *bytes, size_t size);
    void *context;
} es_shelf;

typedef struct es_kept es_kept;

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
