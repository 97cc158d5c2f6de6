/* Finds the row that each function had, through moves, renames and changed parameters. */
#ifndef ES_BASELINE_FOLLOW_H
#define ES_BASELINE_FOLLOW_H

#include "baseline/row.h"

typedef ES_ARRAY(const es_row *) es_row_list;

typedef struct es_lineage {
    /* Its own row, or the one that it takes over with its level, debt and review. No two functions have the same. */
    const es_row *row;
    bool has_own_row;
    /* Its own row, when `row` is a review of the same code that a merge has left under its old key; else NULL. */
    const es_row *displaced;
} es_lineage;

/* One lineage for each of `results->functions`. */
es_lineage *es_follow(es_arena *arena, const es_row_list *rows, const es_results *results);

/* An id without its parameters. */
es_name es_id_name(es_name id);

#endif
