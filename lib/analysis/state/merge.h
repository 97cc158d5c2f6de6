/* Keeping the number of states small: those that are most alike are joined. */
#ifndef ES_ANALYSIS_STATE_MERGE_H
#define ES_ANALYSIS_STATE_MERGE_H

#include "analysis/state/state.h"

/* How many states a set may hold before it joins two that differ in detail, in outline or flags, or in fate. */
typedef struct es_disjunct_limits {
    uint32_t detail, outline, fate;
} es_disjunct_limits;

/* Takes `state` over. */
void es_states_add(es_arena *arena, es_states *set, es_state *state, es_disjunct_limits limits);

/* At the head of a loop, or for recursion: widens `seen` to cover `state`, and returns the member that changed; NULL
 * when it was covered. With `iterations`, `state` has come round that loop. Repeated calls soon return NULL, and
 * sooner if it `hurries`, by keeping only fates apart. */
es_state *es_states_widen(es_arena *arena, es_states *seen, es_state *state, const es_term *iterations, bool hurries);

#endif
