/* What has changed since an earlier baseline. */
#ifndef ES_BASELINE_CHANGES_H
#define ES_BASELINE_CHANGES_H

#include "baseline/gate.h"

/* A function has the first of these that fits. */
typedef enum es_row_change_kind {
    ES_CHANGE_REMOVED,
    ES_CHANGE_WEAKENED,
    ES_CHANGE_ADDED,
    ES_CHANGE_IMPROVED,
    ES_CHANGE_REVIEWED, /* it has another review */
    ES_CHANGE_MOVED,    /* or renamed */
    ES_CHANGE_EDITED,
    ES_CHANGE_ROW, /* the same code and level, with another status, reason or debt */
} es_row_change_kind;

typedef struct es_row_change {
    es_row_change_kind kind;
    const es_result *function; /* NULL when it was removed */
    const es_row *before;      /* NULL when it was added */
} es_row_change;

typedef ES_ARRAY(es_row_change) es_row_changes;

const char *es_change_name(es_row_change_kind kind);

/* `now` and `then` set the same results against today's baseline and the earlier one. The changes are in the order
 * of the results, with the removed rows last, and live in the arena of `now`. */
es_row_changes es_changes_between(const es_gate *then, const es_gate *now);

/* Whether `now` has a review that holds, and `then` had none that says the same. */
bool es_change_has_new_review(const es_assessment *then, const es_assessment *now);

#endif
