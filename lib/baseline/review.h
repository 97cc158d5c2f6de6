/* Reviews: how each function stands on record, and who is next in the queue. */
#ifndef ES_BASELINE_REVIEW_H
#define ES_BASELINE_REVIEW_H

#include "baseline/gate.h"

typedef struct es_standing {
    const es_row *row;    /* followed through a move or a rename; NULL when it has none */
    es_row_status status; /* what `update` would record now */
    es_level level;       /* the reviewed level while the review holds, else the derived one */
    bool review_holds;
    bool review_has_lapsed;
    const char *reviewer; /* "" when there is none */
    const char *reason;   /* "" when there is none */
} es_standing;

/* `function` is one of the gate's results, not a copy. */
es_standing es_standing_of(const es_gate *gate, const es_result *function);

typedef struct es_queue_entry {
    const es_result *function;
    uint32_t callers; /* the rows that call it */
    const char *why;  /* "it is None", "its level is assumed", ... */
} es_queue_entry;

typedef ES_ARRAY(es_queue_entry) es_queue;

/* The functions that need a review: the worst level first, and a root cause before the callers that it makes None;
 * then the most called. The result lives in the gate's arena. */
es_queue es_review_queue(const es_gate *gate);

#endif
