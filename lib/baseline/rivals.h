/* Rows that another process wrote during this run. This run may have parsed older code than that one, and its reviewer
 * has not seen those rows, so it must not undo them. */
#ifndef ES_BASELINE_RIVALS_H
#define ES_BASELINE_RIVALS_H

#include "base/map.h"
#include "baseline/baseline.h"

/* Zeroed, there are none. */
typedef struct es_rivals {
    es_map keys;
} es_rivals;

/* Adds the rows of `now` that are not as in `before`. */
void es_rivals_note(es_arena *arena, es_rivals *rivals, const es_baseline *before, const es_baseline *now);

/* The first of those rows in `now` that `next` would drop, give another hash, weaken, or rob of its review or its
 * reason. NULL when there is none. */
const es_row *es_rivals_undone(const es_rivals *rivals, const es_baseline *now, const es_baseline *next);

#endif
