/* Bounded sets of states. When a set is full, a new state is joined with the member that is most like it. */
#ifndef ES_ANALYSIS_STATE_MERGE_H
#define ES_ANALYSIS_STATE_MERGE_H

#include "analysis/state/product.h"

/* The size from which a set joins two states, by the most important part of their partition keys that differs. `shape`
 * is the limit for `flags`, `resources` and `changed`. */
typedef struct es_disjunct_limits {
    uint32_t values, shape, safety;
} es_disjunct_limits;

/* The set takes ownership of `state`. */
void es_states_add(es_arena *arena, es_states *set, es_state *state, es_disjunct_limits limits);

/* For loop heads and recursion: widens `seen` to cover `state`. Returns the member that changed, or NULL if `state` was
 * covered already, which repeated calls soon reach. `iterations` is the loop's count if `state` came by a back edge.
 * With `is_coarse`, only states that differ in `safety` stay apart. */
es_state *es_states_widen(es_arena *arena, es_states *seen, es_state *state, const es_term *iterations, bool is_coarse);
es_state *es_states_widen_within(es_arena *arena, es_states *seen, es_state *state, const es_term *iterations,
                                 es_disjunct_limits limits);

#endif
