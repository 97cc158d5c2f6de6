/* Follows the rows that one side of a merge has moved or renamed, as git follows files. */
#ifndef ES_BASELINE_MERGE_MOVES_H
#define ES_BASELINE_MERGE_MOVES_H

#include "baseline/baseline.h"

/* Gives the rows of `base` and `other` the keys that they have in `mover`, so that a merge by key sets them against
 * each other. The two get new rows in `arena`; the ones that they had are left as they are. */
void es_merge_follow_moves(es_arena *arena, es_baseline *base, const es_baseline *mover, es_baseline *other);

#endif
