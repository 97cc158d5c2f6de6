/* Merges two baselines that come from one, row by row. */
#ifndef ES_BASELINE_MERGE_H
#define ES_BASELINE_MERGE_H

#include "baseline/baseline.h"

/* A key that the two sides changed in ways that only a person can reconcile. A side that removed it is NULL. */
typedef struct es_conflict {
    const es_row *ours;
    const es_row *theirs;
    /* One side removed the key, and the other gave it a review, a reason or debt. The function may live on under
     * another key, so the row stands on both sides of the markers, and `update` settles it with the sources at hand. */
    bool keeps_row;
} es_conflict;

typedef struct es_merge {
    es_baseline baseline;            /* with our side of each conflict */
    ES_ARRAY(es_conflict) conflicts; /* in the order of their keys */
} es_merge;

/* A row that one side moved or renamed gets the other side's changes. The result lives in `arena` and points into the
 * sides. */
es_merge es_baseline_merge(es_arena *arena, const es_baseline *base, const es_baseline *ours,
                           const es_baseline *theirs);

/* The merged file, with git's markers around each conflict. */
const char *es_merge_format(es_arena *arena, const es_merge *merge);

#endif
